//! The benchmarks that are too long to sample: `cargo bench --bench long [-- PART_OF_A_NAME]`.
//!
//! Each runs once, and its time is put where criterion puts its own, for `benches/report.py`.

mod works;

use std::path::Path;

fn main() -> std::io::Result<()> {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    for work in works::all() {
        let id = format!("{}/{}", work.name, work.method);
        if !work.is_long || !id.contains(&filter) {
            continue;
        }
        let time = works::time(&(work.prepare)(), 1) / work.items;
        println!("{id}: {time:.2?}");
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("../criterion/{id}/new"));
        let sample = serde_json::json!({ "iters": [1], "times": [time.as_nanos() as f64] });
        std::fs::create_dir_all(&folder)?;
        std::fs::write(folder.join("sample.json"), sample.to_string())?;
    }
    Ok(())
}
