//! Chosen operators, caps, powers, order, joins and faces: published counts, and the edge cases.

use make24::Verdict::*;
use make24::{
    Deck, Distinct, Expr, Generator, Hand, Number, Op, Puzzle, Rules, Solver, Step, Verdict, check,
};
use rstest::rstest;

use crate::common::*;
use crate::referee::assert_obeys;

fn first_gap(cards: impl IntoIterator<Item = i64>, rules: Rules) -> i64 {
    let values = Solver::new().reachable(&Hand::new(cards).unwrap(), rules).unwrap();
    (1..).find(|target| !values.contains(target)).unwrap()
}

/// From the OEIS: A354423 and A071794.
#[rstest]
#[case("use=any ops=+*", &[2, 4, 10, 22, 58, 233, 827, 3359, 16631])]
#[case("use=any ops=+-*/^", &[2, 4, 11, 34, 178, 926])]
fn first_gaps_of_1_to_n(#[case] rules: Rules, #[case] terms: &[i64]) {
    assert_eq!(
        (1..=terms.len() as i64).map(|top| first_gap(1..=top, rules)).collect::<Vec<_>>(),
        terms
    );
}

/// From the OEIS: A069765 and A005520.
#[test]
fn ones() {
    let count = |ones| {
        Solver::new()
            .reachable(&Hand::new(vec![1; ones]).unwrap(), "ops=+*/".parse().unwrap())
            .unwrap()
            .len()
    };
    assert_eq!([1, 2, 3, 4, 8, 12, 16].map(count), [1, 2, 4, 7, 77, 823, 9060]);
    let gap = |ones| first_gap(vec![1; ones], "use=any ops=+*".parse().unwrap());
    assert_eq!([1, 2, 5, 10, 15, 19].map(gap), [2, 3, 7, 23, 107, 347]);
}

#[test]
fn project_euler_259() {
    let values = Solver::new()
        .reachable(&Hand::new(1..=9).unwrap(), "in-order join".parse().unwrap())
        .unwrap();
    let positive: Vec<i64> =
        values.integers().filter_map(|value| value.to_i64()).filter(|&value| value > 0).collect();
    assert_eq!(
        (values.len(), positive.len(), positive.iter().sum::<i64>()),
        (3_244_635, 72_585, 20_101_196_798)
    );
}

/// The ten puzzle's count is from r27.jp.
#[rstest]
#[case("1..13", 24, "ops=+-", 1_820, 220)]
#[case("1..13", 24, "ops=+-*", 1_820, 1_163)]
#[case("1..13", 24, "ops=+-* steps=whole max-step=30", 1_820, 1_063)]
#[case("1..13", 24, "ops=+-*/^", 1_820, 1_414)]
#[case("1..13", 24, "join", 1_820, 1_462)]
#[case("1..9", 10, "in-order", 6_561, 4_452)]
#[case("cards", 24, "faces=10", 715, 566)]
#[case("A..K", 24, "faces=10", 715, 566)]
fn censuses(
    #[case] deck: Deck,
    #[case] target: i64,
    #[case] rules: Rules,
    #[case] hands: u64,
    #[case] solvable: u64,
) {
    let census = Solver::new().census(&deck, 4, target..=target, rules).unwrap();
    assert_eq!((census.hands(), census.solvable()), (hands, solvable));
}

#[rstest]
#[case("krypto", "1..6,1..6,1..6,7..10,7..10,7..10,7..10,11..17,11..17,18..25")]
#[case("1..3,3,3", "1,2,3,3,3")]
#[case("countdown up to 50", "1..10,1..10,25,50")]
#[case("-9..9 up to 2 up to 5", "-2..2")]
#[case("-7,-3..9,2,2 up to 3", "-3..3,2,2")]
fn decks_have_their_cards(#[case] deck: Deck, #[case] cards: Deck) {
    let hands = |deck| {
        Solver::new()
            .census(&deck, 5, 0..=0, Rules::COUNTDOWN)
            .unwrap()
            .by_hand()
            .collect::<Vec<_>>()
    };
    assert_eq!(hands(deck), hands(cards));
}

#[rstest]
#[case("2", "-2", Some("1/4"))]
#[case("-2/3", "3", Some("-8/27"))]
#[case("-1", "1e999", Some("1"))]
#[case("0", "1e999", Some("0"))]
#[case("1e999", "0", Some("1"))]
#[case("-2", "63", Some("-9223372036854775808"))]
#[case("10", "99", Some("1e99"))]
#[case("1/10", "100", None)]
#[case("1e100", "1", None)]
#[case("9", "387420489", None)]
#[case("4", "1/2", None)]
#[case("0", "0", None)]
#[case("0", "-1", None)]
fn powers(#[case] base: Number, #[case] exponent: Number, #[case] result: Option<&str>) {
    assert_eq!(base.apply(Op::Pow, &exponent), result.map(number));
}

