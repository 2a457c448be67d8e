//! The command, end to end.

#[path = "../common/mod.rs"]
mod common;
mod documents;
mod easy;
mod evaluations;
mod family;
mod fields;
mod files;
mod glyphs;
mod grading;
#[cfg(target_os = "linux")]
mod limits;
mod long;
mod methods;
mod pinned;
mod ranges;
mod rules;
mod score;
mod sets;
mod solve;
mod streams;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    /// Standard error, without the line that names the bounds of a proof.
    fn complaints(&self) -> String {
        let lines = self.err.split_inclusive('\n');
        lines.filter(|line| !line.starts_with("make24: this holds within")).collect()
    }

    fn rows(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn column(&self, name: &str) -> Value {
        self.rows().iter().map(|row| row[name].clone()).collect()
    }
}

/// Arguments are parted by spaces; `_` stands for a space within one, and `__` for `_`.
fn start(arguments: &str) -> Child {
    Command::new(env!("CARGO_BIN_EXE_make24"))
        .args(arguments.split_whitespace().map(|word| word.replace('_', " ").replace("  ", "_")))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn pipe(arguments: &str, input: impl Into<Vec<u8>>) -> Run {
    let mut child = start(arguments);
    let input = input.into();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(arguments: &str) -> Run {
    pipe(arguments, "")
}
