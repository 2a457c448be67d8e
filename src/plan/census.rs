//! How a census counts the targets of each hand, by the cost for a typical hand of the deck.

use std::ops::RangeInclusive;

use super::{Estimate, values};
use crate::error::Limited;
use crate::game::{Deck, Hand, Position, Rules};
use crate::limits::Budget;
use crate::search::walk;
use crate::values::{Listed, Selection, TargetFlags};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counting {
    /// The results of each last step set a flag for their target. Up to seven cards. Under
    /// Countdown's steps, hands that differ in one card share the flags of `values/naturals.rs`.
    Flags,
    /// Each hand is a question for [`range`](super::range). For larger hands with many targets, and
    /// under rules with glyphs.
    Ranges,
    /// Each hand and target is a question for [`target`](super::target).
    Searches,
}

/// The targets that one hand reaches, by [`Counting::Ranges`].
pub(crate) fn hits_in_range(
    position: &Position,
    targets: &RangeInclusive<i64>,
    budget: &Budget,
) -> Limited<TargetFlags> {
    let made = values::select(position, &Selection::of_range(targets), budget)?;
    let mut hits = TargetFlags::new(targets);
    for target in Listed::of(&made, budget)?.integers() {
        hits.flags()[target.abs_diff(*targets.start()) as usize] = true;
    }
    Ok(hits)
}

/// The way to count, and what a hand costs, to the nearest factor of ten or so.
pub(crate) fn choose(
    deck: &Deck,
    size: usize,
    targets: &RangeInclusive<i64>,
    rules: Rules,
    budget: &Budget,
) -> Limited<(Counting, Estimate)> {
    const MOST_FLAGGED_CARDS: usize = 7;
    /// Up to so many targets, a search for each beats the methods for ranges.
    const FEW_TARGETS: f64 = 64.0;
    /// Setting a flag takes this share of the time of storing a result.
    const FLAGGED: f64 = 0.4;
    const SECONDS_PER_FLAG: f64 = 2.5e-10;
    /// Most searches find a solution, in this share of the time of a proof. None takes longer than
    /// the quick attempts, as a rule.
    const FOUND: f64 = 0.15;
    const SEARCH_SECONDS: RangeInclusive<f64> = 5e-7..=1e-2;

    let evenly_spaced =
        (0..size).map(|card| deck.value((2 * card + 1) * deck.width() / (2 * size)).into());
    let typical = Position::new(&Hand::of_valid(evenly_spaced.collect()), rules);
    let count = targets.end().abs_diff(*targets.start()) as f64 + 1.0;
    let proof = Estimate::of_proof(&typical, &targets.end().into(), budget)?;
    let searches =
        count * (FOUND * proof.seconds()).clamp(*SEARCH_SECONDS.start(), *SEARCH_SECONDS.end());
    let tables = Estimate::of_tables(&typical, size, budget)?;
    let flags = FLAGGED * tables.seconds() + count * SECONDS_PER_FLAG;
    Ok(match () {
        () if rules.has_glyphs() => (Counting::Ranges, proof.lasting(searches)),
        () if size <= MOST_FLAGGED_CARDS && flags < searches => {
            (Counting::Flags, tables.lasting(flags))
        }
        () if size > walk::MOST_CARDS && count > FEW_TARGETS => {
            (Counting::Ranges, proof.lasting(searches))
        }
        () => (Counting::Searches, proof.lasting(searches)),
    })
}
