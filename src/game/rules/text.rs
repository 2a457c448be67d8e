//! Rules to and from text: a game's name, and then the options that differ from it.

use std::fmt;
use std::str::FromStr;

use super::Rules;
use crate::error::{Error, bad_input, quoted};

const GAMES: [(&str, Rules); 2] = [("classic", Rules::CLASSIC), ("countdown", Rules::COUNTDOWN)];

impl Rules {
    /// These rules with one option set from text, as the command's `--use any` sets it.
    ///
    /// ```
    /// use make24::{Rules, Use};
    ///
    /// assert_eq!(Rules::CLASSIC.with_option("use", "any")?.uses(), Use::Any);
    /// # Ok::<(), make24::Error>(())
    /// ```
    pub fn with_option(self, name: &str, value: &str) -> Result<Rules, Error> {
        Ok(match name.to_ascii_lowercase().as_str() {
            "use" => self.with_use(value.parse()?),
            "steps" => self.with_steps(value.parse()?),
            _ => {
                return Err(bad_input!(
                    "rules must be one of classic, countdown, followed by options such as use=any, not {}",
                    quoted(name)
                ));
            }
        })
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Rules, Error> {
        let mut words = text.split_whitespace().peekable();
        let first = *words
            .peek()
            .ok_or_else(|| bad_input!("rules must be one of classic, countdown, not ''"))?;
        let game = GAMES.iter().find(|(name, _)| first.eq_ignore_ascii_case(name));
        words.skip(usize::from(game.is_some())).try_fold(
            game.map_or(Rules::CLASSIC, |game| game.1),
            |rules, word| {
                let (name, value) = word.split_once('=').unwrap_or((word, ""));
                rules.with_option(name, value)
            },
        )
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rules { uses, steps } = *self;
        let fits = |(_, game): &(&str, Rules)| (game.uses, game.steps) == (uses, steps);
        let (name, game) = GAMES.into_iter().find(fits).unwrap_or(GAMES[0]);
        let words = [
            Some(name.to_string()),
            (uses != game.uses).then(|| format!("use={uses}")),
            (steps != game.steps).then(|| format!("steps={steps}")),
        ];
        f.pad(&words.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}
