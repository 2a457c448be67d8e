//! All the values of other hands than the primes, and the ways to them.

use make24::{Hand, Rules, Selection};

use super::{PRIMES, Work, solver};

pub fn works() -> Vec<Work> {
    let hands = [
        ("1_to_8", "1 2 3 4 5 6 7 8", "classic"),
        ("equal_cards", "2 2 5 5 9 9", "classic"),
        ("fractions", "1/2 -3 7/5 9 -11", "classic"),
        ("large_cards", "101 517 733 229 947 311", "classic"),
        ("beyond_words", "100003 517001 7330007 22900009 94700011", "classic"),
        ("joined", "2 4 5 7 9", "classic join"),
        ("countdown", "25 50 75 100 3 6", "countdown"),
    ];
    let mut works = Vec::from(hands.map(|(name, cards, rules)| {
        Work::new(format!("all_values_{name}"), "tuned", move || {
            let solver = solver();
            let hand: Hand = cards.parse().unwrap();
            let rules: Rules = rules.parse().unwrap();
            move || assert!(solver.report_values(&hand, rules).answer.is_ok())
        })
    }));
    works.push(Work::new("all_values_7", "two_threads", || {
        let solver = solver().threads(2);
        let hand = Hand::new(&PRIMES[..7]).unwrap();
        move || assert_eq!(solver.report_values(&hand, Rules::CLASSIC).answer, Ok(11_119_740))
    }));
    works.push(Work::new("ways_6", "plain", || {
        let solver = solver();
        let hand = Hand::new(&PRIMES[..6]).unwrap();
        let all = Selection::all();
        move || assert_eq!(solver.ways(&hand, Rules::CLASSIC, &all).unwrap().len(), 421_969)
    }));
    works
}
