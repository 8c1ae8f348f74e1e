//! Which soups a request asks for, given what a census holds already.

use std::ops::Range;

use life_analysis::census::{Census, Coverage, Fill, Root, Searcher, Seed, Settings, Symmetry};
use life_domain::{Rule, Size};
use life_engine::Options;

use super::CensusError;

#[derive(Clone, Debug, PartialEq)]
pub struct CensusRequest {
    /// Without these four, those of an existing census, or else the defaults.
    pub rule: Option<Rule>,
    pub symmetry: Option<Symmetry>,
    pub size: Option<Size>,
    pub density: Option<f64>,
    /// The root and the first index. Without them, those of an existing census.
    pub first: Option<Seed>,
    /// Serves if there is no root by either way.
    pub spare_root: Root,
    pub soups: u64,
    pub options: Options,
}

/// The setting of a stored census that keeps it from being continued as asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Difference {
    SeveralRoots,
    /// It is hexagonal, and its soups and codes are those of release 1.0.0.
    Lattice,
    Rule(String),
    Symmetry(Symmetry),
    Fill(Fill),
    Root(Root),
    Start(u64),
    Soups(u64),
}

/// The census to add to, with the request recorded under its one root.
pub struct Plan {
    pub census: Census,
    pub root: Root,
}

impl CensusRequest {
    /// The settings of a new census.
    ///
    /// # Errors
    /// When the rule has no census, or the size or the density does not suit.
    pub fn settings(&self) -> Result<Settings, CensusError> {
        let rule = self.rule.clone().unwrap_or_default().without_marks();
        if !Searcher::suits(&rule) {
            return Err(CensusError::Rule(rule.to_string()));
        }
        let fill = Fill::new(self.size, self.density)?;
        Ok(Settings::new(rule, self.symmetry.unwrap_or_default(), fill)?)
    }

    pub(super) fn plan(&self, earlier: Option<Census>) -> Result<Plan, CensusError> {
        let mut census = if let Some(census) = earlier {
            census
        } else {
            let settings @ Settings { symmetry, lattice, .. } = self.settings()?;
            if !symmetry.suits(lattice) {
                return Err(CensusError::Symmetry { symmetry, lattice });
            }
            Census::new(settings)
        };
        let recorded = census.roots.get_min();
        let recorded =
            recorded.map(|(root, soups)| Seed { root: root.clone(), index: soups.requested.start });
        let spare = || Seed { root: self.spare_root.clone(), index: 0 };
        let Seed { root, index } = self.first.clone().or(recorded).unwrap_or_else(spare);
        let requested = index..index.checked_add(self.soups).ok_or(CensusError::TooManySoups)?;
        if let Some(difference) = difference(&census, self, &root, &requested) {
            return Err(CensusError::OtherSettings(difference));
        }
        let soups = census.roots.entry(root.clone()).or_default();
        if census.settings.is_of_a_stream() {
            // It grows with the soups that come, and they need not be like random ones.
            soups.requested = index..soups.requested.end.max(index);
        } else {
            soups.requested = requested;
            Searcher::new(&census.settings).check_rule()?;
        }
        Ok(Plan { census, root })
    }
}

/// What keeps a census from being continued as asked.
fn difference(
    census: &Census,
    request: &CensusRequest,
    root: &Root,
    requested: &Range<u64>,
) -> Option<Difference> {
    let (recorded, Coverage { requested: before, done }) = census.roots.get_min()?;
    let beyond = done.without(&requested.clone().into());
    let Settings { rule, symmetry, fill, .. } = &census.settings;
    Some(if census.roots.len() > 1 {
        Difference::SeveralRoots
    } else if !census.settings.can_go_on() {
        Difference::Lattice
    } else if census.settings.is_of_a_stream() != (request.symmetry == Some(Symmetry::STREAM)) {
        Difference::Symmetry(*symmetry)
    } else if request.rule.as_ref().is_some_and(|it| it.without_marks() != *rule) {
        Difference::Rule(rule.to_string())
    } else if request.symmetry.is_some_and(|asked| asked != *symmetry) {
        Difference::Symmetry(*symmetry)
    } else if request.size.is_some_and(|asked| asked != fill.size())
        || request.density.is_some_and(|asked| asked.total_cmp(&fill.density()).is_ne())
    {
        Difference::Fill(*fill)
    } else if recorded != root {
        Difference::Root(recorded.clone())
    } else if before.start != requested.start {
        Difference::Start(before.start)
    } else if !beyond.is_empty() {
        Difference::Soups(before.end - before.start)
    } else {
        return None;
    })
}
