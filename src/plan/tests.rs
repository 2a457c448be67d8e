//! Each method in turn, whether or not it would be chosen, against the plain `fork` under all rules.

use std::ops::RangeInclusive;

use super::census::Counting;
use super::range::Survey;
use super::tabling::Tabling;
use super::{bounds, question, target};
use crate::census::Census;
use crate::dp::Dp;
use crate::error::Limited;
use crate::game::{Deck, Expr, Hand, Number, Op, Position, Puzzle, Rules, Steps, Use};
use crate::limits::{Budget, Limits};
use crate::random::Random;
use crate::search::{asymmetric, closest};
use crate::values::chain::Chain;
use crate::values::{Selection, Tables, TargetFlags, ValuesIter};

/// Zeros, ones and their like make the special cases, and long cards the rare solutions.
const POOLS: [&str; 5] = [
    "0 2 4 -6 6 9 12",
    "0 0 1 1 -1 2 2 3 4 -2 1/2 9",
    "1 2 2 3 4 5 6 7 8 9 10 25",
    "0 1 1 2 3 3 5 12",
    "2 3 7 13 29 101 -53 1009 7/3 10000000019",
];

struct Case {
    position: Position,
    /// What the plain `fork` finds, ascending.
    values: Vec<Number>,
    random: Random,
}

fn random_rules(random: &mut Random) -> Rules {
    let steps = [Steps::Any, Steps::Any, Steps::Any, Steps::Integer, Steps::Whole, Steps::Natural];
    let rules = Rules::CLASSIC.with_steps(steps[random.index(steps.len())]);
    let rules = rules.with_use([Use::All, Use::All, Use::Any][random.index(3)]);
    if random.index(5) == 0 {
        return rules;
    }
    let ops: Vec<Op> = Op::ALL.into_iter().filter(|_| random.index(3) > 0).collect();
    let rules = rules.with_ops(ops).unwrap_or(rules);
    let cap = [0, 0, 0, 5, 40, 1000, 1_000_000][random.index(7)];
    let rules = rules.with_max_step(cap).unwrap_or(rules);
    let rules = rules.with_max_digits([100, 100, 100, 1, 3, 150][random.index(6)]).unwrap();
    let rules = rules.with_zero_power(random.index(2) == 0);
    rules.with_in_order(random.index(3) == 0).with_join(random.index(4) == 0)
}

fn plain_values(position: &Position, budget: &Budget) -> Vec<Number> {
    let dp = std::sync::Arc::new(Dp::new(position.clone()));
    let sorted = dp.fill_sorted(position.all(), position.rules().uses(), budget).unwrap();
    ValuesIter::selected(sorted, &Selection::all()).collect()
}

/// Runs a check on seeded hands, which are smaller where the rules make the tables large.
fn for_cases(
    count: u64,
    sizes: RangeInclusive<usize>,
    adapt: impl Fn(Rules) -> Rules,
    mut check: impl FnMut(&mut Case, &Budget),
) {
    let limits = Limits::default();
    for seed in 0..count {
        let mut random = Random::new(seed, *sizes.end() as u64);
        let rules = adapt(random_rules(&mut random));
        let size = sizes.start() + random.index(sizes.clone().count());
        let size = match (rules.is_in_order(), rules.allows(Op::Pow), rules.joins()) {
            (false, true, true) => size.min(4),
            (false, true, _) | (false, _, true) => size.min(5),
            (false, false, false) | (true, true, _) => size.min(6),
            (true, false, _) => size,
        };
        let pool: Hand = POOLS[random.index(POOLS.len())].parse().unwrap();
        let hand = Hand::new((0..size).map(|_| &pool.cards()[random.index(pool.cards().len())]));
        let position = Position::new(&hand.unwrap(), rules);
        let budget = Budget::for_many_hands(&limits);
        check(&mut Case { values: plain_values(&position, &budget), position, random }, &budget);
    }
}

impl Case {
    fn has(&self, value: &Number) -> bool {
        self.values.binary_search(value).is_ok()
    }

    fn name(&self) -> String {
        format!("{} under {}", self.position.hand(), self.position.rules())
    }

    /// Some values, the near misses beside them, and the numbers that special cases make.
    fn targets(&mut self) -> Vec<Number> {
        let picks = (0..self.values.len().min(4))
            .map(|_| &self.values[self.random.index(self.values.len())]);
        let near =
            picks.chain(self.values.last()).flat_map(|hit| [hit.clone(), hit + Number::ONE, -hit]);
        near.chain(Number::UNITS).chain([4.into(), 64.into()]).collect()
    }

