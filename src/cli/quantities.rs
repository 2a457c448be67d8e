//! The values that options take.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::{Error, Number, Rules};

/// An integer, or an inclusive range such as `100..999`.
pub fn integers(text: &str, rules: Rules) -> Result<RangeInclusive<i64>, String> {
    let integer = |text: &str| {
        let number = rules.parse_number(text).map_err(|cause| cause.to_string())?;
        number.to_i64().ok_or(format!("'{text}' is not an integer of up to 18 digits"))
    };
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match (integer(low)?, integer(high.trim_start_matches('='))?) {
        (low, high) if low > high => Err(format!("the range {low}..{high} is empty")),
        (low, high) => Ok(low..=high),
    }
}

/// What `K` counts depends on the rules, which a row of a file may bring with it.
pub fn number_as_text(text: &str) -> Result<String, Error> {
    text.parse::<Number>().map(|_| text.into())
}

/// As [`number_as_text`], for [`integers`].
pub fn integers_as_text(text: &str) -> Result<String, String> {
    integers(text, Rules::CLASSIC).map(|_| text.into())
}

pub fn sizes(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let bounds = low.parse().ok().zip(high.trim_start_matches('=').parse().ok());
    bounds
        .map(|(low, high)| low..=high)
        .ok_or("expected a number or a range, such as 4 or 3..4".into())
}

/// As [`sizes`], but either end may be left open.
pub fn counts(text: &str) -> Result<RangeInclusive<usize>, String> {
    let low = if text.starts_with("..") { "1" } else { "" };
    let high = if text.ends_with("..") { usize::MAX.to_string() } else { String::new() };
    sizes(&format!("{low}{text}{high}"))
        .map_err(|_| "expected a range such as 1..1, ..3 or 5..".into())
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    match text.trim_end_matches('s').parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a positive number of seconds, such as 0.5 or 600".into()),
    }
}

pub fn bytes(text: &str) -> Result<usize, String> {
    let lower = text.trim().to_ascii_lowercase();
    let digits = lower.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let unit = lower[digits.len()..].trim_end_matches('b').trim_end_matches('i');
    let power = ["", "k", "m", "g", "t"].iter().position(|&known| known == unit);
    match digits.trim().parse::<f64>().ok().zip(power) {
        Some((size, power)) if size > 0.0 => Ok((size * 1024f64.powi(power as i32)) as usize),
        _ => Err("expected a size such as 500M or 4G".into()),
    }
}

pub fn shard(text: &str) -> Result<(u64, u64), String> {
    let parts = text
        .split_once('/')
        .and_then(|(index, count)| index.parse::<u64>().ok().zip(count.parse().ok()));
    match parts {
        Some((index, count @ 1..)) if index <= count => Ok((index % count, count)),
        _ => {
            Err("expected a shard and the number of shards, such as 0/4 to 3/4, or 1/4 to 4/4"
                .into())
        }
    }
}

pub fn share(text: &str) -> Result<f64, String> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.parse::<Number>().map(|number| number.to_f64() / whole);
    share.map_err(|_| "expected a share such as 0.2 or 20%".into())
}

pub fn difficulties(text: &str) -> Result<RangeInclusive<f64>, String> {
    let bound =
        |text: &str, open: f64| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let bounds = text
        .split_once("..")
        .and_then(|(low, high)| bound(low, 0.0).zip(bound(high, f64::INFINITY)));
    bounds.map(|(low, high)| low..=high).ok_or("expected a range such as 5..8, ..6 or 10..".into())
}
