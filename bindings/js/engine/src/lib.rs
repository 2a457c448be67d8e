//! The engine for the web page: a question in JSON, an answer in JSON. `src/protocol.ts` has the
//! shapes of both.

mod answers;
mod deals;
mod explore;
mod play;
mod request;

use request::{Fault, Request};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(fraction: Option<f64>);
}

/// Answers `{"answer": ...}`, or `{"error": ..., "field": ...}` with the field that is at fault.
#[wasm_bindgen]
pub fn ask(question: &str, request: &str) -> String {
    // The page has a stop button in place of a time limit.
    let solver = make24::Solver::new()
        .time_limit(std::time::Duration::MAX)
        .on_progress(|progress| report_progress(progress.fraction));
    match answers::answer(question, &Request::new(request), &solver) {
        Ok(answer) => json!({ "answer": answer }),
        Err(Fault { field, message }) => json!({ "error": message, "field": field }),
    }
    .to_string()
}
