//! A move as a player writes it.

use super::board::Board;
use super::moves::MoveErrorKind::{Illegal, Miscalculated, Unreadable, WrongCards};
use super::moves::{Move, MoveError};
use crate::error::{Error, quoted};
use crate::game::step::{Written, sides};
use crate::game::{Action, Decimal, Decimals, Faces, Number, Surd, Unary};

pub(super) fn read(text: &str, board: &Board) -> Result<Move, MoveError> {
    let (faces, lower) = (board.rules.faces(), text.to_ascii_lowercase());
    let (text, named) = match lower.split_once("(place") {
        Some((start, remark)) => (&text[..start.len()], Some(places(remark)?)),
        None => (text, None),
    };
    let (named, number) = (named.as_deref(), |own: &str| operand(own, faces));
    let (chosen, stated) = if lower.contains("join") {
        let (cards, stated) = join(text, faces)?;
        (on_the_board(&cards.map(Surd::from), Action::Join, named, board)?, stated.map(Surd::from))
    } else {
        match Written::read(text, number) {
            Ok(Written { left, op, right, stated }) => {
                (on_the_board(&[left, right], Action::Step(op), named, board)?, stated)
            }
            Err(cause) if !board.rules.has_glyphs() => return Err(Unreadable.because(cause)),
            Err(_) => {
                let (own, stated) = sides(text);
                let stated =
                    stated.map(number).transpose().map_err(|cause| Unreadable.because(cause))?;
                (with_a_glyph(own.trim(), named, board)?, stated)
            }
        }
    };
    match stated {
        Some(stated) if stated != *chosen.result() => {
            let stated = stated.as_number().map_or_else(|| stated.to_string(), Number::as_written);
            Err(Miscalculated.because(format_args!("that makes {}, not {stated}", chosen.result())))
        }
        _ => Ok(chosen),
    }
}

/// A number as the table shows it. `sqrt(4)` is none, but a move of its own.
fn operand(text: &str, faces: Faces) -> Result<Surd, Error> {
    Written::number(text, faces).map(Surd::from).or_else(|cause| {
        let is_a_root = |own: &Surd| {
            own.as_number().is_none() && !text.trim().contains([' ', '*', '+', '!', '^'])
        };
        text.contains(['q', '√'])
            .then(|| text.parse().ok().filter(is_a_root))
            .flatten()
            .ok_or(cause)
    })
}

/// `sqrt(4)`, `4!`, `-4` or `.4`, also with a verb as in `negate 4` and `write .4`.
fn with_a_glyph(text: &str, named: Option<&[usize]>, board: &Board) -> Result<Move, MoveError> {
    if let Some([whole, fixed, repeating]) =
        Decimal::parts_of(text.trim_start_matches("write").trim_start())
    {
        // `0.4` is `.4`, unless there is a card for its 0.
        let wholes = [whole].into_iter().chain((whole == "0").then_some(""));
        let found =
            wholes.filter_map(|whole| board.decimal([whole, fixed, repeating], named)).next();
        let missing = || match board.rules.decimals() {
            Decimals::None => Illegal.because("these rules do not allow decimals"),
            _ => WrongCards.because(format_args!(
                "the rules let no cards among {board} be written as {}",
                quoted(text)
            )),
        };
        return found
            .ok_or_else(missing)
            .and_then(|(places, action)| board.move_at(&places, action));
    }
    let prefixes = [
        ("sqrt", Unary::Sqrt),
        ("√", Unary::Sqrt),
        ("factorial", Unary::Factorial),
        ("negate", Unary::Negate),
        ("-", Unary::Negate),
        ("−", Unary::Negate),
    ];
    let readings = prefixes
        .into_iter()
        .filter_map(|(prefix, unary)| Some((text.strip_prefix(prefix)?, unary)));
    let mut readings = readings.chain(text.strip_suffix('!').map(|own| (own, Unary::Factorial)));
    let reading =
        readings.find_map(|(own, unary)| Some((operand(own, board.rules.faces()).ok()?, unary)));
    let (operand, unary) = reading.ok_or_else(|| {
        Unreadable.because(format_args!(
            "{} is not one move, such as 8 / 3, sqrt(4), 4!, -4 or .4",
            quoted(text)
        ))
    })?;
    on_the_board(&[operand], Action::Unary(unary), named, board)
}

/// The move on one or two numbers, at the places that are named or else at the best ones.
fn on_the_board(
    operands: &[Surd],
    action: Action,
    named: Option<&[usize]>,
    board: &Board,
) -> Result<Move, MoveError> {
    let mut choices: Vec<_> = board.places_of(operands).collect();
    if choices.is_empty() {
        return Err(missing(operands, board));
    }
    choices.retain(|places| named.is_none_or(|named| places[..] == *named));
    // In order, a move passes over as few numbers as it can. Else it spares cards for later joins.
    choices.sort_by_cached_key(|places| {
        match (board.rules.is_in_order(), places[0], places[places.len() - 1]) {
            (true, left, right) => usize::from(left > right) << 8 | left.abs_diff(right),
            (false, ..) => places.iter().filter(|&&place| board.is_joinable(place)).count(),
        }
    });
    match (choices.iter().find_map(|places| board.legal(places, action)), choices.first(), operands)
    {
        (Some(legal), ..) => Ok(legal),
        (None, Some(places), _) => board.move_at(places, action),
        (None, None, [left, right]) => Err(WrongCards
            .because(format_args!("{left} and {right} are at other places among {board}"))),
        (None, None, _) => {
            Err(WrongCards
                .because(format_args!("{} is at another place among {board}", operands[0])))
        }
    }
}

/// The end of a remark such as `(places 2 and 3)` or `(place 2)`.
fn places(remark: &str) -> Result<Vec<usize>, MoveError> {
    let (inside, are_several) =
        (remark.split(')').next().unwrap_or(remark), remark.starts_with('s'));
    let words = inside.split([' ', ',']).filter(|word| !["", "s", "and"].contains(word));
    let places: Option<Vec<usize>> =
        words.map(|word| word.parse::<usize>().ok()?.checked_sub(1)).collect();
    let advice = "name the places, counted from 1, as in (places 2 and 3) or (place 2)";
    places
        .filter(|places| places.len() > usize::from(are_several))
        .ok_or_else(|| Unreadable.because(advice))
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

fn missing(operands: &[Surd], board: &Board) -> MoveError {
    let absent = operands.iter().find(|own| !board.numbers().contains(own));
    let advice = match absent.and_then(Surd::as_number) {
        Some(own) if !own.is_integer() && board.rules.decimals() != Decimals::None => {
            "; a decimal is a move of its own, such as .4"
        }
        _ if board.rules.joins() => "; to join cards, play a move such as join 1 and 2",
        _ => "",
    };
    WrongCards.because(match absent {
        Some(absent) => format!("there is no {absent} among {board}{advice}"),
        None => format!("there is only one {} among {board}", operands[0]),
    })
}
