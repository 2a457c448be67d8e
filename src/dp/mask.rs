//! Subsets of the cards as bitmasks, with equal cards interchangeable.

use smallvec::SmallVec;

use crate::error::{Limit, Limited};
use crate::game::{Cards, Number, Position, Rules, Use};

/// Bit `i` stands for card `i` of a hand, which is sorted unless the rules fix its order.
pub(crate) type Mask = u64;

/// With more different subsets than this, no machine holds the largest table.
pub(crate) const MOST_SUBSETS: usize = 1 << 20;

/// The mask of the first `count` cards, for a count from 1 to 64.
#[inline]
pub(crate) fn first(count: usize) -> Mask {
    Mask::MAX >> (Mask::BITS as usize - count)
}

#[inline]
pub(crate) fn size(mask: Mask) -> usize {
    // The baseline x86-64 has no instruction for this, and small hands ask all the time.
    const SIZES: [u8; 256] = {
        let mut sizes = [0; 256];
        let mut mask = 0;
        while mask < sizes.len() {
            sizes[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        sizes
    };
    if mask < 256 { SIZES[mask as usize].into() } else { mask.count_ones() as usize }
}

/// The places of the set bits, ascending.
#[inline]
pub(crate) fn places(mask: Mask) -> impl Iterator<Item = usize> + Clone {
    let lowest_dropped = |&rest: &Mask| Some(rest & rest.wrapping_sub(1));
    let rests = std::iter::successors(Some(mask), lowest_dropped).take_while(|&rest| rest != 0);
    rests.map(|rest| rest.trailing_zeros() as usize)
}

pub(crate) fn pick(cards: &[Number], mask: Mask) -> Cards {
    places(mask).map(|place| cards[place].clone()).collect()
}

pub(crate) type Splits = SmallVec<[(Mask, Mask); 8]>;

/// The split whose two parts have the smallest tables.
pub(crate) fn most_even(splits: Splits) -> Option<(Mask, Mask)> {
    splits.into_iter().min_by_key(|&(left, right)| size(left).abs_diff(size(right)))
}

/// Where the runs of equal cards lie in a hand.
///
/// A mask is *canonical* if it takes the lowest cards of each run. Subsets with the same cards
/// have one canonical mask, and so one table.
#[derive(Clone, Copy)]
pub(crate) struct Runs {
    /// The first card of each run, and every bit past the last card.
    starts: Mask,
}

impl Runs {
    #[inline]
    pub fn of(sorted: &[impl PartialEq]) -> Runs {
        Runs::new(sorted.len(), |place| sorted[place] == sorted[place - 1])
    }

    pub fn of_position(position: &Position) -> Runs {
        Runs::new(position.numbers().len(), |place| position.repeats(place))
    }

    /// For so many cards, given which are interchangeable with the one before.
    #[inline]
    pub fn new(cards: usize, repeats: impl Fn(usize) -> bool) -> Runs {
        let repeats = (1..cards).map(|place| Mask::from(repeats(place)) << place);
        Runs { starts: !repeats.sum::<Mask>() }
    }

    pub fn starts_run(self, place: usize) -> bool {
        self.starts >> place & 1 == 1
    }

    /// Slides the chosen cards of each run down to its start. For 3 3 3, `0b110` becomes `0b011`.
    #[inline]
    pub fn canonical(self, mut mask: Mask) -> Mask {
        loop {
            let above_a_gap = mask & !self.starts & !(mask << 1);
            if above_a_gap == 0 {
                return mask;
            }
            mask ^= above_a_gap | above_a_gap >> 1;
        }
    }

    /// The cards that a canonical mask takes from each run.
    pub fn each(self, mask: Mask) -> impl Iterator<Item = Mask> {
        places(mask & self.starts).map(move |start| {
            let later_starts = self.starts & !first(start + 1);
            let below_next_run = (later_starts & later_starts.wrapping_neg()).wrapping_sub(1);
            (mask & below_next_run) >> start << start
        })
    }

    /// How many subsets of `mask` have the same cards as `part`. Both are canonical.
    pub fn choices(self, mask: Mask, part: Mask) -> u64 {
        let binomial = |cards: u128, taken: u128| {
            (0..taken).fold(1, |choices, before| choices * (cards - before) / (before + 1)) as u64
        };
        self.each(mask).map(|run| binomial(size(run) as u128, size(run & part) as u128)).product()
    }

    /// What is left of `mask` without `part`; all three are canonical.
    #[inline]
    pub fn without(self, mask: Mask, part: Mask) -> Mask {
        self.canonical(mask ^ part)
    }

    /// The non-empty canonical subsets of a canonical mask, ascending.
    #[inline]
    pub fn subsets(self, mask: Mask) -> impl Iterator<Item = Mask> + Clone {
        // Counts like an odometer that has a wheel for each run.
        let mut subset: Mask = 0;
        std::iter::from_fn(move || {
            let free = mask & !subset;
            let card = free & free.wrapping_neg();
            let run = (self.starts & (card | card.checked_sub(1)?)).ilog2();
            subset = (subset | card) >> run << run;
            Some(subset)
        })
    }

    /// The last cards of a hand, which are the largest unless the order is fixed.
    pub fn last_cards(self, cards: usize, count: usize) -> Mask {
        self.canonical(first(count) << (cards - count))
    }

    /// The subsets of `mask` that an expression may be made from, smallest first.
    pub fn usable(self, mask: Mask, uses: Use) -> Limited<Vec<Mask>> {
        if uses == Use::All {
            return Ok(vec![mask]);
        }
        self.refuse_too_many_subsets(mask)?;
        let mut subsets: Vec<Mask> = self.subsets(mask).collect();
        subsets.sort_by_cached_key(|&subset| size(subset));
        Ok(subsets)
    }

    /// Fails at once above [`MOST_SUBSETS`], and so spares a search that would run out of memory.
    #[inline]
    pub fn refuse_too_many_subsets(self, mask: Mask) -> Limited<()> {
        let may_be_large = size(mask) >= MOST_SUBSETS.ilog2() as usize;
        if may_be_large && self.subsets(mask).nth(MOST_SUBSETS).is_some() {
            Err(Limit::Memory)
        } else {
            Ok(())
        }
    }

    /// Each way to part a canonical mask in two, once, with the part that has fewer cards first.
    #[inline]
    pub fn splits(self, mask: Mask) -> impl Iterator<Item = (Mask, Mask)> + Clone {
        self.subsets(mask)
            .map(move |part| (part, self.without(mask, part)))
            .take_while(|(part, rest)| part <= rest)
            .map(|(part, rest)| if size(part) <= size(rest) { (part, rest) } else { (rest, part) })
    }

    /// Each way to cut a canonical mask into its first cards and the rest.
    pub fn cuts(self, mask: Mask) -> impl Iterator<Item = (Mask, Mask)> {
        let starts = places(mask).skip(1).map(move |cut| mask & first(cut));
        starts.map(move |start| (start, self.without(mask, start)))
    }

    /// The two parts that a last step may join: the [`cuts`](Runs::cuts) if the rules keep the order, and
    /// else the [`splits`](Runs::splits).
    pub fn splits_under(self, rules: Rules, mask: Mask) -> Limited<Splits> {
        if rules.is_in_order() {
            return Ok(self.cuts(mask).collect());
        }
        self.refuse_too_many_subsets(mask)?;
        Ok(self.splits(mask).collect())
    }

    /// The subsets of a whole hand with `wanted` cards that an expression can have as a part.
    pub fn parts_of_size(self, cards: usize, wanted: usize, rules: Rules) -> Vec<Mask> {
        if !rules.is_in_order() || rules.uses() == Use::Any {
            return self.subsets_of_size(cards, wanted).collect();
        }
        let stretches = (0..=cards - wanted).map(|start| self.canonical(first(wanted) << start));
        let mut stretches: Vec<Mask> = stretches.collect();
        stretches.dedup();
        stretches
    }

    /// The canonical subsets of a whole hand that have `wanted` cards, ascending. This stays
    /// quick where the hand has too many subsets to list.
    pub fn subsets_of_size(self, cards: usize, wanted: usize) -> impl Iterator<Item = Mask> {
        std::iter::successors(Some(first(wanted)), move |&subset| {
            // Like counting with a fixed number of bits: the lowest card that can move up to a later
            // run does so, and those below it go back to the lowest places. 0110 becomes 1001.
            let lowest = subset.trailing_zeros() as usize;
            let has_room = |&place: &usize| {
                subset >> place & 1 == 0
                    && (self.starts_run(place) || subset >> (place - 1) & 1 == 1)
                    && (self.starts & first(place + 1)).ilog2() as usize > lowest
            };
            let place = (lowest + 1..cards).find(has_room)?;
            let run = (self.starts & first(place + 1)).ilog2();
            let high = (subset | 1 << place) >> run << run;
            Some(high | ((1 << (wanted - size(high))) - 1))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_multiset_is_listed_once() {
        for hand in [&[1, 2, 3, 4, 5][..], &[1, 1, 2, 3, 3, 3, 4], &[7; 6], &[1, 2, 2, 2, 5, 5]] {
            let cards: Cards = hand.iter().map(Number::from).collect();
            let runs = Runs::of(&cards);
            let all = first(cards.len());
            let canonical: Vec<Mask> = (1..=all).filter(|&m| runs.canonical(m) == m).collect();
            assert_eq!(runs.subsets(all).collect::<Vec<_>>(), canonical);
            for mask in 1..=all {
                assert_eq!(pick(&cards, mask), pick(&cards, runs.canonical(mask)));
            }
            for &part in &canonical {
                let same = (1..=all).filter(|&mask| runs.canonical(mask) == part);
                assert_eq!(runs.choices(all, part), same.count() as u64);
            }
            for wanted in 1..=cards.len() {
                let sized = canonical.iter().copied().filter(|&m| size(m) == wanted);
                assert!(runs.subsets_of_size(cards.len(), wanted).eq(sized), "{hand:?} {wanted}");
            }
        }
    }
}
