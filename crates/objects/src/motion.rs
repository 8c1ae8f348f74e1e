//! How a pattern recurs.

use life_domain::{Coordinates, Lattice};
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

impl Motion {
    /// The speed, as `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6`. Orthogonal is along an axis of
    /// the lattice, and diagonal is halfway between two.
    #[must_use]
    pub fn speed(self, lattice: Lattice) -> String {
        let [far, near] = lattice.steps(Coordinates::new(self.dx, self.dy));
        let common = far.gcd(&near).gcd(&self.period);
        let (far, near, period) = (far / common, near / common, self.period / common);
        let cells = if far == 1 { String::new() } else { far.to_string() };
        let per = if period == 1 { String::new() } else { format!("/{period}") };
        match near {
            0 => format!("{cells}c{per} orthogonal"),
            _ if near == far => format!("{cells}c{per} diagonal"),
            _ => format!("({far},{near})c{per}"),
        }
    }
}