#[rstest]
#[case("2^3^2", "2 ^ 3 ^ 2", "512")]
#[case("(2**3)**2", "(2 ^ 3) ^ 2", "64")]
#[case("(-2)^2*3^(1+1)", "(-2) ^ 2 * 3 ^ (1 + 1)", "36")]
fn powers_print_as_they_group(#[case] expression: Expr, #[case] text: &str, #[case] value: Number) {
    assert_eq!((expression.to_string().as_str(), expression.value()), (text, value));
}

#[rstest]
#[case("2 3 1 2 : 11 ops=+-*/^", "2^3 + 1 + 2", Correct)]
#[case("2 3 1 2 : 11 ops=+-*/^", "2 ** 3 + 1 + 2 = 11", Correct)]
#[case("2 3 1 2 : 11 ops=+-*/^", "**2**3 + 1 + 2**", Correct)]
#[case("2 3 1 2 : 11 ops=+-*/^", "2³ + 1 + 2", Correct)]
#[case("2 3 1 2 : 18 ops=+-*/^", "2³⁺¹ + 2", Correct)]
#[case("2 3 1 2 : 18 ops=+-*/^", r"$\boxed{2^{3+1} + 2}$", Correct)]
#[case("2 3 1 2 : 18 ops=+-*/^", "2<sup>3+1</sup> + 2", Correct)]
#[case("5 2 1 : 24 ops=-^", r"5\*\*2 - 1", Correct)]
#[case("5 2 1 : 24 ops=-^", "5ˆ2 - 1", Correct)]
#[case("2 3 2 : 512 ops=^", "2^3^2", Correct)]
#[case("2 3 2 : 64 ops=^", "2^3^2", WrongValue)]
#[case("5 1 : 24 ops=+-*/^", "5² - 1", WrongCards)]
#[case("-2 2 : 4 ops=^", "(-2)^2", Correct)]
#[case("-2 2 : 4 ops=^", "-2^2", WrongCards)]
#[case("4 1 2 : 2 ops=/^", "4^(1/2)", IllegalStep)]
#[case("4 1 2 : 2 ops=/^", "4^1/2", Correct)]
#[case("9 9 9 : 1 ops=^", "9^9^9", IllegalStep)]
#[case("0 0 : 1 ops=^", "0^0", IllegalStep)]
#[case("0 -1 : 1 ops=^", "0^(-1)", DivisionByZero)]
#[case("2 3 : 8 ops=+-", "2^3", Unreadable)]
#[case("3 8 : 24 ops=+-", "3(8)", IllegalStep)]
#[case("6 8 2 : 24 max-step=30", "6*8/2", IllegalStep)]
#[case("6 8 2 : 24 max-step=30", "6*(8/2)", Correct)]
#[case("50 26 : 24 max-step=30", "50-26", Correct)]
#[case("3 8 : 24 in-order", "8*3", IllegalStep)]
#[case("3 8 : 24 in-order", "8*4", WrongCards)]
#[case("3 5 8 : 24 in-order use=any", "3*8", Correct)]
#[case("1 2 3 4 : 24 in-order", "1*3=3\n3*2=6\n6*4=24", IllegalStep)]
#[case("2 3 7 2 3 : 37 in-order", "2+3=5\n7*5=35\n3+35=38\n2+38=40", WrongValue)]
#[case("2 3 7 2 3 : 40 in-order", "2+3=5\n7*5=35\n3+35=38\n2+38=40", Correct)]
#[case("1 2 2 : 24 join", "12*2", Correct)]
#[case("1 2 2 : 24", "12*2", WrongCards)]
#[case("4 2 : 24 join", "24", Correct)]
#[case("4 2 : 24 join in-order", "24", IllegalStep)]
#[case("1 2 2 5 : 24 join", "12*2", WrongCards)]
#[case("1 1 4 : 24 join", "1+1=2\n24=24", WrongCards)]
#[case("1 23 12 3 : 146 join", "123*1=123\n123+23=146", Correct)]
#[case("1 23 12 3 : 135 join", "123*1=123\n123+12=135", WrongCards)]
#[case("3 1 -1 1 3 : 1/31 join in-order use=any ops=/^", "31 ^ (-1) = 1/31", Correct)]
#[case("1 23 12 3 5 : 152 join", "123+5=128\n128+23=151\n151+1=152", Correct)]
#[case("1 23 12 3 5 : 143 join", "123+5=128\n128+12=140\n140+3=143", Correct)]
#[case("2 1 1 20 1 : 19/20 use=any ops=-^", "1-2=-1\n20^(-1)=1/20\n1-(1/20)=19/20", Correct)]
#[case("2 1 1 20 1 : 19/20 use=any ops=-^", "1-(1/20)=19/20", IllegalStep)]
#[case("K Q 4 : 24 faces=10", "K + Q + 4", Correct)]
#[case("K Q 4 : 24 faces=10", "13 + 12 + 4", WrongCards)]
fn verdicts(#[case] puzzle: Puzzle, #[case] reply: &str, #[case] verdict: Verdict) {
    let grade = check(&puzzle, reply);
    assert_eq!(grade.verdict(), verdict, "{grade}");
}

