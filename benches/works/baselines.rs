//! make24 beside the C++ programs in `benches/baselines`, which are compiled as they are needed.

use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};

use make24::{Hand, Puzzle, Rules};

use super::scaling::METHODS;
use super::{PRIMES, Work, four_card_puzzles, solver};

/// A baseline as a whole process. `CXX` names the compiler.
fn baseline(
    name: impl ToString,
    file: &'static str,
    arguments: Vec<i64>,
    input: fn() -> String,
) -> Work {
    Work::new(name, file, move || {
        let source = format!("{}/benches/baselines/{file}", env!("CARGO_MANIFEST_DIR"));
        let program = format!("{}/{}", env!("CARGO_TARGET_TMPDIR"), file.trim_end_matches(".cpp"));
        let compiler = std::env::var("CXX").unwrap_or("c++".into());
        let flags = ["-std=c++17", "-O2", "-march=native", &source, "-o", &program];
        let built =
            Command::new(&compiler).args(flags).status().is_ok_and(|status| status.success());
        assert!(
            built,
            "{compiler} cannot build {file}; `cargo bench -- 'tuned|plain|enumerator'` needs no C++"
        );
        let input = input();
        move || {
            let mut command = Command::new(&program);
            command
                .args(arguments.iter().map(i64::to_string))
                .stdin(Stdio::piped())
                .stdout(Stdio::null());
            let mut child = command.spawn().unwrap();
            child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
            assert!(child.wait().unwrap().success());
        }
    })
}

pub fn works() -> Vec<Work> {
    /// The hands are given this many times, so that starting the process hardly counts.
    const REPEATS: usize = 20;
    let mut works = Vec::from(METHODS.map(|(method, solve, _)| {
        Work::new("1820_hands", method, move || {
            let solver = solver();
            let puzzles = four_card_puzzles();
            move || {
                let solutions = puzzles.iter().filter_map(|puzzle| solve(&solver, puzzle).unwrap());
                assert_eq!(
                    solutions.inspect(|found| drop(black_box(found.to_string()))).count(),
                    1_362
                );
            }
        })
    }));
    let hands = || {
        let lines = four_card_puzzles().into_iter().map(|puzzle| format!("{}\n", puzzle.hand()));
        lines.collect::<String>().repeat(REPEATS)
    };
    works.push(baseline("1820_hands", "enumerate.cpp", vec![24], hands).per(REPEATS));
    works.push(baseline("all_values_6", "set_dp.cpp", PRIMES[..6].to_vec(), String::new));
    works.push(baseline("all_values_7", "values.cpp", PRIMES[..7].to_vec(), String::new));

    for (size, target) in
        [(8, 1_000_003), (9, 100_000_007), (10, 1_000_000_007), (11, 100_000_000_003)]
    {
        let name = format!("proof_of_none_{size}");
        let cards = &PRIMES[..size];
        let ours = |method, threads| {
            Work::new(&name, method, move || {
                let solver = solver().threads(threads);
                let puzzle = Puzzle::new(cards, target).unwrap();
                move || assert_eq!(solver.solve(&puzzle), Ok(None))
            })
        };
        let mut methods = vec![ours("tuned", 1)];
        if size <= 10 {
            methods.push(baseline(&name, "probe.cpp", [&[target], cards].concat(), String::new));
        }
        methods.extend((size == 10).then(|| ours("two_threads", 2)));
        works.extend(methods.into_iter().map(|work| work.long_if(size >= 10)));
    }

    for (top, count) in [(8, 16_329), (10, 758_155), (11, 6_142_570)] {
        let name = format!("countdown_values_{top}");
        let ours = Work::new(&name, "tuned", move || {
            let solver = solver();
            let hand = Hand::new(1..=top).unwrap();
            move || assert_eq!(solver.reachable(&hand, Rules::COUNTDOWN).unwrap().len(), count)
        });
        let theirs = baseline(name, "whole.cpp", (1..=top).collect(), String::new);
        works.extend([ours, theirs].map(|work| work.long_if(top >= 10)));
    }
    works
}
