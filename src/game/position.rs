//! The numbers on the table in the middle of a game, and which of them a step may take.
//!
//! Under most rules that is simple. But in order, `2 + 3` can be either pair of 2 3 5 2 3, and with
//! joins, `123` can be 1 and 23 or 12 and 3. So a step has several *readings*, and leads to as many
//! positions.

use std::cell::{Cell, OnceCell};
use std::ops::ControlFlow::{self, Break, Continue};

use hashbrown::HashSet;

use super::{Cards, Hand, Joined, Number, Rules, Steps, Surd, Use};

/// Bit `i` stands for number `i` of a position.
type Places = u64;

/// Cards and results: in their order if the rules keep it, and else ascending.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    numbers: Cards,
    /// How many square roots each number stands under, or nothing if none has any. Only a game under
    /// [`Unary::Sqrt`](super::Unary::Sqrt) leads to such a position.
    roots: Vec<u8>,
    /// The cards that may still be joined, or take a decimal point. A result never may.
    joinable: Places,
    rules: Rules,
}

/// A number as an answer writes it.
#[derive(Clone)]
pub(crate) struct Numeral {
    pub value: Number,
    /// Its text if cards may spell it as a decimal, without a closing bracket: `0.1(6`.
    pub decimal: Option<Box<str>>,
}

impl Numeral {
    pub fn written(&self) -> String {
        match &self.decimal {
            Some(text) if text.contains('(') => format!("{text})"),
            Some(text) => text.to_string(),
            None => self.value.to_string(),
        }
    }
}

impl From<Number> for Numeral {
    fn from(value: Number) -> Numeral {
        Numeral { value, decimal: None }
    }
}

/// There were more readings than are worth going through.
pub(crate) struct TooManyReadings;

/// How many more partial readings may be tried, and numbers of new positions be kept.
pub(crate) struct Allowance(Cell<usize>);

impl Allowance {
    pub fn new(readings: usize) -> Allowance {
        Allowance(Cell::new(readings))
    }

    pub fn spend(&self, readings: usize) -> Result<(), TooManyReadings> {
        let left = self.0.take().checked_sub(readings);
        left.map(|left| self.0.set(left)).ok_or(TooManyReadings)
    }
}

impl Position {
    pub fn new(hand: &Hand, rules: Rules) -> Position {
        Position::of(
            hand.cards()
                .iter()
                .map(|card| (card.clone(), rules.spells_numbers() && Joined::takes(card))),
            rules,
        )
    }

    /// Of some numbers, each with whether it may be joined.
    pub(super) fn of(numbers: impl Iterator<Item = (Number, bool)>, rules: Rules) -> Position {
        let mut numbers: smallvec::SmallVec<[_; 6]> = numbers.collect();
        if !rules.is_in_order() {
            numbers.sort_unstable();
        }
        let joinable =
            numbers.iter().zip(0..).map(|(number, place)| Places::from(number.1) << place).sum();
        Position {
            numbers: numbers.into_iter().map(|(number, _)| number).collect(),
            roots: Vec::new(),
            joinable,
            rules,
        }
    }

    /// The same for the table of a game.
    pub(super) fn of_surds(numbers: &[Surd], joinable: &[bool], rules: Rules) -> Position {
        let entries =
            numbers.iter().map(|surd| surd.radicand().clone()).zip(joinable.iter().copied());
        let mut position = Position::of(entries, rules);
        if numbers.iter().any(|surd| surd.roots() > 0) {
            // Equal numbers under different roots may stand in any order.
            let mut rest: Vec<_> = numbers.iter().zip(joinable).collect();
            let roots_at = |place: usize| {
                let is_it = |&(surd, &joins): &(&Surd, &bool)| {
                    (surd.radicand(), joins) == position.entry(place)
                };
                rest.iter().position(is_it).map_or(0, |found| rest.remove(found).0.roots())
            };
            position.roots = (0..numbers.len()).map(roots_at).collect();
        }
        position
    }

