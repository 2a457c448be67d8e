//! A line of plain text: the cards, and after a colon perhaps a target and rules.

use crate::cli::exit::bad_row;
use crate::{Error, Hand, Number, Rules};

pub struct TextRow {
    pub hand: Hand,
    pub target: Option<Number>,
    pub rules: Option<Rules>,
    pub is_numbered: bool,
}

impl TextRow {
    /// With `all_are_cards`, no number before the colon is taken for anything else.
    pub fn read(line: &str, rules: Rules, all_are_cards: bool) -> Result<TextRow, Error> {
        let (cards, rest) = line.split_once(':').map_or((line, None), |(a, b)| (a, Some(b.trim())));
        let unnumbered = without_number(cards).filter(|_| !all_are_cards);
        let cards = unnumbered.unwrap_or(cards);

        let with_rules = rest.and_then(|rest| rest.split_once(char::is_whitespace));
        let own_rules = with_rules.map(|(_, text)| Rules::from_field(text)).transpose()?.flatten();
        let target = with_rules.filter(|_| own_rules.is_some()).map(|(target, _)| target).or(rest);

        let rules = own_rules.unwrap_or(rules);
        let hand = rules.parse_hand(cards)?;
        if !all_are_cards && is_hand_among_cells(cards) {
            return Err(bad_row!(
                "some of these numbers are set apart, and may be a target or an index; write \
                 'cards : target', add a header, or give --input-format text if all are cards"
            ));
        }
        let target = target.map(|text| rules.parse_number(text)).transpose();
        let target = target.map_err(|cause| bad_row!("target: {cause}"))?;
        Ok(TextRow { hand, target, rules: own_rules, is_numbered: unnumbered.is_some() })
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

/// Whether several cards stand together and other numbers apart, as in `3 3 8 8, 24`.
fn is_hand_among_cells(text: &str) -> bool {
    let numbers = |cell: &str| {
        let words = cell.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '，'));
        words.filter(|word| word.contains(char::is_alphanumeric)).count()
    };
    ['\t', ';', ',', '，', '"', '\''].into_iter().filter(|&mark| text.contains(mark)).any(|mark| {
        let cells: Vec<usize> = text.split(mark).map(numbers).filter(|&count| count > 0).collect();
        let groups = cells.iter().filter(|&&count| count > 1).count();
        let is_quote = matches!(mark, '"' | '\'');
        cells.len() > 1 && (groups == 1 || (groups > 1 && is_quote))
    })
}
