//! Checkpoints and shards give the answer of an unbroken search.

use std::sync::{Arc, Mutex};

use make24::{Checkpoint, Deck, Hand, Number, Op, Puzzle, Rules, Solver, Task, Use};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use rstest::rstest;

use crate::common::*;

const PRIMES: [i64; 10] = [3, 7, 11, 13, 17, 19, 23, 29, 31, 37];
/// Hardly any other expression on the primes makes this.
const PLANTED: i64 = ((37 * 31 * 29 + 3) * (23 * 19 - 7) * 17 + 11) * 13;

fn answer(solver: &Solver, task: &Task) -> String {
    match task.clone() {
        Task::Solve(puzzle) => format!("{:?}", solver.solve(&puzzle).unwrap()),
        Task::Gaps { hand, rules, range, limit } => {
            let gaps = solver.gaps(&hand, rules, range).unwrap();
            let gaps = gaps.at_most(limit.unwrap_or(usize::MAX)).map(Result::unwrap);
            format!("{:?}", Vec::from_iter(gaps))
        }
        Task::Census { deck, size, targets, rules } => {
            let census = solver.census(&deck, size, targets, rules).unwrap();
            format!(
                "{:?} {:?}",
                Vec::from_iter(census.by_hand()),
                Vec::from_iter(census.by_target())
            )
        }
        _ => unreachable!(),
    }
}

/// The parts of some shards, none of which has seen those of another.
fn gathered(task: &Task, shards: impl IntoIterator<Item = u64>, count: u64) -> Checkpoint {
    let all = Checkpoint::new(task.clone());
    for index in shards {
        let part = Checkpoint::new(task.clone());
        unhurried().run_shard(&part, index, count).unwrap();
        all.add_text(&part.to_text()).unwrap();
    }
    all
}

fn some_rules() -> impl Strategy<Value = Rules> {
    let all = [
        "classic",
        "countdown",
        "use=any",
        "steps=integer",
        "ops=+-*",
        "max-step=90000",
        "in-order",
        "in-order join",
    ];
    select(all.map(|rules| rules.parse::<Rules>().unwrap()).to_vec())
}

/// Nine or ten cards of three values. The target is that of a random expression, or near it.
fn puzzles() -> impl Strategy<Value = Task> {
    let ops = select(vec![Op::Add, Op::Sub, Op::Mul, Op::Mul, Op::Mul]);
    let steps = vec((any::<Index>(), any::<Index>(), ops), 9);
    (vec(2..40i64, 3), 9..=10usize, steps, 0..2i64, some_rules()).prop_map(
        |(values, size, steps, off, rules)| {
            let cards: Vec<Number> =
                (0..size).map(|place| values[place * place / 30].into()).collect();
            let mut left = cards.clone();
            for (a, b, op) in &steps[..size - 1] {
                let a = left.remove(a.index(left.len()));
                let b = left.remove(b.index(left.len()));
                left.push(a.apply(*op, &b).unwrap());
            }
            Task::Solve(
                Puzzle::new(cards, left[0].abs() + Number::from(off)).unwrap().with_rules(rules),
            )
        },
    )
}

fn ranges() -> impl Strategy<Value = Task> {
    let limit = proptest::option::of(1..20usize);
    (vec(1..30, 4..=7), some_rules(), -20..3000i64, 0..60i64, limit).prop_map(
        |(cards, rules, low, width, limit)| Task::Gaps {
            hand: Hand::new(cards).unwrap(),
            rules,
            range: low..=low + width,
            limit,
        },
    )
}

fn decks() -> impl Strategy<Value = Task> {
    (2..9i64, 2..5usize, -5..30i64, 0..40i64, some_rules()).prop_map(
        |(top, size, low, width, rules)| Task::Census {
            deck: Deck::range(1..=top).unwrap(),
            size,
            targets: low..=low + width,
            rules,
        },
    )
}