#[rstest]
#[case("3 8 : 24 ops=+-", "3*8", "has 3 * 8 = 24, but may use only + -")]
#[case("3 8 : 24 max-step=20", "3*8", "has 3 * 8 = 24, but no step may go above 20")]
#[case("3 8 : 24 in-order", "8*3", "does not keep the cards in their order")]
#[case("9 9 9 : 1 ops=^", "9^9^9", "has a power of more than 100 digits")]
#[case(
    "5 2 : 25 ops=^",
    "pow(5, 2)",
    "writes a power in a way that is not read; write it as 5 ^ 2"
)]
#[case("4 6 : 24 ops=*^", "4!", "uses a factorial (!); only * ^ are allowed")]
#[case(
    "1 2 3 : 24 join",
    "12+5",
    "uses 5, which the hand does not have left, as a card or as joined cards"
)]
fn messages(#[case] puzzle: Puzzle, #[case] reply: &str, #[case] message: &str) {
    assert_eq!(check(&puzzle, reply).to_string(), message);
}

#[rstest]
#[case::base_signs("1 3 2 : 4 ops=-^", 3, 3)]
#[case::to_the_first("5 1 : 5 ops=*/^", 1, 3)]
#[case::one_to_anything("1 2 3 : 1 ops=+^", 1, 5)]
#[case::both_ways("2 4 : 16 ops=^", 2, 2)]
#[case::grouping("1 2 3 4 : 10 in-order ops=+", 1, 1)]
#[case::joined_or_not("1 2 12 : 12 use=any join ops=+", 1, 1)]
#[case::only_through_negatives("1 2 3 4 : 1 in-order ops=-*", 1, 1)]
#[case::dudeneys_century("1 2 3 4 5 6 7 8 9 : 100 in-order join ops=+-", 10, 11)]
#[case::same_cards_elsewhere("2 3 2 3 : 5 in-order use=any ops=+", 1, 1)]
fn distinct_solutions(#[case] puzzle: Puzzle, #[case] ideas: usize, #[case] formulas: usize) {
    let solutions = [Distinct::Ideas, Distinct::Formulas]
        .map(|distinct| Solver::new().solutions(&puzzle, distinct).unwrap());
    assert_eq!(solutions.each_ref().map(|listed| listed.len()), [ideas, formulas], "{solutions:?}");
}

#[rstest]
#[case("123 45 67 89 : 100 in-order ops=+-", "123 - 45 - 67 + 89")]
#[case("9 12 4 : 1 in-order ops=+-", "9 - (12 - 4)")]
#[case("9 5 2 : 6 in-order ops=-", "9 - (5 - 2)")]
#[case("24 2 3 : 4 in-order ops=*/", "24 / 2 / 3")]
#[case("6 4 2 : 3 in-order ops=*/", "6 / (4 / 2)")]
fn in_order_brackets_stay_only_where_they_help(#[case] puzzle: Puzzle, #[case] text: &str) {
    let solutions = Solver::new().solutions(&puzzle, Distinct::Formulas).unwrap();
    assert_eq!(solutions.iter().next().unwrap().to_string(), text);
}

#[test]
fn a_cap_that_binds_nothing_changes_no_count_and_no_difficulty() {
    let solver = Solver::new();
    let capped = Rules::CLASSIC.with_max_step(1_000_000).unwrap();
    for hand in hands(13, 4) {
        let puzzles =
            [Rules::CLASSIC, capped].map(|rules| Puzzle::new(&hand, 24).unwrap().with_rules(rules));
        let facts = |puzzle: &Puzzle| {
            let counts = [Distinct::Ideas, Distinct::Formulas]
                .map(|distinct| solver.solutions(puzzle, distinct).unwrap().len());
            (counts, solver.rate(puzzle).unwrap())
        };
        assert_eq!(facts(&puzzles[0]), facts(&puzzles[1]), "{hand:?}");
    }
}

