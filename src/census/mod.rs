//! Every hand of a deck against every target of a range.

mod last_cards;
mod sections;
mod shelf;

use std::ops::RangeInclusive;
use std::sync::Arc;

use last_cards::LastCards;
use sections::{Section, Sections};
use shelf::Shelf;

use crate::error::{Error, Limit, Limited, bad_input};
use crate::game::{Deck, Hand, Number, Numbering, Places, Position, Rules, range_len};
use crate::limits::{Budget, Stage};
use crate::plan::census::Counting;
use crate::plan::{self, Estimate};
use crate::tables::{Tier, with_tier};
use crate::values::{LastSteps, TargetFlags};

/// How many puzzles of a deck can be solved. Hands that differ only in order are one hand,
/// unless the rules fix the order.
///
/// ```
/// use make24::{Deck, Rules, Solver};
///
/// let census = Solver::new().census(&Deck::range(1..=13)?, 4, 24..=24, Rules::CLASSIC)?;
/// assert_eq!((census.hands(), census.solvable()), (1820, 1362));
/// # Ok::<(), make24::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Census {
    deck: Deck,
    size: usize,
    rules: Rules,
    targets: RangeInclusive<i64>,
    by_hand: Vec<u32>,
    by_target: Vec<u64>,
    stopped_by: Option<Limit>,
}

/// Sets a flag for each target that a hand reaches.
type MarkHits<'m> = &'m (dyn Fn(&[usize], &mut TargetFlags) -> Limited<()> + Sync);

/// How many hands a census has, and their sections if there is a checkpoint.
struct Work<'w> {
    hands: usize,
    sections: Option<Sections<'w>>,
}

impl Census {
    /// The limit that ended a [partial census](crate::Solver::partial_census) early. All its
    /// figures are then those of the first hands alone.
    pub fn stopped_by(&self) -> Option<Limit> {
        self.stopped_by
    }

    /// How many hands were counted.
    pub fn hands(&self) -> u64 {
        self.by_hand.len() as u64
    }

    /// Hands times targets.
    pub fn puzzles(&self) -> u64 {
        self.hands() * self.by_target.len() as u64
    }

    /// How many of the puzzles have a solution.
    pub fn solvable(&self) -> u64 {
        self.by_target.iter().sum()
    }

