//! The integers of a range, settled one after another.
//!
//! In order:
//!
//! 1. A bound may refute an integer.
//! 2. Five or six cards under Countdown's steps get [`Survey::Naturals`], which settles them all.
//! 3. If all the integers are wanted and the tables take only milliseconds, or less than the
//!    searches for the negative integers would, the tables do.
//! 4. Each integer gets a search of its own, until the searches have cost as much as a [`Survey`]
//!    would. If all the integers are wanted, the searches that are still to come count too.
//! 5. Then that survey is made, the cover before the others, and only the *holes* that it leaves
//!    are searched. Their searches may in turn come to pay for a larger survey.
//!
//! [`gaps`](super::gaps) asks with [`Range::is_made`], and a selection of values with [`Range::all_made`].

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::glyphs::Glyphs;
use super::tabling::Tabling;
use super::target::{Goal, Search};
use super::{Estimate, bounds, cost, question};
use crate::error::{Limit, Limited};
use crate::game::{Number, Op, Position};
use crate::limits::{Budget, Shard};
use crate::tables::whole::{Coverage, Whole};
use crate::values::naturals::Naturals;
use crate::values::{Listed, Selection};

/// The ways to find many integers of a range at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Survey {
    /// A flag for each target, under Countdown's steps and for a small hand. It leaves no hole.
    Naturals,
    /// Whole steps only, under any rules, and no result far above the range. Every integer
    /// in these tables can be made, and they miss very few.
    Cover,
    /// All the values without `^`, whose long numbers are most of the tables' cost.
    WithoutPowers,
    /// All the values. It leaves no hole.
    Tables,
}

pub(super) struct Range {
    position: Position,
    /// Under rules with glyphs, the tables that the searches share.
    glyphs: Option<Glyphs>,
    /// The part of the range that no bound refutes.
    range: RangeInclusive<i64>,
    /// The integers that the surveys have found, ascending.
    made: Listed,
    /// How many of those lie below the integer that was last asked about.
    passed: usize,
    /// Where they have found all that can be made.
    settled: RangeInclusive<i64>,
    /// How far the last cover went.
    covered: i64,
    /// How far those of earlier runs went.
    covered_before: i64,
    /// The seconds of each survey, once they are estimated. One that is used up has infinity.
    costs: [Option<f64>; Survey::ALL.len()],
    searches: u32,
    /// What the searches have cost, by their counted work.
    seconds: f64,
    seconds_per_proof: Option<f64>,
}

/// How many of the range's integers will be asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    All,
    /// Those up to so many more gaps.
    Gaps(usize),
}

/// An integer that needs a search of its own.
pub(super) struct Hole<'h> {
    range: &'h Range,
    target: Number,
    pub seconds_per_proof: f64,
}

impl Hole<'_> {
    pub fn is_made(&self, shard: Option<&Arc<Shard>>, budget: &Budget) -> Limited<bool> {
        let mut search = Search::new(&self.target, Goal::Decide, budget).with_checkpoint(shard);
        match &self.range.glyphs {
            Some(glyphs) => Ok(search.run_with_glyphs(glyphs)?.is_some()),
            None => search.succeeds(&self.range.position),
        }
    }
}

impl Survey {
    pub const ALL: [Survey; 4] =
        [Survey::Naturals, Survey::Cover, Survey::WithoutPowers, Survey::Tables];
    /// Larger results than so many times the range seldom lead back into it.
    const CAP_FACTOR: i64 = 4;
    /// For a range above this, that would take much memory, and a quarter more is enough.
    const WIDE_RANGE: i64 = 1 << 20;