proptest! {
    #![proptest_config(seeded(90))]

    #[test]
    fn any_shards_in_any_order_lead_to_the_unbroken_answer(
        task in prop_oneof![puzzles(), ranges(), decks()],
        order in (2..6u64).prop_flat_map(|count| Just(Vec::from_iter(0..count)).prop_shuffle()),
        missing in 0..2usize,
    ) {
        let checkpoint = gathered(&task, order[missing..].to_vec(), order.len() as u64);
        let expected = answer(&unhurried(), &task);
        prop_assert_eq!(&answer(&Solver::new().checkpoint(&checkpoint), &task), &expected);
        prop_assert_eq!(&answer(&Solver::new().checkpoint(&checkpoint), &task), &expected);
    }
}

#[rstest]
#[case("3 3 3 7 7 7 11 11 11 13 : 10000019")]
#[case("3 3 3 7 7 7 11 11 11 13 : 10000019 use=any")]
#[case("3 3 3 7 7 7 11 11 11 13 : 10000019 ops=+-*")]
fn a_proof_needs_every_shard_and_nothing_more(#[case] puzzle: Puzzle) {
    let task = Task::Solve(puzzle.clone());
    for (shards, is_all) in [(vec![2, 0, 1], true), (vec![2, 0], false)] {
        let checkpoint = gathered(&task, shards, 3);
        let parts = checkpoint.parts();
        let report = Solver::new().checkpoint(&checkpoint).report(&puzzle);
        assert_eq!((report.answer, checkpoint.parts() == parts), (Ok(None), is_all));
        assert!(report.work < Solver::new().report(&puzzle).work);
    }
}

#[test]
fn a_rare_solution_is_found_whichever_shard_is_missing() {
    let task = Task::Solve(Puzzle::new(PRIMES, PLANTED).unwrap());
    let texts = [0, 1, 2].map(|index| gathered(&task, [index], 3).to_text());
    let expected = answer(&unhurried(), &task);
    assert!(expected.starts_with("Some"));
    for missing in 0..3 {
        let checkpoint = Checkpoint::new(task.clone());
        (0..3)
            .filter(|&index| index != missing)
            .for_each(|index| checkpoint.add_text(&texts[index]).unwrap());
        assert_eq!(answer(&Solver::new().checkpoint(&checkpoint), &task), expected);
    }
}

/// Most shards find nothing for the first integer, and none of them may note it as a gap.
#[test]
fn a_hole_that_one_shard_fills_takes_a_second_round() {
    let hand = Hand::new(PRIMES).unwrap();
    let task =
        Task::Gaps { hand, rules: Rules::CLASSIC, range: PLANTED..=i64::MAX, limit: Some(1) };
    let checkpoint = gathered(&task, 0..3, 3);
    assert!(!checkpoint.to_text().contains(" gaps of "));
    (0..3).for_each(|index| unhurried().run_shard(&checkpoint, index, 3).unwrap());
    assert!(checkpoint.to_text().contains(" gaps of "));
    assert_eq!(answer(&Solver::new().checkpoint(&checkpoint), &task), format!("[{}]", PLANTED + 1));
}

#[test]
fn parts_count_only_for_their_own_search() {
    let none: Puzzle = "3 3 3 7 7 7 11 11 11 13 : 10000019".parse().unwrap();
    let checkpoint = gathered(&Task::Solve(none.clone()), [0], 1);
    let other_target = 27 * 343 * 1331 * 13;
    let other = Puzzle::new(none.hand(), other_target).unwrap();
    assert!(Solver::new().checkpoint(&checkpoint).solve(&other).unwrap().is_some());

    let text = gathered(&Task::Solve(none), [0], 1).to_text();
    let foreign = Checkpoint::new(Task::Solve(other));
    assert!(foreign.add_text(&text).unwrap_err().to_string().contains("another question"));
    let parts = String::from_iter(text.split_inclusive('\n').skip(2));
    let renamed = foreign.to_text() + &parts.replace("10000019", &other_target.to_string());
    assert!(foreign.add_text(&renamed).unwrap_err().to_string().contains("damaged"));
    assert_eq!(foreign.parts(), 0);
    assert!(Solver::new().run_shard(&foreign, 3, 3).is_err());
}

