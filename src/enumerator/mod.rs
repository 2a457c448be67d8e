//! The naive method: pick two numbers, combine them, and go on with what is left.
//!
//! It is exact, and it shares no search code with the DP, so it serves as the oracle in tests
//! and as the baseline in benchmarks. Its loop allocates nothing while values fit machine words.

mod layouts;
mod ways;

use std::ops::ControlFlow::{self, Break, Continue};

use hashbrown::HashSet;
use smallvec::SmallVec;
pub(crate) use ways::ways;

use crate::error::{Limit, Limited};
use crate::game::{
    Expr, Hand, Number, OPERATIONS, Op, Puzzle, Rules, SIX, Steps, Surd, Use, arranged,
};
use crate::limits::Budget;

/// The first solution, trying shorter ones first where the rules let cards stay unused.
pub(crate) fn solve(puzzle: &Puzzle, budget: &Budget) -> Limited<Option<Expr>> {
    let target = puzzle.target();
    let rules = puzzle.rules();
    let found = find(puzzle.hand(), rules, budget, |numbers, rules| {
        match (fits_words(numbers, rules), target.words()) {
            (true, Some((p, q))) => enumerate(numbers, rules, budget, |value: &Ratio| {
                Ok(i128::from(value.0) * i128::from(q) == i128::from(p) * i128::from(value.1))
            }),
            _ if rules.has_glyphs() => {
                enumerate(numbers, rules, budget, |value: &Surd| Ok(value == target))
            }
            _ => enumerate(numbers, rules, budget, |value: &Number| Ok(value == target)),
        }
    })?;
    Ok(found.map(|(parts, moves)| replay(parts, &moves, puzzle).tidied(rules)))
}

/// Runs a search on the numbers that a hand can start as, and returns those for which it succeeds.
fn find(
    hand: &Hand,
    rules: Rules,
    budget: &Budget,
    mut search: impl FnMut(&[Surd], Rules) -> Limited<Option<Vec<Choice>>>,
) -> Limited<Option<(Vec<Expr>, Vec<Choice>)>> {
    // Every field is named, so that a new rule cannot be dropped in silence.
    let Rules {
        in_order,
        join,
        uses: _,
        steps: _,
        ops: _,
        max_step: _,
        faces: _,
        unary: _,
        decimals: _,
        domain: _,
    } = rules;
    if !in_order && !join && !rules.has_glyphs() {
        let numbers: SmallVec<[Surd; 6]> = hand.cards().iter().cloned().map(Surd::from).collect();
        let parts = || hand.cards().iter().cloned().map(Expr::card).collect();
        return Ok(search(&numbers, rules)?.map(|moves| (parts(), moves)));
    }
    layouts::find(hand.cards(), rules, budget, |parts| {
        let numbers: Vec<Surd> = parts.iter().map(Expr::surd).collect();
        Ok(search(&numbers, rules.with_use(Use::All))?.map(|moves| (parts, moves)))
    })
}

/// Every value that the cards can make, ascending.
pub(crate) fn reachable(hand: &Hand, rules: Rules, budget: &Budget) -> Limited<Vec<Number>> {
    let mut values = HashSet::new();
    let mut lease = budget.lease(0)?;
    let mut heap = 0;
    let mut keep = |value: Number| {
        let bytes = value.heap_bytes();
        if values.insert(value) {
            heap += bytes;
            budget.resize(&mut lease, heap + 3 * values.allocation_size())?;
        }
        Ok(false)
    };
    find(hand, rules, budget, |numbers, rules| match fits_words(numbers, rules) {
        true => enumerate(numbers, rules, budget, |value: &Ratio| {
            keep(Number::ratio(value.0.into(), value.1.into()))
        }),
        false if !rules.has_glyphs() => {
            enumerate(numbers, rules, budget, |value: &Number| keep(value.clone()))
        }
        false => enumerate(numbers, rules, budget, |value: &Surd| {
            value.as_number().cloned().map_or(Ok(false), &mut keep)
        }),
    })?;
    let mut values: Vec<Number> = values.into_iter().collect();
    values.sort_unstable();
    Ok(values)
}

