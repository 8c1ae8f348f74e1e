//! The families with more states or a wider neighbourhood.

use life_domain::rule::{
    Generations, Marked, Marks, NamedRule, Neighbourhood, RuleSpec, StateSet, Symmetry, Table,
    Transitions,
};
use life_domain::{Cell, Halt};

use super::*;
use crate::universe::universe;

pub fn rule(text: &str) -> Rule {
    text.parse::<RuleSpec>().unwrap_or_else(|error| panic!("{error}")).rule
}

fn bases() -> impl Strategy<Value = TwoStateRule> {
    let written = ["B3/S23", "B2/S34H", "B13/S012V", "B2-a/S12"];
    prop_oneof![
        select(written.to_vec()).prop_map(|text| rule(text).as_two_state().unwrap().clone()),
        (0..256u16, 0..512u16).prop_map(|(birth, survival)| TwoStateRule::totalistic(Counts {
            birth: birth << 1,
            survival
        })),
        any::<[u64; 8]>().prop_map(|mut table| {
            table[0] &= !1;
            tabled(table)
        }),
    ]
}

fn tables() -> impl Strategy<Value = Rule> {
    use Neighbourhood::{Hexagonal, Moore, OneDimensional, VonNeumann};
    let transitions = prop::collection::vec((any::<[[u8; 2]; 9]>(), any::<u8>()), 1..90);
    (2..6u8, select(vec![Moore, VonNeumann, Hexagonal, OneDimensional]), transitions).prop_map(
        |(states, neighbourhood, transitions)| {
            let (mut table, cells) =
                (Table::new(states.into(), neighbourhood), neighbourhood.ring().len() + 1);
            let symmetry = Symmetry::Turns { count: 2, mirrored: false };
            table.add(&vec![[0].into_iter().collect(); cells], 0, symmetry).unwrap();
            for (sets, result) in transitions {
                let set =
                    |[a, b]: [u8; 2]| (0..states).filter(|it| (a | b) >> it & 1 == 1).collect();
                let sets: [StateSet; 9] = sets.map(set);
                table.add(&sets[..cells], result % states, symmetry).unwrap();
            }
            NamedRule::new("Random", Transitions::Table(table)).unwrap().into()
        },
    )
}

fn nearest_rules() -> impl Strategy<Value = Rule> {
    let named = ["WireWorld", "Langtons-Ant", "JvN29", "Hutton32", "R1,C4,M0,S3..5,B2..2,NM"];
    prop_oneof![
        2 => (bases(), select(vec![1, 2, 3, 4, 7, 8, 9, 32, 33, 255]))
            .prop_map(|(base, last)| Rule::Generations(Generations::new(base, last).unwrap())),
        2 => (bases(), select(vec![Marks::History, Marks::History, Marks::Super, Marks::Investigator]))
            .prop_map(|(base, marks)| Rule::Marked(Marked::new(base, marks).unwrap())),
        1 => select(named.to_vec()).prop_map(rule),
        1 => tables(),
    ]
}

/// Birth and survival are shares of the greatest sum, so that most rules do something.
fn range_rules(ranges: std::ops::Range<usize>) -> impl Strategy<Value = Rule> {
    let shapes: Vec<char> = "MNC2BD3+X*#HALG@W".chars().collect();
    (ranges, select(shapes), 2..5usize, any::<[u8; 4]>(), "[0-9A-F]{64}", any::<[bool; 2]>())
        .prop_map(|(range, shape, states, shares, digits, [from_nothing, triangular])| {
            let digits = |count| digits.chars().cycle().take(count).collect::<String>();
            let kind = if triangular { "L" } else { "" };
            let shape = match shape {
                '@' => format!("@{}{kind}", digits(range * (range + 1))),
                'W' => format!("W{}{kind},0{}", digits((2 * range + 1).pow(2)), digits(states - 1)),
                _ => shape.to_string(),
            };
            let Rule::Range(blank) =
                rule(&format!("R{range},C3,S,B,N{}", shape.split(',').next().unwrap()))
            else {
                unreachable!()
            };
            let [b1, b2, s1, s2] =
                shares.map(|it| blank.possible_sums().end() * i64::from(it) / 700);
            let b1 = if from_nothing && states == 2 { 0 } else { b1 + 1 };
            let text = format!("R{range},C{states},S{s1}-{},B{b1}-{},N{shape}", s1 + s2, b1 + b2);
            text.parse()
                .map_or_else(|_| rule("R2,C2,S0-12,B0-3,8-12,NN"), |spec: RuleSpec| spec.rule)
        })
}