#[rstest]
#[case("1 2 3 4 : 10 in-order ops=+", &["2+3"], "1 5 4", &["1 + 5 = 6", "5 + 4 = 9"])]
#[case("2 3 7 2 3 : 40 in-order ops=+*", &["2+3", "7*5"], "2 3 35", &["2 + 3 = 5", "3 + 35 = 38"])]
#[case("1 2 2 : 24 join ops=*", &[], "1 2 2", &["join 1 and 2 = 12"])]
#[case("1 2 2 3 : 72 join ops=*", &["12 * 2"], "24 3", &["24 * 3 = 72"])]
fn hints(
    #[case] puzzle: Puzzle,
    #[case] taken: &[&str],
    #[case] left: &str,
    #[case] next: &[&str],
) {
    let taken: Vec<Step> = taken.iter().map(|step| step.parse().unwrap()).collect();
    let hints = Solver::new().hints(&puzzle, &taken).unwrap();
    assert_eq!(hints.left.to_string(), left);
    assert_eq!(hints.next.iter().map(Step::to_string).collect::<Vec<_>>(), next);
}

#[test]
fn a_result_is_never_joined() {
    let puzzle: Puzzle = "1 1 4 3 : 27 join ops=+".parse().unwrap();
    let hints = Solver::new().hints(&puzzle, &["1+1".parse().unwrap()]).unwrap();
    assert!(!hints.solvable);
}

#[rstest]
fn many_cards_are_solved(
    #[values(
        "ops=+-*",
        "max-step=2000",
        "in-order",
        "join",
        "ops=+-*/^",
        "in-order join ops=+-*",
        "countdown ops=+-*"
    )]
    rules: Rules,
    #[values(9, 14, 64)] size: usize,
) {
    for seed in 0..3 {
        let cards = (0..size as i64).map(|place| (place * place * 7 + seed * 31 + place) % 47 + 1);
        let puzzle = Puzzle::new(cards, 100 + 317 * seed).unwrap().with_rules(rules);
        let solution = Solver::new().solve(&puzzle).unwrap().unwrap();
        assert_obeys(&solution, &puzzle);
        assert!(check(&puzzle, &solution.to_string()).is_correct(), "{solution}");
    }
}

#[test]
fn sizes_come_in_turn_until_one_runs_out() {
    let generator = Generator::new(Deck::default(), 4).sizes(2..=4);
    let sizes: Vec<usize> = generator
        .generate(&Solver::new(), 22)
        .unwrap()
        .map(|generated| generated.unwrap().puzzle.hand().cards().len())
        .collect();
    assert_eq!(sizes, [[2, 3, 4].repeat(5), [3, 4].repeat(3), vec![3]].concat());
}

#[test]
fn puzzles_are_chosen_by_their_number_of_solutions() {
    let solver = Solver::new();
    let generator = Generator::new(Deck::default(), 4).solutions(1..=1);
    let single = |hand: &&Vec<i64>| {
        solver.solutions(&Puzzle::new(*hand, 24).unwrap(), Distinct::Ideas).unwrap().len() == 1
    };
    let count = hands(13, 4).iter().filter(single).count();
    let message = generator.generate(&solver, 1362).unwrap_err().to_string();
    assert!(message.ends_with(&format!("only {count}")), "{message}");
}

#[test]
fn in_order_only_one_order_is_excluded() {
    let generator = Generator::new(Deck::default(), 2).exclude(&Hand::new([8, 3]).unwrap(), None);
    let puzzles =
        generator.rules("in-order ops=*".parse().unwrap()).generate(&Solver::new(), 5).unwrap();
    let mut hands: Vec<String> =
        puzzles.map(|generated| generated.unwrap().puzzle.hand().to_string()).collect();
    hands.sort();
    assert_eq!(hands, ["12 2", "2 12", "3 8", "4 6", "6 4"]);
}

#[test]
fn subsets_keep_their_order() {
    let values = Solver::new()
        .reachable(&Hand::new([3, 1, 2]).unwrap(), "in-order ops=-".parse().unwrap())
        .unwrap();
    let tables: Vec<String> =
        values.tables().map(|table| table.unwrap().hand().to_string()).collect();
    assert_eq!(tables, ["3", "1", "2", "3 1", "1 2", "3 1 2"]);
    assert!(values.subset([3, 2]).unwrap().iter().eq([Number::from(1)]));
    assert!(values.subset([2, 3]).is_err());
}

#[test]
fn hints_follow_hundreds_of_readings() {
    let puzzle = Puzzle::new([1; 16], 24).unwrap().with_rules("in-order".parse().unwrap());
    let taken = ["1 + 1"; 3].map(|step| step.parse::<Step>().unwrap());
    let hints = Solver::new().hints(&puzzle, &taken).unwrap();
    assert!(hints.solvable && hints.next.contains(&"2 * 2".parse().unwrap()));
}

#[test]
fn a_reply_with_countless_readings_is_unreadable() {
    let puzzle = Puzzle::new([1; 64], 96).unwrap();
    let puzzle = puzzle.with_rules("use=any in-order join".parse().unwrap());
    let grade = check(&puzzle, &("11 + 1 = 12\n".repeat(8) + &["12"; 8].join(" + ")));
    assert!(grade.to_string().ends_with("in too many ways"), "{grade}");
}
