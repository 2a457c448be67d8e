//! One target where cards may stay unused: which subsets are searched, and in which order.

use std::ops::{ControlFlow, RangeInclusive};
use std::time::Duration;

use super::attempts::Attempts;
use super::target::{Finding, POLISHED_CARDS, Search};
use super::{Estimate, bounds, cost};
use crate::dp::mask::{self, Mask, Runs};
use crate::error::{Limit, Limited};
use crate::game::{Allowance, Expr, Number, Position};
use crate::search::quick::fold;
use crate::search::{ALWAYS_SEARCHED_CARDS, walk};

impl Search<'_> {
    /// The target as a card, or as some cards joined. Only cards among its digits can be of use.
    pub(super) fn without_a_step(&mut self, position: &Position) -> Limited<Option<Expr>> {
        if position.numbers().len() > ALWAYS_SEARCHED_CARDS
            && let Some(found) = self.spelled(position)?
        {
            return Ok(Some(found));
        }
        let cards = position.numbers();
        let digits = self.target.to_string();
        let is_useful = |&place: &usize| digits.contains(&cards[place].to_string());
        match mask::places(position.all()).filter(is_useful).map(|place| 1 << place).sum() {
            0 => Ok(None),
            useful => {
                let most =
                    if position.rules().joins() { digits.len().min(mask::size(useful)) } else { 1 };
                self.among_subsets(&position.part(useful), 1..=most, u64::MAX)
            }
        }
    }

    /// Smaller subsets first. Above eleven cards that may take for ever, so a larger solution will do.
    pub(super) fn using_fewest(&mut self, position: &Position) -> Limited<Option<Expr>> {
        /// Even the largest hand has few subsets of up to so many cards.
        const FEW_OF_MANY: usize = 4;
        let most = bounds::most_cards(position, self.target);
        if position.numbers().len() > ALWAYS_SEARCHED_CARDS && most > FEW_OF_MANY {
            match self.using_enough(position)? {
                Finding::Solution(found) => return Ok(Some(found)),
                Finding::Refuted => return Ok(None),
                Finding::Unsuited => {}
            }
        }
        self.size_by_size(position, 1..=most, |_| true)
    }

    /// What is tried on a large hand before the complete search. It fails if that search is hopeless.
    fn using_enough(&mut self, position: &Position) -> Limited<Finding> {
        /// The work that goes into small subsets before anything is estimated, and after.
        const FIRST_WORK: u64 = 200_000;
        const LATER_WORK: u64 = 5_000_000;
        /// A complete search below this is quicker than all the quick attempts together.
        const CHEAP: Duration = Duration::from_secs(3);
        if let Some(found) = self.among_subsets(position, 1..=walk::MOST_CARDS, FIRST_WORK)? {
            return Ok(Finding::Solution(found));
        }
        if let Some(found) = self.spelled(position)? {
            return Ok(Finding::Solution(found));
        }
        let estimate = Estimate::of_proof(position, self.target, self.budget)?;
        if estimate.time() <= CHEAP {
            return Ok(Finding::Unsuited);
        }
        let parts = self.parts(position);
        let search = || self.among_subsets(position, 1..=fold::FOLDED_CARDS, LATER_WORK);
        if let Some(found) = parts.one("small subsets", search)? {
            return Ok(Finding::Solution(found));
        }
        let cards = position.numbers().len();
        let runs = Runs::of_position(position);
        for size in fold::FOLDED_CARDS..=cards {
            let attempts = if size < cards { Attempts::First } else { Attempts::Before(estimate) };
            if let Some(found) =
                self.attempt(&position.part(runs.last_cards(cards, size)), attempts)?
            {
                return Ok(Finding::Solution(found));
            }
        }
        let finding = self.as_a_chain(position)?;
        if matches!(finding, Finding::Unsuited) {
            estimate.refuse_if_hopeless(self.budget)?;
        }
        Ok(finding)
    }

    /// The target as any number of cards joined, if a quick look finds them.
    fn spelled(&mut self, position: &Position) -> Limited<Option<Expr>> {
        const MOST_READINGS: usize = 10_000;
        let mut readings = Vec::new();
        // Running out of readings only ends this attempt.
        _ = position.read(&[self.target.clone().into()], &Allowance::new(MOST_READINGS), |taken| {
            readings.push(taken);
            ControlFlow::Continue(())
        });
        readings.sort_by_key(|&subset| mask::size(subset));
        readings
            .into_iter()
            .find_map(|subset| self.as_it_stands(position, subset).transpose())
            .transpose()
    }

    /// First the subsets that cost next to nothing, and then the most cards, which make the most.
    pub(super) fn using_any(&mut self, position: &Position) -> Limited<Option<Expr>> {
        let cards = position.numbers();
        let few = if cards.len() > ALWAYS_SEARCHED_CARDS {
            2
        } else {
            cards.len().saturating_sub(4).max(1)
        };
        if let Some(found) = self.among_subsets(position, 1..=few, u64::MAX)? {
            return Ok(Some(found));
        }
        // Single cards have been tried, and `plan` has seen that a step may make the target.
        let spares = Spares::of(position);
        let is_needed = |subset: Mask| !spares.can_take_one_in(subset);
        match self.size_by_size(position, (few + 1..=cards.len()).rev(), is_needed) {
            Err(Limit::Cards) => self.using_fewest(position),
            answer => answer,
        }
    }

    /// Searches all the needed subsets of some sizes. Where a size has many, each is one part.
    /// Otherwise each is searched in parts of its own.
    fn size_by_size(
        &mut self,
        position: &Position,
        mut sizes: impl Iterator<Item = usize> + Clone,
        is_needed: impl Fn(Mask) -> bool,
    ) -> Limited<Option<Expr>> {
        /// How many times as long a proof takes with one more card.
        const PROOF_TIME_PER_CARD: f64 = 12.0;
        const MANY_SUBSETS: f64 = 32.0;
        let cards = position.numbers().len();
        let runs = Runs::of_position(position);
        let budget = self.budget;
        let subsets =
            |size: usize| runs.subsets_of_size(cards, size).filter(|&subset| is_needed(subset));
        // A small hand is through before its subsets would be counted.
        let mut counts = (cards >= POLISHED_CARDS).then(|| cost::subsets_by_size(position));
        if let Some(counts) = &mut counts {
            (cards - 2..cards).for_each(|size| counts[size] = subsets(size).count() as f64);
        }
        let count = |size: usize| counts.as_ref().map_or(f64::INFINITY, |counts| counts[size]);
        let weight = |size: usize| count(size) * PROOF_TIME_PER_CARD.powi(size as i32);
        while let Some(size) = sizes.next() {
            let to_come: f64 = sizes.clone().map(weight).sum();
            let _span = budget.gauge().span(weight(size) / (weight(size) + to_come));
            let found = if size < POLISHED_CARDS || count(size) >= MANY_SUBSETS {
                let kind = format_args!("subsets of {size}");
                self.parts(position).first(kind, (subsets(size), count(size)), budget, |subset| {
                    self.undivided(|search| search.subset(position, subset))
                })
            } else {
                let subsets: Vec<Mask> = subsets(size).collect();
                let mut subsets = subsets.iter().zip((1..=subsets.len()).rev());
                let search = |(&subset, left): (&Mask, usize)| {
                    let _span = budget.gauge().span(1.0 / left as f64);
                    self.subset(position, subset).transpose()
                };
                subsets.find_map(search).transpose()
            }?;
            if found.is_some() {
                return Ok(found);
            }
            self.expects_none |= size == cards;
        }
        Ok(None)
    }

    /// Searches the small subsets of some sizes, until so much work is done.
    fn among_subsets(
        &mut self,
        position: &Position,
        sizes: RangeInclusive<usize>,
        work: u64,
    ) -> Limited<Option<Expr>> {
        let runs = Runs::of_position(position);
        let budget = self.budget;
        let work_limit = budget.work().saturating_add(work);
        let _stage = budget.gauge().stage(0.0, 1.0);
        let subsets = sizes.flat_map(|size| runs.subsets_of_size(position.numbers().len(), size));
        let mut subsets = subsets.take_while(|_| budget.work() < work_limit);
        self.undivided(|search| {
            subsets.find_map(|subset| search.subset(position, subset).transpose()).transpose()
        })
    }

    fn subset(&mut self, position: &Position, subset: Mask) -> Limited<Option<Expr>> {
        /// What it takes to set a subset up, even if a bound then refutes it.
        const PAIRS_PER_SUBSET: usize = 32;
        self.budget.spend_on_chores(PAIRS_PER_SUBSET)?;
        self.using_all(&position.part(subset))
    }
}

