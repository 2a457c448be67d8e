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
