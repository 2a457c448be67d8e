//! A move as a player writes it.

use super::moves::MoveErrorKind::{Miscalculated, Unreadable, WrongCards};
use super::moves::{Move, MoveError};
use super::table::Table;
use crate::error::quoted;
use crate::game::step::Written;
use crate::game::{Faces, Number};

pub(super) fn read(text: &str, table: &Table) -> Result<Move, MoveError> {
    let (faces, lower) = (table.rules.faces(), text.to_ascii_lowercase());
    let (text, named) = match lower.split_once("(places") {
        Some((start, remark)) => (&text[..start.len()], Some(places(remark)?)),
        None => (text, None),
    };
    let (operands, op, stated) = match lower.contains("join") {
        true => join(text, faces).map(|(cards, stated)| (cards, None, stated))?,
        false => {
            let Written { left, op, right, stated } =
                Written::read(text, faces).map_err(|cause| Unreadable.because(cause))?;
            ([left, right], Some(op), stated)
        }
    };

    let mut pairs: Vec<[usize; 2]> = table.places_of(&operands).collect();
    if pairs.is_empty() {
        return Err(missing(&operands, table));
    } else if let Some(named) = named {
        pairs.retain(|&pair| pair == named);
    }
    // In order, a move passes over as few numbers as it can. Else it spares cards for later joins.
    let is_in_order = table.rules.is_in_order();
    pairs.sort_by_key(|&[left, right]| match is_in_order {
        true => (usize::from(left > right), left.abs_diff(right)),
        false => (table.joinable_count([left, right]), 0),
    });
    let mut readings = pairs.iter().map(|&pair| table.move_at(pair, op));
    let [left, right] = &operands;
    let elsewhere = || {
        Err(WrongCards
            .because(format_args!("{left} and {right} are at other places among {table}")))
    };
    let chosen = readings
        .clone()
        .find(Result::is_ok)
        .or_else(|| readings.next())
        .unwrap_or_else(elsewhere)?;
    match stated {
        Some(stated) if stated != chosen.result => Err(Miscalculated.because(format_args!(
            "that makes {}, not {}",
            chosen.result,
            stated.as_written()
        ))),
        _ => Ok(chosen),
    }
}

/// The end of a remark such as `(places 2 and 3)`.
fn places(remark: &str) -> Result<[usize; 2], MoveError> {
    let inside = remark.split(')').next().unwrap_or(remark);
    let words = inside.split([' ', ',']).filter(|word| !["", "and"].contains(word));
    let places: Option<Vec<usize>> =
        words.map(|word| word.parse::<usize>().ok()?.checked_sub(1)).collect();
    let advice = "name two places, counted from 1, as in (places 2 and 3)";
    places.and_then(|places| places.try_into().ok()).ok_or_else(|| Unreadable.because(advice))
}

/// `join 1 2`, `join 1 and 2 = 12` or `1 join 2`: the cards, and the result if it is stated.
fn join(text: &str, faces: Faces) -> Result<([Number; 2], Option<Number>), MoveError> {
    let read = || {
        let text = text.split('(').next()?;
        let (cards, stated) = text.split_once('=').map_or((text, None), |(a, b)| (a, Some(b)));
        let is_filler = |word: &&str| {
            ["", "join", "and", "with"].iter().any(|own| word.eq_ignore_ascii_case(own))
        };
        let cards = cards.trim().split([' ', ',']).filter(|word| !is_filler(word));
        let cards: Vec<Number> =
            cards.map(|card| Number::read(card, faces).ok()).collect::<Option<_>>()?;
        let stated = stated.map(|own| Number::read(own.trim(), faces)).transpose().ok()?;
        Some((cards.try_into().ok()?, stated))
    };
    read().ok_or_else(|| {
        Unreadable.because(format_args!("{} is not a move such as join 1 and 2", quoted(text)))
    })
}

fn missing([left, right]: &[Number; 2], table: &Table) -> MoveError {
    let advice =
        if table.rules.joins() { "; to join cards, play a move such as join 1 and 2" } else { "" };
    WrongCards.because(match [left, right].into_iter().find(|own| !table.numbers().contains(own)) {
        Some(absent) => format!("there is no {absent} among {table}{advice}"),
        None => format!("there is only one {left} among {table}"),
    })
}
