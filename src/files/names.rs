//! What the name of a field suggests, where it is none of those that are read.

/// In lower case, with `_` between its words, and without the `input_` that make24 may have added.
pub fn normal(name: &str) -> String {
    name.trim().trim_start_matches("input_").to_ascii_lowercase().replace([' ', '-', '.'], "_")
}

/// The name as it must be typed in a shell.
pub fn as_argument(name: &str) -> String {
    if name.contains(char::is_whitespace) { format!("{name:?}") } else { name.into() }
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Whether a field holds the tokens of a text, or counts them.
pub fn is_about_tokens(name: &str) -> bool {
    normal(name).split('_').any(|word| is_among(word, "ids logprobs token tokens usage"))
}

/// Whether a field is known to hold neither a target nor a reply.
pub fn is_known(name: &str) -> bool {
    /// The fields that make24 writes, those of a prompt, and the usual names of a row's number.
    const NAMES: &str = "count difficulty distance expression expressions line message moves next \
        puzzles rules solutions solvable steps values input instruction problem prompt query question \
        system task temperature # column_1 id idx index no no_ rank row seed unnamed:_0";
    /// The last words of names such as `response_id`, which say something about another field.
    const ENDINGS: &str = "at date id ids len length ms name prompt reached seconds time tokens";
    let name = normal(name);
    is_among(&name, NAMES) || name.rsplit_once('_').is_some_and(|(_, last)| is_among(last, ENDINGS))
}

/// As `Targets`, `goal` and `target_number` are, and `target_length` is not.
pub fn is_like_a_target(name: &str) -> bool {
    const AMOUNTS: &str = "answer int num number result sum total val value";
    let normal = normal(name);
    let mut words = normal.split('_').rev().filter(|word| !is_among(word, AMOUNTS));
    let last = words.next().unwrap_or("").trim_end_matches("value").trim_end_matches("number");
    let last = last.trim_end_matches('s');
    ["target", "goal", "tgt"].iter().any(|word| last.ends_with(word))
        || (last == "truth" && words.next() == Some("ground"))
}

/// As `label`, `result` and `gold_answer` are, and `model_answer` is not. Such a field may hold the
/// target or a solution.
pub fn is_like_a_reference(name: &str) -> bool {
    const NOUNS: &str = "answer expected expression gold gt label objective reference result solution \
        sum total truth value y";
    const ADJECTIVES: &str = "correct desired final golden ground oracle ref required true";
    let normal = normal(name);
    let is_noun = |word: &str| is_among(word.trim_end_matches('s'), NOUNS);
    normal.split('_').any(is_noun)
        && normal.split('_').all(|word| is_noun(word) || is_among(word, ADJECTIVES))
}

/// As `response`, `model_outputs` and `generated_text` are, and `response_format` is not.
pub fn is_like_a_reply(name: &str) -> bool {
    const REPLIES: &str = "answer attempt chat choice completion conversation generated generation \
        output pred predicted prediction replie reply resp response rollout";
    const FORMS: &str = "content list raw str string text";
    let normal = normal(name);
    if ["has_", "is_", "num_"].iter().any(|start| normal.starts_with(start)) {
        return false;
    }
    let words = normal.split('_').map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit()));
    let last = words.rev().find(|word| !word.is_empty() && !is_among(word, FORMS));
    normal == "messages"
        || last.is_some_and(|word| {
            REPLIES.split(' ').any(|reply| word.trim_end_matches('s').ends_with(reply))
        })
}

/// Whether a field may hold the thinking or the working that led to an answer.
pub fn is_like_thinking(name: &str) -> bool {
    const WORDS: &str = "cot explanation rationale reasoning think thinking thought thoughts trace";
    normal(name).split('_').any(|word| is_among(word, WORDS))
}
