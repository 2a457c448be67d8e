//! The probe on hands small enough for the enumerator, on every vector path and with bad primes.

use fearless_simd::{Level, Simd};

use super::Setup;
use super::prime::Prime;
use crate::limits::{Budget, Limits, Parts};
use crate::random::Random;
use crate::search::symmetric;
use crate::tables::SymmetricRules;
use crate::{Expr, Number, Op, Puzzle, Rules, Solver, Steps};

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::fallback()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [
            best.as_sse2().map(Simd::level),
            best.as_sse4_2().map(Simd::level),
            best.as_avx2().map(Simd::level),
        ]
        .into_iter()
        .flatten(),
    );
    #[cfg(target_arch = "aarch64")]
    levels.extend(best.as_neon().map(Simd::level));
    levels
}

fn search(puzzle: &Puzzle, setup: Setup) -> Option<Expr> {
    let limits = Limits::default();
    let budget = Budget::for_many_hands(&limits);
    let cards = puzzle.hand().sorted();
    let target = puzzle.target();
    let rules = SymmetricRules::of(puzzle.rules()).unwrap();
    symmetric::by_probe(&cards, target, rules, |_| setup, &Parts::default(), &budget).unwrap()
}

/// Every path must give the same expression, and it must be right.
fn assert_agrees(puzzle: &Puzzle, solvable: bool, primes: &[Prime]) {
    assert_paths_agree(puzzle, solvable, primes, false);
    if puzzle.rules().steps() == Steps::Any {
        assert_paths_agree(puzzle, solvable, primes, true);
    }
}

fn assert_paths_agree(puzzle: &Puzzle, solvable: bool, primes: &[Prime], regroups: bool) {
    let found = search(puzzle, Setup { level: Level::new(), prime: Prime::FIRST, regroups });
    assert_eq!(found.is_some(), solvable, "{puzzle:?}");
    if let Some(solution) = &found {
        let mut cards: Vec<Number> = solution.cards().cloned().collect();
        cards.sort();
        assert_eq!((&cards[..], &solution.value()), (&puzzle.hand().sorted()[..], puzzle.target()));
        assert!(
            solution
                .steps()
                .iter()
                .all(|step| puzzle.rules().steps().allows(step.result().radicand()))
        );
    }
    for level in levels() {
        for &prime in primes {
            assert_eq!(
                search(puzzle, Setup { level, prime, regroups }),
                found,
                "{puzzle:?} on {level:?}"
            );
        }
    }
}

fn check_random_hands(pool: &str, count: u64, primes: &[Prime]) {
    let pool: Vec<Number> = pool.split(' ').map(|card| card.parse().unwrap()).collect();
    let mut solved = 0;
    for seed in 0..count {
        let mut random = Random::new(seed, 0);
        let steps =
            [Steps::Any, Steps::Any, Steps::Integer, Steps::Whole, Steps::Natural][random.index(5)];
        let size = 3 + random.index(3);
        let mut draw = || pool[random.index(pool.len())].clone();
        let cards: Vec<Number> = (0..size).map(|_| draw()).collect();
        let puzzle =
            Puzzle::new(cards, draw()).unwrap().with_rules(Rules::CLASSIC.with_steps(steps));
        if steps.allows(puzzle.target()) {
            let solvable = Solver::new().enumerator().solve(&puzzle).unwrap().is_some();
            assert_agrees(&puzzle, solvable, primes);
            solved += u64::from(solvable);
        }
    }
    assert!(count / 20 < solved && solved < count * 4 / 5, "{solved} of {count} is no fair sample");
}

#[test]
fn every_vector_path_agrees_with_the_enumerator() {
    check_random_hands("0 0 1 1 2 3 3 7 13 24 97 -1 -2 -5 1/2 -2/3", 1500, &[Prime::FIRST]);
}

#[test]
fn every_vector_path_agrees_with_the_full_tables() {
    for cards in [[3, 7, 11, 13, 17, 19], [0, 2, 2, -9, 31, 101]] {
        let values = crate::reachable(cards).unwrap();
        for target in (0..40).map(|step| step * 211 - 2000) {
            assert_agrees(
                &Puzzle::new(cards, target).unwrap(),
                values.contains(target),
                &[Prime::FIRST],
            );
        }
    }
}

/// Modulo 251 most lookups hit by accident.
#[test]
fn colliding_fingerprints_change_nothing() {
    check_random_hands("0 1 2 3 5 7 11 13 24 97 -4 1/2", 400, &[Prime::new(251), Prime::new(1009)]);
    // These cards are all 1 or 2 modulo the real prime.
    check_random_hands("1 2 2147483630 2147483631 4294967259 4294967260", 300, &[Prime::FIRST]);
}

#[test]
fn multiples_of_the_prime_change_nothing() {
    let first = u64::from(Prime::FIRST.get());
    let second = u64::from(Prime::FIRST.next().get());
    let pool = format!("0 1 2 {first} {} 1/{first} {second} {}", 2 * first, first * second);
    check_random_hands(&pool, 300, &[Prime::FIRST]);
}

/// The value of a random expression on unrelated cards has hardly any other solution.
#[test]
fn regrouping_loses_no_shape_of_expression() {
    let pool = [101, 103, 107, 109, 113, 113, 113, -127, 131, -137, -137, 139];
    for (size, count) in [(6, 400), (7, 300), (8, 150), (9, 30), (10, 6)] {
        for seed in 0..count {
            let mut random = Random::new(seed, size);
            let mut rest = pool.to_vec();
            let mut draw = |_| Number::from(rest.swap_remove(random.index(rest.len())));
            let cards: Vec<Number> = (0..size).map(&mut draw).collect();
            let mut values = cards.clone();
            while values.len() > 1 {
                let [a, b] = [(); 2].map(|()| values.swap_remove(random.index(values.len())));
                let op = [Op::Add, Op::Sub, Op::Mul, Op::Div][random.index(4)];
                values.push(a.apply(op, &b).unwrap_or(a + b));
            }
            let puzzle = Puzzle::new(cards, values.remove(0)).unwrap();
            let setup = Setup { level: Level::new(), prime: Prime::FIRST, regroups: true };
            let found = search(&puzzle, setup).map(|solution| solution.value());
            assert_eq!(found.as_ref(), Some(puzzle.target()), "{puzzle:?}");
        }
    }
}
