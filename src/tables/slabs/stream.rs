//! Sorted runs of results, computed on demand.
//!
//! For a fixed `a`, each operation is monotone in `b`. So a sorted table of `b` yields its results
//! in order, and any range of them can be found without computing the rest.

use std::cmp::Ordering;
use std::ops::Range;

use crate::game::{Number, Steps};
use crate::tables::operations::SignTable;
use crate::tables::{
    Magnitude, Operations, Signs, TunedTable, Value, count_few_while, count_while,
};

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

    /// Where the `b` of a stream's result stands among so many.
    #[inline(always)]
    fn place_in_table(self, place: usize, len: usize) -> usize {
        if self.descends() { len - 1 - place } else { place }
    }

    #[inline(always)]
    fn magnitude<M: Magnitude>(self, a: &M, b: &M) -> M {
        match self {
            Kind::Unchanged => b.clone(),
            Kind::Sum => a.plus(b),
            Kind::GapAbove | Kind::GapBelow => a.gap(b).0,
            Kind::Product => a.times(b),
            Kind::OverA => b.over_nonzero(a),
            Kind::OverB => a.over_nonzero(b),
        }
    }
}

/// Compiles a body once for each kind, so that no loop in it has to ask which it is.
macro_rules! by_kind {
    ($kind:expr, $name:ident => $body:expr) => {
        by_kind!($kind, $name => $body; Unchanged Sum GapAbove GapBelow Product OverA OverB)
    };
    ($kind:expr, $name:ident => $body:expr; $($each:ident)*) => {
        match $kind {
            $(Kind::$each => {
                const $name: Kind = Kind::$each;
                $body
            })*
        }
    };
}

/// The results of one operation on `a` and part of a sorted table, by ascending magnitude.
#[derive(Clone)]
pub(super) struct Stream<'t, M> {
    a: M,
    kind: Kind,
    /// The signs of a result for each set of signs of `b`.
    result_signs: [Signs; 4],
    magnitudes: &'t [M],
    signs: &'t [Signs],
}

impl<'t, M: Magnitude> Stream<'t, M> {
    /// The values of a sorted table themselves.
    pub fn of_table(table: &'t TunedTable<M>) -> Self {
        let zero = Value::of(&Number::ZERO);
        Stream::new(&zero, Kind::Unchanged, SignTable::EMPTY, table, 0..table.len())
    }

    /// The streams of the sums and differences of `a` and each value of a sorted table.
    pub fn sums(operations: &Operations, a: &Value<M>, table: &'t TunedTable<M>) -> [Self; 4] {
        let below = table.magnitudes().partition_point(|b| *b < a.magnitude);
        let above = below + usize::from(table.magnitudes().get(below) == Some(&a.magnitude));
        let gap = |order: Ordering| SignTable::of_gap(operations.gap, order);
        [
            Stream::new(a, Kind::Sum, operations.sum, table, 0..table.len()),
            Stream::new(a, Kind::GapAbove, gap(Ordering::Less), table, above..table.len()),
            Stream::new(a, Kind::GapAbove, gap(Ordering::Equal), table, below..above),
            Stream::new(a, Kind::GapBelow, gap(Ordering::Greater), table, 0..below),
        ]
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
        let [a_over_b, b_over_a] = operations.quotients;
        [
            Stream::new(a, Kind::Product, operations.product, table, start..end),
            Stream::new(a, Kind::OverA, b_over_a, table, over_a..end),
            Stream::new(a, Kind::OverB, a_over_b, table, start.max(zeros)..end),
        ]
    }

    #[inline]
    fn new(
        a: &Value<M>,
        kind: Kind,
        sign_table: SignTable,
        table: &'t TunedTable<M>,
        part: Range<usize>,
    ) -> Self {
        let is_sum = matches!(kind, Kind::Sum | Kind::GapAbove | Kind::GapBelow);
        let signs_if = |b: Signs| {
            let signs = sign_table.apply(a.signs, b);
            if is_sum { signs.of_sum() } else { signs.of_product() }
        };
        Stream {
            a: a.magnitude.clone(),
            kind,
            result_signs: [Signs::NONE, Signs::PLUS, Signs::MINUS, Signs::BOTH].map(signs_if),
            magnitudes: &table.magnitudes()[part.clone()],
            signs: &table.signs()[part],
        }
    }

    /// Whether the operators give any result a sign, if each `b` has some of these signs.
    pub fn has_signs(&self, b: Signs) -> bool {
        self.signs_with(b).meets(Signs::BOTH)
    }

    #[inline(always)]
    fn signs_with(&self, b: Signs) -> Signs {
        self.result_signs[usize::from(b.bits())]
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.magnitudes.len()
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The magnitude of one of the results.
    pub fn at(&self, place: usize) -> M {
        let b = &self.magnitudes[self.kind.place_in_table(place, self.len())];
        self.kind.magnitude(&self.a, b)
    }

    /// Takes the first results off the stream, as a stream of their own. They must be those that pass
    /// the test.
    #[inline(always)]
    fn split_off_while(&mut self, is_early: impl Fn(&M) -> bool) -> Self {
        let len = self.len();
        let count = by_kind!(self.kind, KIND => count_few_while(
            len,
            #[inline(always)]
            |place| is_early(&KIND.magnitude(&self.a, &self.magnitudes[KIND.place_in_table(place, len)]))
        ));
        self.split_off(count)
    }

    #[inline(always)]
    fn split_off(&mut self, count: usize) -> Self {
        let len = self.len();
        let (taken, rest) = match self.kind.descends() {
            true => (len - count..len, 0..len - count),
            false => (0..count, count..len),
        };
        let mut first = self.clone();
        first.keep(taken);
        self.keep(rest);
        first
    }

    /// [`split_off_while`](Stream::split_off_while), for the results below a bound.
    pub fn split_off_below(&mut self, bound: Option<&M>) -> Self {
        self.split_off_while(|result| bound.is_none_or(|bound| result < bound))
    }

    /// The same with a result that equals the bound.
    pub fn split_off_up_to(&mut self, bound: &M) -> Self {
        self.split_off(count_while(self.len(), |place| self.at(place) <= *bound))
    }

    /// The same for the results whose keys lie below a key.
    pub fn split_off_below_key(&mut self, key: f64) -> Self {
        self.split_off_while(|result| result.key().0 < key)
    }

    /// Adds the results to a vector, in any order. Under a `filter`, only those that a step may make.
    pub fn copy_to(&self, values: &mut Vec<Value<M>>, filter: Option<Steps>) {
        // A copy stays in registers while the results are written to memory.
        let stream = self.clone();
        let start = values.len();
        by_kind!(self.kind, KIND => {
            values.extend(stream.magnitudes.iter().zip(stream.signs).map(|(b, &signs)| Value {
                magnitude: KIND.magnitude(&stream.a, b),
                signs: if KIND == Kind::Unchanged { signs } else { stream.signs_with(signs) },
            }))
        });
        let Some(steps) = filter.filter(|_| self.kind != Kind::Unchanged) else { return };
        let mut kept = start;
        for place in start..values.len() {
            if values[place].signs.meets(Signs::BOTH)
                && let Some(result) = values[place].clone().allowed(steps)
            {
                values[kept] = result;
                kept += 1;
            }
        }
        values.truncate(kept);
    }

    #[inline(always)]
    fn keep(&mut self, rest: Range<usize>) {
        self.magnitudes = &self.magnitudes[rest.clone()];
        self.signs = &self.signs[rest];
    }
}
