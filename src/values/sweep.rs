//! Every integer that a hand makes, without the tables of its two largest sizes.
//!
//! A last step that joins two tables is tested for an integer, a block of pairs at a time. A last
//! step with one card `c` and a value `v` of the others gives an integer only if `v * c` or `c / v`
//! is one. So the steps that make `v` are tested for that, and no table of the others is stored.
//!
//! Floats turn away the results that are far from an integer. Exact arithmetic decides the rest.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};

use super::integer_set::IntegerSet;
use super::tuned::{self, ShortFraction};
use super::{Listed, Selected, Selection};
use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::game::{Number, Position, Use};
use crate::limits::{Budget, Stage};
use crate::tables::{Fraction, Magnitude, Operations, TunedDp, TunedTable, Value, nearest_integer};

/// Below this height bound, no float here is off by as much as 1/32.
const HIGHEST: u64 = 1 << 44;
/// More than the relative error of any float here, which has been rounded five times at most.
const ERROR: f64 = 8.0 * f64::EPSILON;
const BLOCK: usize = 256;

/// Whether the sweep is right for a hand.
pub(crate) fn suits(position: &Position) -> bool {
    let cards = position.numbers();
    let facts = position.rules().facts();
    cards.len() >= 4
        && position.rules().is_symmetric()
        && facts.regroups_products
        && cards.iter().all(|card| card.is_integer() && !card.is_zero())
        && Number::height_bound(cards) < HIGHEST
}

/// The selected integers of a hand that the sweep suits.
pub(crate) fn select(
    position: &Position,
    selection: &Selection,
    budget: &Budget,
) -> Limited<Selected> {
    fn by<M: Magnitude>(
        position: &Position,
        selection: &Selection,
        budget: &Budget,
    ) -> Limited<Selected> {
        let tables = tuned::filled::<M>(position, position.numbers().len() - 2, budget)?;
        let height = Number::height_bound(position.numbers());
        let integers = Sweep { tables: &tables, height, level: Level::new(), budget }.run()?;
        Ok(Selected { tables: Some(tables), ..Selected::stored(Arc::new(integers), selection) })
    }
    match tuned::fits_half_words(position) {
        true => by::<ShortFraction>(position, selection, budget),
        false => by::<Fraction>(position, selection, budget),
    }
}

struct Sweep<'s, M: Magnitude> {
    tables: &'s TunedDp<M>,
    /// A bound on every result.
    height: u64,
    level: Level,
    budget: &'s Budget<'s>,
}

impl<M: Magnitude> Sweep<'_, M> {
    fn run(&self) -> Limited<Listed> {
        let tables = self.tables;
        let budget = self.budget;
        let runs = tables.runs();
        let all = tables.all();
        let cards = tables.leaves().len();
        let even_splits: Vec<_> =
            runs.splits(all).filter(|&(few, _)| mask::size(few) > 1).collect();
        let last_cards: Vec<Mask> = runs.subsets_of_size(cards, 1).collect();
        let splits_without = |card| runs.splits(runs.without(all, card));
        let splits = last_cards
            .iter()
            .flat_map(|&card| splits_without(card))
            .chain(even_splits.iter().copied());
        let pairs = splits.map(|(few, many)| self.pairs(few, many)).sum::<Limited<f64>>()?;
        let stage = budget.gauge().stage(1.0, pairs);

        let found = IntegerSet::new(self.height, cards, budget)?;
        self.test_splits(
            &even_splits,
            &Tests { card: &Number::ONE, products: &found, quotients: None },
            &stage,
        )?;
        for &card in &last_cards {
            let products = IntegerSet::new(self.height, cards, budget)?;
            let splits = Vec::from_iter(splits_without(card));
            let card = tables.leaf(card);
            self.test_splits(
                &splits,
                &Tests { card, products: &products, quotients: Some(&found) },
                &stage,
            )?;
            let card = card.to_i64().expect("the cards are short integers");
            for &product in products.into_sorted(budget)?.integers() {
                found.add_integer(product);
                if product % card == 0 {
                    let value = product / card;
                    let quotient = (value % card == 0).then_some(value / card);
                    let alone = (tables.rules().uses() == Use::Any).then_some(value);
                    let results = [value + card, value - card, card - value]
                        .into_iter()
                        .chain(quotient)
                        .chain(alone);
                    results.for_each(|result| found.add_integer(result));
                }
            }
        }
        if tables.rules().uses() == Use::Any {
            for table in runs.subsets(all).filter_map(|subset| tables.recall(subset)) {
                budget.spend_on_chores(table.len())?;
                table.iter().for_each(|value| found.add(&value));
            }
        }
        found.into_sorted(budget)
    }

    fn pairs(&self, few: Mask, many: Mask) -> Limited<f64> {
        Ok(self.tables.fork(few, self.budget)?.len() as f64
            * self.tables.fork(many, self.budget)?.len() as f64)
    }

    fn test_splits(&self, splits: &[(Mask, Mask)], tests: &Tests, stage: &Stage) -> Limited<()> {
        let tables = self.tables;
        let budget = self.budget;
        let test = |job: usize| {
            let (few, many) = splits[job];
            self.test_split(tables.fork(few, budget)?, tables.fork(many, budget)?, tests)?;
            self.pairs(few, many).map(|pairs| stage.advance(pairs))
        };
        budget.threads().try_map(splits.len(), test).map(drop)
    }

    fn test_split(&self, few: &TunedTable<M>, many: &TunedTable<M>, tests: &Tests) -> Limited<()> {
        let card = Value::<M>::of(tests.card);
        let filter = FloatFilter {
            card: card.magnitude.key().0,
            tolerance: self.height as f64 * ERROR,
            tests_quotients: tests.quotients.is_some(),
        };
        let mut floats =
            Floats { values: [0.0; BLOCK], inverses: [0.0; BLOCK], passed: [0; BLOCK] };
        for (block, start) in many.magnitudes().chunks(BLOCK).zip((0..).step_by(BLOCK)) {
            self.budget.spend(few.len() * block.len())?;
            tests
                .quotients
                .iter()
                .chain([&tests.products])
                .try_for_each(|set| set.charge(self.budget))?;
            dispatch!(self.level, _ => floats.load(block));
            for a in few.iter() {
                let key = a.magnitude.key().0;
                dispatch!(self.level, _ => filter.apply(key, &mut floats, block.len()));
                for (j, &passed) in floats.passed[..block.len()]
                    .iter()
                    .enumerate()
                    .filter(|(_, passed)| **passed != 0)
                {
                    let products = filter.products(key, floats.values[j], floats.inverses[j]);
                    tests.confirm(&a, &many.get(start + j), &card, passed, products);
                }
            }
        }
        Ok(())
    }
}

