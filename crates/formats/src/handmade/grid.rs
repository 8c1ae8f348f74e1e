//! Grids of any plain pair of symbols.

use life_domain::{Bounds, Coordinates, Pattern, Position};

use super::layout::{Layout, trim_rows};
use super::symbols::{Gaps, Symbols, tally, tally_by};
use super::table::Table;
use super::{heading, is_blank, is_separator, labels, no_pattern};
use crate::draft::Draft;
use crate::error::{Fault, clipped};
use crate::{Advice, InputFormat};

struct Grid<'a> {
    rows: Vec<&'a str>,
    layout: Layout,
    symbols: Symbols<'a>,
    /// The format was named, so the literal reading wins where there is another.
    insisted: bool,
}

pub fn read(table: &Table, draft: &mut Draft) -> Result<Pattern, Fault> {
    let mut rows = table.rows.clone();
    if !table.above.is_empty() && draft.options.format.is_none() && heading::is_underline(&rows) {
        draft.warn(&format!(
            "`{}` was taken for an underline, and not for a row",
            clipped(rows.remove(0))
        ));
    }
    labels::remove_index(&mut rows, table.above.last().copied());
    let sizes = heading::remove(&mut rows);
    let mut grid = Grid::new(rows, draft.options.format.is_some())?;
    grid.settle_blank_lines(draft)?;
    grid.check_doubling()?;
    let Grid { rows, layout, symbols, .. } = &grid;
    let width = rows.iter().map(|row| layout.cells(row).count()).max().unwrap_or(0);
    let is_rectangular = layout.is_rectangular(rows);
    grid.check_dashes(is_rectangular)?;

    let is_slight = symbols.live.is_none() || rows.len() == 1 && table.prose > 1;
    if width == 0 || table.prose > 0 && is_slight && !grid.insisted {
        return Err(no_pattern(table.above.first().unwrap_or(&table.rows[0])));
    }
    table.check_touching(|line| grid.resembles_row(line, width))?;
    heading::check_size(&sizes, [width, rows.len()], is_rectangular && symbols.dead.is_some())?;
    if !is_rectangular
        && (symbols.dead == Some("0") || symbols.dead.is_some() && *layout != Layout::Packed)
    {
        draft.warn("the rows differ in length, and the short ones were filled with dead cells");
    }

    if table.is_divided {
        draft.warn_of_comment_among_rows();
    }
    if let Some(doubt) = grid.doubt() {
        draft.warn(doubt);
    }

    draft.how = format!("grid, {}, {}", layout.description(), symbols.description());
    draft.frame = Some(Bounds::new(Position::default(), width, rows.len()));
    let mut builder = draft.builder();
    for (y, row) in (0..).zip(rows) {
        let alive: Vec<bool> = layout.cells(row).map(|cell| symbols.is_alive(cell)).collect();
        for (x, cells) in (0..).step_by(64).zip(alive.chunks(64)) {
            let word = cells.iter().rfold(0, |word, &alive| word << 1 | u64::from(alive));
            builder.add_word(Coordinates::new(x, y), word);
        }
    }
    Ok(builder.finish()?)
}

