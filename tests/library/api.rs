//! The habits of Rust: printing and parsing, iterating, and crossing threads.

use std::fmt::Debug;

use make24::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use rstest::rstest;

use crate::common::*;

/// The check is the compiler's: this does not build unless every type has the traits.
const _: () = {
    const fn is_shareable<T: Send + Sync + Debug>() {}
    is_shareable::<(Number, Op, Rules, Hand, Step, Expr, Puzzle, Deck, Error, ErrorKind)>();
    is_shareable::<(Solver, Enumerator, Plain, Report, Report<usize>, Progress, Method)>();
    is_shareable::<(Values, ValuesIter, Solutions, SolutionsIter<Solutions>, Hints, Census)>();
    is_shareable::<(Grader, Grade, Verdict, Generator, Generated, Puzzles)>();
    is_shareable::<(Selection, LazyValues, LazyValuesIter, Gaps, Estimate)>();
};

#[test]
fn threads_share_values() {
    let values = &reachable([3, 3, 8, 8]).unwrap();
    let sizes = std::thread::scope(|scope| {
        [[3, 3], [3, 8]]
            .map(|cards| scope.spawn(move || values.subset(cards)))
            .map(|thread| thread.join().unwrap().unwrap().len())
    });
    assert_eq!(sizes, [4, 6]);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn what_prints_parses(cards in vec(card(), 1..=5), rules in rules(), pick: Index) {
        let hand = Hand::new(cards).unwrap();
        prop_assert_eq!(rules.to_string().parse(), Ok(rules));
        let values = Solver::new().reachable(&hand, rules).unwrap();
        prop_assume!(!values.is_empty());
        let target = values.iter().nth(pick.index(values.len())).unwrap();
        let solution = values.expression(&target).unwrap();
        for step in solution.steps() {
            prop_assert_eq!(step.op().unwrap().to_string().parse().ok(), step.op());
        }
        prop_assert_eq!(solution.to_string().parse(), Ok(solution));
        let puzzle = Puzzle::new(hand, target).unwrap().with_rules(rules);
        prop_assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }

    #[test]
    fn what_parses_as_an_expression_prints_as_one(text in "[-+*/()0-3. é]{0,9}") {
        if let Ok(expression) = text.parse::<Expr>() {
            prop_assert_eq!(expression.to_string().parse(), Ok(expression));
        }
    }
}

#[rstest]
#[case("((1+2))×3 ÷ 0.5", "(1 + 2) * 3 / (1/2)")]
#[case("1-(2-3)-4", "1 - (2 - 3) - 4")]
#[case("(8/4)*(8/3)", "8 / 4 * (8/3)")]
fn expressions_are_read(#[case] text: &str, #[case] printed: &str) {
    assert_eq!(text.parse::<Expr>().unwrap().to_string(), printed);
}

#[rstest]
#[case("".parse::<Expr>().unwrap_err(), "a number is missing at the end")]
#[case("1 2".parse::<Expr>().unwrap_err(), "an operator is missing before '2'")]
#[case("(1 + 2".parse::<Expr>().unwrap_err(), "closing bracket is missing")]
#[case("1 / (2 - 2)".parse::<Expr>().unwrap_err(), "divides by zero")]
#[case(("1+".repeat(64) + "1").parse::<Expr>().unwrap_err(), "more than 64 cards")]
#[case("(".repeat(100_000).parse::<Expr>().unwrap_err(), "nests more than")]
#[case("3 3 8 8".parse::<Puzzle>().unwrap_err(), "such as 3 3 8 8 : 24")]
#[case("3 8 : x".parse::<Puzzle>().unwrap_err(), "target: 'x'")]
#[case("classic steps=odd".parse::<Rules>().unwrap_err(), "steps must be one of")]
#[case("++".parse::<Op>().unwrap_err(), "not one of the operators")]
#[case("right".parse::<Verdict>().unwrap_err(), "must be one of correct")]
fn bad_text_names_the_cause(#[case] error: Error, #[case] cause: &str) {
    assert!(error.to_string().contains(cause), "{error}");
    assert_eq!(error.kind(), ErrorKind::Input);
}

#[test]
fn verdicts_and_kinds_have_names() {
    assert_eq!("division_by_zero".parse(), Ok(Verdict::DivisionByZero));
    assert_eq!(Error::Limit(Limit::Memory).kind().to_string(), "memory");
}

#[test]
fn iterators_know_what_is_left() {
    let values = reachable([1, 2]).unwrap();
    let mut rest = values.iter();
    assert_eq!((rest.next(), rest.next_back()), (Some((-1).into()), Some(3.into())));
    assert_eq!(rest.size_hint(), (3, Some(3)));
    assert_eq!(rest.collect::<Vec<_>>(), ["1/2", "1", "2"].map(number));
    let (fewest, most) = values.integers().size_hint();
    assert!((fewest..=most.unwrap()).contains(&values.integers().count()));
    assert_eq!(values.into_iter().count(), 5);

    let solutions = Solver::new().solutions(&puzzle("1 2 3 4", "24"), Distinct::Ideas).unwrap();
    let backwards: Vec<Expr> = (&solutions).into_iter().rev().collect();
    assert_eq!(solutions.iter().skip(1).len(), 2);
    assert!(solutions.into_iter().eq(backwards.into_iter().rev()));

    let puzzles = Generator::new(Deck::default(), 4).generate(&Solver::new(), 7).unwrap();
    assert_eq!(puzzles.size_hint(), (1, Some(7)));
}
