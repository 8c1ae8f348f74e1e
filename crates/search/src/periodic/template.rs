//! The cells of a box that a user fixes, generation by generation.

use std::num::NonZeroU32;
use std::str::FromStr;

use life_domain::{Columns, Coordinates, Rows, Size};

/// A frame for each of the first generations. As text they are parted by blank lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Template {
    size: Size,
    /// Frame after frame, in reading order. A free cell has no value.
    cells: Vec<Option<bool>>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TemplateError {
    #[error("the template has no cells; draw rows of O (alive), . (dead) and ? (free)")]
    Empty,
    #[error(
        "line {line} of the template has {letter:?}; a cell is O (alive), . (dead) or ? (free)"
    )]
    Letter { line: usize, letter: char },
    #[error("line {line} of the template has {cells} cells, and its first row has {width}")]
    Width { line: usize, cells: usize, width: usize },
    #[error(
        "the template's frame from line {line} has {rows} rows, and its first frame has {height}"
    )]
    Height { line: usize, rows: usize, height: usize },
    #[error("the template's box is {template}, not {size}")]
    Size { template: Size, size: Size },
    #[error("the template has {frames} frames, and a period of {period} has room for {period}")]
    Frames { frames: u64, period: NonZeroU32 },
}

impl Template {
    #[must_use]
    pub fn size(&self) -> Size {
        self.size
    }

    pub(super) fn check(&self, size: Size, period: NonZeroU32) -> Result<(), TemplateError> {
        match self.cells.len() as u64 / self.size.area() {
            _ if size != self.size => Err(TemplateError::Size { template: self.size, size }),
            frames if frames > period.get().into() => Err(TemplateError::Frames { frames, period }),
            _ => Ok(()),
        }
    }

    /// The generation, place and value of each cell that is not free.
    pub(super) fn cells(&self) -> impl Iterator<Item = (i64, Coordinates, bool)> {
        let places = (0..).flat_map(|it| self.size.coordinates().map(move |at| (it, at)));
        self.cells.iter().zip(places).filter_map(|(&value, (it, at))| Some((it, at, value?)))
    }
}

impl FromStr for Template {
    type Err = TemplateError;

    fn from_str(text: &str) -> Result<Self, TemplateError> {
        let text = text.replace("\r\n", "\n");
        let lines = (1..).zip(text.split(['\n', '\r']).map(str::trim));
        let lines: Vec<_> = lines.filter(|(_, row)| !row.starts_with(['!', '#'])).collect();
        let frames = lines.split(|(_, row)| row.is_empty()).filter(|frame| !frame.is_empty());
        let (mut cells, mut first_width, mut first_height) = (Vec::new(), None, None);
        for frame in frames {
            for &(line, row) in frame {
                let row = read_row(line, row)?;
                let width = *first_width.get_or_insert(row.len());
                if row.len() != width {
                    return Err(TemplateError::Width { line, cells: row.len(), width });
                }
                cells.extend(row);
            }
            let height = *first_height.get_or_insert(frame.len());
            if frame.len() != height {
                return Err(TemplateError::Height { line: frame[0].0, rows: frame.len(), height });
            }
        }
        let [rows, columns] = [first_height, first_width].map(|it| it.unwrap_or(0) as u64);
        let size = Size::new(Rows(rows), Columns(columns)).map_err(|_| TemplateError::Empty)?;
        Ok(Self { size, cells })
    }
}

fn read_row(line: usize, row: &str) -> Result<Vec<Option<bool>>, TemplateError> {
    let cell = |letter| match letter {
        'O' | 'o' | '*' => Ok(Some(true)),
        '.' => Ok(Some(false)),
        '?' => Ok(None),
        _ => Err(TemplateError::Letter { line, letter }),
    };
    row.chars().filter(|letter| !letter.is_whitespace()).map(cell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_is_read_as_people_type_it() {
        let clean: Template = "O.?\n???\n\n.O?\n???\n".parse().unwrap();
        let at = Coordinates::new;
        let cells =
            [(0, at(0, 0), true), (0, at(1, 0), false), (1, at(0, 0), false), (1, at(1, 0), true)];
        assert_eq!(clean.cells().collect::<Vec<_>>(), cells);
        for text in
            ["!rotor\r\n*.? \r\n???\r\n \r\n\r\n.o?\r\n???", "\rO . ?\r? ? ?\r\r. O ?\r? ? ?"]
        {
            assert_eq!(text.parse(), Ok(clean.clone()));
        }
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        let error = |text: &str| text.parse::<Template>().unwrap_err();
        assert_eq!(error("! no cells\n"), TemplateError::Empty);
        assert_eq!(error("O.\nx."), TemplateError::Letter { line: 2, letter: 'x' });
        assert_eq!(error("O.\nO"), TemplateError::Width { line: 2, cells: 1, width: 2 });
        assert_eq!(error("O\nO\n\n?"), TemplateError::Height { line: 4, rows: 1, height: 2 });
    }
}
