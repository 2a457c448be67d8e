//! Which streams make up the table of a subset.
//!
//! The sum `a + b + c` comes out of three splits: as `a + (b + c)`, `b + (a + c)` and `c + (a + b)`.
//! The first is enough. So the part with the lowest card, here `a`, is added to the other part only
//! where it is a single *term* (no sum itself), and multiplied only where it is a single *factor*.
//! That halves the candidates. Rules that restrict the steps may forbid `b + c` and allow `a + b`,
//! so under them every split is kept.

use super::stream::Stream;
use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::{SIX, Steps, Use};
use crate::limits::{Budget, Lease};
use crate::tables::{Magnitude, Memo, Signs, Table};

/// What the streams need besides the memo, in which every proper subset must have its table.
pub(super) struct Recipe<M: Magnitude> {
    mask: Mask,
    splits: Vec<Split<M>>,
    /// The subsets whose own values count too.
    subsets: Vec<Part<M>>,
    _lease: Lease,
}

struct Split<M: Magnitude> {
    few: Mask,
    few_has_lowest: bool,
    many: Part<M>,
    /// The terms and the factors of `many`, if it has the lowest card.
    by_role: Option<[Table<M>; 2]>,
}

/// A subset, with a sorted copy of its table unless that is sorted itself.
struct Part<M: Magnitude>(Mask, Option<Table<M>>);

fn table<'t, M: Magnitude>(tables: &'t Memo<M>, part: Mask) -> &'t Table<M> {
    tables.recall(part).expect("every part is filled first")
}

impl<M: Magnitude> Part<M> {
    fn new(tables: &Memo<M>, mask: Mask, budget: &Budget) -> Limited<Self> {
        let own = table(tables, mask);
        Ok(Part(mask, (!own.is_sorted()).then(|| own.sorted(budget)).transpose()?))
    }

    fn sorted<'t>(&'t self, tables: &'t Memo<M>) -> &'t Table<M> {
        self.1.as_ref().unwrap_or_else(|| table(tables, self.0))
    }
}

impl<M: Magnitude> Recipe<M> {
    pub fn new(tables: &Memo<M>, mask: Mask, uses: Use, budget: &Budget) -> Limited<Self> {
        let lowest = mask & mask.wrapping_neg();
        let has_lowest =
            |part: Mask, other: Mask| tables.steps() == Steps::Any && part & !other & lowest != 0;
        let mut splits = Vec::new();
        for (few, many) in tables.runs().splits(mask) {
            let part = Part::new(tables, many, budget)?;
            let in_role = |role| part.sorted(tables).in_role(role, budget);
            let by_role = match has_lowest(many, few) {
                true => Some([in_role(Signs::TERM)?, in_role(Signs::FACTOR)?]),
                false => None,
            };
            splits.push(Split { few, few_has_lowest: has_lowest(few, many), many: part, by_role });
        }
        let subsets =
            tables.runs().subsets(mask).take_while(|&own| uses == Use::Any && own != mask);
        let subsets = subsets.map(|own| Part::new(tables, own, budget)).collect::<Limited<_>>()?;
        let rows: usize = splits.iter().map(|split| table(tables, split.few).len()).sum();
        let _lease = budget.lease(SIX.len() * rows * size_of::<Stream<M>>())?;
        Ok(Recipe { mask, splits, subsets, _lease })
    }

    pub fn streams<'t>(&'t self, tables: &'t Memo<M>) -> Vec<Stream<'t, M>> {
        let own_values = self.subsets.iter().map(|subset| Stream::of_table(subset.sorted(tables)));
        let mut streams: Vec<_> = own_values.collect();
        for Split { few, few_has_lowest, many, by_role } in &self.splits {
            let [terms, factors] =
                by_role.as_ref().map_or([many.sorted(tables); 2], <[_; 2]>::each_ref);
            for a in table(tables, *few).iter() {
                if !few_has_lowest || a.signs.plays(Signs::TERM) {
                    streams.extend(Stream::sums(&a, terms));
                }
                if !few_has_lowest || a.signs.plays(Signs::FACTOR) {
                    streams.extend(Stream::products(&a, factors, tables.holds_target(self.mask)));
                }
            }
        }
        streams
    }
}
