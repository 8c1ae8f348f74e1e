//! Every engine, vector width and thread count is held to `next_generation`.
//!
//! Each runs with the shipped thresholds, and with tiny ones under which small boards cross bands,
//! slices, table growth and reviews.

mod lattices_and_phases;
mod long_runs;
mod more_states;

use std::sync::{Mutex, PoisonError};

use fearless_simd::Level;
use life_domain::rule::{CENTRE, Counts};
use life_domain::{
    Axis, Columns, Coordinates, Edges, Grid, Pattern, Position, Rows, Rule, Size, Summary,
    Topology, TwoStateRule, Universe, Unobserved, World, next_generation,
};
use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;
use proptest::sample::select;

use crate::chooser::Tuning;
use crate::context::{Context, Kernels};
use crate::thresholds::Thresholds;
use crate::universe::SteppedUniverse;
use crate::{Engine, Options};

const ENGINES: [Engine; 4] = [Engine::Auto, Engine::Dense, Engine::Tiles, Engine::HashLife];

const TINY: Thresholds = Thresholds {
    min_band_rows: 4,
    min_band_cells: 1,
    min_threaded_cells: 0,
    min_threaded_tiles: 0,
    min_threaded_width: 0,
    near_an_edge: 3,
    rows_per_copied_row: 1,
    max_doubled_band_bytes: 0,
    min_clearance: 2,
    min_tile_share: 2,
    tiles_per_waker: 4,
    single_steps_to_alternate: 1,
    max_byte_tile_side: 19,
    byte_shares_per_millisecond: 1 << 20,
    first_capacity: 1 << 7,
    min_indexed_share: 1 << 6,
    min_slice_nodes: 50,
    entries_per_wave_node: 1 << 6,
    waves_per_slice: 4,
    groups_before_code: 0,
    chooser: Tuning {
        first_review: 0.0,
        review_growth: 1.01,
        trial_growth: 1.01,
        patience: 0.1,
        margin: 0.1,
        least_trial_in_moves: 0.0,
        share_to_go_first: 0.25,
        first_trial: 0.0,
        growing: 1.15,
    },
    first_cycle_stride: 6,
};

/// Every vector width that this CPU has.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let narrower = [best.as_avx2().map(Level::Avx2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let narrower = [None];
    narrower.into_iter().flatten().chain([Level::baseline(), best]).collect()
}

/// Without this, the other tests would pass on a system where they tried only the fallbacks.
#[test]
fn x86_gets_generated_code_and_arm_gets_neon() {
    let parity = TwoStateRule::from_fn(|cells| cells.count_ones() % 2 == 1);
    for level in levels() {
        #[cfg(target_arch = "x86_64")]
        let has_avx2 = level.as_avx2().is_some();
        #[cfg(not(target_arch = "x86_64"))]
        let has_avx2 = false;
        assert_eq!(crate::generated::Generated::new(&parity, level).is_some(), has_avx2);
        #[cfg(target_arch = "aarch64")]
        assert!(level.as_neon().is_some());
    }
}

#[derive(Clone, Copy, Debug)]
struct Setup {
    engine: Engine,
    level: Level,
    threads: usize,
    thresholds: &'static Thresholds,
}

impl Setup {
    fn start(self, world: World) -> SteppedUniverse {
        let options = Options { threads: self.threads.try_into().unwrap(), ..Options::default() };
        let mut context =
            Context::new(Kernels::new(&world.rule, self.level, self.thresholds), &options);
        context.thresholds = self.thresholds;
        SteppedUniverse::new(world, self.engine, &context).unwrap()
    }
}

fn setups(engines: &'static [Engine]) -> impl Strategy<Value = Setup> {
    let thresholds = select(vec![&TINY, &TINY, &Thresholds::SHIPPED]);
    (select(engines), select(levels()), 1..=4usize, thresholds).prop_map(
        |(engine, level, threads, thresholds)| Setup { engine, level, threads, thresholds },
    )
}

fn rules() -> impl Strategy<Value = Rule> {
    prop_oneof![
        Just(Rule::life()),
        (0..512u16, 0..512u16, select(vec![0, 2])).prop_map(|(birth, survival, least)| {
            let [birth, survival] = [birth, survival].map(|counts| counts >> least << least);
            TwoStateRule::totalistic(Counts { birth, survival }).into()
        }),
        any::<[u64; 8]>().prop_map(|table| tabled(table).into()),
        nearly_counting().prop_map(Rule::from),
    ]
}

