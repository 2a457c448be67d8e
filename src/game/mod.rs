//! The nouns of the game. Input is validated once, into these types, and each prints and parses.

mod deck;
mod expr;
mod hand;
mod joined;
mod named;
mod number;
mod op;
mod play;
mod position;
mod puzzle;
mod rules;
mod step;
mod term;
mod undo;

pub use deck::Deck;
pub(crate) use deck::{Numbering, Places, range_len};
pub use expr::Expr;
pub(crate) use expr::Token;
pub(crate) use hand::Cards;
pub use hand::Hand;
pub(crate) use joined::Joined;
pub(crate) use named::named;
pub use number::Number;
pub(crate) use number::half_width;
pub use op::Op;
pub(crate) use op::{MOVES, SIX, arranged};
pub use play::{Game, Move, MoveError, MoveErrorKind};
pub(crate) use position::{Allowance, Position, TooManyReadings};
pub use puzzle::Puzzle;
pub use rules::{Faces, Rules, Steps, Use};
pub use step::Step;
pub(crate) use step::Undefined;
pub(crate) use step::write_operand;
pub(crate) use term::Term;
pub(crate) use undo::Operand;
