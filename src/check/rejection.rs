//! The words and marks with which a writer turns down a step or a try.

const MARKS: [&str; 9] = ["❌", "✗", "✘", "≠", "!=", "不对", "不行", "不是", "不等于"];
const VERDICTS: [&str; 5] = ["nope", "wrong", "incorrect", "fails", "dead"];
const DENIED: [&str; 9] =
    ["give", "make", "work", "equal", "reach", "right", "correct", "valid", "it"];

/// Whether the text after a statement rejects it, before its sentence ends or more arithmetic begins.
pub(super) fn starts(text: &str) -> bool {
    const NEAR: usize = 80;
    let line = text.chars().take(NEAR).take_while(|&c| c != '\n').collect::<String>();
    let sentence = line.split(['.', ';']).next().unwrap_or("").to_ascii_lowercase();
    // The clause that leads to more arithmetic, as in ", and not 4 + 6", is about that.
    let is_operator = |&(at, _): &(usize, &str)| {
        sentence[..at].trim_end().ends_with(|c: char| c.is_ascii_digit())
    };
    let own = match sentence.match_indices(['+', '*', '×', '/', '-']).find(is_operator) {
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
                && (DENIED.contains(&pair[1]) || pair[1].parse::<u64>().is_ok())
        };
        matches!(words[..], ["no"] | ["no", "good"])
            || words.iter().any(|word| VERDICTS.contains(word))
            || words.windows(2).any(denies)
    };
    MARKS.iter().any(|mark| own.contains(mark)) || own.split(',').any(rejects)
}
