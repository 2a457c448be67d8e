//! What the picture cards count.

use crate::game::{Number, named};

/// What J, Q and K count. An ace always counts 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Faces {
    /// 11, 12 and 13.
    #[default]
    Rank,
    /// 10 each.
    Ten,
}

named!(Faces, "faces": "rank" => Rank, "10" => Ten);

impl Faces {
    /// What the playing card of a rank from 1 to 13 counts.
    pub(crate) fn of_rank(self, rank: i64) -> i64 {
        match self {
            Faces::Rank => rank,
            Faces::Ten => rank.min(10),
        }
    }

    pub(crate) fn of_letter(self, letter: char) -> Option<Number> {
        let rank = match letter.to_ascii_uppercase() {
            'A' => 1,
            'J' => 11,
            'Q' => 12,
            'K' => 13,
            _ => return None,
        };
        Some(self.of_rank(rank).into())
    }
}
