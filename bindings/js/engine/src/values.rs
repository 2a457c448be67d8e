//! Questions about all the values of a hand.

use make24::{Number, Selection};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::asker::Asker;
use crate::expression::written;
use crate::fault::Answer;
use crate::texts;

/// An object and its two big integers, and their two words here.
const BYTES_PER_FRACTION: usize = 100;

/// Some values of a hand.
#[wasm_bindgen]
pub struct Wanted {
    cards: String,
    integers: bool,
    min: Option<String>,
    max: Option<String>,
}

#[wasm_bindgen]
impl Wanted {
    #[wasm_bindgen(constructor)]
    pub fn new(cards: String, integers: bool, min: Option<String>, max: Option<String>) -> Wanted {
        Wanted { cards, integers, min, max }
    }
}

#[wasm_bindgen]
impl Asker {
    /// Each numerator and denominator, as floats that hold them exactly. A denominator of 0 stands for the next of `long_values`.
    pub fn values(&mut self, wanted: Wanted) -> Answer<Vec<f64>> {
        let hand = self.hand(&wanted.cards)?;
        let mut words = Vec::new();
        for value in self.solver.values(&hand, self.rules, &self.selection(&wanted)?)? {
            self.push(&value?, &mut words)?;
        }
        Ok(words)
    }

    #[wasm_bindgen(js_name = takeLongValues)]
    pub fn take_long_values(&mut self) -> Vec<String> {
        std::mem::take(&mut self.long_values)
    }

    pub fn expressions(&self, wanted: Wanted, simplest: bool) -> Answer {
        const BYTES_EACH: usize = 500;
        let hand = self.hand(&wanted.cards)?;
        let values = self.solver.values(&hand, self.rules, &self.selection(&wanted)?)?;
        self.make_room(values.count()?, BYTES_EACH)?;
        let mut expressions = Vec::new();
        for value in &values {
            let found = if simplest { values.simplest(value?) } else { values.expression(value?) };
            expressions.extend(found?.as_ref().map(written));
        }
        Ok(Value::from(expressions).to_string())
    }

    pub fn tables(&self, cards: &str, sample: usize) -> Answer {
        let values = self.solver.reachable(&self.hand(cards)?, self.rules)?;
        let mut tables = Vec::new();
        let mut listed = 0;
        for table in values.tables() {
            let table = table?;
            listed += table.len().min(sample);
            self.make_room(listed, BYTES_PER_FRACTION)?;
            let stride = table.len().div_ceil(sample.max(1)).max(1);
            let sample = texts(table.iter().step_by(stride).take(sample));
            tables.push(
                json!({ "cards": texts(table.hand()), "count": table.len(), "sample": sample }),
            );
        }
        Ok(Value::from(tables).to_string())
    }
}

impl Asker {
    fn selection(&self, wanted: &Wanted) -> Answer<Selection> {
        let end = |text: &Option<String>| {
            text.as_ref().map(|text| self.rules.parse_number(text)).transpose()
        };
        let all = if wanted.integers { Selection::all().integers() } else { Selection::all() };
        let from_min = end(&wanted.min)?.into_iter().fold(all, Selection::min);
        Ok(end(&wanted.max)?.into_iter().fold(from_min, Selection::max))
    }

    fn push(&mut self, number: &Number, words: &mut Vec<f64>) -> Answer<()> {
        const WORDS_PER_CHECK: usize = 1 << 12;
        if words.len().is_multiple_of(WORDS_PER_CHECK) {
            self.make_room(words.len() / 2 + 4 * self.long_values.len(), BYTES_PER_FRACTION)?;
        }
        let word = |part: Number| {
            part.to_i64().filter(|part| part.unsigned_abs() < 1 << f64::MANTISSA_DIGITS)
        };
        match word(number.numerator()).zip(word(number.denominator())) {
            Some((numerator, denominator)) => words.extend([numerator as f64, denominator as f64]),
            None => {
                words.extend([0.0, 0.0]);
                self.long_values.push(number.to_string());
            }
        }
        Ok(())
    }
}

#[cfg(feature = "every-call")]
#[wasm_bindgen]
impl Asker {
    /// The same, with the number of ways after each value.
    pub fn ways(&mut self, wanted: Wanted) -> Answer<Vec<f64>> {
        let hand = self.hand(&wanted.cards)?;
        let mut words = Vec::new();
        for (value, ways) in self.solver.ways(&hand, self.rules, &self.selection(&wanted)?)?.iter()
        {
            self.push(value, &mut words)?;
            self.push(ways, &mut words)?;
        }
        Ok(words)
    }
}
