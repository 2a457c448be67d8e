//! Claims that a puzzle has no solution, in English and Chinese.

use crate::game::Number;

const NOUNS: &str = "solution solutions way expression equation combination answer";
const ABLE: &str = "possible solvable reachable achievable attainable obtainable";
const UNABLE: &str = "impossible unsolvable insoluble unreachable unachievable unattainable";
const VERBS: &str = "make made reach reached get obtain obtained achieve achieved form formed \
    solve solved done";
/// These stand inside a claim and change nothing, as in "no such valid solution".
const PADDING: &str = "a an any be such valid exact correct arithmetic mathematical text boxed";
/// After these, the sentence asserts nothing, until it goes on with one of the `TURNS`.
const DOUBTS: &str = "if whether unless maybe perhaps might thought doubt nothing";
const TURNS: &str = "but so therefore thus hence";
/// These cast the same doubt after one of the `DISTANCES`: "I do not think that it is impossible",
/// "most players believe" and "it is wrong to say".
const BELIEFS: &str = "think believe sure certain convinced say saying mean true case claim assume \
    conclude thinks believes says claims";
const DISTANCES: &str = "not wrong false incorrect mistake people players many some most others they \
    someone";
/// "It looks impossible, but" takes the claim back within its sentence.
const SEEMINGS: &str = "look looks looked seem seems seemed appear appears appeared";
/// "No solution without fractions" and "using only addition" are about smaller games.
const MEANS: &str = "fraction negative bracket parenthes integer whole positive";
const OPERATIONS: &str = "addition subtraction multiplication division";
/// All that may stand beside a claim that is to be nothing else.
const FRAME: &str = "there it this that the is are s isn does doesn has exist exists found puzzle \
    problem target to for with these those given numbers cards from using";

const CHINESE: [&str; 7] =
    ["不存在这样的", "无解", "無解", "没有解", "不存在解", "算不出", "凑不出"];
const CHINESE_UNABLE: [&str; 5] = ["没有任何", "无法", "不能", "不可能", "没有办法"];
const CHINESE_VERBS: [&str; 7] = ["得到", "得出", "算出", "凑出", "凑成", "组成", "组合"];
const CHINESE_DOUBTS: [&str; 14] = [
    "如果",
    "若",
    "是否",
    "吗",
    "以为",
    "并非",
    "不是",
    "也许",
    "可能无",
    "暂时",
    "我无法",
    "不认为",
    "不觉得",
    "看似",
];
const CHINESE_FRAME: &str = "此本该这题目组些个数字点计";

/// Whether a text makes the claim anywhere.
#[inline]
pub(super) fn is_in(text: &str, target: &Number) -> bool {
    may_deny(text)
        && text
            .split_inclusive(['.', ';', '!', '?', '\n'])
            .filter(|sentence| may_deny(sentence))
            .any(|sentence| {
                let sentence = sentence.to_ascii_lowercase();
                !sentence.ends_with('?')
                    && (is_in_english(&words(&sentence), target) || is_in_chinese(&sentence))
            })
}

/// Whether a text is "no" or "none", which answers only where it stands for the whole answer.
pub(super) fn is_plain_no(text: &str) -> bool {
    const LONGEST: usize = 40;
    text.len() <= LONGEST
        && may_deny(text)
        && matches!(words(&text.to_ascii_lowercase())[..], ["no" | "none"])
}

/// Whether a text is the claim and nothing else.
pub(super) fn is_all(text: &str, target: &Number) -> bool {
    if !may_deny(text) {
        return false;
    }
    let text = text.to_ascii_lowercase();
    let is_known = |word: &&str| {
        [FRAME, NOUNS, ABLE, UNABLE, VERBS, "no not can"].iter().any(|list| has(list, word))
            || word.bytes().all(|byte| byte.is_ascii_digit())
    };
    let phrases = CHINESE.iter().chain(&CHINESE_UNABLE).chain(&CHINESE_VERBS);
    let phrases: String = phrases.chain([&CHINESE_FRAME]).copied().collect();
    let is_wording = |c: char| match c.is_ascii() {
        true => !"+*/^=()".contains(c),
        false => phrases.contains(c),
    };
    is_plain_no(&text)
        || (is_in(&text, target)
            && words(&text).iter().all(is_known)
            && text.chars().all(is_wording))
}

