//! Time and memory, as seen from outside the process.

use std::process::{Command, Stdio};
use std::time::Instant;

use rstest::rstest;
use wait4::Wait4;

use crate::run;

const TEN_PRIMES: &str = "3 7 11 13 17 19 23 29 31 37";

/// The exit code, the seconds and the peak megabytes of a shell line, in which `$0` is the command.
fn measure(line: &str) -> (Option<i32>, f64, u64) {
    let mut shell = Command::new("sh");
    let start = Instant::now();
    shell.args(["-c", line, env!("CARGO_BIN_EXE_make24")]).stdout(Stdio::null());
    let usage = shell.spawn().unwrap().wait4().unwrap();
    (usage.status.code(), start.elapsed().as_secs_f64(), usage.rusage.maxrss >> 20)
}

#[rstest]
#[case(&format!("{TEN_PRIMES} -t 1000000007"), 30, 1)]
#[case("generate --deck 1..1000000 --count 10", 20, 3)]
#[case("generate --deck 1..999999,5 --count 10", 20, 3)]
#[case("census --deck 1..1000000 --size 1 -t 1..1000000 --time-limit 1", 20, 3)]
#[case("values 3 7 11 13 17 19 23 29 --count", 50, 3)]
#[case(
    "values 4 1 4 1 5 2 6 1 9 6 2 6 2 7 3 6 0 1 2 7 3 0 9 6 --ops / --steps integer --count",
    30,
    3
)]
fn memory_is_kept_with_many_threads(
    #[case] arguments: &str,
    #[case] limit: u64,
    #[case] code: i32,
) {
    let (exit, _, peak) = measure(&format!("$0 {arguments} --memory-limit {limit}M --threads 16"));
    assert_eq!(exit, Some(code));
    assert!(peak <= limit + limit / 5, "{peak} MB");
}

#[test]
fn the_limit_of_the_process_is_kept() {
    let command = "$0 1 2 3 4 5 6 7 8 9 --count --threads 16 2>&1";
    let line = format!("ulimit -v 262144; {command} | grep 'memory limit of 128.00 MiB'");
    assert_eq!(measure(&line).0, Some(0));
}

#[rstest]
#[case("SLURM_MEM_PER_NODE=100")]
#[case("SLURM_MEM_PER_CPU=50 SLURM_CPUS_ON_NODE=2")]
#[case("SLURM_MEM_PER_NODE=0 SLURM_MEM_PER_CPU=100")]
fn the_default_limit_is_half_of_what_slurm_grants(#[case] job: &str) {
    let line = format!("{job} $0 1 2 3 4 5 6 7 8 9 --count 2>&1 | grep 'limit of 50.00 MiB'");
    assert_eq!(measure(&line).0, Some(0));
}

#[test]
fn shards_that_share_the_cores_share_the_memory() {
    let cores = std::thread::available_parallelism().unwrap().get().min(2);
    let folder = format!("{}/shared-memory-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let shard = format!(
        "$0 census --deck 1..1000000 --size 1 -t 1..1000000 --checkpoint {folder} --threads 1 --shard 0/8"
    );
    let job = "SLURM_MEM_PER_NODE=40 SLURM_CPUS_ON_NODE=2";
    let line = format!("{job} {shard} 2>&1 | grep 'limit of {}.00 MiB'", 20 / cores);
    assert_eq!(measure(&line).0, Some(0));
    drop(std::fs::remove_dir_all(folder));
}

#[test]
fn the_generator_has_one_time_limit_for_a_puzzle() {
    let puzzle = "--deck 1..100 --size 11 -t 100000000000000 --count 1 --unsolvable 1";
    let (exit, seconds, _) = measure(&format!("$0 generate {puzzle} --time-limit 2 --threads 1"));
    assert!(exit == Some(3) && seconds < 8.0, "{exit:?} after {seconds} s");
}

#[test]
fn a_census_keeps_its_time_within_one_hand() {
    let census = "census --deck 1..1000000 --size 1 -t 1..1000000 --threads 1";
    let (exit, seconds, _) = measure(&format!("$0 {census} --time-limit 0.1"));
    assert!(exit == Some(3) && seconds < 2.5, "{exit:?} after {seconds} s");
}

#[test]
fn a_deck_that_is_not_settled_is_not_called_empty() {
    let run = run("generate --deck 2..2 --size 40 -t 1099511627776 --count 1");
    assert!(run.code == 3 && run.err.contains("unknown"), "{}", run.err);
}

#[test]
fn a_census_writes_the_hands_that_it_finished() {
    let run = run("census --deck 1..300 --size 4 --by hand --time-limit 1");
    assert_eq!(run.code, 3);
    assert!(run.out.starts_with("1 1 1 1: 0 of 1\n") && run.out.ends_with(" of 1\n"));
}

#[test]
fn a_json_array_is_streamed() {
    let [few, many] = [10_000, 1_000_000].map(|rows| {
        let items = format!("yes '[4, 6],' | head -n {rows} | tr -d '\\n'");
        measure(&format!("(printf '['; {items}; printf '[3, 8]]') | $0 --threads 1"))
    });
    assert_eq!((few.0, many.0), (Some(0), Some(0)));
    assert!(many.2 <= few.2 + 1, "{} and {} MB", few.2, many.2);
}
