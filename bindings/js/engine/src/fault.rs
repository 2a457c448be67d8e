//! What a call throws. `errors.ts` turns it into an error of the right class.

use std::fmt::Display;

use make24::{Error, MoveError};
use serde_json::json;
use wasm_bindgen::JsValue;

pub struct Fault {
    class: &'static str,
    kind: String,
    message: String,
}

pub type Answer<T = String> = Result<T, Fault>;

impl Fault {
    pub fn input(message: impl Display) -> Fault {
        Error::Input(message.to_string()).into()
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        let class = if matches!(error, Error::Limit(_)) { "limit" } else { "input" };
        Fault { class, kind: error.kind().to_string(), message: error.to_string() }
    }
}

impl From<MoveError> for Fault {
    fn from(error: MoveError) -> Fault {
        Fault { class: "move", kind: error.kind().to_string(), message: error.to_string() }
    }
}

impl From<Fault> for JsValue {
    fn from(Fault { class, kind, message }: Fault) -> JsValue {
        json!({ "class": class, "kind": kind, "message": message }).to_string().into()
    }
}