/// A quick filter: every claim in English has one of these pairs of letters.
#[inline]
pub(super) fn may_deny(text: &str) -> bool {
    text.bytes().any(|byte| byte >= b'A')
        && text.as_bytes().windows(2).any(|pair| {
            let pair = [pair[0], pair[1]].map(|byte| byte.to_ascii_lowercase());
            matches!(&pair, b"no" | b"'t" | b"mp" | b"un" | b"lu" | [0x80..=0xFF, _])
        })
}

fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for word in text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        match word {
            "cannot" => words.extend(["can", "not"]),
            // The end of "can't" and "isn't".
            "t" => words.push("not"),
            _ => words.extend((!has(PADDING, word)).then_some(word)),
        }
    }
    words
}

fn is_in_english(words: &[&str], target: &Number) -> bool {
    let is_other_number = |word: &str| word.parse::<u64>().is_ok_and(|n| target.abs() != n.into());
    let names = |word: &str, list: &str| list.split(' ').any(|listed| word.starts_with(listed));
    let has_every_operation =
        OPERATIONS.split(' ').all(|listed| words.iter().any(|word| word.starts_with(listed)));
    let narrows = |place: usize| match words[place..] {
        ["alone" | "yet" | "fewer", ..] | ["so", "far", ..] | ["for", "me", ..] => true,
        ["by", "zero", ..] => true,
        ["without" | "only" | "just", "using" | "with", means, ..]
        | ["without" | "only" | "just", means, ..] => {
            names(means, MEANS) || (names(means, OPERATIONS) && !has_every_operation)
        }
        // "There is no way to make 3" is about a step.
        ["to" | "not", verb, number, ..] => has(VERBS, verb) && is_other_number(number),
        _ => false,
    };
    let last_turn = words.iter().rposition(|word| ["but", "however", "though"].contains(word));
    let mut is_in_doubt = false;
    let claims = |place: usize| {
        let casts_doubt = match words[..=place] {
            [.., distance, "to" | "often" | "would" | "may", word] | [.., distance, word]
                if has(BELIEFS, word) && has(DISTANCES, distance) =>
            {
                true
            }
            [.., word] => has(DOUBTS, word) || (has(SEEMINGS, word) && last_turn > Some(place)),
            [] => false,
        };
        is_in_doubt = casts_doubt || (is_in_doubt && !has(TURNS, words[place]));
        // "I cannot solve it" gives up, and "not impossible" says the opposite.
        let is_asserted = !is_in_doubt && !matches!(words[..place], [.., "i" | "not"]);
        is_asserted && starts_claim(&words[place..])
    };
    (0..words.len()).any(claims) && !(0..words.len()).any(narrows)
}

fn starts_claim(words: &[&str]) -> bool {
    match *words {
        ["no", "possible", noun, ..] | ["no", noun, ..] => has(NOUNS, noun),
        ["not", "have", noun, ..] | [noun, "does" | "doesn", "not", "exist", ..] => {
            has(NOUNS, noun)
        }
        ["not", able, ..] => has(ABLE, able),
        ["can", "not", verb, ..] => has(VERBS, verb),
        [word, ..] => has(UNABLE, word),
        [] => false,
    }
}

fn is_in_chinese(sentence: &str) -> bool {
    let has_any = |text: &str, phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    let denies = |clause: &str| has_any(clause, &CHINESE_UNABLE) && has_any(clause, &CHINESE_VERBS);
    !sentence.is_ascii()
        && (has_any(sentence, &CHINESE) || sentence.split(',').any(denies))
        && !has_any(sentence, &CHINESE_DOUBTS)
}
