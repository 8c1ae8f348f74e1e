use life_construction::{RewindError, rewind};
use life_domain::Position;
use life_domain::drawings::GLIDER;
use num_bigint::BigUint;

use super::*;

fn at(picture: &str, x: i64, y: i64) -> Pattern {
    Pattern::drawn(picture).translated(&Position::new(x, y))
}

fn rewound(world: &World, generations: impl Into<BigUint>) -> Result<World, RewindError> {
    rewind(world, &generations.into(), threads(1), &Unobserved)
}

#[test]
fn ships_go_back_by_any_count_and_the_generation_follows() {
    let world = |x, blinker| World::of(at(GLIDER, x, x).union(blinker).union(&at(BLOCK, 40, 0)));
    let (across, upright) = (at(BLINKER, 20, 0), at("# # #", 21, -1));
    let later = World { generation: 50u8.into(), ..world(0, &across) };
    assert_eq!(rewound(&later, 8u8), Ok(World { generation: 42u8.into(), ..world(-2, &across) }));
    assert_eq!(rewound(&later, 1u64 << 50), Ok(world(-1 << 48, &across)));
    assert_eq!(rewound(&World::of(across), 7u8), Ok(World::of(upright)));
}

#[test]
fn ships_that_are_about_to_hit_come_apart() {
    let shuttle = ".........#............ .......#.#............ ......#.#............. ##...#..#...........## \
                   ##....#.#...........## .......#.#............ .........#............";
    for tight in [
        at(GLIDER, 0, 0).union(&at(BLOCK, 4, 4)),
        at(LWSS, 0, 0).union(&at(BLOCK, -3, 4)),
        at(GLIDER, -4, -1).union(&at(shuttle, 0, 0)),
    ] {
        assert_eq!(after(&rewound(&World::of(tight.clone()), 101u8).unwrap(), 101), tight);
    }
}

#[test]
fn marks_stay_where_they_are() {
    let marked = |x| World {
        pattern: at(GLIDER, x, x).union(&at("33.4 33..", 9, 0)),
        ..in_rule("LifeHistory", "")
    };
    assert_eq!(rewound(&marked(0), 4u8), Ok(marked(-1)));
}

#[test]
fn a_past_that_does_not_lead_here_is_refused() {
    let blocked = World::of(at(GLIDER, 0, 0).union(&at(BLOCK, -20, -20)));
    assert!(rewound(&blocked, 40u8).is_ok());
    assert_eq!(rewound(&blocked, 400u16), Err(RewindError::WouldHaveMet));
    let restless = World::of(at(GLIDER, 0, 0).union(&at("##", 30, 5)));
    assert_eq!(rewound(&restless, 1u8), Err(RewindError::Restless(Position::new(30, 5))));
    let torus = World { topology: ":T9,9".parse().unwrap(), ..life(GLIDER) };
    assert!(matches!(rewound(&torus, 1u8), Err(RewindError::Grid(_))));
}
