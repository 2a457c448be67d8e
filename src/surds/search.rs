//! One target, by pairs in the middle. Only *light* parts, of up to about half the cards, get a table.
//!
//! Go down a solution from the target, always into the operand that is not light. Every step on the
//! way can be undone, so each *heavy* part gets a table of what is *wanted* of it. The way ends at:
//!
//! 1. A joined number or a decimal.
//! 2. A step on two light operands, which a [`PairSearch`] finds.
//! 3. A step that swallows its heavy operand, such as `0 * x`.
//! 4. A heavy part of the smallest size. What is wanted of it is not kept, but sifted by its summary.

use std::collections::VecDeque;

use hashbrown::HashMap;

use super::pair_search::PairSearch;
use super::sifting::{Lead, Sifting};
use super::table::{Closure, Entry, Filler, SurdTable};
use super::writer::Subexpression;
use super::{Scope, Store};
use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::game::{Exact, Expr, Number, Surd, arranged};
use crate::limits::Budget;

impl Store {
    /// A solution from all the cards of a part. Parts of up to `light` cards get a table, and that
    /// must be at least half of them, rounded down. `None` is a proof within the store's scope.
    pub fn solve(
        &self,
        part: Mask,
        target: &Number,
        light: usize,
        budget: &Budget,
    ) -> Limited<Option<Expr>> {
        debug_assert!(2 * light + 1 >= mask::size(part));
        let target = Surd::from(target.clone());
        let algebra = &self.algebra;
        let search = SurdSearch::new(self, light, algebra.scope.glyphs, budget);
        let found = search.run(part, algebra.held(target.clone()))?;
        Ok(found.map(|found| found.into_expr(&target, algebra)))
    }
}

/// The step above a heavy part.
#[derive(Clone, Copy)]
struct Link {
    /// The part that the step makes a value of.
    parent: Mask,
    /// The other operand, which is light.
    known: Mask,
    known_is_left: bool,
}

/// The heavy parts that are still to be searched. The largest come first, so each has all its links
/// by its turn.
struct Due {
    by_size: Vec<VecDeque<Mask>>,
    links: HashMap<Mask, Vec<Link>>,
}

impl Due {
    fn of(all: Mask) -> Due {
        let mut by_size = vec![VecDeque::new(); mask::size(all)];
        by_size.push([all].into());
        Due { by_size, links: HashMap::new() }
    }

    fn push(&mut self, part: Mask, link: Link) {
        let links = self.links.entry(part).or_default();
        self.by_size[mask::size(part)].extend(links.is_empty().then_some(part));
        links.push(link);
    }

    fn pop(&mut self) -> Option<(Mask, Vec<Link>)> {
        let part = self.by_size.iter_mut().rev().find_map(VecDeque::pop_front)?;
        Some((part, self.links.remove(&part).unwrap_or_default()))
    }
}

struct SurdSearch<'s> {
    store: &'s Store,
    light: usize,
    /// The most glyphs that the solution may have.
    glyphs: u8,
    /// What is wanted of each heavy part, with the steps above it that want it.
    wanted: HashMap<Mask, (SurdTable, Vec<Link>)>,
    budget: &'s Budget<'s>,
}

impl<'s> SurdSearch<'s> {
    fn new(store: &'s Store, light: usize, glyphs: u8, budget: &'s Budget) -> Self {
        SurdSearch { store, light, glyphs, wanted: HashMap::new(), budget }
    }

    /// A search of its own for a value of a small part, with a table for each part of that.
    fn retrace(&self, part: Mask, value: Surd, glyphs: u8) -> Limited<Option<Subexpression>> {
        SurdSearch::new(self.store, mask::size(part), glyphs, self.budget).run(part, value)
    }

    fn written(&self, part: Mask, entry: &Entry) -> Limited<Subexpression> {
        let found = self.retrace(part, entry.value.clone(), entry.glyphs)?;
        Ok(found.expect("a table holds only what its cards make"))
    }

    fn run(mut self, all: Mask, target: Surd) -> Limited<Option<Subexpression>> {
        let mut due = Due::of(all);
        while let Some((part, links)) = due.pop() {
            let is_sifted = mask::size(part) == self.light + 1 && part != all;
            let mut found = self.in_a_step_above(part, &links, is_sifted)?;
            if found.is_none() && !is_sifted {
                let wanted = self.wanted_of(part, &links, (part == all).then_some(&target))?;
                if wanted.len() > 0 {
                    self.wanted.insert(part, (wanted, links));
                    found = self.at_a_light_step(part)?.map(|found| (part, found));
                    self.link_heavy_parts(part, &mut due)?;
                }
            }
            if let Some((part, found)) = found {
                return Ok(Some(self.climb(part, found)?.led_to(&target, &self.store.algebra)));
            }
        }
        Ok(None)
    }

