//! Files that people type or export: grids and lists of coordinates.

use life_domain::Pattern;

use crate::draft::Draft;
use crate::error::Fault;

pub fn read(text: &str, draft: &mut Draft) -> Result<Pattern, Fault> {
    crate::plaintext::read(&text.replace(['#', '⬜'], "O").replace('⬛', "."), draft)
}
