//! What each method would cost. A few small tables are filled, the larger ones are taken to grow at
//! that rate, and the pairs that a method would combine are counted.

use std::fmt;
use std::time::Duration;

use crate::dp::Dp;
use crate::dp::mask::Runs;
use crate::error::{Limit, Limited};
use crate::game::{Exact, Hand, Number, Position, Surd, Use};
use crate::limits::Budget;
use crate::search::symmetric;
use crate::tables::{SymmetricRules, Tier};

/// What a complete search would cost. Up to twelve cards under the classic rules it is seldom off
/// by over a factor of three. Otherwise it may be off by ten or more, and tends to be low.
///
/// It prints as a phrase, such as `about 3 hours of one core and about 2 GB`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    seconds: f64,
    bytes: f64,
}

impl Estimate {
    /// The time on one core, or `Duration::MAX` if it is longer than that.
    pub fn time(&self) -> Duration {
        Duration::try_from_secs_f64(self.seconds).unwrap_or(Duration::MAX)
    }

    /// The bytes of memory, or `usize::MAX` if they are more than that.
    pub fn memory(&self) -> usize {
        self.bytes as usize
    }

    pub(super) fn seconds(&self) -> f64 {
        self.seconds
    }

    pub(super) const FREE: Estimate = Estimate { seconds: 0.0, bytes: 0.0 };

    /// The same memory for another time.
    pub(super) fn lasting(self, seconds: f64) -> Estimate {
        Estimate { seconds, ..self }
    }

    /// For doing this many times over, and keeping so many bytes each time.
    pub(crate) fn repeated(self, times: f64, kept: usize) -> Estimate {
        Estimate { seconds: times * self.seconds, bytes: self.bytes + times * kept as f64 }
    }

    /// For this and then another, which has the memory to itself.
    pub(super) fn then(self, next: Estimate) -> Estimate {
        Estimate { seconds: self.seconds + next.seconds, bytes: self.bytes.max(next.bytes) }
    }

    /// For the probe.
    pub(crate) fn of_proof(
        position: &Position,
        target: &Number,
        budget: &Budget,
    ) -> Limited<Estimate> {
        const SECONDS_PER_PAIR: f64 = 4e-9;
        const SECONDS_PER_VALUE: f64 = 2e-7;
        /// Regrouping leaves this share of the pairs, and lists the largest branches without a table.
        const REGROUPED: f64 = 0.3;
        const SECONDS_PER_LISTED_VALUE: f64 = 6e-8;
        const FEWEST_BYTES: f64 = 8e6;
        const BYTES_PER_VALUE: f64 = 25.0;
        /// The largest tables are held one at a time, each with its sieve.
        const BYTES_PER_SIEVED_VALUE: f64 = 80.0;
        /// Under [`Use::Any`], the smaller subsets together cost about what the whole hand does.
        const SUBSETS_FACTOR: f64 = 2.0;

        let count = position.numbers().len();
        let rules = position.rules();
        let half = count.div_ceil(2);
        let made = table_sizes(position, None, half, budget)?;
        let wanted = table_sizes(position, Some(target), half, budget)?;
        let parts = ways_to_take_two_parts(position.numbers());
        let in_order = rules.is_in_order();

        let mut pairs = 0.0;
        for (a, b) in (1..=half).flat_map(|a| (1..=half).map(move |b| (a, b))) {
            if let Some(c) = (count + 1).checked_sub(a + b).filter(|c| (1..=half).contains(c)) {
                let x = made[a];
                let y = made[b];
                let z = wanted[c];
                // In any order, each split is counted twice, with the parts `a` and `b` traded.
                let splits = if in_order { c as f64 } else { parts[a][b] / 2.0 };
                pairs += splits * (x * y).min(y * z).min(z * x);
            }
        }
        let values = |size: usize| match in_order {
            true => (count + 1 - size) as f64 * made[size] + size as f64 * wanted[size],
            false => parts[size][0] * made[size] + parts[size - 1][0] * wanted[size],
        };
        let regroups =
            SymmetricRules::of(rules).is_some_and(|rules| symmetric::regroups(rules, count));
        let factor = slowdown(position, Some(target), half - usize::from(regroups));
        let kept = (1..half).map(values).sum::<f64>();
        let per_value = factor * SECONDS_PER_VALUE;
        let (per_pair, per_sieved_value) = match regroups {
            true => (REGROUPED * SECONDS_PER_PAIR, SECONDS_PER_LISTED_VALUE),
            false => (SECONDS_PER_PAIR, per_value),
        };
        let searches = if rules.uses() == Use::Any { SUBSETS_FACTOR } else { 1.0 };
        Ok(Estimate {
            seconds: searches
                * (per_pair * pairs + per_value * kept + per_sieved_value * values(half)),
            // Most values of a hand with big numbers are still small.
            bytes: FEWEST_BYTES
                + factor.sqrt() * (BYTES_PER_VALUE * kept + BYTES_PER_SIEVED_VALUE * wanted[half]),
        })
    }

