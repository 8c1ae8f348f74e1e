//! How a pattern recurs.

use std::fmt;

use num_integer::Integer;

/// After `period` generations the cells are back, moved by `dx` and `dy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motion {
    pub period: u64,
    pub dx: i64,
    pub dy: i64,
}

/// What a pattern that recurs is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recurrence {
    StillLife,
    Oscillator,
    Spaceship,
}

impl Motion {
    #[must_use]
    pub fn moves(self) -> bool {
        (self.dx, self.dy) != (0, 0)
    }

    #[must_use]
    pub fn recurrence(self) -> Recurrence {
        match self.period {
            _ if self.moves() => Recurrence::Spaceship,
            1 => Recurrence::StillLife,
            _ => Recurrence::Oscillator,
        }
    }
}

impl Recurrence {
    /// The word for it in JSON.
    #[must_use]
    pub fn kind(self) -> &'static str {
        match self {
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
        }
    }
}

/// The speed, as `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6`.
impl fmt::Display for Motion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (dx, dy) = (self.dx.unsigned_abs(), self.dy.unsigned_abs());
        let common = dx.gcd(&dy).gcd(&self.period);
        let (far, near, period) = (dx.max(dy) / common, dx.min(dy) / common, self.period / common);
        let cells = if far == 1 { String::new() } else { far.to_string() };
        let per = if period == 1 { String::new() } else { format!("/{period}") };
        match near {
            0 => write!(f, "{cells}c{per} orthogonal"),
            _ if near == far => write!(f, "{cells}c{per} diagonal"),
            _ => write!(f, "({far},{near})c{per}"),
        }
    }
}
