//! The other questions, which have no baseline in this repository.

use std::hint::black_box;

use make24::{Deck, Distinct, Game, Generator, Move, Puzzle, Rules};

use super::{Work, four_card_puzzles, solver};

/// Enough puzzles for a steady mean.
const SAMPLE: usize = 1000;

fn generated(generator: &Generator) -> Vec<Puzzle> {
    let puzzles = generator.generate(&solver(), SAMPLE as u64).unwrap();
    puzzles.map(|generated| generated.unwrap().puzzle).collect()
}

fn distinct(name: &str, puzzles: fn() -> Vec<Puzzle>) -> Work {
    Work::new(name, "tuned", move || {
        let solver = solver();
        let puzzles = puzzles();
        move || {
            let solutions = puzzles
                .iter()
                .flat_map(|puzzle| solver.solutions(puzzle, Distinct::Ideas).unwrap());
            solutions.for_each(|solution| drop(black_box(solution.to_string())));
        }
    })
}

pub fn works() -> Vec<Work> {
    let countdown = || "countdown".parse::<Deck>().unwrap();
    let mut works = vec![
        distinct("distinct_1820_hands", four_card_puzzles),
        distinct("distinct_1_to_7", || vec![Puzzle::new(1..=7, 24).unwrap()]),
        Work::new("countdown_census", "tuned", move || {
            let solver = solver();
            let deck = countdown();
            move || {
                assert_eq!(
                    solver.census(&deck, 6, 100..=999, Rules::COUNTDOWN).unwrap().solvable(),
                    10_871_986
                )
            }
        }),
        Work::new("countdown_nearest", "tuned", move || {
            // This is the share of the deck's puzzles that have no solution.
            let generator = Generator::new(countdown(), 6).targets(100..=999).unsolvable(0.088);
            let solver = solver();
            let puzzles = generated(&generator.rules(Rules::COUNTDOWN).rated(false));
            move || assert!(puzzles.iter().all(|puzzle| solver.nearest(puzzle).unwrap().is_some()))
        })
        .per(SAMPLE),
        Work::new("countdown_good_moves", "tuned", move || {
            let generator =
                Generator::new(countdown(), 6).targets(100..=999).rules(Rules::COUNTDOWN);
            let solver = solver();
            let puzzles = generated(&generator.rated(false));
            let line = |puzzle: &Puzzle| {
                let mut game = Game::new(puzzle.clone());
                let solution = solver.solve(puzzle).unwrap();
                let steps = solution.unwrap().steps();
                steps.iter().map(|step| game.play_text(&step.to_string()).unwrap()).collect()
            };
            let lines: Vec<Vec<Move>> = puzzles.iter().map(line).collect();
            move || {
                for (puzzle, line) in puzzles.iter().zip(&lines) {
                    let mut game = Game::new(puzzle.clone());
                    for good in line {
                        assert!(!game.good_moves(&solver).unwrap().is_empty());
                        game.play(good).unwrap();
                    }
                }
            }
        })
        .per(SAMPLE),
        Work::new("list_and_play_a_move", "tuned", || {
            let game = Game::new("25 50 75 100 3 6 : 952".parse().unwrap());
            move || game.clone().play(&game.moves()[0]).unwrap()
        }),
        Work::new("grade", "tuned", || {
            let puzzles = generated(&Generator::new(Deck::default(), 4));
            let tagged =
                |puzzle| format!("<answer>{}</answer>", solver().solve(puzzle).unwrap().unwrap());
            let answers: Vec<String> = puzzles.iter().map(tagged).collect();
            move || {
                assert!(
                    puzzles
                        .iter()
                        .zip(&answers)
                        .all(|(puzzle, answer)| make24::check(puzzle, answer).is_correct())
                )
            }
        })
        .per(SAMPLE),
    ];
    for (name, targets) in [("generate_for_24", 24..=24), ("generate_for_a_range", 100..=999)] {
        let generator =
            Generator::new(Deck::range(1..=100).unwrap(), 4).targets(targets).rated(false);
        works.push(
            Work::new(name, "tuned", || move || drop(black_box(generated(&generator)))).per(SAMPLE),
        );
    }
    for size in [8, 12, 30, 64] {
        let work = Work::new(format!("many_cards_{size}"), "tuned", move || {
            let generator = Generator::new(Deck::range(1..=300).unwrap(), size).targets(1..=10_000);
            let solver = solver();
            let puzzles = generated(&generator);
            move || assert!(puzzles.iter().all(|puzzle| solver.solve(puzzle).unwrap().is_some()))
        });
        works.push(work.per(SAMPLE));
    }
    works
}
