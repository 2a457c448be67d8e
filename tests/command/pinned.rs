//! A seed gives the same file in every release. A failure here is a break, never a stale test.

use rstest::rstest;
use sha2::{Digest, Sha256};

use crate::run;

const PARTS: usize = 4;

#[rstest]
fn generated_files_keep_their_digests(#[values(0, 1, 2, 3)] part: usize) {
    let lines = include_str!("../cases/generated.sha256").lines();
    for line in lines.filter(|line| !line.starts_with('#')).skip(part).step_by(PARTS) {
        let (pinned, arguments) = line.split_once("  ").unwrap();
        let run = run(&format!("generate {arguments} --time-limit inf"));
        let digest: String = Sha256::digest(&run.out).iter().map(|b| format!("{b:02x}")).collect();
        assert_eq!((digest.as_str(), run.code), (pinned, 0), "{arguments}: {}", run.err);
    }
}
