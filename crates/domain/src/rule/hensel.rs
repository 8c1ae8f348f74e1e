//! Alan Hensel's letters, which name the arrangements of a count of neighbours up to symmetry,
//! and Paul Callahan's for hexagons.

use std::sync::LazyLock;

use super::neighbourhood::{CENTRE, E, N, NE, NEIGHBOURHOODS, NW, Neighbourhood, S, SE, SW, W};

/// One arrangement for each letter. Counts 5 to 7 are the complements of 3 to 1.
const EXAMPLES: [(char, usize); 31] = [
    ('c', NE),
    ('e', N),
    ('a', N | NE),
    ('c', NE | SE),
    ('e', N | E),
    ('i', N | S),
    ('k', N | SE),
    ('n', NE | SW),
    ('a', N | NE | E),
    ('c', NE | SE | SW),
    ('e', N | E | S),
    ('i', N | NE | NW),
    ('j', N | NE | W),
    ('k', N | E | SW),
    ('n', N | NE | SE),
    ('q', N | NE | SW),
    ('r', N | NE | S),
    ('y', N | SE | SW),
    ('a', N | NE | E | SE),
    ('c', NE | SE | SW | NW),
    ('e', N | E | S | W),
    ('i', N | NE | SE | S),
    ('j', N | NE | S | W),
    ('k', N | NE | SE | W),
    ('n', N | NE | SE | NW),
    ('q', N | NE | E | SW),
    ('r', N | NE | E | S),
    ('t', N | NE | S | NW),
    ('w', N | NE | SW | W),
    ('y', N | NE | SE | SW),
    ('z', N | NE | S | SW),
];

/// Ortho, meta and para. A count of 4 is the complement of 2.
const HEXAGONAL_EXAMPLES: [(char, usize); 6] = [
    ('o', N | E),
    ('m', N | SE),
    ('p', N | S),
    ('o', N | E | SE),
    ('m', N | E | S),
    ('p', N | SE | W),
];

type Letters = [Option<char>; NEIGHBOURHOODS];

static SQUARE: LazyLock<Letters> = LazyLock::new(|| letters(&EXAMPLES, Neighbourhood::Moore, 2));
static HEXAGONAL: LazyLock<Letters> =
    LazyLock::new(|| letters(&HEXAGONAL_EXAMPLES, Neighbourhood::Hexagonal, 1));

/// The letter of an arrangement of neighbours, if its count has letters.
pub fn letter(neighbours: usize, neighbourhood: Neighbourhood) -> Option<char> {
    match neighbourhood {
        Neighbourhood::Moore => SQUARE[neighbours & !CENTRE],
        Neighbourhood::Hexagonal => HEXAGONAL[neighbours & !CENTRE],
        _ => None,
    }
}

/// Gives each example's letter to its reflections and its turns, of `turn` places round the ring.
fn letters(examples: &[(char, usize)], neighbourhood: Neighbourhood, turn: usize) -> Letters {
    let (ring, mut letters) = (neighbourhood.ring(), [None; NEIGHBOURHOODS]);
    for &(letter, example) in examples {
        for start in (0..ring.len()).step_by(turn) {
            for direction in [1, ring.len() - 1] {
                let live = (0..ring.len()).filter(|&place| example & ring[place] != 0);
                let image: usize = live.map(|it| ring[(it * direction + start) % ring.len()]).sum();
                letters[image] = Some(letter);
                if 2 * (image.count_ones() as usize) < ring.len() {
                    letters[image ^ neighbourhood.mask()] = Some(letter);
                }
            }
        }
    }
    letters
}
