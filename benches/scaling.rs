//! The DP beside the enumerator, on one core. `benches/plot.py` draws the results.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{BenchmarkId, Criterion, SamplingMode, criterion_group, criterion_main};
use make24::{Hand, Puzzle, Rules, Solver};

const PRIMES: [i64; 7] = [3, 7, 11, 13, 17, 19, 23];

fn solver() -> Solver {
    Solver::new().threads(1).time_limit(Duration::MAX)
}

/// Criterion wants ten samples, which would take the enumerator half an hour at seven cards. That
/// one is timed once, and its result is put where criterion puts its own.
fn time_once(group: &str, cards: usize, work: impl Fn()) {
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let start = Instant::now();
    work();
    let time = start.elapsed();
    println!("{group}/enumerator/{cards}: {time:?}, one run");
    let folder =
        format!("{}/../criterion/{group}/enumerator/{cards}/new", env!("CARGO_TARGET_TMPDIR"));
    let estimates = format!(r#"{{"median": {{"point_estimate": {}}}}}"#, time.as_nanos());
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder + "/estimates.json", estimates).unwrap();
}

fn scale<T>(
    c: &mut Criterion,
    name: &str,
    task: impl Fn(&Hand) -> T,
    dp: impl Fn(&T),
    naive: impl Fn(&T),
) {
    let mut group = c.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for cards in 3..=PRIMES.len() {
        let task = task(&Hand::new(&PRIMES[..cards]).unwrap());
        group.bench_function(BenchmarkId::new("dp", cards), |b| b.iter(|| dp(black_box(&task))));
        if cards == PRIMES.len() && name != "first_solution" {
            time_once(name, cards, || naive(&task));
        } else {
            group.bench_function(BenchmarkId::new("enumerator", cards), |b| {
                b.iter(|| naive(black_box(&task)))
            });
        }
    }
}

fn by_cards(c: &mut Criterion) {
    let solver = solver();
    // One target may be lucky for either method, so this is the time for five, spread evenly over
    // the integers from 1 to 1,000 that the hand makes.
    let solvable = |hand: &Hand| -> Vec<Puzzle> {
        let values = make24::reachable(hand).unwrap();
        let targets: Vec<_> =
            values.integers().filter(|value| matches!(value.to_i64(), Some(1..=1000))).collect();
        (0..5)
            .map(|fifth| Puzzle::new(hand, &targets[(2 * fifth + 1) * targets.len() / 10]).unwrap())
            .collect()
    };
    scale(
        c,
        "first_solution",
        solvable,
        |puzzles| assert!(puzzles.iter().all(|puzzle| solver.solve(puzzle).unwrap().is_some())),
        |puzzles| {
            assert!(
                puzzles.iter().all(|puzzle| solver.enumerator().solve(puzzle).unwrap().is_some())
            )
        },
    );
    scale(
        c,
        "proof_of_none",
        |hand| Puzzle::new(hand, 1_000_003).unwrap(),
        |puzzle| assert_eq!(solver.solve(puzzle), Ok(None)),
        |puzzle| assert_eq!(solver.enumerator().solve(puzzle), Ok(None)),
    );
    scale(
        c,
        "all_values",
        Hand::clone,
        |hand| drop(black_box(solver.reachable(hand, Rules::CLASSIC).unwrap())),
        |hand| drop(black_box(solver.enumerator().reachable(hand, Rules::CLASSIC).unwrap())),
    );
}

fn four_card_hands(c: &mut Criterion) {
    let solver = solver();
    let census = solver.census(&make24::Deck::default(), 4, 24..=24, Rules::CLASSIC).unwrap();
    let puzzles: Vec<_> =
        census.by_hand().map(|(hand, _)| Puzzle::new(&hand, 24).unwrap()).collect();
    let mut group = c.benchmark_group("1820_hands");
    group.bench_function("dp", |b| {
        b.iter(|| puzzles.iter().filter_map(|p| solver.solve(p).unwrap()).count())
    });
    group.bench_function("enumerator", |b| {
        b.iter(|| puzzles.iter().filter_map(|p| solver.enumerator().solve(p).unwrap()).count())
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = four_card_hands, by_cards
}
criterion_main!(benches);
