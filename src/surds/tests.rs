//! The search with every choice of light parts, against the plain `fork` under all rules.

use super::residue::PRIME;
use super::{Scope, Store, Supply};
use crate::dp::{Dp, mask};
use crate::game::{Decimals, Hand, Number, Op, Position, Rules, Steps, Surd, Unary};
use crate::limits::{Budget, Limits};
use crate::random::Random;

const POOLS: [&str; 4] =
    ["0 1 1 2 3 4 -1 9", "2 2 2 8 8 3 12 1/2", "0 0 1 -2 4 5 9/4 -8", "3 7 13 29 101 -53 7/3"];

fn random_rules(random: &mut Random) -> Rules {
    let steps = [
        Steps::Any,
        Steps::Any,
        Steps::Any,
        Steps::Any,
        Steps::Integer,
        Steps::Whole,
        Steps::Natural,
    ];
    let rules = Rules::CLASSIC.with_steps(steps[random.index(steps.len())]);
    let ops: Vec<Op> = Op::ALL.into_iter().filter(|_| random.index(3) > 0).collect();
    let rules = rules.with_ops(ops).unwrap_or(rules);
    let rules =
        rules.with_max_step([0, 0, 0, 0, 5, 40, 1_000_000][random.index(7)]).unwrap_or(rules);
    let unary: Vec<Unary> = Unary::ALL.into_iter().filter(|_| random.index(2) > 0).collect();
    let decimals =
        [Decimals::None, Decimals::None, Decimals::None, Decimals::Point, Decimals::Repeating];
    let rules = rules.with_unary(unary).with_decimals(decimals[random.index(decimals.len())]);
    let rules = rules.with_max_digits([100, 100, 100, 1, 3, 20, 300][random.index(7)]).unwrap();
    let rules = rules.with_zero_power(random.index(2) == 0);
    rules.with_in_order(random.index(3) == 0).with_join(random.index(4) == 0)
}

/// Adds cards from a pool while the plain table stays small, and searches for values and near misses.
fn assert_agrees(pool: &[Number], rules: Rules, random: &mut Random) {
    const MOST_VALUES: usize = 1500;
    let limits = Limits::default();
    let mut cards = Vec::new();
    let budget = Budget::for_many_hands(&limits);
    while cards.len() < 7 {
        cards.push(pool[random.index(pool.len())].clone());
        let position = Position::new(&Hand::new(&cards).unwrap(), rules);
        let table = Dp::<Surd>::of(position.clone()).fork(position.all(), &budget).unwrap();
        let values: Vec<&Number> = table.iter().filter_map(Surd::as_number).collect();
        let hits = (0..6)
            .filter(|_| !values.is_empty())
            .map(|_| values[random.index(values.len())].clone());
        let targets: Vec<Number> =
            hits.flat_map(|hit| [&hit + Number::ONE, -&hit, hit]).chain(Number::UNITS).collect();
        let store = Store::new(Supply::Hand(position.clone()), Scope::ALL);
        for (target, light) in targets.iter().flat_map(|scope| {
            (cards.len() / 2..cards.len()).map(move |light| (scope, light.max(1)))
        }) {
            let found = store.solve(position.all(), target, light, &budget).unwrap();
            assert_eq!(
                found.is_some(),
                values.binary_search(&target).is_ok(),
                "{cards:?} : {target} {rules}, {light} light"
            );
            let is_right = |found: &crate::Expr| {
                found.value() == *target
                    && found.has_legal_steps(rules)
                    && found.cards().count() == cards.len()
            };
            assert!(
                found.as_ref().is_none_or(is_right),
                "{found:?} for {cards:?} : {target} {rules}"
            );
        }
        if table.iter().len() > MOST_VALUES {
            break;
        }
    }
}

#[test]
fn the_search_agrees_with_the_plain_fork() {
    for seed in 0..250 {
        let mut random = Random::new(seed, 0);
        let pool = POOLS[random.index(POOLS.len())].parse::<Hand>().unwrap();
        let rules = random_rules(&mut random);
        assert_agrees(pool.cards(), rules, &mut random);
    }
}

/// Only surds with many roots lead to these values, so each case of the search for a pair is met.
#[test]
fn the_search_finds_the_values_that_need_many_roots() {
    const SAMPLE: usize = 150;
    let limits = Limits::default();
    let budget = Budget::for_many_hands(&limits);
    let rules = Rules::TCHISLA.with_max_digits(30).unwrap();
    for (cards, rules) in [([5; 4], rules), ([2, 3, 1, 8], rules.with_in_order(true))] {
        let position = Position::new(&Hand::new(cards).unwrap(), rules);
        let store = |scope| Store::new(Supply::Hand(position.clone()), scope);
        let (wide, narrow) = (store(Scope::ALL), store(Scope { roots: 1, ..Scope::ALL }));
        let [all, easy] =
            [&wide, &narrow].map(|store| store.fork(position.all(), &budget).unwrap());
        let hard = all.entries().iter().filter(|entry| easy.get(&entry.value).is_none());
        let hard: Vec<&Number> = hard.filter_map(|entry| entry.value.as_number()).collect();
        assert!(hard.len() > 20, "{cards:?} have {}", hard.len());
        for target in hard.iter().step_by(hard.len().div_ceil(SAMPLE)) {
            let found = wide.solve(position.all(), target, 2, &budget).unwrap();
            assert_eq!(found.map(|found| found.value()).as_ref(), Some(*target), "{cards:?}");
        }
    }
}

#[test]
fn multiples_of_the_prime_do_not_blind_the_search() {
    let prime = Number::from(PRIME);
    let pool = [
        prime.clone(),
        &prime + Number::ONE,
        Number::fraction(2, &prime).unwrap(),
        1.into(),
        2.into(),
    ];
    for seed in 0..40 {
        let mut random = Random::new(seed, 1);
        assert_agrees(&pool, random_rules(&mut random), &mut random);
    }
}

/// The counts are those of an independent program, with the surds and both signs.
#[test]
fn the_tables_of_tchisla_have_their_known_sizes() {
    let limits = Limits::default();
    let budget = Budget::for_many_hands(&limits);
    for (digit, sizes) in
        [(1, [2, 45, 227]), (2, [14, 183, 1959]), (4, [44, 1551, 39973]), (7, [28, 707, 12447])]
    {
        let position = Position::new(
            &Hand::new([digit; 3]).unwrap(),
            Rules::TCHISLA.with_max_digits(100).unwrap(),
        );
        let dp = Dp::<Surd>::of(position.clone());
        let store = Store::new(Supply::Hand(position), Scope::ALL);
        for (part, size) in (1..).map(mask::first).zip(sizes) {
            assert_eq!(dp.fork(part, &budget).unwrap().iter().len(), size);
            assert_eq!(store.count(part, &budget).unwrap(), size.div_ceil(2));
        }
    }
}
