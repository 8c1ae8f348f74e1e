//! What recent dead ends have taught: lists of literals of which one must hold.
//!
//! As in Chaff, a lesson is looked at only when one of its first two literals fails.

use super::trail::{Literal, Reason, Trail};
use crate::problem::Variable;

/// After so many new lessons, those that have been of no use meanwhile are dropped.
const LESSONS_AT_ONCE: usize = 200;

/// A lesson's literals follow its length, and whether it has been of use.
const HEAD: usize = 2;

/// Where a lesson starts, and a literal whose holding makes it idle.
type Watch = (u32, Literal);

pub struct Lessons {
    words: Vec<u32>,
    /// For each literal.
    watches: Vec<Vec<Watch>>,
    new: usize,
    spare: Vec<Variable>,
}

#[expect(clippy::cast_possible_truncation, reason = "lessons are few")]
impl Lessons {
    pub fn new(variables: Variable) -> Self {
        let watches = vec![Vec::new(); 2 * variables as usize];
        Self { words: Vec::new(), watches, new: 0, spare: Vec::new() }
    }

    /// An empty list for `add`.
    pub fn draft(&mut self) -> Vec<Variable> {
        std::mem::take(&mut self.spare)
    }

    /// Adds that these variables cannot all have their present values. Gives the reason for the last
    /// one's other value, and the number of guesses after which that follows.
    pub fn add(
        &mut self,
        last: Variable,
        mut older: Vec<Variable>,
        trail: &Trail,
    ) -> (Reason, usize) {
        let latest = (0..older.len()).max_by_key(|&it| trail.level_of(older[it]));
        let lesson = latest.map_or((Reason::None, 0), |latest| {
            older.swap(0, latest);
            let start = self.words.len();
            self.words.extend([older.len() as u32 + 1, 0, trail.opposite(last)]);
            self.words.extend(older.iter().map(|&it| trail.opposite(it)));
            self.watch(start);
            (Reason::Lesson(start as u32), trail.level_of(older[0]))
        });
        older.clear();
        (self.spare, self.new) = (older, self.new + 1);
        lesson
    }

    fn watch(&mut self, start: usize) {
        let [one, other] = [self.words[start + HEAD], self.words[start + HEAD + 1]];
        self.watches[one as usize].push((start as u32, other));
        self.watches[other as usize].push((start as u32, one));
    }

    #[inline]
    fn literals(&mut self, start: u32) -> &mut [Literal] {
        let length = self.words[start as usize] as usize;
        &mut self.words[start as usize + HEAD..][..length]
    }

    /// Sets what follows from a variable's value, or else gives the lesson that it breaks.
    #[inline]
    pub fn follow(&mut self, variable: Variable, trail: &mut Trail) -> Result<(), Reason> {
        let failed = trail.opposite(variable);
        let (mut watches, mut index) = (std::mem::take(&mut self.watches[failed as usize]), 0);
        let mut result = Ok(());
        while let Some(&(start, guard)) = watches.get(index) {
            index += 1;
            if trail.holds(guard) == Some(true) {
                continue;
            }
            let ([first, second], rest) =
                self.literals(start).split_first_chunk_mut().expect("it has two");
            let other = *first ^ *second ^ failed;
            watches[index - 1].1 = other;
            if trail.holds(other) == Some(true) {
                continue;
            }
            if let Some(open) = rest.iter_mut().find(|it| trail.holds(**it) != Some(false)) {
                let open = std::mem::replace(open, failed);
                (*first, *second, index) = (other, open, index - 1);
                self.watches[open as usize].push(watches.swap_remove(index));
            } else if trail.holds(other).is_none() {
                trail.set(other / 2, other % 2 == 1, Reason::Lesson(start));
            } else {
                result = Err(Reason::Lesson(start));
                break;
            }
        }
        self.watches[failed as usize] = watches;
        result
    }

    #[inline]
    pub fn explain(&mut self, start: u32, name: impl FnMut(Variable)) {
        self.words[start as usize + 1] = 1;
        self.literals(start).iter().map(|literal| literal / 2).for_each(name);
    }

    /// Now and then drops the lessons that have been of no use, and are no value's reason.
    pub fn keep_few(&mut self, trail: &mut Trail) {
        if self.new < LESSONS_AT_ONCE {
            return;
        }
        let (mut start, mut end) = (0, 0);
        while let Some(&[length, was_used, one, other]) = self.words[start..].first_chunk() {
            let (size, reason) = (HEAD + length as usize, Reason::Lesson(start as u32));
            let is_given =
                |&it: &Literal| trail.holds(it) == Some(true) && trail.reason(it / 2) == reason;
            let given = [one, other].into_iter().find(is_given);
            self.watches[one as usize].clear();
            self.watches[other as usize].clear();
            if was_used == 1 || given.is_some() {
                if let Some(literal) = given {
                    trail.change_reason(literal / 2, Reason::Lesson(end as u32));
                }
                self.words.copy_within(start..start + size, end);
                (self.words[end + 1], end) = (0, end + size);
            }
            start += size;
        }
        self.words.truncate(end);
        (start, self.new) = (0, 0);
        while start < end {
            self.watch(start);
            start += HEAD + self.words[start] as usize;
        }
    }
}
