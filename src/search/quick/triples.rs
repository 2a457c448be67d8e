//! A yes in about a microsecond for an ordinary puzzle of seven cards or more. Failing proves nothing.
//!
//! The target is undone with single cards until six are left, and those are cut into two triples.
//! A triple makes a few dozen natural numbers, so two of them nearly always meet in a small value.
//! Every step makes a natural number, which all symmetric rules allow.

use smallvec::SmallVec;

use crate::game::Number;
use crate::search::naturals::natural_results;
use crate::tables::SymmetricRules;

/// How many pairs of triples are tried before the search gives up.
const MOST_TRIES: usize = 200;
/// Two triples meet only in values below this.
const MARKED: usize = 1024;

/// None of them is 0.
type SmallValues<const N: usize> = SmallVec<[u64; N]>;

/// Whether it finds that all the cards make the target.
pub(crate) fn finds(cards: &[Number], target: &Number, _: SymmetricRules) -> bool {
    let natural = |number: &Number| u64::try_from(number.to_i64()?).ok().filter(|&word| word > 0);
    let cards: Option<SmallValues<12>> = cards.iter().map(natural).collect();
    cards
        .zip(natural(target))
        .is_some_and(|(cards, target)| reaches(&cards, target, &mut { MOST_TRIES }))
}

fn reaches(cards: &[u64], wanted: u64, tries: &mut usize) -> bool {
    if let &[first, a, b, c, d, e] = cards {
        // Each way to give the first card two of the other five.
        let cuts =
            [[a, b, c, d, e], [b, c, d, e, a], [c, d, e, a, b], [d, e, a, b, c], [e, a, b, c, d]];
        let cuts = cuts
            .into_iter()
            .flat_map(|[a, b, c, d, e]| [([first, a, b], [c, d, e]), ([first, a, c], [b, d, e])]);
        return cuts
            .take(*tries)
            .inspect(|_| *tries -= 1)
            .any(|(left, right)| meet(left, right, wanted));
    }
    cards.len() > 6
        && (0..cards.len()).rev().any(|place| {
            let mut rest = SmallValues::<12>::from_slice(cards);
            let card = rest.remove(place);
            natural_results(wanted, card)
                .into_iter()
                .any(|inner| inner > 0 && *tries > 0 && reaches(&rest, inner, tries))
        })
}

fn meet(left: [u64; 3], right: [u64; 3], wanted: u64) -> bool {
    // The first and the last place take what is no natural number, or is too large.
    let place = |value: u64| value.min(MARKED as u64) as usize;
    let mut marks = [false; MARKED + 1];
    any_value(left, |value| {
        marks[place(value)] = true;
        false
    });
    marks[0] = false;
    marks[MARKED] = false;
    any_value(right, |value| {
        value > 0 && natural_results(wanted, value).iter().any(|&partner| marks[place(partner)])
    })
}

/// Whether a test holds for a value of three cards. It may also be asked about 0, for no value.
#[inline(always)]
fn any_value([a, b, c]: [u64; 3], mut holds: impl FnMut(u64) -> bool) -> bool {
    [(a, b, c), (a, c, b), (b, c, a)].into_iter().any(|(x, y, z)| {
        natural_results(x, y)
            .into_iter()
            .any(|pair| pair > 0 && natural_results(pair, z).into_iter().any(&mut holds))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Hand, Rules, Steps};
    use crate::random::scramble;
    use crate::solver::Solver;

    #[test]
    fn it_finds_only_what_natural_steps_make_and_most_small_targets() {
        let rules = Rules::CLASSIC.with_steps(Steps::Natural);
        for (seed, largest) in [(1, 3), (2, 13), (3, 100), (4, 100), (5, 5000), (6, 1 << 32)] {
            let cards: Vec<Number> =
                (0..7).map(|place| (1 + scramble(8 * seed + place) % largest).into()).collect();
            let values =
                Solver::new().reachable(&Hand::new(cards.clone()).unwrap(), rules).unwrap();
            let is_found =
                |target: &Number| finds(&cards, target, SymmetricRules::of(rules).unwrap());
            let found: Vec<Number> = (-5..3000).map(Number::from).filter(is_found).collect();
            assert!(found.iter().all(|target| values.contains(target)), "{cards:?}");
            let small = found.iter().filter(|&target| *target <= Number::from(100)).count();
            assert!(largest > 100 || small > 60, "{cards:?}: {small}");
        }
    }
}
