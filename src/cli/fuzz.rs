//! Feeds mutated samples to the answer parser and the file reader: no panic, and no slow input.
//!
//! The tests run a fixed number of seeded rounds. For a long run:
//! `MAKE24_FUZZ_SECONDS=600 cargo test --lib fuzz -- --nocapture`

use std::io::Cursor;
use std::time::{Duration, Instant};

use super::input::Input;
use crate::random::Random;
use crate::{Puzzle, Rules};

const FILES: [&str; 4] = [
    "3 3 8 8\n[1, 2, 3, 4]\r\n# note\nK,Q,1/2,-0.5\n",
    "Title\n\nid;Cards;target;answer\n1;3 3 8 8;24;\"a\n\"\"b\"\"\"\n;;;\n",
    "card1,card2,Answer\n1,2,'=1+2\n",
    "{\"nums\": [1, \"1/2\", 1e3], \"target\": 2.5, \"answer\": \"\\u00d7\", \"x\": {\"y\": []}}\n",
];

const PIECES: &str = "( ) { } [ ] * ** / // - + = , . : ; \" ' ! ^ x K 0 1 24 1/2 1,000 e9 × − ２ ² é \u{FEFF} \0 \t \r \n \
    \\ \\frac \\frac{ \\boxed{ \\text{ \\left( \\begin{ <answer> </answer> Answer: (left: sqrt( cards 1+1=2\n";

fn mutated(samples: &[String], random: &mut Random) -> Vec<u8> {
    let pieces: Vec<&str> = PIECES.split(' ').chain([" "]).collect();
    let mut bytes = samples[random.index(samples.len())].clone().into_bytes();
    for _ in 0..=random.below(8) {
        let start = random.index(bytes.len() + 1);
        let end = start + random.index(bytes.len() - start + 1).min(12);
        let insert = match random.below(400) {
            // A long repetition shows up any work that is worse than linear.
            0 => bytes[start..end].repeat(random.index(40_000)),
            1..20 => bytes[start..end].repeat(random.index(300)),
            20..40 => vec![random.below(256) as u8],
            40..100 => samples[random.index(samples.len())].clone().into_bytes(),
            100..160 => Vec::new(),
            _ => pieces[random.index(pieces.len())].into(),
        };
        bytes.splice(start..if random.below(2) == 0 { start } else { end }, insert);
    }
    bytes
}

fn read_as_file(bytes: &[u8]) -> usize {
    let source = Box::new(Cursor::new(bytes.to_vec()));
    let Ok(mut input) = Input::new("", None, source, &Default::default()) else {
        return 0;
    };
    let mut good = 0;
    while let Some(rows) = input.batch(64).ok().filter(|rows| !rows.is_empty()) {
        good += rows
            .iter()
            .filter(|(_, raw)| raw.parse(input.header(), Rules::CLASSIC).0.is_ok())
            .count();
    }
    good
}

#[test]
fn fuzz_answers_and_files() {
    let answer = |line| {
        serde_json::from_str::<serde_json::Value>(line).unwrap()["answer"]
            .as_str()
            .map(String::from)
    };
    let answers = include_str!("../../tests/cases/answers.jsonl").lines().filter_map(answer);
    let samples: Vec<String> =
        answers.chain(FILES.repeat(5).into_iter().map(String::from)).collect();
    let puzzles = [
        Puzzle::new([1, 2, 3, 4], 24).unwrap(),
        Puzzle::new("1/2 -3 0 4 1 2".parse::<crate::Hand>().unwrap(), 24)
            .unwrap()
            .with_rules(Rules::COUNTDOWN),
        Puzzle::new([1; 64], 2).unwrap(),
        "1 2 3 4 : 24 ops=+-*/^ join max-step=1000".parse().unwrap(),
        "1 1 2 4 -3 1/2 K : 24 ops=+-*^ use=any in-order join faces=10".parse().unwrap(),
    ];
    let seconds = std::env::var("MAKE24_FUZZ_SECONDS").map(|text| text.parse().unwrap());
    let (started, mut slowest) = (Instant::now(), (Duration::ZERO, Vec::new()));
    let goes_on = |&round: &u64| {
        seconds.as_ref().map_or(round < 20_000, |&s| started.elapsed().as_secs() < s)
    };

    let (mut rounds, mut correct, mut rows) = (0, 0, 0);
    for round in (0..).take_while(goes_on) {
        let (bytes, round_started) =
            (mutated(&samples, &mut Random::new(round, 0)), Instant::now());
        let text = String::from_utf8_lossy(&bytes);
        let grade = crate::check(&puzzles[round as usize % puzzles.len()], &text);
        assert!(!grade.to_string().is_empty());
        drop((text.parse::<crate::Step>(), text.parse::<crate::Expr>(), text.parse::<Puzzle>()));
        (rounds, correct, rows) =
            (round + 1, correct + u64::from(grade.is_correct()), rows + read_as_file(&bytes));
        if round_started.elapsed() > slowest.0 {
            slowest = (round_started.elapsed(), bytes);
        }
    }
    assert!(correct > 0 && rows > 0, "the mutations leave nothing readable");
    let (time, bytes) = slowest;
    let middle =
        String::from_utf8_lossy(&bytes[bytes.len() / 2..]).chars().take(60).collect::<String>();
    println!(
        "{rounds} rounds; the slowest took {time:?} for {} bytes, around {middle:?}",
        bytes.len()
    );
}
