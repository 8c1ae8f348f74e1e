//! The body of an RLE file, packed into words as it streams by.
//!
//! In a soup nobody can foresee whether a digit, `b` or `o` comes next, so a branch on that would
//! cost more than all the rest. [`Body::pack`] treats the three alike, through a table: a letter is
//! one cell, and a digit before it is the rest of the run. All else goes to [`Body::read_symbol`].

use life_domain::{Bounds, Cell, Coordinates, Pattern, PatternBuilder};
use num_bigint::BigUint;

use crate::comments;
use crate::error::{Fault, clipped};
use crate::findings::Findings;
use crate::limits::MAX_DISTANCE;
use crate::syntax::header::announced_by;
use crate::syntax::number::within_reach;
use crate::syntax::{directive, markup};
use crate::wrapping::skip_line;

const WORD: u64 = 64;

/// The cells that one byte adds.
#[derive(Clone, Copy)]
struct ShortRun {
    cells: u8,
    length: u8,
}

/// The length of a byte that is no plain run. No four runs add up to it.
const NOT_PLAIN: u8 = 64;

/// By a byte and the one after it, as a big-endian pair.
static SHORT_RUNS: [ShortRun; 1 << 16] = {
    let mut runs = [ShortRun { cells: 0, length: NOT_PLAIN }; 1 << 16];
    let mut next = 0;
    while next < 256 {
        runs[(b'b' as usize) << 8 | next] = ShortRun { cells: 0, length: 1 };
        runs[(b'o' as usize) << 8 | next] = ShortRun { cells: 1, length: 1 };
        next += 1;
    }
    let mut length = 1;
    while length <= 8 {
        let digit = ((b'1' + length) as usize) << 8;
        runs[digit | b'b' as usize] = ShortRun { cells: 0, length };
        runs[digit | b'o' as usize] = ShortRun { cells: u8::MAX >> (8 - length), length };
        length += 1;
    }
    runs
};

