//! The values that one of the three branches can take.

use std::sync::{Arc, OnceLock};

use fearless_simd::{Level, dispatch};

use super::fingerprint::{Fingerprints, SecondPrint, Stop};
use super::prime::Prime;
use super::relation::Relation;
use super::sieve::Sieve;
use crate::dp::mask::Mask;
use crate::error::{Limit, Limited};
use crate::game::{Domain, Number};
use crate::limits::Budget;
use crate::tables::{Magnitude, Operations, Signs, TunedTable, Value};

/// The values of some leaves, each at a place, with their fingerprints.
///
/// The largest branches need no table. The results of their last steps are listed as residues
/// alone, repeats and all, which is twenty times as quick. A place then says which step it was.
pub(super) struct Branch {
    mask: Mask,
    listing: Listing,
    prime: Prime,
    prints: Fingerprints,
    /// By relation and kind of operands, the fingerprints that take part, or `None` if all do.
    selections: [[OnceLock<Option<Fingerprints>>; 2]; 2],
}

enum Listing {
    TunedTable(Arc<dyn Entries>),
    Steps { splits: Vec<SplitBranches>, grids: Vec<Grid> },
}

/// A table of any tier. Past its fingerprints, the probe seldom looks at one.
trait Entries: Send + Sync {
    fn signs(&self) -> &[Signs];
    fn second_print(&self, place: usize) -> SecondPrint;
    fn value(&self, place: usize) -> Value<Number>;
    fn contains(&self, number: &Number) -> bool;
    fn powers(&self, domain: Domain) -> &[(Number, Number)];
}

impl<M: Magnitude> Entries for TunedTable<M> {
    fn signs(&self) -> &[Signs] {
        TunedTable::signs(self)
    }

    fn second_print(&self, place: usize) -> SecondPrint {
        SecondPrint::of(&self.magnitudes()[place])
    }

    fn value(&self, place: usize) -> Value<Number> {
        Value { magnitude: self.magnitudes()[place].to_number(), signs: self.signs()[place] }
    }

    fn contains(&self, number: &Number) -> bool {
        TunedTable::contains(self, number)
    }

    fn powers(&self, domain: Domain) -> &[(Number, Number)] {
        TunedTable::powers(self, domain)
    }
}

/// Two branches with tables, the smaller first.
type SplitBranches = [Arc<Branch>; 2];

/// The results of one split in one relation: for each row and operation, one for every column.
struct Grid {
    start: usize,
    split: usize,
    relation: Relation,
    operands: [Operands; 2],
}

/// Which values take part in a relation. Zero never takes part in a product.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operands {
    All,
    /// Only the terms of a sum that are no sums themselves, and likewise for a product.
    Single,
}

impl Branch {
    pub fn of_table<M: Magnitude>(
        mask: Mask,
        table: Arc<TunedTable<M>>,
        prime: Prime,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let prints = Fingerprints::of(&table, prime, budget)?;
        Ok(Branch {
            mask,
            listing: Listing::TunedTable(table),
            prime,
            prints,
            selections: <_>::default(),
        })
    }

    /// As in the slabs, the part with the lowest leaf need only be a single term or factor.
    pub fn of_steps(
        mask: Mask,
        splits: Vec<SplitBranches>,
        prime: Prime,
        budget: &Budget,
    ) -> Limited<Self> {
        let lowest = mask & mask.wrapping_neg();
        let mut grids = Vec::new();
        let mut sides = Vec::new();
        let mut count = 0;
        for (split, [few, many]) in splits.iter().enumerate() {
            let operands = [(few, many), (many, few)].map(|(branch, other)| {
                if branch.mask & !other.mask & lowest != 0 {
                    Operands::Single
                } else {
                    Operands::All
                }
            });
            for relation in Relation::BOTH {
                let rows = few.operands(relation, operands[0], budget)?;
                let columns = many.operands(relation, operands[1], budget)?;
                grids.push(Grid { start: count, split, relation, operands });
                sides.push((relation, rows, columns));
                count += rows.len() * relation.results().len() * columns.len();
            }
        }
        if count > Sieve::MOST_VALUES {
            return Err(Limit::Memory);
        }
        let lease = budget.lease(count * size_of::<u32>())?;
        let mut residues = Vec::with_capacity(count);
        for (relation, rows, columns) in sides {
            budget.spend(rows.len() * columns.len())?;
            dispatch!(Level::new(), _ => list(relation, rows, columns, prime, &mut residues));
        }
        let prints = Fingerprints::without_inverses(residues, lease);
        let listing = Listing::Steps { splits, grids };
        Ok(Branch { mask, listing, prime, prints, selections: <_>::default() })
    }

    pub fn mask(&self) -> Mask {
        self.mask
    }

    pub fn len(&self) -> usize {
        self.prints.len()
    }

