//! Running sums, such as `1 + 2 + 3 = 6 x 4 = 24`, where a result is also the start of the next step.

use super::attempt::{Attempt, Run};
use super::statement::{self, Statements};
use super::token::Token;
use crate::game::Number;

/// A side of an equation that starts with the value of the side before it, and goes on from there.
struct Link {
    /// Where that value is among the tokens.
    value: Run,
    /// Whether it only rewrites the side before it, as in `(1 + 3) * 6 * 1 = 24 * 1`.
    may_be_equal: bool,
}

impl Attempt<'_> {
    /// Cuts each running sum into its steps. Two steps share the tokens of the result between them.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn part_running_sums(&self, statements: &mut Statements) {
        if statements.iter().any(|run| self.may_run_on(run)) {
            *statements = statements.iter().flat_map(|run| self.steps_of(run)).collect();
        }
    }

    /// A quick filter: the first side leaves cards over, and there is an operator after it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn may_run_on(&self, run: &Run) -> bool {
        let tokens = &self.tokens[run.clone()];
        // After the `=` come at least a number, an operator and a number.
        let early = &tokens[..tokens.len().saturating_sub(3)];
        early.iter().position(|token| matches!(token, Token::Equals)).is_some_and(|equals| {
            let numbers = tokens[..equals].iter().filter(|token| token.is_number()).count();
            (2..self.puzzle.hand().cards().len()).contains(&numbers)
                && statement::computes(&tokens[equals + 1..])
        })
    }

    #[cold]
    fn steps_of(&self, run: &Run) -> Statements {
        let mut start = run.start;
        let sides = self.tokens[run.clone()].split(|&token| token == Token::Equals).map(|side| {
            start += side.len() + 1;
            start - side.len() - 1..start - 1
        });
        let sides: Vec<Run> = if self.may_run_on(run) { sides.collect() } else { Vec::new() };
        let links: Vec<Link> =
            sides.windows(2).filter_map(|pair| self.link(&pair[0], &pair[1])).collect();
        if links.iter().all(|link| link.may_be_equal) {
            return Statements::from_elem(run.clone(), 1);
        }
        let starts = [run.start].into_iter().chain(links.iter().map(|link| link.value.start));
        let ends = links.iter().map(|link| link.value.end).chain([run.end]);
        starts.zip(ends).map(|(start, end)| start..end).collect()
    }

    fn link(&self, before: &Run, side: &Run) -> Option<Link> {
        let before = &self.tokens[before.clone()];
        let tokens = &self.tokens[side.clone()];
        let is_result = self.tokens.get(side.end) != Some(&Token::Equals);
        if !statement::computes(before) || (is_result && statement::is_one_number(tokens)) {
            return None;
        }
        let value = self.result_of(before)?;
        let is_value = |start: &[Token]| {
            statement::is_one_number(start) && self.result_of(start).as_ref() == Some(&value)
        };
        let length =
            (1..tokens.len().min(statement::LONGEST_NUMBER + 1)).rev().find(|&length| {
                matches!(tokens[length], Token::Op(_)) && is_value(&tokens[..length])
            })?;
        let mut new_cards = self.puzzle.hand().cards().to_vec();
        self.numbers_in(before).for_each(|number| new_cards.retain(|card| *card != number));
        let may_be_equal = self.result_of(tokens) == Some(value)
            && !self.numbers_in(&tokens[length..]).any(|number| new_cards.contains(&number));
        Some(Link { value: side.start..side.start + length, may_be_equal })
    }

    fn numbers_in(&self, tokens: &[Token]) -> impl Iterator<Item = Number> {
        tokens
            .chunks(1)
            .filter(|single| single[0].is_number())
            .filter_map(|single| self.result_of(single))
    }
}
