//! Unary steps and decimals, under random combinations of all the rules.

use std::collections::{BTreeMap, HashSet, VecDeque};

use make24::{
    Decimals, Deck, Distinct, Error, Expr, Game, Generator, Grader, Hand, Number, Op, Puzzle,
    Rules, Selection, Solver, Surd, Unary, Use, check,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use rstest::rstest;

use crate::any_rules::any_rules;
use crate::common::*;

pub fn glyph_rules() -> impl Strategy<Value = Rules> {
    let unary = subsequence(
        vec![Unary::Sqrt, Unary::Factorial, Unary::DoubleFactorial, Unary::Negate],
        0..=3,
    );
    let decimals =
        select(vec![Decimals::None, Decimals::None, Decimals::Point, Decimals::Repeating]);
    let base =
        prop_oneof![6 => any_rules(), 1 => Just(Rules::FOUR_FOURS), 1 => Just(Rules::YEAR_GAME)];
    (base, unary, decimals)
        .prop_map(|(rules, unary, decimals)| rules.with_unary(unary).with_decimals(decimals))
        .prop_filter("the rules have glyphs", |rules| rules.has_glyphs())
}

/// A hand of at most so many cards, or of fewer where the rules give each card many forms.
pub fn hand_and_rules(most: usize) -> impl Strategy<Value = (Hand, Rules)> {
    let card = select(vec![
        "0", "0", "1", "1", "2", "2", "3", "4", "4", "8", "9", "12", "-4", "-1", "1/2", "9/4",
    ]);
    (vec(card.prop_map(number), 1..=most), glyph_rules()).prop_map(move |(cards, rules)| {
        let roots =
            rules.unary().any(|unary| unary == Unary::Sqrt) && rules.steps() == make24::Steps::Any;
        let is_rich = rules.unary().count() > 1
            || rules.decimals() != Decimals::None
            || rules.ops().any(|op| op == Op::Pow);
        let fewer = usize::from(roots) + usize::from(is_rich);
        (Hand::new(cards.iter().take(most - fewer)).unwrap(), rules)
    })
}

fn puzzle_of(hand: &Hand, target: &Number, rules: Rules) -> Puzzle {
    Puzzle::new(hand, target).unwrap().with_rules(rules)
}

/// Some values, a neighbour of each, and the small integers.
fn targets(values: &[Number], picks: &[Index]) -> Vec<Number> {
    let hits = picks.iter().filter(|_| !values.is_empty()).map(|pick| pick.get(values).clone());
    let near = hits
        .flat_map(|hit| [&hit + Number::from(1), hit])
        .filter(|target| target.to_string().len() < 200);
    near.chain((-1..3).map(Number::from)).collect()
}

/// The grader accepts the expression and its working, for this target alone.
pub fn assert_is_right(solution: &Expr, puzzle: &Puzzle) {
    let lines = puzzle.working(solution).unwrap();
    let lines: Vec<_> = lines
        .iter()
        .map(|(line, left)| format!("{line} = {} (left: {left})", line.value()))
        .collect();
    let whole = format!("{solution} = {}", puzzle.target());
    let other = puzzle_of(puzzle.hand(), &(puzzle.target() + Number::from(1)), puzzle.rules());
    for reply in
        [solution.to_string(), lines.join("\n"), format!("{}\n{whole}", lines.join("\n")), whole]
    {
        let grade = check(puzzle, &reply);
        assert!(reply.is_empty() || grade.is_correct(), "{reply} for {puzzle}: {grade}");
        assert!(!check(&other, &reply).is_correct(), "{reply} for {other}");
    }
    assert!(
        Grader::new()
            .strict(true)
            .check(puzzle, &format!("<answer>{solution}</answer>"))
            .is_correct()
    );
    assert_eq!(&solution.to_string().parse::<Expr>().unwrap().value(), puzzle.target());
}

/// For each value that playing can end in, the fewest cards, then no surd, then the fewest glyphs.
fn cheapest_by_play(hand: &Hand, rules: Rules) -> BTreeMap<Number, (usize, bool, usize)> {
    // Each number on the table has its cost, and whether it is still a card.
    type Cost = (usize, bool, usize, bool);
    let start = Game::new(puzzle_of(hand, &0.into(), rules));
    let mut due = VecDeque::from([(start, vec![(1, false, 0, true); hand.cards().len()])]);
    let mut cheapest = BTreeMap::new();
    let mut seen = HashSet::new();
    while let Some((game, costs)) = due.pop_front() {
        let costs: Vec<Cost> = costs;
        let kinds: Vec<_> =
            costs.iter().map(|&(cards, surd, _, is_card)| (cards, surd, is_card)).collect();
        if !seen.insert((game.to_string(), kinds)) {
            continue;
        }
        for (number, &(cards, surd, glyphs, _)) in game.numbers().iter().zip(&costs) {
            if let Some(number) =
                number.as_number().filter(|_| rules.uses() == Use::Any || costs.len() == 1)
            {
                let best = cheapest.entry(number.clone()).or_insert((cards, surd, glyphs));
                *best = (cards, surd, glyphs).min(*best);
            }
        }
        for legal in game.moves() {
            let mut next = game.clone();
            let is_glyph = legal.unary().is_some() || legal.is_decimal();
            assert_eq!(
                next.play_text(&legal.to_string()).as_ref().map(|legal| legal.result()),
                Ok(legal.result()),
                "{legal} in {game:?}"
            );
            next.undo();
            next.play(&legal).unwrap();
            let start =
                (0, legal.result().as_number().is_none(), usize::from(is_glyph), legal.is_join());
            let cost =
                legal.places().iter().map(|&place| costs[place]).fold(start, |sum, part| {
                    (sum.0 + part.0, sum.1 | part.1, sum.2 + part.2, sum.3)
                });
            let first = *legal.places().iter().min().unwrap();
            let last = *legal.places().iter().max().unwrap();
            let is_gone = |place: &usize| {
                legal.places().contains(place)
                    || (rules.is_in_order() && (first..last).contains(place))
            };
            let costs = (0..costs.len())
                .filter(|place| *place == first || !is_gone(place))
                .map(|place| if place == first { cost } else { costs[place] });
            if is_glyph {
                due.push_back((next, costs.collect()))
            } else {
                due.push_front((next, costs.collect()))
            }
        }
    }
    cheapest
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_fork_agrees_with_the_enumerator((hand, rules) in hand_and_rules(4), picks in vec(any::<Index>(), 2)) {
        let hand = Hand::new(hand.cards().iter().take(if rules.unary().count() > 1 { 2 } else { 3 })).unwrap();
        let solver = unhurried();
        let values = solver.enumerator().reachable(&hand, rules).unwrap();
        prop_assert_eq!(&Vec::from_iter(solver.plain().reachable(&hand, rules).unwrap()), &values);
        prop_assert_eq!(rules.to_string().parse(), Ok(rules));
        for target in targets(&values, &picks).iter().take(4) {
            let puzzle = puzzle_of(&hand, target, rules);
            for found in [solver.enumerator().solve(&puzzle).unwrap(), solver.plain().solve(&puzzle).unwrap()] {
                prop_assert_eq!(found.is_some(), values.contains(target), "{}", puzzle);
                found.inspect(|solution| assert_is_right(solution, &puzzle));
            }
        }
    }

    #[test]
    fn every_answer_agrees_with_the_fork((hand, rules) in hand_and_rules(4), picks in vec(any::<Index>(), 5)) {
        let solver = unhurried();
        let values = Vec::from_iter(solver.plain().reachable(&hand, rules).unwrap());
        prop_assert_eq!(&Vec::from_iter(solver.reachable(&hand, rules).unwrap()), &values);
        let (made, missed): (Vec<i64>, Vec<i64>) = (-5..=30).partition(|&integer| values.binary_search(&integer.into()).is_ok());
        prop_assert_eq!(solver.gaps(&hand, rules, -5..=30).unwrap().collect::<Result<Vec<_>, _>>(), Ok(missed));
        let selected = solver.values(&hand, rules, &Selection::all().integers().min(-5).max(30)).unwrap();
        prop_assert_eq!(selected.iter().map(|value| value.unwrap().to_i64().unwrap()).collect::<Vec<_>>(), made);
        for target in targets(&values, &picks) {
            let puzzle = puzzle_of(&hand, &target, rules);
            let found = solver.solve(&puzzle).unwrap();
            prop_assert_eq!((found.is_some(), solver.is_solvable(&puzzle).unwrap()), (values.contains(&target), found.is_some()), "{}", puzzle);
            found.inspect(|solution| assert_is_right(solution, &puzzle));
        }
        let target = Number::fraction(101, 7).unwrap();
        let nearest = solver.nearest(&puzzle_of(&hand, &target, rules)).unwrap();
        prop_assert_eq!(nearest.map(|value| value.value()), values.into_iter().min_by_key(|value| value.distance(&target)));
    }

    /// A solution under other rules is accepted only where these rules can make its value too.
    #[test]
    fn the_grader_accepts_nothing_out_of_reach((hand, others) in hand_and_rules(3), rules in glyph_rules(), picks in vec(any::<Index>(), 8)) {
        let solver = unhurried();
        let theirs = solver.reachable(&hand, others).unwrap();
        for value in picks.iter().filter(|_| !theirs.is_empty()).filter_map(|pick| theirs.iter().nth(pick.index(theirs.len()))) {
            let reply = theirs.expression(&value).unwrap();
            let puzzle = puzzle_of(&hand, &value, rules);
            if check(&puzzle, &reply.to_string()).is_correct() {
                prop_assert!(solver.is_solvable(&puzzle).unwrap(), "{} for {}", reply, puzzle);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_simplest_is_the_cheapest_way_to_play((hand, rules) in hand_and_rules(4), picks in vec(any::<Index>(), 12)) {
        let hand = Hand::new(hand.cards().iter().take(if rules.unary().count() > 1 { 2 } else { 3 })).unwrap();
        let cheapest = cheapest_by_play(&hand, rules);
        let values = unhurried().values(&hand, rules, &Selection::all()).unwrap();
        let all: Vec<Number> = values.iter().map(Result::unwrap).collect();
        prop_assert_eq!(&cheapest.keys().cloned().collect::<Vec<_>>(), &all);
        for value in picks.iter().filter(|_| !all.is_empty()).map(|pick| pick.get(&all)) {
            let simplest = values.simplest(value).unwrap().unwrap();
            let (cards, _, glyphs) = cheapest[value];
            prop_assert_eq!((simplest.cards().count(), simplest.glyphs()), (cards, glyphs), "{}", simplest);
        }
    }

    #[test]
    fn following_the_first_hint_wins((hand, rules) in hand_and_rules(4), pick: Index) {
        let solver = unhurried();
        let hand = Hand::new(hand.cards().iter().take(3)).unwrap();
        let values = Vec::from_iter(solver.reachable(&hand, rules).unwrap());
        prop_assume!(!values.is_empty());
        let mut game = Game::new(puzzle_of(&hand, pick.get(&values), rules));
        while !game.is_won() {
            let hints = game.hints(&solver).unwrap();
            let good = game.good_moves(&solver).unwrap();
            prop_assert_eq!(HashSet::<_>::from_iter(&hints.moves), HashSet::from_iter(&good));
            prop_assert!(!good.is_empty() && game.played().len() < 40, "{:?}", game);
            game.play(&hints.moves[0]).unwrap();
        }
        assert_is_right(&game.solution().unwrap(), game.puzzle());
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn a_census_and_the_generator_agree(rules in glyph_rules(), last in prop_oneof![-2..0i64, 20..30i64]) {
        let solver = unhurried();
        let deck = "-1..2,2,4".parse::<Deck>().unwrap();
        let census = solver.census(&deck, 2, -2..=last, rules).unwrap();
        for (hand, count) in census.by_hand() {
            let values = solver.plain().reachable(&hand, rules).unwrap();
            prop_assert_eq!((-2..=last).filter(|&target| values.contains(target)).count() as u64, count);
        }
        let generator = Generator::new(deck, 2).targets(-2..=last).rules(rules).trivial(true);
        for generated in generator.generate(&solver, census.solvable()).unwrap().map(Result::unwrap) {
            assert_is_right(&generated.solution.unwrap(), &generated.puzzle);
            prop_assert_eq!(generated.difficulty, None);
        }
        prop_assert!(generator.generate(&solver, census.solvable() + 1).is_err());
    }
}

/// Peter Norvig's pytudes, on floats, reach from 0 to 30, 72, 38, 61 and 171.
#[rstest]
#[case("2 2 2 2", 30)]
#[case("4 4 4 4", 72)]
#[case("5 5 5 5", 38)]
#[case("9 9 9 9", 61)]
#[case("5 5 5 5 5", 171)]
fn equal_digits_reach_as_far_as_is_published(#[case] cards: &str, #[case] last: i64) {
    let rules = Rules::TCHISLA.with_decimals(Decimals::Point);
    assert_eq!(unhurried().gaps(&cards.parse().unwrap(), rules, 0..=last).unwrap().next(), None);
}

#[test]
fn taneja_misses_only_10958() {
    let rules = "ops=+-*/^ in-order join unary=negate".parse().unwrap();
    let gaps = unhurried().gaps(&Hand::new(1..=9).unwrap(), rules, 0..=11111).unwrap();
    assert_eq!(gaps.collect::<Result<Vec<_>, _>>(), Ok(vec![10958]));
}

/// From Erich Friedman's list of numbers that their own digits make.
#[test]
fn friedman_16387_needs_negation() {
    let puzzle: Puzzle = "1 6 3 8 7 : 16387 ops=+-*/^".parse().unwrap();
    assert_eq!(unhurried().solve(&puzzle), Ok(None));
    let puzzle = puzzle.clone().with_rules(puzzle.rules().with_unary([Unary::Negate]));
    assert_is_right(&unhurried().solve(&puzzle).unwrap().unwrap(), &puzzle);
}

#[rstest]
#[case("4 4 4 4 : 8 four-fours", "4 + 4 + 4 - 4")]
#[case("4 4 4 4 : 13 four-fours", "44 / 4 + sqrt(4)")]
#[case("3 : 720 tchisla", "(3!)!")]
#[case("4 : -2 tchisla", "-sqrt(4)")]
#[case("2 8 : 4 ops=* unary=sqrt", "sqrt(8 * 2)")]
#[case("2 3 : 1/8 ops=^ unary=negate", "2 ^ (-3)")]
#[case("2 2 : 4 ops=^ unary=negate", "2 ^ 2")]
#[case("1 6 : 1/6 ops=+ join decimals=repeating", ".1(6)")]
#[case("1 2 : 6/5 ops=+ join decimals=point", "1.2")]
#[case("1/4 : 1/2 unary=sqrt", "sqrt(1/4)")]
fn solutions_are_shown_as_on_a_board(#[case] puzzle: Puzzle, #[case] shown: &str) {
    let values = Solver::new().values(
        puzzle.hand(),
        puzzle.rules(),
        &Selection::all().min(puzzle.target()).max(puzzle.target()),
    );
    assert_eq!(values.unwrap().simplest(puzzle.target()).unwrap().unwrap().to_string(), shown);
}

#[test]
fn an_expression_is_rational_and_finite() {
    assert!("sqrt(2)".parse::<Expr>().is_err() && "sqrt(sqrt(4))".parse::<Surd>().is_ok());
    for endless in [
        "-".repeat(100_000) + "1",
        "sqrt".repeat(100_000) + "1",
        "1".to_string() + &"!".repeat(100_000),
    ] {
        assert!(endless.parse::<Expr>().is_err());
    }
}

#[test]
fn what_has_no_meaning_is_refused_in_words() {
    let solver = Solver::new();
    let puzzle = "4 6 : 24 decimals=point".parse::<Puzzle>().unwrap();
    let generator = || Generator::new(Deck::range(1..=9).unwrap(), 2).rules(puzzle.rules());
    let errors = [
        solver.solutions(&puzzle, Distinct::Ideas).err(),
        solver.first_solutions(&puzzle, Distinct::Formulas, 1).err(),
        solver.rate(&puzzle).err(),
        Grader::new().label(&solver, &puzzle, "4 * 6").err(),
        Grader::new().solution(&solver, &puzzle, "4 * 6").err(),
        generator().difficulty(1.0..=9.0).generate(&solver, 1).err(),
        generator().solutions(1..=1).generate(&solver, 1).err(),
    ];
    for error in errors {
        assert!(
            matches!(&error, Some(Error::Input(why)) if why.ends_with("not defined under rules with unary steps or decimals")),
            "{error:?}"
        );
    }
}

#[rstest]
#[case("2 8 : 4 tchisla", &["√2", "sqrt(8)", "sqrt(2) * sqrt(8) = 4"], "sqrt(2) * sqrt(8)")]
#[case("3 4 : 2 tchisla", &["3! = 6", "-4", "6 + (-4)"], "3! + (-4)")]
#[case("1 6 3 : 1/2 four-fours", &["0.1(6)", "1/6 * 3"], ".1(6) * 3")]
#[case("4 4 : 10 in-order decimals=point", &["write .4 (place 2)", "4 / (2/5)"], "4 / .4")]
#[case("0 0 2 : 1/500 four-fours", &[".002"], ".002")]
fn a_game_reads_moves_with_glyphs(
    #[case] puzzle: Puzzle,
    #[case] moves: &[&str],
    #[case] solution: &str,
) {
    let mut game = Game::new(puzzle);
    moves.iter().for_each(|text| drop(game.play_text(text).unwrap()));
    assert_eq!(game.solution().unwrap().to_string(), solution);
}

#[rstest]
#[case("1 2 : 3 tchisla", &["sqrt(2)", "1 + sqrt(2)"], "that adds or subtracts unlike roots")]
#[case("70 : 3 four-fours", &["70!"], "that takes the factorial of other than a whole number up to 69")]
#[case("2 : 3 unary=negate", &["sqrt(2)"], "these rules do not allow square roots")]
#[case("2 : 3 steps=integer unary=sqrt", &["sqrt(2)"], "that has sqrt(2) = sqrt(2), but every step must make an integer")]
#[case("2 2 : 3 decimals=point", &["2 + 2", ".4"], "the rules let no cards among 4 be written as '.4'")]
#[case("2 2 : 3 decimals=point", &[".(2)"], "these rules do not let a decimal repeat")]
#[case("2 4 : 3 tchisla", &["sqrt(4) + 2"], "'sqrt(4) + 2' is not one move")]
fn a_game_says_why_a_glyph_is_illegal(
    #[case] puzzle: Puzzle,
    #[case] moves: &[&str],
    #[case] why: &str,
) {
    let mut game = Game::new(puzzle);
    let error = moves.iter().find_map(|text| game.play_text(text).err()).unwrap();
    assert!(
        error.to_string().starts_with(why) && game.played().len() + 1 == moves.len(),
        "{error}"
    );
}
