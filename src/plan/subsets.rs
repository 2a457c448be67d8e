//! One target where cards may stay unused: which subsets are searched, and in which order.

use super::target::{Attempts, CHEAP, PINNED_CARDS, Search};
use super::{Estimate, question};
use crate::dp::mask::{self, Mask, Runs};
use crate::error::{Limit, Limited};
use crate::game::{Expr, Number, Position};
use crate::search::ALWAYS_SEARCHED_CARDS;
use crate::search::quick::fold;

impl Search<'_> {
    /// The target as a card, or as some cards joined. Only cards among its digits can be of use.
    pub fn without_a_step(&mut self, position: &Position) -> Limited<Option<Expr>> {
        let (cards, digits) = (position.numbers(), self.target.to_string());
        let is_useful = |&place: &usize| digits.contains(&cards[place].to_string());
        match mask::places(position.all()).filter(is_useful).map(|place| 1 << place).sum() {
            0 => Ok(None),
            useful => {
                let most =
                    if position.rules().joins() { digits.len().min(mask::size(useful)) } else { 1 };
                self.among_subsets(&position.part(useful), 1..=most, 0, u64::MAX)
            }
        }
    }

    /// Smaller subsets first. Above eleven cards that may take for ever, so a larger solution will do.
    pub fn using_fewest(&mut self, position: &Position) -> Limited<Option<Expr>> {
        /// The work that goes into small subsets before anything is estimated, and after.
        const SUBSET_WORK: [u64; 2] = [200_000, 5_000_000];
        /// Even the largest hand has few subsets of up to so many cards.
        const FEW_OF_MANY: usize = 4;
        let (cards, runs) = (position.numbers().len(), Runs::of_position(position));
        let most = question::most_cards(position, self.target);
        if cards > ALWAYS_SEARCHED_CARDS && most > FEW_OF_MANY {
            let few = 1..=PINNED_CARDS;
            if let Some(found) = self.among_subsets(position, few, 0, SUBSET_WORK[0])? {
                return Ok(Some(found));
            }
            let estimate = Estimate::of_proof(position, self.target, self.budget)?;
            if estimate.time() > CHEAP {
                let few = 1..=fold::FOLDED_CARDS;
                if let Some(found) = self.among_subsets(position, few, 0, SUBSET_WORK[1])? {
                    return Ok(Some(found));
                }
                // Ever more of the last cards, which are the largest unless the order is fixed.
                let lasts = (fold::FOLDED_CARDS..cards)
                    .map(|size| runs.canonical(mask::first(size) << (cards - size)));
                let tries = lasts
                    .map(|last| (last, Attempts::First))
                    .chain([(position.all(), Attempts::Before(estimate))]);
                for (subset, attempts) in tries {
                    if let Some(found) = self.attempt(&position.part(subset), attempts)? {
                        return Ok(Some(found));
                    }
                }
                if let Some(answer) = self.as_a_chain(position)? {
                    return Ok(answer);
                }
                estimate.refuse_if_hopeless(self.budget)?;
            }
        }
        self.among_subsets(position, 1..=most, 0, u64::MAX)
    }

    /// First the subsets that cost next to nothing, and then the most cards, which make the most.
    pub fn using_any(&mut self, position: &Position) -> Limited<Option<Expr>> {
        let cards = position.numbers();
        let few = if cards.len() > ALWAYS_SEARCHED_CARDS {
            2
        } else {
            cards.len().saturating_sub(4).max(1)
        };
        if let Some(found) = self.among_subsets(position, 1..=few, 0, u64::MAX)? {
            return Ok(Some(found));
        }
        // What a step makes of some cards, it also makes with the 1s that they leave. Without a
        // step, the target is one card, which has been tried, or cards joined. `run` has seen that
        // a step may make the target, so joined cards can be multiplied by the 1s too.
        let is_spare =
            |&place: &usize| cards[place] == Number::ONE && position.rules().facts().absorbs_ones;
        let ones = mask::places(position.all()).filter(is_spare).map(|place| 1 << place).sum();
        for size in (few + 1..=cards.len()).rev() {
            match self.among_subsets(position, size..=size, ones, u64::MAX) {
                Ok(None) => self.expects_none = true,
                Err(Limit::Cards) => return self.using_fewest(position),
                answer => return answer,
            }
        }
        Ok(None)
    }

    /// Searches the subsets of some sizes that have all the `needed` cards, until so much work is done.
    fn among_subsets(
        &mut self,
        position: &Position,
        sizes: impl Iterator<Item = usize>,
        needed: Mask,
        work: u64,
    ) -> Limited<Option<Expr>> {
        let (runs, budget) = (Runs::of_position(position), self.budget);
        let work_limit = budget.work().saturating_add(work);
        let subsets = sizes.flat_map(|size| runs.subsets_of_size(position.numbers().len(), size));
        for subset in subsets.take_while(|_| budget.work() < work_limit) {
            budget.spend(1)?;
            if subset & needed == needed
                && let Some(found) = self.using_all(&position.part(subset))?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}
