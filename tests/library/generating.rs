//! Sets of puzzles.

use std::collections::HashSet;

use make24::{Deck, Generated, Generator, Hand, Puzzle, Rules, Solver};
use rstest::rstest;

use crate::common::*;

fn generator(deck: &str, size: usize) -> Generator {
    Generator::new(deck.parse().unwrap(), size)
}

fn all(generator: &Generator, count: u64) -> Vec<Generated> {
    generator.generate(&Solver::new(), count).unwrap().map(Result::unwrap).collect()
}

fn distinct(generated: &[Generated]) -> HashSet<Puzzle> {
    generated.iter().map(|generated| generated.puzzle.clone()).collect()
}

#[rstest]
#[case(generator("1..13", 4), 1362)]
#[case(generator("1..100", 4).targets(10..=99), 3000)]
#[case(generator("countdown", 6).targets(100..=999).rules(Rules::COUNTDOWN), 100)]
#[case(generator("-5..5", 3).targets(-9..=9), 500)]
#[case(generator("1..300", 15).targets(1..=10_000), 40)]
#[case(generator("1..300", 64).targets(1..=10_000), 20)]
fn puzzles_are_distinct_and_solved(#[case] generator: Generator, #[case] count: u64) {
    let generated = all(&generator, count);
    assert_eq!(distinct(&generated).len() as u64, count);
    for Generated { puzzle, solution, difficulty, .. } in &generated {
        assert_solves(solution.as_ref().unwrap(), puzzle);
        assert_eq!(difficulty.is_some(), puzzle.hand().cards().len() <= 6);
    }
    let on_seven_threads = generator.generate(&Solver::new().threads(7), count / 2).unwrap();
    assert!(
        on_seven_threads.map(Result::unwrap).eq(generated[..count as usize / 2].iter().cloned())
    );
}

#[test]
fn shards_never_overlap() {
    let generator = generator("1..13", 4).targets(20..=29).seed(3);
    let shards: Vec<_> =
        (0..3).flat_map(|index| all(&generator.clone().shard(index, 3), 3500)).collect();
    assert_eq!(distinct(&shards).len(), 10_500);
    assert!(distinct(&shards).is_superset(&distinct(&all(&generator, 9_000))));
}

#[rstest]
fn a_wide_range_is_used_up_exactly(
    #[values(2, 3, 4)] size: usize,
    #[values(Rules::CLASSIC, Rules::COUNTDOWN)] rules: Rules,
) {
    let census = Solver::new().census(&"1..5".parse().unwrap(), size, -9..=40, rules).unwrap();
    for (share, count) in [(0.0, census.solvable()), (1.0, census.puzzles() - census.solvable())] {
        let generator =
            generator("1..5", size).targets(-9..=40).rules(rules).unsolvable(share).trivial(true);
        assert_eq!(distinct(&all(&generator, count)).len() as u64, count);
        let message = generator.generate(&Solver::new(), count + 1).err().unwrap().to_string();
        assert!(message.ends_with(&format!("only {count}")), "{message}");
    }
}

#[test]
fn the_share_of_unsolvable_puzzles_is_kept() {
    let generated = all(&generator("1..13", 4).unsolvable(0.25), 400);
    let unsolvable: Vec<_> =
        generated.iter().filter(|generated| generated.solution.is_none()).collect();
    assert_eq!(unsolvable.len(), 100);
    assert!(
        unsolvable.iter().all(|hard| Solver::new().enumerator().solve(&hard.puzzle) == Ok(None))
    );
}

#[test]
fn seven_cards_are_rated_where_difficulty_selects() {
    for Generated { puzzle, difficulty, .. } in
        all(&generator("1..13", 7).difficulty(12.0..=14.0), 3)
    {
        assert_eq!(difficulty, Solver::new().rate(&puzzle).unwrap());
        assert!((12.0..=14.0).contains(&difficulty.unwrap()));
    }
}

#[test]
fn difficulty_selects() {
    let generated = all(&generator("1..13", 4).difficulty(9.0..=12.0), 50);
    assert!(
        generated.iter().all(|generated| (9.0..=12.0).contains(&generated.difficulty.unwrap()))
    );
}

#[test]
fn exclusion_ignores_the_order_of_cards() {
    let hand = Hand::new([8, 3, 8, 3]).unwrap();
    let other = Hand::new([4, 3, 2, 1]).unwrap();
    let generator = generator("1..13", 4).exclude(&hand, None).exclude(&other, Some(&25.into()));
    let puzzles = distinct(&all(&generator, 1361));
    assert!(
        !puzzles.contains(&puzzle("3 3 8 8", "24")) && puzzles.contains(&puzzle("1 2 3 4", "24"))
    );
}

#[rstest]
#[case(generator("1..13", 4), 1363, "only 1362")]
#[case(generator("1..13", 4), 1_000_000, "only 1362")]
#[case(generator("1..13", 4).unsolvable(1.0), 459, "only 458")]
#[case(generator("1..100", 4), 5_000_000, "only 4421275")]
#[case(generator("countdown", 25), 1, "larger than the deck")]
#[case(generator("1..13", 4).shard(4, 4), 1, "no shard 4 of 4")]
#[case(generator("1..13", 12).unsolvable(0.5), 1, "only up to 11 cards")]
#[case(generator("1..13", 8).difficulty(1.0..=2.0), 1, "up to 7 cards")]
#[case(Generator::new(Deck::default(), 4).unsolvable(f64::NAN), 1, "from 0 to 1")]
fn impossible_requests_name_the_cause(
    #[case] generator: Generator,
    #[case] count: u64,
    #[case] cause: &str,
) {
    let message = generator.generate(&Solver::new(), count).err().unwrap().to_string();
    assert!(message.contains(cause), "{message}");
}
