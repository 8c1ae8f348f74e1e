//! Rules that go by a name, since no notation can spell them.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::neighbourhood::{Nearest, Neighbourhood};
use super::style::{RED, Style, YELLOW};
use super::table::Table;
use super::tree::Tree;
use super::von_neumann::Variant;
use crate::Orientation;

/// Two are equal when their names and their definitions are, whatever their style.
#[derive(Clone)]
pub struct NamedRule {
    name: String,
    transitions: Arc<Transitions>,
    style: Style,
    source: Option<RuleSource>,
    is_isotropic: Arc<OnceLock<bool>>,
}

/// The rule file that a rule came from.
#[derive(Clone)]
pub struct RuleSource {
    pub text: Arc<str>,
    /// Whether it lies where any pattern finds it, so that a saved pattern needs no copy.
    pub is_installed: bool,
}

#[derive(PartialEq, Eq)]
pub enum Transitions {
    Table(Table),
    Tree(Tree),
    VonNeumann(Variant),
}

impl NamedRule {
    /// Absent if empty space would not stay empty, which no grid without an end can hold.
    #[must_use]
    pub fn new(name: &str, transitions: Transitions) -> Option<Self> {
        let transitions = Arc::new(transitions);
        let (style, is_isotropic) = (Style::default(), Arc::default());
        let rule = Self { name: name.to_owned(), transitions, style, source: None, is_isotropic };
        (rule.next_state([0; 9]) == 0).then_some(rule)
    }

    /// The same rule with these colours, names and icons in place of its own for those states.
    #[must_use]
    pub fn restyled(mut self, style: Style) -> Self {
        self.style.colours.extend(style.colours);
        self.style.names.extend(style.names);
        if !style.icons.is_empty() {
            self.style.icons = style.icons;
        }
        self
    }

    #[must_use]
    pub fn with_source(self, source: RuleSource) -> Self {
        Self { source: Some(source), ..self }
    }

    /// The same rule, which a saved pattern takes with it even if its file is installed.
    #[must_use]
    pub fn enclosed(self) -> Self {
        Self { source: self.source.map(|it| RuleSource { is_installed: false, ..it }), ..self }
    }

    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Absent if it is built in.
    #[must_use]
    pub fn source(&self) -> Option<&RuleSource> {
        self.source.as_ref()
    }

    pub(super) fn bytes(&self) -> u64 {
        if let Transitions::Table(table) = &*self.transitions { table.bytes() } else { 0 }
    }

    #[must_use]
    pub fn states(&self) -> usize {
        match &*self.transitions {
            Transitions::Table(table) => table.states(),
            Transitions::Tree(tree) => tree.states(),
            Transitions::VonNeumann(variant) => variant.states(),
        }
    }

    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        match &*self.transitions {
            Transitions::Table(table) => table.neighbourhood(),
            Transitions::Tree(tree) => tree.neighbourhood(),
            Transitions::VonNeumann(_) => Neighbourhood::VonNeumann,
        }
    }

    /// Whether it is seen to be the same under every turn and mirror of its lattice.
    pub(super) fn is_isotropic(&self) -> bool {
        let keeps = |to| match &*self.transitions {
            Transitions::Table(table) => table.keeps(to),
            Transitions::Tree(tree) => tree.keeps(to),
            Transitions::VonNeumann(_) => false,
        };
        // The least turn and one mirror make all the others.
        let lattice = self.neighbourhood().lattice();
        let mut makers =
            lattice.turn(lattice.least_turn()).into_iter().chain([Orientation::TRANSPOSED]);
        *self.is_isotropic.get_or_init(|| makers.all(keeps))
    }

    pub(super) fn style(&self) -> Style {
        let mut style = self.style.clone();
        style.paint_gradient(self.states(), RED, YELLOW);
        style.colours.extend(&self.style.colours);
        style
    }

    pub(super) fn next_state(&self, nearest: Nearest) -> u8 {
        match &*self.transitions {
            Transitions::Table(table) => table.next_state(nearest),
            Transitions::Tree(tree) => tree.next_state(nearest),
            Transitions::VonNeumann(variant) => variant.next_state(nearest),
        }
    }
}

impl PartialEq for NamedRule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.transitions == other.transitions
    }
}

impl Eq for NamedRule {}

impl Hash for NamedRule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for NamedRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
