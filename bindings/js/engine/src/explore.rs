//! What the view Explore draws.

use std::collections::HashSet;
use std::time::Duration;

use make24::{Error, Game, Hand, Number, Puzzle, Report, Rules, Solver, Step, Use};
use serde_json::{Value, json};
use web_time::Instant;

use crate::request::{Answer, Request, texts};

const SHOWN_VALUES: usize = 12;

pub fn reach(puzzle: &Puzzle, request: &Request, solver: &Solver) -> Answer {
    let values = solver.reachable(puzzle.hand(), puzzle.rules())?;
    let targets = request.number("lowest") as i64..=request.number("highest") as i64;
    Ok(targets.filter(|&target| values.contains(target)).collect())
}

/// The table of each different subset, with its splits. The page asks only about small hands.
pub fn tables(puzzle: &Puzzle, solver: &Solver) -> Answer {
    let values = solver.reachable(puzzle.hand(), puzzle.rules())?;
    let tables = values.tables().map(|table| {
        let table = table?;
        let sides = splits(&table.hand(), puzzle.rules());
        let splits: Value = sides.iter().map(|sides| Value::from(sides.each_ref().map(texts).to_vec())).collect();
        let sample = table.iter().step_by(table.len().div_ceil(SHOWN_VALUES).max(1));
        Ok(json!({ "cards": texts(table.hand()), "size": table.len(), "sample": texts(sample), "splits": splits }))
    });
    tables.collect()
}

/// The different ways to part some cards in two.
fn splits(hand: &Hand, rules: Rules) -> Vec<[Vec<Number>; 2]> {
    let cards = hand.cards();
    let mut splits = Vec::new();
    let side = |mask: usize| {
        let places = (0..cards.len()).filter(|place| mask >> place & 1 == 1);
        places.map(|place| cards[place].clone()).collect::<Vec<_>>()
    };
    let is_cut = |mask: &usize| !rules.is_in_order() || (mask + 1).is_power_of_two();
    for mask in (1..(1 << cards.len()) - 1).filter(is_cut) {
        let mut sides = [side(mask), side(!mask)];
        if !rules.is_in_order() && (sides[1].len(), &sides[1]) < (sides[0].len(), &sides[0]) {
            sides.swap(0, 1);
        }
        let place = splits.partition_point(|[left, _]: &[Vec<Number>; 2]| {
            (left.len(), left) <= (sides[0].len(), &sides[0])
        });
        if !splits[..place].contains(&sides) {
            splits.insert(place, sides);
        }
    }
    splits
}

/// What each split adds to the table of all the cards, with its first pairs worked out.
pub fn fill(puzzle: &Puzzle, solver: &Solver) -> Answer {
    const WORKED_PAIRS: usize = 2;
    /// Beyond this, counting the repeats would keep the reader waiting.
    const MOST_PAIRS: usize = 40_000;
    let rules = puzzle.rules().with_use(Use::All);
    let values =
        |cards: &Vec<Number>| solver.reachable(&Hand::new(cards)?, rules).map(Vec::from_iter);
    let tables = splits(puzzle.hand(), rules)
        .iter()
        .map(|[left, right]| Ok([values(left)?, values(right)?]))
        .collect::<Result<Vec<_>, Error>>()?;
    let is_counted =
        tables.iter().map(|[left, right]| left.len() * right.len()).sum::<usize>() <= MOST_PAIRS;

    let mut table = HashSet::new();
    let fills = tables.iter().map(|[left, right]| {
        let pairs = left.iter().flat_map(|a| right.iter().map(move |b| (a, b)));
        let before = table.len();
        let mut results = 0;
        let mut worked = Vec::new();
        for (a, b) in pairs.take(if is_counted { usize::MAX } else { WORKED_PAIRS }) {
            let steps: Vec<_> = steps(a, b, rules).map(|step| (table.insert(step.result().clone()), step)).collect();
            results += steps.len();
            if worked.len() < WORKED_PAIRS {
                let step = |(is_new, step): &(bool, Step)| json!({ "text": step.to_string(), "isRepeat": !is_new });
                worked.push(json!({ "pair": texts([a, b]), "steps": steps.iter().map(step).collect::<Value>() }));
            }
        }
        let counts = json!({ "results": results, "added": table.len() - before, "size": table.len() });
        json!({ "worked": worked, "counts": is_counted.then_some(counts) })
    });
    Ok(fills.collect())
}

/// The legal steps on two values: the moves of a game with just those.
fn steps(a: &Number, b: &Number, rules: Rules) -> impl Iterator<Item = Step> {
    let game = Puzzle::new([a, b], 0).map(|puzzle| Game::new(puzzle.with_rules(rules)));
    game.map(|game| game.moves())
        .unwrap_or_default()
        .into_iter()
        .filter(|legal| legal.op().is_some())
        .map(|legal| legal.step().clone())
}

/// The work of finding every value without tables. Beyond a second, it is a lower bound.
pub fn enumeration(puzzle: &Puzzle, solver: &Solver) -> Answer {
    let solver = solver.clone().time_limit(Duration::from_secs(1));
    let report = solver.enumerator().report_values(puzzle.hand(), puzzle.rules());
    Ok(json!({ "finished": report.answer.is_ok(), "work": report.work }))
}

pub fn compare(puzzle: &Puzzle, solver: &Solver) -> Answer {
    let solver = solver.clone().time_limit(Duration::from_secs(3));
    // A browser's clock is coarse and its first runs are slow, so this takes the best of some batches.
    let timed = |search: &dyn Fn() -> Report| {
        let start = Instant::now();
        let report = search();
        let mut seconds = f64::MAX;
        while start.elapsed() < Duration::from_millis(80) {
            let batch = Instant::now();
            let mut runs = 0.0;
            while batch.elapsed() < Duration::from_millis(8) {
                std::hint::black_box(search());
                runs += 1.0;
            }
            seconds = seconds.min(batch.elapsed().as_secs_f64() / runs);
        }
        let seconds = if seconds < f64::MAX { seconds } else { report.time.as_secs_f64() };
        json!({ "finished": report.answer.is_ok(), "work": report.work, "seconds": seconds })
    };
    Ok(json!({
        "tuned": timed(&|| solver.report(puzzle)),
        "plain": timed(&|| solver.plain().report(puzzle)),
        "enumerator": timed(&|| solver.enumerator().report(puzzle)),
    }))
}
