//! Settles the integers of a range one by one, where few of them are missing.
//!
//! Whole steps, with results up to a few times the range, make nearly every integer that the cards
//! can make at all. Each *hole* that they leave gets a search of its own. When those searches have
//! cost as much as the tables of all the values would, the tables take over.

use std::ops::RangeInclusive;

use web_time::Instant;

use crate::error::{Limit, Limited};
use crate::game::{Hand, Puzzle, Rules};
use crate::limits::{Budget, Lease};
use crate::plan::{self, Estimate};
use crate::tables::SymmetricRules;
use crate::tables::whole::{Coverage, Whole};
use crate::values;
use crate::values::{Listed, sweep};

pub(crate) struct Holes {
    hand: Hand,
    rules: Rules,
    range: RangeInclusive<i64>,
    known: Known,
    /// False once whole steps have turned out not to suit the hand, or not to fit.
    can_cover: bool,
    searches: u32,
    seconds: f64,
    /// What the tables would cost, once that is estimated.
    seconds_for_tables: Option<f64>,
}

/// The positive integers up to `top` that whole steps make.
#[derive(Default)]
struct Known {
    made: Vec<u32>,
    top: i64,
    /// Whether no other steps make more.
    is_all: bool,
    _lease: Lease,
}

/// How many of the range's integers will be asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    All,
    UntilAGap,
}

impl Holes {
    /// Results up to so many times the range are kept. Larger ones seldom lead back into it.
    const CAP_FACTOR: i64 = 4;
    /// On the way to a gap, the range is covered in stretches that grow by this factor.
    const GROWTH: i64 = 4;
    const FIRST_TOP: i64 = 1 << 10;
    const LAST_TOP: i64 = u32::MAX as i64 / Holes::CAP_FACTOR;
    /// Hardly any search takes less.
    const LEAST_SEARCH_SECONDS: f64 = 2e-5;
    /// The tables of so few cards cost less than estimating them.
    const FEW_CARDS: usize = 4;
    /// So many searches show what the others will cost.
    const SAMPLE: u32 = 16;

    pub fn new(hand: &Hand, rules: Rules, range: RangeInclusive<i64>) -> Holes {
        Holes {
            hand: hand.clone(),
            rules,
            range,
            known: Known::default(),
            can_cover: true,
            searches: 0,
            seconds: 0.0,
            seconds_for_tables: None,
        }
    }

    /// The integers of the range that can be made, or `None` if the tables are the cheaper way.
    pub fn all_made(mut self, budget: &Budget) -> Limited<Option<Listed>> {
        /// Tables below this are not worth avoiding.
        const TRIFLE: f64 = 0.005;
        if self.seconds_for_tables(budget)? < TRIFLE {
            return Ok(None);
        }
        let mut made = Listed::default();
        for target in self.range.clone() {
            match self.is_made(target, Wanted::All, budget)? {
                Some(true) => made.push(target, budget)?,
                Some(false) => {}
                None => return Ok(None),
            }
        }
        Ok(Some(made))
    }

    /// Whether the range's next integer can be made, or `None` if the tables are the cheaper way
    /// from here on. The clock chooses only the method, and all methods give the same answers.
    pub fn is_made(
        &mut self,
        target: i64,
        wanted: Wanted,
        budget: &Budget,
    ) -> Limited<Option<bool>> {
        budget.spend(1)?;
        let (first, last) = self.range.clone().into_inner();
        let (top, asked) = match wanted {
            Wanted::All => (last, last.abs_diff(first)),
            Wanted::UntilAGap => (
                target.saturating_mul(Holes::GROWTH).max(Holes::FIRST_TOP).min(last),
                target.abs_diff(first),
            ),
        };
        loop {
            if let Some(is_made) = self.recall(target) {
                return Ok(Some(is_made));
            }
            let searches = self.seconds_for_searches(target, wanted);
            let tables = self.seconds_for_tables(budget)?;
            let is_past_cover = target > self.known.top || wanted == Wanted::All;
            let cover = if is_past_cover { self.seconds_for_cover(top) } else { f64::INFINITY };
            if cover < tables && cover <= searches.max(asked as f64 * Holes::LEAST_SEARCH_SECONDS) {
                self.cover(top, budget)?;
            } else if tables <= searches {
                return Ok(None);
            } else {
                return self.search(target, budget).map(Some);
            }
        }
    }

    /// For tables that turned out not to fit.
    pub fn rule_out_tables(&mut self) {
        self.seconds_for_tables = Some(f64::INFINITY);
    }

