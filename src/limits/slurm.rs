//! What Slurm has granted to a job. Only some sites enforce that by a control group.

/// In bytes.
pub(super) fn memory_cap() -> Option<u64> {
    let of_cpus = || Some(variable("SLURM_MEM_PER_CPU")?.saturating_mul(cores().unwrap_or(1)));
    let mebibytes = variable("SLURM_MEM_PER_NODE").or_else(of_cpus)?;
    Some(mebibytes.saturating_mul(1 << 20))
}

pub(super) fn cores() -> Option<u64> {
    variable("SLURM_CPUS_PER_TASK").or_else(|| variable("SLURM_CPUS_ON_NODE"))
}

/// A 0 sets no limit, as in `--mem=0`.
fn variable(name: &str) -> Option<u64> {
    std::env::var(name).ok()?.trim().parse().ok().filter(|&amount| amount > 0)
}
