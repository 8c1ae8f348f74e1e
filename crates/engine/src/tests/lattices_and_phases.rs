//! The families in which a cell's place or generation matters.

use super::more_states::{check_on_grid, rule, soup_of};
use super::*;

fn margolus() -> impl Strategy<Value = String> {
    (any::<[u8; 16]>(), any::<bool>()).prop_map(|(mut table, flashes)| {
        (table[0], table[15]) = if flashes { (15, 0) } else { (0, table[15]) };
        format!("M{}", table.map(|it| (it % 16).to_string()).join(","))
    })
}

fn on_every_engine() -> impl Strategy<Value = Rule> {
    let alternating = [
        "B3/S23|B36/S1234",
        "B2-a/S12|B3/S2-i34q",
        "345/2/4|3458/37/4",
        "B2/S34H|B24/S3H",
        "M0,4,1,12,8,10,6,14,2,9,5,13,3,11,7,15|M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15",
    ];
    prop_oneof![margolus().prop_map(|it| rule(&it)), select(alternating.to_vec()).prop_map(rule)]
}

fn on_bytes() -> impl Strategy<Value = Rule> {
    let rules = [
        "B456/S34L",
        "B13/S12LE",
        "B02/S1LI",
        "34/45/4LB",
        "B4/S34L|B45/S2L",
        "R2,C3,S2-4,B3,N+",
        "R2,C2,S5-9,B7-8|R2,C2,S4-8,B6-9",
    ];
    select(rules.to_vec()).prop_map(rule)
}

fn cases() -> impl Strategy<Value = (Rule, (Setup, Legs))> {
    prop_oneof![
        3 => (on_every_engine(), legs(&ENGINES, 30)),
        2 => (on_bytes(), legs(&[Engine::Auto, Engine::Tiles, Engine::HashLife], 20)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(128))]

    #[test]
    fn they_match_the_oracle_on_finite_grids(
        (columns, rows, seed) in (2..35u64, 2..20u64, any::<u64>()),
        edges in select(vec![Edges::Dead, Edges::Torus]), (rule, legs) in cases(),
    ) {
        check_on_grid(rule, size(2 * columns, 2 * rows), edges, seed, legs);
    }

    #[test]
    fn they_match_the_oracle_on_the_plane(
        (columns, rows, seed) in (1..40u64, 1..40u64, any::<u64>()),
        (x, y) in (-99..99, -99..99), (rule, legs) in cases(),
    ) {
        let margin = 2 * rule.reach() as u64 * total(&legs) + 2;
        let wide = size(columns + margin, rows + margin);
        let grid = soup_of(&rule, size(columns, rows), seed).expanded_from_centre(wide).unwrap();
        let corner = &wide.centred().corner + &Position::new(2 * x, 2 * y);
        check(world(rule, Topology::Plane, (seed % 2 == 1).into()), grid, &corner, Edges::Dead, legs);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(12))]

    #[test]
    fn blocks_match_the_oracle_across_groups_and_bands(
        columns in select(vec![510u64, 512, 514, 1022, 1024, 1026, 1536]), (rows, seed) in (1..20u64, any::<u64>()),
        edges in select(vec![Edges::Dead, Edges::Torus]), text in margolus(), legs in legs(&[Engine::Dense], 7),
    ) {
        check_on_grid(rule(&text), size(columns, 2 * rows), edges, seed, legs);
    }

    #[test]
    fn a_literal_rule_runs_on_its_whole_board(
        (columns, rows, seed) in (1..20u64, 1..20u64, any::<u64>()), edges in select(vec![Edges::Dead, Edges::Torus]),
        text in select(vec!["CyclicCA/R2/T4/C3/NN", "VoteforLife/0357", "Margolus/MS,D15;1;2;3;4;5;6;7;8;9;10;11;12;13;14;3"]),
        legs in legs(&[Engine::Auto, Engine::Dense], 200),
    ) {
        check_on_grid(rule(&format!("MCell/{text}")), size(columns, rows), edges, seed, legs);
    }
}
