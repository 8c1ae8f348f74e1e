//! JSON: an array of rows or of points, alone or in an object.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::excerpt::Excerpt;
use crate::error::Fault;
use crate::findings::Findings;
use crate::syntax::fields::offset_in;

/// Objects are searched this deep.
const MAX_DEPTH: usize = 4;

/// The keys of arrays that hold points, whatever their numbers are.
const POINT_KEYS: [&str; 4] = ["coordinates", "coords", "points", "alive"];

type Object<'a> = BTreeMap<String, &'a RawValue>;

/// Replaces the lines with the rows, if they are JSON, and says whether they were.
pub fn unfold<'a>(
    text: &'a str,
    excerpt: &mut Excerpt<'a>,
    findings: &mut Findings,
) -> Result<bool, Fault> {
    let offset = |part| offset_in(text, part);
    let mut filled = excerpt.lines.iter().map(|line| line.trim()).filter(|line| !line.is_empty());
    let Some(first) = filled.next() else { return Ok(false) };
    let last = filled.next_back().unwrap_or(first);
    let source = text[offset(first)..offset(last) + last.len()].trim_end_matches(';');
    let source = match first.split_once('=') {
        Some((name, _)) if !name.contains(['[', '{', '"']) => source[name.len() + 1..].trim_start(),
        _ => source,
    };
    match serde_json::from_str::<&RawValue>(source) {
        Ok(value) if source.starts_with(['[', '{']) => {
            let (headings, rows) = rows_in(value, MAX_DEPTH, findings)?;
            (excerpt.headings, excerpt.lines) = (Some(headings), rows);
            Ok(true)
        }
        Err(error)
            if source.starts_with('{')
                && source[1..].trim_start().starts_with('"')
                && filled.all(|line| !line.starts_with('{'))
                && !first.ends_with('}') =>
        {
            Err(Fault::new(format!("the JSON is not valid: {error}"), "Correct it there."))
        }
        _ => Ok(false),
    }
}

/// The headings and the rows.
fn rows_in<'a>(
    value: &'a RawValue,
    depth: usize,
    findings: &mut Findings,
) -> Result<(Vec<&'a str>, Vec<&'a str>), Fault> {
    let Ok(fields) = serde_json::from_str::<Object>(value.get()) else {
        return Ok((Vec::new(), rows(value, None)?));
    };
    let fields: Object = fields.into_iter().map(|(key, it)| (key.to_lowercase(), it)).collect();
    let text = |key| fields.get(key).and_then(|it| serde_json::from_str::<String>(it.get()).ok());
    findings.metadata.name = text("name").or(findings.metadata.name.take());
    findings.metadata.author = text("author").or(findings.metadata.author.take());
    if let Some(rule) = fields.get("rule").or(fields.get("rules")) {
        let written = serde_json::from_str::<String>(rule.get()).unwrap_or(rule.get().into());
        findings.set_rule(&written).map_err(|fault| fault.at(rule.get()))?;
    }
    let counts = |keys: &[&str]| {
        keys.iter()
            .find_map(|key| fields.get(*key))
            .map(|it| it.get().replace(|c: char| !c.is_ascii_digit(), ""))
    };
    if let (Some(birth), Some(survival)) =
        (counts(&["birth", "born"]), counts(&["survive", "survival"]))
    {
        findings.set_rule(&format!("B{birth}/S{survival}"))?;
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
            Ok((above, rows(array, width)?))
        }
        ([], [(_, inner)]) if depth > 0 => rows_in(inner, depth - 1, findings),
        _ => Err(unclear(value)),
    }
}

/// A flat array is cut into rows of `width` cells.
fn rows(array: &RawValue, width: Option<usize>) -> Result<Vec<&str>, Fault> {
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
    if rows.is_empty() { Err(unclear(array)) } else { Ok(rows) }
}

fn unclear(value: &RawValue) -> Fault {
    Fault::new(
        "this JSON does not hold one array of rows or points",
        "Give rows, as in [[0, 1, 0], [1, 1, 1]], or points, as in [{\"x\": 3, \"y\": 4}].",
    )
    .at(value.get())
}
