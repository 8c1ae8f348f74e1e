//! Small searches, against trying every pattern.

use std::collections::{BTreeSet, HashMap};
use std::num::{NonZeroU32, NonZeroUsize};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use life_domain::rule::RuleSpec;
use life_domain::{
    Columns, Coordinates, Edges, Observer, Pattern, Position, Rows, Rule, Size, Topology,
    TwoStateRule, Unobserved, World,
};

use crate::limits::Allowance;
use crate::problem::Problem;
use crate::race::{Finish, Method, Race, Wish};
use crate::*;

/// Life, one with small ships, an isotropic one, a hexagonal one, and one with births at an edge.
const RULES: [&str; 5] = ["B3/S23", "B2/S", "B2-a/S12", "B2/S34H", "B25/S0458"];

pub type Cells = BTreeSet<(i64, i64)>;

pub fn rule(text: &str) -> Rule {
    text.parse::<RuleSpec>().unwrap().rule
}

pub fn size(columns: u64, rows: u64) -> Size {
    Size::new(Rows(rows), Columns(columns)).unwrap()
}

pub fn limits(threads: usize) -> Limits {
    Limits { threads: NonZeroUsize::new(threads).unwrap(), max_memory: 1 << 30, timeout: None }
}

fn every_pattern(size: Size) -> impl Iterator<Item = Cells> {
    (1..1u32 << size.area()).map(move |bits| {
        let live = size.coordinates().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1);
        live.map(|(_, at)| (at.x, at.y)).collect()
    })
}

/// On the plane, with no code in common with the search.
pub fn step(cells: &Cells, rule: &TwoStateRule) -> Cells {
    let around = |(x, y): (i64, i64)| (0..9).map(move |at| (x + at % 3 - 1, y + at / 3 - 1));
    let mut indices: HashMap<(i64, i64), usize> = HashMap::new();
    for &cell in cells {
        for (bit, seer) in around(cell).enumerate() {
            *indices.entry(seer).or_default() |= 1 << bit;
        }
    }
    indices.into_iter().filter(|&(_, index)| rule.lives(index)).map(|(at, _)| at).collect()
}

