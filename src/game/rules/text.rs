//! Rules to and from text: a game's name, and then the options that differ from it.

use std::fmt;
use std::str::FromStr;

use super::{Decimals, Faces, Rules, Steps, Use};
use crate::error::{Error, bad_input, quoted};
use crate::game::{Domain, Hand, Number, Op, Step, Unary, Written};

const GAMES: [(&str, Rules); 5] = [
    ("classic", Rules::CLASSIC),
    ("countdown", Rules::COUNTDOWN),
    ("tchisla", Rules::TCHISLA),
    ("four-fours", Rules::FOUR_FOURS),
    ("year-game", Rules::YEAR_GAME),
];
const NAME_A_GAME: &str = "rules must be one of classic, countdown, tchisla, four-fours, year-game";

impl Rules {
    /// These rules with one option set from text, as the command's `--use any` sets it.
    ///
    /// The names are `use`, `steps`, `ops`, `max-step`, `max-digits`, `faces`, `unary`, `decimals`, `in-order`,
    /// `join` and `zero-power`. The last three take `true` or `false`, and `unary` takes a list with commas, or `none`.
    ///
    /// # Errors
    /// [`Error::Input`] for an unknown option, or a value that it does not take.
    ///
    /// # Examples
    /// ```
    /// use make24::{Rules, Use};
    ///
    /// assert_eq!(Rules::CLASSIC.with_option("use", "any")?.uses(), Use::Any);
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn with_option(self, name: &str, value: &str) -> Result<Rules, Error> {
        let flag = || match value.to_ascii_lowercase().as_str() {
            "" | "true" => Ok(true),
            "false" => Ok(false),
            _ => Err(bad_input!("{name} must be true or false, not {}", quoted(value))),
        };
        match name.to_ascii_lowercase().replace('_', "-").as_str() {
            "use" => Ok(self.with_use(value.parse()?)),
            "steps" => Ok(self.with_steps(value.parse()?)),
            "ops" => self.with_ops(operators(value)?),
            "max-step" => self.with_max_step(largest_step(value)?),
            "in-order" => Ok(self.with_in_order(flag()?)),
            "join" => Ok(self.with_join(flag()?)),
            "max-digits" => self.with_max_digits(value.trim().parse().map_err(|_| {
                bad_input!("max-digits must be a number from 1 to 1000, not {}", quoted(value))
            })?),
            "zero-power" => Ok(self.with_zero_power(flag()?)),
            "faces" => Ok(self.with_faces(value.parse()?)),
            "unary" => Ok(self.with_unary(unary_steps(value)?)),
            "decimals" => Ok(self.with_decimals(value.parse()?)),
            _ => Err(bad_input!(
                "{NAME_A_GAME}, followed by options such as use=any or ops=+-, not {}",
                quoted(name)
            )),
        }
    }

    /// The rules in a file's field named `rules`, or `None` if its text is plainly something else,
    /// such as a remark.
    ///
    /// # Errors
    /// [`Error::Input`] if the text looks like rules and has a fault.
    pub fn from_field(text: &str) -> Result<Option<Rules>, Error> {
        const NO_PROSE: [&str; 12] = [
            "unary=",
            "decimals=",
            "use=",
            "steps=",
            "faces=",
            "ops=",
            "ops =",
            "--ops",
            "max-step",
            "max-digits",
            "zero-power",
            "in-order",
        ];
        let lower = text.to_ascii_lowercase();
        let mut words = text.split_whitespace();
        let names_an_option = NO_PROSE.iter().any(|option| lower.contains(option));
        let is_rule = |word: &str| word.parse::<Rules>().is_ok();
        let is_rules = names_an_option
            || (words.next().is_some_and(is_rule)
                && words.all(|word| word.contains('=') || is_rule(word)));
        is_rules.then(|| text.parse()).transpose()
    }

    /// Reads a number as `parse` does, but with J, Q and K counting what these rules say.
    ///
    /// # Errors
    /// [`Error::Input`] if the text is no number, or is too long.
    pub fn parse_number(self, text: &str) -> Result<Number, Error> {
        Number::read(text, self.faces)
    }