/// The cells that all but the last of some bytes add, and how many those are.
#[inline]
fn joined<const N: usize>(bytes: &[u8; N]) -> (u64, u64) {
    bytes.array_windows().fold((0, 0), |(cells, length), &pair| {
        let run = SHORT_RUNS[usize::from(u16::from_be_bytes(pair))];
        (cells | u64::from(run.cells) << (length % WORD), length + u64::from(run.length))
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Waiting,
    Reading,
    /// Ended by the markup around it, or by another header.
    CutOff,
    Finished,
}

pub struct Body {
    builder: PatternBuilder,
    x: u64,
    y: u64,
    /// The length of the longest row before this one.
    widest: u64,
    /// The live cells left of `x` in its word.
    word: u64,
    count: Option<u64>,
    /// The first letter that was taken for a live cell although it is not `o`.
    odd_letter: Option<char>,
    progress: Progress,
    /// What a mail or a program has put before the header, and so may put before each line.
    margin: String,
}

impl Body {
    pub fn new(builder: PatternBuilder, margin: &str) -> Self {
        let margin = margin.to_owned();
        Self {
            builder,
            x: 0,
            y: 0,
            widest: 0,
            word: 0,
            count: None,
            odd_letter: None,
            progress: Progress::Waiting,
            margin,
        }
    }

    pub fn has_begun(&self) -> bool {
        self.progress != Progress::Waiting
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.progress, Progress::CutOff | Progress::Finished) || self.builder.is_full()
    }

    /// Whether the cells so far are a single row, longer than `width`, that no `!` has ended.
    pub fn is_one_open_row_beyond(&self, width: &BigUint) -> bool {
        self.y == 0 && self.progress != Progress::Finished && *width < self.x.into()
    }

    pub fn read_line(&mut self, line: &str, findings: &mut Findings) -> Result<(), Fault> {
        if line.is_empty() {
            return Ok(());
        }
        if line.starts_with(|c: char| c.is_ascii_digit() || matches!(c, 'b' | 'o' | '$'))
            && line.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '$')
        {
            return self.read_cells(line, findings);
        }
        let line = markup::unquoted(line)
            .strip_prefix(&self.margin)
            .filter(|_| !self.margin.is_empty())
            .unwrap_or(line);
        if let Some(comment) = markup::unquoted(line).strip_prefix('#') {
            directive::refuse_include(line)?;
            comments::read_lettered(&mut findings.metadata, comment);
        } else if self.has_begun() && announced_by(line).is_some() {
            findings.warn_of_second_pattern();
            self.progress = Progress::CutOff;
        } else {
            self.read_cells(
                if markup::is_fence(line) { "" } else { markup::bare(line) },
                findings,
            )?;
            if self.progress == Progress::Reading && markup::closes_block(line) {
                self.progress = Progress::CutOff;
            }
        }
        Ok(())
    }

    /// `frame` is what the header promises.
    pub fn finish(
        mut self,
        frame: Option<&Bounds>,
        findings: &mut Findings,
    ) -> Result<Pattern, Fault> {
        self.flush();
        let pattern = self.builder.finish()?;
        let remedy = "Copy the whole pattern, up to its `!`, and nothing after it.";
        match (self.progress, self.odd_letter) {
            (Progress::Finished | Progress::Waiting, None) => {}
            (Progress::Finished, Some(letter)) => {
                findings.warn(&format!(
                    "letters other than `o`, such as `{letter}`, were read as live cells"
                ));
            }
            (_, Some(letter)) if !('x'..='z').contains(&letter) => {
                let problem = format!("the cells have no `!`, and run into text with `{letter}`");
                return Err(Fault::new(problem, remedy));
            }
            _ if self.count.is_some() => {
                return Err(Fault::new("the cells stop in the middle of a run", remedy));
            }
            _ => {
                let (columns, rows) = (self.widest.max(self.x), self.y + 1);
                if let Some(Bounds { width, height, .. }) =
                    frame.filter(|it| it.width > columns.into() || it.height > rows.into())
                {
                    let problem = format!(
                        "the file is cut short: the header promises {width}x{height} cells, but they stop at {columns}x{rows} with no `!`"
                    );
                    let remedy = "Copy the whole pattern. If this is all of it, add the `!`.";
                    return Err(Fault::new(problem, remedy));
                }
                findings.warn("the cells do not end with `!`, so the last row may be cut short");
            }
        }
        Ok(pattern)
    }

    fn read_cells(&mut self, cells: &str, findings: &mut Findings) -> Result<(), Fault> {
        if !cells.is_empty() {
            self.progress = Progress::Reading;
        }
        let (mut at, mut has_gap, mut has_letter) = (0, false, false);
        loop {
            at += self.pack(&cells.as_bytes()[at..]);
            let mut symbols = cells[at..].chars();
            let Some(symbol) = symbols.next().filter(|_| !self.builder.is_full()) else {
                return Ok(());
            };
            let mut length = symbol.len_utf8();
            let outcome = match (symbol, symbols.next()) {
                ('p'..='y', Some(capital @ 'A'..='X')) => {
                    length = 2;
                    let state = 24 * (symbol as u32 - 'o' as u32) + capital as u32 - '@' as u32;
                    findings.cell(state).and_then(|cell| self.run_of(cell))
                }
                // Markdown's editors escape a dollar sign.
                ('\\', Some('$')) => Ok(()),
                _ => self.read_symbol(symbol, findings),
            };
            outcome.map_err(|fault| fault.at(&cells[at..at + length]))?;
            at += length;
            if self.progress == Progress::Finished {
                skip_line(&cells[at..], findings);
                return Ok(());
            }
            has_gap |= symbol.is_whitespace();
            has_letter |= matches!(symbol, 'a' | 'c'..='n' | 'p'..='w');
            if has_gap && has_letter {
                let remedy = "End the cells with `!` before any other text.";
                return Err(Fault::new("this is text, where cells should be", remedy).at(cells));
            }
        }
    }

    /// Takes runs of up to nine cells, and returns how many bytes they were.
    #[inline]
    fn pack(&mut self, bytes: &[u8]) -> usize {
        // The last runs before the limit are left to the checked path.
        if self.count.is_some() || self.x + 8 * bytes.len() as u64 >= MAX_DISTANCE {
            return 0;
        }
        let mut rest = bytes;
        while let Some(five) = rest.first_chunk::<5>()
            && self.append(joined(five))
        {
            rest = &rest[4..];
        }
        while let [byte, after @ ..] = rest
            && self.append(joined(&[*byte, after.first().copied().unwrap_or(0)]))
        {
            rest = after;
        }
        bytes.len() - rest.len()
    }

    #[inline]
    fn append(&mut self, (cells, length): (u64, u64)) -> bool {
        if length >= NOT_PLAIN.into() {
            return false;
        }
        let bit = self.x % WORD;
        self.word |= cells << bit;
        if bit + length >= WORD {
            self.flush();
            self.word = cells >> (WORD - bit);
        }
        self.x += length;
        true
    }

    fn read_symbol(&mut self, symbol: char, findings: &mut Findings) -> Result<(), Fault> {
        match symbol {
            'b' | '.' => self.run(false)?,
            'o' | 'A' => self.run(true)?,
            '0'..='9' => {
                let tens = self.count.unwrap_or(0) * 10;
                self.count = Some(within_reach(Some(tens + (symbol as u64 - '0' as u64)))?);
            }
            '$' => {
                self.flush();
                let rows = self.take_count()?;
                self.widest = self.widest.max(self.x);
                (self.x, self.y) = (0, within_reach(self.y.checked_add(rows))?);
            }
            // A count before the end repeats nothing, and Golly skips it.
            '!' => self.progress = Progress::Finished,
            'B'..='X' => self.run_of(findings.cell(symbol as u32 - '@' as u32)?)?,
            'a'..='z' => {
                self.odd_letter.get_or_insert(symbol);
                self.run(true)?;
            }
            _ if symbol.is_whitespace() => {}
            _ => {
                return Err(Fault::new(
                    format!("`{}` has no meaning in RLE", clipped(&symbol.to_string())),
                    "Cells are `b` (dead) and `o` (alive), `$` ends a row and `!` the pattern.",
                ));
            }
        }
        Ok(())
    }

    fn run_of(&mut self, cell: Cell) -> Result<(), Fault> {
        let start = self.x;
        self.run(cell == Cell::ALIVE)?;
        if cell > Cell::ALIVE {
            self.builder.add_cells(self.at(start), self.x - start, cell);
        }
        Ok(())
    }

    fn run(&mut self, alive: bool) -> Result<(), Fault> {
        let length = self.take_count()?;
        let end = within_reach(self.x.checked_add(length))?;
        let live = if alive { u64::MAX } else { 0 };
        self.word |= live << (self.x % WORD);
        if end / WORD > self.x / WORD {
            self.flush();
            let whole_words = self.x / WORD * WORD + WORD..end / WORD * WORD;
            if alive && !whole_words.is_empty() {
                self.builder
                    .add_run(self.at(whole_words.start), whole_words.end - whole_words.start);
            }
            self.word = live;
        }
        self.word &= (1 << (end % WORD)) - 1;
        self.x = end;
        Ok(())
    }

    fn take_count(&mut self) -> Result<u64, Fault> {
        match self.count.take() {
            Some(0) => Err(Fault::new("a run has a count of 0", "Remove the run, or correct it.")),
            count => Ok(count.unwrap_or(1)),
        }
    }

    fn flush(&mut self) {
        self.builder.add_word(self.at(self.x / WORD * WORD), std::mem::take(&mut self.word));
    }

    fn at(&self, x: u64) -> Coordinates {
        Coordinates::new(x.cast_signed(), self.y.cast_signed())
    }
}
