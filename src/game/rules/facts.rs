//! What some rules let a method take for granted.

use super::{Decimals, Rules, Steps};
use crate::game::{Op, Unary};

/// Each shortcut in the engine names the fact that it rests on, and is taken only where that holds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Facts {
    /// `(a + b) + c` may always be written `a + (b + c)`, and the same with any `-` among them.
    pub regroups_sums: bool,
    /// The same for `*` and `/`.
    pub regroups_products: bool,
    /// There is no operator but `+ - * /`, so a loop that knows those misses nothing.
    pub has_basic_ops: bool,
    /// A result's height, `|p| + q`, is at most the product of its operands' heights.
    pub heights_multiply: bool,
    /// On integers, a result's absolute value is at most the sum of its operands'. There are no joins.
    pub sizes_add: bool,
    /// Steps on integers make only integers.
    pub keeps_integers: bool,
    /// Steps on multiples of a number make only multiples of it, as even cards make even values.
    pub keeps_multiples: bool,
    /// Steps on numbers from 0 up make no negative number.
    pub keeps_signs: bool,
    /// On numbers from 1 up, no step makes less than either operand.
    pub only_grows: bool,
    /// The operators are among `+` and `-`, and there are no joins. So a value is the sum of its
    /// cards, each with a sign.
    pub only_adds: bool,
    /// The same for `*` and `/`: a value is the product of its cards, some of them inverted.
    pub only_multiplies: bool,
    /// Whatever some cards make by a step, they also make together with a spare 1.
    pub absorbs_ones: bool,
    /// Wherever a card stands, a step on any two cards that makes the same number may stand.
    pub replaces_cards: bool,
}

impl Rules {
    /// Whether any two cards may meet, in all six ways and no other, and no result is too large. Then
    /// undoing a step is again a legal step, and a target is like one more card.
    #[inline]
    pub(crate) fn is_symmetric(self) -> bool {
        Rules { uses: self.uses, steps: self.steps, faces: self.faces, ..Rules::CLASSIC } == self
    }

    /// This names every field of `Rules` and matches on every operator and rule for steps. So a new
    /// rule does not compile until each fact has been decided for it.
    pub(crate) fn facts(self) -> Facts {
        // No fact holds for a power or a factorial, whatever their domain.
        // Which cards are used is up to each method, and J, Q and K matter only while text is read.
        let Rules {
            uses: _,
            steps,
            ops: _,
            max_step,
            in_order,
            join,
            faces: _,
            unary,
            decimals,
            domain: _,
        } = self;
        let (bans_fractions, bans_negatives) = match steps {
            Steps::Any => (false, false),
            Steps::Integer => (true, false),
            Steps::Whole | Steps::Natural => (true, true),
        };
        let is_unfiltered = steps == Steps::Any && max_step.is_none();
        let mut facts = Facts {
            regroups_sums: is_unfiltered && self.allows(Op::Add),
            regroups_products: is_unfiltered && self.allows(Op::Mul),
            has_basic_ops: true,
            heights_multiply: true,
            sizes_add: !join,
            keeps_integers: true,
            keeps_multiples: true,
            keeps_signs: true,
            only_grows: true,
            only_adds: !join,
            only_multiplies: !join,
            absorbs_ones: self.allows(Op::Mul) && !in_order,
            replaces_cards: !in_order && !join,
        };
        for op in self.ops() {
            facts.only_adds &= matches!(op, Op::Add | Op::Sub);
            facts.only_multiplies &= matches!(op, Op::Mul | Op::Div);
            facts.sizes_add &= op.is_additive() || (op == Op::Div && bans_fractions);
            match op {
                Op::Add | Op::Mul => {}
                Op::Sub => (facts.keeps_signs, facts.only_grows) = (bans_negatives, false),
                Op::Div => {
                    (facts.keeps_integers, facts.keeps_multiples, facts.only_grows) =
                        (bans_fractions, false, false)
                }
                Op::Pow => {
                    facts.keeps_integers = bans_fractions;
                    facts.keeps_multiples = false;
                    facts.only_grows = false;
                    facts.has_basic_ops = false;
                    facts.heights_multiply = false;
                }
            }
        }
        if unary == 0 && decimals == Decimals::None { facts } else { self.despite_glyphs(facts) }
    }

    /// Which facts of the other rules survive the glyphs. Only bounds ask for them, as `surds/` takes
    /// nothing for granted.
    fn despite_glyphs(self, facts: Facts) -> Facts {
        let mut keeps_sizes = self.decimals == Decimals::None;
        let mut keeps_signs = facts.keeps_signs;
        for unary in self.unary() {
            match unary {
                Unary::Sqrt | Unary::Factorial | Unary::DoubleFactorial => keeps_sizes = false,
                Unary::Negate => keeps_signs &= matches!(self.steps, Steps::Whole | Steps::Natural),
            }
        }
        Facts {
            heights_multiply: keeps_sizes && facts.heights_multiply,
            sizes_add: keeps_sizes && facts.sizes_add,
            keeps_integers: keeps_sizes && facts.keeps_integers,
            keeps_multiples: keeps_sizes && facts.keeps_multiples,
            only_adds: keeps_sizes && facts.only_adds,
            keeps_signs,
            ..Facts::default()
        }
    }
}
