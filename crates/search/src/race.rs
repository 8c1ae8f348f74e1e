//! Several solvers on one problem, side by side. Each is complete, so the first to finish decides.

use std::ops::ControlFlow;
use std::sync::{OnceLock, mpsc};

use life_domain::{Coordinates, TwoStateRule};

use crate::deductions::Deductions;
use crate::depth_first::{self, DepthFirst};
use crate::limits::{Allowance, SearchError};
use crate::meeting::Meeting;
use crate::problem::Problem;
use crate::sat::{self, Encoding, Sat};
use crate::solver::{Outcome, Shared, Solver};

/// Solvers that share a thread take turns, which start at some hundredths of a second and then grow.
const FIRST_TURN: u64 = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Two that are numbered one after the other, the first of which guesses alive, have the same
    /// problem. They go through its tree from its two ends.
    DepthFirst { first_guess: bool },
    /// With sums, if the rule only counts.
    Sat { with_sums: bool },
}

/// What to do about a find.
pub enum Wish {
    Stop,
    Another,
    FewerCells,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finish {
    /// A find was the last one wanted.
    Satisfied,
    /// It is proved that there is no further one.
    Exhausted,
    /// The time ran out, or the search was called off. These live cells came nearest to a find.
    Unfinished(Vec<Coordinates>),
}

pub struct Race<'a> {
    pub rule: &'a TwoStateRule,
    pub allowance: Allowance<'a>,
    /// The most promising first. At least this many run, and further ones on further threads.
    pub least_solvers: usize,
    pub method: &'a (dyn Fn(u16) -> Method + Sync),
    /// Each solver may get the problem in another form, with the same answers up to symmetry.
    pub problem: &'a (dyn Fn(u16) -> Problem + Sync),
    /// Upper bounds, known before any problem is made.
    pub transitions: u64,
    pub counted_cells: u64,
    pub max_population: usize,
}

/// Takes each find, and then nothing to say that there are no more.
type Finds<'a> = &'a mut dyn FnMut(Option<Vec<Coordinates>>);

/// What solvers use together. The rule's tables are made when the first of them asks.
#[derive(Default)]
struct Tables {
    deductions: OnceLock<Deductions>,
    encodings: [OnceLock<Encoding>; 2],
    /// By the number of the first of the two.
    meetings: Vec<Meeting>,
}

