//! Formulas: expressions up to the order and grouping of their sums and products.
//!
//! A sum is a sorted list of signed terms, a product a sorted list of factors with exponent 1 or
//! -1, and signs are pulled to the top. A power is never regrouped.
//! Each formula is stored once, so equality is an index.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use smallvec::SmallVec;

use crate::game::{Number, Op};

/// A formula and a flag: negated, or for a factor, inverted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct SignedFormula(u32);

impl SignedFormula {
    pub fn new(formula: usize, flagged: bool) -> SignedFormula {
        SignedFormula((formula as u32) << 1 | u32::from(flagged))
    }

    pub fn formula(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn is_flagged(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn flipped_if(self, condition: bool) -> SignedFormula {
        SignedFormula(self.0 ^ u32::from(condition))
    }
}

pub(super) type Operands = SmallVec<[SignedFormula; 6]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Card,
    Sum,
    Product,
    /// Its parts are the base, which is never flagged, and the exponent.
    Power,
}

pub(super) struct Formula {
    pub kind: Kind,
    pub parts: Operands,
    pub value: Number,
    /// It is its own negative, as `a - a` is.
    is_signless: bool,
}

pub(super) struct Formulas {
    pub all: Vec<Formula>,
    places: HashTable<u32>,
}

impl Formulas {
    /// A formula and its place in the index, with the spare room of growing vectors.
    pub const BYTES_EACH: usize = 2 * size_of::<Formula>();

    pub fn new() -> Formulas {
        Formulas { all: Vec::with_capacity(24), places: HashTable::with_capacity(28) }
    }

    /// The formula for a card, or for joined cards. All that are written alike share it.
    pub fn card(&mut self, value: &Number) -> SignedFormula {
        self.stored(Kind::Card, Operands::new(), false, false, value)
    }

    /// `left op right`, which has this value. The flags of all three mean "negated".
    pub fn step(
        &mut self,
        left: SignedFormula,
        op: Op,
        right: SignedFormula,
        value: &Number,
    ) -> SignedFormula {
        if op.is_additive() {
            return self.sum(&[left, right.flipped_if(op == Op::Sub)], value);
        }
        if op == Op::Pow {
            return self.power(left, right, value);
        }
        let factors = [
            SignedFormula::new(left.formula(), false),
            SignedFormula::new(right.formula(), op == Op::Div),
        ];
        self.product(&factors, left.is_flagged() != right.is_flagged(), value)
    }

    /// The sum of signed terms, which has this value.
    pub fn sum(&mut self, terms: &[SignedFormula], value: &Number) -> SignedFormula {
        if let [term] = terms {
            return *term;
        }
        let mut plus = self.flattened(terms, Kind::Sum);
        let signed = |term: SignedFormula, negated: bool| {
            let is_signless = self.all[term.formula()].is_signless;
            SignedFormula::new(term.formula(), !is_signless && term.is_flagged() != negated)
        };
        let mut minus = plus.clone();
        for (plus, minus) in plus.iter_mut().zip(&mut minus) {
            *plus = signed(*plus, false);
            *minus = signed(*minus, true);
        }
        plus.sort_unstable();
        minus.sort_unstable();
        let negated = minus < plus;
        let is_signless = minus == plus;
        self.stored(Kind::Sum, if negated { minus } else { plus }, negated, is_signless, value)
    }

    /// The product of factors, perhaps negated, which has this value.
    pub fn product(
        &mut self,
        factors: &[SignedFormula],
        negated: bool,
        value: &Number,
    ) -> SignedFormula {
        let mut factors = self.flattened(factors, Kind::Product);
        if let [factor] = factors[..]
            && !factor.is_flagged()
        {
            return factor.flipped_if(negated);
        }
        factors.sort_unstable();
        let is_signless = factors.iter().any(|factor| self.all[factor.formula()].is_signless);
        self.stored(Kind::Product, factors, negated, is_signless, value)
    }

    /// `base ^ exponent`, which has this value. An odd exponent passes the base's sign on.
    pub fn power(
        &mut self,
        base: SignedFormula,
        exponent: SignedFormula,
        value: &Number,
    ) -> SignedFormula {
        let of_base = &self.all[base.formula()];
        let of_exponent = &self.all[exponent.formula()];
        let negated = base.is_flagged() && of_exponent.value.is_odd();
        let is_signless = of_base.is_signless;
        let exponent = SignedFormula::new(
            exponent.formula(),
            exponent.is_flagged() && !of_exponent.is_signless,
        );
        let parts = Operands::from_slice(&[SignedFormula::new(base.formula(), false), exponent]);
        self.stored(Kind::Power, parts, negated, is_signless, value)
    }

    fn flattened(&self, parts: &[SignedFormula], kind: Kind) -> Operands {
        let mut flat = Operands::new();
        for &part in parts {
            match &self.all[part.formula()] {
                inner if inner.kind == kind => {
                    inner
                        .parts
                        .iter()
                        .for_each(|term| flat.push(term.flipped_if(part.is_flagged())));
                }
                _ => flat.push(part),
            }
        }
        flat
    }

    fn stored(
        &mut self,
        kind: Kind,
        parts: Operands,
        negated: bool,
        is_signless: bool,
        value: &Number,
    ) -> SignedFormula {
        let hash = |parts: &[SignedFormula], value: &Number| match parts {
            [] => FixedState::default().hash_one(value),
            _ => FixedState::default().hash_one(parts),
        };
        let all = &mut self.all;
        let is_it = |&place: &u32| {
            let known = &all[place as usize];
            known.kind == kind
                && known.parts == parts
                && (kind != Kind::Card || known.value == *value)
        };
        let rehash = |&place: &u32| hash(&all[place as usize].parts, &all[place as usize].value);
        let entry = self.places.entry(hash(&parts, value), is_it, rehash);
        let place = *entry.or_insert(all.len() as u32).get() as usize;
        if place == all.len() {
            let value = if negated { -value } else { value.clone() };
            all.push(Formula { kind, parts, value, is_signless });
        }
        SignedFormula::new(place, negated)
    }
}
