//! The list of the patterns that come with the program.

use life_domain::Document;

use crate::ports::{Catalogue, PatternText, ReadRequest};
use crate::report::{Style, json_object, json_string};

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

/// Browses the catalogue.
pub struct BuiltIns<'a> {
    pub catalogue: &'a dyn Catalogue,
    pub text: &'a dyn PatternText,
}

impl BuiltIns<'_> {
    /// Every built-in, in alphabetical order.
    ///
    /// # Errors
    /// A message about one that cannot be read.
    pub fn all(&self) -> Result<Vec<BuiltIn>, String> {
        let request = ReadRequest { format: None, rule: None, max_memory: u64::MAX };
        let read = |name| {
            let text = self.catalogue.text(name).unwrap_or_default();
            Ok(BuiltIn { name, document: self.text.parse(name, text, &request)?.document })
        };
        self.catalogue.names().into_iter().map(read).collect()
    }

    /// A line for each, with its name and description.
    ///
    /// # Errors
    /// As for [`all`](Self::all).
    pub fn listing(&self, style: Style) -> Result<String, String> {
        let all = self.all()?;
        let width = all.iter().map(|built_in| built_in.name.len()).max().unwrap_or(0);
        let line = |built_in: &BuiltIn| {
            let (name, description) = (built_in.name, built_in.description());
            match style {
                Style::Words => format!("{name:width$}  {description}\n"),
                Style::Json => {
                    let (name, description) = (json_string(name), json_string(&description));
                    json_object(&[("name", &name), ("description", &description)]) + "\n"
                }
            }
        };
        Ok(all.iter().map(line).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::catalogue;
    use crate::ports::{Loaded, MockPatternText};

    fn listing(style: Style) -> String {
        let mut text = MockPatternText::new();
        text.expect_parse().returning(|name, _, _| {
            let mut loaded = Loaded::default();
            loaded.document.metadata.comments = vec![format!("The \"{name}\"."), "More.".into()];
            Ok(loaded)
        });
        BuiltIns { catalogue: &catalogue(), text: &text }.listing(style).unwrap()
    }

    #[test]
    fn descriptions_line_up() {
        assert_eq!(listing(Style::Words), "acorn   The \"acorn\".\nglider  The \"glider\".\n");
    }

    #[test]
    fn json_is_an_object_a_line() {
        let expected = [
            r#"{"name":"acorn","description":"The \"acorn\"."}"#,
            r#"{"name":"glider","description":"The \"glider\"."}"#,
        ];
        assert_eq!(listing(Style::Json).lines().collect::<Vec<_>>(), expected);
    }
}