fn moved(cells: &Cells, dx: i64, dy: i64) -> Cells {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

pub fn at_origin(cells: &Cells) -> Cells {
    cells.first().map_or_else(Cells::new, |(x, y)| moved(cells, -x, -y))
}

pub fn cells_of(pattern: &Pattern) -> Cells {
    pattern.cells(&Position::default()).unwrap().map(|at| (at.x, at.y)).collect()
}

pub fn pattern_of(cells: &Cells) -> Pattern {
    cells.iter().map(|&(x, y)| Coordinates::new(x, y)).collect()
}

/// All phases up to the first that repeats the start, if they stay in the box, and the move.
fn cycle(start: &Cells, rule: &TwoStateRule, size: Size) -> Option<(Vec<Cells>, (i64, i64))> {
    let mut phases = vec![start.clone()];
    while phases.len() <= 4 {
        let next = step(phases.last()?, rule);
        if at_origin(&next) == at_origin(start) {
            let (from, to) = (start.first()?, next.first()?);
            return Some((phases, (to.0 - from.0, to.1 - from.1)));
        }
        next.iter().all(|&(x, y)| size.contains(Coordinates::new(x, y))).then_some(())?;
        phases.push(next);
    }
    None
}

fn family(phases: &[Cells], rule: &TwoStateRule) -> Cells {
    let orientations = rule.orientations().into_iter();
    let images = orientations.flat_map(|orientation| {
        phases.iter().map(move |phase| {
            let image = phase.iter().map(|&(x, y)| orientation.apply(Coordinates::new(x, y)));
            at_origin(&image.map(|at| (at.x, at.y)).collect())
        })
    });
    images.min().unwrap()
}

pub fn periodic(rule: Rule, size: Size, period: u32, (dx, dy): (i64, i64)) -> PeriodicSearch {
    let (period, movement) = (NonZeroU32::new(period).unwrap(), Coordinates::new(dx, dy));
    PeriodicSearch { rule, period, movement, ..PeriodicSearch::new(size) }
}

fn all_finds(search: &PeriodicSearch, threads: usize) -> Vec<Cells> {
    let mut finds = Vec::new();
    let ending = search.run(limits(threads), &Unobserved, |find| {
        finds.push(cells_of(&find.pattern));
        ControlFlow::Continue(())
    });
    assert_eq!(ending.map(|it| it.ending), Ok(Ending::Complete), "{search:?}");
    finds
}

fn allows(search: &PeriodicSearch, start: &Cells) -> bool {
    let is_symmetric = search.symmetry.orientations().all(|orientation| {
        let image = |&(x, y): &(i64, i64)| {
            symmetry::about_centre(orientation, Coordinates::new(x, y), search.size)
        };
        start.iter().map(image).all(|at| start.contains(&(at.x, at.y)))
    });
    is_symmetric
        && cells_of(&search.with).is_subset(start)
        && start.len() <= search.max_population.unwrap_or(usize::MAX)
}

#[test]
fn a_search_finds_the_same_patterns_as_trying_them_all() {
    let mut total = 0;
    for (text, size) in RULES.into_iter().flat_map(|it| [(it, size(4, 4)), (it, size(3, 5))]) {
        let two_state = rule(text).as_two_state().unwrap().clone();
        let cycles: Vec<_> =
            every_pattern(size).filter_map(|it| cycle(&it, &two_state, size)).collect();
        let mut kinds: BTreeSet<_> = cycles.iter().map(|(it, by)| (it.len(), *by)).collect();
        kinds.extend([(2, (0, 0)), (4, (0, 0)), (2, (2, 0)), (4, (1, 1)), (1, (5, 0))]);
        for (period, movement) in kinds {
            let plain = periodic(rule(text), size, period.try_into().unwrap(), movement);
            let symmetric =
                Symmetry::NAMED.map(|(_, symmetry)| PeriodicSearch { symmetry, ..plain.clone() });
            let others = [
                PeriodicSearch { max_population: Some(4), ..plain.clone() },
                PeriodicSearch { with: Pattern::drawn("... .##"), ..plain.clone() },
            ];
            for (threads, search) in
                [1, 6, 2].into_iter().cycle().zip(symmetric.into_iter().chain(others))
            {
                let wanted = cycles.iter().filter(|(phases, by)| {
                    (phases.len(), *by) == (period, movement) && allows(&search, &phases[0])
                });
                let wanted: BTreeSet<_> = wanted.map(|(it, _)| family(it, &two_state)).collect();
                let finds = all_finds(&search, threads);
                assert!(finds.iter().all(|find| allows(&search, find)), "{search:?}");
                let family = |find| family(&cycle(find, &two_state, size).unwrap().0, &two_state);
                let mut found: Vec<_> = finds.iter().map(family).collect();
                found.sort();
                assert_eq!(found, Vec::from_iter(wanted), "{search:?}");
                total += found.len();
            }
        }
    }
    assert!(total > 200, "{total}");
}

#[test]
fn two_solvers_that_meet_in_the_middle_miss_nothing() {
    let life = TwoStateRule::life();
    for (size, period, movement) in [(size(6, 5), 1, (0, 0)), (size(6, 6), 2, (0, 0))] {
        let search = periodic(Rule::life(), size, period, movement);
        let family = |find| family(&cycle(&find, &life, size).unwrap().0, &life);
        let [alone, together] =
            [1, 2].map(|threads| all_finds(&search, threads).into_iter().map(family).collect());
        let alone: BTreeSet<_> = alone;
        assert!(alone.len() > 3 && alone == together, "{search:?}");
    }
}

#[test]
fn leaving_out_copies_and_images_loses_nothing_in_larger_boxes() {
    let boxes = [
        (5, 5, 2, (0, 0)),
        (5, 5, 4, (0, 0)),
        (7, 6, 4, (2, 0)),
        (5, 6, 4, (1, -1)),
        (8, 5, 3, (0, 1)),
    ];
    let mut total = 0;
    for (text, (columns, rows, period, movement)) in
        ["B3/S23", "B36/S125"].into_iter().flat_map(|text| boxes.map(|it| (text, it)))
    {
        // With a template, no copy or image is left out of the search.
        let plain = periodic(rule(text), size(columns, rows), period, movement);
        let free = vec!["?".repeat(plain.size.columns()); plain.size.rows()].join("\n");
        let cornered =
            PeriodicSearch { template: free.replacen('?', ".", 1).parse().ok(), ..plain.clone() };
        let two_state = rule(text).as_two_state().unwrap().clone();
        let families = |search: &PeriodicSearch| -> BTreeSet<_> {
            let family =
                |find| family(&cycle(&find, &two_state, search.size).unwrap().0, &two_state);
            all_finds(search, 1).into_iter().map(family).collect()
        };
        let (all, some) = (families(&plain), families(&cornered));
        assert!(some.is_subset(&all), "{plain:?}");
        total += some.len();
    }
    assert!(total > 30, "{total}");
}

#[test]
fn a_template_fixes_cells_in_any_generation() {
    let finds = |text: &str, symmetry| {
        let template: Template = text.replace(' ', "\n").parse().unwrap();
        let plain = periodic(Rule::life(), template.size(), 2, (0, 0));
        all_finds(&PeriodicSearch { template: Some(template), symmetry, ..plain }, 1)
    };
    let [row, column] =
        ["... ### ...", ".#. .#. .#."].map(|it| vec![cells_of(&Pattern::drawn(it))]);
    assert_eq!(finds("??? ??? ???  ?O? ??? ???", Symmetry::None), row);
    assert_eq!(finds("??? .?? ???", Symmetry::LeftRight), column);
    assert!(finds("??? .?O ???", Symmetry::LeftRight).is_empty());
}

#[test]
fn a_search_that_is_called_off_has_a_partial_that_begins_like_a_find() {
    struct Impatient(AtomicU32);
    impl Observer for Impatient {
        fn is_cancelled(&self) -> bool {
            self.0.fetch_add(1, Ordering::Relaxed) > 20
        }
    }
    let search = periodic(Rule::life(), size(9, 30), 5, (0, -1));
    let conclusion =
        search.run(limits(1), &Impatient(0.into()), |_| ControlFlow::Break(())).unwrap();
    let start = cells_of(&conclusion.partial.unwrap().pattern);
    let later = (0..5).fold(start.clone(), |cells, _| step(&cells, &TwoStateRule::life()));
    let head = |cells: &Cells| cells.iter().copied().filter(|&(_, y)| y < 0).collect::<Cells>();
    assert_eq!(conclusion.ending, Ending::Unfinished);
    assert!(start.len() > 8 && !head(&later).is_empty(), "{start:?}");
}

#[test]
fn each_solver_alone_lists_every_parent_of_a_cell() {
    let methods = [false, true]
        .map(|it| [Method::DepthFirst { first_guess: it }, Method::Sat { with_sums: it }]);
    for (text, method) in RULES
        .into_iter()
        .flat_map(|it| methods.concat().into_iter().map(move |method| (it, method)))
    {
        let two_state = rule(text).as_two_state().unwrap().clone();
        let problem = |_| {
            let mut problem = Problem::new();
            problem.answer =
                size(3, 3).coordinates().map(|at| (at, problem.new_variable())).collect();
            let answer = problem.answer.clone();
            let cell = |at| answer.iter().find(|it| it.0 == at).unwrap().1;
            problem.require_transition(Coordinates::new(1, 1), cell, problem::ALIVE);
            problem
        };
        let race = Race {
            rule: &two_state,
            allowance: Allowance::start(limits(1), &Unobserved),
            least_solvers: 1,
            method: &|_| method,
            problem: &problem,
            transitions: 1,
            counted_cells: 9,
            max_population: 6,
        };
        let mut finds = Vec::new();
        let finish = race.run(|cells| {
            finds.push(cells.iter().map(|at| (at.x, at.y)).collect::<Cells>());
            Ok(Wish::Another)
        });
        let is_parent = |it: &Cells| it.len() <= 6 && step(it, &two_state).contains(&(1, 1));
        let wanted: BTreeSet<_> = every_pattern(size(3, 3)).filter(is_parent).collect();
        finds.sort();
        assert_eq!(
            (finish, finds),
            (Ok(Finish::Exhausted), Vec::from_iter(wanted)),
            "{text} {method:?}"
        );
    }
}

fn smallest(world: &World, generations: u32, margin: u32, threads: usize) -> Ancestry {
    let generations = NonZeroU32::new(generations).unwrap();
    let search = PredecessorSearch { generations, margin: Some(margin), smallest: true };
    search.run(world, limits(threads), &Unobserved).unwrap()
}

fn population(ancestry: &Ancestry) -> Option<usize> {
    let Ancestry::Found { predecessor, is_minimal } = ancestry else { return None };
    assert!(is_minimal);
    Some(cells_of(&predecessor.pattern).len())
}

#[test]
fn the_smallest_predecessor_is_as_small_as_any() {
    for text in RULES {
        let two_state = rule(text).as_two_state().unwrap().clone();
        let mut least: HashMap<(u32, Cells), usize> = HashMap::new();
        for start in every_pattern(size(4, 4)) {
            let child = step(&start, &two_state);
            for key in [(2, step(&child, &two_state)), (1, child)] {
                least.entry(key).and_modify(|it| *it = start.len().min(*it)).or_insert(start.len());
            }
        }
        let fills = |goal: &Cells| pattern_of(goal).bounds().unwrap().size() == Some(size(2, 2));
        for goal in every_pattern(size(2, 2)).filter(fills).map(|goal| moved(&goal, 1, 1)) {
            let world = World { rule: rule(text), ..World::of(pattern_of(&goal)) };
            for generations in [1, 2] {
                let found = smallest(&world, generations, 1, generations as usize);
                let wanted = least.get(&(generations, goal.clone())).copied();
                assert_eq!(population(&found), wanted, "{text} {goal:?} {generations}");
                assert_ne!(found, Ancestry::Unknown);
            }
        }
    }
}

#[test]
fn on_a_grid_a_pattern_has_a_parent_or_is_a_garden_of_eden() {
    let size = size(3, 3);
    for edges in [Edges::Dead, Edges::Torus, Edges::CrossSurface] {
        let board = board::Board { corner: size.centred().corner, size, edges };
        let placed = |cells: &Cells| pattern_of(cells).translated(&board.corner);
        let child = |it| board.generations(&placed(&it), &Rule::life()).unwrap().nth(1).unwrap();
        let children: Vec<_> = every_pattern(size).map(child).collect();
        for goal in every_pattern(size).step_by(7).map(|it| placed(&it)) {
            let has_parent = children.contains(&goal);
            let world = World { topology: Topology::Finite { size, edges }, ..World::of(goal) };
            let ancestry = smallest(&world, 1, 0, 1);
            assert_eq!(population(&ancestry).is_some(), has_parent, "{world:?}");
            assert_eq!(ancestry == Ancestry::GardenOfEden, !has_parent, "{world:?}");
        }
    }
}

#[test]
fn only_what_no_margin_helps_is_a_garden_of_eden() {
    let dot = World { generation: 5u8.into(), ..World::of(Pattern::drawn("#")) };
    assert_eq!(smallest(&dot, 1, 0, 1), Ancestry::None);
    let Ancestry::Found { predecessor, .. } = smallest(&dot, 1, 1, 1) else { panic!() };
    assert_eq!(
        (predecessor.generation, predecessor.pattern.population()),
        (4u8.into(), 3u8.into())
    );
    let barren = World { rule: rule("B/S"), ..dot.clone() };
    assert_eq!(smallest(&barren, 2, 1, 1), Ancestry::GardenOfEden);
    assert_eq!(population(&smallest(&World::default(), 1, 1, 1)), Some(1));
    let tube = World { topology: ":T0,3".parse().unwrap(), ..World::of(Pattern::drawn("## ##")) };
    assert!(population(&smallest(&tube, 1, 2, 1)).is_some());
}

#[test]
fn a_search_keeps_to_its_limits() {
    let run = |search: &PeriodicSearch, limits| {
        search.run(limits, &Unobserved, |_| ControlFlow::Break(())).map(|it| it.ending)
    };
    let hard = periodic(Rule::life(), size(30, 30), 7, (1, 2));
    let hurried = Limits { timeout: Some(Duration::from_millis(20)), ..limits(2) };
    assert_eq!(run(&hard, hurried), Ok(Ending::Unfinished));
    assert_eq!(run(&hard, Limits { max_memory: 1000, ..hurried }), Err(SearchError::TooLarge));
    for text in ["B03/S23", "/2/3"] {
        let search = PeriodicSearch { rule: rule(text), ..hard.clone() };
        assert_eq!(run(&search, hurried), Err(SearchError::Rule(text.into())));
    }
    let lopsided = PeriodicSearch { size: size(4, 5), symmetry: Symmetry::Full, ..hard.clone() };
    assert_eq!(run(&lopsided, hurried), Err(SearchError::LopsidedBox));
    let crowded = PeriodicSearch { size: size(2, 2), with: Pattern::drawn("###"), ..hard };
    assert_eq!(run(&crowded, hurried), Err(SearchError::DoesNotFit));
    assert_eq!(run(&periodic(Rule::life(), size(7, 7), 4, (2, 0)), limits(1)), Ok(Ending::Enough));
}
