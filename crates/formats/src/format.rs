//! The formats, by name.

use std::path::Path;

use crate::gzip::names_gzip;

/// A format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFormat {
    Rle,
    Cells,
    Macrocell,
    Life105,
    Life106,
    Apgcode,
    MCell,
    Grid,
    Coordinates,
}

impl InputFormat {
    pub const ALL: [Self; 9] = [
        Self::Rle,
        Self::Cells,
        Self::Macrocell,
        Self::Life105,
        Self::Life106,
        Self::Apgcode,
        Self::MCell,
        Self::Grid,
        Self::Coordinates,
    ];

    /// The name on the command line.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Cells => "cells",
            Self::Macrocell => "mc",
            Self::Life105 => "life105",
            Self::Life106 => "life106",
            Self::Apgcode => "apgcode",
            Self::MCell => "mcell",
            Self::Grid => "grid",
            Self::Coordinates => "coordinates",
        }
    }
}

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputFormat {
    Rle,
    Cells,
    Macrocell,
    Life105,
    Life106,
    Apgcode,
}

impl OutputFormat {
    pub const ALL: [Self; 6] =
        [Self::Rle, Self::Cells, Self::Macrocell, Self::Life105, Self::Life106, Self::Apgcode];

    /// The name on the command line.
    #[must_use]
    pub fn name(self) -> &'static str {
        InputFormat::from(self).name()
    }

    /// The format that a file's name asks for, if it is known. No extension means RLE.
    #[must_use]
    pub fn from_path(path: &Path) -> Option<Self> {
        let name = path.file_stem().filter(|_| names_gzip(path)).map_or(path, Path::new);
        name.extension().map_or(Some(Self::Rle), |last| Self::from_extension(last.to_str()?))
    }

    /// The format of an extension, given without its dot and in any case.
    #[must_use]
    pub fn from_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "rle" => Some(Self::Rle),
            "mc" => Some(Self::Macrocell),
            "cells" | "txt" => Some(Self::Cells),
            "lif" => Some(Self::Life106),
            _ => None,
        }
    }
}

impl From<OutputFormat> for InputFormat {
    fn from(format: OutputFormat) -> Self {
        match format {
            OutputFormat::Rle => Self::Rle,
            OutputFormat::Cells => Self::Cells,
            OutputFormat::Macrocell => Self::Macrocell,
            OutputFormat::Life105 => Self::Life105,
            OutputFormat::Life106 => Self::Life106,
            OutputFormat::Apgcode => Self::Apgcode,
        }
    }
}
