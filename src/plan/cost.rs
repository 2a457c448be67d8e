//! What a complete search would cost, worked out from a few small tables.

use std::fmt;
use std::time::Duration;

use crate::dp::Dp;
use crate::error::{Limit, Limited};
use crate::game::{Hand, Number, Position, Rules, Use};
use crate::limits::Budget;
use crate::pinned::further::largest_table;
use crate::tables::{SymmetricRules, Tier};

/// What a complete search would cost. It tends to be low, and may be off by a factor of ten.
///
/// It prints as a phrase, such as `about 3 hours of one core and about 2 GB`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    seconds: f64,
    bytes: f64,
}

/// Under [`Use::Any`], the smaller subsets together cost about twice what the whole hand does.
const SUBSETS_FACTOR: f64 = 3.0;

impl Estimate {
    /// The time on one core, or `Duration::MAX` if it is longer than that.
    pub fn time(&self) -> Duration {
        Duration::try_from_secs_f64(self.seconds).unwrap_or(Duration::MAX)
    }

    /// The bytes of memory, or `usize::MAX` if they are more than that.
    pub fn memory(&self) -> usize {
        self.bytes as usize
    }

    /// For some cards in the order that the rules give them.
    pub(crate) fn of(
        cards: &[Number],
        target: &Number,
        rules: Rules,
        budget: &Budget,
    ) -> Limited<Estimate> {
        let Estimate { seconds, bytes } = match SymmetricRules::of(rules) {
            Some(_) => of_probe(cards, target, rules, budget)?,
            // The tables cost more than the retracing above them.
            None => Estimate::of_tables(cards, largest_table(cards.len()), rules, budget)?,
        };
        let searches = if rules.uses() == Use::Any { SUBSETS_FACTOR } else { 1.0 };
        Ok(Estimate { seconds: searches * seconds, bytes })
    }

    /// For the tables of up to `largest` cards, at the speed of the plain `fork`.
    pub(crate) fn of_tables(
        cards: &[Number],
        largest: usize,
        rules: Rules,
        budget: &Budget,
    ) -> Limited<Estimate> {
        const SECONDS_PER_PAIR: f64 = 1e-7;
        let sizes = table_sizes(cards, None, largest, rules, budget)?;
        let parts = ways_to_take_two_parts(cards);
        let (mut pairs, mut values) = (0.0, 0.0);
        for size in 1..=largest {
            let tables = match rules.is_in_order() && rules.uses() == Use::All {
                true => parts[size][0].min((cards.len() + 1 - size) as f64),
                false => parts[size][0],
            };
            let splits =
                |a: usize| if rules.is_in_order() { tables } else { parts[a][size - a] / 2.0 };
            pairs += (1..size).map(|a| splits(a) * sizes[a] * sizes[size - a]).sum::<f64>();
            values += tables * sizes[size];
        }
        Ok(Estimate {
            seconds: SECONDS_PER_PAIR * pairs,
            bytes: size_of::<Number>() as f64 * values,
        })
    }

    /// Fails if the search plainly cannot finish within its limits.
    pub(crate) fn refuse_if_hopeless(&self, budget: &Budget) -> Limited<()> {
        /// An estimate may be too high, so only so many times a limit counts as plain.
        const MARGIN: f64 = 3.0;
        let seconds = budget.time_limit().as_secs_f64() * budget.threads().count() as f64;
        let bytes = budget.memory_limit() as f64;
        let is_hopeless = self.seconds > MARGIN * seconds || self.bytes > MARGIN * bytes;
        if is_hopeless { Err(Limit::Cards) } else { Ok(()) }
    }
}