    fn link_heavy_parts(&self, parent: Mask, due: &mut Due) -> Limited<()> {
        for (left, right) in self.store.splits(parent)? {
            let known_is_left = mask::size(right) > self.light;
            let (heavy, known) = arranged(left, right, known_is_left);
            if mask::size(heavy) > self.light {
                due.push(heavy, Link { parent, known, known_is_left });
            }
        }
        Ok(())
    }

    /// The last two ends of the way, which give a parent and a value that is wanted of it.
    fn in_a_step_above(
        &self,
        part: Mask,
        links: &[Link],
        is_sifted: bool,
    ) -> Limited<Option<(Mask, Subexpression)>> {
        for link in links {
            let found = match self.swallowed(part, link)? {
                None if is_sifted => self.sifted(part, link)?,
                found => found,
            };
            if let Some(found) = found {
                return Ok(Some((link.parent, found)));
            }
        }
        Ok(None)
    }

    /// What the steps above a part want of it. Of all the cards, the `target` is wanted.
    fn wanted_of(&self, part: Mask, links: &[Link], target: Option<&Surd>) -> Limited<SurdTable> {
        let height = self.store.height(part, self.budget)?;
        let mut wanted = Filler::new(&self.store.algebra, Closure::Backwards(height), self.budget);
        target.into_iter().for_each(|target| wanted.add(target.clone(), 0));
        links.iter().try_for_each(|link| self.undo(link, height, &mut wanted))?;
        wanted.finish()
    }

    /// Adds what one step above a part wants of it.
    fn undo(&self, link: &Link, height: f32, into: &mut Filler) -> Limited<()> {
        let algebra = &self.store.algebra;
        let knowns = self.store.fork(link.known, self.budget)?;
        // A joined number or a decimal is no step, so the rule for steps does not bind it.
        let may_be_made = |surd: &Surd| {
            surd.is_allowed(algebra.rules) || (algebra.rules.spells_numbers() && surd.roots() == 0)
        };
        for result in self.wanted[&link.parent].0.entries() {
            for known in knowns.entries() {
                let glyphs = result.glyphs.saturating_add(known.glyphs);
                if glyphs <= self.glyphs {
                    algebra.operands(
                        (&known.value, link.known_is_left),
                        &result.value,
                        height,
                        |_| true,
                        |operand| {
                            if may_be_made(&operand) {
                                into.add(operand, glyphs);
                            }
                        },
                    );
                }
                into.end_pair()?;
            }
        }
        Ok(())
    }

    /// The first two ends of the way: a wanted value of a part, without a step or from light operands.
    fn at_a_light_step(&self, part: Mask) -> Limited<Option<Subexpression>> {
        let store = self.store;
        let budget = self.budget;
        let wanted = &self.wanted[&part].0;
        let leaves = store.leaves(part, budget)?;
        let fits =
            |leaf: &Entry, entry: &Entry| leaf.glyphs.saturating_add(entry.glyphs) <= self.glyphs;
        let is_wanted = |entry: &Entry| leaves.get(&entry.value).filter(|leaf| fits(leaf, entry));
        if leaves.len() > 0
            && let Some(leaf) = wanted.entries().iter().find_map(is_wanted)
        {
            return Subexpression::leaf(store, part, leaf, budget).map(Some);
        }
        for (left, right) in store.splits(part)? {
            if mask::size(left).max(mask::size(right)) > self.light {
                continue;
            }
            let lefts = store.fork(left, budget)?;
            let rights = store.fork(right, budget)?;
            if let Some([a, b, result]) =
                self.pairs([&lefts, &rights, wanted], self.glyphs).find()?
            {
                let a = self.written(left, a)?;
                let b = self.written(right, b)?;
                return Ok(Some(a.joined(b, &result.value, &store.algebra)));
            }
        }
        Ok(None)
    }

    /// The third end: a wanted value of the parent, from a step that takes nearly any value of the part.
    fn swallowed(&self, part: Mask, link: &Link) -> Limited<Option<Subexpression>> {
        let algebra = &self.store.algebra;
        let knowns = self.store.fork(link.known, self.budget)?;
        for result in self.wanted[&link.parent].0.units() {
            for known in knowns
                .units()
                .filter(|entry| algebra.swallows(&entry.value, link.known_is_left, &result.value))
            {
                let fits = |value: &Surd| {
                    let (left, right) = arranged(value, &known.value, link.known_is_left);
                    algebra.makes(left, right, &result.value)
                };
                if let Some(glyphs) = self.glyphs_beside(result, known)
                    && let Some(any) = self.some_value(part, fits, glyphs)?
                {
                    return self.step_up(any, link, known, result).map(Some);
                }
            }
        }
        Ok(None)
    }

