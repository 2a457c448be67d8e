//! The rules and the limits of one call.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use make24::{Hand, Progress, Puzzle, Rules, Solver};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::fault::Answer;
use crate::texts;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(
        typescript_type = "{ report(seconds: number, work: number, fraction?: number): boolean }"
    )]
    #[derive(Clone)]
    pub type Listener;

    /// Returns whether the search is to go on.
    #[wasm_bindgen(method)]
    fn report(this: &Listener, seconds: f64, work: f64, fraction: Option<f64>) -> bool;
}

thread_local! {
    /// A solver's callback must be fit to send, and a JavaScript object is not. A listener may ask a
    /// question of its own, so they form a stack.
    static LISTENERS: RefCell<Vec<Listener>> = const { RefCell::new(Vec::new()) };
}

#[wasm_bindgen]
pub struct Asker {
    pub(crate) solver: Solver,
    pub(crate) rules: Rules,
    has_listener: bool,
    /// The values of the last list that are too long for two words.
    pub(crate) long_values: Vec<String>,
}

#[wasm_bindgen]
impl Asker {
    #[wasm_bindgen(constructor)]
    pub fn new(
        rules: &str,
        seconds: Option<f64>,
        bytes: Option<f64>,
        listener: Option<Listener>,
    ) -> Answer<Asker> {
        let rules = rules.parse()?;
        let mut solver = Solver::new();
        if let Some(seconds) = seconds {
            solver =
                solver.time_limit(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
        }
        if let Some(bytes) = bytes {
            solver = solver.memory_limit(bytes as usize);
        }
        let has_listener = listener.is_some();
        if let Some(listener) = listener {
            LISTENERS.with_borrow_mut(|listeners| listeners.push(listener));
            let is_stopped = Arc::<AtomicBool>::default();
            solver = solver.cancel_on(is_stopped.clone());
            solver = solver.on_progress(move |progress| report(progress, &is_stopped));
        }
        Ok(Asker { solver, rules, has_listener, long_values: Vec::new() })
    }

    pub fn rules(&self) -> String {
        let rules = self.rules;
        let described = json!({
            "text": rules.to_string(),
            "words": rules.in_words(),
            "bounds": rules.bounds_in_words(),
            "hasGlyphs": rules.has_glyphs(),
            "use": rules.uses().to_string(),
            "steps": rules.steps().to_string(),
            "ops": rules.ops().map(|op| op.to_string()).collect::<String>(),
            "maxStep": rules.max_step().map(|most| most.to_string()),
            "inOrder": rules.is_in_order(),
            "join": rules.joins(),
            "unary": texts(rules.unary()),
            "decimals": rules.decimals().to_string(),
            "maxDigits": rules.max_digits(),
            "zeroPower": rules.has_zero_power(),
        });
        described.to_string()
    }

    pub fn cards(&self, cards: &str) -> Answer {
        Ok(texts(&self.hand(cards)?).to_string())
    }

    pub fn number(&self, number: &str) -> Answer {
        Ok(self.rules.parse_number(number)?.to_string())
    }
}

impl Asker {
    pub(crate) fn hand(&self, cards: &str) -> Answer<Hand> {
        Ok(self.rules.parse_hand(cards)?)
    }

    pub(crate) fn puzzle(&self, cards: &str, target: &str) -> Answer<Puzzle> {
        let puzzle = Puzzle::new(&self.hand(cards)?, self.rules.parse_number(target)?)?;
        Ok(puzzle.with_rules(self.rules))
    }
}

impl Drop for Asker {
    fn drop(&mut self) {
        if self.has_listener {
            LISTENERS.with_borrow_mut(Vec::pop);
        }
    }
}

fn report(progress: Progress, is_stopped: &AtomicBool) {
    let Progress { elapsed, work, fraction, .. } = progress;
    let listener = LISTENERS.with_borrow(|listeners| listeners.last().cloned());
    if listener
        .is_some_and(|listener| !listener.report(elapsed.as_secs_f64(), work as f64, fraction))
    {
        is_stopped.store(true, Ordering::Relaxed);
    }
}
