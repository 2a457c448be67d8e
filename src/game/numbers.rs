//! What is left in the middle of a solution.

use std::fmt;
use std::ops::Deref;

use super::Surd;

/// Cards and results. Unlike a [`Hand`](crate::Hand), they may include a root that does not come out.
///
/// It is a slice of [`Surd`]s, and prints as `sqrt(2) 8 3`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Numbers(pub(crate) Vec<Surd>);

impl Deref for Numbers {
    type Target = [Surd];

    fn deref(&self) -> &[Surd] {
        &self.0
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts: Vec<String> = self.iter().map(Surd::to_string).collect();
        f.pad(&texts.join(" "))
    }
}
