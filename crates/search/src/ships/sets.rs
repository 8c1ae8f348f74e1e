//! The lookahead for narrow strips, which holds every choice for the rows to come as sets.
//!
//! A row's choices are known nearly a period before it is taken. With each goes the set of rows that
//! can lie beneath it. Two such rows give a choice for the same place a generation later, and what
//! can lie beneath that. So these pairs are handed from one generation to the next, and a choice
//! stands only while the two rows beneath the front can have come about through all of them.
#![expect(clippy::inline_always, reason = "it is compiled for each set of vector instructions")]

mod row_set;
mod tables;

use std::ops::Range;

use super::lane::Lane;
use super::path::Path;
use super::strip::Row;
use super::walk::Lookahead;
use row_set::RowSet;
use tables::{Leans, Tables};

/// A larger cache of outcomes is no quicker, as it is further from the processor.
const MOST_CACHE_BYTES: usize = 40 << 20;

#[derive(Clone, Copy)]
struct Choice<const WORDS: usize> {
    row: usize,
    beneath: RowSet<WORDS>,
    /// The choices that it gives a generation later, once those are known.
    becomes: RowSet<WORDS>,
}

pub struct Sets<const WORDS: usize> {
    tables: Tables<WORDS>,
    /// A stack, in which each position has a span.
    choices: Vec<Choice<WORDS>>,
    spans: Vec<Range<usize>>,
    /// For each position: the rows of its choices that still stand.
    standing: Vec<RowSet<WORDS>>,
    /// Earlier values of `standing`, to be put back.
    trail: Vec<(usize, RowSet<WORDS>)>,
    /// For each end of the path: the lengths of `choices` and `trail` before its last row.
    lengths: Vec<(usize, usize)>,
    /// Where each row of the span that is being made is among the choices.
    places: Vec<usize>,
    most_choices: usize,
}

impl<const WORDS: usize> Sets<WORDS> {
    /// Nothing, if it needs more memory.
    pub fn new(lane: &Lane, memory: usize) -> Option<Self> {
        let (length, period, rows) =
            (Path::length(lane), lane.strip.period(), 1 << lane.strip.columns);
        let (most_choices, most_changes) = ((period + 2) * rows, length * (period + 1));
        let stacks = (most_choices + rows) * size_of::<Choice<WORDS>>()
            + (most_changes + length) * size_of::<(usize, RowSet<WORDS>)>();
        let spare = memory.checked_sub(Tables::<WORDS>::bytes(lane) + stacks)?;
        Some(Self {
            tables: Tables::new(lane, spare.min(MOST_CACHE_BYTES)),
            choices: Vec::with_capacity(most_choices + rows),
            spans: vec![0..0; length],
            standing: vec![RowSet::EMPTY; length],
            trail: Vec::with_capacity(most_changes),
            lengths: vec![(0, 0); length],
            places: vec![0; rows],
            most_choices,
        })
    }

    /// Works out the choices for a position, whose row above has just got its next generation.
    #[inline(always)]
    fn open(&mut self, path: &Path, position: usize) -> bool {
        let (lane, period, rows) = (&*path.lane, path.period, &path.rows);
        let (above, source) = (position - period, path.earlier(position));
        let result =
            lane.strip.mirror_if(path.slots[above].later.is_mirrored, rows[path.later(above)]);
        let wanted = self.tables.below(
            lane,
            leans(path, above),
            [rows[above - period], rows[above], result],
        );
        let (middle, lower) = (leans(path, source), leans(path, source + period));
        let turned = |row| lane.strip.mirror_if(path.slots[source].later.is_mirrored, row);
        let (top, start, mut standing) = (rows[source - period], self.choices.len(), RowSet::EMPTY);
        let sources = self.standing[source];
        for number in self.spans[source].clone() {
            let Choice { row, beneath, .. } = self.choices[number];
            if !sources.contains(row) {
                continue;
            }
            let (row, mut becomes) = (row as Row, RowSet::EMPTY);
            let results = wanted & self.tables.outcomes(lane, middle, turned(top), turned(row));
            for result in results.rows() {
                let suiting = self.tables.below(lane, middle, [top, row, turned(result as Row)]);
                let suiting = suiting & &beneath;
                if suiting.is_empty() {
                    continue;
                }
                let mut next = RowSet::EMPTY;
                for under in suiting.rows() {
                    next |= self.tables.outcomes(lane, lower, turned(row), turned(under as Row));
                }
                becomes.insert(result);
                if standing.contains(result) {
                    self.choices[self.places[result]].beneath |= &next;
                } else {
                    standing.insert(result);
                    self.places[result] = self.choices.len();
                    self.choices.push(Choice {
                        row: result,
                        beneath: next,
                        becomes: RowSet::EMPTY,
                    });
                }
            }
            self.choices[number].becomes = becomes;
        }
        (self.spans[position], self.standing[position]) = (start..self.choices.len(), standing);
        start < self.choices.len()
    }

