//! Finds places in tables that are no plain slices.

use std::ops::Range;

/// How many of the first places pass a test, which no later place does.
pub(crate) fn count_while(places: usize, is_early: impl Fn(usize) -> bool) -> usize {
    let mut low = 0;
    let mut high = places;
    while low < high {
        let middle = low.midpoint(high);
        (low, high) = if is_early(middle) { (middle + 1, high) } else { (low, middle) };
    }
    low
}

/// [`count_while`] where the count is likely to be a small part of the places.
#[inline(always)]
pub(crate) fn count_few_while(places: usize, is_early: impl Fn(usize) -> bool) -> usize {
    let mut low = 0;
    let mut span = 8;
    while low + span <= places && is_early(low + span - 1) {
        low += span;
        span *= 4;
    }
    // The answer to each test is a toss-up, so this bisection takes the same steps whatever they are.
    let mut span = (span - 1).min(places - low);
    while span > 0 {
        low += std::hint::select_unpredictable(is_early(low + span / 2), span.div_ceil(2), 0);
        span /= 2;
    }
    low
}

/// The places that pass a test. Each is a toss-up, so nothing here branches on it.
#[inline]
pub(crate) fn places_where(places: Range<usize>, passes: impl Fn(usize) -> bool) -> Vec<u32> {
    let mut kept = vec![0; places.len()];
    let mut count = 0;
    for place in places {
        kept[count] = place as u32;
        count += usize::from(passes(place));
    }
    kept.truncate(count);
    kept
}

/// Some places of a short block, as the bits of a word. Going through them takes no branch for each
/// place, and no list.
#[derive(Clone, Copy)]
pub(crate) struct Chosen(u64);

impl Chosen {
    pub const MOST: usize = u64::BITS as usize;

    /// The places of the items that pass a test.
    #[inline(always)]
    pub fn among<T: Copy>(block: &[T], passes: impl Fn(T) -> bool) -> Chosen {
        /// Multiplying by this gathers the lowest bit of each byte in the top byte.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        let mut flags = [0; Chosen::MOST];
        flags.iter_mut().zip(block).for_each(|(flag, &item)| *flag = u8::from(passes(item)));
        let eights = flags.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight));
        let bytes = eights.map(|eight| eight.wrapping_mul(GATHER) >> 56);
        Chosen(bytes.rfold(0, |bits, byte| bits << 8 | byte))
    }

    pub fn retain(&mut self, passes: impl Fn(usize) -> bool) {
        self.0 = self.ascending().map(|place| u64::from(passes(place)) << place).sum();
    }

    #[inline(always)]
    pub fn ascending(self) -> impl Iterator<Item = usize> {
        let mut rest = self.0;
        (0..rest.count_ones()).map(move |_| {
            let place = rest.trailing_zeros();
            rest &= rest - 1;
            place as usize
        })
    }

    #[inline(always)]
    pub fn descending(self) -> impl Iterator<Item = usize> {
        Chosen(self.0.reverse_bits()).ascending().map(|place| Chosen::MOST - 1 - place)
    }
}
