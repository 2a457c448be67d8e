//! The complete search under the other rules: `None` from here is a proof.
//!
//! Go down a solution from the target, always into the operand that has over half of the leaves,
//! and stop at the first of these:
//!
//! 1. A step that *swallows*: one operand settles its result alone, as in `0 * x` and `1 ^ x`.
//! 2. A step without such a heavy operand. The [`probe`] finds that.
//! 3. A joined number.
//!
//! Every step above that place can be undone, and the cards outside it are fewer than half. So in
//! the first and the last case, their small table says what is wanted there.

use hashbrown::HashMap;

use super::probe::{self, Node, Setup};
use crate::dp::mask::{self, Mask};
use crate::dp::{Dp, Retracer};
use crate::error::Limited;
use crate::game::{Expr, Number, Op, Operand, Position, Rules, arranged};
use crate::limits::{Budget, Parts};
use crate::tables::{Magnitude, Tier, TunedDp, with_tier};

/// Up to so many cards, retracing is quicker than setting up the probe.
pub(crate) const MOST_RETRACED_CARDS: usize = 4;

/// A solution that uses all the numbers of a position.
pub(crate) fn solve(
    position: &Position,
    target: &Number,
    parts: &Parts,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    Subproblems { answers: HashMap::new(), budget }.search(position, target, parts)
}

/// [`solve`] over the plain tables.
pub(crate) fn by_retracing(
    position: &Position,
    target: &Number,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let dp = Dp::new(position.clone());
    Retracer::for_cards(&dp, position.numbers().len(), budget).retrace(dp.all(), target)
}

/// [`solve`] by the probe, even for two cards.
#[cfg(test)]
pub(crate) fn by_probe(
    position: &Position,
    target: &Number,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    Subproblems { answers: HashMap::new(), budget }.by_probe(position, target, &Parts::default())
}

/// One puzzle and the smaller ones that it leads to, which come up again and again.
struct Subproblems<'p> {
    answers: HashMap<(Position, Number), Option<Expr>>,
    budget: &'p Budget<'p>,
}

