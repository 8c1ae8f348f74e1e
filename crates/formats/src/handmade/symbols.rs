//! Which of a grid's symbols is alive.

use crate::error::{Fault, clipped};
use crate::{Advice, InputFormat, number};

/// Symbols from the most plainly dead to the least. Any other is livelier than all of them.
const DEAD: [&str; 3] = [".·∙⋅․・_＿-–—−,~\u{2800}", "0⬛□○◯☐░▫▢▯☆◇◦", "⬜◻◽⚪⚫◼◾▒"];

/// Symbols that are alive even with no dead one beside them.
const LIVE: &str = "OoXx*#@1+■█▓●•◉◆▪⬜";

/// Dead and alive, where only the pair makes it plain.
const PAIRS: [[&str; 2]; 19] = [
    ["false", "true"],
    // As spreadsheets save them in other languages.
    ["falsch", "wahr"],
    ["faux", "vrai"],
    ["falso", "verdadero"],
    ["falso", "verdadeiro"],
    ["falso", "vero"],
    ["onwaar", "waar"],
    ["ЛОЖЬ", "ИСТИНА"],
    ["dead", "alive"],
    ["dead", "live"],
    ["off", "on"],
    ["no", "yes"],
    ["❌", "✅"],
    ["０", "１"],
    ["b", "o"],
    ["d", "a"],
    ["d", "l"],
    ["f", "t"],
    ["n", "y"],
];

/// Counting stops at this many symbols: by then the stray ones are known.
const MAX_COUNTED: usize = 8;

/// The symbols of a grid, of which either may be missing. Empty cells are dead too.
#[derive(Clone, Copy)]
pub struct Symbols<'a> {
    pub dead: Option<&'a str>,
    pub live: Option<&'a str>,
}

/// What else a grid has, that could be the dead cells around a lone symbol.
#[derive(Clone, Copy)]
pub enum Gaps {
    None,
    Spaces,
    EmptyFields,
}

impl Gaps {
    fn make_alive(self, symbol: &str) -> bool {
        match self {
            Self::None => false,
            Self::Spaces => symbol == "0" || !symbol.starts_with(char::is_alphanumeric),
            Self::EmptyFields => is_deader(".", symbol) && rank(symbol) == DEAD.len(),
        }
    }
}

/// Each symbol, as it first appears, and how often it does. The commonest is first.
pub fn tally<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<(&'a str, u64)> {
    tally_by(cells, str::eq_ignore_ascii_case)
}

/// The same, where `same` says which cells are one symbol.
pub fn tally_by<'a>(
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

impl<'a> Symbols<'a> {
    /// If `insisted`, the rarer of two unclear symbols is alive.
    pub fn choose(tally: &[(&'a str, u64)], gaps: Gaps, insisted: bool) -> Result<Self, Fault> {
        let both = |dead, live| Self { dead: Some(dead), live: Some(live) };
        if let Some((stray, _)) = tally.iter().find(|(it, _)| !is_symbol(it)) {
            let problem = format!("`{}` is not a cell", clipped(stray));
            return Err(
                Fault::new(problem, "Write each cell as one symbol, such as 0 or 1.").at(stray)
            );
        }
        let numbers = tally.iter().filter(|(it, _)| number::is_integer(it)).count();
        match *tally {
            [] => Ok(Self { dead: None, live: None }),
            [(only, _)] if is_live(only) || gaps.make_alive(only) => {
                Ok(Self { dead: None, live: Some(only) })
            }
            [(only, _)] if rank(only) < 2 => Ok(Self { dead: Some(only), live: None }),
            [(only, _)] if insisted => Ok(Self { dead: None, live: Some(only) }),
            [(only, _)] => Err(super::no_pattern(only)),
            [(one, _), (other, _)] if is_deader(one, other) => Ok(both(one, other)),
            [(one, _), (other, _)] if is_deader(other, one) => Ok(both(other, one)),
            [(common, more), (rare, fewer)] if insisted && more > fewer => Ok(both(common, rare)),
            [(one, _), (other, _)] => Err(Fault::new(
                format!("either `{one}` or `{other}` could be the live cell"),
                "Write `.` for dead and `O` for alive. Read as a plain grid, the rarer is alive.",
            )
            .advising(Advice::ReadAs(InputFormat::Grid))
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
        let shown = |symbol: Option<&str>| {
            symbol.map_or("nothing".into(), |it| format!("`{}`", clipped(it)))
        };
        format!("{} alive, {} dead", shown(self.live), shown(self.dead))
    }
}

/// Whether text is one character, or a word that stands for a cell.
pub fn is_symbol(text: &str) -> bool {
    text.chars().nth(1).is_none() || is_word(text) || decimal(text).is_some()
}

pub fn is_word(text: &str) -> bool {
    PAIRS.as_flattened().iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub fn is_live_mark(c: char) -> bool {
    LIVE.contains(c)
}

fn is_live(symbol: &str) -> bool {
    symbol.chars().all(is_live_mark) || is_word_for(symbol, 1)
}

/// Side 0 is dead and side 1 alive.
pub fn is_word_for(symbol: &str, side: usize) -> bool {
    let is_listed = || PAIRS.iter().any(|pair| pair[side].eq_ignore_ascii_case(symbol));
    symbol.chars().nth(1).is_some() && (is_listed() || decimal(symbol) == Some(side))
}

/// The value of a 0 or 1 that is written with decimals, as in `1.`, `0,00` or `1.0000e+00`.
fn decimal(text: &str) -> Option<usize> {
    let (unit, fraction) = text.split_once(['.', ','])?;
    let exponent = fraction.trim_start_matches('0');
    let is_whole = exponent.is_empty() && text != "0," && text != "1,"
        || exponent.eq_ignore_ascii_case("e+00");
    ["0", "1"].iter().position(|it| *it == unit && is_whole)
}

fn rank(symbol: &str) -> usize {
    let listed = DEAD.iter().position(|class| symbol.chars().all(|c| class.contains(c)));
    listed.unwrap_or(if is_word_for(symbol, 0) { 1 } else { DEAD.len() })
}

fn is_deader(dead: &str, live: &str) -> bool {
    // Digits other than 0 and 1 are ages, states or numbers, and a `!` or `?` is prose.
    let is_mark = !live.starts_with(|c: char| "23456789!?".contains(c) || c.is_control());
    rank(dead) < rank(live) && is_mark
        || PAIRS
            .iter()
            .any(|[no, yes]| no.eq_ignore_ascii_case(dead) && yes.eq_ignore_ascii_case(live))
}
