//! What is known of each target. A million of them take two bytes each, and any expressions.

use hashbrown::HashMap;

use crate::error::Limited;
use crate::game::{Expr, Number};
use crate::limits::{Budget, Lease};
use crate::search::layers::Layers;

pub(crate) enum Targets {
    Range { first: i64, len: usize },
    List(Vec<Number>),
}

impl Targets {
    pub fn len(&self) -> usize {
        match self {
            Targets::Range { len, .. } => *len,
            Targets::List(targets) => targets.len(),
        }
    }

    pub fn get(&self, place: usize) -> Number {
        match self {
            Targets::Range { first, .. } => (first + place as i64).into(),
            Targets::List(targets) => targets[place].clone(),
        }
    }

    #[inline]
    pub fn integer(&self, place: usize) -> Option<i64> {
        match self {
            Targets::Range { first, .. } => Some(first + place as i64),
            Targets::List(targets) => targets[place].to_i64(),
        }
    }

    /// The target, if [`Layers`] can have it.
    #[inline]
    pub fn small_natural(&self, place: usize) -> Option<usize> {
        let integer = usize::try_from(self.integer(place)?).ok()?;
        (1..=Layers::HIGHEST_TOP).contains(&integer).then_some(integer)
    }
}

pub(crate) struct Ledger {
    pub targets: Targets,
    /// The cards of the best solution so far, or `ENDLESS`.
    best: Vec<u8>,
    /// It is proved that no solution has fewer cards. `ENDLESS` means that there is none.
    at_least: Vec<u8>,
    pub keeps_expressions: bool,
    /// The solutions that a search has found. The others are written from the layers when they are read.
    expressions: HashMap<usize, Expr>,
    pub(super) layers: Option<Layers>,
    bytes: usize,
    lease: Lease,
}

const ENDLESS: u8 = u8::MAX;

impl Ledger {
    pub fn new(targets: Targets, keeps_expressions: bool) -> Ledger {
        let len = targets.len();
        Ledger {
            targets,
            best: vec![ENDLESS; len],
            at_least: vec![1; len],
            keeps_expressions,
            expressions: HashMap::new(),
            layers: None,
            bytes: 2 * len,
            lease: Lease::default(),
        }
    }

    #[inline]
    pub fn best(&self, place: usize) -> Option<usize> {
        Some(self.best[place]).filter(|&best| best != ENDLESS).map(usize::from)
    }

    /// `None` if no number of cards will do.
    #[inline]
    pub fn at_least(&self, place: usize) -> Option<usize> {
        Some(self.at_least[place]).filter(|&least| least != ENDLESS).map(usize::from)
    }

    #[inline]
    pub fn is_settled(&self, place: usize) -> bool {
        self.at_least[place] == self.best[place]
    }

    /// Whether so many cards are the next to try for a target.
    pub(super) fn is_due(&self, place: usize, size: usize) -> bool {
        !self.is_settled(place) && self.at_least(place) == Some(size)
    }

    pub fn expression(&self, place: usize) -> Option<Expr> {
        self.best(place).filter(|_| self.keeps_expressions)?;
        let from_layers =
            || Some(self.layers.as_ref()?.expression(self.targets.small_natural(place)?));
        self.expressions.get(&place).cloned().or_else(from_layers)
    }

    /// Notes that so many cards make a target, and no fewer do.
    #[inline]
    pub(super) fn settle(&mut self, place: usize, size: u8) {
        self.best[place] = size;
        self.at_least[place] = size;
    }

    pub(super) fn refute(&mut self, place: usize) {
        self.settle(place, ENDLESS);
    }

    /// Notes that neither so many cards nor fewer make a target.
    pub(super) fn miss(&mut self, place: usize, size: usize) {
        self.at_least[place] = size as u8 + 1;
    }

    /// Notes a solution, which is better than any before it.
    pub(super) fn improve(&mut self, place: usize, found: Expr, budget: &Budget) -> Limited<()> {
        /// A card, an operator and a sign, in a vector with room to spare.
        const BYTES_PER_CARD: usize = 80;
        let cards = found.cards().count();
        if cards >= ENDLESS.into() {
            return Ok(());
        } else if self.keeps_expressions {
            self.bytes += BYTES_PER_CARD * cards;
            // The map holds its old room and twice as much while it grows.
            budget.resize(&mut self.lease, self.bytes + 3 * self.expressions.allocation_size())?;
            let worse = self.expressions.insert(place, found);
            self.bytes -= worse.map_or(0, |worse| BYTES_PER_CARD * worse.cards().count());
        }
        self.best[place] = cards as u8;
        Ok(())
    }
}
