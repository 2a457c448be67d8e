//! The values by which replies are grouped, and bands for numbers that have many.

use std::collections::BTreeSet;
use std::fmt;

use ordered_float::OrderedFloat;

use crate::files::Cell;

/// A field with more different numbers than this is put into bands, if possible no more than that.
const MOST_NUMBERS: usize = 20;
const MOST_BANDS: usize = 12;
/// A float holds so many digits. A longer integer is a name.
const EXACT_DIGITS: usize = 15;

/// In the order of a table's rows.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Flag(bool),
    /// The number itself, or the end of its band that is nearer to zero.
    Number(OrderedFloat<f64>),
    Text(String),
    Missing,
}

impl Key {
    pub fn number(number: f64) -> Key {
        // The sum turns -0 into 0.
        Key::Number((number + 0.0).into())
    }

    /// Without types, as in CSV, a text that is a number counts as one. With types it must also
    /// print as that number does, so that the versions "3.1" and "3.10" stay apart.
    pub fn of(cell: &Cell, has_types: bool) -> Key {
        let text = cell.as_text();
        let is_padded = matches!(text.trim().as_bytes(), [b'0', b'0'..=b'9', ..]);
        let is_long = text.len() > EXACT_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit());
        let is_number = |number: f64| match cell {
            _ if is_long || is_padded || !number.is_finite() => false,
            Cell::Text(text) if has_types => Short(number).to_string() == *text,
            _ => true,
        };
        match text.trim() {
            "" => Key::Missing,
            flag if flag.eq_ignore_ascii_case("true") => Key::Flag(true),
            flag if flag.eq_ignore_ascii_case("false") => Key::Flag(false),
            other => match other.parse::<f64>() {
                Ok(number) if is_number(number) => Key::number(number),
                _ => Key::Text(other.into()),
            },
        }
    }
}

/// How the numbers of one field are grouped. Bands only ever merge, so no row is needed again, and
/// the result does not depend on the order of the rows.
#[derive(Default)]
pub struct Bands {
    width: Width,
    numbers: BTreeSet<OrderedFloat<f64>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Width {
    #[default]
    Exact,
    /// Numbers that agree in so many leading digits, as 120 to 129 do in two.
    Digits(usize),
    /// From 1, 2 or 5 times a power of ten up to the next such number.
    Coins,
}

impl Bands {
    /// Takes note of a key, and says whether the bands had to grow for it.
    pub fn note(&mut self, key: &Key) -> bool {
        let before = self.width;
        if let Key::Number(number) = self.banded(key) {
            self.numbers.insert(number);
        }
        while let Some(wider) = self.wider() {
            self.width = wider;
            self.numbers =
                self.numbers.iter().map(|number| wider.band(number.0).0.into()).collect();
        }
        self.width != before
    }

    fn wider(&self) -> Option<Width> {
        match self.width {
            Width::Exact => {
                (self.numbers.len() > MOST_NUMBERS).then_some(Width::Digits(EXACT_DIGITS))
            }
            _ if self.numbers.len() <= MOST_BANDS => None,
            Width::Digits(1) => Some(Width::Coins),
            Width::Digits(digits) => Some(Width::Digits(digits - 1)),
            Width::Coins => None,
        }
    }

    pub fn banded(&self, key: &Key) -> Key {
        match key {
            Key::Number(number) => Key::number(self.width.band(number.0).0),
            _ => key.clone(),
        }
    }

    /// A key that is banded, as the table shows it: a band is a text such as `[5, 10)`.
    pub fn cell(&self, key: &Key) -> Cell {
        match key {
            Key::Flag(flag) => Cell::literal(flag),
            Key::Number(number) => match self.width.band(number.0) {
                (near, far) if near == far => Cell::literal(Short(near)),
                (near, far) if near < far => {
                    Cell::text(format_args!("[{}, {})", Short(near), Short(far)))
                }
                (near, far) => Cell::text(format_args!("({}, {}]", Short(far), Short(near))),
            },
            Key::Text(text) => Cell::text(text),
            Key::Missing => Cell::Null,
        }
    }
}

impl Width {
    /// The ends of a number's band: the one nearer to zero, which belongs to it, and the other.
    /// It cuts the decimal digits, as arithmetic on floats would put 0.3 into the band of 0.2.
    fn band(self, number: f64) -> (f64, f64) {
        let kept = match self {
            _ if number == 0.0 => return (0.0, 0.0),
            Width::Exact => return (number, number),
            Width::Digits(digits) => digits,
            Width::Coins => 1,
        };
        let text = format!("{:e}", number.abs());
        let (digits, exponent) = text.split_once('e').unwrap_or_default();
        let leading = format!("{:0<kept$.kept$}", digits.replace('.', ""));
        let exponent = exponent.parse::<i64>().unwrap_or(0) + 1 - kept as i64;
        let (near, far) = match (self, leading.parse::<u64>().unwrap_or(0)) {
            (Width::Coins, 2..5) => (2, 5),
            (Width::Coins, 5..) => (5, 10),
            (_, leading) => (leading, leading + 1),
        };
        let end =
            |digits: u64| format!("{digits}e{exponent}").parse().unwrap_or(number).copysign(number);
        (end(near), end(far))
    }
}

/// A number without a fraction of `.0`, and without a long run of zeros.
struct Short(f64);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = format!("{:?}", self.0);
        f.write_str(text.strip_suffix(".0").unwrap_or(&text))
    }
}