    fn recall(&self, target: i64) -> Option<bool> {
        let is_covered = (1..=self.known.top).contains(&target);
        let is_made = is_covered && self.known.made.binary_search(&(target as u32)).is_ok();
        (is_made || (is_covered && self.known.is_all)).then_some(is_made)
    }

    fn cover(&mut self, top: i64, budget: &Budget) -> Limited<()> {
        let (cards, uses) = (self.hand.sorted(), self.rules.uses());
        let whole = |cap: i64| Whole::new(&cards, self.rules, cap as u32);
        let exact = whole(top).filter(|whole| whole.coverage() >= Coverage::UpToCap);
        let known = |whole: Whole| {
            let whole = whole.filled(budget)?;
            let made = whole.values(whole.all(), uses, top as u32, budget)?.positives;
            let _lease = budget.lease(size_of_val(&made[..]))?;
            Ok(Known { made, top, is_all: whole.coverage() >= Coverage::UpToCap, _lease })
        };
        match exact.or_else(|| whole(Holes::CAP_FACTOR * top)).map(known) {
            None | Some(Err(Limit::Memory)) => self.can_cover = false,
            Some(known) => self.known = known?,
        }
        Ok(())
    }

    fn search(&mut self, target: i64, budget: &Budget) -> Limited<bool> {
        let (start, puzzle) =
            (Instant::now(), Puzzle::of_valid(self.hand.clone(), target.into(), self.rules));
        let is_made = plan::is_solvable(&puzzle, budget);
        self.searches = self.searches.saturating_add(1);
        self.seconds += start.elapsed().as_secs_f64();
        is_made
    }

    /// What the searches have cost or, if that is known to be more, what they will.
    fn seconds_for_searches(&self, target: i64, wanted: Wanted) -> f64 {
        if wanted == Wanted::UntilAGap || self.searches < Holes::SAMPLE {
            return self.seconds;
        }
        let passed = self.known.made.partition_point(|&made| i64::from(made) < target);
        let holes =
            self.range.end().abs_diff(target) as f64 - (self.known.made.len() - passed) as f64;
        self.seconds.max(holes * self.seconds / f64::from(self.searches))
    }

    fn seconds_for_cover(&self, top: i64) -> f64 {
        const PER_SPLIT: f64 = 3e-6;
        const PER_INTEGER: f64 = 3e-7;
        /// Each subset clears and reads a bit for every integer up to the cap.
        const PER_INTEGER_AND_SUBSET: f64 = 2e-10;
        if !self.can_cover || top <= self.known.top || top > Holes::LAST_TOP {
            return f64::INFINITY;
        }
        let cards = self.hand.sorted();
        let runs = || cards.chunk_by(|a, b| a == b).map(|run| run.len() as f64);
        let subsets: f64 = runs().map(|run| run + 1.0).product();
        let splits = runs().map(|run| (run + 1.0) * (run + 2.0) / 2.0).product::<f64>() / 2.0;
        PER_SPLIT * splits + top as f64 * (PER_INTEGER + PER_INTEGER_AND_SUBSET * subsets)
    }

    fn seconds_for_tables(&mut self, budget: &Budget) -> Limited<f64> {
        /// The shares of the plain DP's time that the other tables and the sweep take for a pair.
        const TUNED: f64 = 0.5;
        const WHOLE: f64 = 0.01;
        const SWEPT: f64 = 0.04;
        if let Some(seconds) = self.seconds_for_tables {
            return Ok(seconds);
        }
        let (cards, rules) = (self.rules.arranged(&self.hand), self.rules);
        let of_tables =
            |spared: usize| Estimate::of_tables(&cards, cards.len() - spared, rules, budget);
        let seconds = |estimate: Estimate| estimate.time().as_secs_f64();
        let (seconds, bytes) = match SymmetricRules::of(rules) {
            _ if cards.len() <= Holes::FEW_CARDS => (0.0, 0),
            _ if values::whole::suits(&self.hand.sorted(), rules, budget).is_some() => {
                (WHOLE * seconds(of_tables(0)?), 0)
            }
            None => of_tables(0).map(|all| (seconds(all), all.memory()))?,
            Some(_) if sweep::suits(&self.hand, rules).is_none() => {
                (TUNED * seconds(of_tables(0)?), of_tables(1)?.memory())
            }
            Some(_) => {
                let stored = of_tables(2)?;
                (TUNED * seconds(stored) + SWEPT * seconds(of_tables(0)?), stored.memory())
            }
        };
        Ok(*self.seconds_for_tables.insert(if bytes > budget.memory_limit() {
            f64::INFINITY
        } else {
            seconds
        }))
    }
}
