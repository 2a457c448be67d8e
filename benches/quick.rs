//! Every benchmark that fits a few minutes: `cargo bench [-- FILTER]`.

mod works;

use std::cell::LazyCell;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};

fn quick(criterion: &mut Criterion) {
    for work in works::all().into_iter().filter(|work| !work.is_long) {
        // Nothing is prepared or compiled for a work that the filter leaves out.
        let run = LazyCell::new(work.prepare);
        criterion.benchmark_group(work.name).sampling_mode(SamplingMode::Flat).bench_function(
            work.method,
            |bencher| {
                let run = &*run;
                bencher.iter_custom(|repeats| works::time(run, repeats) / work.items)
            },
        );
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(700));
    targets = quick
}
criterion_main!(benches);