/// Combines the numbers at `i` and `j`. The result takes place `i`, and the last number place `j`.
/// Under `in_order`, the numbers after `j` move up instead.
#[derive(Clone, Copy)]
struct Choice {
    i: usize,
    j: usize,
    op: Op,
    traded: bool,
    /// Which of [`Rules::unary_results`] the game goes on with.
    form: usize,
}

struct Enumeration<'a, V, F> {
    numbers: Vec<V>,
    rules: Rules,
    is_goal: F,
    /// The moves that led to the goal, last first.
    moves: Vec<Choice>,
    pairs: usize,
    budget: &'a Budget<'a>,
}

/// Offers `is_goal` the value of every expression, and returns the moves to the first it accepts.
fn enumerate<V: Arithmetic>(
    cards: &[Surd],
    rules: Rules,
    budget: &Budget,
    mut is_goal: impl FnMut(&V) -> Limited<bool>,
) -> Limited<Option<Vec<Choice>>> {
    let numbers: Vec<V> = cards.iter().map(V::of).collect();
    let fewest_moves = if rules.uses() == Use::All { cards.len() - 1 } else { 0 };
    for card in numbers.iter().filter(|_| fewest_moves == 0) {
        if is_goal(card)? {
            return Ok(Some(Vec::new()));
        }
    }
    let mut run = Enumeration { numbers, rules, is_goal, moves: Vec::new(), pairs: 0, budget };
    let mut lengths = fewest_moves.max(1)..cards.len();
    let outcome = lengths.try_for_each(|moves| run.pick_two(cards.len(), moves));
    budget.spend(run.pairs)?;
    match outcome {
        Continue(()) => Ok(None),
        Break(None) => Ok(Some(run.moves)),
        Break(Some(limit)) => Err(limit),
    }
}

impl<V: Arithmetic, F: FnMut(&V) -> Limited<bool>> Enumeration<'_, V, F> {
    /// Tries every series of so many moves on the first `count` numbers. Breaks at the goal, or
    /// with the limit that it reached.
    fn pick_two(&mut self, count: usize, moves: usize) -> ControlFlow<Option<Limit>> {
        let or_break = |limit| Break(Some(limit));
        let in_order = V::TAKES_ANY_RULES && self.rules.is_in_order();
        self.pairs += if in_order { count - 1 } else { count * (count - 1) / 2 };
        if self.pairs >= V::PAIRS_PER_CHECK {
            self.budget.spend(std::mem::take(&mut self.pairs)).map_or_else(or_break, Continue)?;
        }
        for i in 0..count {
            for j in i + 1..if in_order { count.min(i + 2) } else { count } {
                let a = self.numbers[i].clone();
                let b = self.numbers[j].clone();
                match in_order {
                    true => self.numbers[j..count].rotate_left(1),
                    false => self.numbers[j] = self.numbers[count - 1].clone(),
                }
                for &(op, traded) in
                    V::OPERATIONS.iter().filter(|(_, traded)| !(in_order && *traded))
                {
                    let (left, right) = arranged(&a, &b, traded);
                    let Some(result) = V::step(left, op, right, self.rules) else { continue };
                    let others = result.unary_results(self.rules);
                    self.go_on(result, Choice { i, j, op, traded, form: 0 }, count, moves)?;
                    for (other, form) in others.zip(1..) {
                        self.go_on(other, Choice { i, j, op, traded, form }, count, moves)?;
                    }
                }
                if in_order {
                    self.numbers[j..count].rotate_right(1);
                }
                self.numbers[i] = a;
                self.numbers[j] = b;
            }
        }
        Continue(())
    }

    /// Goes on from the result of a move, which is the first of so many `moves`.
    #[inline(always)]
    fn go_on(
        &mut self,
        result: V,
        made: Choice,
        count: usize,
        moves: usize,
    ) -> ControlFlow<Option<Limit>> {
        let outcome = if moves > 1 {
            self.numbers[made.i] = result;
            self.pick_two(count - 1, moves - 1)
        } else {
            match (self.is_goal)(&result) {
                Ok(false) => Continue(()),
                stop => Break(stop.err()),
            }
        };
        if outcome.is_break() {
            self.moves.push(made);
        }
        outcome
    }
}

