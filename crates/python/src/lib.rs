//! The compiled half of the Python package. The comments on what it exports are its docstrings.

#![cfg(feature = "extension")]
#![expect(clippy::needless_pass_by_value, reason = "pyo3 hands over its arguments by value")]
#![expect(clippy::doc_markdown, reason = "a docstring is plain text")]

mod arrays;
mod census;
mod construction;
mod faults;
mod gallery;
mod integers;
mod making;
mod pattern;
mod reading;
mod results;
mod rule;
mod search;
mod seeking;
mod work;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::arrays::{from_cell_array, from_state_array, step_in_place};
    #[pymodule_export]
    use crate::census::{Census, census};
    #[pymodule_export]
    use crate::construction::{find_synthesis, start_catalyze, start_collide};
    #[pymodule_export]
    use crate::gallery::{Gallery, gallery};
    #[pymodule_export]
    use crate::making::{load, load_all, soup};
    #[pymodule_export]
    use crate::pattern::Pattern;
    #[pymodule_export]
    use crate::rule::{RuleTexts, canonical_rule, rules_between, rules_near};
    #[pymodule_export]
    use crate::search::Finds;
    #[pymodule_export]
    use crate::seeking::{Seeking, start_search, start_ships};
}
