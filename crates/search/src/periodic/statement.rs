//! A search for a periodic pattern, stated as a problem.

use life_domain::{Coordinates, Orientation};
use rustc_hash::FxHashMap;

use super::PeriodicSearch;
use super::sweep::Sweep;
use crate::cycle::primes_dividing;
use crate::problem::{ALIVE, DEAD, Problem, Variable};
use crate::symmetry::{Symmetry, about_centre};

/// Each delay takes a pair of variables for every cell, so a long period goes without the rest.
const MOST_DELAYS: i64 = 8;

pub struct Statement<'a> {
    search: &'a PeriodicSearch,
    period: i64,
    /// The orientations that the rule cannot tell apart.
    alike: &'a [Orientation],
    /// By generation and place. The others are dead.
    cells: FxHashMap<(i64, Coordinates), Variable>,
}

impl<'a> Statement<'a> {
    pub fn problem(search: &'a PeriodicSearch, alike: &'a [Orientation], sweep: Sweep) -> Problem {
        let period = search.period.get().into();
        let mut statement = Self { search, period, alike, cells: FxHashMap::default() };
        let mut problem = Problem::new();
        statement.make_cells(sweep, &mut problem);
        statement.obey_the_rule(&mut problem);
        statement.rule_out_shorter_periods(&mut problem);
        statement.leave_out_shifted_copies(sweep, &mut problem);
        statement.leave_out_images(sweep, &mut problem);
        problem.answer = search.size.coordinates().map(|at| (at, statement.cell(0, at))).collect();
        problem
    }

    fn cell(&self, generation: i64, at: Coordinates) -> Variable {
        let Coordinates { x, y } = self.search.movement;
        let key = match generation {
            last if last == self.period => (0, Coordinates::new(at.x - x, at.y - y)),
            _ => (generation, at),
        };
        self.cells.get(&key).copied().unwrap_or(DEAD)
    }

    /// Whether every generation has the symmetry, once the first does.
    fn symmetry_lasts(&self) -> bool {
        self.search.symmetry.orientations().all(|it| self.alike.contains(&it))
    }

    fn images(&self, at: Coordinates) -> impl Iterator<Item = Coordinates> + use<> {
        let size = self.search.size;
        self.search.symmetry.orientations().map(move |it| about_centre(it, at, size))
    }

    fn make_cells(&mut self, sweep: Sweep, problem: &mut Problem) {
        let (search, symmetry_lasts) = (self.search, self.symmetry_lasts());
        let mut given = FxHashMap::<_, [bool; 2]>::default();
        for (generation, at, is_alive) in search.given() {
            given.entry((generation, at)).or_default()[usize::from(is_alive)] = true;
        }
        for (generation, at) in sweep.cells(search) {
            if self.cells.contains_key(&(generation, at)) {
                continue;
            }
            let is_symmetric = generation == 0 || symmetry_lasts;
            let same: Vec<_> = if is_symmetric { self.images(at).collect() } else { vec![at] };
            let is_given = |is_alive: bool| {
                same.iter()
                    .filter_map(|&at| given.get(&(generation, at)))
                    .any(|it| it[usize::from(is_alive)])
            };
            let is_dead = is_given(false) || !same.iter().all(|&at| search.size.contains(at));
            let cell = match (is_given(true), is_dead) {
                (false, false) => problem.new_variable(),
                (true, false) => ALIVE,
                (false, true) => DEAD,
                (true, true) => return problem.require_one_alive([DEAD].into_iter()),
            };
            self.cells.extend(same.into_iter().map(|at| ((generation, at), cell)));
        }
    }