/// The expression that a series of moves builds.
fn replay(mut parts: Vec<Expr>, last_first: &[Choice], puzzle: &Puzzle) -> Expr {
    for &Choice { i, j, op, traded, form } in last_first.iter().rev() {
        let b = if puzzle.rules().is_in_order() { parts.remove(j) } else { parts.swap_remove(j) };
        let (left, right) = arranged(parts[i].clone(), b, traded);
        parts[i] = left.join(op, right);
        if form > 0 {
            let (_, steps) = puzzle.rules().unary_results(parts[i].surd()).swap_remove(form);
            parts[i] = steps.into_iter().fold(parts[i].clone(), Expr::then);
        }
    }
    let as_it_stands = || parts.iter().position(|part| part.surd() == *puzzle.target());
    parts.swap_remove(last_first.first().map(|last| last.i).or_else(as_it_stands).unwrap_or(0))
}

trait Arithmetic: Clone {
    const PAIRS_PER_CHECK: usize;
    /// If not, it takes only the four operators, in any order and with no cap.
    const TAKES_ANY_RULES: bool;
    const OPERATIONS: &[(Op, bool)] = if Self::TAKES_ANY_RULES { &OPERATIONS } else { &SIX };
    fn of(card: &Surd) -> Self;
    /// The other numbers that unary steps make of this one.
    fn unary_results(&self, _: Rules) -> impl Iterator<Item = Self> + use<Self> {
        std::iter::empty()
    }
    /// The result of a step, if the rules allow it.
    fn step(left: &Self, op: Op, right: &Self, rules: Rules) -> Option<Self>;
}

/// An unreduced fraction with a positive denominator.
#[derive(Clone, Copy)]
struct Ratio(i64, i64);

/// Whether a [`Ratio`] suits the rules, and no result can overflow one.
fn fits_words(cards: &[Surd], rules: Rules) -> bool {
    rules.ops().eq(Rules::CLASSIC.ops())
        && rules.max_step().is_none()
        && !rules.is_in_order()
        && !rules.has_glyphs()
        && Number::height_bound(cards.iter().map(Surd::radicand)) <= i64::MAX as u64
}

impl Arithmetic for Ratio {
    const PAIRS_PER_CHECK: usize = 1 << 14;
    const TAKES_ANY_RULES: bool = false;

    fn of(card: &Surd) -> Ratio {
        let (p, q) = card.radicand().words().expect("the cards fit words");
        Ratio(p, q)
    }

    #[inline(always)]
    fn step(&Ratio(p, q): &Ratio, op: Op, &Ratio(r, s): &Ratio, rules: Rules) -> Option<Ratio> {
        let (top, bottom) = match op {
            Op::Add => (p * s + r * q, q * s),
            Op::Sub => (p * s - r * q, q * s),
            Op::Mul => (p * r, q * s),
            Op::Pow => return None,
            Op::Div if r == 0 => return None,
            Op::Div => (p * s * r.signum(), q * r.abs()),
        };
        let allowed = match rules.steps() {
            Steps::Any => true,
            Steps::Integer => top % bottom == 0,
            Steps::Whole => top >= 0 && top % bottom == 0,
            Steps::Natural => top > 0 && top % bottom == 0,
        };
        allowed.then_some(Ratio(top, bottom))
    }
}

impl Arithmetic for Number {
    const PAIRS_PER_CHECK: usize = 16;
    const TAKES_ANY_RULES: bool = true;

    fn of(card: &Surd) -> Number {
        card.radicand().clone()
    }

    fn step(left: &Number, op: Op, right: &Number, rules: Rules) -> Option<Number> {
        rules.step(left, op, right)
    }
}

impl Arithmetic for Surd {
    const PAIRS_PER_CHECK: usize = 16;
    const TAKES_ANY_RULES: bool = true;

    fn of(card: &Surd) -> Surd {
        card.clone()
    }

    fn unary_results(&self, rules: Rules) -> impl Iterator<Item = Surd> + use<> {
        rules.unary_results(self.clone()).into_iter().skip(1).map(|(result, _)| result)
    }

    fn step(left: &Surd, op: Op, right: &Surd, rules: Rules) -> Option<Surd> {
        rules.step(left, op, right)
    }
}
