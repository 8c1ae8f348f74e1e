//! Which of a grid's symbols is alive.

use crate::error::{Fault, clipped};
use crate::syntax::number;
use crate::syntax::symbols::{is_dead, is_deader, is_live, is_symbol};

/// Counting stops at this many symbols: by then the stray ones are known.
const MAX_COUNTED: usize = 8;

/// The symbols of a grid, of which either may be missing. Empty cells are dead too.
#[derive(Clone, Copy)]
pub struct Alphabet<'a> {
    pub dead: Option<&'a str>,
    pub live: Option<&'a str>,
}

/// Each symbol, as it first appears, and how often it does. The commonest is first. `same` says
/// which cells are one symbol.
pub fn tally<'a>(
    cells: impl Iterator<Item = &'a str>,
    same: fn(&str, &str) -> bool,
) -> Vec<(&'a str, u64)> {
    let mut tally: Vec<(&str, u64)> = Vec::new();
    for cell in cells.filter(|cell| !cell.is_empty()) {
        if let Some((_, count)) = tally.iter_mut().find(|(it, _)| same(it, cell)) {
            *count += 1;
        } else if tally.len() < MAX_COUNTED {
            tally.push((cell, 1));
        }
    }
    tally.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    tally
}

impl<'a> Alphabet<'a> {
    /// A lone symbol is alive if it `stands_out` from gaps that could be the dead cells. If
    /// `literally`, the rarer of two unclear symbols is alive.
    pub fn choose(
        tally: &[(&'a str, u64)],
        stands_out: bool,
        literally: bool,
    ) -> Result<Self, Fault> {
        let both = |dead, live| Self { dead: Some(dead), live: Some(live) };
        if let Some((stray, _)) = tally.iter().find(|(it, _)| !is_symbol(it)) {
            let problem = format!("`{}` is not a cell", clipped(stray));
            let remedy = "Write each cell as one symbol, such as 0 or 1.";
            return Err(Fault::new(problem, remedy).at(stray));
        }
        let numbers = tally.iter().filter(|(it, _)| number::is_integer(it)).count();
        match *tally {
            [] => Ok(Self { dead: None, live: None }),
            [(only @ "\u{fffd}", _)] => {
                Err(Fault::new("these cells are not in UTF-8", "Save the file as UTF-8.").at(only))
            }
            [(only, _)] if is_live(only) || stands_out || literally && !is_dead(only) => {
                Ok(Self { dead: None, live: Some(only) })
            }
            [(only, _)] if is_dead(only) => Ok(Self { dead: Some(only), live: None }),
            [(only, _)] => Err(Fault::no_pattern().at(only)),
            [(one, _), (other, _)] if is_deader(one, other) => Ok(both(one, other)),
            [(one, _), (other, _)] if is_deader(other, one) => Ok(both(other, one)),
            [(common, more), (rare, fewer)] if literally && more > fewer => Ok(both(common, rare)),
            [(one, _), (other, _)] => Err(Fault::unless_a_grid(
                format!("either `{one}` or `{other}` could be the live cell"),
                "Write `.` for dead and `O` for alive. Read as a plain grid, the rarer is alive.",
            )
            .at(other)),
            [.., (stray, _)] if numbers > 3 => Err(Fault::new(
                "these numbers are neither a grid of 0 and 1 nor pairs of x and y",
                "Give one pair a line, or name the columns in a first line such as `x,y,alive`.",
            )
            .at(stray)),
            [(one, _), (other, _), .., (stray, _)] => Err(Fault::new(
                format!("a grid has two symbols, but this has `{one}`, `{other}` and `{stray}`"),
                "Use one symbol for dead cells and one for live ones, such as `.` and `O`.",
            )
            .at(stray)),
        }
    }

    pub fn is_alive(self, cell: &str) -> bool {
        self.live.is_some_and(|live| live.eq_ignore_ascii_case(cell)) && self.dead != Some(cell)
    }

    pub fn contains(self, c: char) -> bool {
        let mut symbols = self.dead.into_iter().chain(self.live);
        symbols.any(|symbol| symbol.eq_ignore_ascii_case(c.encode_utf8(&mut [0; 4])))
    }

    pub fn description(self) -> String {
        let shown =
            |it: Option<&str>| it.map_or("nothing".into(), |it| format!("`{}`", clipped(it)));
        format!("{} alive, {} dead", shown(self.live), shown(self.dead))
    }
}
