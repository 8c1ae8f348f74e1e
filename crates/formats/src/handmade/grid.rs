//! Grids of any plain pair of symbols.

use itertools::Itertools;
use life_domain::{Bounds, Pattern, Position};

use super::alphabet::{Alphabet, tally};
use super::outline::Outline;
use super::table::Table;
use super::{flattened, margins, sizes};
use crate::error::{Fault, clipped};
use crate::findings::Findings;
use crate::syntax::fields::{filled, is_blank, is_punctuation};
use crate::syntax::symbols::is_never_dead;

struct Grid<'a> {
    table: Table<'a>,
    alphabet: Alphabet<'a>,
}

pub fn read(outline: &Outline, findings: &mut Findings) -> Result<Pattern, Fault> {
    // Once the format is named, every character is taken for what it is.
    let literally = findings.options.format.is_some();
    let mut rows = outline.rows.clone();
    let heading = outline.above.last().copied();
    if !literally {
        for line in heading.iter().chain(rows.first()) {
            flattened::refuse(line, rows.len())?;
        }
        if heading.is_some() && margins::is_underline(&rows) {
            let underline = clipped(rows.remove(0));
            findings.warn(&format!("`{underline}` was taken for an underline, and not for a row"));
        }
    }
    margins::remove_row_labels(&mut rows, heading);
    let size_lines = margins::remove_lines(&mut rows);
    let mut grid = Grid::new(Table::of_cells(rows), literally)?;
    if !literally {
        grid.settle_blank_lines(findings)?;
        grid.check_widths_of_cells()?;
    }

    let Grid { table, alphabet } = &grid;
    let (width, height) = (table.width(), table.rows.len());
    let is_slight = alphabet.live.is_none() || height == 1 && outline.prose > 1;
    if width == 0 || outline.prose > 0 && is_slight && !literally {
        return Err(Fault::no_pattern().at(outline.above.first().unwrap_or(&outline.rows[0])));
    }
    outline.check_touching(|line| grid.resembles_row(line, width))?;
    let is_full = table.is_rectangular() && alphabet.dead.is_some();
    sizes::check(&size_lines, [width, height], is_full, findings)?;
    grid.warn_of_doubts(findings);
    if !literally && !table.is_packed() && size_lines.is_empty() {
        flattened::warn(width, height, findings);
    }
    if outline.is_divided {
        findings.warn_of_comment_among_rows();
    }

    findings.how = format!("grid, {}, {}", table.separator.description(), alphabet.description());
    findings.frame = Some(Bounds::new(Position::default(), width, height));
    findings.pattern_of(table.rows.iter().map(|row| grid.cells(row)))
}

impl<'a> Grid<'a> {
    fn new(mut table: Table<'a>, literally: bool) -> Result<Self, Fault> {
        if table.is_delimited() && table.rows.len() > 2 {
            let top: Vec<&str> = table.fields(table.rows[0]).collect();
            table.rows.drain(..usize::from(top.len() > 2 && margins::counts_up(&top)));
        }
        let cells = || table.rows.iter().flat_map(|row| table.fields(row.trim_start()));
        let mut symbols = tally(cells(), str::eq_ignore_ascii_case);
        // With nothing else to be dead, a letter's two cases are two symbols.
        if symbols.len() == 1 && cells().all(|cell| cell.len() == 1) {
            symbols = tally(cells(), str::eq);
        }
        let stands_out = match symbols[..] {
            [(only, _)] if table.is_packed() => {
                ragged_indent(&table.rows).or(gap(&table.rows)).is_some()
                    && (only == "0" || !only.starts_with(char::is_alphanumeric))
            }
            [(only, _)] => table.is_delimited() && cells().contains("") && is_never_dead(only),
            _ => false,
        };
        let alphabet = Alphabet::choose(&symbols, stands_out, literally)?;
        // Where dead cells have a symbol, empty rows at the top only set off a title.
        if alphabet.dead.is_some() && !literally {
            let empty = table.rows.iter().take_while(|row| table.fields(row).all(str::is_empty));
            table.rows.drain(..empty.count());
        }
        if table.is_packed() {
            settle_spaces(&mut table, alphabet)?;
        }
        Ok(Self { table, alphabet })
    }

