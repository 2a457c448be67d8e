//! A game in progress.

use make24::{Game, Move, Op, Unary};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::asker::Asker;
use crate::expression;
use crate::fault::{Answer, Fault};
use crate::texts;

#[wasm_bindgen]
pub struct Board(Game);

fn described(chosen: &Move) -> Value {
    let mut fields = expression::step(chosen.step());
    fields["places"] = chosen.places().into();
    fields["withPlaces"] = chosen.to_string().into();
    fields
}

fn all_described(moves: &[Move]) -> Value {
    moves.iter().map(described).collect()
}

#[wasm_bindgen]
impl Board {
    #[wasm_bindgen(constructor)]
    pub fn new(asker: &Asker, cards: &str, target: &str) -> Answer<Board> {
        Ok(Board(Game::new(asker.puzzle(cards, target)?)))
    }

    pub fn numbers(&self) -> String {
        texts(self.0.numbers()).to_string()
    }

    pub fn played(&self) -> String {
        all_described(self.0.played()).to_string()
    }

    pub fn moves(&self) -> String {
        all_described(&self.0.moves()).to_string()
    }

    #[wasm_bindgen(js_name = isWon)]
    pub fn is_won(&self) -> bool {
        self.0.is_won()
    }

    #[wasm_bindgen(js_name = playAt)]
    pub fn play_at(&mut self, op: &str, places: &[usize]) -> Answer {
        let legal = match (op, places) {
            ("join", &[left, right]) => self.0.join_at(left, right)?,
            (_, &[left, right]) => self.0.step_at(left, op.parse::<Op>()?, right)?,
            (_, &[place]) => self.0.unary_at(op.parse::<Unary>()?, place)?,
            _ => return Err(Fault::input("a move has one place or two")),
        };
        self.0.play(&legal)?;
        Ok(described(&legal).to_string())
    }

    pub fn undo(&mut self) -> String {
        Value::from(self.0.undo().as_ref().map(described)).to_string()
    }

    pub fn hints(&self, asker: &Asker) -> Answer {
        let hints = self.0.hints(&asker.solver)?;
        let moves = all_described(&hints.moves);
        let hints =
            json!({ "solvable": hints.solvable, "moves": moves, "fatalStep": hints.fatal_step });
        Ok(hints.to_string())
    }
}

#[cfg(feature = "every-call")]
#[wasm_bindgen]
impl Board {
    pub fn solution(&self) -> String {
        Value::from(self.0.solution().as_ref().map(expression::written)).to_string()
    }

    #[wasm_bindgen(js_name = playText)]
    pub fn play_text(&mut self, text: &str) -> Answer {
        Ok(described(&self.0.play_text(text)?).to_string())
    }
}
