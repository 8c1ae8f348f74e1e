//! A cgroup's `memory.high`, above which the kernel slows a process to a crawl.

use std::fs;
use std::path::Path;

use procfs::process::Process;

/// The least that this process's group or any group around it sets.
pub fn throttling_limit() -> Option<u64> {
    let process = Process::myself().ok()?;
    let group = process.cgroups().ok()?.into_iter().find(|group| group.hierarchy == 0)?;
    let mounts = process.mountinfo().ok()?.into_iter().filter(|mount| mount.fs_type == "cgroup2");
    let limits = mounts.filter_map(|mount| {
        let group = Path::new(&group.pathname).strip_prefix(&mount.root).ok()?;
        least_around(&mount.mount_point, group)
    });
    limits.min()
}

fn least_around(mount_point: &Path, group: &Path) -> Option<u64> {
    let limit = |group| fs::read_to_string(mount_point.join(group).join("memory.high")).ok();
    group.ancestors().filter_map(|group| limit(group)?.trim().parse().ok()).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_counts_and_max_is_no_limit() {
        let mount = tempfile::tempdir().unwrap();
        for (group, limit) in [("", "max\n"), ("a", "500\n"), ("a/b", "900\n"), ("c", "max\n")] {
            fs::create_dir_all(mount.path().join(group)).unwrap();
            fs::write(mount.path().join(group).join("memory.high"), limit).unwrap();
        }
        assert_eq!(least_around(mount.path(), Path::new("a/b")), Some(500));
        assert_eq!(least_around(mount.path(), Path::new("c")), None);
    }
}
