//! Every question under random combinations of all the rules, against the enumerator.

use std::collections::HashSet;

use make24::{
    Deck, Distinct, Expr, Generator, Hand, Number, Op, Puzzle, Rules, Solver, Step, Steps, Use,
    check,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use crate::common::*;
use crate::referee::assert_obeys;

pub fn any_rules() -> impl Strategy<Value = Rules> {
    let ops = prop_oneof![
        3 => subsequence(vec![Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Pow], 1..=5),
        1 => Just(Rules::CLASSIC.ops().collect()),
    ];
    let cap = prop::option::weighted(0.3, prop_oneof![1..13u64, 13..200u64]);
    let digits = select(vec![100, 100, 100, 1, 2, 5, 150]);
    (rules(), ops, cap, any::<[bool; 3]>(), digits).prop_map(
        |(rules, ops, cap, [in_order, join, zero_power], digits)| {
            let rules = rules.with_zero_power(zero_power).with_max_digits(digits).unwrap();
            let rules = rules.with_ops(ops).unwrap().with_in_order(in_order).with_join(join);
            cap.map_or(rules, |most| rules.with_max_step(most).unwrap())
        },
    )
}

/// A puzzle whose target is a value of the hand or a near miss, and all the hand's values.
pub fn puzzle_and_values(most_cards: usize) -> impl Strategy<Value = (Puzzle, Vec<Number>)> {
    let miss = prop_oneof![3 => Just(0), 1 => -1..=1];
    (
        vec(card(), 1..=most_cards),
        any_rules(),
        any::<Index>(),
        miss,
        prop::option::weighted(0.3, 0..4),
    )
        .prop_map(|(cards, rules, pick, miss, small)| {
            let hand = Hand::new(cards).unwrap();
            let values = Solver::new().enumerator().reachable(&hand, rules).unwrap();
            let target = match small {
                None if !values.is_empty() => pick.get(&values) + Number::from(miss),
                _ => small.unwrap_or(0).into(),
            };
            (Puzzle::new(hand, target).unwrap().with_rules(rules), values)
        })
}

fn with_target(puzzle: &Puzzle, target: Number) -> Puzzle {
    Puzzle::new(puzzle.hand(), target).unwrap().with_rules(puzzle.rules())
}

fn assert_is_right(solution: &Expr, puzzle: &Puzzle) {
    assert_obeys(solution, puzzle);
    let steps: Vec<String> = puzzle
        .explain(solution)
        .unwrap()
        .iter()
        .map(|(step, left)| format!("{step} (left: {left})"))
        .collect();
    let other = with_target(puzzle, puzzle.target() + Number::from(1));
    for reply in
        [solution.to_string(), format!("{solution} = {}", puzzle.target()), steps.join("\n")]
    {
        let grade = check(puzzle, &reply);
        assert!(reply.is_empty() || grade.is_correct(), "{reply} for {puzzle}: {grade}");
        assert!(!check(&other, &reply).is_correct(), "{reply} for {other}");
    }
}

proptest! {
    #![proptest_config(seeded(2500))]

    #[test]
    fn the_solution_that_is_shown_has_the_nicest_steps(cards in vec(0..14, 2..=8), target in 0..60, rules in any_rules()) {
        let rules = rules.with_steps(Steps::Any).with_join(rules.joins() && cards.len() <= 4);
        let solver = Solver::new();
        let puzzle = Puzzle::new(cards, target).unwrap().with_rules(rules.with_use(Use::All));
        let Some(solution) = solver.solve(&puzzle).unwrap() else { return Ok(()) };
        for steps in [Steps::Whole, Steps::Integer] {
            let is_possible = solver.is_solvable(&puzzle.clone().with_rules(puzzle.rules().with_steps(steps))).unwrap();
            let is_kept = solution.steps().iter().all(|step| steps.allows(rational(step.result())));
            prop_assert_eq!(is_kept, is_possible, "{} for {}", solution, puzzle);
        }
    }

    #[test]
    fn every_answer_agrees_with_the_enumerator((puzzle, expected) in puzzle_and_values(4)) {
        let solver = Solver::new();
        let target = puzzle.target();
        let values = solver.reachable(puzzle.hand(), puzzle.rules()).unwrap();
        prop_assert_eq!(&values.iter().collect::<Vec<_>>(), &expected);
        prop_assert_eq!(puzzle.to_string().parse(), Ok(puzzle.clone()));

        let naive = solver.enumerator().solve(&puzzle).unwrap();
        prop_assert_eq!(naive.is_some(), expected.contains(target));
        let listed = solver.solutions(&puzzle, Distinct::Formulas).unwrap();
        let ideas = solver.solutions(&puzzle, Distinct::Ideas).unwrap();
        let found = [solver.solve(&puzzle).unwrap(), solver.plain().solve(&puzzle).unwrap(), values.expression(target), ideas.iter().next()];
        for found in found {
            prop_assert_eq!(found.as_ref().map(|solution| solution.cards().count()), naive.as_ref().map(|solution| solution.cards().count()));
            found.inspect(|solution| assert_is_right(solution, &puzzle));
        }
        naive.iter().cloned().chain(listed.iter().take(20)).for_each(|solution| assert_is_right(&solution, &puzzle));
        prop_assert!(ideas.len() <= listed.len());
        prop_assert_eq!(listed.iter().map(|solution| solution.to_string()).collect::<HashSet<_>>().len(), listed.len());
        prop_assert_eq!(solver.rate(&puzzle).unwrap().is_some(), naive.is_some());

        let nearest = solver.nearest(&puzzle).unwrap();
        prop_assert_eq!(nearest.as_ref().map(Expr::value), expected.into_iter().min_by_key(|value| value.distance(target)));
        nearest.inspect(|found| assert_obeys(found, &with_target(&puzzle, found.value())));
    }

    /// A solution under looser rules is accepted only where the enumerator can make its value too.
    #[test]
    fn the_grader_accepts_nothing_out_of_reach((puzzle, values) in puzzle_and_values(4), others in any_rules(), pick: Index) {
        let theirs = Solver::new().reachable(puzzle.hand(), others).unwrap();
        prop_assume!(!theirs.is_empty());
        let value = theirs.iter().nth(pick.index(theirs.len())).unwrap();
        let reply = theirs.expression(&value).unwrap();
        let puzzle = with_target(&puzzle, value);
        if check(&puzzle, &reply.to_string()).is_correct() {
            prop_assert!(values.contains(puzzle.target()), "{} for {}", reply, puzzle);
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn following_any_hints_wins((puzzle, values) in puzzle_and_values(4), picks in vec(any::<Index>(), 4)) {
        let solver = Solver::new();
        let mut steps = Vec::<Step>::new();
        let end = loop {
            let hints = solver.hints(&puzzle, &steps).unwrap();
            match hints.next.len() {
                0 => break hints,
                count => steps.push(hints.next[picks[steps.len()].index(count)].to_string().parse().unwrap()),
            }
        };
        prop_assert_eq!(end.solvable, values.contains(puzzle.target()));
        // What is left is the target, or joins into it.
        let rest = Puzzle::new(end.left.iter().map(rational), puzzle.target()).unwrap().with_rules(puzzle.rules());
        prop_assert_eq!(check(&rest, &format!("({})", puzzle.target())).is_correct(), end.solvable, "{:?}", steps);
    }

    #[test]
    fn each_step_of_a_solution_is_a_hint((puzzle, _) in puzzle_and_values(4)) {
        let solver = Solver::new();
        let steps = solver.solve(&puzzle).unwrap().map_or(Vec::new(), |solution| solution.steps());
        for (taken, step) in steps.iter().enumerate() {
            let hints = solver.hints(&puzzle, &steps[..taken]).unwrap();
            // A step on joined cards starts with a join.
            let is_same = |next: &Step| next.op() == step.op() && next.operands().iter().all(|operand| step.operands().contains(operand));
            let is_hinted = hints.next.iter().any(|next| is_same(next) || next.is_join());
            prop_assert!(hints.solvable && (is_hinted || hints.is_won(&puzzle)), "{} in {}", step, puzzle);
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn five_cards_agree_with_the_enumerator(cards in vec(-1..6, 5), rules in any_rules()) {
        let solver = Solver::new();
        let hand = Hand::new(cards).unwrap();
        let values = solver.reachable(&hand, rules).unwrap();
        prop_assert_eq!(values.iter().collect::<Vec<_>>(), solver.enumerator().reachable(&hand, rules).unwrap());
    }

    /// From five cards up, the search does without some of the tables.
    #[test]
    fn the_search_agrees_with_the_full_tables(cards in vec(-1..4, 5..=8), rules in any_rules(), picks in vec(any::<Index>(), 6)) {
        let is_rich = !rules.is_in_order() && (rules.joins() || rules.ops().any(|op| op == Op::Pow));
        let solver = Solver::new();
        let hand = Hand::new(cards.iter().take(if is_rich { 5 } else { 8 })).unwrap();
        let values = solver.reachable(&hand, rules).unwrap();
        let hits = picks.iter().filter(|_| !values.is_empty()).filter_map(|pick| values.iter().nth(pick.index(values.len())));
        for target in hits.flat_map(|hit| [&hit + Number::from(1), hit]).chain([0.into(), 1.into()]) {
            let puzzle = Puzzle::new(&hand, &target).unwrap().with_rules(rules);
            let found = solver.solve(&puzzle).unwrap();
            prop_assert_eq!(found.is_some(), values.contains(&target), "{}", puzzle);
            found.inspect(|solution| assert_is_right(solution, &puzzle));
        }
    }

    #[test]
    fn a_yes_or_no_skips_only_subsets_that_a_larger_one_stands_for(
        cards in vec(select(vec![0, 1, 2, 3, 4, 6, 8, 9, 16, -2]), 4),
        rules in any_rules(),
    ) {
        let solver = Solver::new();
        let rules = rules.with_use(Use::Any);
        let values = solver.plain().reachable(&Hand::new(cards.clone()).unwrap(), rules).unwrap();
        for target in (-10..60).map(Number::from).chain(values.iter().step_by(values.len() / 30 + 1)) {
            let puzzle = Puzzle::new(cards.clone(), &target).unwrap().with_rules(rules);
            prop_assert_eq!(solver.is_solvable(&puzzle).unwrap(), values.contains(target), "{}", puzzle);
        }
    }

    #[test]
    fn a_census_and_the_generator_agree(size in 1..=3usize, rules in any_rules(), last in prop_oneof![-2..0i64, 20..30i64]) {
        let solver = Solver::new();
        let deck = "-1..2,2,5".parse::<Deck>().unwrap();
        let census = solver.census(&deck, size, -2..=last, rules).unwrap();
        for (hand, count) in census.by_hand() {
            let values = solver.enumerator().reachable(&hand, rules).unwrap();
            prop_assert_eq!((-2..=last).filter(|&target| values.contains(&target.into())).count() as u64, count);
        }
        let generator = Generator::new(deck, size).targets(-2..=last).rules(rules).trivial(true);
        let mut puzzles = HashSet::new();
        for generated in generator.generate(&solver, census.solvable()).unwrap().map(Result::unwrap) {
            assert_obeys(&generated.solution.unwrap(), &generated.puzzle);
            prop_assert!(puzzles.insert(generated.puzzle));
        }
        prop_assert!(generator.generate(&solver, census.solvable() + 1).is_err());
    }
}
