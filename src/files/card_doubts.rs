//! Signs that some numbers may be other cards than those that were read.

use super::{Remark, bad_row};
use crate::{Error, Hand};

/// `4878` and `0019` are more likely to be four cards than one.
pub fn about_hand(hand: &Hand, text: &str) -> Option<Remark> {
    let [card] = hand.cards() else { return None };
    let is_padded = matches!(text.trim().as_bytes(), [b'0', b'0'..=b'9', ..]);
    let is_doubtful = is_padded || card.to_i64().is_some_and(|card| card > 100);
    is_doubtful
        .then(|| Remark::LoneCard(if is_padded { text.trim().into() } else { card.to_string() }))
}

/// For a line of text whose numbers are all taken for cards.
pub fn about_cells(cards: &str) -> Result<(), Error> {
    if is_hand_among_cells(cards) {
        return Err(bad_row!(
            "some of these numbers are set apart, and may be a target or an index; write \
             'cards : target', add a header, or give --target-last, or --input-format text if all \
             are cards"
        ));
    }
    Ok(())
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
