//! Points that label each value and have a state too: `{"x": 3, "y": 4, "alive": true}`.

use super::columns::{is_alive, is_state};
use super::coordinates::{order, words};
use super::table::Table;
use crate::error::Fault;
use crate::text::offset_in;

/// If every row is such a record, cuts each down to its pair and drops those that are dead.
pub fn keep_pairs(table: &mut Table) -> Result<(), Fault> {
    let Some(records) =
        table.rows.iter().map(|row| pair_and_state(row)).collect::<Option<Vec<_>>>()
    else {
        return Ok(());
    };
    // The heading makes it a list even if no cell lives.
    table.rows = vec!["x y"];
    for (pair, state) in records {
        table.rows.extend(is_alive(state)?.then_some(pair));
    }
    Ok(())
}

fn pair_and_state(row: &str) -> Option<(&str, &str)> {
    let words: Vec<&str> = words(row).take(7).collect();
    let (&[one, _, other, last], state) = (match words.as_slice() {
        [label, state, pair @ ..] if is_state(label) => (pair, *state),
        [pair @ .., label, state] if is_state(label) => (pair, *state),
        _ => return None,
    }) else {
        return None;
    };
    order([one, other])?;
    Some((&row[offset_in(row, one)..offset_in(row, last) + last.len()], state))
}
