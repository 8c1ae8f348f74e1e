//! Alan Hensel's letters, which name the arrangements of a count of neighbours up to symmetry.

use std::sync::LazyLock;

use super::neighbourhood::{E, N, NE, NW, S, SE, SW, W};
use super::{CENTRE, NEIGHBOURHOODS};

const CLOCKWISE: [usize; 8] = [N, NE, E, SE, S, SW, W, NW];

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

static LETTERS: LazyLock<[Option<char>; NEIGHBOURHOODS]> = LazyLock::new(|| {
    let mut letters = [None; NEIGHBOURHOODS];
    for (letter, example) in EXAMPLES {
        for image in images(example) {
            letters[image] = Some(letter);
            if image.count_ones() < 4 {
                letters[image ^ (NEIGHBOURHOODS - 1) ^ CENTRE] = Some(letter);
            }
        }
    }
    letters
});

/// The letter of an arrangement of neighbours. Counts 0 and 8 have none.
pub fn letter(neighbours: usize) -> Option<char> {
    LETTERS[neighbours]
}

/// The rotations and reflections of an arrangement.
fn images(neighbours: usize) -> impl Iterator<Item = usize> {
    let moved = move |turn: usize, direction: usize| {
        let live = (0..8).filter(|&place| neighbours & CLOCKWISE[place] != 0);
        live.map(|place| CLOCKWISE[(place * direction + turn) % 8]).sum()
    };
    [0, 2, 4, 6].into_iter().flat_map(move |turn| [moved(turn, 1), moved(turn, 7)])
}
