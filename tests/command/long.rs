//! `--checkpoint`, `--shard`, `--estimate` and `--progress`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use rstest::rstest;

use crate::{Run, run, start};

const PROOF: &str = "3 3 3 7 7 7 11 11 11 13 -t 10000019";

/// An empty place for a checkpoint, and the option that names it.
fn folder(name: &str) -> (PathBuf, String) {
    let name: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("checkpoints").join(name);
    drop(fs::remove_dir_all(&path));
    let option =
        format!("--checkpoint {}", path.display().to_string().replace('_', "__").replace(' ', "_"));
    (path, option)
}

fn result(run: &Run) -> (i32, &str) {
    (run.code, &run.out)
}

#[rstest]
#[case("3 7 11 13 17 19 23 29 31 37 -t 1000000007", Some("5M"))]
#[case("3 7 11 13 17 19 23 29 31 37 -t 3161267980 --use any", Some("4M"))]
#[case("gaps 3 7 11 13 17 19 23 29 31 37 --min 3161268123", Some("2M"))]
#[case("gaps 1 2 3 4 5 6 7 8 --use any --limit 60 --format csv", None)]
#[case("census --size 6 -t 1..100 --by target", Some("2M"))]
fn a_killed_search_goes_on(#[case] question: &str, #[case] scant_memory: Option<&str>) {
    let (path, checkpoint) = folder(question);
    let command = format!("{question} --threads 1 {checkpoint}");
    let mut random = Pcg32::new(24, question.len() as u64);
    for _ in 0..3 {
        let mut child = start(&command);
        while notes_in(&path).is_empty() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(20));
        }
        std::thread::sleep(Duration::from_millis(u64::from(random.next_u32() % 1500)));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let saved = notes_in(&path);
    let unbroken = run(&format!("{question} --time-limit inf"));
    assert_eq!(result(&run(&command)), result(&unbroken));
    assert!(!saved.is_empty() && saved.is_subset(&notes_in(&path)));

    // So little memory is enough only where no part is searched again.
    let Some(memory) = scant_memory else { return };
    let starved = format!("--threads 1 --memory-limit {memory}");
    assert_eq!(run(&format!("{question} {starved}")).code, 3);
    assert_eq!(result(&run(&format!("{question} {starved} {checkpoint}"))), result(&unbroken));
}

/// Each finished part in a folder, with the name of its list.
fn notes_in(path: &Path) -> HashSet<(String, String)> {
    let files = fs::read_dir(path).into_iter().flatten().flatten();
    let text: String = files.filter_map(|file| fs::read_to_string(file.path()).ok()).collect();
    let whole_lines = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
    let lists = whole_lines.filter_map(|line| line.split_once(' ')?.1.split_once(" = "));
    lists
        .flat_map(|(list, notes)| notes.split_whitespace().map(|note| (list.into(), note.into())))
        .collect()
}

#[rstest]
#[case(PROOF)]
#[case("3 3 3 7 7 7 11 11 11 13 -t 1000003 --explain")]
#[case("gaps 1 2 3 4 5 6 7 8 --use any --max 8000 --count")]
#[case("census --size 4 -t 20..30 --by hand")]
fn shards_print_nothing_and_lead_to_the_answer(#[case] question: &str) {
    let (_, checkpoint) = folder(&format!("shards {question}"));
    let shards =
        [3, 4, 1].map(|index| start(&format!("{question} {checkpoint} --shard {index}/4")));
    for shard in shards {
        let output = shard.wait_with_output().unwrap();
        assert!(output.status.success() && output.stdout.is_empty(), "{output:?}");
    }
    let resumed = run(&format!("{question} {checkpoint}"));
    let unbroken = run(question);
    assert_eq!((result(&resumed), &resumed.err), (result(&unbroken), &unbroken.err));
}

