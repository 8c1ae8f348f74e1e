//! `MCell`'s families of rules. Most are other spellings of rules that run anywhere, and the rest
//! are run as [`Literal`] rules.

mod families;
mod literal;
mod summed;

pub use literal::Literal;
use literal::{Cyclic, Law};
use summed::Summed;

use super::{Rule, margolus};

/// What a literal rule's text starts with. Its family and `MCell`'s own text follow, after slashes.
pub(super) const PREFIX: &str = "mcell/";

type Reader = fn(&str) -> Result<Law, String>;

/// Each family by the name in a file's `#GAME`.
const FAMILIES: [(&str, Reader); 8] = [
    ("Vote for Life", |text| families::vote(text).map(Law::Summed)),
    ("Weighted Life", |text| families::weighted_life(text).map(Law::Summed)),
    ("Weighted Generations", |text| families::weighted_generations(text).map(Law::Summed)),
    ("Rules table", |text| families::rules_table(text).map(Law::Summed)),
    ("General binary", |text| families::general_binary(text).map(Law::Summed)),
    ("Neumann binary", |text| families::neumann_binary(text).map(Law::Summed)),
    ("Cyclic CA", |text| families::cyclic(text).map(Law::Cyclic)),
    ("Margolus", |text| margolus::parse_table(text).map(Law::Blocks)),
];

/// A rule as `MCell` defines it. There is none, if its family is not known.
///
/// # Errors
/// What is wrong with the text.
#[must_use]
pub fn from_mcell(family: &str, text: &str) -> Option<Result<Literal, String>> {
    let plain = |text: &str| text.split_whitespace().collect::<String>();
    let (name, read) =
        FAMILIES.iter().find(|it| plain(it.0).eq_ignore_ascii_case(&plain(family)))?;
    let text = plain(text);
    let text = text.trim_end_matches([',', ';']);
    Some(
        read(&text.to_lowercase())
            .map(|law| Literal::new(format!("MCell/{}/{text}", plain(name)), law)),
    )
}

/// Reads what follows the prefix.
pub(super) fn parse(text: &str) -> Result<Rule, String> {
    let known =
        || format!("its family is one of {}", FAMILIES.map(|it| it.0.replace(' ', "")).join(", "));
    let rule = text.split_once('/').and_then(|(family, text)| from_mcell(family, text));
    rule.ok_or_else(known)?.map(Rule::from)
}
