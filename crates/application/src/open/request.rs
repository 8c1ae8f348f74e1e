//! The rule and the grid that a user asks for, over a pattern's own.

use life_domain::rule::{RuleError, RuleSpec};
use life_domain::{Document, DoesNotFit, Rule, Topology, World};
use life_formats::ReadOptions;

/// What the user says about a pattern, over what its file says.
#[derive(Clone, Debug, Default)]
pub struct OpenRequest {
    pub read: ReadOptions,
    pub topology: Option<Topology>,
}

/// Why some cells cannot have a rule or a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misfit {
    #[error("{state} is not a state of {rule}, which has 0 to {}", .states - 1)]
    State { state: usize, rule: String, states: usize },
    #[error(transparent)]
    Size(#[from] DoesNotFit),
    #[error(transparent)]
    Surface(#[from] RuleError),
}

impl Misfit {
    /// # Errors
    /// When the rule has no such state.
    pub fn check_state(state: usize, rule: &Rule) -> Result<(), Self> {
        if state < rule.states() {
            Ok(())
        } else {
            Err(Self::State { state, rule: rule.to_string(), states: rule.states() })
        }
    }
}

impl OpenRequest {
    /// Asks for nothing but a limit on memory.
    #[must_use]
    pub fn within(max_memory: u64) -> Self {
        Self { read: ReadOptions { max_memory, ..ReadOptions::default() }, topology: None }
    }

    /// The same request with this rule, and its grid if it names one.
    #[must_use]
    pub fn with_rule(self, RuleSpec { rule, topology }: RuleSpec) -> Self {
        Self { read: ReadOptions { rule: Some(rule), ..self.read }, topology }
    }

    pub(super) fn reading(&self) -> ReadOptions {
        ReadOptions { replaces_grid: self.topology.is_some(), ..self.read.clone() }
    }

    /// The document in the rule that was asked for, and centred on the grid. A two-state rule takes
    /// the live cells from under any marks.
    ///
    /// # Errors
    /// When the cells do not fit that rule or grid.
    pub fn apply(&self, document: Document) -> Result<Document, Misfit> {
        let rule = self.read.rule_in_place_of(&document.world.rule);
        Misfit::check_state(document.world.pattern.highest_state().0.into(), &document.world.rule)?;
        let world =
            if rule.states() == 2 { document.world.without_marks() } else { document.world };
        Misfit::check_state(world.pattern.highest_state().0.into(), &rule)?;
        let topology = rule.grid_for(self.topology.unwrap_or(world.topology))?;
        Ok(Document { world: World { rule, ..world }, ..document }.placed_on(topology)?)
    }
}
