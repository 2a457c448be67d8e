//! A line of plain text: the cards, and after a colon perhaps a target and rules.

use crate::{Error, Rules};

pub struct TextRow<'t> {
    pub cards: &'t str,
    pub target: Option<&'t str>,
    pub rules: Option<Rules>,
    pub is_numbered: bool,
}

impl TextRow<'_> {
    /// With `all_are_cards`, no number before the colon is taken for anything else.
    pub fn read(line: &str, all_are_cards: bool) -> Result<TextRow<'_>, Error> {
        let (cards, rest) = line.split_once(':').map_or((line, None), |(a, b)| (a, Some(b.trim())));
        let unnumbered = without_number(cards).filter(|_| !all_are_cards);
        let with_rules = rest.and_then(|rest| rest.split_once(char::is_whitespace));
        let rules = with_rules.map(|(_, text)| Rules::from_field(text)).transpose()?.flatten();
        let target = with_rules.filter(|_| rules.is_some()).map(|(target, _)| target).or(rest);
        Ok(TextRow {
            cards: unnumbered.unwrap_or(cards),
            target,
            rules,
            is_numbered: unnumbered.is_some(),
        })
    }
}

/// The rest of a line that starts with `1.` or `1)`.
fn without_number(line: &str) -> Option<&str> {
    let (first, rest) = line.trim().split_once(char::is_whitespace)?;
    let number = first.strip_suffix(['.', ')']).filter(|number| number.parse::<u64>().is_ok());
    // NumPy prints floats as `3. 0.5 8. 8.`
    let floats = || rest.split_whitespace();
    number
        .filter(|_| !(floats().all(|f| f.contains('.')) && floats().any(|f| f.ends_with('.'))))?;
    Some(rest)
}
