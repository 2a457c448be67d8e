//! A seed gives the same puzzles in every release. A failure here is a break, never a stale test.

use rstest::rstest;
use sha2::{Digest, Sha256};

use crate::run;

const PARTS: usize = 4;

#[rstest]
fn generated_puzzles_keep_their_digests(#[values(0, 1, 2, 3)] part: usize) {
    let lines = include_str!("../cases/generated.sha256").lines();
    for line in lines.filter(|line| !line.starts_with('#')).skip(part).step_by(PARTS) {
        let (pinned, arguments) = line.split_once("  ").unwrap();
        let run = run(&format!("generate --trivial {arguments} --time-limit inf"));
        let puzzle = |row: &str| row.split('\t').take(3).collect::<Vec<_>>().join("\t") + "\n";
        let puzzles: String = run.out.lines().map(puzzle).collect();
        let digest: String = Sha256::digest(puzzles).iter().map(|b| format!("{b:02x}")).collect();
        assert_eq!((digest.as_str(), run.code), (pinned, 0), "{arguments}: {}", run.err);
    }
}
