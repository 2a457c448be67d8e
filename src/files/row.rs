//! One row of input, as it was understood.

use super::text_row::TextRow;
use super::{Cell, FileOptions, Format, Remark, bad_row, card_doubts};
use crate::{Error, Hand, Number, Rules};

/// One hand to work on.
pub struct Row {
    pub hand: Hand,
    pub target: Option<Number>,
    /// It has a field for the target, which may be empty.
    pub has_target_field: bool,
    pub answer: Option<Cell>,
    /// The answer is the `expression` that `solve` and `generate` write, for want of another.
    pub is_reference: bool,
    /// The row's own rules, or else those of the command line.
    pub rules: Rules,
    pub(super) own_rules: OwnRules,
    /// How the cards were read, where they may be meant otherwise.
    pub(super) about_cards: Option<Remark>,
}

/// What a row's field for the rules held.
#[derive(Clone, Copy)]
pub(super) enum OwnRules {
    None,
    Read,
    /// Other text, which is only passed on.
    Unknown,
}

impl Row {
    pub fn of(hand: Hand, rules: Rules) -> Row {
        Row {
            about_cards: card_doubts::about_hand(&hand, ""),
            hand,
            target: None,
            has_target_field: false,
            answer: None,
            is_reference: false,
            rules,
            own_rules: OwnRules::None,
        }
    }

    /// The row of some cards that are written as one text.
    pub fn of_cards(cards: &str, rules: Rules) -> Result<Row, Error> {
        let hand = rules.parse_hand(cards)?;
        Ok(Row { about_cards: card_doubts::about_hand(&hand, cards), ..Row::of(hand, rules) })
    }

    pub(super) fn of_text(line: &str, args: &FileOptions, given: Rules) -> Result<Row, Error> {
        let all_are_cards = matches!(args.input_format, Some(Format::Text | Format::Csv));
        let TextRow { cards, target, rules, is_numbered } = TextRow::read(line, all_are_cards)?;
        let row = Row::of_cards(cards, rules.unwrap_or(given))?;
        if !all_are_cards && !args.target_last {
            card_doubts::about_cells(cards)?;
        }
        let target = target.map(|text| row.rules.parse_number(text)).transpose();
        Ok(Row {
            target: target.map_err(|cause| bad_row!("target: {cause}"))?,
            own_rules: rules.map_or(OwnRules::None, |_| OwnRules::Read),
            about_cards: is_numbered.then_some(Remark::NumberedLines).or(row.about_cards),
            ..row
        })
    }

    /// Makes the last card the target, if the options say so.
    pub fn with_target_from(self, args: &FileOptions) -> Result<Row, Error> {
        if !args.target_last {
            return Ok(self);
        }
        let Some((last, cards @ [_, ..])) = self.hand.cards().split_last() else {
            return Err(bad_row!("--target-last needs a card before the target {}", self.hand));
        };
        if let Some(stated) = self.target.as_ref().filter(|&stated| stated != last) {
            return Err(bad_row!(
                "the row's target is {stated}, but --target-last makes it {last}"
            ));
        }
        Ok(Row { target: Some(last.clone()), hand: Hand::new(cards.to_vec())?, ..self })
    }

    pub fn has_own_rules(&self) -> bool {
        matches!(self.own_rules, OwnRules::Read)
    }

    /// For a row whose cards no output shows, so that a remark on them would not be enough.
    pub fn refuse_doubtful_cards(&self) -> Result<(), Error> {
        // One card can make a target only if it is the target, or under glyphs.
        let may_have_one_card =
            self.rules.has_glyphs() || self.target.as_ref() == self.hand.cards().first();
        match &self.about_cards {
            Some(Remark::LoneCard(card)) if !may_have_one_card => {
                Err(bad_row!("{card} may be several cards; put spaces between them, as in 3 3 8 8"))
            }
            Some(Remark::EmptyCard { field }) => Err(bad_row!(
                "the field {field:?} is empty before another card; fill it in, or move the cards up"
            )),
            _ => Ok(()),
        }
    }

    /// Where the cards or the rules may not be those that the user expects.
    pub fn remarks(&self, given: Rules) -> impl Iterator<Item = Remark> {
        let used = self.rules;
        let about_rules = match self.own_rules {
            OwnRules::Unknown => Some(Remark::UnknownRules { used }),
            OwnRules::Read if given != Rules::CLASSIC && given != used => {
                Some(Remark::OwnRules { used, given })
            }
            _ => None,
        };
        about_rules.into_iter().chain(self.about_cards.clone())
    }
}
