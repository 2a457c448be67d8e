//! What the user says about a file.

/// The format of a file, and where the parts of its rows are. What is left out is told from the
/// content. The names are those of the command's options.
#[derive(Clone, Default)]
pub struct FileOptions {
    pub input_format: Option<Format>,
    /// One field with the hand, or several with a card each.
    pub cards_field: Vec<String>,
    pub target_field: Option<String>,
    pub answer_field: Option<String>,
    pub rules_field: Option<String>,
    /// The field of a JSON document that holds the list of rows.
    pub rows_field: Option<String>,
    /// The last number of the cards is the target.
    pub target_last: bool,
}

impl FileOptions {
    /// The fields, beside those of the cards, that every row must have.
    pub fn named_fields(&self) -> impl Iterator<Item = &String> {
        self.target_field.iter().chain(&self.answer_field).chain(&self.rules_field)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    #[default]
    Text,
    #[cfg_attr(feature = "cli", value(alias = "jsonl"))]
    Json,
    Csv,
}

/// The target of the hands that have none of their own.
#[derive(Clone, PartialEq, Eq)]
pub enum Target {
    Given(String),
    Default,
    /// The question is about the hand alone.
    Unused,
}

impl Target {
    pub const DEFAULT: i64 = 24;
}
