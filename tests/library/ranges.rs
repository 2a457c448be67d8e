//! Selections, streams and gaps, against the plain `fork`.

use std::time::Duration;

use make24::{
    Distinct, Error, Hand, Limit, Number, Op, Puzzle, Rules, Selection, Solver, Steps, Use, Values,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, subsequence};
use rstest::rstest;

use crate::any_rules::any_rules;
use crate::common::*;
use crate::referee::assert_obeys;

/// Selections whose ends are values of the hand, lie between values, or are open.
fn selections(all: &[Number], picks: &[Index]) -> Vec<Selection> {
    let pick = |which: usize| if all.is_empty() { 0.into() } else { picks[which].get(all).clone() };
    let low = pick(0).min(pick(1));
    let high = pick(0).max(pick(1));
    let ranges = [
        Selection::all(),
        Selection::all().min(&low).max(&high),
        Selection::all().min(pick(2) + number("1/1000003")),
        Selection::all().max(pick(3)),
        Selection::all().min(1).max(300),
        Selection::all().min(-40).max(number("81/2")),
    ];
    ranges.into_iter().flat_map(|range| [range.clone().integers(), range]).collect()
}

fn assert_agrees(cards: Vec<Number>, rules: Rules, picks: &[Index]) {
    let solver = Solver::new();
    let hand = Hand::new(cards).unwrap();
    let plain = solver.plain().reachable(&hand, rules).unwrap();
    let (all, stored): (Vec<Number>, _) =
        (plain.iter().collect(), solver.reachable(&hand, rules).unwrap());
    for selection in selections(&all, picks) {
        let question = format!("{hand}, {rules}, {selection:?}");
        let expected: Vec<&Number> = all.iter().filter(|value| selection.contains(value)).collect();
        let values = solver.values(&hand, rules, &selection).unwrap();
        assert_eq!(values.count(), Ok(expected.len()), "{question}");
        assert!(
            values.iter().map(Result::unwrap).eq(expected.iter().copied().cloned()),
            "{question}"
        );
        for value in expected.iter().step_by(expected.len() / 3 + 1) {
            assert_eq!(values.expression(*value), Ok(stored.expression(*value)), "{question}");
        }
        if !expected.is_empty() {
            let value = *picks[0].get(&expected);
            let puzzle = Puzzle::new(&hand, value).unwrap().with_rules(rules);
            assert_obeys(&values.expression(value).unwrap().unwrap(), &puzzle);
            let next = value + Number::from(1);
            assert_eq!(
                values.contains(&next),
                Ok(plain.contains(&next) && selection.contains(&next))
            );
        }
    }
    assert_gaps_agree(&plain, rules);
    for target in
        picks.iter().filter(|_| !all.is_empty()).map(|pick| pick.get(&all) + number("1/997"))
    {
        let nearest =
            solver.nearest(&Puzzle::new(&hand, &target).unwrap().with_rules(rules)).unwrap();
        let expected = all.iter().min_by_key(|value| value.distance(&target));
        assert_eq!(
            nearest.map(|found| found.value()).as_ref(),
            expected,
            "{hand}, {rules}, {target}"
        );
    }
}

fn assert_gaps_agree(plain: &Values, rules: Rules) {
    for range in [1..=i64::MAX, -30..=30, 1500..=1600] {
        let expected = range.clone().filter(|&target| !plain.contains(target)).take(40);
        let gaps = Solver::new().gaps(&plain.hand(), rules, range).unwrap().take(40);
        assert!(gaps.map(Result::unwrap).eq(expected), "{}, {rules}", plain.hand());
    }
}

fn picks() -> impl Strategy<Value = Vec<Index>> {
    vec(any::<Index>(), 4)
}