    /// The same numbers under the rules without glyphs, unless one of them is not rational.
    pub fn without_glyphs(&self) -> Option<Position> {
        let rules = self.rules.without_glyphs();
        let joinable = if self.rules.joins() { self.joinable } else { 0 };
        self.roots.is_empty().then(|| Position { rules, joinable, ..self.clone() })
    }

    /// The number at a place, with its roots.
    pub fn surd(&self, place: usize) -> Surd {
        Surd::of_parts(self.numbers[place].clone(), self.roots.get(place).copied().unwrap_or(0))
    }

    pub fn numbers(&self) -> &[Number] {
        &self.numbers
    }

    pub fn hand(&self) -> Hand {
        Hand::of_valid(self.numbers.clone())
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The same numbers under other rules. Those may drop an order or joins only where that changes
    /// nothing, because the numbers are not sorted again, nor their marks for joining cleared.
    pub fn with_rules(&self, rules: Rules) -> Position {
        Position { rules, ..self.clone() }
    }

    /// Some of the numbers, all of which are to be used.
    pub fn part(&self, places: Places) -> Position {
        debug_assert!(self.roots.is_empty());
        let kept = (0..self.numbers.len()).filter(|place| places >> place & 1 == 1);
        let kept =
            kept.map(|place| self.entry(place)).map(|(number, joins)| (number.clone(), joins));
        Position::of(kept, self.rules.with_use(Use::All))
    }

    /// Whether no step on these numbers makes less than either operand.
    pub fn only_grows(&self) -> bool {
        self.rules.facts().only_grows
            && self.numbers.iter().all(|number| Steps::Natural.allows(number))
    }

    pub fn all(&self) -> Places {
        Places::MAX >> (Places::BITS as usize - self.numbers.len())
    }

    pub fn joinable(&self) -> Places {
        self.joinable
    }

    /// Whether a number is interchangeable with the one before it.
    pub fn repeats(&self, place: usize) -> bool {
        place > 0
            && self.entry(place) == self.entry(place - 1)
            && self.roots.get(place) == self.roots.get(place - 1)
    }

    fn entry(&self, place: usize) -> (&Number, bool) {
        (&self.numbers[place], self.joinable >> place & 1 == 1)
    }

    /// The places that may come next after `taken`, within `among`. Of equal numbers, the first.
    pub fn next_places(
        &self,
        taken: Places,
        among: Places,
        may_skip: bool,
    ) -> impl Iterator<Item = usize> {
        let in_order = self.rules.is_in_order();
        let start = if in_order { (Places::BITS - taken.leading_zeros()) as usize } else { 0 };
        let free = among & !taken;
        let places = (start..self.numbers.len()).filter(move |place| free >> place & 1 == 1);
        let is_spare =
            move |place: usize| !in_order && self.repeats(place) && free >> (place - 1) & 1 == 1;
        places
            .take(if in_order && !may_skip { 1 } else { usize::MAX })
            .filter(move |&place| !is_spare(place))
    }

    pub fn may_join(&self, places: Places) -> bool {
        places & !self.joinable == 0
    }

    /// Visits each number that two or more cards make when they all stand side by side.
    #[inline]
    pub fn join<E>(
        &self,
        places: Places,
        mut visit: impl FnMut(Number) -> Result<(), E>,
    ) -> Result<(), E> {
        let starts = self.next_places(0, places, false);
        let may_join = self.rules.joins() && self.may_join(places);
        for start in starts.filter(|&start| may_join && !self.numbers[start].is_zero()) {
            self.join_rest(places, 1 << start, self.numbers[start].clone(), &mut visit)?;
        }
        Ok(())
    }

    fn join_rest<E>(
        &self,
        places: Places,
        taken: Places,
        start: Number,
        visit: &mut impl FnMut(Number) -> Result<(), E>,
    ) -> Result<(), E> {
        if taken == places {
            return visit(start);
        }
        self.next_places(taken, places, false).try_for_each(|place| {
            let longer = Joined::append(&start, &self.numbers[place]);
            self.join_rest(places, taken | 1 << place, longer, visit)
        })
    }

    /// Visits each order in which some cards may be written as one number, joined or with a point.
    pub fn spell<E>(
        &self,
        places: Places,
        mut visit: impl FnMut(&[Number]) -> Result<(), E>,
    ) -> Result<(), E> {
        let may_spell = self.may_join(places) && (self.rules.joins() || places.is_power_of_two());
        if may_spell { self.spell_rest(places, 0, &mut Vec::new(), &mut visit) } else { Ok(()) }
    }

    fn spell_rest<E>(
        &self,
        places: Places,
        taken: Places,
        cards: &mut Vec<Number>,
        visit: &mut impl FnMut(&[Number]) -> Result<(), E>,
    ) -> Result<(), E> {
        if taken == places {
            return visit(cards);
        }
        for place in self.next_places(taken, places, false) {
            cards.push(self.numbers[place].clone());
            self.spell_rest(places, taken | 1 << place, cards, visit)?;
            cards.pop();
        }
        Ok(())
    }

    /// Numbers whose heights have a product that bounds the height of every result, if
    /// `Facts::heights_multiply`. A card that may be joined counts as 9, 99 and so on.
    pub fn bounding_numbers(&self) -> Cards {
        let bound = |place| match self.entry(place) {
            (card, true) => Joined::append(&Number::ONE, card) - card - Number::ONE,
            (card, false) => card.clone(),
        };
        (0..self.numbers.len()).map(bound).collect()
    }

    /// Visits the places that each reading of some operands takes, until `visit` breaks.
    ///
    /// Under `in_order`, cards that may stay unused can be passed over, and then count as taken:
    /// nothing that uses the result could use them too.
    pub fn read(
        &self,
        operands: &[Numeral],
        allowance: &Allowance,
        mut visit: impl FnMut(Places) -> ControlFlow<()>,
    ) -> Result<(), TooManyReadings> {
        let mut reader = ReadingSearch {
            position: self,
            operands,
            allowance,
            digits: OnceCell::new(),
            seen: HashSet::new(),
            visit: &mut visit,
        };
        match reader.go_on(0, 0, 0) {
            Break(Err(too_many)) => Err(too_many),
            _ => Ok(()),
        }
    }

    /// Whether some reading of the operands is a whole answer's: it leaves nothing that must be used.
    pub fn is_used_up_by(
        &self,
        operands: &[Numeral],
        allowance: &Allowance,
    ) -> Result<bool, TooManyReadings> {
        let mut found = false;
        self.read(operands, allowance, |taken| {
            found = self.rules.uses() == Use::Any || taken == self.all();
            if found { Break(()) } else { Continue(()) }
        })?;
        Ok(found)
    }

    /// Every position that follows from one of these when some operands give way to a result.
    pub fn after(
        positions: &[Position],
        operands: &[Numeral],
        result: &Number,
        allowance: &Allowance,
    ) -> Result<Vec<Position>, TooManyReadings> {
        let mut seen = HashSet::new();
        let mut next = Vec::new();
        for position in positions {
            position.read(operands, allowance, |taken| {
                let after = position.with_result(taken, result);
                next.extend(seen.insert(after.clone()).then_some(after));
                allowance.spend(position.numbers.len()).map_or(Break(()), Continue)
            })?;
            allowance.spend(1)?;
        }
        Ok(next)
    }

    /// The position in which a result has taken the place of some numbers.
    pub fn with_result(&self, taken: Places, result: &Number) -> Position {
        debug_assert!(self.roots.is_empty());
        let numbers = (0..self.numbers.len()).filter_map(|place| match self.entry(place) {
            _ if place == taken.trailing_zeros() as usize => Some((result.clone(), false)),
            _ if taken >> place & 1 == 1 => None,
            (number, is_joinable) => Some((number.clone(), is_joinable)),
        });
        Position::of(numbers, self.rules)
    }
}

/// How much of an operand's text the cards so far have spelled.
enum Spelled {
    UpTo(usize),
    Whole,
}

/// A depth-first search for readings.
struct ReadingSearch<'r> {
    position: &'r Position,
    operands: &'r [Numeral],
    allowance: &'r Allowance,
    /// The text of each operand and of each number, which only joins need.
    digits: OnceCell<[Vec<String>; 2]>,
    seen: HashSet<(usize, usize, Places)>,
    visit: &'r mut dyn FnMut(Places) -> ControlFlow<()>,
}