/// About half of the live cells are in state 1.
pub fn soup_of(rule: &Rule, size: Size, seed: u64) -> Grid {
    let mut grid = soup(size, seed);
    for (at, number) in size.coordinates().zip(seed >> 1..) {
        let random = number.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40;
        if grid.cell(at).is_alive() && random % 2 == 1 {
            grid.set(at, Cell(u8::try_from(1 + random / 2 % (rule.states() as u64 - 1)).unwrap()));
        }
    }
    grid
}

pub fn check_on_grid(rule: Rule, size: Size, edges: Edges, seed: u64, legs: (Setup, Legs)) {
    let grid = soup_of(&rule, size, seed);
    let world = world(rule, Topology::Finite { size, edges }, (seed % 2 == 1).into());
    check(world, grid, &size.centred().corner, edges, legs);
}

fn check_on_plane(rule: Rule, soup: Size, seed: u64, corner: &Position, legs: (Setup, Legs)) {
    let margin = 2 * rule.reach() as u64 * total(&legs) + 2;
    let wide = size(soup.columns() as u64 + margin, soup.rows() as u64 + margin);
    let grid = soup_of(&rule, soup, seed).expanded_from_centre(wide).unwrap();
    check(world(rule, Topology::Plane, (seed % 2 == 1).into()), grid, corner, Edges::Dead, legs);
}

const FLAT: [Engine; 2] = [Engine::Auto, Engine::Tiles];

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn nearest_rules_match_the_oracle_on_finite_grids(
        (columns, rows, seed) in (prop_oneof![1..40u64, 110..240u64], 1..25u64, any::<u64>()),
        edges in edges(), rule in nearest_rules(), legs in legs(&ENGINES, 26),
    ) {
        let size = size(if edges == Edges::Sphere { rows } else { columns }, rows);
        check_on_grid(rule, size, edges, seed, legs);
    }

    #[test]
    fn nearest_rules_match_the_oracle_on_the_plane(
        (columns, rows, seed) in (1..70u64, 1..30u64, any::<u64>()), (x, y, far) in (-99..99, -99..99, select(vec![0u32, 70])),
        rule in nearest_rules(), legs in legs(&ENGINES, 26),
    ) {
        check_on_plane(rule, size(columns, rows), seed, &Position::new(BigInt::from(x) << far, y), legs);
    }

    #[test]
    fn range_rules_match_the_oracle_on_finite_grids(
        (columns, rows, seed) in (1..50u64, 1..30u64, any::<u64>()), edges in select(vec![Edges::Dead, Edges::Torus]),
        rule in range_rules(1..10), legs in legs(&FLAT, 3),
    ) {
        check_on_grid(rule, size(columns, rows), edges, seed, legs);
    }

    #[test]
    fn range_rules_match_the_oracle_on_the_plane(
        (columns, rows, seed) in (1..40u64, 1..30u64, any::<u64>()), (x, y) in (-99..99, -99..99),
        rule in range_rules(1..4), legs in legs(&FLAT, 4),
    ) {
        // The oracle counts parity from its grid's corner.
        check_on_plane(rule, size(columns, rows), seed, &Position::new(x, x + 2 * y), legs);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn wide_ranges_match_the_oracle(rule in range_rules(16..30), seed: u64, setup in setups(&FLAT)) {
        check_on_grid(rule, size(30, 17), Edges::Torus, seed, (setup, vec![(None, 1)]));
    }

    #[test]
    fn nearest_rules_match_the_oracle_on_strips_and_tubes(
        (length, seed) in (1..30u32, any::<u64>()), wraps: bool, rule in nearest_rules(), legs in legs(&ENGINES, 20),
    ) {
        let wide = size(length.into(), 2 * total(&legs) + 24);
        let grid = soup_of(&rule, size(length.into(), 20), seed).expanded_from_centre(wide).unwrap();
        let world = world(rule, Topology::Strip { axis: Axis::X, length, wraps }, 0);
        check(world, grid, &wide.centred().corner, if wraps { Edges::Torus } else { Edges::Dead }, legs);
    }
}

