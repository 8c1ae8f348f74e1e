//! `MCell` (`.mcl`): settings, and an RLE of its own on `#L` lines.

use life_domain::rule::{Literal, from_mcell};
use life_domain::{Columns, Coordinates, Pattern, PatternBuilder, Position, Rows, Size, Topology};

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

/// The cells that `MCell` leaves round a pattern whose file names no board.
const MARGIN: u64 = 80;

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
    /// The lines of such a rule, until the cells begin, and then the rule.
    rule_text: String,
    literal: Option<Literal>,
    /// Whether the states that the rule lacks count as its highest.
    copies_highest: bool,
    /// An extension of the History table, which numbers its marks in another way.
    has_other_marks: bool,
    board: Option<Topology>,
    wraps: Option<bool>,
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
        rule_text: String::new(),
        literal: None,
        copies_highest: false,
        has_other_marks: false,
        board: None,
        wraps: None,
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
            "#L" => {
                self.settle_rule(findings)?;
                self.read_cells(value.trim_end_matches('!'), findings)?;
            }
            "#DIV" if value.contains("SYSTEM,act=1") => {
                findings.refuse_rule(
                    "MCell's diversities change cells at random, and do not run".into(),
                    value,
                )?;
            }
            "#D" => comments::read_labelled(&mut findings.metadata, &line[2..]),
            "#GAME" if !value.trim().eq_ignore_ascii_case("life") => {
                self.family = Some(clipped(value.trim()));
            }
            "#RULE" | "#GOLLY" if !self.has_rule => {
                let is_known = |family: &str| KNOWN_SYNTAXES.contains(&&*family.to_lowercase());
                let is_own =
                    key == "#RULE" && self.family.as_deref().is_some_and(|it| !is_known(it));
                match value {
                    _ if is_own && !self.rule_text.is_empty() => {
                        self.rule_text += value;
                        return Ok(());
                    }
                    _ if value.starts_with(LIFE_TABLE) && !is_longer_table(value) => {
                        findings.set_rule("Life")?;
                    }
                    _ if let Some(more) = value.strip_prefix(HISTORY_TABLE) => {
                        self.has_other_marks = more.starts_with(',');
                        findings.set_rule("LifeHistory")?;
                    }
                    _ if is_own => {
                        self.rule_text += value;
                        return Ok(());
                    }
                    _ => findings.set_rule(value)?,
                }
                self.has_rule = true;
            }
            "#BOARD" => {
                let board =
                    format!(":P{}", value.trim().replace(['x', 'X'], ",")).parse::<Topology>();
                let fault = || Fault::new("this is not a size", "Write it as `#BOARD 60x30`.");
                let board = board.ok().filter(|board| board.size().is_some());
                self.board = Some(board.ok_or_else(|| fault().at(value))?);
            }
            "#WRAP" => self.wraps = Some(value.trim() == "1"),
            _ if key.starts_with('#') && !key.starts_with("#L") => {}
            _ => {
                let remedy = "In MCell, each line of cells starts with `#L` and a space.";
                return Err(Fault::new("this is neither a setting nor cells", remedy).at(line));
            }
        }
        Ok(())
    }

    /// Reads a rule that has a syntax of its own, once all its lines have come.
    fn settle_rule(&mut self, findings: &mut Findings) -> Result<(), Fault> {
        let Some(family) = self.family.take().filter(|_| !self.has_rule) else { return Ok(()) };
        self.has_rule = true;
        let problem = match from_mcell(&family, &self.rule_text) {
            _ if self.rule_text.is_empty() => {
                format!("the file names MCell's family \"{family}\", but no #RULE before its cells")
            }
            None => format!("the rule is of MCell's family \"{family}\", which does not run here"),
            Some(Err(reason)) => {
                format!("this is no rule of MCell's family \"{family}\": {reason}")
            }
            Some(Ok(rule)) => {
                findings.take_rule(rule.clone().into());
                self.copies_highest = family.eq_ignore_ascii_case("neumann binary");
                self.literal = Some(rule);
                return Ok(());
            }
        };
        findings.refuse_rule(problem, "")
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
                    _ if findings.is_beyond_own_rule(state) => {
                        match self.literal.as_ref().map_or(2, Literal::states) {
                            2 => 1,
                            3 if self.copies_highest => 2,
                            _ => state,
                        }
                    }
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

    fn finish(mut self, findings: &mut Findings) -> Result<Pattern, Fault> {
        self.settle_rule(findings)?;
        if self.count.is_some() || self.prefix > 0 {
            return Err(Fault::new(
                "the cells stop in the middle of a run",
                "Copy the whole file.",
            ));
        }
        let pattern = self.builder.finish()?;
        let end = pattern.bounds().map(|live| live.end()).unwrap_or_default();
        // Golly's way is kept for the families that it reads, and MCell's for the others.
        let is_own = self.literal.is_some();
        let wraps = self.wraps.unwrap_or(is_own)
            || self.literal.as_ref().is_some_and(Literal::always_wraps);
        let on = |size| if wraps { Topology::torus(size) } else { Topology::bounded(size) };
        let mut topology = self.board.and_then(Topology::size).map_or(Topology::Plane, on);
        match self.literal.map(|it| it.translated(topology, pattern.has_higher_states())) {
            Some(Some(rule)) => findings.take_rule(rule),
            Some(None) if topology == Topology::Plane => {
                let [columns, rows] =
                    [&end.x, &end.y].map(|it| u64::try_from(it).unwrap_or(0) + 2 * MARGIN);
                topology = Size::new(Rows(rows), Columns(columns)).map_or(topology, on);
            }
            _ => {}
        }
        let Some(size) = topology.size() else { return Ok(pattern) };
        findings.set_grid(topology)?;
        let spare = i64::from(!is_own);
        let margin = Position::new(
            (size.width() + spare - end.x) >> 1,
            (size.height() + spare - end.y) >> 1,
        );
        Ok(pattern.translated(&(&size.centred().corner + &margin)))
    }
}

/// Whether a table that starts as Life's has more than zeros after that.
fn is_longer_table(table: &str) -> bool {
    table[LIFE_TABLE.len()..].contains(|it| !", 0".contains(it))
}
