//! Times make24 beside its peers, in turns, and prints the rows of docs/performance.md.
//!
//! `BASELINES` names a folder with the programs `enumerate`, `set_dp` and `probe`. `PYTHON` is an
//! interpreter that has reasoning-gym. Arguments choose sections; by default all of them run.

use std::hint::black_box;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use inrust::calc24::{Calc24Algo, Rational, calc24_coll, calc24_first};
use make24::{Deck, Distinct, Generator, Hand, Puzzle, Rules, Solver};

const PRIMES: [i64; 11] = [3, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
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

fn baseline(program: &str, arguments: &[i64], input: &str) -> Duration {
    let folder =
        std::env::var("BASELINES").expect("BASELINES names the folder of the C++ programs");
    let mut command = Command::new(format!("{folder}/{program}"));
    command.args(arguments.iter().map(i64::to_string)).stdin(Stdio::piped()).stdout(Stdio::null());
    time(|| {
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        assert!(child.wait().unwrap().success());
    })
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
    seed: std::cell::Cell<u64>,
}

impl Bench {
    /// One pass of `enumerate.cpp` over the 1,820 hands, out of twenty, so that its start is free.
    fn pass(&self) -> Duration {
        let lines: String =
            self.hands.iter().map(|puzzle| format!("{}\n", puzzle.hand())).collect();
        baseline("enumerate", &[24], &lines.repeat(20)) / 20
    }

    fn random(&self, bound: usize) -> usize {
        self.seed.set(
            self.seed.get().wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407),
        );
        (self.seed.get() >> 33) as usize % bound
    }

    fn proof(&self, threads: usize, cards: usize, target: i64) -> Duration {
        let solver = self.solver.clone().threads(threads);
        time(|| assert_eq!(solver.solve(&Puzzle::new(&PRIMES[..cards], target).unwrap()), Ok(None)))
    }

    fn engine(&self) {
        let (solver, hands, pass) = (&self.solver, &self.hands, || self.pass());
        let printed = |puzzle| solver.solve(puzzle).unwrap().map(|solution| solution.to_string());
        let ours = || time(|| hands.iter().filter_map(printed).map(black_box).count());
        race(
            "1,820 hands",
            20,
            &ours,
            &[("enumerate.cpp", &pass), ("inrust", &|| inrust(hands, calc24_first))],
        );
        let naive = || {
            time(|| {
                hands.iter().filter_map(|puzzle| solver.enumerator().solve(puzzle).unwrap()).count()
            })
        };
        race("our enumerator, 1,820 hands", 5, &naive, &[("enumerate.cpp", &pass)]);
        for cards in [6, 7] {
            let hand = Hand::new(&PRIMES[..cards]).unwrap();
            let ours = || time(|| solver.reachable(&hand, Rules::CLASSIC).unwrap().len());
            let work = format!("all values of {cards} primes");
            race(&work, 8, &ours, &[("set_dp.cpp on 6", &|| baseline("set_dp", &PRIMES[..6], ""))]);
        }
    }

    fn proofs(&self) {
        for (cards, target) in [(9, 100_000_007), (10, 1_000_000_007)] {
            let probe = || baseline("probe", &[&[target], &PRIMES[..cards]].concat(), "");
            race(
                &format!("none, {cards} primes"),
                4,
                &|| self.proof(1, cards, target),
                &[("probe.cpp", &probe)],
            );
        }
        let ten = |threads| self.proof(threads, 10, 1_000_000_007);
        race("none, 10 primes, two threads", 3, &|| ten(2), &[("one thread", &|| ten(1))]);
        for cards in [8, 12, 15, 30, 64] {
            let draw = |_| {
                Puzzle::new((0..cards).map(|_| 1 + self.random(300)), 1 + self.random(10_000))
                    .unwrap()
            };
            let solve = |puzzle| {
                time(|| self.solver.solve(&puzzle).unwrap().expect("every hand is solved"))
            };
            let median = || {
                let mut times: Vec<_> = (0..1000).map(draw).map(solve).collect();
                *times.select_nth_unstable(500).1
            };
            race(
                &format!("median hand of {cards} cards"),
                1,
                &median,
                &[("enumerate.cpp, 1,820 hands", &|| self.pass())],
            );
        }
    }

    fn long_proofs(&self) {
        let eight = [Puzzle::new(&PRIMES[..8], 1_000_003).unwrap()];
        let ours = || (0..5).map(|_| self.proof(1, 8, 1_000_003)).min().unwrap();
        race("none, 8 primes", 1, &ours, &[("inrust", &|| inrust(&eight, calc24_first))]);
        let ten = || self.proof(1, 10, 1_000_000_007);
        race(
            "none, 11 primes",
            1,
            &|| self.proof(1, 11, 100_000_000_003),
            &[("our 10 primes", &ten)],
        );
    }

    fn family(&self) {
        let solver = &self.solver;
        let list = |puzzle| {
            solver
                .solutions(puzzle, Distinct::Ideas)
                .unwrap()
                .iter()
                .map(|own| black_box(own.to_string()).len())
                .sum::<usize>()
        };
        let seven = [Puzzle::new(1..=7, 24).unwrap()];
        for (work, puzzles, rounds) in [("1,820 hands", &self.hands[..], 30), ("1 to 7", &seven, 3)]
        {
            let ours = || time(|| puzzles.iter().map(list).sum::<usize>());
            race(
                &format!("distinct solutions, {work}"),
                rounds,
                &ours,
                &[("inrust", &|| inrust(puzzles, calc24_coll))],
            );
        }
        let census = || {
            time(|| {
                solver
                    .census(&"countdown".parse().unwrap(), 6, 100..=999, Rules::COUNTDOWN)
                    .unwrap()
            })
        };
        race("Countdown census", 8, &census, &[("20 passes", &|| self.pass() * 20)]);
        let deal = |_| {
            let mut deck: Vec<i64> = (1..=10).chain(1..=10).chain([25, 50, 75, 100]).collect();
            let cards: Vec<_> = (0..6).map(|_| deck.swap_remove(self.random(deck.len()))).collect();
            Puzzle::new(cards, 100 + self.random(900)).unwrap().with_rules(Rules::COUNTDOWN)
        };
        let puzzles: Vec<_> = (0..10_000).map(deal).collect();
        let nearest =
            || time(|| puzzles.iter().filter_map(|puzzle| solver.nearest(puzzle).unwrap()).count());
        race(
            "10,000 Countdown puzzles, nearest",
            3,
            &nearest,
            &[("100 passes", &|| self.pass() * 100)],
        );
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
    let bench = Bench { solver, hands, seed: 24.into() };

    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_chosen = |name: &str| chosen.is_empty() || chosen.iter().any(|word| word == name);
    let sections =
        [Bench::engine, Bench::proofs, Bench::long_proofs, Bench::family, Bench::training];
    for (name, section) in
        ["engine", "proofs", "long", "family", "training"].into_iter().zip(sections)
    {
        if is_chosen(name) {
            section(&bench);
        }
    }
}
