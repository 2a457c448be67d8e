//! A quick search for one solution among many cards. Failing here proves nothing.
//!
//! Ordinary targets have solutions in abundance, so cards are folded together, or spent on shrinking a
//! large target, until few enough values remain for the complete search.

use crate::error::Limited;
use crate::game::{Expr, Number, Op, SIX, arranged};
use crate::limits::{Budget, Parts};
use crate::random::Random;
use crate::search::{ALWAYS_SEARCHED_CARDS, symmetric};
use crate::tables::SymmetricRules;

/// Hands above this size are folded first.
pub(crate) const FOLDED_CARDS: usize = 8;
/// Folds to try in all. The first [`QUICK_ATTEMPTS`] leave eight values for the probe. The rest
/// leave nine, which takes twenty times as long and finds more.
pub(crate) const ALL_ATTEMPTS: u64 = 64;
const QUICK_ATTEMPTS: u64 = 48;

/// Where a complete search may follow, folds get a tenth of its time at most.
pub(crate) fn attempts(cards: &[Number]) -> u64 {
    match cards.len() {
        // With huge cards a fold is slow and seldom helps.
        ..=ALWAYS_SEARCHED_CARDS if cards.iter().any(|card| card.words().is_none()) => 0,
        9 => 2,
        10 => 8,
        ALWAYS_SEARCHED_CARDS => 32,
        _ => ALL_ATTEMPTS,
    }
}

/// A solution that uses all the cards, if one of so many folds has one.
pub(crate) fn solve(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    attempts: u64,
    parts: &Parts,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    parts.first("folds", (0..attempts, attempts as f64), budget, |attempt| {
        let keep = FOLDED_CARDS + usize::from(attempt >= QUICK_ATTEMPTS);
        let mut fold = Fold {
            pieces: cards.iter().map(|card| (card.clone(), Expr::card(card.clone()))).collect(),
            wanted: target.clone(),
            last_steps: Vec::new(),
            random: Random::new(attempt, 0),
            rules,
            budget,
        };
        fold.finish(keep, attempt.is_multiple_of(2))
    })
}

struct Fold<'b> {
    /// The values in play, each with the expression that makes it.
    pieces: Vec<(Number, Expr)>,
    /// What the pieces must make.
    wanted: Number,
    /// The steps that lead from `wanted` to the target, last first.
    last_steps: Vec<(Op, Expr)>,
    random: Random,
    rules: SymmetricRules,
    budget: &'b Budget<'b>,
}

/// Eight values nearly always make a target of up to this many bits.
const EASY_BITS: usize = 15;

// Shrinking weighs its choices in quarters of a bit, so that noise below one bit can break ties.
const COST_PER_BIT: usize = 4;
/// A piece is worth spending if it takes off at least three bits.
const LEAST_GAIN: usize = 3 * COST_PER_BIT;
/// Spending a second piece must take off a bit and a half more.
const SECOND_PIECE_COST: usize = 6;

