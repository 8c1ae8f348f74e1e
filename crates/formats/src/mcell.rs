//! `MCell` (`.mcl`): settings, and an RLE of its own on `#L` lines.

use life_domain::{Coordinates, Pattern, PatternBuilder, Position, Topology};

use crate::comments;
use crate::error::{Fault, clipped};
use crate::findings::Findings;
use crate::syntax::number::within_reach;
use crate::syntax::{markup, rule_text};
use crate::text::Text;
use crate::wrapping::each_line;

/// The families whose rules are spelled as in Golly, so that the rule itself says whether it runs.
const KNOWN_SYNTAXES: [&str; 2] = ["generations", "larger than life"];

/// The two of `MCell`'s numeric tables that are known, by how they start.
const LIFE_TABLE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

struct McellFile {
    builder: PatternBuilder,
    x: u64,
    y: u64,
    count: Option<u64>,
    /// What a prefix adds to the next state.
    prefix: u32,
    /// A family of rules other than Life, whose `#RULE` may have a syntax of its own.
    family: Option<String>,
    has_rule: bool,
    /// An extension of the History table, which numbers its marks in another way.
    has_other_marks: bool,
    board: Option<Topology>,
    wraps: bool,
}

pub fn read(text: &mut Text, findings: &mut Findings) -> Result<Pattern, Fault> {
    findings.how = "MCell".into();
    let mut file = McellFile {
        builder: findings.builder(),
        x: 0,
        y: 0,
        count: None,
        prefix: 0,
        family: None,
        has_rule: false,
        has_other_marks: false,
        board: None,
        wraps: false,
    };
    each_line(text, findings, |line, _, findings| file.read_line(line, findings))?;
    file.finish(findings)
}

impl McellFile {
    fn read_line(&mut self, line: &str, findings: &mut Findings) -> Result<(), Fault> {
        let (key, value) =
            match markup::after(line, "#RULE").filter(|it| rule_text::is_spelled_rule(it)) {
                Some(rule) => ("#RULE", rule),
                None => line.split_once([' ', '\t']).unwrap_or((line, "")),
            };
        let key = key.to_ascii_uppercase();
        match key.as_str() {
            "#L" => self.read_cells(value.trim_end_matches('!'), findings)?,
            "#D" => comments::read_labelled(&mut findings.metadata, &line[2..]),
            "#GAME" if !value.trim().eq_ignore_ascii_case("life") => {
                self.family = Some(clipped(value.trim()));
            }
            "#RULE" | "#GOLLY" if !self.has_rule => {
                self.has_rule = true;
                let is_known = |family: &str| KNOWN_SYNTAXES.contains(&&*family.to_lowercase());
                match self.family.take().filter(|family| key == "#RULE" && !is_known(family)) {
                    _ if value.starts_with(LIFE_TABLE) => findings.set_rule("Life")?,
                    _ if let Some(more) = value.strip_prefix(HISTORY_TABLE) => {
                        self.has_other_marks = more.starts_with(',');
                        findings.set_rule("LifeHistory")?;
                    }
                    Some(family) => findings.refuse_rule(foreign(&family), value)?,
                    None => findings.set_rule(value)?,
                }
            }
            "#BOARD" => {
                let board =
                    format!(":P{}", value.trim().replace(['x', 'X'], ",")).parse::<Topology>();
                let fault = || Fault::new("this is not a size", "Write it as `#BOARD 60x30`.");
                let board = board.ok().filter(|board| board.size().is_some());
                self.board = Some(board.ok_or_else(|| fault().at(value))?);
            }
            "#WRAP" => self.wraps = value.trim() == "1",
            _ if key.starts_with('#') && !key.starts_with("#L") => {}
            _ => {
                let remedy = "In MCell, each line of cells starts with `#L` and a space.";
                return Err(Fault::new("this is neither a setting nor cells", remedy).at(line));
            }
        }
        Ok(())
    }

    fn read_cells(&mut self, cells: &str, findings: &mut Findings) -> Result<(), Fault> {
        for (at, symbol) in cells.char_indices() {
            let culprit = &cells[at..at + symbol.len_utf8()];
            self.read_symbol(symbol, findings).map_err(|fault| fault.at(culprit))?;
        }
        Ok(())
    }

    fn read_symbol(&mut self, symbol: char, findings: &mut Findings) -> Result<(), Fault> {
        let length = self.count.unwrap_or(1);
        match symbol {
            ' ' => {}
            '0'..='9' => {
                let count = self.count.unwrap_or(0) * 10 + (symbol as u64 - '0' as u64);
                self.count = Some(within_reach(Some(count))?);
            }
            'a'..='j' if self.prefix == 0 => self.prefix = 24 * (symbol as u32 - '`' as u32),
            '$' if length > 0 && self.prefix == 0 => {
                (self.x, self.y, self.count) = (0, within_reach(Some(self.y + length))?, None);
            }
            '.' if length > 0 && self.prefix == 0 => {
                (self.x, self.count) = (within_reach(Some(self.x + length))?, None);
            }
            'A'..='X' if length > 0 => {
                let state = std::mem::take(&mut self.prefix) + symbol as u32 - '@' as u32;
                let start = Coordinates::new(self.x.cast_signed(), self.y.cast_signed());
                (self.x, self.count) = (within_reach(Some(self.x + length))?, None);
                let state = match state {
                    3 if self.has_other_marks => 5,
                    5 if self.has_other_marks => 3,
                    8 if self.has_other_marks => 4,
                    // The states that a rule lacks are colours that show a cell's age.
                    _ if findings.is_beyond_own_rule(state) => 1,
                    _ => state,
                };
                let cell = findings.cell(state)?;
                if !self.builder.is_full() {
                    self.builder.add_cells(start, length, cell);
                }
            }
            _ => {
                let remedy = "Cells are `.` (dead) and `A` (alive), and `$` ends a row.";
                return Err(Fault::new("this is not a run of MCell cells", remedy));
            }
        }
        Ok(())
    }

    fn finish(self, findings: &mut Findings) -> Result<Pattern, Fault> {
        if let Some(family) = self.family.filter(|_| !self.has_rule) {
            findings.refuse_rule(foreign(&family), "")?;
        }
        if self.count.is_some() || self.prefix > 0 {
            return Err(Fault::new(
                "the cells stop in the middle of a run",
                "Copy the whole file.",
            ));
        }
        let pattern = self.builder.finish()?;
        let Some(size) = self.board.and_then(Topology::size) else { return Ok(pattern) };
        findings.set_grid(if self.wraps {
            Topology::torus(size)
        } else {
            Topology::bounded(size)
        })?;
        let end = pattern.bounds().map(|live| live.end()).unwrap_or_default();
        let margin =
            Position::new((size.width() + 1 - end.x) >> 1, (size.height() + 1 - end.y) >> 1);
        Ok(pattern.translated(&(&size.centred().corner + &margin)))
    }
}

fn foreign(family: &str) -> String {
    format!(
        "the rule is of MCell's family \"{family}\"; only Life, Generations and Larger than Life run, or a rule that #GOLLY names"
    )
}
