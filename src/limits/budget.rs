//! The time, memory and threads that one search may use, and what it has used so far.

use std::cmp::Ordering;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use super::gauge::{Gauge, Progress};
use super::platform::{self, HAS_CHECKPOINTS, Threads};
use super::shard::Shard;
use crate::error::{Limit, Limited};
use crate::game::{Number, Op, Position, Rules};

/// What a user has asked of every search.
#[derive(Clone, Default)]
pub(crate) struct Limits {
    pub time: Option<Duration>,
    /// When all searches end, however long each may take by itself.
    pub deadline: Option<Instant>,
    pub memory: Option<usize>,
    pub threads: Arc<Threads>,
    /// Those of one search, where the memory limit allows fewer.
    pub search_threads: Option<Arc<Threads>>,
    pub cancel: Option<Arc<AtomicBool>>,
    pub on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    /// Set where there is a checkpoint.
    pub shard: Option<Arc<Shard>>,
}

impl Limits {
    pub(crate) fn hand_time(&self) -> Duration {
        let seconds = if self.shard.is_some() { u64::MAX } else { 60 };
        self.time.unwrap_or(Duration::from_secs(seconds))
    }

    /// To be called when the threads or the memory limit have changed.
    pub(crate) fn fit_threads_to_memory(&mut self) {
        /// The allocator keeps tens of megabytes that a thread has freed, and no lease counts them.
        const BYTES_PER_THREAD: usize = 256 << 20;
        let fitting = self.memory.map(|bytes| (bytes / BYTES_PER_THREAD).max(1));
        let fewer = fitting.filter(|&fitting| fitting < self.threads.count());
        self.search_threads = fewer.map(|fewer| Arc::new(Threads::new(fewer)));
    }

    /// Limits under which all searches together have what is left of the time of one.
    pub(crate) fn shared_from_now(&self, spent: Duration) -> Limits {
        let deadline = Instant::now().checked_add(self.hand_time().saturating_sub(spent));
        Limits { deadline, ..self.clone() }
    }

    pub(crate) fn is_past_deadline(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }

    pub(crate) fn memory(&self) -> usize {
        self.memory.unwrap_or_else(|| platform::total_memory() / 2)
    }

    #[inline]
    pub(crate) fn check_cancelled(&self) -> Limited<()> {
        match &self.cancel {
            Some(flag) if flag.load(Relaxed) => Err(Limit::Cancelled),
            _ => Ok(()),
        }
    }
}

/// What one search may use, and has used. Opening one is nearly free: small hands never read the clock.
pub(crate) struct Budget<'a> {
    limits: &'a Limits,
    time_limit: Duration,
    /// The limits are checked each time that `work` passes a multiple of two to this power.
    check_shift: u32,
    work: AtomicU64,
    /// The part of `work` that combined no pair of values.
    chores: AtomicU64,
    started: OnceLock<Instant>,
    memory: OnceLock<Arc<AtomicUsize>>,
    gauge: Gauge,
    reports: AtomicU64,
    is_on_one_thread: AtomicBool,
}

impl<'a> Budget<'a> {
    const REPORT_MILLIS: u64 = 100;
    /// 2^14 pairs of machine words take well under a millisecond.
    const WORD_CHECK_SHIFT: u32 = 14;
    /// Arithmetic beyond machine words can be a thousand times slower.
    const BIG_CHECK_SHIFT: u32 = 5;