    /// Each hand, in lexicographic order, with how many of the targets it reaches.
    pub fn by_hand(&self) -> impl Iterator<Item = (Hand, u64)> + '_ {
        let hands = self
            .deck
            .hands(self.size, self.rules.is_in_order())
            .map(|places| self.deck.hand(&places));
        hands.zip(self.by_hand.iter().map(|&count| count.into()))
    }

    /// Each target, ascending, with how many of the hands reach it.
    pub fn by_target(&self) -> impl Iterator<Item = (i64, u64)> + '_ {
        self.targets.clone().zip(self.by_target.iter().copied())
    }

    /// Counts as the planner chooses, unless a test has `forced` a way.
    pub(crate) fn take(
        deck: &Deck,
        size: usize,
        targets: RangeInclusive<i64>,
        rules: Rules,
        forced: Option<Counting>,
        budget: &Budget,
    ) -> Result<Census, Error> {
        let deck = deck.with_faces(rules.faces())?;
        let (hands, counting, per_hand) =
            admit(&deck, size, &targets, rules, budget.shard().is_some(), budget)?;
        let list =
            format!("hands of {size} of {deck} : {}..{} {rules}", targets.start(), targets.end());
        let sections = budget
            .shard()
            .map(|shard| Sections::new(shard, list, hands, per_hand.time().as_secs_f64()));
        let work = &Work { hands, sections };
        let counting = forced.unwrap_or(counting);
        let by_target = vec![0; range_len(&targets)? as usize];
        let _lease = budget.lease(hands * size_of::<u32>() + size_of_val(&by_target[..]))?;
        let by_hand = Vec::with_capacity(hands);
        let mut census =
            Census { deck, size, rules, targets, by_hand, by_target, stopped_by: None };
        census.stopped_by =
            budget.or_on_one_thread(|budget| census.fill(work, counting, budget)).err();
        Ok(census)
    }

    pub(crate) fn estimate(
        deck: &Deck,
        size: usize,
        targets: &RangeInclusive<i64>,
        rules: Rules,
        budget: &Budget,
    ) -> Result<Estimate, Error> {
        let (hands, _, per_hand) =
            admit(&deck.with_faces(rules.faces())?, size, targets, rules, true, budget)?;
        Ok(per_hand.repeated(hands as f64, size_of::<u32>()))
    }

    fn fill(&mut self, work: &Work, counting: Counting, budget: &Budget) -> Limited<()> {
        const TARGETS_PER_CHECK: i64 = 1024;
        let deck = &self.deck.clone();
        let targets = self.targets.clone();
        let rules = self.rules;
        let position = |hand: &[usize]| Position::new(&deck.hand(hand), rules);
        let is_due = |sections: &Sections| {
            sections.any_is_due(self.by_hand.len(), work.hands, self.by_target.len())
        };
        match counting {
            // The shelf may take as long as all the hands do.
            _ if !work.sections.as_ref().is_none_or(is_due) => {
                self.count(work, budget, &|_, _| Ok(()))
            }
            Counting::Flags if self.size > 1 && LastSteps::<Number>::suit(rules) => {
                self.fill_from_shelf(work, budget)
            }
            Counting::Flags => self.count(work, budget, &|hand, hits| {
                TargetFlags::of(&position(hand), &targets, budget).map(|flags| *hits = flags)
            }),
            Counting::Ranges => self.count(work, budget, &|hand, hits| {
                plan::census::hits_in_range(&position(hand), &targets, budget)
                    .map(|flags| *hits = flags)
            }),
            Counting::Searches => self.count(work, budget, &|hand, hits| {
                let position = position(hand);
                for (target, hit) in targets.clone().zip(hits.flags()) {
                    // A search that ends at once never looks at the clock.
                    if (target - targets.start() + 1) % TARGETS_PER_CHECK == 0 {
                        budget.check()?;
                    }
                    *hit = plan::target::is_solvable(&position, &target.into(), budget)?;
                }
                Ok(())
            }),
        }
    }

    /// [`Counting::Flags`], with the tables of the smaller hands filled once for all.
    fn fill_from_shelf(&mut self, work: &Work, budget: &Budget) -> Limited<()> {
        let deck = &self.deck.clone();
        let size = self.size;
        let targets = self.targets.clone();
        let rules = self.rules;
        let highest = Hand::of_valid(std::iter::repeat_n(deck.largest().into(), size).collect());
        let target = targets.start().unsigned_abs().max(targets.end().unsigned_abs()).into();
        let tier = Tier::for_position(&Position::new(&highest, rules), Some(&target), size + 1);
        if tier == Tier::Integer
            && let Some(last_cards) = LastCards::new(deck, size, &targets, rules, budget)?
        {
            return self.count(work, budget, &|hand, hits| last_cards.mark(hand, hits));
        }
        with_tier!(tier, M => {
            let unsorted = |table: &_, _: &Budget| Ok(Arc::clone(table));
            let shelf = Shelf::<M>::new(deck, size - 1, rules, unsorted, budget)?;
            let last = LastSteps::of(rules);
            self.count(work, budget, &|hand, hits| shelf.mark(hand, &last, hits))
        })
    }

    /// Runs `mark` on every hand that is still due.
    fn count(&mut self, work: &Work, budget: &Budget, mark: MarkHits) -> Limited<()> {
        let hands = work.hands;
        let deck = self.deck.clone();
        let stage = budget.gauge().stage(1.0, (hands - self.by_hand.len()) as f64);
        let mut rest = deck.hands(self.size, self.rules.is_in_order()).skip(self.by_hand.len());
        let Some(sections) = &work.sections else {
            return self.count_in_waves(&mut rest, hands, &stage, budget, mark);
        };
        while self.by_hand.len() < hands {
            let start = self.by_hand.len();
            match sections.at(start, hands, self.by_target.len()) {
                Section::Due(length) => {
                    let before = self.by_target.clone();
                    let due = &mut rest.by_ref().take(length);
                    self.count_in_waves(due, length, &stage, budget, mark)?;
                    let gains = self.by_target.iter().zip(before).map(|(now, before)| now - before);
                    sections.note(start, &self.by_hand[start..], gains)?;
                    continue;
                }
                Section::Left(length) => self.by_hand.resize(start + length, 0),
                Section::Noted { by_hand, by_target } => self.add(by_hand, by_target),
            }
            stage.advance(rest.by_ref().take(self.by_hand.len() - start).count() as f64);
            budget.check()?;
        }
        Ok(())
    }

    /// Waves of jobs keep all threads busy.
    fn count_in_waves(
        &mut self,
        rest: &mut dyn Iterator<Item = Places>,
        hands: usize,
        stage: &Stage,
        budget: &Budget,
        mark: MarkHits,
    ) -> Limited<()> {
        /// Several jobs for each thread even out slow and quick hands.
        const JOBS_PER_THREAD: usize = 4;
        const FEWEST_WAVES: usize = 8;
        /// A job's counts must fit a byte.
        const MOST_HANDS_PER_JOB: usize = 255;
        /// Counting this many flags takes as long as combining one pair.
        const FLAGS_PER_PAIR: usize = 16;
        let jobs_per_wave = JOBS_PER_THREAD * budget.threads().count();
        let hands_per_job = (hands / (FEWEST_WAVES * jobs_per_wave)).clamp(1, MOST_HANDS_PER_JOB);
        // Each job has a flag and a count for every target.
        let _lease =
            budget.lease(jobs_per_wave * self.by_target.len() * size_of::<(bool, u8)>())?;
        loop {
            let wave: Vec<Places> = rest.take(hands_per_job * jobs_per_wave).collect();
            let jobs: Vec<&[Places]> = wave.chunks(hands_per_job).collect();
            if jobs.is_empty() {
                return Ok(());
            }
            let counts = budget.threads().map(jobs.len(), |job| -> Limited<_> {
                let mut hits = TargetFlags::new(&self.targets);
                let mut by_hand = Vec::new();
                let mut by_target = vec![0u8; self.by_target.len()];
                for hand in jobs[job] {
                    hits.flags().fill(false);
                    mark(hand, &mut hits)?;
                    by_hand.push(hits.count());
                    by_target
                        .iter_mut()
                        .zip(&*hits.flags())
                        .for_each(|(n, &hit)| *n += u8::from(hit));
                    budget.spend_on_chores(by_target.len() / FLAGS_PER_PAIR)?;
                }
                stage.advance(jobs[job].len() as f64);
                Ok((by_hand, by_target))
            });
            for counts in counts {
                let (by_hand, by_target) = counts?;
                self.add(by_hand, by_target);
            }
        }
    }

    fn add(&mut self, by_hand: Vec<u32>, by_target: Vec<impl Into<u64>>) {
        self.by_hand.extend(by_hand);
        self.by_target.iter_mut().zip(by_target).for_each(|(sum, count)| *sum += count.into());
    }
}

