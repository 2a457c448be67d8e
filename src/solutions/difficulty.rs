//! How hard people find a puzzle.
//!
//! People solve a puzzle quickly if it has many ways, and if those pass through friendly numbers.
//! So each way gets a weight, the product of a factor for each of its intermediate results, and
//! the DP's graph of ways sums them. `benches/fit_difficulty.py` fits the constants.

use super::SolutionGraph;
use crate::game::{Number, Op, Puzzle};

// The logarithm of the factor for an intermediate result that is ...
const ONE: f64 = 1.548;
const DIVISOR_OF_TARGET: f64 = 0.385;
const FRACTION: f64 = -4.036;
const PER_BIT: f64 = -0.359;

// The logarithm of the thinking time is a sum of ...
const BASE: f64 = 2.402;
const PER_LOG_WEIGHT: f64 = -0.310;
const PER_REPEATED_CARD: f64 = -0.265;
const PER_CARD_THAT_IS_ONE: f64 = -0.256;

/// The seconds that it takes to read a puzzle and enter an answer.
const HANDLING: f64 = 1.2;

/// The predicted seconds, to two decimals, or `None` if there is no way. It uses `libm`, so that
/// every machine gives the same digits.
pub(crate) fn difficulty(puzzle: &Puzzle, graph: &SolutionGraph) -> Option<f64> {
    // Most ways through a negative number only rearrange another. So they count only if a card or
    // the target is negative, or if there is no other way.
    let has_negatives =
        puzzle.hand().cards().iter().chain([puzzle.target()]).any(Number::is_negative);
    let total = match total_weight(puzzle, graph, has_negatives) {
        0.0 => total_weight(puzzle, graph, true),
        total => total,
    };
    let cards = puzzle.hand().sorted();
    let repeats = cards.windows(2).filter(|pair| pair[0] == pair[1]).count() as f64;
    let ones = cards.iter().filter(|&card| *card == Number::ONE).count() as f64;
    let log_time = BASE
        + PER_LOG_WEIGHT * libm::log(total)
        + PER_REPEATED_CARD * repeats
        + PER_CARD_THAT_IS_ONE * ones;
    (total > 0.0).then(|| ((HANDLING + libm::exp(log_time)) * 100.0).round() / 100.0)
}

fn total_weight(puzzle: &Puzzle, graph: &SolutionGraph, counts_negatives: bool) -> f64 {
    let mut weights = Vec::<f64>::with_capacity(graph.nodes.len());
    let mut total = 0.0;
    for (place, node) in graph.nodes.iter().enumerate() {
        let from_steps =
            graph.edges(node).iter().map(|edge| weights[edge.left] * weights[edge.right]);
        let weight = from_steps.sum::<f64>() + f64::from(node.is_leaf());
        if graph.roots.contains(&place) {
            total += weight / expressions_beside_four_cards(node.cards);
        }
        weights.push(match node.cards {
            1 => 1.0,
            _ if node.value.is_negative() && !counts_negatives => 0.0,
            _ => weight * friendliness(&node.value, puzzle.target()),
        });
    }
    total
}

fn friendliness(result: &Number, target: &Number) -> f64 {
    let divides = || {
        !target.is_zero() && target.apply(Op::Div, result).is_some_and(|times| times.is_integer())
    };
    let kind = match result.abs() {
        size if !size.is_integer() => FRACTION,
        size if size == Number::ONE => ONE,
        _ if divides() => DIVISOR_OF_TARGET,
        _ => 0.0,
    };
    libm::exp(kind + PER_BIT * libm::log2(1.0 + result.to_f64().abs()).min(64.0))
}

/// How many times as many expressions so many cards have as four do. The timing data is for four cards,
/// so this term is reasoned and not fitted: a way is harder to find among more.
fn expressions_beside_four_cards(cards: usize) -> f64 {
    /// Of the six operations on a pair, about this many give values that people tell apart.
    const OPERATIONS: f64 = 4.5;
    // The nth card can join a tree of the others at any of its 2n - 3 nodes.
    let expressions =
        |cards: usize| (2..=cards).map(|n| OPERATIONS * (2 * n - 3) as f64).product::<f64>();
    expressions(cards) / expressions(4)
}