/// Rules that count some of the neighbours, with a few exceptions. They have circuits.
fn nearly_counting() -> impl Strategy<Value = TwoStateRule> {
    let seen = prop_oneof![select(vec![0o777, 0o673, 0o272]), 0..512usize];
    (seen, 0..1u32 << 18, prop::collection::vec(0..512usize, 0..4)).prop_map(
        |(seen, lives, exceptions)| {
            TwoStateRule::from_fn(|index| {
                let class =
                    (index & seen & !CENTRE).count_ones() * 2 + u32::from(index & CENTRE != 0);
                (lives >> class & 1 == 1) ^ exceptions.contains(&(index & seen))
            })
        },
    )
}

fn tabled(table: [u64; 8]) -> TwoStateRule {
    TwoStateRule::from_fn(|index| table[index / 64] >> (index % 64) & 1 == 1)
}

fn size(columns: u64, rows: u64) -> Size {
    Size::new(Rows(rows), Columns(columns)).unwrap()
}

fn soup(size: Size, seed: u64) -> Grid {
    let mut grid = Grid::dead(size).unwrap();
    let mut state = seed;
    for at in size.coordinates() {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        grid.set(at, (state >> 61 < 3).into());
    }
    grid
}

fn edges() -> impl Strategy<Value = Edges> {
    let axes = || select(vec![Axis::X, Axis::Y]);
    prop_oneof![
        select(vec![Edges::Dead, Edges::Torus]),
        select(vec![Edges::CrossSurface, Edges::Sphere]),
        (axes(), -9..9).prop_map(|(axis, shift)| Edges::ShiftedTorus { axis, shift }),
        (axes(), any::<bool>()).prop_map(|(axis, shifted)| Edges::Klein { axis, shifted }),
    ]
}

/// Legs of a run: who advances, and by how much. Without a new setup the universe carries on.
type Legs = Vec<(Option<Setup>, u8)>;

fn legs(engines: &'static [Engine], longest: u8) -> impl Strategy<Value = (Setup, Legs)> {
    (
        setups(engines),
        prop::collection::vec((prop::option::weighted(0.3, setups(engines)), 0..=longest), 1..4),
    )
}

/// Runs the world, whose cells are `grid` at `corner`, beside the oracle on that grid.
fn check(
    world: World,
    mut grid: Grid,
    corner: &Position,
    edges: Edges,
    (first, legs): (Setup, Legs),
) {
    // Under coverage, threads that share the oracle's counters slow each other many times over.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    let (phases, mut generation) = (world.rule.stored_phases(), world.generation.clone());
    let first_phase = world.rule.first_phase();
    let mut universe = first.start(world.with_pattern(Pattern::from_grid(&grid, corner)));
    drop(world);
    for (setup, generations) in legs {
        if let Some(setup) = setup {
            universe = setup.start(universe.world());
        }
        universe.advance(&generations.into(), &Unobserved).unwrap();
        for _ in 0..generations {
            grid =
                next_generation(&grid, &phases[first_phase.long_after(&generation).index()], edges);
            generation += 1u8;
        }
        assert_eq!(universe.generation(), generation);
        let expected = Pattern::from_grid(&grid, corner);
        assert_eq!(universe.summary(), Summary::from(&expected));
        assert_eq!(universe.world().pattern, expected);
    }
}

fn world(rule: Rule, topology: Topology, generation: u8) -> World {
    World { rule, topology, generation: BigUint::from(generation), ..World::default() }
}

