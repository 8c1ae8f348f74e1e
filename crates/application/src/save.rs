//! Writing a pattern out.

use life_domain::Document;

use crate::ports::{Logger, Medium, Output, OutputError, PatternStore};

/// Saves patterns, and passes on what their formats could not hold.
#[derive(Clone, Copy)]
pub struct Save<'a> {
    pub store: &'a dyn PatternStore,
    pub logger: &'a dyn Logger,
}

impl Save<'_> {
    /// To be called before the work, so that a bad path costs no time.
    ///
    /// # Errors
    /// When the destination cannot be written.
    pub fn check(&self, output: &Output) -> Result<Medium, OutputError> {
        self.store.check(output)
    }

    /// # Errors
    /// When the document was not written whole. An existing file is then as it was.
    pub fn save(&self, document: &Document, output: &Output) -> Result<(), OutputError> {
        let destination = &output.destination;
        for warning in self.store.save(document, output)? {
            self.logger.warn(&format!("{destination}: {warning}"));
        }
        self.logger.info(&format!("wrote {destination}"));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use mockall::predicate::eq;

    use super::*;
    use crate::fixtures::logger;
    use crate::ports::{Destination, MockPatternStore};

    #[test]
    fn what_the_format_leaves_out_is_a_warning() {
        let (mut store, mut logger) = (MockPatternStore::new(), logger());
        store.expect_save().once().return_const(Ok(vec!["no room for the rule".into()]));
        logger
            .expect_warn()
            .with(eq("standard output: no room for the rule"))
            .once()
            .return_const(());
        let output = Output { destination: Destination::StandardOutput, format: None };
        let saved = Save { store: &store, logger: &logger }.save(&Document::default(), &output);
        assert_eq!(saved, Ok(()));
    }
}
