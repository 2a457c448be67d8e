//! The three methods side by side.

use make24::Approach;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::asker::Asker;
use crate::expression::written;
use crate::fault::Answer;

#[wasm_bindgen]
impl Asker {
    /// One method on a target or, without one, on all the values.
    pub fn run(&self, method: &str, cards: &str, target: Option<String>) -> Answer {
        let approach: Approach = method.parse()?;
        let hand = self.hand(cards)?;
        let target = target.map(|target| self.rules.parse_number(&target)).transpose()?;
        let comparison = self.solver.compare(&hand, self.rules, target.as_ref(), &[approach])?;
        let (_, report) = &comparison.reports[0];
        let run = json!({
            "method": approach.to_string(),
            "status": report.status(),
            "expression": report.solution().map(written),
            "count": report.count(),
            "work": report.work,
            "seconds": report.time.as_secs_f64(),
        });
        Ok(run.to_string())
    }
}