    fn assert_search_agrees(
        &mut self,
        search: impl Fn(&Position, &Number) -> Limited<Option<Expr>>,
    ) {
        for target in self.targets() {
            let found = search(&self.position, &target).unwrap();
            assert_eq!(found.is_some(), self.has(&target), "{} for {target}", self.name());
            let puzzle = Puzzle::of_valid(self.position.hand(), target, self.position.rules());
            if let Some(solution) = found {
                let grade = crate::check(&puzzle, &format!("<answer>{solution}</answer>"));
                assert!(grade.is_correct(), "{solution} for {puzzle}: {grade}");
            }
        }
    }

    fn integers_in(&self, range: &RangeInclusive<i64>) -> Vec<i64> {
        self.values
            .iter()
            .filter_map(Number::to_i64)
            .filter(|integer| range.contains(integer))
            .collect()
    }
}

fn with_all(rules: Rules) -> Rules {
    rules.with_use(Use::All)
}

#[test]
fn the_probe_agrees() {
    // A cap that binds nothing takes the symmetry away, and with it the other kind of probe.
    let adapt = |rules: Rules| match rules.is_symmetric() {
        true => with_all(rules).with_max_step(u64::MAX).unwrap(),
        false => with_all(rules),
    };
    for (count, sizes) in [(2500, 2..=4), (400, 5..=8)] {
        for_cases(count, sizes, adapt, |case, budget| {
            case.assert_search_agrees(|position, target| {
                asymmetric::by_probe(position, target, budget)
            })
        });
    }
}

#[test]
fn retracing_agrees() {
    for_cases(300, 1..=5, with_all, |case, budget| {
        case.assert_search_agrees(|position, target| {
            asymmetric::by_retracing(position, target, budget)
        })
    });
}

#[test]
fn a_chain_agrees() {
    let kinds = [&[Op::Add][..], &[Op::Add, Op::Sub], &[Op::Mul], &[Op::Mul, Op::Div]];
    for ops in kinds {
        let adapt = |rules: Rules| rules.with_join(false).with_ops(ops.to_vec()).unwrap();
        let mut tried = 0;
        for_cases(500, 1..=7, adapt, |case, budget| {
            if Chain::suits(&case.position) {
                tried += 1;
                case.assert_search_agrees(|position, target| {
                    let found = Chain::new(position, budget)?.expression(target);
                    Ok(found.map(|found| found.tidied(position.rules())))
                })
            }
        });
        assert!(tried >= 50, "{tried} with {ops:?}");
    }
}

#[test]
fn simplifying_keeps_every_value() {
    for_cases(
        1500,
        1..=4,
        |rules| rules,
        |case, budget| {
            let plain = question::simplified(&case.position);
            assert_eq!(plain_values(&plain, budget), case.values, "{}", case.name());
            let possible = bounds::narrowed(&Selection::all(), &plain);
            assert!(case.values.iter().all(|value| possible.contains(value)), "{}", case.name());
            for target in case.targets() {
                assert_eq!(
                    target::is_solvable(&case.position, &target, budget),
                    Ok(case.has(&target)),
                    "{} for {target}",
                    case.name()
                );
            }
        },
    );
}

#[test]
fn the_planner_agrees() {
    for (count, sizes) in [(1000, 1..=4), (150, 5..=8)] {
        for_cases(
            count,
            sizes,
            |rules| rules,
            |case, budget| {
                case.assert_search_agrees(|position, target| {
                    target::solve_from(position, target, budget)
                })
            },
        );
    }
}

#[test]
fn narrowing_an_interval_finds_the_closest_value() {
    let without_powers = |rules: Rules| {
        rules.with_ops(rules.ops().filter(|&op| op != Op::Pow)).unwrap_or(Rules::CLASSIC)
    };
    for (count, sizes) in [(1500, 2..=4), (100, 5..=7)] {
        for_cases(count, sizes, without_powers, |case, budget| {
            let far: Number = "1e30".parse().unwrap();
            let near = case
                .targets()
                .into_iter()
                .flat_map(|target| [&target + Number::ratio(1, 2), target]);
            for target in near.chain([-&far, far]) {
                let tabled = case.position.numbers().len() / 2;
                let found = closest::value(&case.position, &target, tabled, budget).unwrap();
                let above = case.values.partition_point(|value| *value < target);
                let around =
                    &case.values[above.saturating_sub(1)..case.values.len().min(above + 1)];
                let expected = around.iter().min_by_key(|value| value.distance(&target));
                assert_eq!(found.as_ref(), expected, "{} for {target}", case.name());
            }
        });
    }
}