fn after(world: &World, generations: u64, engine: Engine) -> Pattern {
    let mut universe = universe(world.clone(), &Options { engine, ..Options::default() }).unwrap();
    universe.advance(&generations.into(), &Unobserved).unwrap();
    universe.world().pattern
}

#[test]
fn langtons_ant_builds_its_highway_for_ever() {
    // From about step 10,000 it paints 12 more cells in every 104 steps.
    let ant = World { rule: rule("Langtons-Ant"), ..World::of(Pattern::drawn("2")) };
    let on_the_highway = after(&ant, 11_000, Engine::Tiles).population();
    let far_along = after(&ant, 11_000 + 104 * 1_000_000_000, Engine::Auto).population();
    assert_eq!(far_along - on_the_highway, 12_000_000_000u64.into());
}

#[test]
fn a_small_oscillator_of_a_range_rule_comes_to_rest() {
    let blinking = Pattern::drawn("## ## ## ##");
    let world = World { rule: rule("R2,C0,S6-9,B7-8"), ..World::of(blinking) };
    assert_ne!(after(&world, 1, Engine::Auto), world.pattern);
    let mut universe = universe(world.clone(), &Options::default()).unwrap();
    // A single step leaves it with small changes, which are stepped singly.
    for generations in [1, (1u64 << 60) - 1] {
        universe.advance(&generations.into(), &Unobserved).unwrap();
    }
    assert_eq!(universe.world().pattern, world.pattern);
}

#[test]
fn hashlife_says_that_it_cannot_run_a_range_rule() {
    let world = World { rule: rule("5,34,45,34,58"), ..World::default() };
    let options = Options { engine: Engine::HashLife, ..Options::default() };
    assert_eq!(universe(world, &options).err(), Some(Halt::TooFarReaching));
}

#[test]
fn running_out_of_memory_leaves_a_true_generation() {
    for text in ["/2/3", "R2,C3,S,B1-3"] {
        let chaos = Pattern::from_grid(&soup(size(60, 60), 1), &Position::default());
        let world = World { rule: rule(text), ..World::of(chaos) };
        let options = Options { max_memory: 3 << 20, ..Options::default() };
        let mut universe = universe(world.clone(), &options).unwrap();
        assert_eq!(universe.advance(&1_000_000u32.into(), &Unobserved), Err(Halt::OutOfMemory));
        let reached = u64::try_from(universe.generation()).unwrap();
        assert_eq!(universe.world().pattern, after(&world, reached, Engine::Tiles));
    }
}

#[test]
fn nobody_is_told_to_choose_another_engine_where_there_is_none() {
    let block = Pattern::drawn("## ##");
    let apart = block.union(&block.translated(&Position::new(BigInt::from(1) << 70, 0)));
    let outcome = |text, engine| {
        let world = World { rule: rule(text), ..World::of(apart.clone()) };
        universe(world, &Options { engine, ..Options::default() })?
            .advance(&1u8.into(), &Unobserved)
    };
    assert_eq!(outcome("R3,C0,S6-9,B7-8", Engine::Auto), Err(Halt::TooWideForAll));
    assert_eq!(outcome("R3,C0,S6-9,B7-8", Engine::Tiles), Err(Halt::TooWideForAll));
    assert_eq!(outcome("B3/S23", Engine::Tiles), Err(Halt::TooWide));
    assert_eq!(outcome("B3/S23", Engine::Auto), Ok(()));
}
