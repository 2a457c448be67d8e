//! Settles the integers of a range one by one, where few of them are missing.
//!
//! Whole steps, with results up to a few times the range, make nearly every integer that the cards
//! can make at all. Each *hole* that they leave gets a search of its own. When those searches have
//! cost as much as the tables of all the values would, the tables take over.

use std::ops::RangeInclusive;

use web_time::Instant;

use super::sweep;
use crate::error::Limited;
use crate::game::{Hand, Puzzle, Rules};
use crate::limits::{Budget, Lease};
use crate::search::{self, Estimate};
use crate::tuned::TunedRules;
use crate::whole::{Coverage, Whole};

pub(super) struct Holes {
    hand: Hand,
    rules: Rules,
    /// The last integer that may be asked about.
    last: i64,
    known: Known,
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

impl Holes {
    /// Results up to so many times the range are kept. Larger ones seldom lead back into it.
    const CAP_FACTOR: i64 = 4;
    /// An open range is covered in stretches that grow by this factor.
    const GROWTH: i64 = 4;
    const FIRST_TOP: i64 = 1 << 10;
    const LAST_TOP: i64 = u32::MAX as i64 / Holes::CAP_FACTOR;
    /// The tables of so few cards cost less than estimating them.
    const FEW_CARDS: usize = 4;
    /// So many searches show what the others will cost.
    const SAMPLE: u32 = 16;

    pub fn new(hand: &Hand, rules: Rules, range: RangeInclusive<i64>) -> Holes {
        Holes {
            hand: hand.clone(),
            rules,
            last: *range.end(),
            known: Known::default(),
            searches: 0,
            seconds: 0.0,
            seconds_for_tables: None,
        }
    }

    /// The integers of a range that can be made, or `None` if the tables are the cheaper way.
    pub fn all_made(
        &mut self,
        range: RangeInclusive<i64>,
        budget: &Budget,
    ) -> Limited<Option<Vec<i64>>> {
        /// Tables below this are not worth avoiding.
        const TRIFLE: f64 = 0.005;
        if self.seconds_for_tables(budget)? < TRIFLE {
            return Ok(None);
        }
        self.cover(self.last, budget)?;
        let count = range.clone().count();
        let _lease = budget.lease(count * size_of::<i64>())?;
        let mut holes =
            count - self.known.made.iter().filter(|&&made| range.contains(&made.into())).count();
        let mut made = Vec::new();
        for target in range {
            let is_made = match self.recall(target) {
                Some(is_made) => is_made,
                None if self.tables_are_cheaper(holes, budget)? => return Ok(None),
                None => {
                    holes -= 1;
                    self.search(target, budget)?
                }
            };
            made.extend(is_made.then_some(target));
        }
        Ok(Some(made))
    }

    /// Whether an integer can be made, or `None` if the tables are the cheaper way from here on.
    pub fn is_made(&mut self, target: i64, budget: &Budget) -> Limited<Option<bool>> {
        if self.hand.cards().len() <= Holes::FEW_CARDS && self.tables_are_cheaper(0, budget)? {
            return Ok(None);
        }
        if target > self.known.top {
            self.cover(
                target.saturating_mul(Holes::GROWTH).max(Holes::FIRST_TOP).min(self.last),
                budget,
            )?;
        }
        match self.recall(target) {
            None if self.tables_are_cheaper(0, budget)? => Ok(None),
            None => self.search(target, budget).map(Some),
            known => Ok(known),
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

    /// Finds what whole steps make up to `top`, unless that costs more than it can save.
    fn cover(&mut self, top: i64, budget: &Budget) -> Limited<()> {
        if !(1..=Holes::LAST_TOP).contains(&top) {
            return Ok(());
        }
        let cards = self.hand.sorted();
        let whole = |cap: i64| Whole::new(&cards, self.rules, cap as u32);
        let exact = whole(top).filter(|whole| whole.coverage() >= Coverage::UpToCap);
        let Some(whole) = exact.or_else(|| whole(Holes::CAP_FACTOR * top)) else { return Ok(()) };
        let (whole, uses) = (whole.filled(budget)?, self.rules.uses());
        let made = whole.values(whole.all(), uses, top as u32, budget)?.positives;
        let _lease = budget.lease(size_of_val(&made[..]))?;
        self.known = Known { made, top, is_all: whole.coverage() >= Coverage::UpToCap, _lease };
        Ok(())
    }

    fn search(&mut self, target: i64, budget: &Budget) -> Limited<bool> {
        let (start, puzzle) =
            (Instant::now(), Puzzle::of_valid(self.hand.clone(), target.into(), self.rules));
        budget.spend(1)?;
        let is_made = search::is_solvable(&puzzle, budget);
        self.searches = self.searches.saturating_add(1);
        self.seconds += start.elapsed().as_secs_f64();
        is_made
    }

    /// The clock chooses only the method, and both give the same answers.
    fn tables_are_cheaper(&mut self, holes_ahead: usize, budget: &Budget) -> Limited<bool> {
        let ahead = match self.searches {
            Holes::SAMPLE.. => holes_ahead as f64 * self.seconds / f64::from(self.searches),
            _ => 0.0,
        };
        Ok(self.seconds.max(ahead) >= self.seconds_for_tables(budget)?)
    }

    fn seconds_for_tables(&mut self, budget: &Budget) -> Limited<f64> {
        /// The shares of the plain DP's time that the tuned tables and the sweep take for a pair.
        const TUNED: f64 = 0.5;
        const SWEPT: f64 = 0.04;
        if let Some(seconds) = self.seconds_for_tables {
            return Ok(seconds);
        }
        let (cards, rules) = (self.rules.arranged(&self.hand), self.rules);
        let of_tables =
            |spared: usize| Estimate::of_tables(&cards, cards.len() - spared, rules, budget);
        let seconds = |estimate: Estimate| estimate.time().as_secs_f64();
        let (seconds, bytes) = match TunedRules::of(rules) {
            _ if cards.len() <= Holes::FEW_CARDS => (0.0, 0),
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