    fn obey_the_rule(&self, problem: &mut Problem) {
        let (size, movement) = (self.search.size, self.search.movement);
        let is_near = |at: Coordinates| {
            (-1..=size.width()).contains(&at.x) && (-1..=size.height()).contains(&at.y)
        };
        let near = (-1..=size.height())
            .flat_map(|y| (-1..=size.width()).map(move |x| Coordinates::new(x, y)));
        // A cell's mirror images would only say the same again.
        let mut orientations = self.search.symmetry.orientations();
        let repeats =
            self.symmetry_lasts() && orientations.all(|it| it.apply(movement) == movement);
        let is_repeat = |at: Coordinates| {
            repeats && self.images(at).any(|it| is_near(it) && (it.y, it.x) < (at.y, at.x))
        };
        let mut require = |generation, at| {
            let next = self.cell(generation + 1, at);
            problem.require_transition(at, |seen| self.cell(generation, seen), next);
        };
        for at in near.filter(|&at| !is_repeat(at)) {
            (0..self.period).for_each(|generation| require(generation, at));
        }
        for at in size.coordinates().map(|at| at + movement).filter(|&at| !is_near(at)) {
            require(self.period - 1, at);
        }
    }

    fn rule_out_shorter_periods(&self, problem: &mut Problem) {
        let (size, Coordinates { x, y }) = (self.search.size, self.search.movement);
        for part in primes_dividing(self.period, self.search.movement) {
            let (step, back) =
                (Coordinates::new(x / part, y / part), Coordinates::new(-x / part, -y / part));
            let entering = size.coordinates().map(|at| at + back).filter(|&at| !size.contains(at));
            let pair = |at| [self.cell(0, at), self.cell(self.period / part, at + step)];
            problem.require_difference(size.coordinates().chain(entering).map(pair));
        }
    }

    fn is_free(&self) -> bool {
        self.search.given().next().is_none()
    }

    /// Whether a later generation of a find is a find too, as long as its period fits the box.
    fn can_run_on(&self) -> bool {
        let PeriodicSearch { symmetry, movement, max_population, .. } = *self.search;
        self.is_free()
            && max_population.is_none()
            && self.symmetry_lasts()
            && symmetry.orientations().all(|it| it.apply(movement) == movement)
    }

    /// Where a find can be moved, it is enough to seek the one that touches the first line. Where a
    /// ship can be run on, it is enough to seek the phase that has left the box a period later.
    fn leave_out_shifted_copies(&self, sweep: Sweep, problem: &mut Problem) {
        let PeriodicSearch { size, movement, symmetry, .. } = *self.search;
        let can_move = self.is_free() && [Symmetry::None, sweep.mirror()].contains(&symmetry);
        if can_move {
            let line = sweep.first_line(self.search);
            let in_generation = |it| line.iter().map(move |&at| self.cell(it, at));
            problem.require_one_alive((0..self.period).flat_map(in_generation));
        }
        let can_leave = movement != Coordinates::default()
            && self.can_run_on()
            && !(can_move && sweep.starts_at_the_tail(movement));
        let cells = size.coordinates().filter(|&at| !can_leave || !size.contains(at + movement));
        problem.require_one_alive(cells.map(|at| self.cell(0, at)));
    }

    /// Of an oscillator's phases and of two mirror images, it is enough to seek the one that comes
    /// first in the order of the variables.
    fn leave_out_images(&self, sweep: Sweep, problem: &mut Problem) {
        let PeriodicSearch { size, movement, symmetry, .. } = *self.search;
        let is_diagonal = [Symmetry::RisingDiagonal, Symmetry::FallingDiagonal].contains(&symmetry);
        let keeps_finds = |it: &Orientation| {
            let is_identity = !it.mirrors();
            is_identity
                || self.is_free()
                    && !is_diagonal
                    && self.alike.contains(it)
                    && it.apply(movement) == movement
        };
        let phases =
            if movement == Coordinates::default() && self.can_run_on() { self.period } else { 1 };
        for orientation in sweep.mirror().orientations().filter(keeps_finds) {
            for delay in (0..phases.min(MOST_DELAYS)).skip((!orientation.mirrors()).into()) {
                problem.allow_order(self.cells.iter().map(|(&(generation, at), &cell)| {
                    [
                        cell,
                        self.cell(
                            (generation + delay) % self.period,
                            about_centre(orientation, at, size),
                        ),
                    ]
                }));
            }
        }
    }
}