    /// A budget for one hand, whose cards and target are these numbers.
    #[inline]
    pub(crate) fn new<'n>(
        limits: &'a Limits,
        numbers: impl Iterator<Item = &'n Number>,
        rules: Rules,
    ) -> Self {
        let fits_words = Number::height_bound(numbers) < u64::MAX
            && !rules.allows(Op::Pow)
            && !rules.has_glyphs();
        let check_shift =
            if fits_words { Budget::WORD_CHECK_SHIFT } else { Budget::BIG_CHECK_SHIFT };
        Budget { check_shift, ..Budget::lasting(limits, limits.hand_time()) }
    }

    /// A budget for work on many hands, which has no time limit unless the user set one.
    pub(crate) fn for_many_hands(limits: &'a Limits) -> Self {
        Budget::lasting(limits, limits.time.unwrap_or(Duration::MAX))
    }

    #[inline]
    fn lasting(limits: &'a Limits, time_limit: Duration) -> Self {
        Budget {
            limits,
            time_limit,
            check_shift: Budget::WORD_CHECK_SHIFT,
            work: AtomicU64::new(0),
            chores: AtomicU64::new(0),
            started: OnceLock::new(),
            memory: OnceLock::new(),
            gauge: Gauge::new(limits.on_progress.is_some()),
            reports: AtomicU64::new(0),
            is_on_one_thread: AtomicBool::new(false),
        }
    }

    /// What an answer keeps, for the questions that may be put to it later.
    pub(crate) fn account(&self) -> Account {
        let Limits { time, deadline, memory, cancel, .. } = self.limits;
        let threads = Arc::new(self.threads().unstarted());
        let limits = Limits {
            time: *time,
            deadline: *deadline,
            memory: *memory,
            threads,
            search_threads: None,
            cancel: cancel.clone(),
            on_progress: None,
            shard: None,
        };
        Account { limits, memory: self.memory.get_or_init(Arc::default).clone() }
    }

    /// The same for an answer that is still at work, and so goes on reporting and noting.
    pub(crate) fn account_with_progress(&self) -> Account {
        let mut account = self.account();
        account.limits.on_progress = self.limits.on_progress.clone();
        account.limits.shard = self.limits.shard.clone();
        account
    }

    pub(crate) fn threads(&self) -> &Threads {
        static ONE: Threads = Threads::new(1);
        match &self.limits.search_threads {
            _ if self.is_on_one_thread.load(Relaxed) => &ONE,
            Some(fewer) => fewer,
            None => &self.limits.threads,
        }
    }

    /// Threads take memory each, and must not cost an answer. So work that runs out of it is done
    /// again on one thread, in what is left of the time.
    #[inline]
    pub(crate) fn or_on_one_thread<T, E: From<Limit> + PartialEq>(
        &self,
        mut work: impl FnMut(&Budget) -> Result<T, E>,
    ) -> Result<T, E> {
        loop {
            match work(self) {
                Err(stop) if stop == Limit::Memory.into() && self.threads().count() > 1 => {
                    self.is_on_one_thread.store(true, Relaxed)
                }
                outcome => return outcome,
            }
        }
    }

    #[inline]
    pub(crate) fn shard(&self) -> Option<&Arc<Shard>> {
        self.limits.shard.as_ref().filter(|_| HAS_CHECKPOINTS)
    }

    pub(crate) fn time_limit(&self) -> Duration {
        self.time_limit
    }

    pub(crate) fn memory_limit(&self) -> usize {
        self.limits.memory()
    }

    /// The time limit, if the user set one.
    pub(crate) fn chosen_time(&self) -> Option<Duration> {
        self.limits.time
    }

    /// All that has been spent, in pairs or in what takes as long.
    pub(crate) fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    /// How many pairs of values have been combined.
    pub(crate) fn pairs(&self) -> u64 {
        self.work() - self.chores.load(Relaxed)
    }

    /// Records that so many pairs of values were combined, and now and then checks the limits.
    #[inline]
    pub(crate) fn spend(&self, pairs: usize) -> Limited<()> {
        let before = self.work.fetch_add(pairs as u64, Relaxed);
        let due = (before + pairs as u64) >> self.check_shift != before >> self.check_shift;
        if due { self.check() } else { Ok(()) }
    }

    /// [`spend`](Budget::spend) for work that combines no values, but takes as long as so many pairs.
    #[inline]
    pub(crate) fn spend_on_chores(&self, pairs: usize) -> Limited<()> {
        self.chores.fetch_add(pairs as u64, Relaxed);
        self.spend(pairs)
    }

    /// Looks at the limits before a loop over the splits of so many cards. Where their tables are
    /// empty, the loop counts no work, and so never looks itself.
    #[inline]
    pub(crate) fn check_before_splitting(&self, cards: usize) -> Limited<()> {
        const MANY_CARDS: usize = 10;
        if cards >= MANY_CARDS { self.check() } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn pairs_per_check(&self) -> usize {
        1 << self.check_shift
    }

    /// Sorts in pieces, with a look at the limits between them.
    pub(crate) fn sort<T>(
        &self,
        items: &mut [T],
        order: &impl Fn(&T, &T) -> Ordering,
    ) -> Limited<()> {
        /// Sorting a value costs far less than combining a pair and storing its results.
        const VALUES_PER_PAIR: usize = 32;
        if items.len() > self.pairs_per_check() {
            self.check()?;
        }
        if items.len() <= VALUES_PER_PAIR * self.pairs_per_check() {
            items.sort_unstable_by(order);
            return Ok(());
        }
        let (low, _, high) = items.select_nth_unstable_by(items.len() / 2, order);
        self.sort(low, order)?;
        self.sort(high, order)
    }

    /// Checks the clock and the cancel flag, and reports progress when it is due.
    #[cold]
    pub(crate) fn check(&self) -> Limited<()> {
        let elapsed = self.started.get_or_init(Instant::now).elapsed();
        if let Some(report) = &self.limits.on_progress {
            let due = elapsed.as_millis() as u64 / Budget::REPORT_MILLIS;
            if due > self.reports.load(Relaxed) && due > self.reports.swap(due, Relaxed) {
                report(self.gauge.progress(elapsed, self.work()));
            }
        }
        self.limits.check_cancelled()?;
        let is_over = elapsed >= self.time_limit || self.limits.is_past_deadline();
        if is_over { Err(Limit::Time) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn gauge(&self) -> &Gauge {
        &self.gauge
    }

    /// Whether so many more bytes can be kept for later, and leave half of the memory for work.
    pub(crate) fn has_room_for(&self, bytes: usize) -> bool {
        let used = self.memory.get().map_or(0, |used| used.load(Relaxed));
        !self.exceeds_memory(bytes.saturating_add(used).saturating_mul(2))
    }

    /// Whether half of the memory is in use, so that nothing more should be kept for later.
    pub(crate) fn is_short_of_memory(&self) -> bool {
        !self.has_room_for(0)
    }

    /// Takes memory from the budget until the lease is dropped.
    pub(crate) fn lease(&self, bytes: usize) -> Limited<Lease> {
        let mut lease = Lease::default();
        self.resize(&mut lease, bytes)?;
        Ok(lease)
    }

    /// Makes a lease stand for another amount.
    pub(crate) fn resize(&self, lease: &mut Lease, bytes: usize) -> Limited<()> {
        let used = lease.used.get_or_insert_with(|| self.memory.get_or_init(Arc::default).clone());
        let change = bytes.wrapping_sub(std::mem::replace(&mut lease.bytes, bytes));
        let total = used.fetch_add(change, Relaxed).wrapping_add(change);
        if self.exceeds_memory(total) { Err(Limit::Memory) } else { Ok(()) }
    }

    fn exceeds_memory(&self, bytes: usize) -> bool {
        // Asking the system for its memory takes longer than a small search does.
        const SURELY_THERE: usize = 16 << 20;
        // Left for the program itself, its stacks and the allocator's slack.
        const OVERHEAD: usize = 6 << 20;
        if self.limits.memory.is_none() && bytes < SURELY_THERE {
            return false;
        }
        let limit = self.limits.memory();
        bytes > limit - OVERHEAD.min(limit / 2)
    }
}

/// The limits of a finished search, and the memory that its tables still take.
///
/// It holds on to no running thread. A finished answer's has no callback either, as that may own
/// the end of a channel that someone is waiting on.
pub(crate) struct Account {
    limits: Limits,
    memory: Arc<AtomicUsize>,
}

impl Account {
    /// Asks one more question, with what is left of the time limit. Its threads end with it.
    pub(crate) fn ask<T>(
        &self,
        position: &Position,
        spent: Duration,
        question: impl FnOnce(&Budget) -> Limited<T>,
    ) -> Limited<T> {
        self.limits.check_cancelled()?;
        let limits =
            Limits { threads: Arc::new(self.limits.threads.unstarted()), ..self.limits.clone() };
        let budget = Budget::new(&limits, position.numbers().iter(), position.rules());
        let time_limit = budget.time_limit.saturating_sub(spent);
        if time_limit.is_zero() && !spent.is_zero() {
            return Err(Limit::Time);
        }
        question(&Budget { memory: self.memory.clone().into(), time_limit, ..budget })
    }
}

/// Memory that counts against a budget while this lives.
#[derive(Default)]
pub(crate) struct Lease {
    used: Option<Arc<AtomicUsize>>,
    bytes: usize,
}

impl Drop for Lease {
    #[inline]
    fn drop(&mut self) {
        if let Some(used) = &self.used {
            used.fetch_sub(self.bytes, Relaxed);
        }
    }
}