/// The number of hands, the way to count, and the cost of a hand. Refuses a census that is past the
/// limits, or that would take hours unless it `may_last`.
fn admit(
    deck: &Deck,
    size: usize,
    targets: &RangeInclusive<i64>,
    rules: Rules,
    may_last: bool,
    budget: &Budget,
) -> Result<(usize, Counting, Estimate), Error> {
    const MOST_TARGETS: u128 = 1_000_000;
    const MOST_HANDS: usize = 1_000_000_000;
    const PATIENCE_SECONDS: f64 = 3600.0;

    let reserve = |bytes| budget.lease(bytes).map(drop);
    let hands = Numbering::new(deck, size, rules.is_in_order(), reserve)?.count().clone();
    let count = range_len(targets)?;
    let too_large = |why: String| {
        bad_input!(
            "this census is too large to finish: {hands} hands and {count} targets make {} puzzles, {why}",
            &hands * count
        )
    };
    let hands =
        usize::try_from(&hands).ok().filter(|&hands| hands <= MOST_HANDS && count <= MOST_TARGETS);
    let hands = hands.ok_or_else(|| {
        too_large(format!("and the limits are {MOST_HANDS} hands and {MOST_TARGETS} targets"))
    })?;

    let (counting, per_hand) = plan::census::choose(deck, size, targets, rules, budget)?;
    let seconds = per_hand.time().as_secs_f64() * hands as f64;
    if !may_last
        && seconds
            > budget.chosen_time().map_or(0.0, |time| time.as_secs_f64()).max(PATIENCE_SECONDS)
    {
        let hours = seconds / 3600.0;
        return Err(too_large(format!(
            "about {hours:.0} hours on one core; set a time limit above that to run it anyway"
        )));
    }
    Ok((hands, counting, per_hand))
}
