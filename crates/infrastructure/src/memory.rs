//! How much memory the process may use, and how much of that is left for cells.

#[cfg(target_os = "linux")]
mod cgroup;
mod ulimits;

use sysinfo::{
    MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System,
};

pub use ulimits::Ulimits;

/// Stands in for the machine's memory where that cannot be learned.
const ASSUMED_MACHINE: u64 = 4 << 30;

/// Stands in for the resident memory where that cannot be learned.
const ASSUMED_RESIDENT: u64 = 8 << 20;

/// For buffers, stacks, and code that has yet to be paged in.
const HEADROOM: u64 = 4 << 20;

/// Half of the least of the machine's memory, the cgroup's limits and the shell's.
#[must_use]
pub fn default_limit() -> u64 {
    let cgroup = about_this_process(|process| Some(process.cgroup_limits()?.total_memory));
    #[cfg(target_os = "linux")]
    let cgroup = cgroup.into_iter().chain(cgroup::throttling_limit()).min();
    [cgroup, Ulimits::of_this_process().least()].into_iter().flatten().fold(machine(), u64::min) / 2
}

/// The bytes that the program takes before it holds any cells.
#[must_use]
pub fn baseline() -> u64 {
    about_this_process(|process| Some(process.memory())).unwrap_or(ASSUMED_RESIDENT) + HEADROOM
}

fn machine() -> u64 {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let total = System::new_with_specifics(ram).ok().map(|system| system.total_memory());
    total.filter(|&bytes| bytes > 0).unwrap_or(ASSUMED_MACHINE)
}

fn about_this_process(fact: impl FnOnce(&Process) -> Option<u64>) -> Option<u64> {
    let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
    let _ = system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    fact(system.process(pid)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_process_is_measured_and_leaves_room_for_cells() {
        let resident = about_this_process(|process| Some(process.memory())).unwrap();
        assert!(resident > 0 && baseline() < default_limit() && default_limit() <= machine() / 2);
    }
}
