//! The marks and words that stand for dead and live cells.

/// Symbols from the most plainly dead to the least. Any other is livelier than all of them. The
/// last stands for a byte that is no UTF-8, such as the middle dot of Latin-1.
const DEAD: [&str; 3] = [".·∙⋅․・_＿-–—−,~\u{2800}", "0⬛□○◯☐░▫▢▯☆◇◦", "⬜◻◽⚪⚫◼◾▒\u{fffd}"];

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

pub fn is_live(symbol: &str) -> bool {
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

/// Whether a symbol is dead even with no live one beside it.
pub fn is_dead(symbol: &str) -> bool {
    rank(symbol) < 2
}

/// Whether a symbol is a mark that never stands for a dead cell.
pub fn is_never_dead(symbol: &str) -> bool {
    is_deader(".", symbol) && rank(symbol) == DEAD.len()
}

fn rank(symbol: &str) -> usize {
    let listed = DEAD.iter().position(|class| symbol.chars().all(|c| class.contains(c)));
    listed.unwrap_or(if is_word_for(symbol, 0) { 1 } else { DEAD.len() })
}

pub fn is_deader(dead: &str, live: &str) -> bool {
    // Digits other than 0 and 1 are ages, states or numbers, and a `!` or `?` is prose.
    let is_mark = !live.starts_with(|c: char| "23456789!?".contains(c) || c.is_control());
    let is_pair =
        |[no, yes]: &[&str; 2]| no.eq_ignore_ascii_case(dead) && yes.eq_ignore_ascii_case(live);
    rank(dead) < rank(live) && is_mark || PAIRS.iter().any(is_pair)
}