    /// For the tuned tables of up to `largest` cards.
    pub(super) fn of_tables(
        position: &Position,
        largest: usize,
        budget: &Budget,
    ) -> Limited<Estimate> {
        const SECONDS_PER_PAIR: f64 = 5e-8;
        const SECONDS_PER_SPLIT: f64 = 1e-7;
        let sizes = table_sizes(position, None, largest, budget)?;
        let shape = Shape::of(position);
        let factor = slowdown(position, None, largest);
        let mut seconds = 0.0;
        let mut values = 0.0;
        for size in 1..=largest {
            let per_split =
                |a: usize| SECONDS_PER_SPLIT + SECONDS_PER_PAIR * sizes[a] * sizes[size - a];
            seconds += (1..size).map(|a| shape.splits(a, size - a) * per_split(a)).sum::<f64>();
            values += shape.tables(size) * sizes[size];
        }
        Ok(Estimate {
            seconds: factor * seconds,
            bytes: factor * size_of::<Number>() as f64 * values,
        })
    }

    /// For the tables of whole steps that cover the integers up to `top`.
    pub(super) fn of_cover(position: &Position, top: i64) -> Estimate {
        const PER_SPLIT: f64 = 1e-6;
        const PER_INTEGER: f64 = 3e-7;
        /// Each subset clears and reads a bit for every integer up to the cap.
        const PER_INTEGER_AND_SUBSET: f64 = 2e-10;
        const BYTES_PER_INTEGER: f64 = 50.0;
        let shape = Shape::of(position);
        let cards = position.numbers().len();
        let subsets: f64 = (1..=cards).map(|size| shape.tables(size)).sum();
        let splits: f64 = (1..cards)
            .flat_map(|a| (1..=cards - a).map(move |b| (a, b)))
            .map(|(a, b)| shape.splits(a, b))
            .sum();
        let seconds =
            PER_SPLIT * splits + top as f64 * (PER_INTEGER + PER_INTEGER_AND_SUBSET * subsets);
        Estimate { seconds, bytes: BYTES_PER_INTEGER * top as f64 }
    }

    /// Fails if the search plainly cannot finish within its limits. With a checkpoint, it may
    /// take many runs.
    pub(crate) fn refuse_if_hopeless(&self, budget: &Budget) -> Limited<()> {
        /// An estimate may be too high, so only so many times a limit counts as plain.
        const MARGIN: f64 = 3.0;
        /// Given time to fill its large tables again and again, the probe needs so many times less memory.
        const REFILLED: f64 = 10.0;
        let seconds = budget.time_limit().as_secs_f64() * budget.threads().count() as f64;
        let bytes = budget.memory_limit() as f64;
        let is_hopeless = match budget.shard() {
            Some(_) => self.bytes > MARGIN * REFILLED * bytes,
            None => self.seconds > MARGIN * seconds || self.bytes > MARGIN * bytes,
        };
        if is_hopeless { Err(Limit::Cards) } else { Ok(()) }
    }
}

/// A guess at the first integer that a hand misses, from how many values it makes.
pub(super) fn likely_first_gap(position: &Position, budget: &Budget) -> Limited<i64> {
    /// Most values are fractions, or large.
    const POWER: f64 = 0.6;
    let cards = position.numbers().len();
    Ok(libm::pow(table_sizes(position, None, cards, budget)?[cards], POWER) as i64)
}

/// How many different subsets a hand has of each size.
pub(super) fn subsets_by_size(position: &Position) -> Vec<f64> {
    ways_to_take_two_parts(position.numbers()).iter().map(|ways| ways[0]).collect()
}

/// How many times as much a value costs as one in machine words, if it is made of `most` leaves.
pub(super) fn slowdown(position: &Position, target: Option<&Number>, most: usize) -> f64 {
    const BIG: f64 = 8.0;
    let is_big =
        position.rules().has_glyphs() || Tier::for_position(position, target, most) == Tier::Big;
    if is_big { BIG } else { 1.0 }
}

/// How many tables and splits a hand has.
struct Shape<'s> {
    position: &'s Position,
    parts: Vec<Vec<f64>>,
}

