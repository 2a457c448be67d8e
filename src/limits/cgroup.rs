//! The cap that Linux puts on a process's memory in a container, a Slurm job or a systemd unit.

use std::fs::read_to_string;
use std::path::Path;

/// The lowest cap on this process's control group and on the groups above it.
pub(super) fn memory_cap() -> Option<u64> {
    lowest_cap(&read_to_string("/proc/self/cgroup").ok()?, Path::new("/sys/fs/cgroup"))
}

/// Each line of `groups` is `id:controllers:path`. Version 2 has one line, with no controllers.
fn lowest_cap(groups: &str, mount: &Path) -> Option<u64> {
    let cap_of = |line: &str| {
        let (controllers, path) = line.split_once(':')?.1.split_once(':')?;
        let (root, file) = match controllers {
            "" => (mount.to_owned(), "memory.max"),
            _ if controllers.split(',').any(|controller| controller == "memory") => {
                (mount.join(controllers), "memory.limit_in_bytes")
            }
            _ => return None,
        };
        // A group without a cap says `max`. A container may see only the topmost folder.
        let read =
            |group: &Path| read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok();
        Path::new(path.trim_start_matches('/')).ancestors().filter_map(read).min()
    };
    groups.lines().filter_map(cap_of).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_cap_above_a_process_counts() {
        let mount = std::env::temp_dir().join(format!("make24-cgroups-{}", std::process::id()));
        for (file, cap) in [
            ("slurm/memory.max", "9000"),
            ("slurm/job/memory.max", "4000"),
            ("slurm/job/step/memory.max", "max"),
            ("memory/memory.limit_in_bytes", "9223372036854771712"),
            ("memory/unit/memory.limit_in_bytes", "700"),
        ] {
            std::fs::create_dir_all(mount.join(file).parent().unwrap()).unwrap();
            std::fs::write(mount.join(file), format!("{cap}\n")).unwrap();
        }
        let groups = [
            "0::/slurm/job/step\n",
            "0::/slurm/other",
            "5:cpu:/slurm\n4:memory:/unit\n0::/\n",
            "0::/",
            "",
        ];
        let caps = groups.map(|groups| lowest_cap(groups, &mount));
        std::fs::remove_dir_all(&mount).unwrap();
        assert_eq!(caps, [Some(4000), Some(9000), Some(700), None, None]);
    }
}
