//! Lines of numbers, for listings of millions. How long a number is cannot be predicted, so
//! nothing here branches on it: all eight places are worked out, and the leading zeros cut off.

use std::io::Write;

use fearless_simd::{Level, dispatch};

use crate::Number;

const EIGHT_PLACES: u64 = 100_000_000;
/// A sign, eight places, a slash, eight places and a line end.
const LONGEST_SHORT_LINE: usize = 19;

/// Numbers as they print, one to a line.
#[derive(Default)]
pub struct Lines {
    text: Vec<u8>,
    /// Short fractions wait here, so that their digits can be worked out in vector lanes.
    waiting: Vec<[i32; 2]>,
    digits: Vec<[u64; 2]>,
}

impl Lines {
    #[inline(always)]
    pub fn push(&mut self, number: &Number) {
        match (number.numerator().to_i64(), number.denominator().to_i64()) {
            (Some(p), Some(q)) if p.unsigned_abs().max(q as u64) < EIGHT_PLACES => {
                self.waiting.push([p as i32, q as i32]);
            }
            (Some(p), Some(q)) => push_long_line(p, q, self.text()),
            _ => writeln!(self.text(), "{number}").expect("a vector takes any bytes"),
        }
    }

    /// The text of all the lines so far.
    pub fn text(&mut self) -> &mut Vec<u8> {
        let Lines { text, waiting, digits } = self;
        if waiting.is_empty() {
            return text;
        }
        digits.resize(waiting.len(), [0; 2]);
        let places = digits.as_flattened_mut().iter_mut().zip(waiting.as_flattened());
        dispatch!(Level::new(), _ => for (digits, part) in places {
            *digits = eight_places(part.unsigned_abs());
        });

        let mut end = text.len();
        text.resize(end + LONGEST_SHORT_LINE * waiting.len(), 0);
        let room = text.as_mut_slice();
        for ([p, q], &[above, below]) in waiting.drain(..).zip(&*digits) {
            let line = &mut room[end..end + LONGEST_SHORT_LINE];
            line[0] = b'-';
            let mut length = put_digits(above, line, usize::from(p < 0));
            if q != 1 {
                line[length] = b'/';
                length = put_digits(below, line, length + 1);
            }
            line[length] = b'\n';
            end += length + 1;
        }
        text.truncate(end);
        text
    }
}

fn push_long_line(p: i64, q: i64, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(p).as_bytes());
    if q != 1 {
        out.push(b'/');
        out.extend_from_slice(itoa::Buffer::new().format(q).as_bytes());
    }
    out.push(b'\n');
}

/// A digit in each byte, the first in the lowest.
#[inline(always)]
fn eight_places(integer: u32) -> u64 {
    // Each step splits every part in two, dividing by a multiplication: 4 places, 2 × 2, 4 × 1.
    let [high, low] = [integer / 10_000, integer % 10_000].map(|four| {
        let hundreds = (four * 10_486) >> 20;
        let twos = hundreds | (four - 100 * hundreds) << 16;
        let tens = ((twos * 103) >> 10) & 0x000F_000F;
        u64::from(tens | (twos - 10 * tens) << 8)
    });
    high | low << 32
}

/// Writes eight bytes from `start`, and returns where the number among them ends.
#[inline(always)]
fn put_digits(digits: u64, line: &mut [u8], start: usize) -> usize {
    // The last place is printed even if it is a zero.
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    let text = (digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros);
    line[start..start + 8].copy_from_slice(&text.to_le_bytes());
    start + 8 - zeros
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_the_number_as_it_prints() {
        let around_powers =
            (0..30).flat_map(|power| (-1..=1).map(move |by| 10i128.pow(power) + by));
        // The two halves of eight places are independent, and this gives each all its values.
        let integers = (0..10_000).flat_map(|half| [half, half * 10_001]).chain(around_powers);
        let mut lines = Lines::default();
        let mut expected = String::new();
        for integer in integers {
            let fraction = Number::fraction(-99_999_989, integer.max(1)).unwrap();
            for number in [Number::from(integer), fraction] {
                lines.push(&number);
                expected += &format!("{number}\n");
            }
        }
        assert_eq!(lines.text(), expected.as_bytes());
    }
}