/// Each file has all the parts of its question, in format 1.
#[rstest]
#[case(include_str!("../cases/checkpoints/solve.parts"), Task::Solve("3 3 3 7 7 7 11 11 11 13 : 10000019 use=any".parse().unwrap()))]
#[case(include_str!("../cases/checkpoints/capped.parts"), Task::Solve("3 3 3 7 7 7 11 11 11 13 : 10000019 max-step=20000000".parse().unwrap()))]
#[case(include_str!("../cases/checkpoints/gaps.parts"), Task::Gaps { hand: Hand::new(1..=8).unwrap(), rules: Rules::CLASSIC.with_use(Use::Any), range: 1..=i64::MAX, limit: Some(2) })]
#[case(include_str!("../cases/checkpoints/census.parts"), Task::Census { deck: Deck::range(1..=4).unwrap(), size: 3, targets: 7..=9, rules: Rules::CLASSIC })]
fn stored_checkpoints_stay_whole(#[case] text: &str, #[case] task: Task) {
    let checkpoint = Checkpoint::new(task.clone());
    checkpoint.add_text(text).unwrap();
    let parts = checkpoint.parts();
    assert_eq!(answer(&Solver::new().checkpoint(&checkpoint), &task), answer(&unhurried(), &task));
    assert_eq!(checkpoint.parts(), parts, "a list has changed its name or its parts");
}

#[test]
fn progress_is_that_of_the_whole_question() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let shared = reports.clone();
    let solver =
        unhurried().threads(1).on_progress(move |report| shared.lock().unwrap().push(report));
    let gaps =
        solver.gaps(&Hand::new(1..=9).unwrap(), Rules::CLASSIC.with_use(Use::Any), 1..=i64::MAX);
    let mut gaps = gaps.unwrap().at_most(6);
    let found: Vec<i64> = gaps.by_ref().map(Result::unwrap).collect();
    assert!(found.len() == 6 && found[0] == 38103 && gaps.unsettled() > Some(found[5]));
    let reports = reports.lock().unwrap();
    assert!(
        reports.is_sorted_by_key(|report| report.fraction)
            && reports.is_sorted_by_key(|report| report.target)
    );
    assert!(reports.iter().all(|report| report.fraction <= Some(1.0)));
    // A report while the last gap was searched has the others behind it.
    let mut last = reports.iter().filter(|report| report.target == Some(found[5]));
    assert!(!reports.is_empty() && last.all(|report| report.fraction > Some(0.8)));
}

#[rstest]
#[case(38102)]
#[case(i64::MAX)]
fn a_resumed_search_for_gaps_goes_on_at_its_hole(#[case] last: i64) {
    let hand = Hand::new(1..=9).unwrap();
    let rules = Rules::CLASSIC.with_use(Use::Any);
    let task = Task::Gaps { hand, rules, range: 1..=last, limit: Some(1) };
    let whole = gathered(&task, [0], 1).to_text();
    let checkpoint = Checkpoint::new(task.clone());
    let without_the_gap = whole.split_inclusive('\n').filter(|line| !line.contains(" gaps of "));
    checkpoint.add_text(&String::from_iter(without_the_gap)).unwrap();
    assert!(whole.contains("..38102"), "{whole}");
    assert_eq!(answer(&Solver::new().checkpoint(&checkpoint), &task), answer(&unhurried(), &task));
    assert_eq!(checkpoint.to_text(), whole);
}

#[test]
fn a_used_up_range_notes_nothing() {
    let hand = Hand::new([1, 2]).unwrap();
    let mut range = 7..=7;
    range.next();
    let task = Task::Gaps { hand, rules: Rules::CLASSIC, range, limit: None };
    assert_eq!(gathered(&task, [0], 1).parts(), 0);
}
