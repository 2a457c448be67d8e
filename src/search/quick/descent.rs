//! A quick search for a target near the most that many cards can make. Failing proves nothing.
//!
//! Such a target has few solutions, and in each nearly every card helps it grow. So last steps are
//! undone with small groups of cards, best first, and a branch ends where the cards that are left
//! could not grow so large. Thirty 1s make 3^10 only as ten groups of `1 + 1 + 1`.

use crate::dp::Dp;
use crate::dp::mask::{self, Runs};
use crate::error::Limited;
use crate::game::{Cards, Expr, Hand, Number, Op, Position, Use};
use crate::limits::Budget;
use crate::search::{symmetric, walk};
use crate::tables::SymmetricRules;

/// A group has up to so many cards, taken from among so many of the smallest. Adding large
/// cards together gives less than multiplying by each.
const GROUP_CARDS: usize = 3;
const SMALLEST_CARDS: usize = 5;
/// How many positions are visited before the search gives up.
const MOST_VISITS: usize = 200;

/// A solution that uses all of the sorted cards.
pub(crate) fn solve(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    Descent { rules: rules.with_use(Use::All), budget, visits: 0 }.reach(cards, target)
}

struct Descent<'d> {
    rules: SymmetricRules,
    budget: &'d Budget<'d>,
    visits: usize,
}

/// A last step: `rest` makes `wanted`, and `op` joins that with the `value` of a group.
struct Lead {
    rest: Cards,
    wanted: Number,
    op: Op,
    group: Cards,
    value: Number,
    /// The bits by which `rest` could outgrow `wanted`.
    room: f64,
}

/// A little more than the bits that a card can add to a product: a 1 turns a 2 into a 3.
fn growth(card: &Number) -> f64 {
    let size = card.to_f64().abs();
    if card.is_zero() { 0.0 } else { libm::log2(size.max(1.0 / size).max(1.5)) }
}

impl Descent<'_> {
    fn reach(&mut self, cards: &[Number], wanted: &Number) -> Limited<Option<Expr>> {
        self.visits += 1;
        if cards.len() <= walk::MOST_CARDS {
            return symmetric::solve(cards, wanted, self.rules, self.budget);
        }
        for lead in self.leads(cards, wanted)? {
            if self.visits >= MOST_VISITS {
                break;
            }
            if let Some(inner) = self.reach(&lead.rest, &lead.wanted)? {
                let group = self.reach(&lead.group, &lead.value)?;
                return Ok(group.map(|group| inner.join(lead.op, group)));
            }
        }
        Ok(None)
    }

    /// The last steps that leave an integer within reach, those with the most room first.
    fn leads(&self, cards: &[Number], wanted: &Number) -> Limited<Vec<Lead>> {
        /// Floats may put an exact fit a little below zero.
        const ROUNDING: f64 = 1e-9;
        let runs = Runs::of(cards);
        let all = mask::first(cards.len());
        let dp = Dp::new(Position::new(&Hand::of_valid(cards.into()), self.rules.get()));
        let small = runs.subsets(mask::first(SMALLEST_CARDS));
        let small = small.filter(|&group| (2..=GROUP_CARDS).contains(&mask::size(group)));
        let mut leads = Vec::new();
        for group in runs.subsets_of_size(cards.len(), 1).chain(small) {
            let rest = mask::pick(cards, runs.without(all, group));
            let reach: f64 = rest.iter().map(growth).sum();
            let table = dp.fork(group, self.budget)?;
            for value in table.iter().filter(|value| !value.is_zero()) {
                for (op, undo) in [(Op::Mul, Op::Div), (Op::Add, Op::Sub), (Op::Sub, Op::Add)] {
                    let inner = self.rules.get().step(wanted, undo, value);
                    let Some(wanted) = inner.filter(Number::is_integer) else { continue };
                    let room = reach - growth(&wanted);
                    if room > -ROUNDING {
                        let rest = rest.clone();
                        let group = mask::pick(cards, group);
                        leads.push(Lead { rest, wanted, op, group, value: value.clone(), room });
                    }
                }
            }
        }
        leads.sort_by(|a, b| b.room.total_cmp(&a.room));
        Ok(leads)
    }
}
