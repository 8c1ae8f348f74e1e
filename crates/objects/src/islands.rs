//! Telling a pseudo object, whose parts only happen to be close, from a true one.
//!
//! An island is cells that touch, in one generation or in consecutive ones. The object splits if
//! its islands can be put into groups that each evolve alone as they do together.

use life_domain::{Coordinates, Phase, TwoStateRule};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::Cells;
use crate::clusters::Sets;
use crate::track::Track;

/// Catagolue gives up beyond these, and a census must name what it names.
const MAX_ISLANDS: usize = 16;
const MAX_ASSIGNMENTS: usize = 1 << 20;

/// A cell that sees more than one island.
#[derive(PartialEq, Eq, Hash)]
struct Meeting {
    phase: Phase,
    /// Each island in sight, in order, with its part of the neighbourhood's index.
    seen: Vec<(usize, usize)>,
}

impl Meeting {
    /// Islands around a cell that lives all touch it, and so are one. Here it must stay dead.
    fn allows(&self, groups: &[usize], rules: &[TwoStateRule]) -> bool {
        self.seen.iter().all(|&(island, _)| {
            let together = self.seen.iter().filter(|&&(other, _)| groups[other] == groups[island]);
            !rules[self.phase.index()].lives(together.map(|&(_, bits)| bits).sum())
        })
    }
}

/// The first phase, split into the fewest groups, two or more, that do not need each other.
pub fn split(track: &Track, rules: &[TwoStateRule]) -> Option<Vec<Cells>> {
    let (islands, count) = islands(track);
    if !(2..=MAX_ISLANDS).contains(&count) {
        return None;
    }
    let meetings = meetings(track, &islands, count);
    let affordable = |&colours: &usize| {
        (0..count)
            .try_fold(MAX_ASSIGNMENTS, |left, _| (left >= colours).then(|| left / colours))
            .is_some()
    };
    let groups = (2..=count).take_while(affordable).find_map(|colours| {
        let mut groups = Vec::new();
        assign(&mut groups, colours, &meetings, rules).then_some(groups)
    })?;
    Some(track.phases()[0].grouped(count, |index| groups[islands[0][index]]))
}

/// The island of each cell of each phase, and how many there are.
fn islands(track: &Track) -> (Vec<Vec<usize>>, usize) {
    let phases = track.phases();
    let starts =
        phases.iter().scan(0, |total, phase| Some(std::mem::replace(total, *total + phase.len())));
    let starts: Vec<usize> = starts.collect();
    let mut sets = Sets::new(phases.iter().map(|phase| phase.len()).sum());
    for (time, phase) in phases.iter().enumerate() {
        let next = (time + 1) % phases.len();
        let back = if next == 0 {
            Coordinates::new(-track.shift().x, -track.shift().y)
        } else {
            Coordinates::default()
        };
        for (other_time, shift) in [(time, Coordinates::default()), (next, back)] {
            for dy in -1..=1 {
                let shift = shift + Coordinates::new(0, dy);
                phase.for_each_near(&phases[other_time], shift, 1, |own, other| {
                    sets.join(starts[time] + own, starts[other_time] + other);
                });
            }
        }
    }
    let (numbers, count) = sets.numbered();
    (
        phases
            .iter()
            .zip(starts)
            .map(|(phase, start)| numbers[start..start + phase.len()].to_vec())
            .collect(),
        count,
    )
}

/// The meetings, listed under the last island that takes part.
fn meetings(track: &Track, islands: &[Vec<usize>], count: usize) -> Vec<FxHashSet<Meeting>> {
    let mut meetings: Vec<FxHashSet<Meeting>> = (0..count).map(|_| FxHashSet::default()).collect();
    for (time, (phase, islands)) in track.phases().iter().zip(islands).enumerate() {
        let mut views = FxHashMap::with_capacity_and_hasher(5 * phase.len(), FxBuildHasher);
        for (cell, &island) in phase.iter().zip(islands) {
            // The cell is the south-east neighbour of the first of these, which is its lowest bit.
            for (place, bit) in cell.neighbourhood().zip(0..) {
                views.entry(place).or_insert([0u16; MAX_ISLANDS])[island] |= 1 << bit;
            }
        }
        for view in views.values().filter(|view| view.iter().filter(|&&bits| bits != 0).count() > 1)
        {
            let seen = view.iter().map(|&bits| usize::from(bits)).enumerate();
            let seen: Vec<_> = seen.filter(|&(_, bits)| bits != 0).collect();
            if let Some(&(last, _)) = seen.last() {
                meetings[last].insert(Meeting { phase: track.start().after(time), seen });
            }
        }
    }
    meetings
}

/// Extends `groups`, island by island, to an assignment that uses every colour.
fn assign(
    groups: &mut Vec<usize>,
    colours: usize,
    meetings: &[FxHashSet<Meeting>],
    rules: &[TwoStateRule],
) -> bool {
    let used = groups.iter().max().map_or(0, |highest| highest + 1);
    let Some(newly_complete) = meetings.get(groups.len()) else { return used == colours };
    (0..colours.min(used + 1)).any(|colour| {
        groups.push(colour);
        let works = newly_complete.iter().all(|meeting| meeting.allows(groups, rules))
            && assign(groups, colours, meetings, rules);
        if !works {
            groups.pop();
        }
        works
    })
}
