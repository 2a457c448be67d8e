//! A step as a player writes it, before it is tried on any numbers.

use smallvec::smallvec;

use super::{Action, Operands, Step};
use crate::error::{Error, bad_input, quoted};
use crate::game::{Decimal, Exact, Faces, Joined, Number, Op, Rules, Surd, Unary, Undefined};

/// It may have no result, or state a false one.
pub(crate) struct Written<'t> {
    pub wording: Wording<'t>,
    pub stated: Option<Surd>,
    /// From a remark such as `(places 2 and 3)`, but counted from 0.
    pub places: Option<Vec<usize>>,
    /// The text before the `=` and any remark.
    pub text: &'t str,
}

pub(crate) enum Wording<'t> {
    On(Action, Operands),
    /// The digits before the point, after it, and in the repeating part. Only the cards can show
    /// where one ends and the next begins.
    Decimal([&'t str; 3]),
}

impl<'t> Written<'t> {
    /// The rules say what J, Q and K count, and whether a sign or a point may be a step of its own.
    pub fn read(line: &'t str, rules: Rules) -> Result<Written<'t>, Error> {
        let lower = line.to_ascii_lowercase();
        let places = lower.split_once("(place").map(|(_, remark)| places(remark)).transpose()?;
        let faces = rules.faces();
        let is_join = lower.contains("join");
        let step =
            if is_join { line.split('(').next().unwrap_or(line) } else { without_remark(line) };
        let (text, stated) =
            step.split_once('=').map_or((step, None), |(text, stated)| (text, Some(stated)));
        let text = text.trim();
        let (wording, example) = if is_join {
            (join(text, faces), "a move such as join 1 and 2")
        } else if rules.has_glyphs() {
            let wording = binary(text, faces).or_else(|| with_a_glyph(text, faces));
            (wording, "one move, such as 8 / 3, sqrt(4), 4!, -4 or .4")
        } else {
            (binary(text, faces), "a step such as 8 / 3")
        };
        let wording = wording.ok_or_else(|| bad_input!("{} is not {example}", quoted(line)))?;
        let stated = stated.map(|stated| operand(stated, faces)).transpose()?;
        Ok(Written { wording, stated, places, text })
    }

    /// The step by itself, if it has a result and states no other.
    pub fn into_step(self, rules: Rules) -> Result<Step, Error> {
        let step = match self.wording {
            Wording::Decimal(digits) => decimal_step(digits),
            Wording::On(action, operands) => {
                let result = result_of(action, &operands, rules)
                    .map_err(|why| bad_input!("{} {why}", quoted(self.text)))?;
                Step { action, operands, result }
            }
        };
        match self.stated {
            Some(stated) if stated != step.result => Err(bad_input!("{step}, not {stated}")),
            _ => Ok(step),
        }
    }
}

/// The result, or the end of a sentence that says why there is none.
fn result_of(action: Action, operands: &[Surd], rules: Rules) -> Result<Surd, String> {
    match (action, operands) {
        (Action::Binary(op), [left, right]) => left
            .combined(op, right, rules)
            .ok_or_else(|| Undefined::of(left, op, right, rules).to_string()),
        (Action::Unary(unary), [operand]) => operand
            .unary(unary, rules)
            .ok_or_else(|| Undefined::of_unary(unary, operand, rules).to_string()),
        _ => {
            let joined = Joined::new(operands.iter().map(|card| card.radicand().clone()).collect());
            joined
                .map(|joined| joined.value.into())
                .ok_or_else(|| "needs whole cards, and no 0 first".into())
        }
    }
}

/// Each part is taken as a game lists it: some zeros, and then one number.
fn decimal_step(digits: [&str; 3]) -> Step {
    let mut operands = Operands::new();
    let counts = digits.map(|part| {
        let number = part.trim_start_matches('0');
        let before = operands.len();
        operands.extend(std::iter::repeat_n(Number::ZERO.into(), part.len() - number.len()));
        operands.extend((!number.is_empty()).then(|| Number::from_digits(number, "").into()));
        (operands.len() - before) as u8
    });
    let [whole, fixed, repeating] = digits;
    Step {
        action: Action::Decimal(counts),
        operands,
        result: Decimal::value_of(whole, fixed, repeating).into(),
    }
}

/// A line without a remark such as `(left: 3 8)`.
fn without_remark(line: &str) -> &str {
    let starts_remark = |&at: &usize| {
        let rest = &line[at + 1..];
        rest.bytes().take_while(u8::is_ascii_alphabetic).count() > 1 && !rest.starts_with("sqrt")
    };
    line.match_indices('(').map(|(at, _)| at).find(starts_remark).map_or(line, |at| &line[..at])
}

/// The end of a remark such as `(places 2 and 3)` or `(place 2)`.
fn places(remark: &str) -> Result<Vec<usize>, Error> {
    let inside = remark.split(')').next().unwrap_or(remark);
    let fewest = if remark.starts_with('s') { 2 } else { 1 };
    let words = inside.split([' ', ',']).filter(|word| !["", "s", "and"].contains(word));
    let places: Option<Vec<usize>> =
        words.map(|word| word.parse::<usize>().ok()?.checked_sub(1)).collect();
    places.filter(|places| places.len() >= fewest).ok_or_else(|| {
        bad_input!("name the places, counted from 1, as in (places 2 and 3) or (place 2)")
    })
}

/// `8 / 3`
fn binary<'t>(text: &str, faces: Faces) -> Option<Wording<'t>> {
    /// Two numbers have few signs and slashes between them.
    const MOST_SYMBOLS: usize = 8;
    let text = text.replace("**", "^");
    let cuts = text.char_indices().filter_map(|(at, symbol)| {
        Some((&text[..at], Op::of_symbol(symbol)?, &text[at + symbol.len_utf8()..]))
    });
    // `8 / 1/3` divides at the space.
    let (spaced, tight): (Vec<_>, Vec<_>) =
        cuts.take(MOST_SYMBOLS).partition(|(left, ..)| left.ends_with([' ', ')']));
    spaced.into_iter().chain(tight).find_map(|(left, op, right)| {
        let operands = smallvec![operand(left, faces).ok()?, operand(right, faces).ok()?];
        Some(Wording::On(Action::Binary(op), operands))
    })
}

/// `join 1 2`, `join 1 and 2` or `1 join 2`
fn join<'t>(text: &str, faces: Faces) -> Option<Wording<'t>> {
    let is_filler = |word: &str| {
        ["", "join", "and", "with"].iter().any(|filler| word.eq_ignore_ascii_case(filler))
    };
    let words = text.split([' ', ',']).filter(|word| !is_filler(word));
    let cards: Operands =
        words.map(|card| Number::read(card, faces).ok().map(Surd::from)).collect::<Option<_>>()?;
    (cards.len() == 2).then_some(Wording::On(Action::Join, cards))
}

/// `sqrt(4)`, `4!`, `-4` or `.4`, also with a verb as in `negate 4` and `write .4`
fn with_a_glyph(text: &str, faces: Faces) -> Option<Wording<'_>> {
    const PREFIXES: [(&str, Unary); 7] = [
        ("sqrt", Unary::Sqrt),
        ("√", Unary::Sqrt),
        ("factorial", Unary::Factorial),
        ("double-factorial", Unary::DoubleFactorial),
        ("negate", Unary::Negate),
        ("-", Unary::Negate),
        ("−", Unary::Negate),
    ];
    /// A longer decimal has more zeros than a hand has cards, or is past the limit on digits.
    const MOST_ZEROS: usize = u8::MAX as usize - 1;
    let is_short = |part: &&str| {
        part.len() <= Number::MAX_DIGITS
            && part.len() - part.trim_start_matches('0').len() <= MOST_ZEROS
    };
    if let Some(digits) = Decimal::parts_of(text.trim_start_matches("write").trim_start()) {
        return digits.iter().all(is_short).then_some(Wording::Decimal(digits));
    }
    let prefixed = PREFIXES
        .into_iter()
        .filter_map(|(prefix, unary)| Some((text.strip_prefix(prefix)?, unary)));
    let suffixed = |unary: Unary| Some((text.strip_suffix(unary.postfix()?)?, unary));
    let mut readings = prefixed.chain(Unary::ALL.into_iter().filter_map(suffixed));
    readings.find_map(|(rest, unary)| {
        Some(Wording::On(Action::Unary(unary), smallvec![operand(rest, faces).ok()?]))
    })
}

/// A number as a game shows it. `sqrt(4)` is none, but a step of its own.
fn operand(text: &str, faces: Faces) -> Result<Surd, Error> {
    let text = text.trim();
    let number = Number::read(text.trim_start_matches('(').trim_end_matches(')'), faces);
    number.map(Surd::from).or_else(|cause| {
        let is_one_root = text.contains(['q', '√']) && !text.contains([' ', '*', '+', '!', '^']);
        let root = is_one_root.then(|| text.parse::<Surd>().ok()).flatten();
        root.filter(|root| root.as_number().is_none()).ok_or(cause)
    })
}
