//! The list of the patterns that come with the program.

use life_analysis::{code_named, is_same_name};
use life_domain::Document;
use life_formats::{ReadError, ReadOptions, Reading};

/// A built-in pattern, under the name that opens it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuiltIn {
    pub name: &'static str,
    pub document: Document,
}

impl BuiltIn {
    /// The first comment of its file, which a bare grid lacks.
    #[must_use]
    pub fn description(&self) -> String {
        let Document { world, metadata, .. } = &self.document;
        let bare = || format!("A plain grid of {} live cells.", world.pattern.population());
        metadata.comments.first().cloned().unwrap_or_else(bare)
    }
}

/// The names and the files' texts, in alphabetical order.
#[derive(Clone, Copy)]
pub struct Catalogue(pub &'static [(&'static str, &'static str)]);

impl Catalogue {
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|&(name, _)| name)
    }

    /// The text of the built-in with this name, or else the apgcode of the common object.
    #[must_use]
    pub fn text(self, name: &str) -> Option<&'static str> {
        let built_in = self.0.iter().find(|(known, _)| is_same_name(known, name));
        built_in.map(|&(_, text)| text).or_else(|| code_named(name))
    }

    /// The pattern of this name, if there is one.
    #[must_use]
    pub fn read(self, name: &str, options: &ReadOptions) -> Option<Result<Reading, ReadError>> {
        let text = self.text(name)?;
        // The format that a built-in is kept in is not the user's concern.
        Some(life_formats::read_str(text, &ReadOptions { format: None, ..options.clone() }))
    }

    /// # Errors
    /// A message about one that cannot be read.
    pub fn all(self) -> Result<Vec<BuiltIn>, String> {
        let read = |&(name, text): &(&'static str, &str)| {
            let reading = life_formats::read_str(text, &ReadOptions::default());
            Ok(BuiltIn { name, document: reading.map_err(|error| error.render(name))?.document })
        };
        self.0.iter().map(read).collect()
    }
}
