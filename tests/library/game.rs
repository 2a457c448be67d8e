//! `Game`, against the plain `fork` and against playing every line.

use std::collections::BTreeSet;

use make24::MoveErrorKind::*;
use make24::{Game, Move, MoveErrorKind, Number, Op, Puzzle, Rules, Solver, Use, check};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use rstest::rstest;

use crate::any_rules::puzzle_and_values;
use crate::common::*;

fn game(puzzle: &str, moves: &[&str]) -> Game {
    let mut game = Game::new(puzzle.parse().unwrap());
    moves.iter().for_each(|text| drop(game.play_text(text).unwrap()));
    game
}

/// Visits the game as it stands and after every line of moves, and leaves it as it was.
fn every_line(game: &mut Game, visit: &mut impl FnMut(&Game)) {
    visit(game);
    for legal in game.moves() {
        game.play(&legal).unwrap();
        every_line(game, visit);
        game.undo();
    }
}

fn some_line_wins(game: &Game) -> bool {
    let mut wins = false;
    every_line(&mut game.clone(), &mut |game| wins |= game.is_won());
    wins
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_ends_of_a_game_are_the_values_of_the_fork((puzzle, _) in puzzle_and_values(4)) {
        let mut ends = BTreeSet::<Number>::new();
        every_line(&mut Game::new(puzzle.clone()), &mut |game| {
            if puzzle.rules().uses() == Use::Any || game.numbers().len() == 1 {
                ends.extend(game.numbers().iter().map(|number| number.as_number().unwrap().clone()));
            }
        });
        let values = Solver::new().plain().reachable(puzzle.hand(), puzzle.rules()).unwrap();
        prop_assert_eq!(Vec::from_iter(ends), Vec::from_iter(values));
    }

    #[test]
    fn verdicts_agree_with_playing_every_line(
        (puzzle, _) in puzzle_and_values(4),
        choices in vec(any::<(Index, bool)>(), 4),
    ) {
        let solver = Solver::new();
        let mut game = Game::new(puzzle.clone());
        for (choice, plays_well) in choices {
            prop_assert_eq!(game.is_solvable(&solver).unwrap(), some_line_wins(&game), "{:?}", game);
            let keeps_it = |legal: &Move| {
                let mut next = game.clone();
                next.play(legal).unwrap();
                some_line_wins(&next)
            };
            let good: Vec<Move> = game.moves().into_iter().filter(keeps_it).collect();
            prop_assert_eq!(&game.good_moves(&solver).unwrap(), &good, "{:?}", game);
            let hinted = game.hints(&solver).unwrap().moves;
            prop_assert!(hinted.iter().all(|hint| good.contains(hint)), "{:?}", game);
            prop_assert_eq!(hinted.is_empty(), good.is_empty() || game.is_won(), "{:?}", game);
            if let Some(solution) = game.solution() {
                prop_assert!(check(&puzzle, &solution.to_string()).is_correct(), "{:?}", game);
            }
            let moves = if plays_well && !good.is_empty() { good } else { game.moves() };
            if !moves.is_empty() {
                game.play(choice.get(&moves)).unwrap();
            }
        }
    }

    #[test]
    fn the_verdicts_of_countdown_agree_with_a_search_after_each_move(
        cards in vec(prop_oneof![4 => 1..11i64, 2 => 1..101i64, 1 => 1..3000i64], 3..=6),
        target in prop_oneof![1..30, 100..1000],
        uses in prop_oneof![Just(Use::All), Just(Use::Any)],
    ) {
        let solver = Solver::new();
        let rules = Rules::COUNTDOWN.with_use(uses);
        let game = Game::new(Puzzle::new(cards, target).unwrap().with_rules(rules));
        let keeps_it = |legal: &Move| {
            let left = legal.step().applied_to(game.puzzle().hand()).unwrap();
            solver.solve(&Puzzle::new(left, target).unwrap().with_rules(rules)).unwrap().is_some()
        };
        let good: Vec<Move> = game.moves().into_iter().filter(keeps_it).collect();
        prop_assert_eq!(game.good_moves(&solver).unwrap(), good);
    }

    #[test]
    fn undo_restores_everything_and_a_move_reads_back(
        (puzzle, _) in puzzle_and_values(4),
        choices in vec(any::<Index>(), 3),
    ) {
        let mut game = Game::new(puzzle);
        let mut earlier = Vec::new();
        // Two games are alike if the same steps and joins follow in them.
        let outlook = |game: &Game| {
            let mut next = BTreeSet::new();
            every_line(&mut game.clone(), &mut |later| next.extend(later.numbers().iter().map(ToString::to_string)));
            next
        };
        for choice in choices {
            let moves = game.moves();
            if moves.is_empty() {
                break;
            }
            let chosen = choice.get(&moves).clone();
            let mut by_text = game.clone();
            earlier.push((game.clone(), game.to_string(), moves));
            game.play(&chosen).unwrap();
            prop_assert_eq!(by_text.play_text(&chosen.to_string()).unwrap().to_string(), chosen.to_string());
            prop_assert_eq!(outlook(&by_text), outlook(&game), "{:?}", game);
        }
        while let Some(before) = earlier.pop() {
            prop_assert!(game.undo().is_some());
            prop_assert_eq!((game.clone(), game.to_string(), game.moves()), before);
        }
        prop_assert_eq!(game.undo(), None);
    }
}

