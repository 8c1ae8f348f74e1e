//! Catagolue's symmetries: how the cells of a soup are laid out, and their images.

use std::fmt;
use std::str::FromStr;

use life_domain::{Coordinates, Lattice};

/// One of Catagolue's symmetries, such as `C1` or `D8_4`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    /// Its place in [`FORMS`].
    form: usize,
    /// How often each cell is then made a block of four. The name has an `i` for each time.
    inflations: usize,
}

/// A soup of 16x16 cells is then 256x256.
const MAX_INFLATIONS: usize = 4;

/// The first of the forms that census format 2 lacks.
const FIRST_OF_FORMAT_3: usize = 20;

#[derive(Clone, Copy)]
enum Form {
    /// The digest's bits in rows of this length.
    Rows(usize),
    /// A half turn, about a cell (0) or between cells (1), in x and in y.
    HalfTurn(i64, i64),
    QuarterTurn(i64),
    MirrorY(i64),
    MirrorBoth(i64, i64),
    Diagonal,
    Octagonal(i64),
    BothDiagonals(i64),
    /// A mirror in an empty row, with the image moved sideways by this much.
    Gutter(i64),
    /// The other kind of mirror that hexagons have.
    OtherDiagonal,
    /// No image, but the cells lie off the centre, where apgsearch puts them for `C3_1`.
    Aside,
    /// Turns of hexagons by a third, of what another form makes, and perhaps half turns too.
    Thirds {
        of: &'static Self,
        halves: bool,
    },
}

const FORMS: [(&str, Form); 30] = [
    ("C1", Form::Rows(16)),
    ("C2_1", Form::HalfTurn(0, 0)),
    ("C2_2", Form::HalfTurn(0, 1)),
    ("C2_4", Form::HalfTurn(1, 1)),
    ("C4_1", Form::QuarterTurn(0)),
    ("C4_4", Form::QuarterTurn(1)),
    ("D2_+1", Form::MirrorY(0)),
    ("D2_+2", Form::MirrorY(1)),
    ("D2_x", Form::Diagonal),
    ("D4_+1", Form::MirrorBoth(0, 0)),
    ("D4_+2", Form::MirrorBoth(1, 0)),
    ("D4_+4", Form::MirrorBoth(1, 1)),
    ("D4_x1", Form::BothDiagonals(0)),
    ("D4_x4", Form::BothDiagonals(1)),
    ("D8_1", Form::Octagonal(0)),
    ("D8_4", Form::Octagonal(1)),
    ("8x32", Form::Rows(32)),
    ("4x64", Form::Rows(64)),
    ("2x128", Form::Rows(128)),
    ("1x256", Form::Rows(256)),
    ("D2_+1_gO1s0", Form::Gutter(0)),
    ("D2_+1_gO1s1", Form::Gutter(1)),
    ("D2_+1_gO1s2", Form::Gutter(2)),
    ("D2_xo", Form::OtherDiagonal),
    ("C3_1", Form::Thirds { of: &Form::Aside, halves: false }),
    ("C6", Form::Thirds { of: &Form::Rows(16), halves: true }),
    ("D6_1", Form::Thirds { of: &Form::Diagonal, halves: false }),
    ("D6_1o", Form::Thirds { of: &Form::OtherDiagonal, halves: false }),
    ("D12", Form::Thirds { of: &Form::Diagonal, halves: true }),
    ("stdin", Form::Rows(16)),
];

impl Symmetry {
    /// What Catagolue calls soups that come from a stream, and not from seeds.
    pub const STREAM: Self = Self { form: FORMS.len() - 1, inflations: 0 };

    /// Those of seeds, before any inflation.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::STREAM.form).map(|form| Self { form, inflations: 0 })
    }

    /// The same, inflated once, twice and so on.
    pub fn inflated(self) -> impl Iterator<Item = Self> {
        (1..=MAX_INFLATIONS).map(move |inflations| Self { inflations, ..self })
    }

    pub(super) fn is_in_format_2(self) -> bool {
        self.form < FIRST_OF_FORMAT_3 && self.inflations == 0
    }

    /// The cells that inflation makes of one.
    pub(super) fn enlargement(self) -> u64 {
        1 << (2 * self.inflations)
    }

    /// Catagolue's name for the same soups when a GPU searched them: `G` for `C`, and `H` for `D`.
    #[must_use]
    pub fn gpu_name(self) -> Option<String> {
        match self.to_string().split_at(1) {
            ("C", rest) => Some(format!("G{rest}")),
            ("D", rest) => Some(format!("H{rest}")),
            _ => None,
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", "i".repeat(self.inflations), FORMS[self.form].0)
    }
}

/// A name that is none of the symmetries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the symmetries are {}, and an i before one inflates it",
    Symmetry::all().map(|it| it.to_string()).collect::<Vec<_>>().join(", ")
)]
pub struct UnknownSymmetry;

impl FromStr for Symmetry {
    type Err = UnknownSymmetry;