impl<'a> Grid<'a> {
    fn new(mut rows: Vec<&'a str>, insisted: bool) -> Result<Self, Fault> {
        trim_rows(&mut rows);
        let layout = Layout::of(&rows);
        labels::remove_column_numbers(&mut rows, layout);
        let is_packed = layout == Layout::Packed;
        let cells = || rows.iter().flat_map(|row| layout.cells(row.trim_start()));
        let mut tally = tally(cells());
        // With nothing else to be dead, a letter's two cases are two symbols.
        if tally.len() == 1 && cells().all(|cell| cell.len() == 1) {
            tally = tally_by(cells(), |one, other| one == other);
        }
        let gaps = match layout {
            Layout::Packed if ragged_indent(&rows).or_else(|| gap(&rows)).is_some() => Gaps::Spaces,
            Layout::Delimited(_) if cells().any(str::is_empty) => Gaps::EmptyFields,
            _ => Gaps::None,
        };
        let symbols = Symbols::choose(&tally, gaps, insisted)?;
        // Where dead cells have a symbol, empty rows at the top only set off a title.
        if symbols.dead.is_some() && !insisted {
            let is_empty = |row: &&&str| layout.cells(row).all(str::is_empty);
            rows.drain(..rows.iter().take_while(is_empty).count());
        }
        let mut grid = Self { rows, layout, symbols, insisted };
        match symbols.dead {
            Some(_) if is_packed => grid.remove_indentation()?,
            None if is_packed => grid.check_spaces()?,
            _ => {}
        }
        Ok(grid)
    }

    /// Where dead cells have a symbol, spaces can only be indentation.
    fn remove_indentation(&mut self) -> Result<(), Fault> {
        let ragged = ragged_indent(&self.rows);
        self.rows.iter_mut().for_each(|row| *row = row.trim());
        let unclear = ragged.filter(|_| !self.layout.is_rectangular(&self.rows));
        gap(&self.rows).or(unclear).map_or(Ok(()), |space| {
            let advice = "Write the dead symbol for each dead cell, and remove the spaces.";
            Err(Fault::new("this space may or may not be a cell", advice).at(space))
        })
    }

    /// Where spaces are the dead cells, they must not be anything else as well.
    fn check_spaces(&self) -> Result<(), Fault> {
        if let Some(tab) = self.rows.iter().find_map(|row| row.trim_end().matches('\t').next()) {
            return Err(Fault::new("a tab has no clear width", "Write `.` for dead cells.").at(tab));
        }
        let mut parities = self.rows.iter().flat_map(|row| {
            let live = self.layout.cells(row).enumerate().filter(|(_, cell)| !cell.is_empty());
            live.map(|(x, _)| x % 2)
        });
        let first = parities.next();
        let is_spread = parities.all(|parity| Some(parity) == first);
        match self.rows.iter().find(|row| row.split_whitespace().count() > 1) {
            Some(row) if is_spread && !self.insisted && self.rows.len() > 1 => Err(Fault::new(
                "the spaces could be dead cells, or stand between the cells",
                "Write `.` for dead cells. Read as a plain grid, every space is one.",
            )
            .advising(Advice::ReadAs(InputFormat::Grid))
            .at(row)),
            _ => Ok(()),
        }
    }

