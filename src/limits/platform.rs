//! The one seam to what a web page lacks: threads, the machine's memory, files and a fine clock.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

pub(crate) use system::{Threads, total_memory};

/// A web page keeps no checkpoint, and loads sooner without the code for one.
pub(super) const HAS_CHECKPOINTS: bool = cfg!(not(target_family = "wasm"));

/// A browser's clock is coarse, and cannot time anything shorter.
pub(crate) const SHORTEST_TIMED: Duration =
    if cfg!(target_family = "wasm") { Duration::from_millis(8) } else { Duration::ZERO };

/// Frees a store of so many big numbers on another thread, if they are many. Millions take seconds,
/// which a search that has run out of time must not wait for.
#[inline]
pub(crate) fn free_if_slow<T: Default + Send + 'static>(numbers: usize, store: &mut T) {
    const SLOW_TO_FREE: usize = 1 << 17;
    if numbers > SLOW_TO_FREE {
        system::free_in_background(Box::new(std::mem::take(store)));
    }
}

/// Locks a mutex, even if another thread has panicked with it.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Threads {
    /// The results of `job` for `0..count`, in order. After a failure, no further job is begun.
    pub(crate) fn try_map<T: Send, E: Send + Sync + Copy>(
        &self,
        count: usize,
        job: impl Fn(usize) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let failure = OnceLock::new();
        let results = self.map(count, |index| match failure.get() {
            Some(&failure) => Err(failure),
            None => job(index).map_err(|error| *failure.get_or_init(|| error)),
        });
        results.into_iter().collect()
    }

    /// The first `Some` that `job` gives for `0..count`, whichever thread finds one first.
    ///
    /// Jobs are handed out in order, so an early answer costs no more than it does on one thread.
    pub(crate) fn first<T: Send>(
        &self,
        count: usize,
        job: impl Fn(usize) -> Option<T> + Sync,
    ) -> Option<T> {
        let next = AtomicUsize::new(0);
        let found = Mutex::new(Vec::new());
        self.map(self.count().min(count), |_| {
            let mut jobs = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&index| index < count);
            if let Some(answer) = jobs.find_map(|index| Some((index, job(index)?))) {
                next.fetch_max(count, Relaxed);
                lock(&found).push(answer);
            }
        });
        let found = found.into_inner().unwrap_or_else(PoisonError::into_inner);
        found.into_iter().min_by_key(|(index, _)| *index).map(|(_, answer)| answer)
    }
}

#[cfg(not(target_family = "wasm"))]
mod system {
    use std::sync::{LazyLock, Mutex, OnceLock};

    use rayon::prelude::*;

    use super::lock;
    use crate::limits::{cgroup, slurm};

    /// The bytes that `ulimit -v` and `ulimit -d` allow. Past them, an allocation aborts.
    static PROCESS_LIMIT: LazyLock<u64> = LazyLock::new(|| {
        #[cfg(target_os = "linux")]
        let limits =
            [rlimit::Resource::AS, rlimit::Resource::DATA].map(|resource| resource.get_soft().ok());
        #[cfg(not(target_os = "linux"))]
        let limits = [None];
        limits.into_iter().flatten().min().unwrap_or(u64::MAX)
    });

    /// A pool that starts on first use. It is never rayon's global one, which a forked process
    /// would inherit without its threads.
    #[derive(Debug, Default)]
    pub(crate) struct Threads {
        /// Zero means one for each core.
        wanted: usize,
        pool: OnceLock<Option<rayon::ThreadPool>>,
    }

    impl Threads {
        pub(crate) const fn new(wanted: usize) -> Threads {
            const MOST: usize = 256;
            Threads { wanted: if wanted < MOST { wanted } else { MOST }, pool: OnceLock::new() }
        }

        pub(crate) fn unstarted(&self) -> Threads {
            Threads::new(self.wanted)
        }

        pub(crate) fn count(&self) -> usize {
            static CORES: LazyLock<usize> = LazyLock::new(|| {
                let cores = std::thread::available_parallelism().map_or(1, usize::from);
                slurm::cores().map_or(cores, |granted| granted.min(cores as u64) as usize)
            });
            /// The allocator reserves up to 128 MB of addresses for a thread.
            const ADDRESSES_PER_THREAD: u64 = 512 << 20;
            let room = usize::try_from(*PROCESS_LIMIT / ADDRESSES_PER_THREAD).unwrap_or(usize::MAX);
            if self.wanted == 0 { *CORES } else { self.wanted }.min(room.max(1))
        }

        /// The results of `job` for `0..count`, in order.
        pub(crate) fn map<T: Send>(&self, count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
            let Some(pool) = (count > 1).then(|| self.pool()).flatten() else {
                return (0..count).map(job).collect();
            };
            let results: Vec<Mutex<Option<T>>> = (0..count).map(|_| Mutex::new(None)).collect();
            run_each(pool, count, &|index| *lock(&results[index]) = Some(job(index)));
            results.iter().filter_map(|result| lock(result).take()).collect()
        }

        /// `None` for one thread, or if no other can be started.
        fn pool(&self) -> Option<&rayon::ThreadPool> {
            let start = || rayon::ThreadPoolBuilder::new().num_threads(self.count()).build().ok();
            if self.count() > 1 { self.pool.get_or_init(start).as_ref() } else { None }
        }
    }

    /// It is not generic, so that rayon's machinery is compiled once and not for each job.
    fn run_each(pool: &rayon::ThreadPool, count: usize, job: &(dyn Fn(usize) + Sync)) {
        pool.install(|| (0..count).into_par_iter().for_each(job));
    }

    /// The bytes of memory that this process may use, within the caps of its control group and its job.
    pub(crate) fn total_memory() -> usize {
        static TOTAL: LazyLock<u64> = LazyLock::new(|| {
            let mut system = sysinfo::System::new();
            system.refresh_memory();
            let total = Some(system.total_memory()).filter(|&total| total > 0).unwrap_or(4 << 30);
            [cgroup::memory_cap(), slurm::memory_cap()].into_iter().flatten().fold(total, u64::min)
        });
        usize::try_from((*TOTAL).min(*PROCESS_LIMIT)).unwrap_or(usize::MAX)
    }

    /// Drops a value on another thread, or on this one if none can be started.
    pub(super) fn free_in_background(value: Box<dyn Send>) {
        drop(std::thread::Builder::new().spawn(move || drop(value)));
    }
}

#[cfg(target_family = "wasm")]
mod system {
    #[derive(Debug, Default)]
    pub(crate) struct Threads;

    impl Threads {
        pub(crate) const fn new(_wanted: usize) -> Threads {
            Threads
        }

        pub(crate) fn unstarted(&self) -> Threads {
            Threads
        }

        pub(crate) fn count(&self) -> usize {
            1
        }

        pub(crate) fn map<T: Send>(&self, count: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
            (0..count).map(job).collect()
        }
    }

    /// What a browser tab can be trusted to get, even on a phone.
    pub(crate) fn total_memory() -> usize {
        1 << 30
    }

    pub(super) fn free_in_background(_value: Box<dyn Send>) {}
}
