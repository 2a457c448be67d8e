//! Questions about one puzzle.

use make24::{Grader, Limit};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::asker::Asker;
use crate::expression::written;
use crate::fault::Answer;

#[wasm_bindgen]
impl Asker {
    pub fn solve(&self, cards: &str, target: &str) -> Answer {
        let found = self.solver.solve(&self.puzzle(cards, target)?)?;
        Ok(Value::from(found.as_ref().map(written)).to_string())
    }

    pub fn nearest(&self, cards: &str, target: &str) -> Answer {
        let found = self.solver.nearest(&self.puzzle(cards, target)?)?;
        Ok(Value::from(found.as_ref().map(written)).to_string())
    }

    pub fn solvable(&self, cards: &str, target: &str) -> Answer<bool> {
        Ok(self.solver.is_solvable(&self.puzzle(cards, target)?)?)
    }

    pub fn rate(&self, cards: &str, target: &str) -> Answer<Option<f64>> {
        Ok(self.solver.rate(&self.puzzle(cards, target)?)?)
    }

    pub fn solutions(&self, cards: &str, target: &str, distinct: &str, limit: f64) -> Answer {
        /// Two texts, on either side.
        const BYTES_EACH: usize = 500;
        let all = self.solver.solutions(&self.puzzle(cards, target)?, distinct.parse()?)?;
        let count = all.len().min(limit as usize);
        self.make_room(count, BYTES_EACH)?;
        let first: Value = all.iter().take(count).map(|solution| written(&solution)).collect();
        Ok(Value::from(vec![all.len().into(), first]).to_string())
    }

    pub fn check(&self, answer: &str, cards: &str, target: &str, is_strict: bool) -> Answer {
        let grade = Grader::new().strict(is_strict).check(&self.puzzle(cards, target)?, answer);
        let graded = json!({
            "correct": grade.is_correct(),
            "verdict": grade.verdict().to_string(),
            "message": grade.to_string(),
            "value": grade.value().map(ToString::to_string),
        });
        Ok(graded.to_string())
    }
}

impl Asker {
    /// A list takes memory as a search does.
    pub(crate) fn make_room(&self, count: usize, bytes_each: usize) -> Answer<()> {
        let fits = count <= self.solver.max_memory() / bytes_each;
        if fits { Ok(()) } else { Err(make24::Error::from(Limit::Memory).into()) }
    }
}