    /// Why the symbols may not mean what they were taken to.
    fn doubt(&self) -> Option<&'static str> {
        let count = |symbol| self.rows.iter().map(|row| row.matches(symbol).count()).sum::<usize>();
        match (self.symbols.dead?, self.symbols.live?) {
            (dead @ "⬛", live @ "⬜") if count(live) > 2 * count(dead) => {
                Some("most cells are `⬜`, which was read as alive; swap the two if `⬛` is alive")
            }
            _ => None,
        }
    }

    /// Programs print each block twice to make it look square.
    fn check_doubling(&self) -> Result<(), Fault> {
        let is_doubled = |row: &&str| {
            let cells: Vec<&str> = self.layout.cells(row).collect();
            cells.chunks(2).all(|two| two.get(1) == two.first())
        };
        let is_suspect = matches!(self.symbols.live, Some("█" | "▓"))
            && self.layout == Layout::Packed
            && !self.insisted;
        match self.rows.iter().find(|row| row.trim().chars().count() > 2) {
            Some(row) if is_suspect && self.rows.iter().all(is_doubled) => Err(Fault::new(
                "each cell may have been drawn two characters wide",
                "Draw each cell once. Read as a plain grid, every character is a cell.",
            )
            .advising(Advice::ReadAs(InputFormat::Grid))
            .at(row)),
            _ => Ok(()),
        }
    }

    /// Word processors turn two hyphens into a dash, which leaves the rows uneven.
    fn check_dashes(&self, is_rectangular: bool) -> Result<(), Fault> {
        match self.symbols.dead {
            Some(dash @ ("–" | "—")) if !is_rectangular && !self.insisted => Err(Fault::new(
                "a dash may stand for one cell or for two hyphens",
                "Write `.` for dead cells. Read as a plain grid, every dash is one.",
            )
            .advising(Advice::ReadAs(InputFormat::Grid))
            .at(dash)),
            _ => Ok(()),
        }
    }

    /// In rows that leave out dead cells, a blank line is a dead row. Among rows that spell them
    /// out, it may be double spacing, or the start of another pattern.
    fn settle_blank_lines(&mut self, draft: &mut Draft) -> Result<(), Fault> {
        let Some(&blank) = self.rows.iter().find(|row| is_blank(row)) else { return Ok(()) };
        let ends_dead = |row: &&str| {
            !is_blank(row)
                && self.layout.cells(row).last().is_some_and(|it| !self.symbols.is_alive(it))
        };
        let is_spelled_out =
            self.layout.is_rectangular(&self.rows) && self.rows.iter().any(ends_dead);
        let is_picture = self.layout == Layout::Packed && self.symbols.dead != Some("0");
        let heights = self.rows.split(|row| is_blank(row)).map(<[_]>::len);
        let heights: Vec<usize> = heights.filter(|&height| height > 0).collect();
        let is_double_spaced = heights.len() > 2
            && self.rows.len() == 2 * heights.len() - 1
            && heights.iter().all(|&height| height == 1);
        if self.insisted || is_picture && !is_spelled_out && !is_double_spaced {
            Ok(())
        } else if is_double_spaced && !is_picture {
            self.rows.retain(|row| !is_blank(row));
            Ok(())
        } else if is_picture && heights.iter().any(|&height| height != heights[0]) {
            draft.warn("blank lines were read as rows of dead cells");
            Ok(())
        } else {
            let advice = "Remove the blank lines. Read as a plain grid, they are dead rows.";
            Err(Fault::new("a blank line could be a dead row, spacing or the end", advice)
                .advising(Advice::ReadAs(InputFormat::Grid))
                .at(blank))
        }
    }

    /// Whether a line of prose has so many cells in it that it may be a damaged or labelled row.
    fn resembles_row(&self, line: &str, width: usize) -> bool {
        let symbols: Vec<char> = line.chars().filter(|&c| !is_separator(c)).collect();
        let is_cell = |c: &&char| self.symbols.contains(**c);
        let leading = &symbols[..symbols.iter().take_while(is_cell).count()];
        let trailing = symbols.iter().rev().take_while(is_cell).count();
        let cells: Vec<&char> = symbols.iter().filter(is_cell).collect();
        let has_fields = matches!(self.layout, Layout::Delimited(_))
            && self.layout.cells(line).any(|cell| {
                cell.chars().count() == 1 && cell.chars().all(|c| self.symbols.contains(c))
            });
        has_fields
            || leading.len().max(trailing) >= width.max(3)
            || leading.len() > 2 && leading.iter().any(|c| *c != leading[0])
            || 2 * cells.len() > symbols.len()
                && (symbols.len() == width || cells.iter().any(|c| *c != cells[0]))
    }
}

/// The indentation of the first row that is not indented like the one above.
fn ragged_indent<'a>(rows: &[&'a str]) -> Option<&'a str> {
    let filled = rows.iter().filter(|row| !is_blank(row));
    let mut indents = filled.map(|row| &row[..row.len() - row.trim_start().len()]);
    let first = indents.next()?;
    indents.find(|indent| *indent != first)
}

/// The first space inside a row.
fn gap<'a>(rows: &[&'a str]) -> Option<&'a str> {
    rows.iter().find_map(|row| row.trim().matches(char::is_whitespace).next())
}
