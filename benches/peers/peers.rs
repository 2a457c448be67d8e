//! Times make24 beside published solvers, in turns, and prints rows for docs/performance.md.
//!
//! Arguments choose sections: `inrust`, which is the default, `python` and `long`. `PYTHON` names
//! an interpreter that has make24 and reasoning-gym.

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use inrust::calc24::{Calc24Algo, Rational, calc24_coll, calc24_first};
use make24::{Deck, Distinct, Generator, Puzzle, Rules, Solver};

/// The other two of inrust's four methods are slower at every size.
const METHODS: [Calc24Algo; 2] = [Calc24Algo::DynProg, Calc24Algo::SplitSet];

type Timed<'a> = &'a dyn Fn() -> Duration;

fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    black_box(work());
    start.elapsed()
}

/// Runs ours and each peer in turn, so that all meet the same load, and keeps the best of each.
fn race(work: &str, rounds: usize, ours: Timed, peers: &[(&str, Timed)]) {
    let mut best = vec![Duration::MAX; peers.len() + 1];
    for _ in 0..rounds {
        for (best, run) in
            best.iter_mut().zip([ours].into_iter().chain(peers.iter().map(|peer| peer.1)))
        {
            *best = run().min(*best);
        }
    }
    for ((peer, _), theirs) in peers.iter().zip(&best[1..]) {
        let ratio = theirs.div_duration_f64(best[0]);
        println!("| {work} | {:.2?} | {peer} | {theirs:.2?} | {ratio:.2} |", best[0]);
    }
}

/// The time that `python_peers.py` reports for one item of a task.
fn python(task: &str) -> Duration {
    let python = std::env::var("PYTHON").unwrap_or("python3".into());
    let output = Command::new(python)
        .args(["python_peers.py", task])
        .stderr(Stdio::inherit())
        .output()
        .unwrap();
    Duration::from_secs_f64(String::from_utf8(output.stdout).unwrap().trim().parse().unwrap())
}

/// The best of inrust's methods on some puzzles.
fn inrust<T>(puzzles: &[Puzzle], search: fn(&Rational, &[Rational], Calc24Algo) -> T) -> Duration {
    let rational = |number: &make24::Number| Rational::from(number.to_i64().unwrap() as i32);
    let convert = |puzzle: &Puzzle| {
        (rational(puzzle.target()), puzzle.hand().cards().iter().map(rational).collect())
    };
    let puzzles: Vec<(Rational, Vec<Rational>)> = puzzles.iter().map(convert).collect();
    let run = |method| {
        time(|| {
            puzzles
                .iter()
                .for_each(|(target, cards)| drop(black_box(search(target, cards, method))))
        })
    };
    METHODS.into_iter().map(run).min().unwrap()
}

struct Bench {
    solver: Solver,
    hands: Vec<Puzzle>,
}

impl Bench {
    fn beside_inrust(&self) {
        let solver = &self.solver;
        let hands = &self.hands;
        let printed = |puzzle| solver.solve(puzzle).unwrap().map(|solution| solution.to_string());
        let ours = || time(|| hands.iter().filter_map(printed).map(black_box).count());
        race("1,820 hands", 20, &ours, &[("inrust", &|| inrust(hands, calc24_first))]);

        let seven = [Puzzle::new(1..=7, 24).unwrap()];
        for (work, puzzles, rounds) in [("1,820 hands", &hands[..], 30), ("1 to 7", &seven, 5)] {
            let solutions = || {
                puzzles.iter().flat_map(|puzzle| solver.solutions(puzzle, Distinct::Ideas).unwrap())
            };
            let ours =
                || time(|| solutions().for_each(|solution| drop(black_box(solution.to_string()))));
            race(
                &format!("distinct solutions, {work}"),
                rounds,
                &ours,
                &[("inrust", &|| inrust(puzzles, calc24_coll))],
            );
        }
    }

    fn long_proof(&self) {
        let eight = [Puzzle::new([3, 7, 11, 13, 17, 19, 23, 29], 1_000_003).unwrap()];
        let ours = || time(|| assert_eq!(self.solver.solve(&eight[0]), Ok(None)));
        race("none, 8 primes", 2, &ours, &[("inrust", &|| inrust(&eight, calc24_first))]);
    }

    fn training(&self) {
        let answer = |puzzle| {
            Some((puzzle, format!("<answer>{}</answer>", self.solver.solve(puzzle).unwrap()?)))
        };
        let answers: Vec<_> = self.hands.iter().filter_map(answer).collect();
        let grade_all = || {
            time(|| {
                assert!(
                    answers.iter().all(|(puzzle, text)| make24::check(puzzle, text).is_correct())
                )
            })
        };
        let grade = || (0..50).map(|_| grade_all()).min().unwrap() / answers.len() as u32;
        let graders: [(&str, Timed); 2] =
            [("regex and eval", &|| python("eval")), ("reasoning-gym", &|| python("gym_score"))];
        race("grade one answer", 2, &grade, &graders);
        race("Python: check", 2, &|| python("check"), &graders[1..]);
        race("Python: label", 2, &|| python("label"), &[("check", &|| python("check"))]);
        race(
            "Python: solve",
            1,
            &|| python("solve"),
            &[("recursion on Fractions", &|| python("recursive"))],
        );

        for (targets, task, peer) in [
            (24..=24, "generate_24", "gym_puzzle24"),
            (100..=999, "generate_countdown", "gym_countdown"),
        ] {
            let generator = Generator::new(Deck::range(1..=100).unwrap(), 4)
                .targets(targets.clone())
                .rated(false);
            let ours = || {
                time(|| {
                    generator.generate(&self.solver, 50_000).unwrap().map(Result::unwrap).count()
                }) / 50_000
            };
            let theirs = python(peer);
            race(&format!("generate one, targets {targets:?}"), 2, &ours, &[(peer, &|| theirs)]);
            race(
                &format!("Python: generate one, targets {targets:?}"),
                2,
                &|| python(task),
                &[(peer, &|| theirs)],
            );
        }
    }
}

fn main() {
    let solver = Solver::new().threads(1).time_limit(Duration::MAX);
    let census = solver.census(&Deck::default(), 4, 24..=24, Rules::CLASSIC).unwrap();
    let hands = census.by_hand().map(|(hand, _)| Puzzle::new(&hand, 24).unwrap()).collect();
    let bench = Bench { solver, hands };

    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if chosen.is_empty() {
        bench.beside_inrust();
    }
    for section in chosen {
        match section.as_str() {
            "inrust" => bench.beside_inrust(),
            "python" => bench.training(),
            "long" => bench.long_proof(),
            _ => eprintln!("{section} is not one of the sections inrust, python and long"),
        }
    }
}