#[test]
fn a_move_knows_which_of_equal_cards_it_takes() {
    let solver = Solver::new();
    let lost = game("2 2 2 8 : 24 in-order", &["2 + 2"]);
    assert_eq!((lost.to_string(), lost.is_solvable(&solver)), ("4 2 8".into(), Ok(false)));
    assert_eq!(lost.hints(&solver).unwrap().fatal_step, Some(1));

    let open = game("2 2 2 8 : 24 in-order", &["2 + 2 (places 2 and 3)"]);
    assert_eq!((open.to_string(), open.is_solvable(&solver)), ("2 4 8".into(), Ok(true)));
    let hints = solver.hints(open.puzzle(), &[]).unwrap();
    assert!(hints.moves.iter().any(|good| good.to_string() == "2 + 2 = 4 (places 2 and 3)"));
    assert!(hints.moves.iter().all(|good| good.places() != [0, 1] || good.op() != Some(Op::Add)));
}

#[rstest]
#[case("3 7 : 21", &[], "three times seven", Unreadable, "not a step such as 8 / 3")]
#[case("3 7 : 21", &[], "3 * 7 (places 0 and 1)", Unreadable, "counted from 1")]
#[case("3 7 : 21", &[], "3 * 8", WrongCards, "there is no 8 among 3 7")]
#[case("3 7 : 21", &[], "3 * 3", WrongCards, "there is only one 3 among 3 7")]
#[case("3 7 : 21", &[], "3 * 7 (places 2 and 1)", WrongCards, "at other places")]
#[case("3 7 : 21", &[], "3 * 7 = 20", Miscalculated, "makes 21, not 20")]
#[case("3 7 : 21", &[], "join 3 7", Illegal, "do not let cards be joined")]
#[case("3 7 : 21 countdown", &[], "3 / 7", Illegal, "every step must make an integer from 1 up")]
#[case("3 7 : 21 max-step=20", &[], "3 * 7", Illegal, "no step may go above 20")]
#[case("3 7 : 21 ops=+-", &[], "3 * 7", Illegal, "may use only + -")]
#[case("3 3 7 : 21", &["3 - 3"], "7 / 0", Illegal, "divides by zero")]
#[case("3 7 : 21 in-order", &[], "7 * 3", Illegal, "3 comes before 7")]
#[case("3 1 7 : 21 in-order", &[], "3 * 7", Illegal, "two neighbours")]
#[case("3 1 7 : 21 in-order use=any", &["3 * 7"], "21 * 1", WrongCards, "no 1 among 21")]
#[case("0 7 : 21 join", &[], "0 join 7", Illegal, "cannot start with 0")]
#[case("1 1 1 : 21 join", &["1 + 1"], "join 2 and 1", Illegal, "no results")]
#[case("1 2 3 : 15 join", &[], "12 + 3", WrongCards, "join 1 and 2")]
fn an_illegal_move_says_why_and_changes_nothing(
    #[case] puzzle: &str,
    #[case] played: &[&str],
    #[case] text: &str,
    #[case] kind: MoveErrorKind,
    #[case] why: &str,
) {
    let mut tried = game(puzzle, played);
    let error = tried.play_text(text).unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(why), "{error:?}");
    assert_eq!(
        (tried.to_string(), &tried),
        (game(puzzle, played).to_string(), &game(puzzle, played))
    );
}

#[test]
fn a_move_of_another_position_is_refused() {
    let mut game = Game::new(Puzzle::new([1, 2, 3], 6).unwrap());
    let [first, last] =
        [game.step_at(0, Op::Add, 1).unwrap(), game.step_at(2, Op::Add, 1).unwrap()];
    game.play(&first).unwrap();
    assert!(game.play(&first).is_err() && game.play(&last).is_err());
    assert!(game.step_at(0, Op::Add, 0).is_err() && game.join_at(0, usize::MAX).is_err());
}