/// For each result `v` of a step: whether `v * card` is an integer, and maybe whether `card / v` is.
///
/// The second is asked only of sums and differences. Where `v` is a product or a quotient,
/// `card / v` has another last step: `c / (a * b)` is `(c / a) / b`.
struct Tests<'t> {
    card: &'t Number,
    products: &'t IntegerSet,
    quotients: Option<&'t IntegerSet>,
}

/// The results of a pair, by their bits in a verdict of the filter. The bits after these are for
/// the card over the sum, and over the gap.
const RESULTS: usize = 5;

impl Tests<'_> {
    #[inline(always)]
    fn confirm<M: Magnitude>(
        &self,
        a: &Value<M>,
        b: &Value<M>,
        card: &Value<M>,
        passed: u64,
        products: [f64; RESULTS],
    ) {
        for bit in mask::places(passed) {
            let Some(Value { magnitude: result, signs }) =
                Operations::SIX.result(bit % RESULTS, a, b)
            else {
                continue;
            };
            let signs = Operations::SIX.product.apply(signs, card.signs);
            match (products.get(bit), self.quotients) {
                // The only integer that it could be is known already.
                (Some(&product), _)
                    if self.products.has(nearest_integer(product) as i64 as u64, signs) => {}
                (Some(_), _) => {
                    self.products.add(&Value { magnitude: result.times(&card.magnitude), signs })
                }
                (None, Some(found)) => card
                    .magnitude
                    .over(&result)
                    .into_iter()
                    .for_each(|magnitude| found.add(&Value { magnitude, signs })),
                (None, None) => {}
            }
        }
    }
}

/// A block of values as floats, and for each a bit for every test that it may pass.
struct Floats {
    values: [f64; BLOCK],
    inverses: [f64; BLOCK],
    passed: [u64; BLOCK],
}

impl Floats {
    #[inline(always)]
    fn load<M: Magnitude>(&mut self, block: &[M]) {
        for ((value, inverse), magnitude) in
            self.values.iter_mut().zip(&mut self.inverses).zip(block)
        {
            *value = magnitude.key().0;
            *inverse = 1.0 / *value;
        }
    }
}

struct FloatFilter {
    card: f64,
    /// How far the float of an integer can be from it.
    tolerance: f64,
    tests_quotients: bool,
}

/// The distance from an integer. After a division by zero it is NaN, which passes no test.
#[inline(always)]
fn miss(float: f64) -> f64 {
    (float - nearest_integer(float)).abs()
}

impl FloatFilter {
    /// The five results of a pair, each times the card.
    #[inline(always)]
    fn products(&self, a: f64, b: f64, inverse: f64) -> [f64; RESULTS] {
        let card = self.card;
        [(a + b) * card, (a - b).abs() * card, a * card * b, a * card * inverse, card / a * b]
    }

    /// These plain loops are compiled once for each instruction set, and become vector code.
    #[inline(always)]
    fn apply(&self, a: f64, floats: &mut Floats, len: usize) {
        let passes =
            |float: f64, tolerance: f64, bit: usize| u64::from(miss(float) <= tolerance) << bit;
        for j in 0..len.min(BLOCK) {
            let products = self.products(a, floats.values[j], floats.inverses[j]);
            floats.passed[j] = (0..RESULTS)
                .fold(0, |passed, bit| passed | passes(products[bit], self.tolerance, bit));
        }
        let error = ERROR / self.card;
        for j in (0..len.min(BLOCK)).filter(|_| self.tests_quotients) {
            let sum = a + floats.values[j];
            let gap = (a - floats.values[j]).abs();
            let over_sum = self.card / sum;
            let over_gap = self.card / gap;
            // A gap is off by `ERROR * sum`, which is much of it if the two are close.
            let gap_tolerance = over_gap * over_gap * sum * error;
            floats.passed[j] |= passes(over_sum, self.tolerance, RESULTS)
                | passes(over_gap, gap_tolerance, RESULTS + 1);
        }
    }
}
