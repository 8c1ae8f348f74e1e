//! JSON: an array of rows or of points, alone or in an object.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::table::Table;
use crate::draft::Draft;
use crate::error::Fault;
use crate::text::offset_in;

/// Objects are searched this deep.
const MAX_DEPTH: usize = 4;

/// The keys of arrays that hold points, whatever their numbers are.
const POINT_KEYS: [&str; 4] = ["coordinates", "coords", "points", "alive"];

type Fields<'a> = BTreeMap<String, &'a RawValue>;

/// The rows, as slices of the text, if the lines are JSON.
pub fn table<'a>(
    text: &'a str,
    lines: &[&'a str],
    draft: &mut Draft,
) -> Result<Option<Table<'a>>, Fault> {
    let offset = |part| offset_in(text, part);
    let mut filled = lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
    let Some(first) = filled.next() else { return Ok(None) };
    let last = filled.next_back().unwrap_or(first);
    let source = text[offset(first)..offset(last) + last.len()].trim_end_matches(';');
    let source = match first.split_once('=') {
        Some((name, _)) if !name.contains(['[', '{', '"']) => source[name.len() + 1..].trim_start(),
        _ => source,
    };
    match serde_json::from_str::<&RawValue>(source) {
        Ok(value) if source.starts_with(['[', '{']) => rows_in(value, MAX_DEPTH, draft).map(Some),
        Err(error)
            if source.starts_with('{')
                && source[1..].trim_start().starts_with('"')
                && filled.all(|line| !line.starts_with('{'))
                && !first.ends_with('}') =>
        {
            Err(Fault::new(format!("the JSON is not valid: {error}"), "Correct it there."))
        }
        _ => Ok(None),
    }
}

fn rows_in<'a>(value: &'a RawValue, depth: usize, draft: &mut Draft) -> Result<Table<'a>, Fault> {
    let Ok(fields) = serde_json::from_str::<Fields>(value.get()) else { return rows(value, None) };
    let fields: Fields = fields.into_iter().map(|(key, it)| (key.to_lowercase(), it)).collect();
    let text = |key| fields.get(key).and_then(|it| serde_json::from_str::<String>(it.get()).ok());
    draft.metadata.name = text("name").or(draft.metadata.name.take());
    draft.metadata.author = text("author").or(draft.metadata.author.take());
    if let Some(rule) = fields.get("rule").or(fields.get("rules")) {
        let written = serde_json::from_str::<String>(rule.get()).unwrap_or(rule.get().into());
        draft.set_rule(&written).map_err(|fault| fault.at(rule.get()))?;
    }
    let counts = |keys: &[&str]| {
        keys.iter()
            .find_map(|key| fields.get(*key))
            .map(|it| it.get().replace(|c: char| !c.is_ascii_digit(), ""))
    };
    if let (Some(birth), Some(survival)) =
        (counts(&["birth", "born"]), counts(&["survive", "survival"]))
    {
        draft.set_rule(&format!("B{birth}/S{survival}"))?;
    }
    let width =
        ["width", "columns", "cols"].iter().find_map(|key| fields.get(*key)?.get().parse().ok());
    let starting = |mark| fields.iter().filter(move |(_, it)| it.get().starts_with(mark));
    let mut arrays: Vec<_> = starting('[').collect();
    if arrays.len() > 1 {
        arrays.retain(|(_, it)| it.get()[1..].trim_start().starts_with(['[', '{']));
    }
    match (&arrays[..], &starting('{').collect::<Vec<_>>()[..]) {
        ([(key, array)], _) => {
            let points = POINT_KEYS.contains(&key.as_str()).then_some("x y");
            let above =
                points.into_iter().chain(fields.get("columns").map(|it| it.get())).collect();
            Ok(Table { above, ..rows(array, width)? })
        }
        ([], [(_, inner)]) if depth > 0 => rows_in(inner, depth - 1, draft),
        _ => Err(unclear(value)),
    }
}

/// A flat array is cut into rows of `width` cells.
fn rows(array: &RawValue, width: Option<usize>) -> Result<Table<'_>, Fault> {
    let text = array.get();
    let is_nested = text[1..].trim_start().starts_with(['[', '{', '"']);
    let items: Vec<&RawValue> = serde_json::from_str(text).map_err(|_| unclear(array))?;
    let offset = |item: &RawValue| offset_in(text, item.get());
    let are_rows = is_nested && items.iter().any(|item| item.get().chars().nth(3).is_some());
    let rows: Vec<&str> = match width {
        _ if are_rows => items.iter().map(|item| item.get()).collect(),
        Some(width) if width > 0 && items.len().is_multiple_of(width) => {
            let ends = items.chunks(width).map(|row| (row[0], row[width - 1]));
            ends.map(|(first, last)| &text[offset(first)..offset(last) + last.get().len()])
                .collect()
        }
        _ => Vec::new(),
    };
    if rows.is_empty() { Err(unclear(array)) } else { Ok(Table { rows, ..Table::default() }) }
}

fn unclear(value: &RawValue) -> Fault {
    Fault::new(
        "this JSON does not hold one array of rows or points",
        "Give rows, as in [[0, 1, 0], [1, 1, 1]], or points, as in [{\"x\": 3, \"y\": 4}].",
    )
    .at(value.get())
}