    /// The integers that this survey finds in a range, and whether they are all. `None` if it does
    /// not suit.
    pub fn make(
        self,
        position: &Position,
        range: RangeInclusive<i64>,
        budget: &Budget,
    ) -> Limited<Option<(Listed, bool)>> {
        let selection = Selection::of_range(&range);
        let by_tables = |position: Position| {
            let position = &question::up_to(position, selection.max.as_ref());
            Listed::of(
                &Tabling::for_selection(position, &selection)
                    .select(position, &selection, budget)?,
                budget,
            )
        };
        Ok(match self {
            Survey::Naturals => match Naturals::for_hand(position, &range) {
                Some(naturals) => Some((naturals.of_hand(position, budget)?, true)),
                None => None,
            },
            Survey::Cover => {
                let whole = |cap: i64| Whole::new(position, u32::try_from(cap).ok()?);
                let exact =
                    whole(*range.end()).filter(|whole| whole.coverage() >= Coverage::UpToCap);
                let top = *range.end();
                let cap = top
                    .min(Survey::WIDE_RANGE)
                    .saturating_mul(Survey::CAP_FACTOR)
                    .max(top.saturating_add(top / 4));
                let Some(whole) = exact.or_else(|| whole(cap)) else {
                    return Ok(None);
                };
                let whole = whole.packing().filled(budget)?;
                let uses = position.rules().uses();
                let made = whole.values(position.all(), uses, *range.end() as u32, budget)?;
                let made = made.has_zero.then_some(&0).into_iter().chain(&made.positives);
                let made =
                    made.map(|&integer| integer.into()).filter(|integer| range.contains(integer));
                Some((Listed::collect(made, budget)?, whole.coverage() >= Coverage::UpToCap))
            }
            Survey::WithoutPowers => {
                without_powers(position).map(by_tables).transpose()?.map(|made| (made, false))
            }
            Survey::Tables => Some((by_tables(position.clone())?, true)),
        })
    }
}

fn without_powers(position: &Position) -> Option<Position> {
    let rules = position.rules();
    let others = rules.with_ops(rules.ops().filter(|&op| op != Op::Pow)).ok();
    Some(position.with_rules(others.filter(|_| rules.allows(Op::Pow))?))
}

impl Range {
    /// On the way to a gap, the range is covered in stretches that grow by this factor.
    const STRETCH_FACTOR: i64 = 8;
    const FIRST_TOP: i64 = 1 << 10;
    /// Hardly any search takes less.
    const LEAST_SEARCH_SECONDS: f64 = 2e-5;
    /// How many searches to run before their mean cost is extrapolated.
    const SAMPLE: u32 = 16;

    pub fn new(position: &Position, range: RangeInclusive<i64>) -> Range {
        let position = question::up_to(question::simplified(position), Some(&range.end().into()));
        let possible = bounds::narrowed(&Selection::of_range(&range), &position);
        let ends =
            possible.min.zip(possible.max).and_then(|(min, max)| min.to_i64().zip(max.to_i64()));
        Range {
            glyphs: position.rules().has_glyphs().then(|| Glyphs::new(&position)),
            position,
            range: ends.map_or(Range::none(), |(min, max)| min..=max),
            made: Listed::default(),
            passed: 0,
            settled: Range::none(),
            covered: 0,
            covered_before: 0,
            costs: Default::default(),
            searches: 0,
            seconds: 0.0,
            seconds_per_proof: None,
        }
    }

    fn none() -> RangeInclusive<i64> {
        RangeInclusive::new(1, 0)
    }

    /// What so many gaps would cost: a cover up to the first, and then a proof for each or the tables.
    pub fn estimate(&self, gaps: usize, budget: &Budget) -> Limited<Estimate> {
        /// The guess at the first gap is seldom off by more.
        const DOUBT: u64 = 8;
        let position = &self.position;
        let first = *self.range.start();
        let last = *self.range.end();
        if self.range.is_empty() {
            return Ok(Estimate::FREE);
        }
        let gap = self.likely_gap(budget)?;
        let farthest = first.unsigned_abs().max(last.unsigned_abs());
        let may_have_gaps =
            farthest >= cost::likely_first_gap(position, budget)?.unsigned_abs() / DOUBT;
        let proofs = (gaps as f64).min(last.abs_diff(gap) as f64 + 1.0) * f64::from(may_have_gaps);
        let proofs = Estimate::of_proof(position, &gap.into(), budget)?.repeated(proofs, 0);
        let cover =
            if gap > first { Estimate::of_cover(position, gap.max(0)) } else { Estimate::FREE };
        let way = Tabling::for_selection(position, &Selection::of_range(&self.range));
        let tables = way.cost(position, 0, budget)?;
        // The searches run until they have cost as much as the tables would.
        Ok(match cover.then(proofs) {
            by_holes if by_holes.seconds() < tables.seconds() => by_holes,
            by_holes => by_holes.lasting(tables.seconds()).then(tables),
        })
    }

