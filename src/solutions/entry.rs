//! Which of the distinct solutions an answer counts as.

use super::formula::{Formulas, SignedFormula};
use super::ideas::Ideas;
use super::{Distinct, SolutionGraph, Solutions};
use crate::error::Limited;
use crate::game::{Domain, Expr, Number, Numeral, Puzzle, Term, Token, Unary};
use crate::limits::Budget;

/// The simplest solution with the idea of a right answer, which is the one that is listed.
pub(crate) fn entry_for(
    puzzle: &Puzzle,
    answer: &[Term],
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let all = Solutions::of(
        SolutionGraph::of(puzzle, budget)?,
        puzzle.rules(),
        Distinct::Formulas,
        budget,
    )?;
    let mut formulas = Formulas::new();
    let Some(answered) = formula_of(answer.iter().cloned(), &mut formulas) else { return Ok(None) };
    let _lease = budget.lease(Formulas::BYTES_EACH * answer.len() * all.len())?;
    let mut listed = Vec::with_capacity(all.len());
    for expression in &all {
        budget.spend_on_chores(answer.len())?;
        listed.extend(formula_of(
            expression.into_postfix().into_iter().filter_map(term),
            &mut formulas,
        ));
    }
    let mut ideas = Ideas::new(&mut formulas, budget);
    listed.iter().chain([&answered]).try_for_each(|&formula| ideas.visit(formula).map(drop))?;
    let idea = ideas.idea_of(answered);
    let place = listed.iter().position(|&formula| ideas.idea_of(formula) == idea);
    Ok(place.and_then(|place| all.iter().nth(place)))
}

fn term(token: Token) -> Option<Term> {
    match token {
        Token::Op(op) => Some(Term::Op(op)),
        _ => token.number().cloned().map(|number| Term::Number(number.into())),
    }
}

fn formula_of(postfix: impl Iterator<Item = Term>, formulas: &mut Formulas) -> Option<usize> {
    let mut stack: Vec<(SignedFormula, Number)> = Vec::new();
    for term in postfix {
        let made = match term {
            Term::Number(Numeral { value, .. }) => (formulas.card(&value), value),
            Term::Unary(Unary::Negate) => {
                stack.pop().map(|(part, value)| (part.flipped_if(true), -value))?
            }
            Term::Unary(_) => return None,
            Term::Op(op) => {
                let (right, b) = stack.pop()?;
                let (left, a) = stack.pop()?;
                let value = a.apply_within(op, &b, Domain::WIDEST)?;
                (formulas.step(left, op, right, &value), value)
            }
        };
        stack.push(made);
    }
    Some(stack.pop()?.0.formula())
}
