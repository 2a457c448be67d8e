//! The fewest cards for every integer up to a top, from an endless supply of positive integers.
//!
//! *Layer* `k` has the integers that take exactly `k` cards. A shortest expression is made of shortest
//! parts, so each layer comes from the pairs of two earlier ones, and an integer needs just one byte.
//! Few pairs matter: a result must be at least the lowest integer that is still open. For 1s this is
//! Fuller's sieve for A005245, turned around so that it goes by cards and not by integers.

use hashbrown::HashMap;

use crate::error::Limited;
use crate::game::{Expr, Hand, Joined, Number, Op, Rules, Steps, arranged};
use crate::limits::{Budget, Lease};
use crate::tables::Chosen;

const OPEN: u8 = u8::MAX;
/// Up to eight cards, and their place in a map or a list.
const BYTES_PER_SPELLING: usize = 200;

pub(crate) struct Layers {
    rules: Rules,
    cards: Vec<u64>,
    /// The highest target. With `-`, the counts go on beyond it.
    top: usize,
    /// The fewest cards of each integer, or `OPEN`.
    counts: Vec<u8>,
    /// The integers of each layer, ascending.
    layers: Vec<Vec<u32>>,
    /// A bound on what so many cards make.
    largest: Vec<u64>,
    /// The cards of each integer that is best written without a step.
    spelled: HashMap<u32, Vec<Number>>,
    /// The longest series of cards so far that spell a number within the counts.
    last_spelled: Vec<Vec<Number>>,
    /// Every value is a multiple of this.
    stride: usize,
    /// No lower integer can be in a later layer.
    lowest_open: usize,
    lease: Lease,
}

impl Layers {
    /// With a higher top, a search for each target is the better way.
    pub const HIGHEST_TOP: usize = 1 << 24;

    /// With `+` beside `-`, a positive value needs no step that is negative or zero. So the rule for
    /// steps cannot bind, and nor can the order of one kind of card.
    pub fn suits(cards: &[Number], rules: Rules) -> bool {
        let is_small =
            |card: &Number| Steps::Natural.allows(card) && card.is_within(u32::MAX.into());
        cards.iter().all(is_small)
            && rules.allows(Op::Add)
            && !(rules.allows(Op::Div) || rules.allows(Op::Pow) || rules.has_glyphs())
            && rules.max_step().is_none()
            && !(rules.is_in_order() && cards.len() > 1)
    }

    pub fn new(cards: &[Number], rules: Rules, top: usize, budget: &Budget) -> Limited<Layers> {
        /// What is taken off a value may be larger than a low top.
        const LEAST_ROOM: usize = 1 << 12;
        let room = if rules.allows(Op::Sub) { top.max(LEAST_ROOM) } else { 0 };
        let cards: Vec<u64> = cards.iter().flat_map(u64::try_from).collect();
        let common = cards.iter().copied().reduce(dashu_base::Gcd::gcd);
        Ok(Layers {
            lease: budget.lease(top + room)?,
            rules,
            top,
            counts: vec![OPEN; top + room + 1],
            layers: vec![Vec::new()],
            largest: vec![0],
            spelled: HashMap::new(),
            last_spelled: vec![Vec::new()],
            stride: common.unwrap_or(1) as usize,
            lowest_open: 0,
            cards,
        })
    }

    /// How many layers there are. An integer that is in none of them takes more cards.
    pub fn len(&self) -> usize {
        self.layers.len() - 1
    }

    pub fn count(&self, integer: usize) -> Option<u8> {
        Some(self.counts[integer]).filter(|&count| count != OPEN)
    }

    /// Whether a later layer may have an integer.
    pub fn is_open(&self, integer: usize) -> bool {
        integer >= self.lowest_open
            && self.counts[integer] == OPEN
            && integer.is_multiple_of(self.stride)
    }

    /// Adds a layer, unless a shortest expression of that size could pass through a number beyond the counts.
    ///
    /// A part of `j` of its `k` cards is at most what `j` cards make, and at most the target plus what the
    /// other cards make. One of the two has at most half of the cards.
    pub fn grow(&mut self, budget: &Budget) -> Limited<bool> {
        let size = self.layers.len();
        let detour = if self.rules.allows(Op::Sub) { self.largest[size / 2] } else { 0 };
        let end = self.counts.len();
        if size > Hand::MAX_CARDS || detour.saturating_add(self.top as u64) >= end as u64 {
            return Ok(false);
        }
        self.add_spelled(size, budget)?;
        for few in 1..=size / 2 {
            self.add_steps(few, size - few, budget)?;
        }
        self.largest.push(self.largest_of(size));

        let reached = end.min(usize::try_from(self.largest[size]).unwrap_or(end).saturating_add(1));
        let start = self.lowest_open.min(reached);
        let mut layer = Vec::new();
        for (block, first) in
            self.counts[start..reached].chunks(Chosen::MOST).zip((start..).step_by(Chosen::MOST))
        {
            let chosen = Chosen::among(block, |count| usize::from(count) == size);
            layer.extend(chosen.ascending().map(|place| (first + place) as u32));
        }
        self.layers.push(layer);
        let integers: usize = self.layers.iter().map(Vec::capacity).sum();
        budget.resize(
            &mut self.lease,
            end + integers * size_of::<u32>() + self.spelled.len() * BYTES_PER_SPELLING,
        )?;

        // Without `-`, each card adds at least the least card to a value, unless that is 1.
        let least = self.cards.iter().copied().min().filter(|&least| least > 1);
        let least = least
            .filter(|_| !self.rules.allows(Op::Sub))
            .map_or(1, |least| least * (size as u64 + 1));
        let from =
            self.lowest_open.max(least.min(end as u64) as usize).next_multiple_of(self.stride);
        let mut later = (from..end).step_by(self.stride);
        self.lowest_open = later.find(|&integer| self.counts[integer] == OPEN).unwrap_or(end);
        Ok(true)
    }

