//! The graph of ways from the tuned tables: the walk without its early exit.
//!
//! With no negative card or target, it leaves out the ways that pass through a negative number.
//! Each of them only rearranges one that does not.

use hashbrown::HashTable;
use smallvec::SmallVec;

use super::{Edge, Extent, SolutionGraph};
use crate::dp::mask::{self, Mask};
use crate::error::Limited;
use crate::game::{Domain, Number, Puzzle, SIX, Steps, arranged};
use crate::limits::Budget;
use crate::search::walk;
use crate::tables::{Magnitude, Signs, SymmetricRules, Tier, TunedDp, Value, mix, with_tier};

pub(super) fn build(
    puzzle: &Puzzle,
    rules: SymmetricRules,
    Extent { enough, most_cards }: Extent,
    budget: &Budget,
) -> Limited<SolutionGraph> {
    let cards = puzzle.hand().sorted();
    let target = puzzle.target();
    let numbers = || cards.iter().chain([target]);
    // For `0 * x`, the walk goes down from every value `x` of all the other cards.
    with_tier!(Tier::for_walk(&cards, target, cards.len() - 1, rules.steps()), M => {
        let tables = TunedDp::<M>::new(&cards, rules, budget)?;
        let signs = if numbers().any(Number::is_negative) { Signs::BOTH } else { Signs::PLUS };
        let mut builder = Builder {
            tables: &tables,
            budget,
            tabled: walk::tabled_size(cards.len()),
            signs,
            enough,
            known: HashTable::with_capacity(14),
            graph: SolutionGraph { nodes: Vec::with_capacity(16), edges: Vec::with_capacity(16), ..SolutionGraph::default() },
        };
        let subsets = tables.runs().usable(tables.all(), rules.uses())?;
        for subset in subsets.into_iter().take_while(|&subset| mask::size(subset) <= most_cards) {
            let is_allowed = mask::size(subset) == 1 || rules.steps().allows(target);
            if is_allowed && let Some(root) = builder.node(subset, Value::of(target))? {
                builder.graph.roots.push(root);
            }
            if builder.graph.roots.len() >= enough {
                builder.graph.is_partial = true;
                break;
            }
        }
        Ok(builder.graph)
    })
}

struct Builder<'b, M: Magnitude> {
    tables: &'b TunedDp<M>,
    budget: &'b Budget<'b>,
    tabled: usize,
    signs: Signs,
    enough: usize,
    known: HashTable<(Mask, Value<M>, usize)>,
    graph: SolutionGraph,
}

impl<M: Magnitude> Builder<'_, M> {
    /// The node for a subset and one number, if the subset makes it.
    fn node(&mut self, mask: Mask, wanted: Value<M>) -> Limited<Option<usize>> {
        let signs = if wanted.is_zero() { Signs::BOTH } else { wanted.signs & Signs::BOTH };
        let wanted = Value { signs, ..wanted };
        let hash = |mask: Mask, value: &Value<M>| mix(mask) ^ value.magnitude.hash();
        let is_it = |(known_mask, value, _): &(Mask, Value<M>, usize)| {
            *known_mask == mask && value.signs == signs && value.magnitude == wanted.magnitude
        };
        if let Some(&(_, _, node)) = self.known.find(hash(mask, &wanted), is_it) {
            return Ok(Some(node));
        }

        let mut edges = SmallVec::<[Edge; 8]>::new();
        let value = match mask::size(mask) {
            1 => wanted.numbers().find(|number| number == self.tables.leaf(mask)),
            _ => self.last_steps(mask, &wanted, &mut edges)?,
        };
        let Some(value) = value else { return Ok(None) };
        let node = self.graph.push(value, mask::size(mask), None, &edges, self.budget)?;
        self.known.insert_unique(hash(mask, &wanted), (mask, wanted, node), |e| hash(e.0, &e.1));
        Ok(Some(node))
    }

    /// Collects the steps that make `wanted`, and returns it as a number if there are any.
    fn last_steps(
        &mut self,
        mask: Mask,
        wanted: &Value<M>,
        edges: &mut SmallVec<[Edge; 8]>,
    ) -> Limited<Option<Number>> {
        let tables = self.tables;
        let budget = self.budget;
        let mut number = None;
        let mut pairs = 0;
        'splits: for (few, many) in tables.runs().splits(mask) {
            let is_tabled = mask::size(many) <= self.tabled;
            let known = is_tabled.then(|| tables.fork(many, budget)).transpose()?;
            let steps = if mask::size(many) == 1 { Steps::Any } else { tables.steps() };
            for a in tables.fork(few, budget)?.iter() {
                pairs += 1;
                let mut leads = SmallVec::<[Value<M>; 5]>::new();
                if a.is_zero() && wanted.is_zero() {
                    leads.extend(tables.fork(many, budget)?.iter());
                } else {
                    walk::undo(wanted, &a, known, steps, |b| {
                        match leads.iter_mut().find(|lead| lead.magnitude == b.magnitude) {
                            Some(lead) => lead.signs = lead.signs | b.signs,
                            None => leads.push(b),
                        }
                    });
                }
                for b in &leads {
                    self.join((few, &a), (many, b), (wanted, &mut number), edges)?;
                    if edges.len() >= self.enough {
                        self.graph.is_partial = true;
                        break 'splits;
                    }
                }
            }
        }
        budget.spend(pairs)?;
        Ok(number.filter(|_| !edges.is_empty()))
    }

    /// Adds an edge for each step that makes the wanted number from `a` and `b`.
    fn join(
        &mut self,
        (few, a): (Mask, &Value<M>),
        (many, b): (Mask, &Value<M>),
        (wanted, number): (&Value<M>, &mut Option<Number>),
        edges: &mut SmallVec<[Edge; 8]>,
    ) -> Limited<()> {
        for b in b.each_of(self.signs) {
            let Some(b_node) = self.node(many, b)? else { continue };
            for a in a.each_of(self.signs) {
                // Equal subsets meet each pair of their values twice.
                let a_node = self.node(few, a)?.filter(|&a_node| few != many || a_node <= b_node);
                let Some(a_node) = a_node else { continue };
                if number.is_none() {
                    *number = wanted.numbers().next();
                }
                for (op, traded) in
                    SIX.into_iter().filter(|&(_, traded)| !traded || a_node != b_node)
                {
                    let (left, right) = arranged(b_node, a_node, traded);
                    let [x, y] = [left, right].map(|node| &self.graph.nodes[node].value);
                    if number.as_ref().is_some_and(|number| x.makes(op, y, number, Domain::USUAL)) {
                        edges.push(Edge { left, op, right });
                    }
                }
            }
        }
        Ok(())
    }
}