impl Race<'_> {
    pub fn check_size(&self) -> Result<(), SearchError> {
        self.affordable_solvers(&Tables::default()).map(drop)
    }

    pub fn run(
        &self,
        mut judge: impl FnMut(Vec<Coordinates>) -> Result<Wish, SearchError>,
    ) -> Result<Finish, SearchError> {
        let (mut tables, shared) =
            (Tables::default(), Shared::new(self.allowance, self.max_population));
        let solvers = self.affordable_solvers(&tables)?;
        tables.meetings.resize_with(solvers.into(), Meeting::default);
        let threads = self.allowance.limits.threads.get().min(solvers.into());
        let mut finish = None;
        let mut receive = |find: Option<Vec<Coordinates>>| {
            let population = find.as_ref().map_or(0, Vec::len);
            match find.map(&mut judge) {
                Some(Ok(Wish::Another)) => return ControlFlow::Continue(()),
                Some(Ok(Wish::FewerCells)) => {
                    shared.limit_population(population.saturating_sub(1));
                    return ControlFlow::Continue(());
                }
                Some(Ok(Wish::Stop)) => finish = Some(Ok(Finish::Satisfied)),
                Some(Err(error)) => finish = Some(Err(error)),
                None => finish = Some(Ok(Finish::Exhausted)),
            }
            shared.end();
            ControlFlow::Break(())
        };
        let work = |thread: usize, send: Finds| {
            let numbers = (0..solvers).skip(thread).step_by(threads);
            self.take_turns(&numbers.collect::<Vec<_>>(), &tables, &shared, send);
        };
        if threads == 1 {
            work(0, &mut |find| _ = receive(find));
            return finish.unwrap_or_else(|| Ok(Finish::Unfinished(shared.into_partial())));
        }
        let started = std::thread::scope(|scope| {
            // A solver that waits for the judge does not pile up finds.
            let (sender, finds) = mpsc::sync_channel(1);
            let start = |thread| {
                let (sender, work) = (sender.clone(), &work);
                let work = move || work(thread, &mut |find| _ = sender.send(find));
                std::thread::Builder::new().spawn_scoped(scope, work).ok()
            };
            let started = (0..threads).map_while(start).count();
            drop(sender);
            _ = finds.into_iter().try_for_each(&mut receive);
            started
        });
        if started == 0 {
            return Err(SearchError::TooLarge);
        }
        finish.unwrap_or_else(|| Ok(Finish::Unfinished(shared.into_partial())))
    }

    fn take_turns(&self, numbers: &[u16], tables: &Tables, shared: &Shared, send: Finds) {
        let mut solvers: Vec<_> = numbers.iter().map(|&number| (number, None)).collect();
        let mut effort = if numbers.len() == 1 { u64::MAX } else { FIRST_TURN };
        loop {
            let mut has_found = false;
            for (number, solver) in &mut solvers {
                if shared.is_over() {
                    return;
                }
                let solver = solver.get_or_insert_with(|| self.solver(*number, tables, shared));
                match solver.advance(effort) {
                    Outcome::Found(cells) => {
                        has_found = true;
                        send(Some(cells));
                    }
                    Outcome::Exhausted => return send(None),
                    Outcome::Paused => {}
                }
            }
            effort = effort.saturating_add(if has_found { 0 } else { effort / 8 });
        }
    }

    fn solver<'s>(
        &self,
        number: u16,
        tables: &'s Tables,
        shared: &'s Shared<'s>,
    ) -> Box<dyn Solver + 's> {
        let problem = (self.problem)(number);
        match (self.method)(number) {
            Method::DepthFirst { first_guess } => {
                let meeting =
                    &tables.meetings[usize::from(number).saturating_sub((!first_guess).into())];
                Box::new(DepthFirst::new(
                    problem,
                    self.deductions(tables),
                    shared,
                    meeting,
                    first_guess,
                ))
            }
            Method::Sat { with_sums } => {
                Box::new(Sat::new(problem, self.encoding(with_sums, tables), shared, number))
            }
        }
    }

    fn deductions<'t>(&self, tables: &'t Tables) -> &'t Deductions {
        tables.deductions.get_or_init(|| Deductions::new(self.rule))
    }

    fn encoding<'t>(&self, with_sums: bool, tables: &'t Tables) -> &'t Encoding {
        let counts = self.rule.counts().filter(|_| with_sums);
        let make =
            || counts.map_or_else(|| Encoding::direct(self.deductions(tables)), Encoding::sums);
        tables.encodings[usize::from(counts.is_some())].get_or_init(make)
    }

    /// As many as are wanted and fit the memory. Any one of them is enough.
    fn affordable_solvers(&self, tables: &Tables) -> Result<u16, SearchError> {
        let limits = self.allowance.limits;
        let most_counted = self.counted_cells.min(self.max_population as u64);
        // Adding up n cells as far as k takes about n times k clauses.
        let counting = self.counted_cells.saturating_mul(most_counted) / 2;
        let bytes = |number| match (self.method)(number) {
            Method::DepthFirst { .. } => {
                self.transitions.saturating_mul(depth_first::BYTES_PER_TRANSITION)
            }
            Method::Sat { with_sums } => {
                let each = self.encoding(with_sums, tables).clauses();
                let clauses = self.transitions.saturating_mul(each).saturating_add(counting);
                clauses.saturating_mul(sat::BYTES_PER_CLAUSE)
            }
        };
        // Variables and clauses have numbers of 32 bits.
        let fitting = (0..u16::MAX).map(bytes).take_while(|&bytes| bytes < 1 << 34);
        let totals = fitting.scan(0, |total, bytes| {
            *total += bytes;
            (*total <= limits.max_memory).then_some(())
        });
        let count = totals.take(limits.threads.get().max(self.least_solvers)).count();
        u16::try_from(count).ok().filter(|&count| count > 0).ok_or(SearchError::TooLarge)
    }
}
