//! What people call the columns of a list of coordinates.

use itertools::Itertools;
use life_domain::Axis;

use super::fields::has_digit;

/// What a label may add to the name of an axis, as in `posY` or `row_index`. The longer first.
const AFFIXES: [&str; 7] = ["coordinate", "coord", "position", "pos", "cell", "index", "idx"];

pub const STATES: [&str; 6] = ["alive", "live", "is_alive", "state", "status", "value"];

/// Where the two axes stand side by side among some labels, and which is first. More axes than two
/// are the letters above a grid.
pub fn axes_among(labels: &[&str]) -> Option<(usize, Axis)> {
    let [at, next] = labels.iter().positions(|label| axis(label).is_some()).collect_array()?;
    Some((at, order([labels[at], labels[next]])?)).filter(|_| next == at + 1)
}

/// The first axis, if the labels name both.
pub fn order(labels: [&str; 2]) -> Option<Axis> {
    let (first, second) = (axis(labels[0])?, axis(labels[1])?);
    (first != second).then_some(first)
}

pub fn axis(label: &str) -> Option<Axis> {
    let label = label.to_ascii_lowercase();
    let core = AFFIXES.iter().find_map(|it| label.strip_prefix(it).or(label.strip_suffix(it)));
    match core.unwrap_or(&label).trim_matches('_') {
        "x" | "c" | "col" | "column" | "cols" | "columns" | "spalte" | "colonne" | "columna" => {
            Some(Axis::X)
        }
        "y" | "r" | "row" | "rows" | "line" | "zeile" | "ligne" | "fila" => Some(Axis::Y),
        _ => None,
    }
}

/// The first axis, if a line of text names both.
pub fn named_order(line: &str) -> Option<Axis> {
    if has_digit(line) {
        return adjacent_order(line);
    }
    let labels = line.split(|c: char| !c.is_alphabetic()).filter(|word| axis(word).is_some());
    let mut labels: Vec<&str> = labels.take(4).collect();
    // As in `one cell a line: y x`.
    if labels.len() > 2 {
        labels.retain(|label| !label.eq_ignore_ascii_case("line"));
    }
    order(labels.try_into().ok()?)
}

/// The order of two labels that stand together, as they do not in `8 rows, 9 columns`.
pub fn adjacent_order(line: &str) -> Option<Axis> {
    let words = line.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).take(200);
    let singular = words.map(|word| if word.ends_with(['s', 'S']) { "" } else { word });
    singular.tuple_windows().filter_map(|(one, other)| order([one, other])).last()
}
