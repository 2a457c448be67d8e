//! The fingerprints of a table's values. They only ever rule a pair out, and exact arithmetic
//! decides on the pairs that are left.

use std::sync::OnceLock;

use super::bloom::BloomFilter;
use super::residue::Residue;
use crate::error::Limited;
use crate::game::{Domain, Number, Op, Rules, Surd};
use crate::limits::Budget;

/// What filters know of one value. Its sign is not among that.
#[derive(Clone, Copy)]
pub(super) struct Fingerprint {
    pub residue: Residue,
    inverse: Residue,
    /// See [`log_of`].
    pub log: f64,
    /// See [`height_of`].
    pub height: f32,
    /// Where the value is in its table.
    pub place: u32,
    roots: u8,
    /// See [`kinds_of`].
    kinds: u16,
    pub glyphs: u8,
}

impl Fingerprint {
    /// The height, rounded down.
    pub fn whole_height(&self) -> u32 {
        self.height as u32
    }

    /// The size of the only exponent that may raise a base to this value.
    pub fn exponent_over(&self, base: &Fingerprint) -> Option<Number> {
        let bits = f64::from(self.height) * f64::from(1 << self.roots) + 1.0;
        exponent_between(base.log, self.log, bits * f64::from(1 << base.roots))
    }
}

pub(super) struct Fingerprints {
    /// By roots and then by height.
    pub all: Vec<Fingerprint>,
    /// Where those with each number of roots start, and last where they all end.
    starts: [usize; Domain::WIDEST.roots() as usize + 2],
    /// The values that have a [`size_as_exponent`], each with that.
    pub exponents: Vec<(Fingerprint, f64)>,
    /// `false` if the prime divides a value, whose sums the residues then get wrong.
    pub are_faithful: bool,
    /// The greatest of the heights.
    pub height: f32,
    residues: OnceLock<BloomFilter>,
    logs: OnceLock<BloomFilter>,
}

impl Fingerprints {
    /// For values with their counts of glyphs.
    pub fn of<'v>(
        values: impl Iterator<Item = (&'v Surd, u8)> + Clone,
        domain: Domain,
    ) -> Fingerprints {
        let residues = Residue::of_each(values.clone().map(|(value, _)| value));
        let inverses = Residue::inverses(&residues);
        let mut all = Vec::new();
        let mut exponents = Vec::new();
        let mut are_faithful = true;
        for (place, (value, glyphs)) in values.enumerate() {
            let residue = residues[place];
            let inverse = inverses[place];
            let roots = value.roots();
            let kinds = kinds_of(value);
            let log = log_of(value);
            let height = height_of(value);
            let place = place as u32;
            let fingerprint =
                Fingerprint { residue, inverse, log, height, place, roots, kinds, glyphs };
            all.push(fingerprint);
            exponents.extend(size_as_exponent(value, domain).map(|size| (fingerprint, size)));
            are_faithful &= residue != Residue::ZERO || value.is_zero();
        }
        all.sort_by_cached_key(|entry| (entry.roots, entry.whole_height()));
        let starts = std::array::from_fn(|roots| {
            all.partition_point(|entry| usize::from(entry.roots) < roots)
        });
        let height = all.iter().map(|entry| entry.height).fold(0.0, f32::max);
        Fingerprints {
            all,
            starts,
            exponents,
            are_faithful,
            height,
            residues: OnceLock::new(),
            logs: OnceLock::new(),
        }
    }

    /// Those that stand under so many roots, by height.
    pub fn with_roots(&self, roots: u8) -> &[Fingerprint] {
        let roots = usize::from(roots);
        &self.all[self.starts[roots]..self.starts[roots + 1]]
    }

    pub fn residues(&self) -> &BloomFilter {
        self.residues
            .get_or_init(|| BloomFilter::of(self.all.iter().map(|entry| entry.residue.key())))
    }

    /// The logs by their [`log_key`]. Each is there as rounding may leave it, on either side.
    pub fn logs(&self) -> &BloomFilter {
        let rounded = |entry: &Fingerprint| {
            [1.0 - ROUNDING, 1.0 + ROUNDING].map(|by| log_key(entry.log * by))
        };
        self.logs.get_or_init(|| BloomFilter::of(self.all.iter().flat_map(rounded)))
    }
}

/// Which pairs of values are worth a look.
#[derive(Clone, Copy)]
pub(super) struct Pairing {
    pub rules: Rules,
    /// The most glyphs that the two may have together.
    pub glyphs: u8,
    /// No greater height of a result is of interest.
    pub height: f32,
}