    /// A value of a heavy part that passes a test. Most do, so its table is seldom filled.
    fn some_value(
        &self,
        part: Mask,
        fits: impl Fn(&Surd) -> bool,
        glyphs: u8,
    ) -> Limited<Option<Subexpression>> {
        let store = self.store;
        let budget = self.budget;
        if let Some((left, right)) = mask::most_even(store.splits(part)?) {
            let lefts = store.fork(left, budget)?;
            let rights = store.fork(right, budget)?;
            for (a, b) in
                lefts.entries().iter().flat_map(|a| rights.entries().iter().map(move |b| (a, b)))
            {
                budget.spend(1)?;
                let mut found = None;
                if a.glyphs.saturating_add(b.glyphs) <= glyphs {
                    store.algebra.results(&a.value, &b.value, |result| {
                        found = found.take().or(Some(result)
                            .filter(|result| store.algebra.scope.holds(result) && fits(result)))
                    });
                }
                if let Some(value) = found {
                    return Ok(Some(self.written(left, a)?.joined(
                        self.written(right, b)?,
                        &value,
                        &store.algebra,
                    )));
                }
            }
        }
        let table = store.fork(part, budget)?;
        let found =
            table.entries().iter().find(|entry| entry.glyphs <= glyphs && fits(&entry.value));
        found.map(|entry| self.written(part, entry)).transpose()
    }

    /// The fourth end: a wanted value of the parent, from a value that the part's summary passes.
    fn sifted(&self, part: Mask, link: &Link) -> Limited<Option<Subexpression>> {
        let SurdSearch { store, glyphs, budget, .. } = *self;
        let known = &*store.fork(link.known, budget)?;
        let summary = &*store.summary(part, budget)?;
        let wanted = &self.wanted[&link.parent].0;
        let known_is_left = link.known_is_left;
        let sifting = Sifting {
            wanted,
            known,
            known_is_left,
            summary,
            glyphs,
            algebra: &store.algebra,
            budget,
        };
        sifting.find(&mut |Lead { result, known, operand }| {
            let Some(glyphs) = self.glyphs_beside(result, known) else { return Ok(None) };
            let found = self.retrace(part, operand, glyphs)?;
            found.map(|found| self.step_up(found, link, known, result)).transpose()
        })
    }

    /// From a wanted value of a part, up to one of all the cards.
    fn climb(&self, part: Mask, found: Subexpression) -> Limited<Subexpression> {
        let algebra = &self.store.algebra;
        let (wanted, links) = &self.wanted[&part];
        if links.is_empty() {
            return Ok(found);
        }
        let value = algebra.held(found.value.clone());
        let glyphs = wanted.get(&value).expect("the value was wanted").glyphs;
        let closed = Filler::closed(value, algebra, Closure::Forwards, self.budget)?;
        for link in links {
            let knowns = self.store.fork(link.known, self.budget)?;
            let (left, right) = arranged(&closed, &*knowns, link.known_is_left);
            if let Some([a, b, result]) =
                self.pairs([left, right, &self.wanted[&link.parent].0], glyphs).find()?
            {
                let (operand, known) = arranged(a, b, link.known_is_left);
                let found =
                    self.step_up(found.led_to(&operand.value, algebra), link, known, result)?;
                return self.climb(link.parent, found);
            }
        }
        unreachable!("a value is wanted only for a step above it")
    }

    fn step_up(
        &self,
        heavy: Subexpression,
        link: &Link,
        known: &Entry,
        result: &Entry,
    ) -> Limited<Subexpression> {
        let (left, right) = arranged(heavy, self.written(link.known, known)?, link.known_is_left);
        Ok(left.joined(right, &result.value, &self.store.algebra))
    }

    /// How many glyphs two entries leave for a third.
    fn glyphs_beside(&self, a: &Entry, b: &Entry) -> Option<u8> {
        match self.glyphs {
            Scope::UNCOUNTED => Some(self.glyphs),
            most => most.checked_sub(a.glyphs.saturating_add(b.glyphs)),
        }
    }

    fn pairs<'t>(&'t self, tables: [&'t SurdTable; 3], glyphs: u8) -> PairSearch<'t> {
        PairSearch { tables, glyphs, algebra: &self.store.algebra, budget: self.budget }
    }
}