fn total(legs: &(Setup, Legs)) -> u64 {
    legs.1.iter().map(|&(_, generations)| u64::from(generations)).sum()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(96))]

    #[test]
    fn every_engine_matches_the_oracle_on_finite_grids(
        (columns, rows, seed) in (1..70u64, 1..40u64, any::<u64>()),
        edges in edges(), rule in rules(), generation in 0..2u8, legs in legs(&ENGINES, 60),
    ) {
        let size = size(columns, if edges == Edges::Sphere { columns } else { rows });
        let world = world(rule, Topology::Finite { size, edges }, generation);
        check(world, soup(size, seed), &size.centred().corner, edges, legs);
    }

    #[test]
    fn every_engine_matches_the_oracle_on_the_plane(
        (columns, rows, seed) in (1..60u64, 1..60u64, any::<u64>()),
        (x, y, far) in (-99..99, -99..99, select(vec![0u32, 31, 64, 200])),
        rule in rules(), generation in 0..2u8, legs in legs(&ENGINES, 37),
    ) {
        let margin = 2 * total(&legs) + 2;
        let grid = soup(size(columns, rows), seed).expanded_from_centre(size(columns + margin, rows + margin)).unwrap();
        let corner = Position::new((BigInt::from(x) << far) + y, (BigInt::from(y) << far) - x);
        check(world(rule, Topology::Plane, generation), grid, &corner, Edges::Dead, legs);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn dense_matches_the_oracle_across_groups_and_bands(
        columns in prop_oneof![500..1700u64, select(vec![511u64, 512, 513, 1023, 1024, 1025, 1536])],
        (rows, seed) in (1..70u64, any::<u64>()),
        edges in prop_oneof![Just(Edges::Torus), edges().prop_filter("square", |&edges| edges != Edges::Sphere)],
        rule in rules(), legs in legs(&[Engine::Dense], 12),
    ) {
        let size = size(columns, rows);
        check(world(rule, Topology::Finite { size, edges }, 0), soup(size, seed), &size.centred().corner, edges, legs);
    }

    #[test]
    fn single_steps_match_the_oracle(
        seed: u64, rule in rules(), setup in setups(&[Engine::Tiles, Engine::Auto]),
        steps in prop::collection::vec(select(vec![1u8, 1, 1, 1, 1, 1, 1, 2, 4]), 10..30),
    ) {
        let legs = (setup, steps.into_iter().map(|generations| (None, generations)).collect());
        let side = 2 * total(&legs) + 32;
        let grid = soup(size(30, 30), seed).expanded_from_centre(size(side, side)).unwrap();
        check(world(rule, Topology::Plane, 0), grid, &Position::default(), Edges::Dead, legs);
    }

    #[test]
    fn every_engine_matches_the_oracle_on_strips_and_tubes(
        (length, other, seed) in (1..30u32, 1..30u64, any::<u64>()),
        axis in select(vec![Axis::X, Axis::Y]), wraps: bool, rule in rules(), legs in legs(&ENGINES, 30),
    ) {
        let oriented = |other| if axis == Axis::X { size(length.into(), other) } else { size(other, length.into()) };
        let wide = oriented(other + 2 * total(&legs) + 4);
        let grid = soup(oriented(other), seed).expanded_from_centre(wide).unwrap();
        let edges = if wraps { Edges::Torus } else { Edges::Dead };
        check(world(rule, Topology::Strip { axis, length, wraps }, 0), grid, &wide.centred().corner, edges, legs);
    }

    #[test]
    fn a_small_soup_in_a_large_grid_matches_the_oracle(
        (x, y, seed) in (0..190i64, 0..130i64, any::<u64>()), edges in edges(), legs in legs(&ENGINES, 40),
    ) {
        let size = size(200, if edges == Edges::Sphere { 200 } else { 140 });
        let grid = life_domain::overlap(Grid::dead(size).unwrap(), &soup(self::size(12, 12), seed), Coordinates::new(x, y));
        check(world(Rule::life(), Topology::Finite { size, edges }, 0), grid, &size.centred().corner, edges, legs);
    }
}

#[test]
fn a_row_of_more_than_64_groups_is_interleaved_rightly() {
    let size = size(40_000, 3);
    let setup = Setup { engine: Engine::Dense, level: Level::new(), threads: 1, thresholds: &TINY };
    let world = world(Rule::life(), Topology::torus(size), 0);
    check(world, soup(size, 7), &size.centred().corner, Edges::Torus, (setup, vec![(None, 3)]));
}

/// Two rows are stepped together and share gates, so a patch has four rows, at both parities.
#[test]
fn life_is_right_in_every_neighbourhood() {
    let size = size(64 * 3, 2 * (64 * 4 + 1));
    let mut grid = Grid::dead(size).unwrap();
    for at in size.coordinates() {
        let y = at.y % (64 * 4 + 1);
        let (patch, cell) = (y / 4 * 64 + at.x / 3, y % 4 * 3 + at.x % 3);
        grid.set(at, (patch >> cell & 1 == 1).into());
    }
    for level in levels() {
        let setup = Setup { engine: Engine::Dense, level, threads: 1, thresholds: &TINY };
        let (world, legs) = (world(Rule::life(), Topology::torus(size), 0), vec![(None, 1)]);
        check(world, grid.clone(), &size.centred().corner, Edges::Torus, (setup, legs));
    }
}