    fn from_str(text: &str) -> Result<Self, UnknownSymmetry> {
        let is_meant = |name: String| name.eq_ignore_ascii_case(text);
        Self::all()
            .chain(Self::all().flat_map(Self::inflated))
            .find(|symmetry| {
                is_meant(symmetry.to_string()) || symmetry.gpu_name().is_some_and(is_meant)
            })
            .ok_or(UnknownSymmetry)
    }
}

impl Symmetry {
    /// Whether the lattice has it, so that a soup keeps it as it runs.
    #[must_use]
    pub fn suits(self, lattice: Lattice) -> bool {
        use Form::{BothDiagonals, Diagonal, HalfTurn, OtherDiagonal, Rows, Thirds};
        let (form, is_square) = (FORMS[self.form].1, lattice == Lattice::Square);
        match form {
            OtherDiagonal | Thirds { .. } => !is_square && self.inflations == 0,
            Rows(_) | HalfTurn(..) | Diagonal | BothDiagonals(_) => {
                is_square || self.inflations == 0
            }
            _ => is_square,
        }
    }

    /// Whether it is a shape of its own for the digest, such as `8x32`.
    pub(super) fn is_shape(self) -> bool {
        matches!(FORMS[self.form].1, Form::Rows(32..))
    }

    /// The bits of a digest as cells.
    pub(super) fn cells_of(self, digest: &[u8]) -> Vec<Coordinates> {
        let row_bytes = if let Form::Rows(length) = FORMS[self.form].1 { length / 8 } else { 2 };
        let mut cells = Vec::with_capacity(256);
        for (y, row) in (0..).zip(digest.chunks(row_bytes)) {
            for (left, &byte) in (0..).step_by(8).zip(row) {
                let mut bits = byte.reverse_bits();
                while bits != 0 {
                    cells.push(Coordinates::new(left + i64::from(bits.trailing_zeros()), y));
                    bits &= bits - 1;
                }
            }
        }
        cells
    }

    /// The cells with their images. Some may be listed twice.
    pub(super) fn spread(self, cells: Vec<Coordinates>, seed: &str) -> Vec<Coordinates> {
        let form = match FORMS[self.form].1 {
            Form::Rows(_) if self.inflations == 0 => return cells,
            Form::HalfTurn(0, 1) if seed.starts_with("l_") => Form::HalfTurn(1, 0),
            form => form,
        };
        let mut images = Vec::with_capacity(4 * cells.len());
        for Coordinates { x, y } in cells {
            form.add_images(x, y, &mut images);
        }
        for _ in 0..self.inflations {
            let block = |&Coordinates { x, y }| {
                [(0, 0), (1, 0), (0, 1), (1, 1)]
                    .map(|(dx, dy)| Coordinates::new(2 * x + dx, 2 * y + dy))
            };
            images = images.iter().flat_map(block).collect();
        }
        images
    }
}

impl Form {
    fn add_images(self, x: i64, y: i64, cells: &mut Vec<Coordinates>) {
        let mut add = |images: &[(i64, i64)]| {
            cells.extend(images.iter().map(|&(x, y)| Coordinates::new(x, y)));
        };
        match self {
            Self::Rows(_) => add(&[(x, y)]),
            Self::HalfTurn(across, down) => add(&[(x, y), (-across - x, -down - y)]),
            Self::QuarterTurn(gap) => {
                add(&[(x, y), (-gap - y, x), (-gap - x, -gap - y), (y, -gap - x)]);
            }
            Self::MirrorY(gap) => add(&[(x, y), (x, -gap - y)]),
            Self::MirrorBoth(across, down) => {
                add(&[(x, y), (-across - x, y), (x, -down - y), (-across - x, -down - y)]);
            }
            Self::Diagonal if x >= y => add(&[(x, y), (y, x)]),
            Self::Octagonal(gap) if x >= y => {
                Self::MirrorBoth(gap, gap).add_images(x, y, cells);
                Self::MirrorBoth(gap, gap).add_images(y, x, cells);
            }
            Self::OtherDiagonal if x >= y => add(&[(x, -y), (y, -x)]),
            Self::Diagonal | Self::Octagonal(_) | Self::OtherDiagonal => {}
            Self::Aside => add(&[(x - 8, y + 8)]),
            Self::Gutter(skew) => add(&[(x, y), (x - skew, -2 - y)]),
            Self::Thirds { of, halves } => {
                let mut first = Vec::new();
                of.add_images(x, y, &mut first);
                for Coordinates { x, y } in first {
                    add(&[(x, y), (y, -x - y), (-x - y, x)]);
                    if halves {
                        add(&[(-x, -y), (-y, x + y), (x + y, -x)]);
                    }
                }
            }
            Self::BothDiagonals(gap) => {
                if x >= y {
                    add(&[(x, y), (y, x), (-gap - x, -gap - y), (-gap - y, -gap - x)]);
                }
                if x <= y {
                    add(&[(-gap - x, y), (-gap - y, x), (x, -gap - y), (y, -gap - x)]);
                }
            }
        }
    }
}
