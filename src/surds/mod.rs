//! Tables of surds, and the search over them. It serves the rules with glyphs, and the fewest cards
//! under any rules. `plan/glyphs.rs` and `plan/fewest/` choose what it searches.
//!
//! | file | job |
//! |---|---|
//! | `supply`, `scope` | which cards there are, and which numbers a search may pass through |
//! | `algebra` | exact steps, forwards and backwards |
//! | `table`, `store` | the values of each small part, closed under the unary steps |
//! | `residue`, `fingerprint`, `bloom` | fingerprints, which filter pairs of values |
//! | `pair_search` | a step that links three tables |
//! | `summary`, `sifting` | the fingerprints of a table that is too large to fill, and the search in them |
//! | `search`, `writer` | the way down from a target, and its expression |
//! | `descent` | a quick solution from an endless supply |

mod algebra;
mod bloom;
mod descent;
mod fingerprint;
mod pair_search;
mod residue;
mod scope;
mod search;
mod sifting;
mod store;
mod summary;
mod supply;
mod table;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use descent::Descent;
pub(crate) use scope::Scope;
pub(crate) use store::Store;
pub(crate) use supply::Supply;
