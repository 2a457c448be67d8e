//! Numbers to and from text.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use dashu_base::UnsignedAbs;
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::{Number, Repr};
use crate::error::{Error, bad_input, quoted};
use crate::game::Faces;

impl Number {
    /// Refuses a number that is too long to be a card or a target.
    #[inline]
    pub(crate) fn check_length(&self) -> Result<(), Error> {
        static BOUND: LazyLock<UBig> = LazyLock::new(|| UBig::from(10u8).pow(Number::MAX_DIGITS));
        match &self.0 {
            Repr::Big(big)
                if big.numerator().unsigned_abs() >= *BOUND || *big.denominator() >= *BOUND =>
            {
                Err(bad_input!("a number has more than {} digits", Number::MAX_DIGITS))
            }
            _ => Ok(()),
        }
    }

    /// Reads `whole.decimals`, two runs of ASCII digits. The caller bounds their length.
    pub(crate) fn from_digits(whole: &str, decimals: &str) -> Number {
        const WORD_DIGITS: usize = 18;
        if whole.len() + decimals.len() > WORD_DIGITS {
            return scaled(&[whole, decimals].concat(), -(decimals.len() as i64));
        }
        let digits = whole.bytes().chain(decimals.bytes());
        let numerator = digits.fold(0, |sum, digit| sum * 10 + i64::from(digit - b'0'));
        Number::ratio(numerator.into(), 10i64.pow(decimals.len() as u32).into())
    }

    /// As it was likely written: as a decimal where that is exact and shorter than the fraction.
    pub(crate) fn as_written(&self) -> String {
        const MOST_DECIMALS: usize = 40;
        let fraction = self.to_string();
        let mut scaled = self.abs();
        let tries = if self.is_integer() { 0 } else { fraction.len().min(MOST_DECIMALS) };
        for decimals in 1..=tries {
            scaled = scaled * Number::from(10);
            if scaled.is_integer() {
                let mut text = format!("{:0>1$}", scaled.to_string(), decimals + 1);
                text.insert(text.len() - decimals, '.');
                text.insert_str(0, if self.is_negative() { "-" } else { "" });
                return if text.len() < fraction.len() { text } else { fraction };
            }
        }
        fraction
    }

    /// Appends the number to a text, as it prints. This is quicker than `write!`.
    #[inline]
    pub(crate) fn write_to(&self, out: &mut impl fmt::Write) -> fmt::Result {
        match &self.0 {
            Repr::Small(p, q) => {
                let mut digits = itoa::Buffer::new();
                out.write_str(digits.format(*p))?;
                if q.get() != 1 {
                    out.write_char('/')?;
                    out.write_str(digits.format(q.get()))?;
                }
                Ok(())
            }
            Repr::Big(big) => write!(out, "{big}"),
        }
    }
}

/// `digits * 10^exponent`
fn scaled(digits: &str, exponent: i64) -> Number {
    let digits: UBig = digits.parse().unwrap_or_default();
    let power = UBig::from(10u8).pow(exponent.unsigned_abs() as usize);
    Number::from_big(match exponent {
        0.. => RBig::from(digits * power),
        _ => RBig::from_parts(digits.into(), power),
    })
}

/// The ASCII twin of a full-width character, as East Asian keyboards type them.
pub(crate) fn half_width(c: char) -> char {
    if ('！'..='～').contains(&c) { char::from((c as u32 - 0xFEE0) as u8) } else { c }
}

enum Fault {
    NotANumber,
    TooLong,
    ZeroDenominator,
}

fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn unsigned(text: &str, faces: Faces) -> Result<Number, Fault> {
    // Checked before any arithmetic, so that `1e999999999` is refused at once.
    const LONGEST: usize = 2 * Number::MAX_DIGITS + 1;
    if text.len() > LONGEST {
        let numeric = text.bytes().all(|byte| byte.is_ascii_digit() || b"./".contains(&byte));
        return Err(if numeric { Fault::TooLong } else { Fault::NotANumber });
    }
    let is_integer = |part: &str| !part.is_empty() && all_digits(part);
    if is_integer(text) {
        return Ok(Number::from_digits(text, ""));
    }
    if let [letter] = text.as_bytes() {
        return faces.of_letter(char::from(*letter)).ok_or(Fault::NotANumber);
    }
    if let Some((p, q)) = text.split_once('/').filter(|(p, q)| is_integer(p) && is_integer(q)) {
        let p = Number::from_digits(p, "");
        let q = Number::from_digits(q, "");
        return p.apply(crate::game::Op::Div, &q).ok_or(Fault::ZeroDenominator);
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, decimals) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = [whole, decimals].concat();
    if !is_integer(&digits) || !is_integer(exponent.strip_prefix(['+', '-']).unwrap_or(exponent)) {
        return Err(Fault::NotANumber);
    }
    match exponent.parse::<i64>() {
        Ok(exponent) if exponent.unsigned_abs() <= LONGEST as u64 => {
            Ok(scaled(&digits, exponent - decimals.len() as i64))
        }
        _ => Err(Fault::TooLong),
    }
}

impl FromStr for Number {
    type Err = Error;

    fn from_str(text: &str) -> Result<Number, Error> {
        Number::read(text, Faces::Rank)
    }
}

impl Number {
    pub(crate) fn read(text: &str, faces: Faces) -> Result<Number, Error> {
        if let Ok(integer) = text.parse::<i64>() {
            return Ok(integer.into());
        }
        let narrow: String = text.trim().chars().map(half_width).collect();
        let text = narrow.as_str();
        let number = match text.strip_prefix(['-', '−']) {
            Some(rest) => unsigned(rest, faces).map(|number| -number),
            None => unsigned(text.strip_prefix('+').unwrap_or(text), faces),
        };
        let text = || quoted(text);
        match number {
            Ok(number) if number.check_length().is_ok() => Ok(number),
            Ok(_) | Err(Fault::TooLong) => {
                Err(bad_input!("{} has more than {} digits", text(), Number::MAX_DIGITS))
            }
            Err(Fault::ZeroDenominator) => Err(bad_input!("{} divides by zero", text())),
            Err(Fault::NotANumber) if text().contains(',') => Err(bad_input!(
                "{} is not a number: write decimals with a point, and thousands with no separator",
                text()
            )),
            Err(Fault::NotANumber) => {
                Err(bad_input!("{} is not a number such as 7, -3, 3/4, 0.25 or K", text()))
            }
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.width().is_none() {
            return self.write_to(f);
        }
        f.pad_integral(!self.is_negative(), "", &self.abs().to_string())
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
