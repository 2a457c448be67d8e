//! The names of the searches.

use std::fmt;

/// How a question was answered. It prints in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The naive enumerator.
    Enumeration,
    /// The plain `fork`.
    Plain,
    /// The tuned `fork`, which fills the table of every subset.
    Tables,
    /// `fork` with one bit for each integer, where every step is a whole number.
    Bits,
    /// `fork` on surds, under rules with glyphs.
    Surds,
    /// One table for each card, where the operators are of one kind.
    Chain,
    /// A bound on all that the cards can make, which refutes the target without a search.
    Bound,
    /// No search, as a card is the target or the cards spell it.
    Spelling,
    /// The small tuned tables, and a walk down to them from the target.
    Walk,
    /// The same on the plain tables, which serve every rule.
    Retrace,
    /// The tables for half of the cards, meeting in the middle.
    Probe,
    /// A quick attempt: cards are folded together until a complete search can take over.
    Fold,
    /// A quick attempt: the last steps are undone with one card after another.
    Peel,
    /// A quick attempt at a target near the most that the cards can make.
    Descent,
    /// A quick attempt: a few cards make the target, and a zero swallows the others.
    Zeros,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}
