//! The way back. Life cannot run in reverse, so a past generation is computed anew from the last
//! world that was kept before it.

use std::cmp::Ordering;

use life_domain::World;
use num_bigint::BigUint;

const MAX_EDITS: usize = 64;
const MAX_CHECKPOINTS: usize = 512;

/// Names an edit. Worlds of one revision follow from each other by the rule alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Revision(u64);

impl Revision {
    pub fn advance(&mut self) -> Self {
        self.0 += 1;
        *self
    }
}

/// Differs whenever the cells may, so that what was worked out from them can be kept until then.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellsId {
    pub revision: Revision,
    pub generation: BigUint,
    pub is_lifted: bool,
}

/// A world, and what it costs to keep.
#[derive(Clone)]
pub struct Snapshot {
    pub world: World,
    pub revision: Revision,
    pub bytes: u64,
}

impl Snapshot {
    pub fn new(world: World, revision: Revision) -> Self {
        Self { bytes: world.pattern.bytes(), world, revision }
    }

    pub fn generation(&self) -> &BigUint {
        &self.world.generation
    }
}

fn bytes(snapshots: &[Snapshot]) -> u64 {
    snapshots.iter().map(|snapshot| snapshot.bytes).sum()
}

fn last_until<'a>(snapshots: &'a [Snapshot], generation: &BigUint) -> Option<&'a Snapshot> {
    snapshots.iter().rfind(|snapshot| snapshot.generation() <= generation)
}

/// The worlds that the user made, which no computation could bring back.
#[derive(Clone)]
pub struct EditLog {
    start: Snapshot,
    /// By generation, with none left out after the first. The present may lie before the last.
    edits: Vec<Snapshot>,
    /// It may have been left behind by a restart.
    last_made: Revision,
}

impl EditLog {
    pub fn starting(start: &Snapshot) -> Self {
        Self { start: start.clone(), edits: vec![start.clone()], last_made: start.revision }
    }

    /// `edits` begin with the start, unless some are forgotten.
    pub fn of(start: Snapshot, edits: Vec<Snapshot>) -> Self {
        Self { last_made: edits.last().unwrap_or(&start).revision, start, edits }
    }

    pub fn edits(&self) -> &[Snapshot] {
        &self.edits
    }

    pub fn restarted(&self) -> Self {
        Self { last_made: self.last_made, ..Self::starting(&self.start) }
    }

    pub fn last_made(&self) -> Revision {
        self.last_made
    }

    pub fn last_edit(&self) -> &Snapshot {
        self.edits.last().unwrap_or(&self.start)
    }

    pub fn last_edited(&self) -> &BigUint {
        self.last_edit().generation()
    }

    /// The generation of the first edit that only one of the two has, forgotten ones apart.
    pub fn parting_from<'a>(&'a self, other: &'a Self) -> Option<&'a BigUint> {
        let oldest = self.edits.first()?.revision.max(other.edits.first()?.revision);
        let has =
            |log: &Self, edit: &Snapshot| log.edits.iter().any(|it| it.revision == edit.revision);
        let all = self.edits.iter().chain(&other.edits).filter(|edit| edit.revision >= oldest);
        all.filter(|edit| !has(self, edit) || !has(other, edit)).map(Snapshot::generation).min()
    }

    pub fn start(&self) -> &Snapshot {
        &self.start
    }

    pub fn bytes(&self) -> u64 {
        self.start.bytes + bytes(&self.edits)
    }

    /// Edits at later generations are forgotten, since they were made in another world.
    pub fn record(&mut self, edit: &Snapshot, max_bytes: u64) {
        if edit.generation() <= self.start.generation() {
            self.start = edit.clone();
        }
        self.edits.retain(|earlier| earlier.generation() < edit.generation());
        self.edits.push(edit.clone());
        self.last_made = edit.revision;
        while self.edits.len() > MAX_EDITS || self.edits.len() > 1 && self.bytes() > max_bytes {
            self.edits.remove(0);
        }
    }

    /// The edit that a generation follows from, if it is still known.
    pub fn origin_of(&self, generation: &BigUint) -> Option<&Snapshot> {
        last_until(&self.edits, generation)
    }
}

/// Worlds that were passed on the way, which only save time. The older, the sparser.
pub struct Checkpoints {
    passed: Vec<Snapshot>,
    max_bytes: u64,
}

impl Checkpoints {
    pub fn new(max_bytes: u64) -> Self {
        Self { passed: Vec::new(), max_bytes }
    }

    pub fn record(&mut self, snapshot: Snapshot) {
        // Later worlds of the same revision stay, for the way forth along the timeline.
        self.passed.retain(|other| match other.generation().cmp(snapshot.generation()) {
            Ordering::Less => true,
            Ordering::Equal => false,
            Ordering::Greater => other.revision == snapshot.revision,
        });
        let place = self.passed.partition_point(|other| other.generation() < snapshot.generation());
        self.passed.insert(place, snapshot);
        while self.passed.len() > MAX_CHECKPOINTS || bytes(&self.passed) > self.max_bytes {
            let older_half = self.passed.len().div_ceil(2);
            let mut places = 0..;
            self.passed.retain(|_| places.next().is_some_and(|i| i >= older_half || i % 2 == 1));
        }
    }

    /// The best place to start from, for a generation that follows from `origin`.
    pub fn nearest<'a>(&'a self, origin: &'a Snapshot, generation: &BigUint) -> &'a Snapshot {
        let kept = last_until(&self.passed, generation);
        kept.filter(|kept| kept.revision == origin.revision).unwrap_or(origin)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use life_application::fixtures::glider;

    fn at(generation: u32) -> Snapshot {
        let world = World { generation: generation.into(), ..glider() };
        Snapshot { world, revision: Revision::default(), bytes: 100 }
    }

    #[test]
    fn checkpoints_keep_to_their_memory_and_favour_the_recent() {
        let mut checkpoints = Checkpoints::new(2000);
        for generation in 1..=1000 {
            checkpoints.record(at(generation));
            assert!(bytes(&checkpoints.passed) <= 2000);
        }
        assert_eq!(*checkpoints.nearest(&at(0), &995u32.into()).generation(), 995u32.into());
    }

    #[test]
    fn a_world_larger_than_the_memory_is_not_kept() {
        let mut checkpoints = Checkpoints::new(99);
        checkpoints.record(at(1));
        assert!(checkpoints.passed.is_empty());
    }

    #[test]
    fn a_generation_behind_a_forgotten_edit_is_unknown_but_the_start_stays() {
        let mut edit_log = EditLog::starting(&at(0));
        for generation in [10, 20, 30] {
            edit_log.record(&at(generation), 300);
        }
        assert!(edit_log.origin_of(&15u8.into()).is_none());
        assert_eq!(*edit_log.origin_of(&25u8.into()).unwrap().generation(), 20u8.into());
        assert_eq!(*edit_log.start().generation(), BigUint::ZERO);
    }
}
