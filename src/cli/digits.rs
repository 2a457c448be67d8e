//! Lines of numbers, for listings of millions. How long a number is cannot be predicted, so
//! nothing here branches on it: all eight places are worked out, and the leading zeros cut off.

use std::io::Write;

use crate::Number;

const EIGHT_PLACES: u64 = 100_000_000;

/// Appends a number as it prints, and a line end.
#[inline(always)]
pub fn push_line(number: &Number, out: &mut Vec<u8>) {
    let (Some(p), Some(q)) = (number.numerator().to_i64(), number.denominator().to_i64()) else {
        return writeln!(out, "{number}").expect("a vector takes any bytes");
    };
    if p < 0 {
        out.push(b'-');
    }
    push_integer(p.unsigned_abs(), out);
    if q != 1 {
        out.push(b'/');
        push_integer(q.unsigned_abs(), out);
    }
    out.push(b'\n');
}

#[inline(always)]
fn push_integer(integer: u64, out: &mut Vec<u8>) {
    if integer >= EIGHT_PLACES {
        return out.extend_from_slice(itoa::Buffer::new().format(integer).as_bytes());
    }
    // Each step splits every lane in two, dividing by a multiplication: 2 × 4 places, 4 × 2, 8 × 1.
    let fours = (integer / 10_000) | (integer % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    let digits = tens | (twos - 10 * tens) << 8;

    // The last place is printed even if it is a zero.
    let zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
    let text = (digits | u64::from_le_bytes([b'0'; 8])) >> (8 * zeros);
    out.extend_from_slice(&text.to_le_bytes());
    out.truncate(out.len() - zeros);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_the_number_as_it_prints() {
        let around_powers =
            (0..30).flat_map(|power| (-1..=1).map(move |by| 10i128.pow(power) + by));
        // The two halves of eight places are independent, and this gives each all its values.
        for integer in (0..10_000).flat_map(|half| [half, half * 10_001]).chain(around_powers) {
            for number in [Number::from(integer), Number::fraction(-7, integer.max(1)).unwrap()] {
                let mut line = Vec::new();
                push_line(&number, &mut line);
                assert_eq!(line, format!("{number}\n").into_bytes());
            }
        }
    }
}