fn of_probe(cards: &[Number], target: &Number, rules: Rules, budget: &Budget) -> Limited<Estimate> {
    const SECONDS_PER_PAIR: f64 = 4e-9;
    const SECONDS_PER_VALUE: f64 = 2e-7;
    const BYTES_PER_VALUE: f64 = 25.0;
    /// The largest tables are held one at a time, each with its sieve.
    const BYTES_PER_SIEVED_VALUE: f64 = 80.0;
    /// How many times as much a value costs once it is too long for machine words.
    const BIG_FACTOR: f64 = 8.0;

    let (count, half) = (cards.len(), cards.len().div_ceil(2));
    let plain = table_sizes(cards, None, half, rules, budget)?;
    let with_target = table_sizes(cards, Some(target), half, rules, budget)?;
    let parts = ways_to_take_two_parts(cards);

    let mut pairs = 0.0;
    for (a, b) in (1..=half).flat_map(|a| (1..=half).map(move |b| (a, b))) {
        if let Some(c) = (count + 1).checked_sub(a + b).filter(|c| (1..=half).contains(c)) {
            let (x, y, z) = (plain[a], plain[b], with_target[c]);
            // Each split is counted twice, with the parts `a` and `b` traded.
            pairs += parts[a][b] / 2.0 * (x * y).min(y * z).min(z * x);
        }
    }
    let values =
        |size: usize| parts[size][0] * plain[size] + parts[size - 1][0] * with_target[size];
    let is_big = Tier::of(cards.iter().chain([target]), half, rules.steps()) == Tier::Big;
    let factor = if is_big { BIG_FACTOR } else { 1.0 };
    let kept: f64 = (1..half).map(values).sum();
    Ok(Estimate {
        seconds: SECONDS_PER_PAIR * pairs + factor * SECONDS_PER_VALUE * (kept + values(half)),
        bytes: factor * (BYTES_PER_VALUE * kept + BYTES_PER_SIEVED_VALUE * with_target[half]),
    })
}

/// The size of a typical table for each number of leaves up to `most`, with the target as one of
/// the leaves if it is given. The small ones are filled, and the rest grow as the last of those did.
fn table_sizes(
    cards: &[Number],
    target: Option<&Number>,
    most: usize,
    rules: Rules,
    budget: &Budget,
) -> Limited<Vec<f64>> {
    /// The table after one from so many pairs may take milliseconds.
    const LAST_SAMPLE_PAIRS: u64 = 500;
    let (mut sizes, mut is_sampling) = (vec![1.0_f64], true);
    for leaves in 1..=most {
        if !is_sampling {
            sizes.push(sizes[leaves - 1] * (sizes[leaves - 1] / sizes[leaves - 2]).max(1.0));
            continue;
        }
        let taken = leaves - usize::from(target.is_some());
        let evenly_spaced = (0..taken).map(|i| &cards[(2 * i + 1) * cards.len() / (2 * taken)]);
        let sample = Hand::of_valid(evenly_spaced.chain(target).cloned().collect());
        let (dp, work) = (Dp::new(Position::new(&sample, rules)), budget.work());
        let table = dp.fork(dp.all(), budget)?;
        let (all, negative) =
            (table.iter().len(), table.iter().filter(|v| v.is_negative()).count());
        // A tuned table holds `x` and `-x` as one entry.
        let size =
            if SymmetricRules::of(rules).is_some() { negative.max(all - negative) } else { all };
        sizes.push(size.max(1) as f64);
        is_sampling = budget.work() - work < LAST_SAMPLE_PAIRS;
    }
    Ok(sizes)
}

/// At `[a][b]`, the number of ways to take `a` of the cards and then `b` of the rest, where equal
/// neighbours are interchangeable.
fn ways_to_take_two_parts(cards: &[Number]) -> Vec<Vec<f64>> {
    let none = || vec![vec![0.0; cards.len() + 1]; cards.len() + 1];
    let (mut ways, mut seen) = (none(), 0);
    ways[0][0] = 1.0;
    let up_to = |sum: usize| (0..=sum).flat_map(move |a| (0..=sum - a).map(move |b| (a, b)));
    for run in cards.chunk_by(|a, b| a == b) {
        let mut next = none();
        for (a, b) in up_to(seen) {
            up_to(run.len())
                .for_each(|(more_a, more_b)| next[a + more_a][b + more_b] += ways[a][b]);
        }
        (ways, seen) = (next, seen + run.len());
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