impl ReadingSearch<'_> {
    /// Goes on with an operand, of which so many digits have been spelled.
    fn go_on(
        &mut self,
        operand: usize,
        spelled: usize,
        taken: Places,
    ) -> ControlFlow<Result<(), TooManyReadings>> {
        if !self.seen.insert((operand, spelled, taken)) {
            return Continue(());
        } else if let Err(too_many) = self.allowance.spend(1) {
            return Break(Err(too_many));
        }
        let Some(Numeral { value: wanted, decimal }) = self.operands.get(operand) else {
            return (self.visit)(taken).map_break(Ok);
        };
        let position = self.position;
        let in_order = self.position.rules.is_in_order();
        let places = || {
            position.next_places(
                taken,
                position.all(),
                taken == 0 || position.rules.uses() == Use::Any,
            )
        };
        let with = |place: usize| match in_order && taken != 0 {
            true => (Places::MAX >> (63 - place)) & (Places::MAX << taken.trailing_zeros()),
            false => taken | 1 << place,
        };
        // `-4` is a card, or else a 4 that is negated. `.(9)` is 1, but needs a 9.
        let negated = position.rules.negates(wanted).then(|| -wanted);
        let is_it = |number: &Number| number == wanted || Some(number) == negated.as_ref();
        let may_be_a_card = spelled == 0
            && !(wanted.is_integer() && decimal.as_ref().is_some_and(|text| text.contains('(')));
        let mut is_on_table = false;
        for place in places().filter(|&place| may_be_a_card && is_it(&position.numbers[place])) {
            self.go_on(operand + 1, 0, with(place))?;
            is_on_table = true;
        }
        // In any order, 1 and 2 can do all that 12 can, so they are kept while there is a 12.
        let is_spelled = decimal.is_some()
            || (position.rules.joins() && (in_order || !is_on_table || negated.is_some()));
        for place in places().filter(|&place| is_spelled && position.entry(place).1) {
            for end in self.ends_of_card(operand, spelled, place).into_iter().flatten() {
                match end {
                    Spelled::Whole => self.go_on(operand + 1, 0, with(place))?,
                    Spelled::UpTo(end) if position.rules.joins() => {
                        self.go_on(operand, end, with(place))?
                    }
                    Spelled::UpTo(_) => {}
                }
            }
        }
        Continue(())
    }

    /// How far an operand is spelled if a card comes next. The 0 of `0.4` may be a card or not, so there
    /// can be two answers.
    fn ends_of_card(&self, operand: usize, spelled: usize, place: usize) -> [Option<Spelled>; 2] {
        let [operands, numbers] = self.digits.get_or_init(|| {
            let text = |Numeral { value, decimal }: &Numeral| match decimal {
                Some(text) => text.to_string(),
                None if self.position.rules.negates(value) => value.abs().to_string(),
                None => value.to_string(),
            };
            [
                self.operands.iter().map(text).collect(),
                self.position.numbers.iter().map(Number::to_string).collect(),
            ]
        });
        let text = &operands[operand];
        let starts = [Some(spelled), (spelled == 0 && text.starts_with("0.")).then_some(1)];
        starts.map(|start| {
            let rest = text[start?..]
                .trim_start_matches(['.', '('])
                .strip_prefix(numbers[place].as_str())?;
            Some(if rest.is_empty() {
                Spelled::Whole
            } else {
                Spelled::UpTo(text.len() - rest.len())
            })
        })
    }
}