/// Seven cards with so many repeats that the plain `fork` stays quick.
fn seven(card: impl Strategy<Value = Number>) -> impl Strategy<Value = Vec<Number>> {
    vec(card, 3).prop_map(|kinds| [0, 0, 0, 0, 1, 1, 2].map(|kind| kinds[kind].clone()).to_vec())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn small_hands_agree_under_any_rules(cards in vec(card(), 1..=4), rules in any_rules(), picks in picks()) {
        assert_agrees(cards, rules, &picks);
    }

    #[test]
    fn the_simplest_expression_is_the_first_solution(
        cards in vec((0..7).prop_map(Number::from), 1..=4),
        rules in any_rules(),
        picks in picks(),
    ) {
        let solver = Solver::new();
        let hand = Hand::new(cards).unwrap();
        let values = solver.values(&hand, rules, &Selection::all()).unwrap();
        let all: Vec<Number> = values.iter().map(Result::unwrap).collect();
        let hits = picks.iter().filter(|_| !all.is_empty()).map(|pick| pick.get(&all).clone());
        for value in hits.chain([number("1/97")]) {
            let puzzle = Puzzle::new(&hand, &value).unwrap().with_rules(rules);
            let first = solver.solutions(&puzzle, Distinct::Ideas).unwrap().iter().next();
            prop_assert_eq!(solver.is_solvable(&puzzle), Ok(first.is_some()));
            prop_assert_eq!(values.simplest(value), Ok(first), "{}", puzzle);
        }
    }

    #[test]
    fn whole_tables_agree(
        cards in vec(prop_oneof![0..4, 0..10], 7),
        (rules, steps) in (any_rules(), prop::sample::select(vec![Steps::Whole, Steps::Natural])),
        ops in subsequence(vec![Op::Add, Op::Sub, Op::Mul, Op::Div], 1..=4),
        pick: Index,
    ) {
        let rules = rules.with_in_order(false).with_join(false).with_steps(steps).with_ops(ops).unwrap();
        let solver = Solver::new();
        let hand = Hand::new(cards).unwrap();
        let values = solver.reachable(&hand, rules).unwrap();
        let plain = solver.plain().reachable(&hand, rules).unwrap();
        prop_assert!(values.iter().eq(plain.iter()));
        if let Some(value) = values.iter().nth(pick.index(values.len().max(1))) {
            let ours = values.expression(&value).unwrap();
            let theirs = plain.expression(&value).unwrap();
            prop_assert_eq!(ours.cards().count(), theirs.cards().count());
            assert_obeys(&ours, &Puzzle::new(&hand, value).unwrap().with_rules(rules));
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn holes_agree_under_any_rules(cards in vec((0..8).prop_map(Number::from), 5), rules in any_rules()) {
        assert_gaps_agree(&Solver::new().plain().reachable(&Hand::new(cards).unwrap(), rules).unwrap(), rules);
    }

    #[test]
    fn the_nearest_value_of_seven_cards_agrees(
        cards in seven((0..5).prop_map(Number::from)),
        rules in any_rules(),
        (numerator, denominator) in (-60..300, 1..=3),
    ) {
        let ops = rules.ops().map(|op| if op == Op::Pow { Op::Add } else { op });
        let rules = rules.with_join(false).with_ops(ops).unwrap();
        let solver = Solver::new();
        let hand = Hand::new(cards).unwrap();
        let target = Number::fraction(numerator, denominator).unwrap();
        let nearest = solver.nearest(&Puzzle::new(&hand, &target).unwrap().with_rules(rules)).unwrap();
        let expected = solver.plain().reachable(&hand, rules).unwrap().iter().min_by_key(|value| value.distance(&target));
        prop_assert_eq!(nearest.map(|found| found.value()), expected);
    }

    #[test]
    fn swept_integers_agree(cards in seven(prop_oneof![4 => 1..10, 1 => -9..0, 1 => 10..70].prop_map(Number::from)), any: bool) {
        let solver = Solver::new();
        let hand = Hand::new(cards).unwrap();
        let rules = Rules::CLASSIC.with_use(if any { Use::Any } else { Use::All });
        let swept = solver.values(&hand, rules, &Selection::all().integers()).unwrap();
        prop_assert!(swept.iter().map(Result::unwrap).eq(solver.reachable(&hand, rules).unwrap().integers()));
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn streams_agree(cards in seven(prop_oneof![4 => (-2..6).prop_map(Number::from), 1 => card()]), rules in rules(), picks in picks()) {
        assert_agrees(cards, rules, &picks);
    }
}

#[test]
fn a_stream_of_many_pieces_is_the_table_on_any_number_of_threads() {
    let hand = Hand::new([2, 3, 3, 5, 7, 11, 13]).unwrap();
    let table = Solver::new().reachable(&hand, Rules::CLASSIC).unwrap();
    for threads in [1, 3] {
        let values = Solver::new()
            .threads(threads)
            .values(&hand, Rules::CLASSIC, &Selection::all())
            .unwrap();
        assert_eq!(values.count(), Ok(table.len()));
        assert!(values.iter().map(Result::unwrap).eq(&table));
    }
}

#[test]
fn a_range_takes_little_memory() {
    let solver = Solver::new().memory_limit(30 << 20);
    let hand = Hand::new(&PRIMES[..8]).unwrap();
    let values =
        solver.values(&hand, Rules::CLASSIC, &Selection::all().integers().min(1).max(10_000));
    assert_eq!(values.unwrap().count(), Ok(10_000));
}

#[test]
fn a_range_with_gaps_takes_little_memory() {
    let solver = Solver::new().memory_limit(30 << 20);
    let hand = Hand::new(&PRIMES[..7]).unwrap();
    let table = Solver::new().reachable(&hand, Rules::CLASSIC).unwrap();
    let (made, gaps): (Vec<i64>, Vec<i64>) =
        (1..=20_000).partition(|&integer| table.contains(integer));
    assert!(gaps.len() > 100);
    let wanted = Selection::all().integers().min(1).max(20_000);
    let values = solver.values(&hand, Rules::CLASSIC, &wanted).unwrap();
    assert!(values.iter().map(Result::unwrap).eq(made.into_iter().map(Number::from)));
    assert!(solver.gaps(&hand, Rules::CLASSIC, 1..=20_000).unwrap().map(Result::unwrap).eq(gaps));
}

fn first_gap(cards: impl IntoIterator<Item = i64>, rules: &str) -> i64 {
    let gaps = Solver::new().gaps(&Hand::new(cards).unwrap(), rules.parse().unwrap(), 1..=i64::MAX);
    gaps.unwrap().next().unwrap().unwrap()
}

#[rstest]
#[case::a060315("use=any", &[2, 4, 10, 29, 76, 284, 1413, 7187, 38103])]
#[case::a071794("use=any ops=+-*/^", &[2, 4, 11, 34, 178, 926, 9434])]
#[case::a354423("use=any ops=+*", &[2, 4, 10, 22, 58, 233, 827, 3359, 16631, 114_371])]
fn first_gaps_of_one_to_n(#[case] rules: &str, #[case] terms: &[i64]) {
    assert_eq!(
        (1..=terms.len() as i64).map(|n| first_gap(1..=n, rules)).collect::<Vec<_>>(),
        terms
    );
}

#[test]
fn first_gaps_of_n_copies_of_n() {
    let a182002 = [2, 2, 1, 10, 13, 22, 38, 91, 195, 443, 634, 1121, 3448, 6793];
    assert_eq!(
        (1..=14).map(|n| first_gap(vec![n; n as usize], "classic")).collect::<Vec<_>>(),
        a182002
    );
}

/// The published sequence has 1211572 after these, but that can be made.
#[test]
fn the_tenth_term_of_a217043() {
    let terms = [1, 2, 4, 11, 34, 152, 1143, 8285, 98863];
    assert!((1..9).all(|known| first_gap(terms[..known].to_vec(), "use=any") == terms[known]));
    assert_eq!(first_gap(terms, "use=any"), 657_309);
    assert_solves(
        &"((98863 + 152) * 11 + 1143 * 2) * (4 / 34 + 1) - 8285",
        &Puzzle::new(terms, 1_211_572).unwrap(),
    );
}

#[test]
fn a_census_of_large_hands_counts_their_integers() {
    let solver = Solver::new();
    let census =
        solver.census(&"1,1,1,2,2,2,3,3,5".parse().unwrap(), 8, -20..=400, Rules::CLASSIC).unwrap();
    for (hand, count) in census.by_hand() {
        let values = solver.reachable(&hand, Rules::CLASSIC).unwrap();
        assert_eq!((-20..=400).filter(|&target| values.contains(target)).count() as u64, count);
    }
}

#[test]
fn gaps_end_at_a_limit() {
    let solver = Solver::new().time_limit(Duration::from_millis(30));
    let gaps = solver.gaps(&Hand::new(PRIMES).unwrap(), Rules::CLASSIC, 100_000_000_003..=i64::MAX);
    assert_eq!(gaps.unwrap().collect::<Vec<_>>(), [Err(Error::Limit(Limit::Time))]);
}

#[rstest]
#[case("1 2 3 4 5 6 7 8 9", "24", "classic", 3, 3)]
#[case("1 2 3 4 5 6 7 8 9 10", "999", "countdown", 40, 40)]
#[case("1 2 3 4 5 6 7 8 9", "100", "in-order join ops=+-", 5, 5)]
#[case("1 2 3 4 5 6 7 8 9", "100", "in-order join ops=+", 5, 0)]
#[case("1 1 1 1 1 1 1 1 1", "27", "classic", 5, 1)]
fn first_solutions_differ_and_are_right(
    #[case] cards: &str,
    #[case] target: &str,
    #[case] rules: Rules,
    #[case] limit: usize,
    #[case] count: usize,
) {
    let puzzle = puzzle(cards, target).with_rules(rules);
    let first = Solver::new().first_solutions(&puzzle, Distinct::Ideas, limit).unwrap();
    first.iter().for_each(|solution| assert_obeys(&solution, &puzzle));
    assert_eq!(first.iter().collect::<std::collections::HashSet<_>>().len(), count);
}

#[rstest]
#[case("3 7 11 13 17", "classic")]
#[case("0 -2 -2 1/3 5 7", "classic")]
#[case("2 3 -5 7 11 11", "steps=integer")]
#[case("3 7 100000000000000000039 13", "classic")]
fn many_expressions_are_those_of_one_at_a_time(#[case] cards: &str, #[case] rules: Rules) {
    let hand = cards.parse().unwrap();
    let solver = Solver::new();
    let lazy = solver.values(&hand, rules, &Selection::all()).unwrap();
    let stored = solver.reachable(&hand, rules).unwrap();
    assert!(stored.len() > 1000);
    for value in &stored {
        let next = &value + &Number::from(1);
        assert_eq!(lazy.expression(&value), Ok(stored.expression(&value)));
        assert_eq!(lazy.expression(&next), Ok(stored.expression(&next)));
    }
}