    /// The integers of the range that can be made, or `None` if the tables are the cheaper way.
    /// The caller then fills those, as they can explain the values too.
    pub fn all_made(mut self, budget: &Budget) -> Limited<Option<Listed>> {
        let mut made = Listed::default();
        let search = |hole: Hole| hole.is_made(None, budget);
        for target in self.range.clone() {
            match self.settle(target, Wanted::All, budget, search)? {
                Some(true) => made.push(target, budget)?,
                Some(false) => {}
                None => return Ok(None),
            }
            budget.spend_on_chores(1)?;
        }
        Ok(Some(made))
    }

    /// Whether an integer can be made, on the way to so many gaps. They must be asked about in
    /// ascending order.
    pub fn is_made(
        &mut self,
        target: i64,
        gaps: usize,
        budget: &Budget,
        search: impl FnOnce(Hole) -> Limited<bool>,
    ) -> Limited<bool> {
        Ok(self.settle(target, Wanted::Gaps(gaps), budget, search)? == Some(true))
    }

    /// The same by a search alone.
    pub fn search_hole(
        &mut self,
        target: i64,
        gaps: usize,
        budget: &Budget,
        search: impl FnOnce(Hole) -> Limited<bool>,
    ) -> Limited<bool> {
        self.search(target, Wanted::Gaps(gaps), budget, search)
    }

    pub fn covered(&self) -> i64 {
        self.covered
    }

    /// Keeps the next cover within that of an earlier run, where that is enough.
    pub fn cover_again_up_to(&mut self, top: i64) {
        self.covered_before = top;
    }

    /// The last of the gaps in a row that [`recall`](Range::recall) knows, from one that it has just given.
    pub fn end_of_known_gaps(&self, gap: i64) -> i64 {
        let next_made = self.made.integers().get(self.passed);
        match () {
            () if self.range.is_empty() || gap > *self.range.end() => i64::MAX,
            () if gap < *self.range.start() => self.range.start() - 1,
            () => next_made.map_or(i64::MAX, |made| made - 1).min(*self.settled.end()),
        }
    }

    /// Whether an integer can be made. `None` if all are wanted, and the tables are the cheaper way.
    #[inline]
    fn settle(
        &mut self,
        target: i64,
        wanted: Wanted,
        budget: &Budget,
        search: impl FnOnce(Hole) -> Limited<bool>,
    ) -> Limited<Option<bool>> {
        loop {
            if let Some(is_made) = self.recall(target) {
                return Ok(Some(is_made));
            }
            let (survey, last) = match self.choose(target, wanted, budget)? {
                None => return self.search(target, wanted, budget, search).map(Some),
                Some(Survey::Tables) if wanted == Wanted::All => return Ok(None),
                Some(survey @ Survey::Cover) => (survey, self.top(target, wanted)),
                Some(survey) => (survey, *self.range.end()),
            };
            let _span = budget.gauge().span(self.share_of(survey, target, wanted));
            self.survey(survey, target..=last, budget)?;
        }
    }

    /// Whether an integer can be made, if that is known without any work.
    #[inline]
    pub fn recall(&mut self, target: i64) -> Option<bool> {
        let made = self.made.integers();
        self.passed += made[self.passed..].iter().take_while(|&&made| made < target).count();
        let is_made = made.get(self.passed) == Some(&target);
        (is_made || self.settled.contains(&target) || !self.range.contains(&target))
            .then_some(is_made)
    }

