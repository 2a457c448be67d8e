//! A long search as lists of independent *parts*, which are noted when they are finished and can be
//! dealt to shards.
//!
//! A note says only that one part found nothing. The search always runs from its start and in its
//! usual order, and passes over the noted parts. So it ends as an unbroken one does, and "no
//! solution" needs every part, whether it was noted or has just been searched.
//!
//! A shard also passes over the parts of the other shards. Its own result therefore means nothing,
//! and only its notes count.

use std::fmt::Display;
use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::HashSet;

use super::platform::HAS_CHECKPOINTS;
use super::{Budget, Shard};
use crate::error::{Limit, Limited};
use crate::game::{Number, Position};

/// The parts of one puzzle's search. By default nothing is noted or dealt.
#[derive(Default)]
pub(crate) struct Parts {
    shard: Option<Arc<Shard>>,
    puzzle: String,
}

/// A part in a list whose parts are not alike.
pub(crate) struct Weighed {
    pub id: u64,
    pub weight: f64,
}

impl Parts {
    pub fn new(shard: Option<&Arc<Shard>>, position: &Position, target: &Number) -> Parts {
        let Some(shard) = shard.filter(|_| HAS_CHECKPOINTS) else { return Parts::default() };
        let puzzle = format!("{} : {target} {}", position.hand(), position.rules());
        Parts { shard: Some(shard.clone()), puzzle }
    }

    /// A search that is one part.
    pub fn one<T>(
        &self,
        kind: impl Display,
        search: impl FnOnce() -> Limited<Option<T>>,
    ) -> Limited<Option<T>> {
        match self.list(kind) {
            Some(list) if !list.takes(0, list.has_turn(0)) => Ok(None),
            Some(list) => list.noting(0, search()),
            None => search(),
        }
    }

    /// The first thing that `search` finds in about `count` parts. The shards take turns.
    pub fn first<T>(
        &self,
        kind: impl Display,
        (ids, count): (impl Iterator<Item = u64>, f64),
        budget: &Budget,
        mut search: impl FnMut(u64) -> Limited<Option<T>>,
    ) -> Limited<Option<T>> {
        let list = self.list(kind);
        let stage = budget.gauge().stage(1.0, count);
        for (id, turn) in ids.zip(0..) {
            if list.as_ref().is_none_or(|list| list.takes(id, list.has_turn(turn))) {
                let found = search(id);
                let found = if let Some(list) = &list { list.noting(id, found) } else { found }?;
                if found.is_some() {
                    return Ok(found);
                }
            }
            stage.advance(1.0);
        }
        Ok(None)
    }

    /// The same on all threads, for groups of parts in which neighbours share tables. Each shard
    /// gets one stretch of each group. `search` gets a part's place among all of them.
    pub fn first_on_threads<T: Send, E: From<Limit> + Send>(
        &self,
        kind: impl Display,
        groups: &[Vec<Weighed>],
        budget: &Budget,
        search: impl Fn(usize) -> Result<Option<T>, E> + Sync,
    ) -> Result<Option<T>, E> {
        let list = self.list(kind);
        let mut due = Vec::new();
        let mut finished = 0.0;
        let mut places = 0..;
        for group in groups {
            let total = group.iter().map(|part| part.weight).sum::<f64>();
            let mut before = 0.0;
            for (part, place) in group.iter().zip(&mut places) {
                let middle = (before + part.weight / 2.0) / total;
                before += part.weight;
                let is_own = list.as_ref().is_none_or(|list| list.has_stretch(middle));
                if list.as_ref().is_none_or(|list| list.takes(part.id, is_own)) {
                    due.push((place, part));
                } else if is_own {
                    finished += part.weight;
                }
            }
        }
        let total = finished + due.iter().map(|(_, part)| part.weight).sum::<f64>();
        let stage = budget.gauge().stage(1.0, total);
        stage.advance(finished);
        let run = |(place, part): (usize, &Weighed)| {
            let found = search(place);
            stage.advance(part.weight);
            if let Some(list) = &list { list.noting(part.id, found) } else { found }
        };
        budget.threads().first(due.len(), |index| run(due[index]).transpose()).transpose()
    }

    fn list(&self, kind: impl Display) -> Option<List<'_>> {
        let shard = self.shard.as_deref().filter(|_| HAS_CHECKPOINTS)?;
        let name = format!("{kind} of {}", self.puzzle);
        let finished = shard.notebook.notes(&name).iter().flat_map(|id| id.parse()).collect();
        // Otherwise the first shard would get the most of every short list.
        let first_turn = foldhash::fast::FixedState::default().hash_one(&name) % shard.count();
        Some(List { shard, name, finished, first_turn })
    }
}

struct List<'l> {
    shard: &'l Shard,
    name: String,
    finished: HashSet<u64>,
    first_turn: u64,
}

impl List<'_> {
    fn has_turn(&self, turn: u64) -> bool {
        self.shard.has_turn(self.first_turn.wrapping_add(turn))
    }

    /// Whether a point between 0 and 1 lies in this shard's stretch.
    fn has_stretch(&self, point: f64) -> bool {
        self.shard.has_turn((point * self.shard.count() as f64) as u64)
    }

    /// Whether a part is to be searched now. If it is unfinished and another's, the shard counts it as left.
    fn takes(&self, id: u64, is_own: bool) -> bool {
        let is_open = !self.finished.contains(&id);
        if is_open && !is_own {
            self.shard.leave_a_part();
        }
        is_open && is_own
    }

    fn noting<T, E: From<Limit>>(
        &self,
        id: u64,
        found: Result<Option<T>, E>,
    ) -> Result<Option<T>, E> {
        if let Ok(None) = found {
            self.shard.notebook.note(&self.name, id.to_string())?;
        }
        found
    }
}
