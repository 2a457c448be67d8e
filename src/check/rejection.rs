//! The words and marks with which a writer turns down a step or a try, or starts again.

use crate::game::Number;

const MARKS: [&str; 9] = ["❌", "✗", "✘", "≠", "!=", "不对", "不行", "不是", "不等于"];
const VERDICTS: [&str; 5] = ["nope", "wrong", "incorrect", "fails", "dead"];
const DENIED: [&str; 9] =
    ["give", "make", "work", "equal", "reach", "right", "correct", "valid", "it"];

/// Whether the text after a statement rejects it, before its sentence ends or more arithmetic begins.
pub(super) fn starts(text: &str, target: &Number) -> bool {
    const MOST_CHARS: usize = 80;
    let line = text.chars().take(MOST_CHARS).take_while(|&c| c != '\n').collect::<String>();
    let sentence = line.split(['.', ';']).next().unwrap_or("").to_ascii_lowercase();
    // The clause that leads to more arithmetic, as in ", and not 4 + 6", is about that.
    let is_operator = |&(at, _): &(usize, &str)| {
        sentence[..at].trim_end().ends_with(|c: char| c.is_ascii_digit())
    };
    let words = match sentence.match_indices(['+', '*', '×', '/', '-']).find(is_operator) {
        Some((at, _)) => {
            let turns = [",", " and ", " but "].map(|turn| sentence[..at].rfind(turn));
            &sentence[..turns.into_iter().flatten().max().unwrap_or(0)]
        }
        None => &sentence,
    };
    let rejects = |clause: &str| {
        let words = clause.split(|c: char| !c.is_ascii_alphanumeric());
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let denies = |pair: &[&str]| {
            matches!(pair[0], "not" | "t")
                && (DENIED.contains(&pair[1])
                    || pair[1].parse::<u64>().is_ok_and(|number| target.abs() == number.into()))
        };
        matches!(words[..], ["no"] | ["no", "good"])
            || words.iter().any(|word| VERDICTS.contains(word))
            || words.windows(2).any(denies)
    };
    // In "works, doesn't it?" the question agrees.
    let mut told =
        words.split(',').filter(|clause| !clause.ends_with('?') && !clause.contains("是不是"));
    told.any(|clause| MARKS.iter().any(|mark| clause.contains(mark)) || rejects(clause))
}

/// Whether the text between two statements says that the writer starts again from the cards.
pub(super) fn restarts(text: &str) -> bool {
    const PHRASES: [&str; 7] = [
        "start over",
        "starting over",
        "start again",
        "from scratch",
        "attempt",
        "approach",
        "重新",
    ];
    let text = text.to_ascii_lowercase();
    PHRASES.iter().any(|phrase| text.contains(phrase))
}
