//! Dealing puzzles at a level, and the level of a given one.

use make24::{Deck, Error, Generated, Generator, Number, Op, Puzzle, Rules, Solver};
use serde_json::{Value, json};

use crate::request::{Answer, Fault, Request, stated, texts};

const LEVELS: [&str; 3] = ["easy", "medium", "hard"];
const HARD: usize = 2;

/// What a game deals. Its cuts part the solvable puzzles into thirds by difficulty. Links to daily
/// puzzles and to sheets depend on these figures.
pub fn usual_deal(rules: Rules) -> Value {
    let (deck, size, [lowest, highest], cuts) = match rules == Rules::COUNTDOWN {
        true => ("countdown", 6, [100, 999], [36, 130]),
        false => ("1..13", 4, [24, 24], [8, 11]),
    };
    json!({ "deck": deck, "size": size, "lowest": lowest, "highest": highest, "cuts": cuts.to_vec() })
}

pub fn deal(request: &Request, solver: &Solver) -> Answer {
    /// Each round replaces the puzzles that were passed over.
    const MOST_ROUNDS: usize = 40;
    let mut generator = game(request)?.seed(request.number("seed") as u64);
    // Finding that there is no puzzle takes a search of every hand, so it is done only once.
    first(&generator, 0, solver)?;
    if let Err(Error::Input(_)) = first(&generator, 1, solver) {
        let message = "no hand of these cards makes the target: allow more operations, or change the cards or the target";
        return Err(Fault { field: None, message: message.into() });
    }
    let level = LEVELS.iter().position(|&level| level == request.text("level"));
    if let Some(level) = level {
        let [low, high] = cuts(request, solver)?;
        let ends = [0.0, low, high, f64::MAX];
        // Difficulties have two decimals, and one that is on a cut is of the lower level.
        let above = if request.flag("keepsDull") { 0.0 } else { 0.005 };
        generator =
            generator.difficulty(ends[level] + above..=ends[level + 1].max(ends[level] + above));
    }
    if request.flag("single") {
        generator = generator.solutions(1..=1);
    }
    let is_dull = |puzzle: &&Puzzle| {
        let has_target = puzzle.hand().cards().contains(puzzle.target());
        !request.flag("keepsDull") && (has_target || (level == Some(HARD) && is_a_sum(puzzle)))
    };
    let count = request.number("count") as u64;
    for _ in 0..MOST_ROUNDS {
        let dealt = match first(&generator, count, solver) {
            Err(Error::Input(_)) => {
                let all = all_below(&generator, count, solver);
                return Err(shortage(
                    request,
                    all.iter().map(|deal| &deal.puzzle).filter(|deal| !is_dull(deal)).count(),
                ));
            }
            dealt => dealt?,
        };
        let dull: Vec<&Puzzle> = dealt.iter().map(|deal| &deal.puzzle).filter(is_dull).collect();
        if dull.is_empty() {
            let puzzles: Value = dealt.iter().map(row).collect();
            return Ok(stated(request.rules()?, json!({ "puzzles": puzzles })));
        }
        generator = dull.iter().fold(generator, |generator, puzzle| {
            generator.exclude(puzzle.hand(), Some(puzzle.target()))
        });
    }
    let message = "these choices give too few puzzles; try another level, or more operators";
    Err(Fault { field: None, message: message.into() })
}

/// Null if there is no solution.
pub fn level(puzzle: &Puzzle, request: &Request, solver: &Solver) -> Answer {
    let Some(difficulty) = solver.rate(puzzle)? else { return Ok(Value::Null) };
    let level = cuts(request, solver)?.iter().filter(|&&cut| difficulty > cut).count();
    Ok(LEVELS[level - usize::from(level == HARD && is_a_sum(puzzle))].into())
}

fn game(request: &Request) -> Result<Generator, Fault> {
    let (mut deck, rules): (Deck, _) = (request.parsed("deck")?, request.rules()?);
    if let Some(most) = rules.max_step().filter(|_| request.flag("limitsCards")) {
        let limited = format!("{deck} up to {}", most.min(i64::MAX as u64));
        deck = limited.parse().map_err(|error| Fault::at("deck", error))?;
    }
    // The page passes over dull puzzles by its own rule, on which links depend.
    Ok(Generator::new(deck, request.number("size") as usize)
        .trivial(true)
        .targets(request.number("lowest") as i64..=request.number("highest") as i64)
        .rules(rules))
}

/// The difficulties that part a game's puzzles into thirds: those given, or those of a sample.
fn cuts(request: &Request, solver: &Solver) -> Result<[f64; 2], Fault> {
    if let [low, high] = request.numbers("cuts").collect::<Vec<_>>()[..] {
        return Ok([low, high]);
    }
    let game = game(request)?;
    let size = if request.number("size") > 4.0 { 18 } else { 60 };
    // What is wrong with a game that has no puzzle is said when it is dealt.
    let sample = [size, 9, 1]
        .into_iter()
        .find_map(|count| first(&game, count, solver).ok())
        .unwrap_or_default();
    let mut sample: Vec<f64> = sample.iter().filter_map(|deal| deal.difficulty).collect();
    sample.sort_by_cached_key(|difficulty| (100.0 * difficulty).round() as usize);
    Ok([1, 2].map(|third| sample.get(sample.len() * third / 3).copied().unwrap_or_default()))
}

fn first(generator: &Generator, count: u64, solver: &Solver) -> Result<Vec<Generated>, Error> {
    generator.generate(solver, count)?.collect()
}

/// All the puzzles, where there are fewer than so many.
fn all_below(generator: &Generator, count: u64, solver: &Solver) -> Vec<Generated> {
    let counts: Vec<u64> = (1..count).collect();
    let most = counts.partition_point(|&count| first(generator, count, solver).is_ok());
    first(generator, most as u64, solver).unwrap_or_default()
}

/// Says how many puzzles there are, and which settings would give more.
fn shortage(request: &Request, found: usize) -> Fault {
    let narrowing = [
        (LEVELS.contains(&request.text("level")), "choose another difficulty, "),
        (request.flag("single"), "allow several solutions, "),
    ];
    let looser: String =
        narrowing.iter().filter(|(is_set, _)| *is_set).map(|(_, advice)| *advice).collect();
    let advice = format!("{looser}allow more operations, or change the cards or the target");
    Fault {
        field: None,
        message: match found {
            0 => format!("no puzzle fits these settings: {advice}"),
            1 => format!("only 1 puzzle fits these settings: ask for 1, {advice}"),
            _ => format!(
                "only {found} puzzles fit these settings: ask for {found} or fewer, {advice}"
            ),
        },
    }
}

fn is_a_sum(puzzle: &Puzzle) -> bool {
    let sum = puzzle.hand().cards().iter().fold(Number::from(0), |sum, card| sum + card);
    puzzle.rules().ops().any(|op| op == Op::Add) && sum == *puzzle.target()
}

fn row(Generated { puzzle, solution, .. }: &Generated) -> Value {
    let solution = solution.as_ref().map(ToString::to_string);
    json!({ "cards": texts(puzzle.hand()), "target": puzzle.target().to_string(), "solution": solution })
}
