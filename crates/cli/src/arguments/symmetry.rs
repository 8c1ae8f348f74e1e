//! The flag that names a soup's symmetry.

use std::sync::LazyLock;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use life_analysis::census::Symmetry;

/// Each with its other name, if it has one. clap borrows them for the life of the program.
static NAMES: LazyLock<Vec<(String, Option<String>)>> = LazyLock::new(|| {
    let all = Symmetry::all().chain(Symmetry::all().flat_map(Symmetry::inflated));
    all.map(|symmetry| (symmetry.to_string(), symmetry.gpu_name())).collect()
});

#[derive(clap::Args)]
pub struct SymmetryFlag {
    /// One of Catagolue's symmetries [default: C1]
    #[arg(long, ignore_case = true, value_parser = parser())]
    pub symmetry: Option<Symmetry>,
}

fn parser() -> impl TypedValueParser<Value = Symmetry> {
    let names = NAMES.iter().map(|(name, other)| {
        PossibleValue::new(name.as_str()).aliases(other.as_deref()).hide(name.starts_with('i'))
    });
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}