impl Shape<'_> {
    fn of(position: &Position) -> Shape<'_> {
        Shape { position, parts: ways_to_take_two_parts(position.numbers()) }
    }

    fn tables(&self, size: usize) -> f64 {
        let cards = self.position.numbers().len();
        let rules = self.position.rules();
        let are_neighbours = rules.is_in_order() && rules.uses() == Use::All;
        self.parts[size][0].min(if are_neighbours {
            (cards + 1 - size) as f64
        } else {
            f64::INFINITY
        })
    }

    /// The splits into `a` cards and `b` cards, of all the tables together.
    fn splits(&self, a: usize, b: usize) -> f64 {
        if self.position.rules().is_in_order() {
            self.tables(a + b)
        } else {
            self.parts[a][b] / 2.0
        }
    }
}

/// The size of a typical table for each number of leaves up to `most`, with the target as one of
/// the leaves if it is given. The small ones are filled, and the rest grow as the last of those did.
fn table_sizes(
    position: &Position,
    target: Option<&Number>,
    most: usize,
    budget: &Budget,
) -> Limited<Vec<f64>> {
    const MOST_SAMPLED_SUBSETS: usize = 500;
    let cards = position.numbers();
    let rules = position.rules();
    // The table after one from 500 pairs may take milliseconds, which only a large hand can spare.
    let last_sample_pairs = if cards.len() > 9 { 500 } else { 50 };
    let only_integers = rules.facts().keeps_integers && cards.iter().all(Number::is_integer);
    let room = rules.max_step().filter(|_| only_integers).map_or(f64::INFINITY, |cap| cap as f64);
    let mut sizes = vec![1.0_f64];
    let mut is_sampling = true;
    for leaves in 1..=most {
        if !is_sampling {
            sizes.push(
                room.min(sizes[leaves - 1] * (sizes[leaves - 1] / sizes[leaves - 2]).max(1.0)),
            );
            continue;
        }
        let taken = leaves - usize::from(target.is_some());
        let evenly_spaced = (0..taken).map(|i| &cards[(2 * i + 1) * cards.len() / (2 * taken)]);
        let sample = Hand::of_valid(evenly_spaced.chain(target).cloned().collect());
        let sample = Position::new(&sample, rules);
        let work = budget.work();
        // Empty tables count no work, however many there are.
        let has_few_subsets =
            Runs::of_position(&sample).subsets(sample.all()).nth(MOST_SAMPLED_SUBSETS).is_none();
        sizes.push(match rules.has_glyphs() {
            true => entries(&Dp::<Surd>::of(sample), budget)?,
            false => entries(&Dp::new(sample), budget)?,
        });
        is_sampling = has_few_subsets && budget.work() - work < last_sample_pairs;
    }
    Ok(sizes)
}

/// The size of the tuned table of a whole hand, which holds `x` and `-x` as one entry.
fn entries<V: Exact>(dp: &Dp<V>, budget: &Budget) -> Limited<f64> {
    let table = dp.fork(dp.all(), budget)?;
    let negative = table.iter().filter(|value| value.parts().0.is_negative()).count();
    Ok(negative.max(table.iter().len() - negative).max(1) as f64)
}

/// At `[a][b]`, the number of ways to take `a` of the cards and then `b` of the rest, where equal
/// neighbours are interchangeable.
fn ways_to_take_two_parts(cards: &[Number]) -> Vec<Vec<f64>> {
    let none = || vec![vec![0.0; cards.len() + 1]; cards.len() + 1];
    let mut ways = none();
    let mut seen = 0;
    ways[0][0] = 1.0;
    let up_to = |sum: usize| (0..=sum).flat_map(move |a| (0..=sum - a).map(move |b| (a, b)));
    for run in cards.chunk_by(|a, b| a == b) {
        let mut next = none();
        for (a, b) in up_to(seen) {
            up_to(run.len())
                .for_each(|(more_a, more_b)| next[a + more_a][b + more_b] += ways[a][b]);
        }
        ways = next;
        seen += run.len();
    }
    ways
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const TIMES: [(f64, &str); 5] = [
            (1.0, "seconds"),
            (60.0, "minutes"),
            (3600.0, "hours"),
            (864e2, "days"),
            (316e5, "years"),
        ];
        const SIZES: [(f64, &str); 3] = [(1e6, "MB"), (1e9, "GB"), (1e12, "TB")];
        let phrase = |amount: f64, units: &[(f64, &str)]| {
            let (unit, name) =
                units.iter().rfind(|unit| amount >= 2.0 * unit.0).unwrap_or(&units[0]);
            match amount / unit {
                ..2.0 => format!("under 2 {name}"),
                count @ ..1e6 => format!("about {count:.0} {name}"),
                _ => format!("over a million {name}"),
            }
        };
        write!(f, "{} of one core and {}", phrase(self.seconds, &TIMES), phrase(self.bytes, &SIZES))
    }
}