#[test]
fn torn_and_foreign_files_are_named_and_do_not_count() {
    let (path, checkpoint) = folder("torn");
    let command = format!("{PROOF} {checkpoint}");
    assert_eq!(run(&command).code, 1);
    let whole = fs::read(path.join("1.parts")).unwrap();
    let header = whole.split_inclusive(|&byte| byte == b'\n').take(2).flatten().count();
    let zeroed = [&whole[..header], &vec![0; whole.len() - header]].concat();
    for (text, message) in [
        (&whole[..whole.len() - 2], "has damaged lines"),
        (&whole[..header + 60], "has damaged lines"),
        (&zeroed, "has damaged lines"),
        (&whole[..header - 1], "is no checkpoint"),
        (&whole[..9], "is no checkpoint"),
        (&[&whole[..header - 2], b"x\n"].concat(), "is no checkpoint"),
    ] {
        fs::write(path.join("1.parts"), text).unwrap();
        let resumed = run(&command);
        assert!(
            resumed.code == 1 && resumed.err.contains(&format!("1.parts {message}")),
            "{}",
            resumed.err
        );
        // What was lost has been searched again.
        fs::remove_file(path.join("2.parts")).unwrap();
    }

    fs::write(path.join("1.parts"), String::from_utf8(whole).unwrap().replace('\n', "\r\n"))
        .unwrap();
    fs::write(path.join("slurm-7.out"), "started").unwrap();
    assert!(run(&command).err.ends_with("slurm-7.out is no checkpoint, and is ignored\n"));
    assert_eq!(fs::read_dir(&path).unwrap().count(), 2);

    let other = run(&format!("{command} --use any"));
    assert!(other.code == 2 && other.err.contains("of its own: solve 3 3 3 7"), "{}", other.err);
    fs::write(path.join("9.parts"), "make24 checkpoint 2\n").unwrap();
    assert!(run(&command).err.contains("9.parts has the format '2'"));
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_and_loses_nothing() {
    let (path, checkpoint) = folder("full");
    let question = "census --size 4 -t 1..100";
    assert_eq!(run(&format!("{question} {checkpoint} --shard 0/2")).code, 0);
    let before = fs::read(path.join("1.parts")).unwrap();
    let script = format!(
        "trap '' XFSZ; ulimit -f 1; exec \"$0\" {question} --checkpoint \"$1\" --shard 1/2"
    );
    let full = Command::new("sh")
        .args(["-c", &script, env!("CARGO_BIN_EXE_make24")])
        .arg(&path)
        .output()
        .unwrap();
    let message = String::from_utf8(full.stderr).unwrap();
    assert!(
        full.status.code() == Some(3) && message.contains("cannot write to the checkpoint"),
        "{message}"
    );
    assert_eq!(fs::read(path.join("1.parts")).unwrap(), before);
    let resumed = run(&format!("{question} {checkpoint}"));
    assert_eq!((result(&resumed), &*resumed.err), (result(&run(question)), ""));
}

#[rstest]
#[case("1 2 3 4 --shard 0/2", "--checkpoint")]
#[case("1 2 3 4 --all --checkpoint x", "not for --all")]
#[case("--input - --estimate", "not for a file")]
#[case("gaps --input - --checkpoint x", "not for a file")]
#[case("1 2 3 4 --checkpoint Cargo.toml", "a folder, which 'Cargo.toml' is not")]
fn what_cannot_be_kept_is_refused(#[case] command: &str, #[case] message: &str) {
    let refused = run(command);
    assert!(refused.code == 2 && refused.err.contains(message), "{}", refused.err);
}

#[rstest]
#[case("1 2 3 4 5 6 7 8 9 10 11 12 13 14 -t 1234567891")]
#[case("gaps 1 2 3 4 5 6 7 8 9 10 11 12 13 14 --use any")]
#[case("census --deck 1..60 --size 6 -t 1..1000 --steps integer")]
fn an_estimate_searches_nothing(#[case] question: &str) {
    let row = &run(&format!("{question} --estimate --format json")).rows()[0];
    assert!(
        row["seconds"].as_f64().unwrap() > 3600.0 && row["bytes"].as_u64().unwrap() > 1 << 20,
        "{row}"
    );
    assert!(run(&format!("{question} --estimate")).out.contains("of one core and"));
}

#[test]
fn a_stopped_search_for_gaps_logs_its_progress_and_says_what_is_settled() {
    let stopped = run("gaps 1 2 3 4 5 6 7 8 9 10 11 12 --use any --progress --time-limit 3");
    let (lines, last) = stopped.err.trim_end().rsplit_once('\n').unwrap();
    assert!(lines.lines().all(|line| line.starts_with("make24: settling ")), "{lines}");
    assert!(
        last.contains("; the integers from 1 to ") && last.ends_with("are settled, with 0 gaps"),
        "{last}"
    );
    assert_eq!(result(&stopped), (3, ""));
}

/// Only a few of the quick attempts find this, and a complete search is hopeless.
#[test]
fn a_shard_without_the_lucky_attempt_is_done_too() {
    let (_, checkpoint) = folder("lucky");
    let question = "3 7 11 13 17 19 23 29 31 37 41 43 47 53 59 61 67 71 -t 9876543210987713";
    for index in [63, 62, 61] {
        assert_eq!(run(&format!("{question} {checkpoint} --shard {index}/64")).code, 0);
    }
    assert_eq!(result(&run(&format!("{question} {checkpoint}"))), result(&run(question)));
}

#[rstest]
#[case("gaps 1 2 3 4 --count --min -9223372036854775807 --max 9223372036854775807")]
#[case("gaps 1000 2000 3001 4000 --count --max 1000000000000")]
#[case("census --size 3 -t 1..100000")]
fn a_wide_range_costs_neither_time_nor_room(#[case] question: &str) {
    let (path, checkpoint) = folder(question);
    assert_eq!(run(&format!("{question} {checkpoint} --shard 1/2")).code, 0);
    assert_eq!(result(&run(&format!("{question} {checkpoint}"))), result(&run(question)));
    let sizes = fs::read_dir(path).unwrap().map(|file| file.unwrap().metadata().unwrap().len());
    assert!(sizes.sum::<u64>() < 1 << 20);
}
