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
    let is_object = source.strip_prefix('{').is_some_and(|it| it.trim_start().starts_with('"'));
    let has_object_a_line = first.ends_with('}') || filled.any(|line| line.starts_with('{'));
    match serde_json::from_str::<&RawValue>(source) {
        Ok(value) if source.starts_with(['[', '{']) => {
            let (headings, rows) = rows_in(value.get(), MAX_DEPTH, findings)?;
            (excerpt.headings, excerpt.lines) = (Some(headings), rows);
            Ok(true)
        }
        Err(error) if is_object && !has_object_a_line => {
            Err(Fault::new(format!("the JSON is not valid: {error}"), "Correct it there."))
        }
        _ => Ok(false),
    }
}

/// The headings and the rows.
fn rows_in<'a>(
    value: &'a str,
    depth: usize,
    findings: &mut Findings,
) -> Result<(Vec<&'a str>, Vec<&'a str>), Fault> {
    let Ok(fields) = serde_json::from_str::<BTreeMap<String, &RawValue>>(value) else {
        return Ok((Vec::new(), rows(value, None)?));
    };
    let fields: BTreeMap<_, _> =
        fields.iter().map(|(key, it)| (key.to_lowercase(), it.get())).collect();
    let field = |keys: &[&str]| keys.iter().find_map(|key| fields.get(*key).copied());
    let string = |value: &str| serde_json::from_str::<String>(value).ok();
    let about = &mut findings.metadata;
    about.name = field(&["name"]).and_then(string).or(about.name.take());
    about.author = field(&["author"]).and_then(string).or(about.author.take());
    if let Some(rule) = field(&["rule", "rules"]) {
        findings.set_rule(&string(rule).unwrap_or(rule.into())).map_err(|fault| fault.at(rule))?;
    }
    if let Some(counts) = field(&["birth", "born"]).zip(field(&["survive", "survival"])) {
        let digits = |counts: &str| counts.replace(|c: char| !c.is_ascii_digit(), "");
        findings.set_rule(&format!("B{}/S{}", digits(counts.0), digits(counts.1)))?;
    }
    let width = ["width", "columns", "cols"].iter().find_map(|&key| field(&[key])?.parse().ok());
    let starting = |mark| fields.iter().filter(|(_, it)| it.starts_with(mark)).collect::<Vec<_>>();
    let mut arrays = starting('[');
    if arrays.len() > 1 {
        arrays.retain(|(_, it)| it[1..].trim_start().starts_with(['[', '{']));
    }
    match (&arrays[..], &starting('{')[..]) {
        ([(key, array)], _) => {
            let points = POINT_KEYS.contains(&key.as_str()).then_some("x y");
            Ok((points.into_iter().chain(field(&["columns"])).collect(), rows(array, width)?))
        }
        ([], [(_, inner)]) if depth > 0 => rows_in(inner, depth - 1, findings),
        _ => Err(unclear(value)),
    }
}

/// A flat array is cut into rows of `width` cells.
fn rows(array: &str, width: Option<usize>) -> Result<Vec<&str>, Fault> {
    let items: Vec<&RawValue> = serde_json::from_str(array).map_err(|_| unclear(array))?;
    let items: Vec<&str> = items.into_iter().map(RawValue::get).collect();
    let is_nested = items.first().ok_or_else(|| unclear(array))?.starts_with(['[', '{', '"']);
    if is_nested && items.iter().any(|item| item.chars().nth(3).is_some()) {
        return Ok(items);
    }
    let width = width.filter(|&it| items.len().is_multiple_of(it)).ok_or_else(|| unclear(array))?;
    let span =
        |first, last: &str| &array[offset_in(array, first)..offset_in(array, last) + last.len()];
    Ok(items.chunks(width).map(|row| span(row[0], row[width - 1])).collect())
}

fn unclear(value: &str) -> Fault {
    let remedy = r#"Give rows, as in [[0, 1, 0], [1, 1, 1]], or points, as in [{"x": 3, "y": 4}]."#;
    Fault::new("this JSON does not hold one array of rows or points", remedy).at(value)
}
