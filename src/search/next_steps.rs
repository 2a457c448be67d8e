//! Which next steps can still win, for all of them at once, where every number is natural.
//!
//! Every such step can be undone by another, so the target is like one more card: a result wins with
//! some cards exactly if those cards and the target make that result. The tables of the cards and
//! the target are filled once, up to two numbers fewer than the hand, and serve every step.

use std::ops::RangeInclusive;

use hashbrown::HashSet;

use super::naturals::natural_results;
use crate::error::Limited;
use crate::game::{Number, Steps, Use};
use crate::limits::{Budget, Lease};
use crate::tables::SymmetricRules;

/// With more cards, the tables cost more than a search for each step, which mostly ends early.
const CARDS: RangeInclusive<usize> = 3..=6;
/// A value shares a word with the mask of its table.
const MASK_BITS: usize = *CARDS.end() + 1;

pub(crate) struct NextSteps {
    uses: Use,
    target: u64,
    /// The bit of the target, which follows those of the cards.
    target_bit: usize,
    /// The values of each mask, but for the largest.
    tables: Vec<Vec<u64>>,
    /// The values of every mask, each together with that mask.
    members: HashSet<u64>,
    _lease: Lease,
}

impl NextSteps {
    /// `None` if this method does not suit the puzzle. Places are those of `cards`.
    pub fn of(
        cards: &[Number],
        target: &Number,
        rules: SymmetricRules,
        budget: &Budget,
    ) -> Limited<Option<NextSteps>> {
        /// The values in all the tables of six cards, and the bytes that each takes.
        const MOST_VALUES: usize = 20_000;
        const BYTES_EACH: usize = 32;
        let numbers = || cards.iter().chain([target]);
        let fits = rules.steps() == Steps::Natural
            && CARDS.contains(&cards.len())
            && numbers().all(|number| Steps::Natural.allows(number))
            && Number::height_bound(numbers()) < u64::MAX >> MASK_BITS;
        if !fits {
            return Ok(None);
        }
        let leaves: Vec<u64> =
            numbers().filter_map(|number| Some(number.to_i64()? as u64)).collect();
        let mut next = NextSteps {
            uses: rules.uses(),
            target: leaves[cards.len()],
            target_bit: 1 << cards.len(),
            tables: vec![Vec::new(); 1 << leaves.len()],
            // Each card fewer leaves about a twentieth.
            members: HashSet::with_capacity(
                MOST_VALUES / 2 / 20usize.pow((CARDS.end() - cards.len()) as u32),
            ),
            _lease: budget.lease(MOST_VALUES * BYTES_EACH)?,
        };
        for mask in
            (1..next.tables.len()).filter(|mask| mask.count_ones() as usize + 2 <= cards.len())
        {
            next.fill(mask, &leaves);
        }
        budget.spend(next.members.len())?;
        Ok(Some(next))
    }

    fn fill(&mut self, mask: usize, leaves: &[u64]) {
        // No split goes through the values of four numbers, so those need no list.
        let mut table = Vec::with_capacity(32);
        let is_listed = mask.count_ones() < 4;
        let mut add = |value: u64| {
            if value > 0 && self.members.insert(member(mask, value)) && is_listed {
                table.push(value);
            }
        };
        if mask.is_power_of_two() {
            add(leaves[mask.trailing_zeros() as usize]);
        }
        for (few, many) in splits(mask) {
            for &a in &self.tables[few] {
                for &b in &self.tables[many] {
                    natural_results(a, b).into_iter().for_each(&mut add);
                }
            }
        }
        self.tables[mask] = table;
    }

    /// Whether the target can be made once the cards at two places have given way to a result.
    pub fn wins_after(&self, [left, right]: [usize; 2], result: &Number) -> bool {
        let Some(result) = result.to_i64().map(|integer| integer as u64) else { return false };
        let rest = (self.target_bit - 1) & !(1 << left | 1 << right);
        let has = |mask: usize, value: u64| self.members.contains(&member(mask, value));
        let wins_with_fewer = |some: usize| {
            has(some, self.target) || (some != rest && has(some | self.target_bit, result))
        };
        // All the other cards and the target have no table, so the last step is undone.
        let wins_with_all = |(few, many): (usize, usize)| {
            let mut wanted =
                self.tables[few].iter().flat_map(|&value| natural_results(result, value));
            wanted.any(|value| has(many, value))
        };
        (self.uses == Use::Any && subsets(rest).any(wins_with_fewer))
            || splits(rest | self.target_bit).any(wins_with_all)
    }
}

fn member(mask: usize, value: u64) -> u64 {
    value << MASK_BITS | mask as u64
}

/// From the mask itself down to the empty one.
fn subsets(mask: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(mask), move |&some| (some > 0).then(|| (some - 1) & mask))
}

/// Each way to part a mask in two, once, with the smaller part first.
fn splits(mask: usize) -> impl Iterator<Item = (usize, usize)> {
    let size = |part: usize| (part.count_ones(), part);
    let parts = subsets(mask).map(move |few| (few, mask ^ few));
    parts.filter(move |&(few, many)| few > 0 && size(few) < size(many))
}
