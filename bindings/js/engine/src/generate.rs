//! Sets of puzzles.

use std::ops::RangeInclusive;

use make24::{Generated, Generator};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::asker::Asker;
use crate::expression::written;
use crate::fault::{Answer, Fault};
use crate::texts;

fn range<T>(ends: &Value, read: fn(f64) -> T) -> Option<RangeInclusive<T>> {
    Some(read(ends[0].as_f64()?)..=read(ends[1].as_f64()?))
}

fn text(field: &Value) -> &str {
    field.as_str().unwrap_or_default()
}

#[wasm_bindgen]
impl Asker {
    /// `generate.ts` has checked the types in the request, and filled in its defaults.
    pub fn generate(&self, count: f64, request: &str) -> Answer {
        const BYTES_EACH: usize = 1000;
        self.make_room(count as usize, BYTES_EACH)?;
        let request: Value = serde_json::from_str(request).map_err(Fault::input)?;
        let puzzles = self.generator(&request)?.generate(&self.solver, count as u64)?;
        let rows = puzzles.map(|generated| {
            let Generated { puzzle, solution, difficulty, .. } = generated?;
            Ok(json!({
                "cards": texts(puzzle.hand()),
                "target": puzzle.target().to_string(),
                "solution": solution.as_ref().map(written),
                "difficulty": difficulty,
            }))
        });
        Ok(rows.collect::<Answer<Value>>()?.to_string())
    }
}

impl Asker {
    fn generator(&self, request: &Value) -> Answer<Generator> {
        let mut generator = Generator::new(text(&request["deck"]).parse()?, 4)
            .rules(self.rules)
            .seed(text(&request["seed"]).parse().map_err(Fault::input)?)
            .trivial(request["trivial"] == true)
            .rated(request["rated"] == true)
            .unsolvable(request["unsolvable"].as_f64().unwrap_or_default());
        if let Some(sizes) = range(&request["size"], |size| size as usize) {
            generator = generator.sizes(sizes);
        }
        if let Some(targets) = range(&request["target"], |target| target as i64) {
            generator = generator.targets(targets);
        }
        if let Some(difficulty) = range(&request["difficulty"], |difficulty| difficulty) {
            generator = generator.difficulty(difficulty);
        }
        if let Some(solutions) = range(&request["solutions"], |count| count as usize) {
            generator = generator.solutions(solutions);
        }
        if let Some(split) = request["split"].as_str() {
            generator = generator.split(split.parse()?);
        }
        for excluded in request["exclude"].as_array().into_iter().flatten() {
            let puzzle = self.puzzle(text(&excluded[0]), text(&excluded[1]))?;
            generator = generator.exclude(puzzle.hand(), Some(puzzle.target()));
        }
        Ok(generator)
    }
}