impl Pairing {
    /// Offers `passes` the residue of each result of `+ - * /` on each pair, with a lower bound on its
    /// height. Undoing such a step has the same results. The pairs that pass go to `visit`, until
    /// that finds something.
    #[inline(always)]
    pub fn find<T>(
        self,
        [xs, ys]: [&[Fingerprint]; 2],
        budget: &Budget,
        mut passes: impl FnMut(Residue, f32) -> bool,
        mut visit: impl FnMut(&Fingerprint, &Fingerprint) -> Limited<Option<T>>,
    ) -> Limited<Option<T>> {
        let adds = self.rules.ops().any(Op::is_additive);
        let multiplies = self.rules.allows(Op::Mul) || self.rules.allows(Op::Div);
        let short_bits = self.rules.domain.bits() as f32;
        let is_twice = std::ptr::eq(xs, ys) && !self.rules.is_in_order();
        let is_traded = xs.len() > ys.len();
        let (few, many) = if is_traded { (ys, xs) } else { (xs, ys) };
        for (place, a) in few.iter().enumerate() {
            // A table has each pair with itself twice, and both orders have the same results.
            let others = &many[if is_twice { place } else { 0 }..];
            budget.spend(1 + others.len() / FINGERPRINTS_PER_PAIR)?;
            for b in others.iter().filter(|b| a.glyphs.saturating_add(b.glyphs) <= self.glyphs) {
                let apart = (a.height - b.height).abs() - SLACK * (a.height + b.height);
                let finest = FINEST[usize::from(a.roots.max(b.roots) & 15)];
                // Where the roots differ, the product is no rational, and so must be short.
                let most = if a.roots == b.roots {
                    self.height
                } else {
                    self.height.min(short_bits * finest)
                };
                let mut is_passed = false;
                if multiplies && (apart <= most || a.kinds | b.kinds == u16::MAX) {
                    let least = apart.max(finest);
                    is_passed |= passes(a.residue.times(b.residue), least)
                        | passes(a.residue.times(b.inverse), least)
                        | passes(a.inverse.times(b.residue), least);
                }
                if adds && a.kinds & b.kinds != 0 && apart - 1.0 <= self.height {
                    let least = (apart - 1.0).max(finest);
                    is_passed |= passes(a.residue.plus(b.residue), least)
                        | passes(a.residue.minus(b.residue), least);
                }
                if is_passed && let Some(found) = if is_traded { visit(b, a) } else { visit(a, b) }?
                {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }
}

/// So many pairs of fingerprints take as long as one pair of exact values.
pub(super) const FINGERPRINTS_PER_PAIR: usize = 64;
/// The least height of a number other than 0, 1 and -1, by its roots.
const FINEST: [f32; 16] = {
    let mut heights = [1.0; 16];
    let mut roots = 1;
    while roots < heights.len() {
        heights[roots] = heights[roots - 1] / 2.0;
        roots += 1;
    }
    heights
};
/// Far more than the relative error of a height.
const SLACK: f32 = 1e-5;
/// Far more than the relative error of a log.
const ROUNDING: f64 = 1e-13;

/// Two values have a sum only if they share a bit of this. Like terms have the same roots, and as
/// many twos that stay under them. 0 has every bit.
fn kinds_of(value: &Surd) -> u16 {
    match value.roots() {
        _ if value.is_zero() => u16::MAX,
        0 => 1,
        roots => 2 << ((value.twos_under_roots() + u32::from(roots)) % (u16::BITS - 1)),
    }
}

/// The binary logarithm of the longer part of the radicand, halved for each root. The height of a
/// product is at most the sum of its operands' heights, and that of a sum at most 1 more.
pub(super) fn height_of(value: &Surd) -> f32 {
    (value.radicand().logarithms()[0] / f64::from(1 << value.roots())) as f32
}

/// A measure that a power multiplies by the size of its exponent. Unlike the true logarithm, it is
/// exact to 15 digits near 1 too, and is 0 only for 0, 1 and -1.
pub(super) fn log_of(value: &Surd) -> f64 {
    let [longer, shorter] = value.radicand().logarithms();
    (longer + std::f64::consts::LN_2 * shorter) / f64::from(1 << value.roots())
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn log_key(log: f64) -> u64 {
    log.to_bits() >> 16
}

/// `None` unless it can be the exponent of a base other than 0, 1 and -1.
pub(super) fn size_as_exponent(value: &Surd, domain: Domain) -> Option<f64> {
    let (above, below) = value.as_number()?.words()?;
    // The base's roots may take some of the numerator's twos, and the rest multiplies its bits.
    let beyond_roots = above.abs() >> above.trailing_zeros().min(domain.roots().into());
    (beyond_roots < domain.bits() as i64).then(|| above.abs() as f64 / below as f64)
}

/// The only size of an exponent that may lead from one log to another.
///
/// Its numerator is at most the bits of the power's radicand, doubled for each root of the base. Its
/// denominator is at most the bits of the base's, doubled for each root of the power. So it is a
/// convergent of the continued fraction of the logs' ratio, and the first that is as close as rounding.
pub(super) fn exponent_between(base: f64, power: f64, most_numerator: f64) -> Option<Number> {
    let ratio = power / base;
    let mut before = (0.0, 1.0);
    let mut last = (1.0, 0.0);
    let mut rest = ratio;
    while rest.is_finite() {
        let whole = rest.floor();
        (before, last) = (last, (whole * last.0 + before.0, whole * last.1 + before.1));
        if last.0 > most_numerator {
            break;
        } else if (last.0 - ratio * last.1).abs() <= ROUNDING * last.0 {
            return Some(Number::ratio(last.0 as i128, last.1 as i128));
        }
        rest = 1.0 / (rest - whole);
    }
    None
}
