//! The DP against the enumerator, under every rule.

use make24::{Distinct, Hand, Number, Puzzle, Solver, Use};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::common::*;

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn values_agree(cards in vec(card(), 1..=5), rules in rules(), pick: Index) {
        let solver = Solver::new();
        let hand = Hand::new(cards).unwrap();
        let values = solver.reachable(&hand, rules).unwrap();
        let expected = solver.enumerator().reachable(&hand, rules).unwrap();
        prop_assert_eq!(&values.iter().collect::<Vec<_>>(), &expected);
        prop_assert_eq!(values.len(), expected.len());
        prop_assert!(values.integers().eq(expected.iter().filter(|v| v.is_integer()).cloned()));
        if !expected.is_empty() {
            let puzzle = Puzzle::new(&hand, pick.get(&expected)).unwrap().with_rules(rules);
            assert_solves(&values.expression(puzzle.target()).unwrap(), &puzzle);
            assert_solves(&solver.solve(&puzzle).unwrap().unwrap(), &puzzle);
        }
    }
}

/// Cards whose heights multiply to just below or just above a machine word.
fn near_the_word_size() -> impl Strategy<Value = Vec<Number>> {
    let card = (0..32u32, 0..3i64, prop::bool::weighted(0.2)).prop_map(|(bits, more, inverse)| {
        number(&format!("{}{}", if inverse { "1/" } else { "" }, (1 << bits) + more))
    });
    vec(prop_oneof![card, (0..4).prop_map(Number::from)], 3..=5)
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// The tests run with overflow checks, so a wrong height bound panics here.
    #[test]
    fn nothing_overflows(cards in near_the_word_size(), pick: Index, small in 0..3i32) {
        let solver = Solver::new();
        let values = make24::reachable(&cards).unwrap();
        for target in [values.iter().nth(pick.index(values.len())).unwrap(), small.into()] {
            let puzzle = Puzzle::new(&cards, &target).unwrap();
            let listed = solver.solutions(&puzzle, Distinct::Formulas).unwrap().iter().next();
            for found in [solver.solve(&puzzle).unwrap(), listed] {
                prop_assert_eq!(found.is_some(), values.contains(&target));
                found.inspect(|solution| assert_solves(solution, &puzzle));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn solutions_agree(
        cards in vec(card(), 1..=5),
        target in prop_oneof![card(), (-30..100).prop_map(Number::from)],
        rules in rules(),
    ) {
        let solver = Solver::new();
        let puzzle = Puzzle::new(cards, target).unwrap().with_rules(rules);
        let found = solver.solve(&puzzle).unwrap();
        let expected = solver.enumerator().solve(&puzzle).unwrap();
        prop_assert_eq!(found.is_some(), expected.is_some());
        if let (Some(found), Some(expected)) = (found, expected) {
            assert_solves(&found, &puzzle);
            assert_solves(&expected, &puzzle);
            if rules.uses() == Use::Any {
                prop_assert_eq!(found.cards().count(), expected.cards().count());
            }
        }
    }
}
