//! A search for a periodic pattern, stated as a problem.

use life_domain::{Coordinates, Orientation, Position};
use rustc_hash::{FxHashMap, FxHashSet};

use super::PeriodicSearch;
use super::sweep::Sweep;
use crate::problem::{ALIVE, DEAD, Problem, Variable};
use crate::symmetry::{Symmetry, about_centre};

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
        problem.require_one_alive(statement.front(sweep).into_iter());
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
        let given: FxHashSet<_> =
            search.with.cells(&Position::default()).into_iter().flatten().collect();
        for (generation, at) in sweep.cells(search) {
            if self.cells.contains_key(&(generation, at)) {
                continue;
            }
            let is_symmetric = generation == 0 || symmetry_lasts;
            let same: Vec<_> = if is_symmetric { self.images(at).collect() } else { vec![at] };
            let is_given = generation == 0 && same.iter().any(|at| given.contains(at));
            if same.iter().all(|&at| search.size.contains(at)) {
                let cell = if is_given { ALIVE } else { problem.new_variable() };
                self.cells.extend(same.into_iter().map(|at| ((generation, at), cell)));
            } else if is_given {
                problem.require_one_alive([DEAD].into_iter());
            }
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

    /// A shorter period would divide this one by a prime, which would divide the movement too.
    fn rule_out_shorter_periods(&self, problem: &mut Problem) {
        let (size, Coordinates { x, y }) = (self.search.size, self.search.movement);
        let divides = |part: &i64| [self.period, x, y].iter().all(|whole| whole % part == 0);
        let is_prime = |part: &i64| (2..=part.isqrt()).all(|factor| part % factor != 0);
        for part in (2..=self.period).filter(divides).filter(is_prime) {
            let (step, back) =
                (Coordinates::new(x / part, y / part), Coordinates::new(-x / part, -y / part));
            let entering = size.coordinates().map(|at| at + back).filter(|&at| !size.contains(at));
            let pair = |at| [self.cell(0, at), self.cell(self.period / part, at + step)];
            problem.differences.push(size.coordinates().chain(entering).map(pair).collect());
        }
    }

    /// Cells of which one may be taken to live. Where a find can be moved, mirrored or run on and
    /// still be one, it is enough to seek the one that touches the first line early.
    fn front(&self, sweep: Sweep) -> Vec<Variable> {
        let search = self.search;
        let (mirror, sideways) = if sweep.by_rows {
            (Symmetry::LeftRight, search.movement.x)
        } else {
            (Symmetry::TopBottom, search.movement.y)
        };
        let can_move =
            search.with.is_empty() && [Symmetry::None, mirror].contains(&search.symmetry);
        if !can_move {
            return search.size.coordinates().map(|at| self.cell(0, at)).collect();
        }
        let mut line = sweep.first_line(search);
        if sideways == 0 && mirror.orientations().all(|it| self.alike.contains(&it)) {
            line.truncate(line.len().div_ceil(2));
        }
        let can_run_on = search.movement == Coordinates::default()
            && search.max_population.is_none()
            && self.symmetry_lasts();
        let generations = 0..if can_run_on { 1 } else { self.period };
        generations.flat_map(|it| line.iter().map(move |&at| self.cell(it, at))).collect()
    }
}
