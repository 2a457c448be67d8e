//! Ideas: formulas up to the parts that do nothing.
//!
//! A *cut* deletes a group of terms that sums to 0, or a group of factors whose product is 1 or
//! -1, anywhere in a formula. It also deletes an exponent that leaves its base's size as it is.
//! Formulas that can be cut to a common core are one idea.

use std::ops::Range;

use smallvec::SmallVec;

use super::formula::{Formulas, Kind, Operands, SignedFormula};
use crate::error::Limited;
use crate::game::{Number, Op};
use crate::limits::{Budget, Lease};

const FORMULAS_PER_CHECK: usize = 64;

pub(super) struct Ideas<'i> {
    formulas: &'i mut Formulas,
    /// For each formula that has been visited, where its cuts are in `cuts`.
    visited: Vec<Option<Range<usize>>>,
    cuts: Vec<SignedFormula>,
    /// A union-find forest over the formulas.
    parents: Vec<usize>,
    budget: &'i Budget<'i>,
    lease: Lease,
}

impl<'i> Ideas<'i> {
    pub fn new(formulas: &'i mut Formulas, budget: &'i Budget) -> Self {
        let visited = Vec::new();
        let cuts = Vec::new();
        let parents = Vec::new();
        Ideas { formulas, visited, cuts, parents, budget, lease: Lease::default() }
    }

    /// Links a formula with all that it can be cut to, and returns where its single cuts are.
    pub fn visit(&mut self, formula: usize) -> Limited<Range<usize>> {
        if self.formulas.all[formula].kind == Kind::Card {
            return Ok(0..0);
        }
        if let Some(Some(cuts)) = self.visited.get(formula) {
            return Ok(cuts.clone());
        }
        let cuts = self.single_cuts(formula)?;
        let range = self.cuts.len()..self.cuts.len() + cuts.len();
        self.cuts.extend_from_slice(&cuts);
        if self.visited.len() < self.formulas.all.len() {
            let room = self.formulas.all.len() + 16;
            self.visited.resize(room, None);
            self.parents.extend(self.parents.len()..room);
        }
        self.visited[formula] = Some(range.clone());
        if (formula + 1).is_multiple_of(FORMULAS_PER_CHECK) {
            self.budget.check()?;
            self.budget.resize(&mut self.lease, Formulas::BYTES_EACH * self.visited.len())?;
        }
        for cut in cuts {
            let idea = self.idea_of(formula);
            let other = self.idea_of(cut.formula());
            self.parents[idea] = other;
            self.visit(cut.formula())?;
        }
        Ok(range)
    }

    /// The formula that stands for all that are linked with this one.
    pub fn idea_of(&mut self, mut formula: usize) -> usize {
        while let Some(&parent) = self.parents.get(formula).filter(|&&parent| parent != formula) {
            self.parents[formula] = self.parents[parent];
            formula = parent;
        }
        formula
    }

    /// What one cut can make of a formula, each signed so that it has the same value.
    fn single_cuts(&mut self, formula: usize) -> Limited<Operands> {
        let whole = &self.formulas.all[formula];
        let kind = whole.kind;
        let parts = whole.parts.clone();
        let value = whole.value.clone();
        let rebuilt = |formulas: &mut Formulas, parts: &[SignedFormula], negated: bool| match kind {
            Kind::Sum => formulas.sum(parts, &value),
            Kind::Power => formulas.power(parts[0], parts[1], &value),
            _ => formulas.product(parts, negated, &value),
        };
        let mut cuts = Operands::new();
        let base = &self.formulas.all[parts[0].formula()].value;
        if kind == Kind::Power && base.abs() == value.abs() {
            cuts.push(parts[0].flipped_if(*base != value));
        }
        for (group, negated) in self.idle_groups(kind, &parts) {
            let kept = parts.iter().zip(0..).filter(|(_, place)| group >> place & 1 == 0);
            let kept: Operands = kept.map(|(part, _)| *part).collect();
            cuts.push(rebuilt(self.formulas, &kept, negated));
        }
        for (place, part) in parts.iter().enumerate() {
            for index in self.visit(part.formula())? {
                let cut = self.cuts[index];
                let mut parts = parts.clone();
                parts[place] = match kind {
                    Kind::Sum | Kind::Power => cut.flipped_if(part.is_flagged()),
                    _ => SignedFormula::new(cut.formula(), part.is_flagged()),
                };
                cuts.push(rebuilt(self.formulas, &parts, cut.is_flagged()));
            }
        }
        cuts.sort_unstable();
        cuts.dedup();
        Ok(cuts)
    }

    /// The groups, as masks, that do nothing or only negate. The whole is no such group.
    fn idle_groups(&self, kind: Kind, parts: &[SignedFormula]) -> SmallVec<[(usize, bool); 4]> {
        let (nothing, ops) = match kind {
            Kind::Sum => (Number::ZERO, [Op::Add, Op::Sub]),
            Kind::Power => return SmallVec::new(),
            _ => (Number::ONE, [Op::Mul, Op::Div]),
        };
        let mut totals = SmallVec::<[Number; 16]>::new();
        let mut idle = SmallVec::new();
        totals.push(nothing.clone());
        for group in 1..(1usize << parts.len()) - 1 {
            let part = parts[group.trailing_zeros() as usize];
            let op = ops[usize::from(part.is_flagged())];
            let value = &self.formulas.all[part.formula()].value;
            let total = totals[group & (group - 1)].apply(op, value).unwrap_or(Number::ZERO);
            if total.abs() == nothing {
                idle.push((group, total.is_negative()));
            }
            totals.push(total);
        }
        idle
    }
}