    /// Reads a hand, with J, Q and K counting what these rules say.
    ///
    /// # Errors
    /// [`Error::Input`] if a word is no card, or if there are none or too many.
    pub fn parse_hand(self, text: &str) -> Result<Hand, Error> {
        Hand::read(text, self.faces)
    }

    /// Reads a step, with J, Q and K counting what these rules say.
    ///
    /// # Errors
    /// [`Error::Input`] if the text is no step, has no result, or states a false one.
    pub fn parse_step(self, text: &str) -> Result<Step, Error> {
        Written::read(text, self)?.into_step(self)
    }

    /// The rules as a player is told them.
    ///
    /// ```
    /// let words = "Use each number at most once, with + - * / and brackets. \
    ///              No step may make a fraction, 0 or a negative number.";
    /// assert_eq!(make24::Rules::COUNTDOWN.in_words(), words);
    /// ```
    pub fn in_words(self) -> String {
        let often = if self.uses == Use::All { "exactly once" } else { "at most once" };
        let order = if self.is_in_order() { " and in the order given" } else { "" };
        let banned = match self.steps {
            Steps::Any => None,
            Steps::Integer => Some("a fraction"),
            Steps::Whole => Some("a fraction or a negative number"),
            Steps::Natural => Some("a fraction, 0 or a negative number"),
        };
        let sentences = [
            Some(format!(
                "Use each number {often}{order}, with {} and brackets.",
                self.symbols(" ")
            )),
            self.joins().then(|| "Numbers may be joined, so that 1 and 2 make 12.".into()),
            self.unary_in_words(),
            (self.has_zero_power() && self.allows(Op::Pow)).then(|| "0 ^ 0 is 1.".into()),
            match self.decimals {
                Decimals::None => None,
                Decimals::Point => Some("A number may have a decimal point, as in .4.".into()),
                Decimals::Repeating => Some(
                    "A number may have a decimal point, as in .4, and repeat, as in .(4) for 4/9."
                        .into(),
                ),
            },
            banned.map(|banned| format!("No step may make {banned}.")),
            self.max_step().map(|most| match self.steps {
                Steps::Whole | Steps::Natural => format!("No step may go above {most}."),
                _ => format!("No step may go above {most} or below -{most}."),
            }),
        ];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// The bounds that "no solution", a fewest count and a list of values rest on, if these rules have
    /// a step that needs any.
    ///
    /// ```
    /// use make24::{Rules, Unary};
    ///
    /// let words = "Only whole numbers up to 69 have a factorial, which has at most 100 digits.";
    /// assert_eq!(Rules::CLASSIC.with_unary([Unary::Factorial]).bounds_in_words().unwrap(), words);
    /// assert_eq!(Rules::CLASSIC.bounds_in_words(), None);
    /// ```
    pub fn bounds_in_words(self) -> Option<String> {
        let digits = self.domain.digits;
        let roots = self.domain.roots();
        let has_roots = self.allows_unary(Unary::Sqrt);
        let exponents = if has_roots { "rational" } else { "whole numbers or their negatives" };
        let mut sentences = Vec::new();
        sentences.extend(self.allows(Op::Pow).then(|| {
            format!("Exponents must be {exponents}, and a power has at most {digits} digits.")
        }));
        sentences.extend(has_roots.then(|| {
            format!(
                "Only like roots may be added, so 1 + sqrt(2) is no step, and at most {roots} roots \
                 may stay above a number of at most {digits} digits."
            )
        }));
        for unary in self.unary().filter(|unary| unary.postfix().is_some()) {
            let kind = unary.to_string().replace('-', " ");
            let largest = unary.products(self.domain).len() - 1;
            sentences.push(format!(
                "Only whole numbers up to {largest} have a {kind}, which has at most {digits} digits."
            ));
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    fn unary_in_words(self) -> Option<String> {
        let example = |unary: Unary| match unary {
            Unary::Sqrt => "sqrt(x)",
            Unary::Factorial => "x!",
            Unary::DoubleFactorial => "x!!",
            Unary::Negate => "-x",
        };
        let steps: Vec<_> =
            self.unary().map(|unary| format!("{}, {}", unary.plural(), example(unary))).collect();
        (!steps.is_empty())
            .then(|| format!("Also allowed, any number of times: {}.", steps.join("; ")))
    }

    /// The operators with this between them.
    pub(crate) fn symbols(self, between: &str) -> String {
        self.ops().map(Op::symbol).collect::<Vec<_>>().join(between)
    }
}

fn operators(text: &str) -> Result<Vec<Op>, Error> {
    let symbols = text.replace("**", "^");
    let symbols = symbols.chars().filter(|&symbol| !symbol.is_whitespace() && symbol != ',');
    symbols.map(|symbol| symbol.to_string().parse()).collect()
}

fn unary_steps(text: &str) -> Result<Vec<Unary>, Error> {
    if text.trim().eq_ignore_ascii_case("none") {
        return Ok(Vec::new());
    }
    text.split(',').map(str::parse).collect()
}

fn largest_step(text: &str) -> Result<u64, Error> {
    let no_integer = || {
        bad_input!("the largest step must be an integer of up to 19 digits, not {}", quoted(text))
    };
    match text.parse::<Number>().map_err(|_| no_integer())? {
        most if most < Number::ONE => {
            Err(bad_input!("the largest step must be at least 1, not {}", quoted(text)))
        }
        most => most.try_into().map_err(|_| no_integer()),
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rules, Error> {
        let mut words = text.split_whitespace().peekable();
        let first = *words.peek().ok_or_else(|| bad_input!("{NAME_A_GAME}, not ''"))?;
        let game =
            GAMES.iter().find(|(name, _)| first.replace('_', "-").eq_ignore_ascii_case(name));
        words.skip(usize::from(game.is_some())).try_fold(
            game.map_or(Rules::CLASSIC, |game| game.1),
            |rules, word| {
                let (name, value) = word.split_once('=').unwrap_or((word, ""));
                rules.with_option(name, value)
            },
        )
    }
}

/// With `{:#}`, any bound but that of 100 digits is stated, whatever the game's own is. A proof is stored
/// under that text, so that it never counts for a game whose bound has grown.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rules { uses, steps, ops, max_step, in_order, join, faces, unary, decimals, domain } =
            *self;
        let fits = |(_, game): &(&str, Rules)| match game.has_glyphs() {
            true => {
                (game.ops, game.join, game.unary, game.decimals) == (ops, join, unary, decimals)
            }
            false => (game.uses, game.steps) == (uses, steps),
        };
        let (name, game) = GAMES.into_iter().rfind(fits).unwrap_or(GAMES[0]);
        let unstated_digits = if f.alternate() { Domain::USUAL } else { game.domain }.digits;
        let unary_steps =
            || self.unary().map(|unary| unary.to_string()).collect::<Vec<_>>().join(",");
        let words = [
            Some(name.to_string()),
            (uses != game.uses).then(|| format!("use={uses}")),
            (steps != game.steps).then(|| format!("steps={steps}")),
            (ops != game.ops).then(|| format!("ops={}", self.symbols(""))),
            max_step.map(|most| format!("max-step={most}")),
            in_order.then(|| "in-order".into()),
            (join != game.join).then(|| "join".into()),
            (unary != game.unary).then(|| format!("unary={}", unary_steps())),
            (decimals != game.decimals).then(|| format!("decimals={decimals}")),
            (domain.digits != unstated_digits).then(|| format!("max-digits={}", domain.digits)),
            match (domain.has_zero_power, game.has_zero_power()) {
                (true, false) => Some("zero-power".into()),
                (false, true) => Some("zero-power=false".into()),
                _ => None,
            },
            (faces != Faces::Rank).then(|| format!("faces={faces}")),
        ];
        f.pad(&words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({self})")
    }
}