    /// Lets only some of a position's choices stand, and says whether any fell.
    #[inline(always)]
    fn narrow(&mut self, position: usize, rows: RowSet<WORDS>) -> bool {
        let (before, after) = (self.standing[position], rows & &self.standing[position]);
        if after != before {
            self.trail.push((position, before));
            self.standing[position] = after;
        }
        after != before
    }

    /// Drops the choices of later generations that nothing gives any longer.
    #[inline(always)]
    fn narrow_forwards(&mut self, path: &Path, mut position: usize) {
        while is_open(path, path.later(position), path.end - 1) {
            let mut given = RowSet::EMPTY;
            for choice in &self.choices[self.spans[position].clone()] {
                if self.standing[position].contains(choice.row) {
                    given |= &choice.becomes;
                }
            }
            position = path.later(position);
            if !self.narrow(position, given) {
                return;
            }
        }
    }

    /// Drops the choices of earlier generations that give nothing any longer.
    #[inline(always)]
    fn narrow_backwards(&mut self, path: &Path, mut position: usize) {
        while path.earlier(position) >= path.end {
            let (wanted, mut giving) = (self.standing[position], RowSet::EMPTY);
            position = path.earlier(position);
            for choice in &self.choices[self.spans[position].clone()] {
                if !(wanted & &choice.becomes).is_empty() {
                    giving.insert(choice.row);
                }
            }
            if !self.narrow(position, giving) {
                return;
            }
        }
    }
}

#[inline(always)]
fn leans(path: &Path, position: usize) -> Leans {
    [path.slots[position].lean, path.slots[position + path.period].lean]
}

/// Whether the rows before `end` are enough to give a position its choices.
#[inline(always)]
fn is_open(path: &Path, position: usize, end: usize) -> bool {
    path.later(position - path.period) < end
}

#[expect(clippy::cast_possible_truncation, reason = "sets are for narrow rows")]
impl<const WORDS: usize> Lookahead for Sets<WORDS> {
    #[inline(always)]
    fn start(&mut self, path: &Path) {
        self.choices.clear();
        self.trail.clear();
        for position in path.end - path.period..path.end {
            // Only a row whose next generation is still to come is asked what it gives.
            if path.later(position) >= path.end {
                let (row, first) = (path.rows[position] as usize, self.choices.len());
                self.choices.push(Choice { row, beneath: RowSet::FULL, becomes: RowSet::EMPTY });
                (self.spans[position], self.standing[position]) =
                    (first..first + 1, RowSet::of(row));
            }
        }
        for position in (path.end..path.end + path.period).filter(|&it| is_open(path, it, path.end))
        {
            self.open(path, position);
            self.narrow_backwards(path, position);
        }
    }

    #[inline(always)]
    fn next_row(&mut self, path: &Path, mut least: Row) -> Option<Row> {
        let fixed = path.fixed()?;
        loop {
            let row = self.standing[path.end].first_from(least as usize)? as Row;
            if fixed.allows(row) {
                return Some(row);
            }
            least = row + 1;
        }
    }

    #[inline(always)]
    fn enter(&mut self, path: &Path) -> bool {
        let position = path.end - 1;
        self.lengths[path.end] = (self.choices.len(), self.trail.len());
        if self.narrow(position, RowSet::of(path.rows[position] as usize)) {
            self.narrow_forwards(path, position);
        }
        let opened = path.earlier(position) + path.period;
        let has_choices = self.open(path, opened);
        if has_choices {
            self.narrow_backwards(path, opened);
        }
        has_choices
    }

    #[inline(always)]
    fn leave(&mut self, path: &Path) {
        let (choices, changes) = self.lengths[path.end];
        self.choices.truncate(choices);
        for &(position, rows) in self.trail[changes..].iter().rev() {
            self.standing[position] = rows;
        }
        self.trail.truncate(changes);
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        self.choices.len() > self.most_choices
    }
}
