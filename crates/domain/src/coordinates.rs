//! Places and extents: machine words inside a grid, big integers on the plane.

use std::fmt;
use std::ops::{Add, Neg, Sub};

use num_bigint::{BigInt, BigUint};

use crate::limits::MAX_SIDE;

/// One of the two directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Axis {
    X,
    Y,
}

/// A cell's place, counted from some nearby corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Coordinates {
    pub x: i64,
    pub y: i64,
}

impl Coordinates {
    #[must_use]
    #[inline]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// This cell and its eight neighbours, in reading order.
    pub fn neighbourhood(self) -> impl Iterator<Item = Self> {
        (-1..=1).flat_map(move |dy| (-1..=1).map(move |dx| self + Self::new(dx, dy)))
    }
}

impl Neg for Coordinates {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Sub for Coordinates {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Add for Coordinates {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

/// A cell's place on the infinite plane.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Position {
    pub x: BigInt,
    pub y: BigInt,
}

impl Position {
    pub fn new(x: impl Into<BigInt>, y: impl Into<BigInt>) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

impl From<Coordinates> for Position {
    fn from(at: Coordinates) -> Self {
        Self::new(at.x, at.y)
    }
}

impl Add for &Position {
    type Output = Position;

    fn add(self, other: Self) -> Position {
        Position::new(&self.x + &other.x, &self.y + &other.y)
    }
}

impl Sub for &Position {
    type Output = Position;

    fn sub(self, other: Self) -> Position {
        Position::new(&self.x - &other.x, &self.y - &other.y)
    }
}

/// A rectangle on the plane.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bounds {
    /// The top-left cell.
    pub corner: Position,
    pub width: BigUint,
    pub height: BigUint,
}

impl Bounds {
    pub fn new(corner: Position, width: impl Into<BigUint>, height: impl Into<BigUint>) -> Self {
        Self { corner, width: width.into(), height: height.into() }
    }

    /// The smallest rectangle that holds both cells.
    #[must_use]
    pub fn between(one: &Position, other: &Position) -> Self {
        let span = other - one;
        Self::new(
            Position::new((&one.x).min(&other.x).clone(), (&one.y).min(&other.y).clone()),
            span.x.magnitude() + 1u8,
            span.y.magnitude() + 1u8,
        )
    }

    /// The cell diagonally past the bottom-right one.
    #[must_use]
    pub fn end(&self) -> Position {
        &self.corner + &Position::new(self.width.clone(), self.height.clone())
    }

    #[must_use]
    pub fn centre(&self) -> Position {
        &self.corner + &Position::new(&self.width >> 1, &self.height >> 1)
    }

    #[must_use]
    pub fn contains(&self, other: &Self) -> bool {
        self.including(other) == *self
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn including(&self, other: &Self) -> Self {
        let (end, other_end) = (self.end(), other.end());
        let left = (&self.corner.x).min(&other.corner.x).clone();
        let top = (&self.corner.y).min(&other.corner.y).clone();
        let width = (end.x.max(other_end.x) - &left).into_parts().1;
        let height = (end.y.max(other_end.y) - &top).into_parts().1;
        Self::new(Position::new(left, top), width, height)
    }

    /// This rectangle with `margin` more cells on every side.
    #[must_use]
    pub fn grown(&self, margin: &BigUint) -> Self {
        let corner = &self.corner - &Position::new(margin.clone(), margin.clone());
        Self::new(corner, &self.width + margin * 2u8, &self.height + margin * 2u8)
    }

    /// The size, if a grid can have it.
    #[must_use]
    pub fn size(&self) -> Option<Size> {
        let (rows, columns) = (u64::try_from(&self.height).ok()?, u64::try_from(&self.width).ok()?);
        Size::new(Rows(rows), Columns(columns)).ok()
    }
}

/// A height, named so that it cannot be swapped with a width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rows(pub u64);

/// A width, named so that it cannot be swapped with a height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Columns(pub u64);

/// The extent of a grid: from 1 to [`MAX_SIDE`] cells each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Size {
    rows: u32,
    columns: u32,
}

/// Why a grid cannot have a size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    #[error("a grid needs at least 1 row and 1 column")]
    Zero,
    #[error("a grid has at most {MAX_SIDE} cells a side")]
    TooLong,
}

impl Size {
    /// # Errors
    /// When a side is zero or longer than [`MAX_SIDE`].
    pub fn new(Rows(rows): Rows, Columns(columns): Columns) -> Result<Self, SizeError> {
        let side = |length: u64| match u32::try_from(length) {
            Ok(0) => Err(SizeError::Zero),
            Ok(side) if length <= MAX_SIDE => Ok(side),
            _ => Err(SizeError::TooLong),
        };
        Ok(Self { rows: side(rows)?, columns: side(columns)? })
    }

    #[must_use]
    pub fn rows(self) -> usize {
        self.rows as usize
    }

    #[must_use]
    pub fn columns(self) -> usize {
        self.columns as usize
    }

    /// The number of columns, for arithmetic on [`Coordinates`].
    #[must_use]
    pub fn width(self) -> i64 {
        self.columns.into()
    }

    /// The number of rows, for arithmetic on [`Coordinates`].
    #[must_use]
    pub fn height(self) -> i64 {
        self.rows.into()
    }

    #[must_use]
    pub fn area(self) -> u64 {
        u64::from(self.rows) * u64::from(self.columns)
    }

    #[must_use]
    pub fn contains(self, at: Coordinates) -> bool {
        (0..self.width()).contains(&at.x) && (0..self.height()).contains(&at.y)
    }

    /// Every place in a grid of this size, in reading order.
    pub fn coordinates(self) -> impl Iterator<Item = Coordinates> {
        (0..self.height()).flat_map(move |y| (0..self.width()).map(move |x| Coordinates::new(x, y)))
    }

    /// The rectangle of this size whose top-left cell is `corner`.
    #[must_use]
    pub fn at(self, corner: Position) -> Bounds {
        Bounds::new(corner, self.columns, self.rows)
    }

    /// Where a finite grid of this size lies on the plane.
    #[must_use]
    pub fn centred(self) -> Bounds {
        self.at(Position::new(-(self.width() / 2), -(self.height() / 2)))
    }
}

/// Width first, as in `60x30`.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.columns, self.rows)
    }
}
