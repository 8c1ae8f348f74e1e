//! What a line or a word looks like. Nothing here reads on, or remembers what it saw.

pub mod directive;
pub mod fields;
pub mod header;
pub mod labels;
pub mod markup;
pub mod number;
pub mod prose;
pub mod rule_text;
pub mod runs;
pub mod script;
pub mod symbols;
