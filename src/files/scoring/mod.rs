//! The score of an evaluation, for each group of its replies and in all.

mod bands;
mod row;
pub mod table;

use std::collections::BTreeMap;

use bands::{Bands, Key};
use hashbrown::HashSet;
pub use row::{GradedRow, RowGrader};
use table::{Figures, ScoreTable};

use crate::files::bad_row;
use crate::{Error, Score};

pub struct Groups {
    fields: Vec<Field>,
    groups: BTreeMap<Vec<Key>, Group>,
}

/// A field to group by.
struct Field {
    name: String,
    bands: Bands,
    is_in_a_row: bool,
}

#[derive(Default)]
struct Group {
    score: Score,
    /// Each solution that was found, after its puzzle.
    solutions: HashSet<Box<str>>,
    has_uncounted_solutions: bool,
}

impl Group {
    fn merge(&mut self, other: Group) {
        self.score.merge(other.score);
        self.solutions.extend(other.solutions);
        self.has_uncounted_solutions |= other.has_uncounted_solutions;
    }

    fn solutions(&self) -> Option<usize> {
        (!self.has_uncounted_solutions).then_some(self.solutions.len())
    }
}

impl Groups {
    pub fn new(by: &[String]) -> Groups {
        let field = |name: &String| Field {
            name: name.clone(),
            bands: Bands::default(),
            is_in_a_row: false,
        };
        Groups { fields: by.iter().map(field).collect(), groups: BTreeMap::new() }
    }

    /// Counts the replies of a row, and gives back the limit that the row reached, if any.
    pub fn add(
        &mut self,
        GradedRow { puzzle, keys, verdicts, solutions, limit }: GradedRow,
    ) -> Option<Error> {
        let mut have_grown = false;
        let mut group_key = Vec::new();
        for (field, key) in self.fields.iter_mut().zip(keys) {
            field.is_in_a_row |= key.is_some();
            let key = key.unwrap_or(Key::Missing);
            have_grown |= field.bands.note(&key);
            group_key.push(field.bands.banded(&key));
        }
        if have_grown {
            for (keys, group) in std::mem::take(&mut self.groups) {
                let keys =
                    self.fields.iter().zip(&keys).map(|(field, key)| field.bands.banded(key));
                self.groups.entry(keys.collect()).or_default().merge(group);
            }
        }
        let group = self.groups.entry(group_key).or_default();
        verdicts.into_iter().for_each(|verdict| group.score.add(&puzzle, verdict));
        group.has_uncounted_solutions |= solutions.is_none();
        let solutions = solutions.into_iter().flatten();
        group.solutions.extend(solutions.map(|solution| format!("{puzzle}: {solution}").into()));
        limit
    }

    /// Fails if no row had one of the fields to group by, which is then likely misspelt.
    pub fn check_fields(&self) -> Result<(), Error> {
        match self.fields.iter().find(|field| !field.is_in_a_row && !self.groups.is_empty()) {
            Some(Field { name, .. }) => Err(bad_row!(
                "no row has a field '{name}' to group by; \
                 size, solvable, difficulty, target, cards and rules need none"
            )),
            None => Ok(()),
        }
    }

    /// A row for each group, and one for all. Without any `ks` for pass@k, they are 1 and the most
    /// that every puzzle allows.
    pub fn table(self, ks: &[u64], shows_solutions: bool) -> ScoreTable {
        let mut ks = ks.to_vec();
        if ks.is_empty() {
            let fewest = self.groups.values().map(|group| group.score.fewest_samples()).min();
            ks.extend([1, fewest.unwrap_or(1)]);
        }
        ks.sort_unstable();
        ks.dedup();

        let mut rows = Vec::new();
        let mut all = Group::default();
        for (keys, group) in self.groups {
            let cells = self.fields.iter().zip(&keys).map(|(field, key)| field.bands.cell(key));
            if !keys.is_empty() {
                rows.push(Figures::of(cells.collect(), &group.score, &ks, group.solutions()));
            }
            all.merge(group);
        }
        rows.push(Figures::of(Vec::new(), &all.score, &ks, all.solutions()));
        let by = self.fields.into_iter().map(|field| field.name).collect();
        ScoreTable { by, ks, shows_solutions, rows }
    }
}
