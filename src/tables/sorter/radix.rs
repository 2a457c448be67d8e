//! Sorts words by two counting passes over their leading bits, and then mends the few that are left out of order.
//!
//! The loops load a block of words before they store anything. Many servers let no load pass a store
//! whose address is not yet known, and would otherwise take the words strictly one by one.

const BLOCK: usize = 4;

/// Both slices are as long.
pub(super) fn sort(words: &mut [u64], spare: &mut [u64]) {
    // Two digits should have some hundred values for each word, so that few words share both.
    match words.len() {
        ..48 => words.sort_unstable(),
        48..512 => by_digits::<256>(words, spare),
        _ => by_digits::<1024>(words, spare),
    }
}

fn by_digits<const DIGITS: usize>(words: &mut [u64], spare: &mut [u64]) {
    let high_shift = u64::BITS - DIGITS.ilog2();
    let low_shift = high_shift - DIGITS.ilog2();
    let high = |word: u64| (word >> high_shift) as usize;
    let low = |word: u64| (word >> low_shift) as usize % DIGITS;
    let mut lows = [0; DIGITS];
    let mut highs = [0; DIGITS];
    in_blocks(words, |_, word| {
        lows[low(word)] += 1;
        highs[high(word)] += 1;
    });
    deal(words, spare, &mut lows, low);
    deal(spare, words, &mut highs, high);

    let mut next = 0;
    while let Some(offset) = words[next..].windows(2).position(|pair| pair[1] < pair[0]) {
        let (before, after) = words.split_at(next + offset + 1);
        let ties = |word: &&u64| (*word ^ after[0]) >> low_shift == 0;
        let start = before.len() - before.iter().rev().take_while(ties).count();
        next = before.len() + after.iter().take_while(ties).count();
        words[start..next].sort_unstable();
    }
}

/// Copies words in the order of one digit, given how many have each.
#[inline(always)]
fn deal<const DIGITS: usize>(
    from: &[u64],
    to: &mut [u64],
    counts: &mut [u32; DIGITS],
    digit: impl Fn(u64) -> usize,
) {
    counts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    let mut take_place = |word: u64| {
        let next = &mut counts[digit(word)];
        std::mem::replace(next, *next + 1) as usize
    };
    let (blocks, rest) = from.as_chunks::<BLOCK>();
    for &block in blocks {
        let mut places = [0; BLOCK];
        (0..BLOCK).for_each(|lane| places[lane] = take_place(block[lane]));
        (0..BLOCK).for_each(|lane| to[places[lane]] = block[lane]);
    }
    rest.iter().for_each(|&word| to[take_place(word)] = word);
}

/// Visits each word with its place.
#[inline(always)]
pub(super) fn in_blocks(words: &[u64], mut visit: impl FnMut(usize, u64)) {
    let (blocks, rest) = words.as_chunks::<BLOCK>();
    for (&block, first) in blocks.iter().zip((0..).step_by(BLOCK)) {
        (0..BLOCK).for_each(|lane| visit(first + lane, block[lane]));
    }
    rest.iter().zip(BLOCK * blocks.len()..).for_each(|(&word, place)| visit(place, word));
}