#[test]
fn no_bound_refutes_what_a_step_makes() {
    use Op::{Add, Div, Mul, Pow, Sub};
    for ops in [
        &[Add, Sub][..],
        &[Sub],
        &[Sub, Div],
        &[Add, Div],
        &[Mul, Div],
        &[Div],
        &[Mul],
        &[Add, Div, Pow],
    ] {
        let adapt = |rules: Rules| rules.with_ops(ops.iter().copied()).unwrap().with_join(false);
        for_cases(300, 2..=4, adapt, |case, _| {
            for value in case.values.iter().filter(|value| !case.position.numbers().contains(value))
            {
                assert!(!bounds::no_step_makes(&case.position, value), "{value}: {}", case.name());
            }
        });
    }
}

#[test]
fn every_way_to_the_values_agrees() {
    let mut tried = [0; Tabling::ALL.len()];
    for (count, sizes) in [(1000, 1..=4), (200, 5..=8)] {
        for_cases(
            count,
            sizes,
            |rules| rules,
            |case, budget| {
                let all = Selection::all();
                for selection in [all.clone(), all.clone().integers(), all.min(-7).max(30)] {
                    let ways = Tabling::ALL
                        .into_iter()
                        .filter(|&way| way != Tabling::Plain || case.values.len() < 1000);
                    for way in ways.filter(|way| way.is_right(&case.position, &selection)) {
                        let pieces = way.select(&case.position, &selection, budget).unwrap().pieces;
                        let found = (0..pieces.pieces())
                            .flat_map(|index| pieces.clone().piece(index, budget).unwrap());
                        let expected = case.values.iter().filter(|value| selection.contains(value));
                        assert!(
                            found.eq(expected.cloned()),
                            "{way:?}: {}, {selection:?}",
                            case.name()
                        );
                        tried[way as usize] += 1;
                    }
                }
            },
        );
    }
    assert!(tried.iter().all(|&count| count >= 10), "{tried:?}");
}

#[test]
fn every_survey_of_a_range_agrees() {
    let mut tried = [0; Survey::ALL.len()];
    let as_countdown =
        |rules: Rules| rules.with_steps(Steps::Natural).with_in_order(false).with_join(false);
    let adaptations: [&dyn Fn(Rules) -> Rules; 2] = [&|rules| rules, &as_countdown];
    for adapt in adaptations {
        for_cases(300, 3..=6, adapt, |case, budget| {
            let low = [-5, 1, 1, 30][case.random.index(4)];
            let range = low..=low + 10 + case.random.below(400) as i64;
            let expected = case.integers_in(&range);
            for survey in Survey::ALL {
                let Some((made, is_all)) =
                    survey.make(&case.position, range.clone(), budget).unwrap()
                else {
                    continue;
                };
                let is_right = made.integers().iter().all(|integer| expected.contains(integer));
                assert!(
                    is_right && (!is_all || made.integers() == expected),
                    "{survey:?}: {}, {range:?}",
                    case.name()
                );
                tried[survey as usize] += 1;
            }
            let mut hits = TargetFlags::of(&case.position, &range, budget).unwrap();
            let flagged =
                range.zip(hits.flags()).filter(|(_, hit)| **hit).map(|(target, _)| target);
            assert_eq!(flagged.collect::<Vec<_>>(), expected, "{}", case.name());
        });
    }
    assert!(tried.iter().all(|&count| count >= 10), "{tried:?}");
}

#[test]
fn every_way_to_take_a_census_agrees() {
    let limits = Limits::default();
    let budget = &Budget::for_many_hands(&limits);
    for seed in 0..150 {
        let mut random = Random::new(seed, 0);
        let mut rules = random_rules(&mut random);
        let mut size = 2 + random.index(3);
        let mut deck = "-2,0,1,1,3,7";
        let mut low = -3;
        if seed % 2 == 0 {
            let ops = rules.ops().filter(|&op| op != Op::Pow).chain([Op::Add]);
            rules = rules
                .with_ops(ops)
                .unwrap()
                .with_steps(Steps::Natural)
                .with_in_order(false)
                .with_join(false);
            deck = "1,2,2,2,3,10,25";
            low = 1 + random.below(40) as i64;
            size = 5 + random.index(2);
        }
        let (deck, targets): (Deck, _) =
            (deck.parse().unwrap(), low..=low + 2 + random.below(70) as i64);
        let count = |counting| {
            Census::take(&deck, size, targets.clone(), rules, Some(counting), budget).unwrap()
        };
        let expected: Vec<_> = count(Counting::Flags).by_hand().collect();
        for (hand, count) in &expected {
            let values = plain_values(&Position::new(hand, rules), budget);
            let made =
                targets.clone().filter(|target| values.binary_search(&target.into()).is_ok());
            assert_eq!(made.count() as u64, *count, "{hand} under {rules}, {targets:?}");
        }
        for counting in
            [Counting::Ranges, Counting::Searches].into_iter().filter(|_| expected.len() < 40)
        {
            assert!(
                count(counting).by_hand().eq(expected.iter().cloned()),
                "{counting:?} under {rules}"
            );
        }
    }
}
