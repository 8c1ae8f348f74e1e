//! Telling a pseudo object, whose parts only happen to be close, from a true one.
//!
//! An island is cells within the rule's reach of each other, in one generation or in consecutive ones.
//! The object splits if its islands can be put into groups that each evolve alone as they do together.

use life_domain::{Cell, Coordinates, Orientation, Phase, Rule};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Cells;
use crate::clusters::Sets;
use crate::track::{Track, signed};

/// Catagolue gives up beyond these, and a census must name what it names.
const MAX_ISLANDS: usize = 16;
const MAX_ASSIGNMENTS: usize = 1 << 20;

/// A cell that sees more than one island.
#[derive(PartialEq, Eq, Hash)]
struct Meeting {
    phase: Phase,
    /// The cells in sight, counted from this one, and the island of each.
    seen: Cells,
    islands: Vec<usize>,
}

impl Meeting {
    /// Islands around a cell that lives all reach it, and so are one. Here it must stay dead.
    fn allows(&self, groups: &[usize], rules: &[Rule]) -> bool {
        let mut present = self.islands.iter().fold(0u32, |all, &island| all | 1 << groups[island]);
        while present != 0 {
            let group = present.trailing_zeros() as usize;
            let is_member =
                |at| self.seen.index_of(at).is_some_and(|it| groups[self.islands[it]] == group);
            let seen_at = |at| if is_member(at) { self.seen.cell(at) } else { Cell::DEAD };
            if rules[self.phase.index()].next_cell(Coordinates::default(), seen_at) != Cell::DEAD {
                return false;
            }
            present &= present - 1;
        }
        true
    }
}

/// The first phase, split into the fewest groups, two or more, that do not need each other. Islands
/// are made in the orientation `view`, which must leave the rule as it is.
pub fn split(original: &Track, rules: &[Rule], view: Orientation) -> Option<Vec<Cells>> {
    let turned = (view != Orientation::AS_IT_IS).then(|| original.turned(view));
    let (track, reach) = (turned.as_ref().unwrap_or(original), signed(rules[0].reach()));
    let (islands, count) = islands(track, reach);
    if !(2..=MAX_ISLANDS).contains(&count) {
        return None;
    }
    let meetings = meetings(track, &islands, count, reach);
    let affordable = |&colours: &usize| {
        (0..count)
            .try_fold(MAX_ASSIGNMENTS, |left, _| (left >= colours).then(|| left / colours))
            .is_some()
    };
    let groups = (2..=count).take_while(affordable).find_map(|colours| {
        let mut groups = Vec::new();
        assign(&mut groups, colours, &meetings, rules).then_some(groups)
    })?;
    let (cells, seen) = (&original.phases()[0], &track.phases()[0]);
    let island = |index| seen.index_of(view.apply(cells[index])).map_or(0, |it| islands[0][it]);
    Some(cells.grouped(count, |index| groups[island(index)]))
}

/// The island of each cell of each phase, and how many there are.
fn islands(track: &Track, reach: i64) -> (Vec<Vec<usize>>, usize) {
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
            for dy in -reach..=reach {
                let shift = shift + Coordinates::new(0, dy);
                phase.for_each_near(&phases[other_time], shift, reach, |own, other| {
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
fn meetings(
    track: &Track,
    islands: &[Vec<usize>],
    count: usize,
    reach: i64,
) -> Vec<FxHashSet<Meeting>> {
    let mut meetings: Vec<FxHashSet<Meeting>> = (0..count).map(|_| FxHashSet::default()).collect();
    for (time, (phase, islands)) in track.phases().iter().zip(islands).enumerate() {
        let square =
            || (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| Coordinates::new(x, y)));
        let mut in_sight = FxHashMap::<_, u32>::default();
        for (&cell, island) in phase.iter().zip(islands) {
            square().for_each(|by| *in_sight.entry(cell + by).or_default() |= 1 << island);
        }
        for (place, all) in in_sight.into_iter().filter(|(_, all)| all.count_ones() > 1) {
            let found = || square().filter_map(|by| Some((by, phase.index_of(place + by)?)));
            meetings[all.ilog2() as usize].insert(Meeting {
                phase: track.start().after(time),
                seen: found().map(|(by, _)| (by, phase.cell(place + by))).collect(),
                islands: found().map(|(_, index)| islands[index]).collect(),
            });
        }
    }
    meetings
}

/// Extends `groups`, island by island, to an assignment that uses every colour.
fn assign(
    groups: &mut Vec<usize>,
    colours: usize,
    meetings: &[FxHashSet<Meeting>],
    rules: &[Rule],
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