    /// For powers, whose rules are never regrouped, so that every branch has a table.
    fn table(&self) -> &dyn Entries {
        match &self.listing {
            Listing::TunedTable(table) => &**table,
            Listing::Steps { .. } => unreachable!("only symmetric rules are regrouped"),
        }
    }

    pub fn contains(&self, number: &Number) -> bool {
        self.table().contains(number)
    }

    pub fn powers(&self, domain: Domain) -> &[(Number, Number)] {
        self.table().powers(domain)
    }

    pub fn fill_sieve(&self, sieve: &mut Sieve, budget: &Budget) -> Limited<()> {
        let Fingerprints { residues, inverses, .. } = &self.prints;
        if let Listing::TunedTable(_) = self.listing {
            return sieve.fill(residues, inverses, self.prime, budget);
        }
        let _lease = budget.lease(size_of_val(&residues[..]))?;
        sieve.fill(residues, &self.prime.inverses(residues), self.prime, budget)
    }

    pub fn operands(
        &self,
        relation: Relation,
        operands: Operands,
        budget: &Budget,
    ) -> Limited<&Fingerprints> {
        let selection = &self.selections[relation as usize][operands as usize];
        if selection.get().is_none() {
            let selected = self.select(relation, operands, budget)?;
            selection.get_or_init(|| selected);
        }
        Ok(self.selected(relation, operands))
    }

    fn selected(&self, relation: Relation, operands: Operands) -> &Fingerprints {
        let selection = self.selections[relation as usize][operands as usize].get();
        selection.expect("operands are selected before use").as_ref().unwrap_or(&self.prints)
    }

    fn select(
        &self,
        relation: Relation,
        operands: Operands,
        budget: &Budget,
    ) -> Limited<Option<Fingerprints>> {
        let residues = &self.prints.residues;
        let may_take_part = |place: usize| {
            relation == Relation::Sum || residues[place] != 0 || !self.value(place).is_zero()
        };
        match &self.listing {
            Listing::TunedTable(table) if operands == Operands::Single => {
                let signs = table.signs();
                let keeps =
                    |place: usize| may_take_part(place) & signs[place].plays(relation.role());
                self.prints.select(keeps, budget).map(Some)
            }
            _ if relation == Relation::Sum || !residues.contains(&0) => Ok(None),
            _ => self.prints.select(may_take_part, budget).map(Some),
        }
    }

    pub fn second_print(&self, place: usize) -> SecondPrint {
        self.trace(
            place,
            |table, place| table.second_print(place),
            |a, b, result| a.results(b)[result],
        )
    }

    pub fn value(&self, place: usize) -> Value<Number> {
        self.trace(
            place,
            |table, place| table.value(place),
            |a, b, index| Operations::SIX.result(index, &a, &b).expect("no product has a zero"),
        )
    }

    /// Works out the value at a place from the entries of tables.
    fn trace<T>(
        &self,
        place: usize,
        of_entry: impl Fn(&dyn Entries, usize) -> T + Copy,
        of_step: impl Fn(T, T, usize) -> T + Copy,
    ) -> T {
        let (splits, grids) = match &self.listing {
            Listing::TunedTable(table) => return of_entry(&**table, place),
            Listing::Steps { splits, grids } => (splits, grids),
        };
        let grid = &grids[grids.partition_point(|grid| grid.start <= place) - 1];
        let [few, many] = &splits[grid.split];
        let results = grid.relation.results();
        let rows = few.selected(grid.relation, grid.operands[0]);
        let columns = many.selected(grid.relation, grid.operands[1]);
        let line = (place - grid.start) / columns.len();
        let column = (place - grid.start) % columns.len();
        let a = few.trace(rows.place(line / results.len()), of_entry, of_step);
        let b = many.trace(columns.place(column), of_entry, of_step);
        of_step(a, b, results.start + line % results.len())
    }
}

/// Appends the residues of one [`Grid`].
#[inline(always)]
fn list(
    relation: Relation,
    rows: &Fingerprints,
    columns: &Fingerprints,
    prime: Prime,
    residues: &mut Vec<u32>,
) {
    for (row, &x) in rows.residues.iter().enumerate() {
        if relation == Relation::Sum {
            push_line(residues, &columns.residues, |y| prime.reduce(x.wrapping_add(y)));
            push_line(residues, &columns.residues, |y| x.abs_diff(y));
        } else {
            let [times_x, over_x] = rows.factors(row, prime);
            push_line(residues, &columns.residues, |y| times_x.apply(y, prime));
            push_line(residues, &columns.inverses, |y| times_x.apply(y, prime));
            push_line(residues, &columns.residues, |y| over_x.apply(y, prime));
        }
    }
}

#[inline(always)]
fn push_line(residues: &mut Vec<u32>, columns: &[u32], result: impl Fn(u32) -> u32) {
    let start = residues.len();
    residues.extend_from_slice(columns);
    residues[start..].iter_mut().for_each(|y| *y = result(*y));
}