    fn largest_of(&self, size: usize) -> u64 {
        let card = self.cards.iter().copied().max().unwrap_or(0);
        let spelled = match size {
            1 => card,
            _ if self.rules.joins() => 10u64.saturating_pow(size as u32 * (card.ilog10() + 1)),
            _ => 0,
        };
        let by_a_step = (1..size).map(|few| {
            let a = self.largest[few];
            let b = self.largest[size - few];
            a.saturating_add(b).max(if self.rules.allows(Op::Mul) {
                a.saturating_mul(b)
            } else {
                0
            })
        });
        by_a_step.fold(spelled, u64::max)
    }

    /// The cards themselves, and in later layers the numbers that they make side by side.
    fn add_spelled(&mut self, size: usize, budget: &Budget) -> Limited<()> {
        let starts = std::mem::take(&mut self.last_spelled);
        for start in starts.iter().filter(|_| size == 1 || self.rules.joins()) {
            budget.spend_on_chores(self.cards.len())?;
            for &card in &self.cards {
                let cards = [&start[..], &[card.into()]].concat();
                let value =
                    cards.iter().fold(Number::ZERO, |value, card| Joined::append(&value, card));
                let value = usize::try_from(value).unwrap_or(usize::MAX);
                let Some(count) = self.counts.get_mut(value) else { continue };
                if *count == OPEN {
                    *count = size as u8;
                    self.spelled.insert(value as u32, cards.clone());
                }
                self.last_spelled.push(cards);
            }
            budget.resize(
                &mut self.lease,
                self.counts.len() + self.last_spelled.len() * 2 * BYTES_PER_SPELLING,
            )?;
        }
        Ok(())
    }

    /// Counts the open results of the steps on two layers.
    fn add_steps(&mut self, few: usize, many: usize, budget: &Budget) -> Limited<()> {
        let size = (few + many) as u8;
        let low = self.lowest_open.max(1);
        let high = self.counts.len() - 1;
        let others = &self.layers[many][..];
        let between = |low: usize, high: usize| {
            let from_low = &others[others.partition_point(|&b| (b as usize) < low)..];
            &from_low[..from_low.partition_point(|&b| b as usize <= high)]
        };
        let counts = &mut self.counts[..];
        for a in self.layers[few].iter().map(|&a| a as usize) {
            let mut pairs = 1;
            pairs += mark(counts, size, between(low.saturating_sub(a), high - a), |b| a + b);
            if self.rules.allows(Op::Mul) {
                pairs += mark(counts, size, between(low.div_ceil(a), high / a), |b| a * b);
            }
            if self.rules.allows(Op::Sub) {
                pairs += mark(counts, size, between(low + a, high), |b| b - a);
                pairs += mark(counts, size, between(0, a.saturating_sub(low)), |b| a - b);
            }
            budget.spend(pairs)?;
        }
        Ok(())
    }

    /// A shortest expression for an integer that is in a layer.
    pub fn expression(&self, integer: usize) -> Expr {
        let found = self.written(integer);
        // Sums and products come out flat and in order already, and tidying takes longer than all else.
        if self.rules.allows(Op::Sub) { found.tidied(self.rules) } else { found }
    }

    /// The last step has as few cards on one side as it can, so that side is no longer chain of its kind.
    fn written(&self, integer: usize) -> Expr {
        if let Some(cards) = self.spelled.get(&(integer as u32)) {
            return Expr::without_a_step(cards, self.rules).next().expect("the cards spell it");
        }
        let size = usize::from(self.counts[integer]);
        for few in 1..=size / 2 {
            let fits = |b: &usize| {
                self.counts.get(*b).is_some_and(|&count| usize::from(count) == size - few)
            };
            for a in self.layers[few].iter().map(|&a| a as usize) {
                let steps = [
                    (Op::Mul, false, integer.is_multiple_of(a).then(|| integer / a)),
                    (Op::Add, false, integer.checked_sub(a)),
                    (Op::Sub, false, Some(integer + a)),
                    (Op::Sub, true, a.checked_sub(integer)),
                ];
                for (op, traded, b) in steps {
                    if let Some(b) = b.filter(|b| self.rules.allows(op) && fits(b)) {
                        let (left, right) = arranged(b, a, traded);
                        return self.written(left).join(op, self.written(right));
                    }
                }
            }
        }
        unreachable!("an integer of a layer is spelled, or made of two earlier ones")
    }
}

/// Gives each open result a count, and returns how many results there were.
#[inline(always)]
fn mark(counts: &mut [u8], count: u8, operands: &[u32], result: impl Fn(usize) -> usize) -> usize {
    for &operand in operands {
        let known = &mut counts[result(operand as usize)];
        *known = count.min(*known);
    }
    operands.len()
}
