//! The moves and answers of a game.

use make24::{Error, Game, Grade, Hand, Move, Op, Puzzle, Solver, Surd, Verdict};
use serde_json::{Value, json};

use crate::request::{Answer, Fault, Request, texts};

/// A game as the page lays it out: a card that was played leaves a gap, so that the others stay put.
struct Board {
    game: Game,
    /// For each number on the table, its slot and whether it is the result of a step.
    slots: Vec<(usize, bool)>,
}

impl Board {
    /// Plays the request's moves. Each is the slots of two cards, with an operator or "join" between.
    fn of(puzzle: &Puzzle, request: &Request) -> Result<Board, Fault> {
        let slots = (0..puzzle.hand().cards().len()).map(|slot| (slot, false)).collect();
        let mut board = Board { game: Game::new(puzzle.clone()), slots };
        for chosen in request.items("moves") {
            board.play(chosen)?;
        }
        Ok(board)
    }

    fn play(&mut self, chosen: &Value) -> Result<(), Error> {
        let place = |slot: &Value| {
            let place = self.slots.iter().position(|&(known, _)| slot == known);
            place.ok_or_else(|| Error::Input("that card is no longer there".into()))
        };
        let left = place(&chosen[0])?;
        let right = place(&chosen[2])?;
        let legal = match chosen[1].as_str().unwrap_or_default() {
            "join" => self.game.join_at(left, right)?,
            op => self.game.step_at(left, op.parse::<Op>()?, right)?,
        };
        self.game.play(&legal)?;
        // The result lands on the second card. The numbers that are gone end at the later place.
        let gone = self.slots.len() - self.game.numbers().len();
        let last = left.max(right);
        self.slots[left.min(right)] = (self.slots[right].0, !legal.is_join());
        self.slots.drain(last + 1 - gone..=last);
        Ok(())
    }

    fn tiles(&self) -> Value {
        let mut tiles = vec![Value::Null; self.game.puzzle().hand().cards().len()];
        for (number, &(slot, is_result)) in self.game.numbers().iter().zip(&self.slots) {
            tiles[slot] = json!({ "value": number.to_string(), "isResult": is_result });
        }
        tiles.into()
    }

    /// What the last move led to. A target that was dealt as a card wins only when it is typed.
    fn outcome(&self) -> Option<&'static str> {
        let is_target = self.game.played().last()?.result() == self.game.puzzle().target();
        match (is_target, self.game.is_won()) {
            (true, true) => Some("won"),
            (true, false) => Some("cards left over"),
            (false, _) => (self.game.numbers().len() == 1).then_some("missed"),
        }
    }

    /// A move in words, without its places: the page lights the slots.
    fn hint(&self, good: &Move) -> Value {
        let slots: Value = good.places().iter().map(|&place| self.slots[place].0).collect();
        json!({ "text": without_places(good), "isJoin": good.is_join(), "slots": slots })
    }
}

fn without_places(played: &Move) -> String {
    played.to_string().split(" (places").next().unwrap_or_default().into()
}

fn with_hand(puzzle: &Puzzle, hand: &Hand) -> Result<Puzzle, Error> {
    Ok(Puzzle::new(hand, puzzle.target())?.with_rules(puzzle.rules()))
}

pub fn position(puzzle: &Puzzle, request: &Request, solver: &Solver) -> Answer {
    let board = Board::of(puzzle, request)?;
    let hints = board.game.hints(solver)?;
    let fatal = hints.fatal_step.and_then(|step| board.game.played().get(step - 1)).map(|played| {
        let text =
            if played.is_join() { played.result().to_string() } else { without_places(played) };
        json!({ "text": text, "isJoin": played.is_join() })
    });
    Ok(json!({
        "tiles": board.tiles(),
        "taken": texts(board.game.played().iter().map(without_places)),
        "outcome": board.outcome(),
        "solvable": hints.solvable,
        "hint": hints.moves.first().map(|best| board.hint(best)),
        "fatal": fatal,
    }))
}

/// An answer may start from the cards as they were dealt, or from those on the table.
pub fn check(puzzle: &Puzzle, request: &Request) -> Answer {
    // A true claim of no solution has no value, and wins no game.
    let wins = |grade: &Grade| grade.is_correct() && grade.value().is_some();
    let answer = request.text("answer");
    let game = Board::of(puzzle, request)?.game;
    let taken: Vec<String> = game
        .played()
        .iter()
        .filter(|played| played.op().is_some())
        .map(|played| played.step().to_string())
        .collect();
    let mut grade = make24::check(puzzle, answer);
    if !wins(&grade) && !taken.is_empty() {
        let answer = &with_fractions_bracketed(answer, &game);
        let went_on = make24::check(puzzle, &format!("{}\n{answer}", taken.join("\n")));
        let table = Hand::new(game.numbers().iter().filter_map(Surd::as_number))?;
        let from_table = make24::check(&with_hand(puzzle, &table)?, answer);
        if wins(&went_on) && wins(&from_table) {
            grade = went_on;
        } else if grade.verdict() == Verdict::WrongCards && !wins(&from_table) {
            let message = from_table.to_string().replace("in the hand", "on the table");
            let message = message.replace("the hand", "the table");
            return Ok(json!({ "correct": false, "message": message }));
        }
    }
    Ok(json!({ "correct": wins(&grade), "message": grade.to_string() }))
}

/// The table shows `1/3` as one number, so `8 ÷ 1/3` divides by it.
fn with_fractions_bracketed(answer: &str, game: &Game) -> String {
    let is_on_the_table = |word: &str| {
        word.contains('/')
            && game
                .numbers()
                .iter()
                .any(|number| number.to_string().trim_start_matches('-') == word)
    };
    let words = answer.split_inclusive(|c: char| !c.is_ascii_digit() && c != '/');
    let bracketed = words.map(|word| match word.trim_end_matches(|c: char| !c.is_ascii_digit()) {
        number if is_on_the_table(number) => format!("({number}){}", &word[number.len()..]),
        _ => word.into(),
    });
    bracketed.collect()
}
