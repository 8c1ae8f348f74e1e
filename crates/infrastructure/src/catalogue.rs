//! Patterns that are compiled into the program.

use life_application::ports::Catalogue;

/// Names and files' texts, in alphabetical order.
#[derive(Clone, Copy)]
pub struct EmbeddedCatalogue(pub &'static [(&'static str, &'static str)]);

impl Catalogue for EmbeddedCatalogue {
    fn names(&self) -> Vec<&'static str> {
        self.0.iter().map(|&(name, _)| name).collect()
    }

    fn text(&self, name: &str) -> Option<&'static str> {
        self.0.iter().find(|&&(known, _)| known == name).map(|&(_, text)| text)
    }
}
