//! The walk for exactly four cards, unrolled, with its tables on the stack.
//!
//! Four cards need only the tables of their six pairs, and the table of a pair is one `combine`.
//! At this size the memo's bookkeeping would cost more than the search.

use smallvec::SmallVec;

use super::signed_step::signed_step;
use crate::error::Limited;
use crate::game::{Expr, Number, Steps, Token};
use crate::limits::Budget;
use crate::tables::{Fraction, Integer, Magnitude, Signs, Tier, Value, combine, with_tier};

/// Whether [`solve`] is complete for this puzzle. It misses solutions such as `0 * (a + b)`.
#[inline]
pub(crate) fn suits<'c>(cards: &'c [Number], target: &Number) -> Option<&'c [Number; 4]> {
    cards.try_into().ok().filter(|_| !target.is_zero() && !cards.iter().any(Number::is_zero))
}

/// What is known of a puzzle already.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Known {
    Nothing,
    /// The cards and the target are integers, and there is no solution in integer steps.
    NeedsAFraction,
}

/// A solution that uses all four sorted cards, or a proof of none.
pub(crate) fn solve(
    cards: &[Number; 4],
    target: &Number,
    steps: Steps,
    known: Known,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    const CARDS_AND_TARGET: usize = 5;
    let mut pairs = 0;
    // A constant rule lets the compiler drop its tests from the loops of the two usual cases.
    let found = match (Tier::of(cards.iter().chain([target]), CARDS_AND_TARGET, steps), steps) {
        (Tier::Integer, Steps::Whole) => {
            search::<Integer>(cards, target, Steps::Whole, Known::Nothing, &mut pairs)
        }
        (Tier::Fraction, Steps::Any) => {
            search::<Fraction>(cards, target, Steps::Any, known, &mut pairs)
        }
        (tier, _) => with_tier!(tier, M => search::<M>(cards, target, steps, known, &mut pairs)),
    };
    budget.spend(pairs)?;
    Ok(found)
}

/// What two values make: two cards, or the target and a card.
struct Pair<M> {
    values: SmallVec<[Value<M>; 5]>,
    /// A bit for the hash of each value, which spares most scans.
    sketch: u64,
}

#[inline(always)]
fn sketch_bit(magnitude: &impl Magnitude) -> u64 {
    1 << (magnitude.hash() >> (u64::BITS - u64::BITS.ilog2()))
}

impl<M: Magnitude> Pair<M> {
    #[inline(always)]
    fn fill(&mut self, a: &Value<M>, b: &Value<M>, steps: Steps) {
        combine!(a, b, false, |result| {
            if let Some(result) = result.allowed(steps) {
                self.sketch |= sketch_bit(&result.magnitude);
                self.values.push(result);
            }
        });
    }

    /// One of this pair's values that makes `wanted` together with `a`.
    #[inline(always)]
    fn partner(&self, wanted: &Value<M>, a: &Value<M>) -> Option<Value<M>> {
        let mut found = None;
        combine!(wanted, a, a.is_zero(), |b| {
            if self.sketch & sketch_bit(&b.magnitude) != 0 && found.is_none() {
                let equal = self.values.iter().filter(|held| held.magnitude == b.magnitude);
                let signs = equal.fold(Signs::NONE, |signs, held| signs | held.signs) & b.signs;
                found = (signs != Signs::NONE).then_some(Value { signs, ..b });
            }
        });
        found
    }
}

/// The pairs of places. Pairs `p` and `5 - p` make up the hand.
const PAIRS: [(usize, usize); 6] = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)];

#[inline(always)]
fn search<M: Magnitude>(
    cards: &[Number; 4],
    target: &Number,
    steps: Steps,
    known: Known,
    count: &mut usize,
) -> Option<Expr> {
    let values = cards.each_ref().map(Value::<M>::of);
    let wanted = Value::<M>::of(target);
    let repeats = [0, 1, 2, 3].map(|i| i > 0 && cards[i] == cards[i - 1]);
    let mut tables: [Pair<M>; 6] =
        std::array::from_fn(|_| Pair { values: SmallVec::new(), sketch: 0 });
    for (table, (i, j)) in tables.iter_mut().zip(PAIRS) {
        table.fill(&values[i], &values[j], steps);
    }
    *count += PAIRS.len();
    let mut witness = Witness { cards, values: &values, postfix: Vec::new() };

    // One card, then another, then a pair.
    for last in (0..4).filter(|&last| !repeats[last]) {
        let mut wanted_of_three = Pair { values: SmallVec::new(), sketch: 0 };
        wanted_of_three.fill(&wanted, &values[last], steps);
        if known == Known::NeedsAFraction {
            // Three cards that make an integer need no fraction, so that has been tried.
            wanted_of_three.values.retain(|rest| !rest.magnitude.is_integer());
        }
        *count += 1;
        for (p, &(i, j)) in PAIRS.iter().enumerate().filter(|(_, (i, j))| *i != last && *j != last)
        {
            // The four places add up to 0 + 1 + 2 + 3.
            let next = 6 - last - i - j;
            // Of two equal cards that are both left, only the first need come next.
            if repeats[next] && next - 1 != last {
                continue;
            }
            for rest in &wanted_of_three.values {
                *count += 1;
                if let Some(wanted_of_two) = tables[p].partner(rest, &values[next]) {
                    let made_by_two = witness.pair(PAIRS[p], &wanted_of_two);
                    let made_by_three = witness.card(START, next, &made_by_two, rest);
                    witness.card(START, last, &made_by_three, &wanted);
                    return Some(Expr::from_postfix(witness.postfix));
                }
            }
        }
    }
    // Two pairs.
    for p in 0..3 {
        for a in &tables[p].values {
            *count += 1;
            if let Some(b) = tables[5 - p].partner(&wanted, a) {
                let b = witness.pair(PAIRS[5 - p], &b);
                let step = signed_step(a, &b, &wanted);
                let middle = witness.postfix.len();
                witness.pair(PAIRS[p], &Value { signs: step.a_sign, ..a.clone() });
                step.close(&mut witness.postfix, START, middle);
                return Some(Expr::from_postfix(witness.postfix));
            }
        }
    }
    None
}

/// Where the part of a solution that was written first begins.
const START: usize = 0;

/// Writes a solution from the inside out. Each method returns the value that it has made.
struct Witness<'w, M> {
    cards: &'w [Number; 4],
    values: &'w [Value<M>; 4],
    postfix: Vec<Token>,
}

impl<M: Magnitude> Witness<'_, M> {
    fn pair(&mut self, (i, j): (usize, usize), wanted: &Value<M>) -> Value<M> {
        let start = self.postfix.len();
        self.postfix.reserve_exact(7 - start);
        self.postfix.push(Token::Card(self.cards[j].clone()));
        self.card(start, i, &self.values[j], wanted)
    }

    /// Joins a card with `b`, which is written from `start` on.
    fn card(&mut self, start: usize, place: usize, b: &Value<M>, wanted: &Value<M>) -> Value<M> {
        let step = signed_step(&self.values[place], b, wanted);
        let middle = self.postfix.len();
        self.postfix.push(Token::Card(self.cards[place].clone()));
        step.close(&mut self.postfix, start, middle);
        Value { magnitude: wanted.magnitude.clone(), signs: step.sign }
    }
}
