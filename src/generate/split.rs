//! The one parting of all puzzles into a training set and a test set.
//!
//! Users' test sets depend on every detail here: it must never change.

use dashu_int::UBig;
use sha2::{Digest, Sha256};

use crate::game::{Number, Puzzle, named};

const PUZZLES_PER_TEST_PUZZLE: u64 = 10;

/// One of two sets of puzzles that have none in common.
///
/// The cards and the target alone decide a puzzle's split. The order of the cards, the rules, the
/// deck and the seed do not.
///
/// ```
/// use make24::{Puzzle, Split};
///
/// assert_eq!(Split::of(&Puzzle::new([8, 3, 8, 3], 24)?), Split::Train);
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Split {
    /// About nine tenths of all puzzles.
    Train,
    /// The other tenth.
    Test,
}

named!(Split, "split": "train" => Train, "test" => Test);

impl Split {
    /// The split that a puzzle belongs to.
    pub fn of(puzzle: &Puzzle) -> Split {
        match digest(puzzle) % PUZZLES_PER_TEST_PUZZLE {
            0 => Split::Test,
            _ => Split::Train,
        }
    }
}

/// Which of so many shards a puzzle belongs to. It is independent of the puzzle's split.
pub(super) fn shard_of(puzzle: &Puzzle, shards: u64) -> u64 {
    digest(puzzle) / PUZZLES_PER_TEST_PUZZLE % shards
}

/// The SHA-256 of a text such as `[3, 3, 8, 8] 24`, as a number.
fn digest(puzzle: &Puzzle) -> UBig {
    let cards: Vec<String> = puzzle.hand().sorted().iter().map(Number::to_string).collect();
    let text = format!("[{}] {}", cards.join(", "), puzzle.target());
    UBig::from_be_bytes(&Sha256::digest(text))
}
