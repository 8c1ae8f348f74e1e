//! Golly's suffixes for bounded grids, as in `:T30,20`.

use std::fmt;
use std::str::FromStr;

use super::{Edges, Topology};
use crate::limits::MAX_SIDE;
use crate::printable::excerpt;
use crate::{Axis, Columns, Rows, Size};

/// Why some text is not a grid's suffix.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{text:?} is not a grid: {reason}; grids look like :T30,20 or :P30,20")]
pub struct GridError {
    pub text: String,
    pub reason: String,
}

/// One side of a suffix, as in `30*+1`.
#[derive(Clone, Copy, Default)]
struct Side {
    length: u32,
    twisted: bool,
    shift: i32,
}

impl FromStr for Side {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let twisted = length.ends_with('*');
        let length = length.strip_suffix('*').unwrap_or(length);
        let length = if text.is_empty() { Some(0) } else { length.parse().ok() };
        let length = length.filter(|&length| u64::from(length) <= MAX_SIDE);
        let length = length.ok_or(format!("a side is a whole number up to {MAX_SIDE}"))?;
        let shift = if shift.is_empty() { Ok(0) } else { shift.parse() };
        Ok(Self { length, twisted, shift: shift.map_err(|_| "a shift is a whole number")? })
    }
}

/// Reads a suffix, colon included.
impl FromStr for Topology {
    type Err = GridError;

    fn from_str(suffix: &str) -> Result<Self, GridError> {
        let plain: String = suffix.to_uppercase().split_whitespace().collect();
        parse(plain.strip_prefix(':').unwrap_or(&plain))
            .map_err(|reason| GridError { text: excerpt(suffix), reason })
    }
}

fn parse(plain: &str) -> Result<Topology, String> {
    let sides = plain.strip_prefix(['P', 'T', 'K', 'C', 'S']);
    let (sides, kind) = (sides.ok_or("its letter must be P, T, K, C or S")?, plain.as_bytes()[0]);
    // As in Golly, a missing width is endless, and a missing height is the width.
    let sides = sides.strip_suffix(',').unwrap_or(sides);
    let (width, height) = if let Some((width, height)) = sides.split_once(',') {
        (width.parse()?, height.parse()?)
    } else {
        let side: Side = sides.parse()?;
        (side, Side { length: side.length, ..Side::default() })
    };
    let edges = edges(kind, width, height)?;
    let wraps = edges == Edges::Torus;
    match Size::new(Rows(height.length.into()), Columns(width.length.into())) {
        Ok(size) => Ok(Topology::Finite { size, edges }),
        Err(_) if !wraps && edges != Edges::Dead => {
            Err("only P and T without a shift can have an infinite side".into())
        }
        Err(_) => Ok(match (width.length, height.length) {
            (0, 0) => Topology::Plane,
            (0, length) => Topology::Strip { axis: Axis::Y, length, wraps },
            (length, _) => Topology::Strip { axis: Axis::X, length, wraps },
        }),
    }
}

fn edges(kind: u8, width: Side, height: Side) -> Result<Edges, &'static str> {
    // A Klein bottle without an asterisk twists its height.
    let (axis, marked, other) = if width.twisted || kind != b'K' && width.shift != 0 {
        (Axis::X, width, height)
    } else {
        (Axis::Y, height, width)
    };
    match kind {
        _ if other.twisted || marked.twisted && kind != b'K' => {
            Err("only K takes an asterisk, on one side")
        }
        _ if other.shift != 0 => Err("only one side can shift, and for K the twisted one"),
        // As in Golly, any shift is by one, but whole laps are none and an odd side has none.
        b'K' => {
            let is_shift = !marked.shift.unsigned_abs().is_multiple_of(marked.length);
            Ok(Edges::Klein { axis, shifted: is_shift && marked.length % 2 == 0 })
        }
        b'T' if marked.shift == 0 => Ok(Edges::Torus),
        b'T' => Ok(Edges::ShiftedTorus { axis, shift: marked.shift }),
        _ if marked.shift != 0 => Err("only T and K take a shift"),
        b'P' => Ok(Edges::Dead),
        b'C' => Ok(Edges::CrossSurface),
        _ if width.length == height.length => Ok(Edges::Sphere),
        _ => Err("a sphere is square"),
    }
}

/// The canonical suffix with its colon, and nothing for the plane.
impl fmt::Display for Topology {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = [Axis::X, Axis::Y].map(|axis| self.length(axis).unwrap_or(0));
        let edges = match *self {
            Self::Plane => return Ok(()),
            Self::Finite { edges, .. } => edges,
            Self::Strip { wraps: true, .. } => Edges::Torus,
            Self::Strip { wraps: false, .. } => Edges::Dead,
        };
        let (kind, axis, mark) = match edges {
            Edges::Sphere => return write!(f, ":S{width}"),
            Edges::Dead => ('P', Axis::X, String::new()),
            Edges::Torus => ('T', Axis::X, String::new()),
            Edges::CrossSurface => ('C', Axis::X, String::new()),
            Edges::ShiftedTorus { axis, shift } => ('T', axis, format!("{shift:+}")),
            Edges::Klein { axis, shifted } => ('K', axis, if shifted { "*+1" } else { "*" }.into()),
        };
        match axis {
            Axis::X => write!(f, ":{kind}{width}{mark},{height}"),
            Axis::Y => write!(f, ":{kind}{width},{height}{mark}"),
        }
    }
}
