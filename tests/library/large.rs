//! Hands too large for the enumerator.

use make24::{Error, Expr, Hand, Limit, Method, Number, Op, Puzzle, Rules, Solver, Steps, Use};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use rstest::rstest;

use crate::any_rules::any_rules;
use crate::common::*;
use crate::referee::assert_obeys;

/// The value of a random expression over all the cards.
fn plant(cards: &[Number], choices: &[(Index, Index, Index)]) -> Number {
    let mut values = cards.to_vec();
    for (left, right, op) in &choices[..cards.len() - 1] {
        let left = values.swap_remove(left.index(values.len()));
        let right = values.swap_remove(right.index(values.len()));
        let result = left.apply(*op.get(&[Op::Add, Op::Sub, Op::Mul, Op::Div]), &right);
        values.push(result.unwrap_or(left));
    }
    values.remove(0)
}

fn assert_planted_is_solved(cards: &[Number], choices: &[(Index, Index, Index)]) {
    let puzzle = Puzzle::new(cards, plant(cards, choices)).unwrap();
    assert_solves(&Solver::new().solve(&puzzle).unwrap().expect("a planted solution"), &puzzle);
}

/// With all its cards, each hand needs a zero to swallow some.
#[rstest]
#[case("1009 1009 1009 1013 1013 1013 1019 1019 7 7")]
#[case("1009 1009 1009 1013 1013 1013 1019 1019 0 7")]
#[case("1009 1009 1009 1013 1013 1013 1019 0 0 -7")]
fn spare_cards_need_no_zero_where_they_may_stay_unused(#[case] hand: Hand) {
    let target = (1009 * 1009 * 1013 + 1019) * 1013 * 1013i64 - 1009;
    let puzzle = Puzzle::new(hand, target).unwrap().with_rules(Rules::CLASSIC.with_use(Use::Any));
    assert!(unhurried().is_solvable(&puzzle).unwrap());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn planted_puzzles_are_solved(cards in vec(card(), 7..=10), choices in vec(any::<(Index, Index, Index)>(), 9)) {
        assert_planted_is_solved(&cards, &choices);
    }

    #[test]
    fn the_probe_agrees_with_the_full_tables(
        cards in vec(prop_oneof![3 => (-1..4).prop_map(Number::from), 1 => card()], 6..=8),
        rules in rules(),
        picks in vec(any::<Index>(), 8),
    ) {
        // A huge card among eight would take longer than all the other cases together.
        prop_assume!(cards.len() < 8 || cards.iter().all(|card| *card < Number::from(100)));
        let solver = unhurried();
        let hand = Hand::new(cards).unwrap();
        let values = solver.reachable(&hand, rules).unwrap();
        let known: Vec<Number> = values.iter().collect();
        // A value's neighbour and its negative are the near misses.
        let hits = picks.iter().filter(|_| !known.is_empty()).map(|pick| pick.get(&known));
        let near = |hit: &Number| [(Op::Add, 0), (Op::Add, 1), (Op::Mul, -1)].map(|(op, by)| hit.apply(op, &by.into()).unwrap());
        for target in hits.flat_map(near).chain([0.into()]) {
            let puzzle = Puzzle::new(&hand, &target).unwrap().with_rules(rules);
            let found = solver.solve(&puzzle).unwrap();
            prop_assert_eq!(found.is_some(), values.contains(&target), "{:?}", puzzle);
            found.inspect(|solution| assert_solves(solution, &puzzle));
        }
    }

    #[test]
    fn many_cards_are_solved(cards in vec(1..=300, 8..=64), target in 1..=10_000, rules in rules()) {
        let puzzle = Puzzle::new(cards, target).unwrap().with_rules(rules);
        assert_solves(&Solver::new().solve(&puzzle).unwrap().unwrap(), &puzzle);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_step_is_negative_without_need(mut cards in vec(0..20, 8..=14), large in 0..200_000, below in 0..20) {
        cards.push(large + below);
        let puzzle = Puzzle::new(cards, large).unwrap();
        let solution = Solver::new().solve(&puzzle).unwrap().expect("so many small cards make up the difference");
        assert_solves(&solution, &puzzle);
        prop_assert!(solution.steps().iter().all(|step| !step.result().is_negative()), "{}", solution);
    }

    #[test]
    fn many_equal_cards_agree_with_the_plain_fork(
        (many, count, others) in (-1..=1, 11..=12usize, vec(-1..=2, 1..=2)),
        rules in prop_oneof![2 => rules(), 1 => any_rules()],
        picks in vec(any::<Index>(), 4),
    ) {
        // Powers and joins make large tables even of ones.
        let rules = rules.with_join(false).with_ops(rules.ops().map(|op| if op == Op::Pow { Op::Add } else { op })).unwrap();
        let solver = Solver::new();
        let hand = Hand::new([vec![many; count], others].concat()).unwrap();
        let values = solver.plain().reachable(&hand, rules).unwrap();
        let known: Vec<Number> = values.iter().collect();
        let hits = picks.iter().filter(|_| !known.is_empty()).map(|pick| pick.get(&known));
        for target in hits.chain(known.last()).flat_map(|hit| [hit.clone(), hit + Number::from(1), -hit]) {
            let puzzle = Puzzle::new(&hand, &target).unwrap().with_rules(rules);
            let found = solver.solve(&puzzle).unwrap();
            prop_assert_eq!(found.is_some(), values.contains(&target), "{:?}", puzzle);
            found.inspect(|solution| assert_obeys(solution, &puzzle));
        }
    }
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn planted_puzzles_with_large_targets_are_solved(
        cards in vec((100..100_000i64).prop_map(Number::from), 7..=10),
        choices in vec(any::<(Index, Index, Index)>(), 9),
    ) {
        assert_planted_is_solved(&cards, &choices);
    }
}

/// Large cards with nothing in common, so that a planted solution is nearly the only one.
const UNRELATED: [i64; 12] =
    [1009, 2003, 3001, 4007, 5011, 6029, 7039, 8053, 9067, 10_069, 11_083, 12_097];

/// The puzzle whose solution has this shape, with the cards in the places of `x`, in their order.
fn planted(shape: &str, rules: &str) -> Puzzle {
    let mut cards = UNRELATED.iter();
    let write = |c: char| if c == 'x' { cards.next().unwrap().to_string() } else { c.to_string() };
    let solution: Expr = shape.chars().map(write).collect::<String>().parse().unwrap();
    let cards = &UNRELATED[..shape.matches('x').count()];
    Puzzle::new(cards, solution.value()).unwrap().with_rules(rules.parse().unwrap())
}

#[rstest]
#[case("(x*x*x + x) * (x*x*x - x) + x", "classic")]
#[case("((x*x - x)*x + x) / ((x*x + x)*x - x)", "classic")]
#[case("(x*x*x + x) / (x*x*x - x) - (x*x + x)", "classic")]
#[case("(x*x*x + x*x) + (x*x*x - x) - (x*x + x)", "steps=whole")]
#[case("(x*x*x + x*x) + (x*x*x - x) - (x*x + x)", "ops=+-*")]
#[case("(x*x*x - x) / (x*x - x) - x*x", "ops=-*/")]
#[case("(x*x*x + x) / ((x*x + x)*x - x)", "max-step=1000000000000000")]
#[case("x - (x*x*x + x) / (x*x*x - x) * (x/x + x)", "in-order")]
#[case("x - (xx*x + x) / (x*xx - x) * (x/x + x)", "in-order join")]
#[case("(xx*x + x) / (x*x*x - x) + x", "join")]
fn the_probe_finds_what_was_planted(#[case] shape: &str, #[case] rules: &str) {
    let puzzle = planted(shape, rules);
    let report = unhurried().report(&puzzle);
    assert_eq!(report.method, Method::Probe);
    assert_obeys(&report.answer.unwrap().expect("a planted solution"), &puzzle);
}

/// The limit is below what the probe would keep, so it drops large tables and fills them again.
#[rstest]
#[case("(x*x + x) * (x*x - x) - (x*x*x + x)", "ops=+-*", 10)]
#[case("(x*x + x) * (x*x - x) - (x*x*x + x)", "steps=whole", 10)]
fn the_probe_finds_it_when_memory_is_short(
    #[case] shape: &str,
    #[case] rules: &str,
    #[case] megabytes: usize,
) {
    let puzzle = planted(shape, rules);
    let solver = unhurried().threads(1);
    let roomy = solver.report(&puzzle);
    let short = solver.memory_limit(megabytes << 20).report(&puzzle);
    assert_eq!(short.answer, roomy.answer);
    assert_obeys(&short.answer.unwrap().expect("a planted solution"), &puzzle);
    assert!(short.work > roomy.work, "no table was filled again");
}

#[rstest]
#[case(7, 1_000_003)]
#[case(8, 1_000_003)]
#[case(9, 100_000_007)]
fn primes_miss_their_target(#[case] cards: usize, #[case] target: i64) {
    let report = Solver::new().report(&Puzzle::new(&PRIMES[..cards], target).unwrap());
    assert_eq!((report.answer, report.method), (Ok(None), Method::Probe));
}

#[rstest]
#[case::only_zero_absorbs("1000003 1000003 99991 7919 104729 1299709 15485863", "0")]
#[case::away_from_the_root("1000003 1000003 99991 7919 104729 1299709 15485863 1/7", "1/7")]
#[case::all_ones(&["1"; 64].join(" "), "1000")]
#[case::all_zeros(&["0"; 30].join(" "), "0")]
#[case::a_huge_target(&(101..165).map(|card| card.to_string()).collect::<Vec<_>>().join(" "), "1000000000000000000000007")]
#[case::a_fraction(&(1..=20).map(|card| card.to_string()).collect::<Vec<_>>().join(" "), "355/113")]
fn awkward_hands_are_solved(#[case] cards: &str, #[case] target: &str) {
    let puzzle = puzzle(cards, target);
    assert_solves(&Solver::new().solve(&puzzle).unwrap().unwrap(), &puzzle);
}

#[rstest]
#[case(vec![0; 12], "24", false)]
#[case(vec![1; 12], "100", false)]
#[case(vec![12; 12], "1121", false)]
#[case(vec![12; 12], "1120", true)]
#[case(vec![1; 30], "59049", true)]
#[case(vec![2; 40], "1099511627776", true)]
#[case(vec![5; 50], "88817841970012523233890533447265625", true)]
#[case((1..=11).collect(), "1e30", false)]
#[case((1..=64).collect(), "1e100", false)]
fn any_number_of_cards_is_settled(
    #[case] cards: Vec<i64>,
    #[case] target: &str,
    #[case] solvable: bool,
    #[values(Use::All, Use::Any)] uses: Use,
) {
    let puzzle =
        Puzzle::new(cards, number(target)).unwrap().with_rules(Rules::CLASSIC.with_use(uses));
    let found = Solver::new().solve(&puzzle).unwrap();
    assert_eq!(found.is_some(), solvable);
    found.inspect(|solution| assert_solves(solution, &puzzle));
}

#[rstest]
fn a_zero_swallows_long_cards(#[values(8, 12, 50)] long: i128, #[values(0, 24)] target: i64) {
    let long = (1..=long)
        .map(|place| 10_i128.pow(19) + 7919 * place.pow(7) + 3_i128.pow(place as u32 % 39));
    let puzzle = Puzzle::new(long.chain([5, 5, 24]), target).unwrap();
    assert_solves(&Solver::new().solve(&puzzle).unwrap().unwrap(), &puzzle);
}

#[test]
fn a_hopeless_search_is_not_begun() {
    let puzzle = Puzzle::new(1..=20, 1_649_353_012_264_960_001_i64).unwrap();
    let solver = Solver::new();
    let puzzle = puzzle.with_rules(Rules::CLASSIC.with_steps(Steps::Natural));
    assert_eq!(solver.solve(&puzzle), Err(Error::Limit(Limit::Cards)));
    assert!(solver.estimate(&puzzle).unwrap().time() > 100 * solver.max_time());
}

#[test]
fn the_bound_is_tight() {
    // Twelve 0s and a 3 have the heights 1 and 4, and 3 has the height 4.
    let answer =
        |target| Solver::new().report(&Puzzle::new([&[0; 12][..], &[3]].concat(), target).unwrap());
    assert!(answer(3).answer.unwrap().is_some());
    assert_eq!((answer(4).answer, answer(4).method), (Ok(None), Method::Bound));
}

#[test]
fn threads_change_nothing() {
    let [one, five] = [1, 5].map(|threads| Solver::new().threads(threads));
    for target in [100_000_009, 31_415_926, 27_182_818, 123_456_791] {
        let puzzle = Puzzle::new(&PRIMES[..9], target).unwrap();
        assert_eq!(one.solve(&puzzle), five.solve(&puzzle));
    }
    let hand = Hand::new([2, 3, 7, 11, 13, 17, 19]).unwrap();
    let [one, five] = [one, five].map(|solver| solver.reachable(&hand, Rules::CLASSIC).unwrap());
    assert!(one.iter().eq(five.iter()));
}