    /// The survey to make before this integer is searched, if one has become worth its cost.
    fn choose(&mut self, target: i64, wanted: Wanted, budget: &Budget) -> Limited<Option<Survey>> {
        /// A survey below this is not worth avoiding.
        const TRIFLE: f64 = 0.005;
        if self.cost(Survey::Naturals, target, budget)? == 0.0 {
            return Ok(Some(Survey::Naturals));
        }
        let (first, last) = self.range.clone().into_inner();
        let asked =
            if wanted == Wanted::All { last.abs_diff(first) } else { target.abs_diff(first) };
        let searches = self.seconds_for_searches(target, wanted);
        // No search is free, so a wide range pays for a cover before any has been counted.
        let least_searches = asked as f64 * Range::LEAST_SEARCH_SECONDS;
        // No cover has a negative integer, so each of those would need a search.
        let negatives = (last.min(-1) as f64 - target as f64).max(0.0);
        let unavoidable = TRIFLE.max(negatives * Range::LEAST_SEARCH_SECONDS);
        let cover = self.seconds_for_cover(target, wanted);
        let without_powers = self.cost(Survey::WithoutPowers, target, budget)?;
        let tables = self.cost(Survey::Tables, target, budget)?;
        Ok(match () {
            () if wanted == Wanted::All && tables < unavoidable => Some(Survey::Tables),
            () if cover < tables && cover <= searches.max(least_searches) => Some(Survey::Cover),
            () if tables <= searches => Some(Survey::Tables),
            () if without_powers <= searches => Some(Survey::WithoutPowers),
            () => None,
        })
    }

    fn survey(
        &mut self,
        survey: Survey,
        range: RangeInclusive<i64>,
        budget: &Budget,
    ) -> Limited<()> {
        let found = match survey.make(&self.position, range.clone(), budget) {
            Err(Limit::Memory) => None,
            found => found?,
        };
        // Only a cover is made again, for a longer stretch.
        if survey != Survey::Cover || found.is_none() {
            self.costs[survey as usize] = Some(f64::INFINITY);
        } else {
            self.covered = *range.end();
        }
        if let Some((made, is_all)) = found {
            self.made = made.with(&self.made, budget)?;
            if is_all {
                self.settled = range;
            }
        }
        Ok(())
    }

    fn search(
        &mut self,
        target: i64,
        wanted: Wanted,
        budget: &Budget,
        search: impl FnOnce(Hole) -> Limited<bool>,
    ) -> Limited<bool> {
        /// A search that finds a solution spends most of its time on small tables.
        const SECONDS_PER_PAIR: f64 = 5e-8;
        let seconds_per_proof = self.seconds_per_proof(budget)?;
        // Nearly all the time goes into the holes that turn out to be gaps.
        let gaps = if let Wanted::Gaps(gaps) = wanted { gaps as f64 } else { f64::INFINITY };
        let span = budget.gauge().span(1.0 / self.holes(target).min(gaps));
        let work = budget.work();
        let hole = Hole { range: self, target: target.into(), seconds_per_proof };
        let is_made = search(hole)?;
        if !is_made {
            span.finish();
        }
        let slowdown =
            cost::slowdown(&self.position, None, self.position.numbers().len().div_ceil(2));
        let counted = SECONDS_PER_PAIR * slowdown * (budget.work() - work) as f64;
        self.searches = self.searches.saturating_add(1);
        self.seconds += Range::LEAST_SEARCH_SECONDS + counted.min(seconds_per_proof);
        Ok(is_made)
    }

    /// It is much the same for every hole, so it is estimated once.
    pub fn seconds_per_proof(&mut self, budget: &Budget) -> Limited<f64> {
        let seconds = match self.seconds_per_proof {
            Some(seconds) => seconds,
            None => Estimate::of_proof(&self.position, &self.likely_gap(budget)?.into(), budget)?
                .seconds(),
        };
        Ok(*self.seconds_per_proof.insert(seconds))
    }

