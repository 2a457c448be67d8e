//! Undoes one step for every wanted value, and keeps only the operands that a summary passes.

use super::algebra::Algebra;
use super::fingerprint::{
    FINGERPRINTS_PER_PAIR, Fingerprint, Pairing, height_of, size_as_exponent,
};
use super::residue::Residue;
use super::summary::Summary;
use super::table::{Entry, SurdTable};
use crate::error::Limited;
use crate::game::{Op, Surd};
use crate::limits::Budget;

pub(super) struct Sifting<'s> {
    /// The results of the step, and its operands on one side.
    pub wanted: &'s SurdTable,
    pub known: &'s SurdTable,
    pub known_is_left: bool,
    /// That of the part on the other side.
    pub summary: &'s Summary,
    /// The most glyphs that a wanted and a known entry may have together.
    pub glyphs: u8,
    pub algebra: &'s Algebra,
    pub budget: &'s Budget<'s>,
}

/// An operand that makes a wanted result with a known one.
pub(super) struct Lead<'l> {
    pub result: &'l Entry,
    pub known: &'l Entry,
    pub operand: Surd,
}

type Visit<'v, 's, T> = &'v mut dyn FnMut(Lead<'s>) -> Limited<Option<T>>;

impl<'s> Sifting<'s> {
    /// Visits each lead that the summary passes, until `visit` finds something.
    pub fn find<T>(&self, visit: Visit<'_, 's, T>) -> Limited<Option<T>> {
        let fingerprints = [self.wanted.fingerprints(), self.known.fingerprints()];
        let rules = self.algebra.rules;
        let is_blind = !fingerprints.iter().all(|table| table.are_faithful);
        let pairing = Pairing { rules, glyphs: self.glyphs, height: self.summary.height };
        let passes = |residue, height| is_blind | self.summary.may_make(residue, height);
        let found = pairing.find(
            fingerprints.map(|table| &table.all[..]),
            self.budget,
            passes,
            |result, known| {
                let mut leads = Vec::new();
                self.undo(result, known, |op| op != Op::Pow, &mut leads);
                self.follow(leads, visit)
            },
        )?;
        if found.is_none() && rules.allows(Op::Pow) { self.among_powers(visit) } else { Ok(found) }
    }

    /// Residues cannot undo a power. But few pairs have an exact root or logarithm.
    fn among_powers<T>(&self, visit: Visit<'_, 's, T>) -> Limited<Option<T>> {
        let domain = self.algebra.rules.domain;
        let is_short =
            |entry: &&Fingerprint| domain.holds(self.wanted.entry_of(entry).value.radicand());
        let powers: Vec<&Fingerprint> =
            self.wanted.fingerprints().all.iter().filter(is_short).collect();
        for known in &self.known.fingerprints().all {
            self.budget.spend(1 + powers.len() / FINGERPRINTS_PER_PAIR)?;
            let is_exponent = size_as_exponent(&self.known.entry_of(known).value, domain).is_some();
            let mut leads = Vec::new();
            for power in powers
                .iter()
                .filter(|entry| entry.glyphs.saturating_add(known.glyphs) <= self.glyphs)
            {
                if is_exponent || power.log == 0.0 || power.exponent_over(known).is_some() {
                    self.undo(power, known, |op| op == Op::Pow, &mut leads);
                }
            }
            if let Some(found) = self.follow(leads, visit)? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn undo(
        &self,
        result: &Fingerprint,
        known: &Fingerprint,
        is_undone: fn(Op) -> bool,
        leads: &mut Vec<Lead<'s>>,
    ) {
        let result = self.wanted.entry_of(result);
        let known = self.known.entry_of(known);
        let side = (&known.value, self.known_is_left);
        let keep = |operand| leads.push(Lead { result, known, operand });
        self.algebra.operands(side, &result.value, self.summary.height, is_undone, keep);
    }

    fn follow<T>(&self, leads: Vec<Lead<'s>>, visit: Visit<'_, 's, T>) -> Limited<Option<T>> {
        if leads.is_empty() {
            return Ok(None);
        }
        self.budget.spend(leads.len())?;
        let residues = Residue::of_each(leads.iter().map(|lead| &lead.operand));
        for (lead, residue) in leads.into_iter().zip(residues) {
            // The summary has 0 and 1, which are their own squares.
            if (lead.operand.is_unit() || self.summary.may_make(residue, height_of(&lead.operand)))
                && let Some(found) = visit(lead)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}
