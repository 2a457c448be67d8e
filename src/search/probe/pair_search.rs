//! Looks for three values, one from each branch, of which two make the third.

use std::ops::Range;

use fearless_simd::Level;

use super::branch::{Branch, Operands};
use super::node::Node;
use super::relation::Relation;
use super::sieve::Sieve;
use crate::dp::mask;
use crate::error::Limited;
use crate::game::{Op, Rules};
use crate::limits::Budget;

pub(super) struct PairSearch<'m> {
    /// Smallest first.
    pub branches: [&'m Branch; 3],
    /// Which of them holds the target.
    pub with_target: usize,
    /// That of the largest branch.
    pub sieve: &'m Sieve,
    pub rules: Rules,
    pub level: Level,
    pub pairs_per_check: usize,
    pub budget: &'m Budget<'m>,
}

impl PairSearch<'_> {
    pub fn search(&self, regroups: bool) -> Limited<Option<Node>> {
        let found = if regroups { self.regrouped() } else { self.lowest_match() }?;
        Ok(found.or_else(|| self.as_power()))
    }

    /// Few wanted values are powers, so each of those is looked up in the other two branches.
    fn as_power(&self) -> Option<Node> {
        let [x, y, wanted] = self.with_target_last(self.branches);
        let powers =
            if self.rules.allows(Op::Pow) { wanted.powers(self.rules.domain) } else { &[] };
        let orders = [(x, y), (y, x)].into_iter();
        let orders = orders.filter(|(x, y)| !self.rules.is_in_order() || x.mask() < y.mask());
        for (bases, exponents) in orders {
            let is_made =
                |(base, exponent): &&_| exponents.contains(exponent) && bases.contains(base);
            if let Some((base, exponent)) = powers.iter().find(is_made).cloned() {
                let joint = base.power(&exponent, self.rules.domain)?;
                let left = (bases.mask(), base);
                let right = (exponents.mask(), exponent);
                return Some(Node { left, op: Op::Pow, right, joint, others: wanted.mask() });
            }
        }
        None
    }

    fn with_target_last<T>(&self, mut three: [T; 3]) -> [T; 3] {
        three[self.with_target..].rotate_left(1);
        three
    }

    /// Where three branches meet in a sum, a smaller one that is a sum itself could give one of its
    /// terms to another branch, and the solution is found there. Products are alike.
    fn regrouped(&self) -> Limited<Option<Node>> {
        let [a, b, _] = self.branches;
        let b_can_give = 2 * mask::size(a.mask()) > mask::size(b.mask());
        for relation in Relation::BOTH {
            let rows = a.operands(relation, Operands::Single, self.budget)?;
            let wanted = if b_can_give { Operands::Single } else { Operands::All };
            let columns = b.operands(relation, wanted, self.budget)?;
            for some in self.batches(rows.len(), columns.len()) {
                self.budget.spend(some.len() * columns.len())?;
                let found =
                    self.sieve.sift(self.level, relation, (rows, some), columns, |places| {
                        self.confirm(relation, places)
                    });
                if found.is_some() {
                    return Ok(found);
                }
            }
        }
        Ok(None)
    }

    /// Tries every pair, and takes the match at the lowest places in the tables.
    fn lowest_match(&self) -> Limited<Option<Node>> {
        let [a, b, _] = self.branches;
        for some in self.batches(a.len(), b.len()) {
            self.budget.spend(some.len() * b.len())?;
            let mut matches = Vec::new();
            for relation in
                Relation::BOTH.into_iter().filter(|relation| relation.occurs(self.rules))
            {
                let rows = a.operands(relation, Operands::All, self.budget)?;
                let columns = b.operands(relation, Operands::All, self.budget)?;
                let rows = (rows, rows.at_places(&some));
                matches.extend(self.sieve.sift(self.level, relation, rows, columns, |places| {
                    Some((places, self.confirm(relation, places)?))
                }));
            }
            if let Some((_, node)) = matches.into_iter().min_by_key(|(places, _)| *places) {
                return Ok(Some(node));
            }
        }
        Ok(None)
    }

    /// The rows to sift between two looks at the clock.
    fn batches(&self, rows: usize, columns: usize) -> impl Iterator<Item = Range<usize>> {
        let step = (self.pairs_per_check / columns.max(1)).max(1);
        (0..rows).step_by(step).map(move |start| start..rows.min(start + step))
    }

    /// Whether three values with matching fingerprints really meet.
    fn confirm(&self, relation: Relation, places: [usize; 3]) -> Option<Node> {
        let branches = self.branches;
        let [a, b, c] = [0, 1, 2].map(|i| branches[i].second_print(places[i]));
        if !a.results(b)[relation.results()].iter().any(|result| result.may_equal(c)) {
            return None;
        }
        let parts = [0, 1, 2].map(|i| (branches[i].mask(), branches[i].value(places[i]).numbers()));
        Node::joining(self.with_target_last(parts), self.rules)
    }
}