    fn likely_gap(&self, budget: &Budget) -> Limited<i64> {
        let first = cost::likely_first_gap(&self.position, budget)?;
        Ok(first.min(*self.range.end()).max(*self.range.start()))
    }

    /// How many integers from a target on are not known to be made.
    fn holes(&self, target: i64) -> f64 {
        let ahead = self.made.integers().len() - self.passed;
        self.range.end().abs_diff(target) as f64 + 1.0 - ahead as f64
    }

    /// A survey's share of the work that is left, for the progress.
    fn share_of(&self, survey: Survey, target: i64, wanted: Wanted) -> f64 {
        let cover = self.seconds_for_cover(target, wanted);
        match survey {
            Survey::Cover => cover / (cover + self.seconds_per_proof.unwrap_or(cover)),
            Survey::WithoutPowers => 0.5,
            Survey::Naturals | Survey::Tables => 1.0,
        }
    }

    /// What the searches have cost or, if that is known to be more, what they will.
    fn seconds_for_searches(&self, target: i64, wanted: Wanted) -> f64 {
        if wanted != Wanted::All || self.searches < Range::SAMPLE {
            return self.seconds;
        }
        self.seconds.max(self.holes(target) * self.seconds / f64::from(self.searches))
    }

    /// How far the next cover would go.
    fn top(&self, target: i64, wanted: Wanted) -> i64 {
        let longer = target.saturating_mul(Range::STRETCH_FACTOR).max(Range::FIRST_TOP);
        let is_within = (1..=self.covered_before).contains(&target);
        let stretch = if is_within { longer.min(self.covered_before) } else { longer };
        if wanted == Wanted::All { *self.range.end() } else { stretch.min(*self.range.end()) }
    }

    fn seconds_for_cover(&self, target: i64, wanted: Wanted) -> f64 {
        let top = self.top(target, wanted);
        let is_new = target.max(1) > self.covered
            && (1..=i64::from(u32::MAX) / Survey::CAP_FACTOR).contains(&top);
        let is_ruled_out = self.costs[Survey::Cover as usize].is_some();
        if is_new && !is_ruled_out {
            Estimate::of_cover(&self.position, top).seconds()
        } else {
            f64::INFINITY
        }
    }

    /// The seconds of a survey other than the cover.
    fn cost(&mut self, survey: Survey, target: i64, budget: &Budget) -> Limited<f64> {
        /// The tables of so few cards cost less than estimating them.
        const FEW_CARDS: usize = 4;
        /// For more cards, a cover and its holes are quicker than the flags.
        const MOST_FLAGGED_CARDS: usize = 6;
        if let Some(seconds) = self.costs[survey as usize] {
            return Ok(seconds);
        }
        let position = &self.position;
        let rest = target..=*self.range.end();
        let of_tables = |position: &Position| -> Limited<f64> {
            let cost = Tabling::for_selection(position, &Selection::of_range(&rest))
                .cost(position, 0, budget)?;
            Ok(if cost.memory() > budget.memory_limit() { f64::INFINITY } else { cost.seconds() })
        };
        let is_small = position.numbers().len() <= FEW_CARDS && self.glyphs.is_none();
        let seconds = match survey {
            Survey::Naturals if position.numbers().len() > MOST_FLAGGED_CARDS => None,
            Survey::Naturals => Naturals::for_hand(position, &rest).map(|_| 0.0),
            Survey::Tables if is_small => Some(0.0),
            Survey::WithoutPowers if is_small => None,
            Survey::WithoutPowers => {
                without_powers(position).as_ref().map(of_tables).transpose()?
            }
            Survey::Cover | Survey::Tables => Some(of_tables(position)?),
        };
        Ok(*self.costs[survey as usize].insert(seconds.unwrap_or(f64::INFINITY)))
    }
}