    /// Whether each cell of a row is alive.
    fn cells(&self, row: &'a str) -> impl Iterator<Item = bool> {
        self.table.fields(row).map(|cell| self.alphabet.is_alive(cell))
    }

    /// Fails where a cell may not be one character wide.
    fn check_widths_of_cells(&self) -> Result<(), Fault> {
        let Self { table: table @ Table { rows, .. }, alphabet } = self;
        let columns = |row: &&'a str| table.fields(row).positions(|cell| !cell.is_empty());
        if table.is_packed()
            && alphabet.dead.is_none()
            && rows.len() > 1
            && let Some(space) = gap(rows)
            && rows.iter().flat_map(columns).map(|x| x % 2).all_equal()
        {
            let problem = "the spaces could be dead cells, or stand between the cells";
            let remedy = "Write `.` for dead cells. Read as a plain grid, every space is one.";
            return Err(Fault::unless_a_grid(problem, remedy).at(space));
        }
        // Programs print each block twice to make it look square.
        let is_doubled =
            |row: &&'a str| table.fields(row).dedup_with_count().all(|it| it.0 % 2 == 0);
        if table.is_packed()
            && matches!(alphabet.live, Some("█" | "▓"))
            && rows.iter().all(is_doubled)
            && let Some(row) = rows.iter().find(|row| row.trim().chars().count() > 2)
        {
            let problem = "each cell may have been drawn two characters wide";
            let remedy = "Draw each cell once. Read as a plain grid, every character is a cell.";
            return Err(Fault::unless_a_grid(problem, remedy).at(row));
        }
        // Word processors turn two hyphens into a dash, which leaves the rows uneven.
        if let Some(dash @ ("–" | "—")) = alphabet.dead
            && !table.is_rectangular()
        {
            let problem = "a dash may stand for one cell or for two hyphens";
            let remedy = "Write `.` for dead cells. Read as a plain grid, every dash is one.";
            return Err(Fault::unless_a_grid(problem, remedy).at(dash));
        }
        Ok(())
    }

