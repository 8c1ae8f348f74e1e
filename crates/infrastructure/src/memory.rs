//! How much memory the process may use, and how much of that is left for cells.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// Stands in for the machine's memory where that cannot be learned.
const ASSUMED_MACHINE: u64 = 4 << 30;

/// Stands in for the resident memory where that cannot be learned.
const ASSUMED_RESIDENT: u64 = 8 << 20;

/// For buffers, stacks, and code that has yet to be paged in.
const HEADROOM: u64 = 4 << 20;

/// Half of the least of the machine's memory, the cgroup's limit and `ulimit -v`.
#[must_use]
pub fn default_limit() -> u64 {
    let cgroup = fs::read_to_string("/proc/self/cgroup")
        .ok()
        .and_then(|membership| cgroup_limit(&membership, Path::new("/sys/fs/cgroup")));
    [cgroup, address_space_limit()].into_iter().flatten().fold(machine(), u64::min) / 2
}

/// The bytes that the program takes before it holds any cells.
#[must_use]
pub fn baseline() -> u64 {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let resident = status.lines().find_map(|line| {
        line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<u64>().ok()
    });
    resident.map_or(ASSUMED_RESIDENT, |kibibytes| kibibytes << 10) + HEADROOM
}

fn machine() -> u64 {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let total = System::new_with_specifics(ram).ok().map(|system| system.total_memory());
    total.filter(|&bytes| bytes > 0).unwrap_or(ASSUMED_MACHINE)
}

/// The tightest limit on the process's cgroups and those above them, in either version of cgroups.
/// A batch system sets its limit on the job, a few levels above the process.
fn cgroup_limit(membership: &str, root: &Path) -> Option<u64> {
    let limit = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let file = match controllers {
            "" => "memory.max",
            _ if controllers.split(',').any(|name| name == "memory") => "memory.limit_in_bytes",
            _ => return None,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups
            .filter_map(|group| {
                let path = root.join(controllers).join(group).join(file);
                fs::read_to_string(path).ok()?.trim().parse().ok()
            })
            .min()
    };
    membership.lines().filter_map(limit).min()
}

#[cfg(all(unix, not(target_os = "openbsd")))]
fn address_space_limit() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current
}

#[cfg(not(all(unix, not(target_os = "openbsd"))))]
fn address_space_limit() -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(membership: &str, files: &[(&str, &str)], expected: Option<u64>) {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        assert_eq!(cgroup_limit(membership, root.path()), expected);
    }

    #[test]
    fn a_limit_above_the_processs_own_group_counts() {
        let files = [("job/step/memory.max", "max\n"), ("job/memory.max", "500\n")];
        check("0::/job/step\n", &files, Some(500));
        check("0::/elsewhere\n", &files, None);
    }

    #[test]
    fn a_container_finds_its_limit_at_the_root() {
        check("0::/\n", &[("memory.max", "700\n")], Some(700));
        let first_version = "5:cpu:/box\n4:memory:/box\n";
        check(first_version, &[("memory/memory.limit_in_bytes", "900\n")], Some(900));
    }
}
