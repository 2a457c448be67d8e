//! Walks down from a wanted value to an expression that makes it.
//!
//! Tables hold no expressions. To make `w` from a split, take each `a` of the smaller part and
//! undo the step: the larger part must make one of `w + a`, `w - a`, `a - w`, `w * a`, `w / a` and
//! `a / w`. A table answers that at once; where the table would cost too much, the walk goes on.

use std::sync::Arc;

use smallvec::SmallVec;

use super::signed_step::signed_step;
use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::game::{Expr, Number, Op, Steps, Token};
use crate::limits::Budget;
use crate::tables::{
    Magnitude, Signs, SymmetricRules, Tier, TunedDp, TunedTable, Value, combine, with_tier,
};

/// The most cards for which the walk alone is the fastest search.
pub(crate) const MOST_CARDS: usize = 6;

/// A solution for a small sorted hand, or a proof of none.
pub(crate) fn solve(
    cards: &[Number],
    target: &Number,
    rules: SymmetricRules,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    solve_first(cards, std::slice::from_ref(target), rules, budget)
}

/// A solution for the first of some integers that has one. They share one set of tables. A single target
/// may be any number.
pub(crate) fn solve_first(
    cards: &[Number],
    targets: &[Number],
    rules: SymmetricRules,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let Some(highest) = targets.iter().max_by_key(|target| target.height()) else {
        return Ok(None);
    };
    with_tier!(Tier::for_walk(cards, highest, cards.len() / 2, rules.steps()), M => {
        let tables = TunedDp::<M>::new(cards, rules, budget)?;
        let subsets = tables.runs().usable(tables.all(), rules.uses())?;
        let solve = |target| expression::<M, M>(&tables, &subsets, 0, target, budget).transpose();
        targets.iter().find_map(solve).transpose()
    })
}

/// An expression for `target` from the first of some subsets that makes it. Among the
/// smaller parts of the whole hand, the first `skipped` values are known to lead nowhere.
/// It computes in `W`, which must be at least as wide as [`Tier::for_walk`] asks.
pub(crate) fn expression<W: Magnitude, M: Magnitude>(
    tables: &TunedDp<M>,
    subsets: &[Mask],
    skipped: usize,
    target: &Number,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let wanted = Value::<W>::of(target);
    let mut found = false;
    let mut walk = Walk { tables, budget, tabled: 0, postfix: Vec::new(), pairs: 0 };
    let is_allowed = tables.steps().allows(target);
    let is_possible = |&subset: &Mask| match tables.recall(subset) {
        Some(table) => table.signs_of(&wanted.magnitude).meets(wanted.signs),
        None => mask::size(subset) == 1 || is_allowed,
    };
    let mut subsets = subsets.iter().copied().filter(is_possible);
    while !found && let Some(subset) = subsets.next() {
        walk.tabled = tabled_size(mask::size(subset));
        let skipped = if subset == tables.all() { skipped } else { 0 };
        found = walk.reach(subset, &wanted, skipped)?.is_some();
    }
    budget.spend(walk.pairs)?;
    Ok(found.then(|| Expr::from_postfix(walk.postfix)))
}

/// The size of the largest subsets whose tables save more walking than they cost.
pub(crate) fn tabled_size(cards: usize) -> usize {
    const LARGEST: usize = 5;
    cards.saturating_sub(2).clamp(1, LARGEST)
}

/// Emits each value that makes `wanted` together with `a`, as far as the rule for steps and the
/// table of the other cards, if that is known, allow it.
#[inline(always)]
pub(crate) fn undo<W: Magnitude, M: Magnitude>(
    wanted: &Value<W>,
    a: &Value<W>,
    known: Option<&Arc<TunedTable<M>>>,
    steps: Steps,
    mut emit: impl FnMut(Value<W>),
) {
    combine!(wanted, a, a.is_zero(), |b| {
        let Some(b) = b.allowed(steps) else { return };
        let signs = known.map_or(b.signs, |table| table.signs_of(&b.magnitude) & b.signs);
        if signs != Signs::NONE {
            emit(Value { signs, ..b });
        }
    });
}

struct Walk<'w, M: Magnitude> {
    tables: &'w TunedDp<M>,
    budget: &'w Budget<'w>,
    tabled: usize,
    postfix: Vec<Token>,
    pairs: usize,
}

impl<M: Magnitude> Walk<'_, M> {
    /// Appends an expression over `mask` for one of the wanted numbers, and returns its sign.
    fn reach<W: Magnitude>(
        &mut self,
        mask: Mask,
        wanted: &Value<W>,
        mut skipped: usize,
    ) -> Limited<Option<Signs>> {
        let tables = self.tables;
        let budget = self.budget;
        if mask::size(mask) == 1 {
            let card = Value::<W>::of(tables.leaf(mask));
            let found = card.magnitude == wanted.magnitude && card.signs.meets(wanted.signs);
            return Ok(found.then(|| self.push_card(mask)).map(|()| card.signs));
        }
        for (few, many) in tables.runs().splits(mask) {
            let known = match mask::size(many) <= self.tabled {
                true => Some(tables.fork(many, budget)?),
                false => tables.recall(many),
            };
            // A card need not obey the rule for steps.
            let steps = if mask::size(many) == 1 { Steps::Any } else { tables.steps() };
            let table = tables.fork(few, budget)?;
            let start = skipped.min(table.len());
            skipped -= start;
            for a in (start..table.len()).map(|place| table.get(place)) {
                self.pairs += 1;
                if self.pairs >= W::PAIRS_PER_CHECK {
                    budget.spend(std::mem::take(&mut self.pairs))?;
                }
                let magnitude: W = a.magnitude.to().expect("the walk's tier is the wider one");
                let a = Value { magnitude, signs: a.signs };
                if a.is_zero() && wanted.is_zero() {
                    self.reach(few, wanted, 0)?;
                    self.times_each(many);
                    return Ok(Some(Signs::BOTH));
                }
                let mut leads = SmallVec::<[Value<W>; 5]>::new();
                undo(wanted, &a, known, steps, |b| leads.push(b));
                for b in &leads {
                    if let Some(sign) = self.follow((few, &a), (many, b), wanted)? {
                        return Ok(Some(sign));
                    }
                }
            }
        }
        Ok(None)
    }

    /// If `many` makes `b`, appends the expression that joins it with `a` to make what is wanted.
    fn follow<W: Magnitude>(
        &mut self,
        (few, a): (Mask, &Value<W>),
        (many, b): (Mask, &Value<W>),
        wanted: &Value<W>,
    ) -> Limited<Option<Signs>> {
        let start = self.postfix.len();
        let Some(b_sign) = self.reach(many, b, 0)? else { return Ok(None) };
        let b = Value { magnitude: b.magnitude.clone(), signs: b_sign };
        let step = signed_step(a, &b, wanted);
        let middle = self.postfix.len();
        self.reach(few, &Value { magnitude: a.magnitude.clone(), signs: step.a_sign }, 0)?;
        step.close(&mut self.postfix, start, middle);
        Ok(Some(step.sign))
    }

    /// Appends `* c * d * ...`, which leaves a zero as it is.
    fn times_each(&mut self, cards: Mask) {
        for place in mask::places(cards) {
            self.push_card(1 << place);
            self.postfix.push(Token::Op(Op::Mul));
        }
    }

    fn push_card(&mut self, mask: Mask) {
        if self.postfix.is_empty() {
            self.postfix = Vec::with_capacity(2 * self.tables.leaves().len());
        }
        self.postfix.push(Token::Card(self.tables.leaf(mask).clone()));
    }
}