    /// In rows that leave out dead cells, a blank line is a dead row. Among rows that spell them
    /// out, it may be double spacing, or the start of another pattern.
    fn settle_blank_lines(&mut self, findings: &mut Findings) -> Result<(), Fault> {
        let rows = &self.table.rows;
        let Some(&blank) = rows.iter().find(|row| is_blank(row)) else { return Ok(()) };
        let ends_dead = |row| self.cells(row).last() == Some(false);
        let is_spelled_out = self.table.is_rectangular() && filled(rows).any(ends_dead);
        let is_picture = self.table.is_packed() && self.alphabet.dead != Some("0");
        let blocks = rows.split(|row| is_blank(row)).filter(|it| !it.is_empty()).collect_vec();
        let is_double_spaced = blocks.len() > 2
            && rows.len() == 2 * blocks.len() - 1
            && blocks.iter().all(|block| block.len() == 1);
        let cells =
            |block: &[&'a str]| block.iter().map(|it| self.cells(it).collect()).collect_vec();
        if is_double_spaced && !is_picture {
            self.table.rows.retain(|row| !is_blank(row));
        } else if is_picture && !is_spelled_out && !is_double_spaced {
            return Ok(());
        } else if is_picture && !blocks.iter().map(|block| block.len()).all_equal() {
            findings.warn("blank lines were read as rows of dead cells");
        } else if let [first, second, ..] = blocks[..]
            && is_next_generation(&cells(first), &cells(second))
        {
            findings.warn_of_later_generations();
            self.table.rows.truncate(first.len());
        } else {
            let problem = "a blank line could be a dead row, spacing or the end";
            let remedy = "Remove the blank lines. Read as a plain grid, they are dead rows.";
            return Err(Fault::unless_a_grid(problem, remedy).at(blank));
        }
        Ok(())
    }

    fn warn_of_doubts(&self, findings: &mut Findings) {
        let Self { table, alphabet: Alphabet { dead, live } } = self;
        if dead.is_some_and(|dead| dead == "0" || !table.is_packed()) && !table.is_rectangular() {
            findings
                .warn("the rows differ in length, and the short ones were filled with dead cells");
        }
        let count = |symbol| table.rows.iter().flat_map(|row| row.matches(symbol)).count();
        if (*dead, *live) == (Some("⬛"), Some("⬜")) && count('⬜') > 2 * count('⬛') {
            findings.warn(
                "most cells are `⬜`, which was read as alive; swap the two if `⬛` is alive",
            );
        }
    }

    /// Whether a line of prose has so many cells in it that it may be a damaged or labelled row.
    fn resembles_row(&self, line: &'a str, width: usize) -> bool {
        let symbols: Vec<char> = line.chars().filter(|&c| !is_punctuation(c)).collect();
        let is_cell = |c: &&char| self.alphabet.contains(**c);
        let leading = &symbols[..symbols.iter().take_while(is_cell).count()];
        let trailing = symbols.iter().rev().take_while(is_cell).count();
        let cells: Vec<&char> = symbols.iter().filter(is_cell).collect();
        let has_fields = self.table.is_delimited()
            && self.table.fields(line).any(|it| it.parse().is_ok_and(|c| is_cell(&&c)));
        has_fields
            || leading.len().max(trailing) >= width.max(3)
            || leading.len() > 2 && !leading.iter().all_equal()
            || 2 * cells.len() > symbols.len()
                && (symbols.len() == width || !cells.iter().all_equal())
    }
}

/// Whether one block of cells follows from another in Life, and so shows the two to be a log. The
/// edges are left out, as programs treat them in different ways.
fn is_next_generation(before: &[Vec<bool>], after: &[Vec<bool>]) -> bool {
    let (width, height) = (before[0].len(), before.len());
    let follows = |x: usize, y: usize| {
        let around = before[y - 1..=y + 1].iter().flat_map(|row| &row[x - 1..=x + 1]);
        let count = around.filter(|&&alive| alive).count();
        after[y][x] == (count == 3 || count == 4 && before[y][x])
    };
    width.min(height) >= 5
        && after.len() == height
        && before.iter().chain(after).all(|row| row.len() == width)
        && (1..height - 1).all(|y| (1..width - 1).all(|x| follows(x, y)))
}

/// In packed rows, spaces are the dead cells unless those have a symbol. Then they can only indent.
fn settle_spaces(table: &mut Table, alphabet: Alphabet) -> Result<(), Fault> {
    if alphabet.dead.is_none() {
        let tab = table.rows.iter().find_map(|row| row.trim_end().matches('\t').next());
        let fault = Fault::new("a tab has no clear width", "Write `.` for dead cells.");
        return tab.map_or(Ok(()), |tab| Err(fault.at(tab)));
    }
    let ragged = ragged_indent(&table.rows);
    table.rows.iter_mut().for_each(|row| *row = row.trim());
    let space = gap(&table.rows).or(ragged.filter(|_| !table.is_rectangular()));
    let remedy = "Write the dead symbol for each dead cell, and remove the spaces.";
    space.map_or(Ok(()), |it| Err(Fault::new("this space may or may not be a cell", remedy).at(it)))
}

/// The indentation of the first row that is not indented like the one above.
fn ragged_indent<'a>(rows: &[&'a str]) -> Option<&'a str> {
    filled(rows).map(|row| &row[..row.len() - row.trim_start().len()]).dedup().nth(1)
}

/// The first space inside a row.
fn gap<'a>(rows: &[&'a str]) -> Option<&'a str> {
    rows.iter().find_map(|row| row.trim().matches(char::is_whitespace).next())
}
