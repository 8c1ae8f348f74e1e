//! Writing a pattern out.

use life_analysis::describe::summary;
use life_analysis::{DEFAULT_MAX_GENERATIONS, Identity, Periodic, has_apgcodes, identify};
use life_domain::{Document, Halt, Observer, World};
use life_engine::Options;
use life_formats::{OutputFormat, Warning};

use crate::ports::{Medium, Output, OutputError, PatternStore};

/// Saves patterns.
#[derive(Clone, Copy)]
pub struct Save<'a> {
    pub store: &'a dyn PatternStore,
}

impl Save<'_> {
    /// To be called before the work, so that a bad path costs no time.
    ///
    /// # Errors
    /// When the destination cannot be written.
    pub fn check(&self, output: &Output) -> Result<Medium, OutputError> {
        self.store.check(output)
    }

    /// Returns warnings of what other programs may miss. `options` and `observer` serve the run
    /// that finds an apgcode, if one is asked for.
    ///
    /// # Errors
    /// When the document was not written whole. An existing file is then as it was.
    pub fn save(
        &self,
        document: &Document,
        output: &Output,
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<Vec<Warning>, OutputError> {
        if output.format == Some(OutputFormat::Apgcode) {
            self.store.save_apgcode(document, &apgcode(&document.world, options, observer)?, output)
        } else {
            self.store.save(document, output)
        }
    }
}

fn apgcode(
    world: &World,
    options: &Options,
    observer: &dyn Observer,
) -> Result<String, OutputError> {
    let reason = match identify(world, DEFAULT_MAX_GENERATIONS, options, observer) {
        Ok(Identity::Periodic(Periodic { apgcode: Some(code), .. })) => return Ok(code),
        Ok(Identity::Periodic(_)) if !has_apgcodes(&world.seen_through_marks().rule) => {
            format!("there are none in the rule {}", world.rule)
        }
        Ok(Identity::Periodic(_)) => "it recurs only thanks to the edges of its grid".into(),
        Ok(identity) => summary(&identity, world),
        Err(Halt::Cancelled) => return Err(OutputError::Interrupted),
        Err(halt) => halt.to_string(),
    };
    Err(OutputError::unsuitable(format!(
        "only a still life, an oscillator or a spaceship has an apgcode, and none was found for \
         this pattern ({reason}); write another format"
    )))
}

#[cfg(test)]
mod tests {
    use life_domain::{Pattern, Topology};
    use mockall::predicate::{always, eq};

    use super::*;
    use crate::fixtures::{cancellation, glider, monitor, size};
    use crate::ports::MockPatternStore;

    fn save_as_apgcode(world: World, max_memory: u64, cancelled: bool) -> Result<(), String> {
        let mut store = MockPatternStore::new();
        store
            .expect_save_apgcode()
            .with(always(), eq("xq4_153"), always())
            .return_const(Ok(vec![]));
        let output = Output { format: Some(OutputFormat::Apgcode), ..Output::file("code") };
        let options = Options { max_memory, ..Options::default() };
        Save { store: &store }
            .save(&Document::of(world), &output, &options, &monitor(cancellation(cancelled)))
            .map(drop)
            .map_err(|error| error.to_string())
    }

    #[test]
    fn an_apgcode_is_written_for_a_pattern_that_recurs_and_no_other() {
        assert_eq!(save_as_apgcode(glider(), u64::MAX, false), Ok(()));
        let ring = World::of(Pattern::drawn("#####")).placed_on(Topology::torus(size(5, 3)), None);
        let wall = World::of(Pattern::drawn("#### .... #### ...."));
        let wall = wall.placed_on(Topology::torus(size(4, 4)), None).unwrap();
        let pentomino = World::of(Pattern::drawn(".## ##. .#."));
        for (world, memory, cancelled, reason) in [
            (ring.unwrap(), u64::MAX, false, "(dies out at generation 2)"),
            (wall, u64::MAX, false, "edges of its grid"),
            (pentomino.clone(), 0, false, "more memory"),
            (pentomino, u64::MAX, true, "interrupted"),
        ] {
            let message = save_as_apgcode(world, memory, cancelled).unwrap_err();
            assert!(message.contains(reason), "{message}");
        }
    }
}
