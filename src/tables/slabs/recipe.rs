//! Which streams make up the table of a subset.
//!
//! The sum `a + b + c` comes out of three splits: as `a + (b + c)`, `b + (a + c)` and `c + (a + b)`.
//! The first is enough. So the part with the lowest card, here `a`, is added to the other part only
//! where it is a single *term* (no sum itself), and multiplied only where it is a single *factor*.
//! That halves the candidates. It rests on `Facts::regroups_sums` and its twin for products:
//! a cap, for one, may forbid `b + c` and allow `a + b`.

use super::stream::Stream;
use crate::dp::mask::Mask;
use crate::error::Limited;
use crate::game::{Number, Op, SIX, Steps, Use};
use crate::limits::{Budget, Lease};
use crate::tables::{Magnitude, Memo, Moves, Signs, Table};

/// What the streams need besides the memo, in which every proper subset must have its table.
pub(super) struct Recipe<M: Magnitude> {
    mask: Mask,
    pairings: Vec<Pairing<M>>,
    /// The subsets whose own values count too.
    subsets: Vec<Part<M>>,
    /// The joined cards and the powers, ascending.
    extras: Table<M>,
    /// Whether every sum and gap has a sign, as it does with both `+` and `-`.
    all_have_signs: bool,
    /// The rule for steps, or `None` if every result of the streams is legal.
    pub filter: Option<Steps>,
    _lease: Lease,
}

/// One split. Each array has an entry for its sums and one for its products.
struct Pairing<M: Magnitude> {
    few: Mask,
    many: Part<M>,
    moves: Moves,
    /// Whether only the terms, and only the factors, of `few` take part.
    few_is_single: [bool; 2],
    /// The terms and the factors of `many`, if only those take part.
    singles: [Option<Table<M>>; 2],
}

const ROLES: [Signs; 2] = [Signs::TERM, Signs::FACTOR];

/// A subset, with a sorted copy of its table unless that is sorted itself.
struct Part<M: Magnitude>(Mask, Option<Table<M>>);

fn table<'t, M: Magnitude>(tables: &'t Memo<M>, part: Mask) -> &'t Table<M> {
    tables.recall(part).expect("every part is filled first")
}

impl<M: Magnitude> Part<M> {
    fn new(tables: &Memo<M>, mask: Mask, budget: &Budget) -> Limited<Self> {
        Ok(Part(mask, table(tables, mask).sorted_copy(budget)?))
    }

    fn sorted<'t>(&'t self, tables: &'t Memo<M>) -> &'t Table<M> {
        self.1.as_ref().unwrap_or_else(|| table(tables, self.0))
    }
}

impl<M: Magnitude> Recipe<M> {
    pub fn new(tables: &Memo<M>, mask: Mask, uses: Use, budget: &Budget) -> Limited<Self> {
        let (lowest, facts) = (mask & mask.wrapping_neg(), tables.rules().facts());
        // Undoing the steps of other rules gives moves that the facts say nothing about.
        let may_regroup = facts.is_symmetric || !tables.holds_target(mask);
        let is_single = |part: Mask, other: Mask| {
            let has_lowest = may_regroup && part & !other & lowest != 0;
            [facts.regroups_sums && has_lowest, facts.regroups_products && has_lowest]
        };
        let (mut pairings, mut extras) = (Vec::new(), Table::for_pairs(2));
        for split in tables.splits(mask) {
            let (few, many) = (split.few, Part::new(tables, split.many, budget)?);
            let mut singles = [None, None];
            for kind in (0..2).filter(|&kind| is_single(split.many, few)[kind]) {
                singles[kind] = Some(many.sorted(tables).in_role(ROLES[kind], budget)?);
            }
            let (moves, few_is_single) = (tables.moves(split), is_single(few, split.many));
            pairings.push(Pairing { few, many, moves, few_is_single, singles });
            tables.extra_results(split, budget, |extra: Number| {
                match tables.rules().allows_result(&extra) {
                    true => extras.insert_number(&extra, budget),
                    false => Ok(()),
                }
            })?;
        }
        tables.joined(mask, budget, |joined| extras.insert_number(&joined, budget))?;
        let extras =
            if extras.len() == 0 { Table::ascending() } else { Table::union(&[&extras], budget)? };

        let subsets =
            tables.runs().subsets(mask).take_while(|&own| uses == Use::Any && own != mask);
        let subsets = subsets.map(|own| Part::new(tables, own, budget)).collect::<Limited<_>>()?;
        let rows: usize = pairings.iter().map(|pairing| table(tables, pairing.few).len()).sum();
        let _lease = budget.lease(SIX.len() * rows * size_of::<Stream<M>>())?;
        let rules = tables.rules();
        let all_have_signs = may_regroup && rules.allows(Op::Add) && rules.allows(Op::Sub);
        let filter = Some(rules.steps()).filter(|&steps| steps != Steps::Any || !all_have_signs);
        Ok(Recipe { mask, pairings, subsets, extras, all_have_signs, filter, _lease })
    }

    pub fn streams<'t>(&'t self, tables: &'t Memo<M>) -> Vec<Stream<'t, M>> {
        let mut streams = Vec::new();
        for Pairing { few, many, moves, few_is_single, singles } in &self.pairings {
            let [terms, factors] =
                singles.each_ref().map(|own| own.as_ref().unwrap_or(many.sorted(tables)));
            let signs = match self.all_have_signs {
                false => {
                    many.sorted(tables).signs().iter().fold(Signs::NONE, |all, &own| all | own)
                }
                true => Signs::BOTH,
            };
            let is_useful = |stream: &Stream<M>| stream.has_signs(signs);
            for a in table(tables, *few).iter() {
                if !few_is_single[0] || a.signs.plays(Signs::TERM) {
                    streams.extend(Stream::sums(moves, &a, terms).into_iter().filter(is_useful));
                }
                if !few_is_single[1] || a.signs.plays(Signs::FACTOR) {
                    let undoing = tables.holds_target(self.mask);
                    streams.extend(
                        Stream::products(moves, &a, factors, undoing).into_iter().filter(is_useful),
                    );
                }
            }
        }
        if let Some(cap) = &tables.filter().cap {
            streams.iter_mut().for_each(|stream| stream.keep_while(|result| result <= cap));
        }
        let own_values = self.subsets.iter().map(|subset| subset.sorted(tables));
        let extras = Some(&self.extras).filter(|extras| extras.len() > 0);
        streams.splice(0..0, own_values.chain(extras).map(Stream::of_table));
        streams
    }
}
