//! The neighbourhoods of range rules, each a square of weights.

use std::sync::Arc;

use crate::{Coordinates, Lattice};

const MAX_RANGE: i32 = 500;

#[derive(Clone, PartialEq, Eq)]
pub struct Shape {
    reach: i32,
    weights: Arc<[i32]>,
    pub lattice: Lattice,
    pub is_counted_from_the_plane: bool,
}

impl Shape {
    /// Reads the upper-case text after `N`. `centre` is whether the cell counts itself.
    pub fn parse(text: &str, range: u32, centre: bool) -> Result<Self, String> {
        let mut symbols = text.chars();
        let (letter, data) = (symbols.next().unwrap_or(' '), symbols.as_str());
        let most = match letter {
            'L' => MAX_RANGE / 2,
            'G' => MAX_RANGE / 10,
            _ => MAX_RANGE,
        };
        let r = i32::try_from(range).ok().filter(|r| (1..=most).contains(r));
        let r = r.ok_or_else(|| format!("the range is from 1 to {most}"))?;
        let own = i32::from(centre);
        let of_cells = |reach, has: &dyn Fn(i32, i32) -> bool| {
            Self::of(reach, |x, y| if (x, y) == (0, 0) { own } else { has(x, y).into() })
        };
        let digits = || hex_digits(data.strip_suffix(['H', 'L']).unwrap_or(data));
        let place = |x: i32, y: i32| ((y + r) * (2 * r + 1) + x + r).unsigned_abs() as usize;
        let cells = place(r, r) + 1;
        let shape = match (letter, data) {
            ('@', _) => {
                let digits = digits().filter(|digits| digits.len() == cells / 4);
                let digits = digits.ok_or_else(|| format!("N@ takes {} hex digits", cells / 4))?;
                of_cells(r, &|x, y| {
                    let bit = place(x, y) - usize::from((y, x) > (0, 0));
                    digits[bit / 4] >> (3 - bit % 4) & 1 == 1
                })
            }
            ('W', _) => {
                let digits = digits().filter(|it| [cells, 2 * cells].contains(&it.len()));
                let digits = digits.ok_or_else(|| {
                    format!("NW takes {cells} weights of one hex digit or of two")
                })?;
                let weights: Vec<_> = digits.chunks(digits.len() / cells).map(signed).collect();
                Self::of(r, |x, y| weights[place(x, y)])
            }
            ('G', "") => Self::of(r, |x, y| {
                (r + 1 - x.abs()) * (r + 1 - y.abs()) + own * i32::from((x, y) == (0, 0))
            }),
            ('L', "") => of_cells(2 * r, &|x, y| {
                y.abs() <= r && x.abs() <= if y < 0 { 2 * r + 1 + y } else { 2 * r - y }
            }),
            _ => {
                let has = plain(letter).filter(|_| data.is_empty());
                let has = has.ok_or(
                    "the neighbourhood after N is one of M N C 2 B D 3 + X * # H A L G @ W",
                )?;
                of_cells(r, &|x, y| has(x, y, r))
            }
        };
        let lattice = match letter {
            _ if text.ends_with('L') => Lattice::Triangular,
            'A' | '3' => Lattice::Hexagonal,
            _ if text.ends_with('H') => Lattice::Hexagonal,
            _ => Lattice::Square,
        };
        Ok(Self { lattice, ..shape })
    }

    /// From how far to the side the neighbours lie in the row above, its own and the row below.
    pub fn of_triangles(rows: [&[i32]; 3]) -> Self {
        let reach = rows.concat().into_iter().fold(1, i32::max);
        let row = |y: i32| usize::try_from(y + 1).ok().and_then(|it| rows.get(it));
        let shape = Self::of(reach, |x, y| row(y).is_some_and(|it| it.contains(&x.abs())).into());
        Self { lattice: Lattice::Triangular, is_counted_from_the_plane: true, ..shape }
    }

    fn of(reach: i32, weight: impl Fn(i32, i32) -> i32) -> Self {
        let row = |y| (-reach..=reach).map(move |x| (x, y));
        let weights = (-reach..=reach).flat_map(row).map(|(x, y)| weight(x, y)).collect();
        Self { reach, weights, lattice: Lattice::Square, is_counted_from_the_plane: false }
    }

    pub fn reach(&self) -> usize {
        self.reach.unsigned_abs() as usize
    }

    pub fn weights(&self) -> &[i32] {
        &self.weights
    }

    /// Each weight with its place, counted from the middle.
    pub fn places(&self) -> impl Iterator<Item = (Coordinates, i64)> {
        let reach = i64::from(self.reach);
        let row = move |y| (-reach..=reach).map(move |x| Coordinates::new(x, y));
        (-reach..=reach).flat_map(row).zip(self.weights.iter().copied().map(i64::from))
    }
}

/// Whether the cell at (x, y) is a neighbour, at range r.
fn plain(letter: char) -> Option<fn(i32, i32, i32) -> bool> {
    Some(match letter {
        'M' => |_, _, _| true,
        'N' => |x, y, r| x.abs() + y.abs() <= r,
        'C' => |x, y, r| x * x + y * y <= r * r + r,
        '2' => |x, y, r| x * x + y * y <= r * r,
        'B' => |x, y, _| (x + y) % 2 != 0,
        'D' => |x, y, _| (x + y) % 2 == 0,
        '3' => |x, y, _| x == 0 && y < 0 || y == 0 && x < 0 || x == y && x > 0,
        '+' => |x, y, _| x == 0 || y == 0,
        'X' => |x, y, _| x.abs() == y.abs(),
        '*' => |x, y, _| x == 0 || y == 0 || x.abs() == y.abs(),
        '#' => |x, y, _| x.abs() == 1 || y.abs() == 1,
        'H' => |x, y, r| (x - y).abs() <= r,
        'A' => |x, y, _| x == 0 || y == 0 || x == y,
        _ => return None,
    })
}

pub fn hex_digits(text: &str) -> Option<Vec<i32>> {
    text.chars().map(|digit| digit.to_digit(16).map(u32::cast_signed)).collect()
}

/// The top bit of a weight is a minus sign.
fn signed(digits: &[i32]) -> i32 {
    let size = digits[1..].iter().fold(digits[0] & 7, |size, digit| size << 4 | digit);
    if digits[0] & 8 == 0 { size } else { -size }
}
