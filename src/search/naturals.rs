//! Steps on natural numbers in machine words.

/// The natural numbers that one step makes of two, with 0 where it makes none that fits. If `a` and `b`
/// make `c`, then `c` and `b` make `a`, so these are also what is wanted beside `b` to make `a`.
#[inline(always)]
pub(super) fn natural_results(a: u64, b: u64) -> [u64; 4] {
    let low = a.min(b);
    let high = a.max(b);
    let quotient = if high.is_multiple_of(low) { high / low } else { 0 };
    [high - low, quotient, a.checked_add(b).unwrap_or(0), a.checked_mul(b).unwrap_or(0)]
}
