//! The flag that names a soup's symmetry.

use std::sync::LazyLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_analysis::census::Symmetry;

/// clap borrows the names for the life of the program.
static NAMES: LazyLock<Vec<String>> =
    LazyLock::new(|| Symmetry::all().map(|symmetry| symmetry.to_string()).collect());

#[derive(clap::Args)]
pub struct SymmetryFlag {
    /// One of Catagolue's symmetries
    #[arg(long, default_value_t, ignore_case = true, value_parser = parser())]
    pub symmetry: Symmetry,
}

fn parser() -> impl TypedValueParser<Value = Symmetry> {
    PossibleValuesParser::new(NAMES.iter().map(String::as_str)).try_map(|name| name.parse())
}