impl Subproblems<'_> {
    fn search(
        &mut self,
        position: &Position,
        target: &Number,
        parts: &Parts,
    ) -> Limited<Option<Expr>> {
        match position.numbers().len() {
            ..=MOST_RETRACED_CARDS => by_retracing(position, target, self.budget),
            _ => self.by_probe(position, target, parts),
        }
    }

    fn answer(&mut self, position: Position, target: &Number) -> Limited<Option<Expr>> {
        let puzzle = (position, target.clone());
        if let Some(known) = self.answers.get(&puzzle) {
            return Ok(known.clone());
        }
        let found = self.search(&puzzle.0, target, &Parts::default())?;
        Ok(self.answers.entry(puzzle).or_insert(found).clone())
    }

    fn known_solution(&mut self, position: Position, target: &Number) -> Limited<Expr> {
        Ok(self.answer(position, target)?.expect("a table holds only what its cards make"))
    }

    fn by_probe(
        &mut self,
        position: &Position,
        target: &Number,
        parts: &Parts,
    ) -> Limited<Option<Expr>> {
        let rules = position.rules();
        let budget = self.budget;
        debug_assert!(!rules.is_symmetric());
        let standing = Dp::new(position.clone()).as_it_stands(position.all(), target, budget)?;
        if standing.is_some() || !rules.allows_result(target) {
            return Ok(standing);
        }
        let setup = Setup::new(false);
        let largest_table = setup.largest_table(position.numbers().len());
        let found = with_tier!(Tier::for_position(position, Some(target), largest_table), M => {
            let tables = TunedDp::<M>::of(position, Some(target), budget)?;
            match probe::find(&tables, setup, parts, budget)? {
                Some(node) => Some(self.at_node(position, node)?),
                None => self.heavy_part(position, &tables, parts)?,
            }
        });
        let Some((taken, part)) = found else { return Ok(None) };
        let outer = self.known_solution(position.with_result(taken, &part.value()), target)?;
        Ok(Some(match rules.is_in_order() {
            true => outer.graft_at(taken.trailing_zeros() as usize, part),
            false => outer.graft([part]),
        }))
    }

    /// The step at which the probe's branches meet, and the cards that it takes.
    fn at_node(&mut self, position: &Position, node: Node) -> Limited<(Mask, Expr)> {
        let left = self.known_solution(position.part(node.left.0), &node.left.1)?;
        let right = self.known_solution(position.part(node.right.0), &node.right.1)?;
        Ok((position.all() & !node.others, left.join(node.op, right)))
    }

    /// A swallowing step or a joined number that has over half of the leaves and makes what is
    /// wanted of it, and the cards that it takes.
    fn heavy_part<M: Magnitude>(
        &mut self,
        position: &Position,
        tables: &TunedDp<M>,
        parts: &Parts,
    ) -> Limited<Option<(Mask, Expr)>> {
        let cards = position.numbers().len();
        let rules = position.rules();
        let runs = tables.runs();
        let swallows = Swallow::all(rules);
        if swallows.is_empty() && !rules.joins() {
            return Ok(None);
        }
        let sizes = (cards.div_ceil(2) + 1..=cards).rev();
        let heavies: Vec<Mask> =
            sizes.flat_map(|size| runs.parts_of_size(cards, size, rules)).collect();
        let count = heavies.len() as f64;
        parts.first("heavy operands", (heavies.into_iter(), count), self.budget, |heavy| {
            let outside = runs.without(tables.all(), heavy);
            let wanted = tables.fork(outside, self.budget)?;
            for swallow in swallows.iter().filter(|swallow| wanted.contains(&swallow.result)) {
                if let Some(found) = self.swallowing(position, tables, heavy, swallow)? {
                    return Ok(Some((heavy, found)));
                }
            }
            if position.may_join(heavy)
                && let Some(found) = joined(&position.part(heavy), tables, outside, self.budget)?
            {
                return Ok(Some((heavy, found)));
            }
            Ok(None)
        })
    }

    /// An expression over some cards whose last step is of one swallowing kind.
    fn swallowing<M: Magnitude>(
        &mut self,
        position: &Position,
        tables: &TunedDp<M>,
        mask: Mask,
        swallow: &Swallow,
    ) -> Limited<Option<Expr>> {
        let rules = position.rules();
        let budget = self.budget;
        let splits = tables.splits(mask).into_iter();
        let mut splits: Vec<_> = splits.flat_map(|s| [(s.few, s.many), (s.many, s.few)]).collect();
        splits
            .retain(|(of_unit, other)| !rules.is_in_order() || (of_unit > other) == swallow.traded);
        splits.sort_by_cached_key(|&(of_unit, _)| mask::size(of_unit));
        for (of_unit, other) in splits {
            budget.spend_on_chores(1)?;
            if tables.recall(of_unit).is_some_and(|table| !table.contains(&swallow.unit)) {
                continue;
            }
            let Some(unit) = self.answer(position.part(of_unit), &swallow.unit)? else { continue };
            let dp = Dp::new(position.part(other));
            if let Some(value) = dp.some_value(dp.all(), |x| swallow.takes(x, rules), budget)? {
                let swallowed = self.known_solution(position.part(other), &value)?;
                let (left, right) = arranged(unit, swallowed, swallow.traded);
                return Ok(Some(left.join(swallow.op, right)));
            }
        }
        Ok(None)
    }
}

/// All the cards of a part side by side, as a number that the cards outside turn into the target.
/// Joining is no step, so this looks at the wanted numbers before the rules filter them.
fn joined<M: Magnitude>(
    part: &Position,
    tables: &TunedDp<M>,
    outside: Mask,
    budget: &Budget,
) -> Limited<Option<Expr>> {
    let dp = Dp::new(part.clone());
    let mut found = Ok(None);
    tables.for_each_result(outside, budget, |wanted| {
        for number in wanted.numbers() {
            if matches!(found, Ok(None)) {
                found = dp.as_it_stands(dp.all(), &number, budget);
            }
        }
    })?;
    found
}

/// A kind of step whose result is the same for many values of one operand.
struct Swallow {
    /// The other operand: 0, 1 or -1.
    unit: Number,
    op: Op,
    /// Whether the unit comes after the operator.
    traded: bool,
    result: Number,
}

impl Swallow {
    fn all(rules: Rules) -> Vec<Swallow> {
        let mut all = Vec::new();
        for (op, traded) in rules.ops().flat_map(|op| [(op, false), (op, true)]) {
            // In any order, `x * 0` is `0 * x`.
            let is_spare = traded && op == Op::Mul && !rules.is_in_order();
            for unit in Number::UNITS.iter().filter(|_| !is_spare) {
                for result in Number::UNITS {
                    let swallows = matches!(op.undo(unit, traded, &result), Operand::Any);
                    let swallow = Swallow { unit: unit.clone(), op, traded, result };
                    // An odd and an even operand show whether there is any such step.
                    if swallows && [1, 2].iter().any(|x| swallow.takes(&x.into(), rules)) {
                        all.push(swallow);
                    }
                }
            }
        }
        all
    }

    fn takes(&self, swallowed: &Number, rules: Rules) -> bool {
        rules.makes(&self.unit, (self.op, self.traded), swallowed, &self.result)
    }
}
