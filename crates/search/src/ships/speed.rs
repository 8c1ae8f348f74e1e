//! A spaceship's speed, as the literature writes it.

use std::fmt;
use std::str::FromStr;

use life_domain::Coordinates;
use life_domain::printable::excerpt;

/// In each period a ship moves `up` cells up and `left` cells left, and `up` is not the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed {
    pub(super) up: usize,
    pub(super) left: usize,
    pub(super) period: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SpeedError {
    #[error("'{0}' is no speed; write one such as c/10, 2c/5, c/4d (diagonal) or (2,1)c/6")]
    Unreadable(String),
    #[error("a ship's period is from 1 to {}", Speed::MAX_PERIOD)]
    Period,
    #[error("a ship has to move; an oscillator is sought in a box")]
    Still,
}

impl Speed {
    const MAX_PERIOD: usize = 255;

    pub(super) fn movement(self) -> Coordinates {
        let back = |cells: usize| -i64::try_from(cells).unwrap_or(i64::MAX);
        Coordinates::new(back(self.left), back(self.up))
    }

    pub(super) fn is_orthogonal(self) -> bool {
        self.left == 0
    }

    pub(super) fn is_diagonal(self) -> bool {
        self.left == self.up
    }
}

impl FromStr for Speed {
    type Err = SpeedError;

    fn from_str(text: &str) -> Result<Self, SpeedError> {
        let plain = text.split_whitespace().collect::<String>().to_lowercase();
        let speed = parts(&plain).ok_or_else(|| SpeedError::Unreadable(excerpt(text)))?;
        if !(1..=Self::MAX_PERIOD).contains(&speed.period) {
            return Err(SpeedError::Period);
        }
        if speed.up == 0 { Err(SpeedError::Still) } else { Ok(speed) }
    }
}

fn parts(text: &str) -> Option<Speed> {
    let number = |digits: &str| digits.parse::<i32>().ok().map(|it| it.unsigned_abs() as usize);
    let (distance, rest) = text.split_once('c')?;
    let (time, direction) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
    let period = if time.is_empty() { 1 } else { time.strip_prefix('/')?.parse().ok()? };
    let (one, other) = if let Some(pair) = distance.strip_prefix('(') {
        let (one, other) = pair.strip_suffix(')')?.split_once(',')?;
        ["", "oblique"].contains(&direction).then_some((number(one)?, number(other)?))?
    } else {
        let cells = if distance.is_empty() { 1 } else { number(distance)? };
        match direction {
            "" | "o" | "orthogonal" => (cells, 0),
            "d" | "diagonal" => (cells, cells),
            _ => return None,
        }
    };
    Some(Speed { up: one.max(other), left: one.min(other), period })
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { up, left, period } = *self;
        let cells = if up == 1 { String::new() } else { up.to_string() };
        match left {
            0 => write!(f, "{cells}c/{period}"),
            _ if left == up => write!(f, "{cells}c/{period}d"),
            _ => write!(f, "({up},{left})c/{period}"),
        }
    }
}
