//! One step that takes a value from each of two tables, and makes one of a third.

use super::algebra::Algebra;
use super::fingerprint::{FINGERPRINTS_PER_PAIR, Fingerprint, Pairing, log_key};
use super::residue::Residue;
use super::table::{Entry, SurdTable};
use crate::error::Limited;
use crate::game::{Op, arranged};
use crate::limits::Budget;

/// The left operand, the right one and the result.
pub(super) type Trio<T> = [T; 3];

const LEFT: usize = 0;
const RIGHT: usize = 1;
const RESULT: usize = 2;

/// The search for such a step.
pub(super) struct PairSearch<'m> {
    pub tables: Trio<&'m SurdTable>,
    /// The most glyphs that the three entries may have together.
    pub glyphs: u8,
    pub algebra: &'m Algebra,
    pub budget: &'m Budget<'m>,
}

impl<'m> PairSearch<'m> {
    /// `None` is a proof that no step links the tables.
    pub fn find(&self) -> Limited<Option<Trio<&'m Entry>>> {
        let powers = [LEFT, RIGHT].into_iter().filter(|&base| {
            self.algebra.rules.operations().any(|allowed| allowed == (Op::Pow, base == RIGHT))
        });
        if self.tables.iter().any(|table| table.len() == 0) {
            return Ok(None);
        } else if let Some(found) = self.by_residues()? {
            return Ok(Some(found));
        }
        for base in powers {
            if let Some(found) = self.by_logs(base)? {
                return Ok(Some(found));
            }
        }
        Ok(self.by_swallowing())
    }

    /// `+ - * /`. Unless it swallows, such a step has its most roots on at least two of its three
    /// numbers: a product keeps the greater of two different counts of roots, and only like terms have
    /// a sum. What cards make has mostly many roots and what is wanted few, so that rules out most pairs.
    fn by_residues(&self) -> Limited<Option<Trio<&'m Entry>>> {
        let tables = self.tables.map(SurdTable::fingerprints);
        let is_mirrored =
            std::ptr::eq(tables[LEFT], tables[RIGHT]) && !self.algebra.rules.is_in_order();
        let roles: &[usize] = if is_mirrored { &[RESULT, RIGHT] } else { &[RESULT, RIGHT, LEFT] };
        for most_roots in 0..=self.algebra.scope.roots {
            let with_most = tables.map(|table| table.with_roots(most_roots));
            if let Some(found) = self.among(with_most)? {
                return Ok(Some(found));
            }
            for &role in roles {
                for fewer_roots in 0..most_roots {
                    let mut lists = with_most;
                    lists[role] = tables[role].with_roots(fewer_roots);
                    if let Some(found) = self.among(lists)? {
                        return Ok(Some(found));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Some values of each table, by height. The pairs of the two shorter lists go through the filter
    /// of the longest.
    fn among(&self, lists: Trio<&[Fingerprint]>) -> Limited<Option<Trio<&'m Entry>>> {
        if lists.iter().any(|list| list.is_empty()) {
            return Ok(None);
        }
        // Unless a step swallows, none of its numbers is higher than the other two together, and 1 more.
        let ceilings = lists.map(|list| list[list.len() - 1].whole_height() + 1);
        let lists = [LEFT, RIGHT, RESULT].map(|role| {
            let height = ceilings.iter().sum::<u32>() - ceilings[role] + 1;
            &lists[role][..lists[role].partition_point(|entry| entry.whole_height() <= height)]
        });
        let mut roles = [LEFT, RIGHT, RESULT];
        roles.sort_by_key(|&role| lists[role].len());
        let [x, y, z] = roles;
        let fingerprints = self.tables.map(SurdTable::fingerprints);
        let is_blind = !fingerprints.iter().all(|table| table.are_faithful);
        let filter = fingerprints[z].residues();
        let pairing =
            Pairing { rules: self.algebra.rules, glyphs: self.glyphs, height: ceilings[z] as f32 };
        let passes = |residue: Residue, _| is_blind | filter.may_hold(residue.key());
        pairing.find([lists[x], lists[y]], self.budget, passes, |a, b| {
            self.completed([(x, a), (y, b)])
        })
    }

    /// `^` with its base on one side: each exponent meets the bases or the results, whichever are fewer.
    fn by_logs(&self, base: usize) -> Limited<Option<Trio<&'m Entry>>> {
        let has_fewer_results = self.tables[RESULT].len() < self.tables[base].len();
        let (known, sieved) = arranged(base, RESULT, has_fewer_results);
        let knowns = &self.tables[known].fingerprints().all;
        let exponents = &self.tables[1 - base].fingerprints().exponents;
        for (exponent, size) in exponents {
            let filter = self.tables[sieved].fingerprints().logs();
            let factor = if known == base { *size } else { 1.0 / size };
            self.budget.spend(1 + knowns.len() / FINGERPRINTS_PER_PAIR)?;
            for candidate in
                knowns.iter().filter(|candidate| filter.may_hold(log_key(candidate.log * factor)))
            {
                if let Some(found) = self.completed([(known, candidate), (1 - base, exponent)])? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    /// The steps that cannot be undone, such as `0 * x`.
    fn by_swallowing(&self) -> Option<Trio<&'m Entry>> {
        let algebra = self.algebra;
        let tables = self.tables;
        let pairs = |side: usize| {
            let with_units =
                move |result| tables[side].units().map(move |unit| (side, unit, result));
            tables[RESULT].units().flat_map(with_units)
        };
        let mut pairs = [LEFT, RIGHT].into_iter().flat_map(pairs);
        pairs.find_map(|(side, unit, result)| {
            let others = algebra
                .swallows(&unit.value, side == LEFT, &result.value)
                .then(|| tables[1 - side].entries())?;
            let mut trios = others.iter().map(|other| {
                let (left, right) = arranged(unit, other, side == RIGHT);
                [left, right, result]
            });
            trios.find(|trio @ [left, right, _]| {
                self.fits(trio) && algebra.makes(&left.value, &right.value, &result.value)
            })
        })
    }

    /// Two entries, each with its role, and the third that an exact step links them with.
    #[cold]
    fn completed(&self, [x, y]: [(usize, &Fingerprint); 2]) -> Limited<Option<Trio<&'m Entry>>> {
        let known = if x.0 < y.0 { [x, y] } else { [y, x] };
        let missing = LEFT + RIGHT + RESULT - known[0].0 - known[1].0;
        let [a, b] = known.map(|(role, fingerprint)| self.tables[role].entry_of(fingerprint));
        let mut found = None;
        if a.glyphs.saturating_add(b.glyphs) > self.glyphs {
            return Ok(None);
        }
        let look_up = |value| {
            let trio = self.tables[missing].get(&value).map(|third| match missing {
                LEFT => [third, a, b],
                RIGHT => [a, third, b],
                _ => [a, b, third],
            });
            found = found.or(trio.filter(|trio| self.fits(trio)));
        };
        match missing {
            RESULT => self.algebra.results(&a.value, &b.value, look_up),
            _ => self.algebra.operands(
                (&a.value, missing == RIGHT),
                &b.value,
                self.tables[missing].fingerprints().height,
                |_| true,
                look_up,
            ),
        }
        self.budget.spend(1).map(|()| found)
    }

    fn fits(&self, trio: &Trio<&Entry>) -> bool {
        trio.iter().map(|entry| entry.glyphs).fold(0, u8::saturating_add) <= self.glyphs
    }
}
