//! Sorted runs of results, computed on demand.
//!
//! For a fixed `a`, each operation is monotone in `b`. So a sorted table of `b` yields its results
//! in order, and any range of them can be found without computing the rest.

use std::ops::Range;

use crate::game::Number;
use crate::tables::operations::SignTable;
use crate::tables::{Magnitude, Operations, Signs, TunedTable, Value, count_while};

/// What a stream does with its fixed `a` and each `b`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Unchanged,
    Sum,
    GapAbove,
    GapBelow,
    Product,
    OverA,
    OverB,
}

impl Kind {
    /// Whether the results ascend as `b` descends.
    #[inline(always)]
    fn descends(self) -> bool {
        matches!(self, Kind::GapBelow | Kind::OverB)
    }
}

/// The results of one operation on `a` and part of a sorted table, by ascending magnitude.
#[derive(Clone)]
pub(super) struct Stream<'t, M> {
    a: Value<M>,
    kind: Kind,
    /// The signs of a result. A gap has two tables, by whether `a` or `b` is the larger.
    sign_tables: [SignTable; 2],
    magnitudes: &'t [M],
    signs: &'t [Signs],
}

impl<'t, M: Magnitude> Stream<'t, M> {
    /// The values of a sorted table themselves.
    pub fn of_table(table: &'t TunedTable<M>) -> Self {
        let magnitudes = table.magnitudes();
        let signs = table.signs();
        let a = Value::of(&Number::ZERO);
        let sign_tables = [SignTable::EMPTY; 2];
        Stream { a, kind: Kind::Unchanged, sign_tables, magnitudes, signs }
    }

    /// The streams of the sums and differences of `a` and each value of a sorted table.
    pub fn sums(operations: &Operations, a: &Value<M>, table: &'t TunedTable<M>) -> [Self; 3] {
        let below = table.magnitudes().partition_point(|b| *b < a.magnitude);
        let end = table.len();
        [(Kind::Sum, 0..end), (Kind::GapAbove, below..end), (Kind::GapBelow, 0..below)]
            .map(|(kind, part)| Stream::new(operations, a, kind, table, part))
    }

    /// The streams of their products and quotients, as `combine` makes them.
    pub fn products(
        operations: &Operations,
        a: &Value<M>,
        table: &'t TunedTable<M>,
        undoing: bool,
    ) -> [Self; 3] {
        let zeros = table.magnitudes().partition_point(M::is_zero);
        let end = table.len();
        let start = match (undoing, a.is_zero()) {
            (true, true) => end,
            (true, false) => zeros,
            (false, _) => 0,
        };
        let over_a = if a.is_zero() { end } else { start };
        [(Kind::Product, start), (Kind::OverA, over_a), (Kind::OverB, start.max(zeros))]
            .map(|(kind, start)| Stream::new(operations, a, kind, table, start..end))
    }

    fn new(
        operations: &Operations,
        a: &Value<M>,
        kind: Kind,
        table: &'t TunedTable<M>,
        part: Range<usize>,
    ) -> Self {
        let magnitudes = &table.magnitudes()[part.clone()];
        let signs = &table.signs()[part];
        let sign_tables = match kind {
            Kind::Unchanged | Kind::Sum => [operations.sum; 2],
            Kind::GapAbove | Kind::GapBelow => operations.gap,
            Kind::Product => [operations.product; 2],
            Kind::OverA => [operations.quotients[1]; 2],
            Kind::OverB => [operations.quotients[0]; 2],
        };
        Stream { a: a.clone(), kind, sign_tables, magnitudes, signs }
    }

    /// Whether the operators give any result a sign, if each `b` has some of these signs.
    pub fn has_signs(&self, b: Signs) -> bool {
        self.sign_tables[0].apply(self.a.signs, b) != Signs::NONE
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.magnitudes.len()
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn at(&self, place: usize) -> Value<M> {
        self.result(self.kind, place)
    }

    /// Moves the results below a bound from the stream to a vector.
    #[inline(always)]
    pub fn take_below(&mut self, bound: Option<&M>, taken: &mut Vec<Value<M>>) {
        // One loop for each kind, so that no loop has to ask which it is.
        macro_rules! by_kind {
            ($($kind:ident)*) => {
                match self.kind {
                    $(Kind::$kind => self.copy_below(Kind::$kind, bound, taken),)*
                }
            };
        }
        let count = by_kind!(Unchanged Sum GapAbove GapBelow Product OverA OverB);
        self.skip(count);
    }

    /// Drops the first results, which must be those that pass the test.
    pub fn skip_while(&mut self, is_early: impl Fn(&M) -> bool) {
        self.skip(count_while(self.len(), |place| is_early(&self.at(place).magnitude)));
    }

    /// Keeps only the first results, which must be those that pass the test.
    pub fn keep_while(&mut self, is_early: impl Fn(&M) -> bool) {
        let count = count_while(self.len(), |place| is_early(&self.at(place).magnitude));
        self.keep(if self.kind.descends() { self.len() - count..self.len() } else { 0..count });
    }

    #[inline(always)]
    fn copy_below(&self, kind: Kind, bound: Option<&M>, taken: &mut Vec<Value<M>>) -> usize {
        // A copy stays in registers while the results are written to memory.
        let stream = self.clone();
        let bound = bound.cloned();
        for place in 0..stream.len() {
            let result = stream.result(kind, place);
            if bound.as_ref().is_some_and(|bound| result.magnitude >= *bound) {
                return place;
            }
            taken.push(result);
        }
        self.len()
    }

    #[inline(always)]
    fn skip(&mut self, count: usize) {
        self.keep(if self.kind.descends() { 0..self.len() - count } else { count..self.len() });
    }

    #[inline(always)]
    fn keep(&mut self, rest: Range<usize>) {
        self.magnitudes = &self.magnitudes[rest.clone()];
        self.signs = &self.signs[rest];
    }

    #[inline(always)]
    fn result(&self, kind: Kind, place: usize) -> Value<M> {
        let place = if kind.descends() { self.len() - 1 - place } else { place };
        let a = &self.a.magnitude;
        let b = &self.magnitudes[place];
        let b_signs = self.signs[place];
        let value = |magnitude: M, table: SignTable, role: Signs| Value {
            magnitude,
            signs: table.apply(self.a.signs, b_signs) | role,
        };
        let quotient = |a: &M, b: &M| a.over(b).expect("streams leave out division by zero");
        match kind {
            Kind::Unchanged => Value { magnitude: b.clone(), signs: b_signs },
            Kind::Sum => value(a.plus(b), self.sign_tables[0], Signs::FACTOR),
            Kind::GapAbove | Kind::GapBelow => {
                let (gap, order) = a.gap(b);
                value(gap, SignTable::of_gap(self.sign_tables, order), Signs::FACTOR)
            }
            Kind::Product => value(a.times(b), self.sign_tables[0], Signs::TERM),
            Kind::OverA => value(quotient(b, a), self.sign_tables[0], Signs::TERM),
            Kind::OverB => value(quotient(a, b), self.sign_tables[0], Signs::TERM),
        }
    }
}