/// The cards that a solution can take in without changing its value. A subset that leaves one out
/// need not be searched for a yes or no, as a larger one has a solution too.
struct Spares(Vec<(Mask, Mask)>);

impl Spares {
    /// For a target that a step may make. The whole solution can be multiplied by a 1. And a card
    /// that is not joined can be replaced by a step that makes it again: 3 by `6 - 3` or `9 / 3`.
    fn of(position: &Position) -> Spares {
        let cards = position.numbers();
        let rules = position.rules();
        let takes_in = |kept: &Number, spare: &Number| {
            let is_kept = |operation| rules.makes(kept, operation, spare, kept);
            (*spare == Number::ONE && rules.facts().absorbs_ones)
                || (rules.facts().replaces_cards && rules.operations().any(is_kept))
        };
        let hosts = |spare: usize| {
            let hosts =
                mask::places(position.all()).filter(|&kept| takes_in(&cards[kept], &cards[spare]));
            (1 << spare, hosts.map(|kept| 1 << kept).sum())
        };
        Spares(mask::places(position.all()).map(hosts).filter(|&(_, hosts)| hosts != 0).collect())
    }

    fn can_take_one_in(&self, subset: Mask) -> bool {
        self.0.iter().any(|&(spare, hosts)| subset & spare == 0 && subset & hosts != 0)
    }
}