impl Fold<'_> {
    fn finish(&mut self, keep: usize, shrinks_first: bool) -> Limited<Option<Expr>> {
        while self.pieces.len() > keep {
            self.budget.check()?;
            // Without `shrinks_first`, one turn in three merges even while the target is large.
            let has_shrunk = self.wanted.bits() > EASY_BITS
                && (shrinks_first || self.random.below(3) > 0)
                && self.shrink_target(keep)?;
            if !has_shrunk && !self.merge() {
                return Ok(None);
            }
        }
        let (mut values, pieces): (Vec<_>, Vec<_>) = self.pieces.drain(..).unzip();
        values.sort_unstable();
        let core = symmetric::solve(&values, &self.wanted, self.rules, self.budget)?;
        let wrap = |inner: Expr, (op, piece)| inner.join(op, piece);
        Ok(core.map(|core| self.last_steps.drain(..).rev().fold(core.graft(pieces), wrap)))
    }

    /// Joins two pieces, aiming at a spread of modest integers, which make the most targets.
    fn merge(&mut self) -> bool {
        const SAMPLES: usize = 6;
        // From three bits up to a third of the wanted value's bits, so that a few products reach it.
        let ideal = 3 + self.random.index(self.wanted.bits().max(EASY_BITS) / 3);
        let awkwardness = |value: &Number| super::awkwardness(value, ideal) as isize;
        let mut best = None;
        // Under strict rules most pairs may have no legal step, so sampling goes on until one has.
        for sample in 0..self.pieces.len().pow(2) {
            if sample >= SAMPLES && best.is_some() {
                break;
            }
            let j = 1 + self.random.index(self.pieces.len() - 1);
            let i = self.random.index(j);
            let a = &self.pieces[i].0;
            let b = &self.pieces[j].0;
            for (op, traded) in SIX {
                let (left, right) = arranged(a, b, traded);
                let Some(result) = left.apply(op, right) else { continue };
                let gain = awkwardness(a) + awkwardness(b);
                let repeats = self.pieces.iter().filter(|(value, _)| *value == result).count();
                let cost = 2 * awkwardness(&result) + repeats as isize - gain;
                if self.rules.steps().allows(&result)
                    && best.as_ref().is_none_or(|(low, _)| cost < *low)
                {
                    best = Some((cost, (i, j, op, traded, result)));
                }
            }
        }
        let Some((_, (i, j, op, traded, result))) = best else { return false };
        let b = self.pieces.swap_remove(j).1;
        let a = self.pieces.swap_remove(i).1;
        let (left, right) = arranged(a, b, traded);
        self.pieces.push((result, left.join(op, right)));
        true
    }

    /// Spends one or two pieces on the steps that shrink the wanted value most.
    fn shrink_target(&mut self, keep: usize) -> Limited<bool> {
        let undo = |wanted: &Number, op: Op, piece: &Number| {
            let inverse = op.inverse().filter(|_| op.is_additive() || !piece.is_zero())?;
            wanted.apply(inverse, piece).filter(|inner| self.rules.steps().allows(inner))
        };
        let mut shifts = vec![(None, self.wanted.clone())];
        for (i, (piece, _)) in self.pieces.iter().enumerate() {
            for op in [Op::Add, Op::Sub] {
                shifts.extend(undo(&self.wanted, op, piece).map(|inner| (Some((i, op)), inner)));
            }
        }

        let mut best = None;
        let mut lowest = COST_PER_BIT * self.wanted.bits() - LEAST_GAIN + 1;
        let mut consider = |moves: [Option<(usize, Op)>; 2], inner: &Number, noise: usize| {
            let spent = moves.iter().flatten().count();
            let cost =
                COST_PER_BIT * inner.bits() + SECOND_PIECE_COST * spent.saturating_sub(1) + noise;
            if cost < lowest && self.pieces.len() >= keep + spent {
                best = Some((moves, inner.clone()));
                lowest = cost;
            }
        };
        let mut noise = Random::new(self.random.below(u64::MAX), 1);
        for (shift, shifted) in &shifts {
            self.budget.spend(self.pieces.len())?;
            consider([*shift, None], shifted, 0);
            for (j, (piece, _)) in self.pieces.iter().enumerate() {
                for op in [Op::Mul, Op::Div] {
                    let is_free = shift.is_none_or(|(i, _)| i != j);
                    if let Some(inner) = undo(shifted, op, piece).filter(|_| is_free) {
                        consider([*shift, Some((j, op))], &inner, noise.index(COST_PER_BIT));
                    }
                }
            }
        }

        let Some((moves, inner)) = best else { return Ok(false) };
        let moves = moves.iter().flatten();
        self.last_steps.extend(moves.clone().map(|&(i, op)| (op, self.pieces[i].1.clone())));
        let mut places = 0..;
        self.pieces
            .retain(|_| places.next().is_some_and(|place| moves.clone().all(|m| m.0 != place)));
        self.wanted = inner;
        Ok(true)
    }
}
