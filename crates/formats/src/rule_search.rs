//! Finding the rule that a name stands for, among rule files.

use std::fmt;

use life_domain::Rule;
use life_domain::printable::inline;
use life_domain::rule::{NEIGHBOURHOODS, NamedRule, RuleError, RuleSource, RuleSpec, built_in};

use crate::rule_file::{RuleFile, RuleFileError, is_first_line_of};

/// The bytes of a rule file.
pub struct StoredRule {
    /// For messages.
    pub path: String,
    pub bytes: Vec<u8>,
    /// Whether it lies where any pattern finds it. Otherwise patterns are saved with a copy.
    pub is_installed: bool,
}

/// The folders that hold rule files.
pub trait RuleFolders: fmt::Debug + Send + Sync {
    /// Every file of this name, which has no separator in it, from the first folder to the last.
    ///
    /// # Errors
    /// A message about one that is there but cannot be read.
    fn files(&self, name: &str) -> Result<Vec<StoredRule>, String>;

    /// The folders, each in words such as `in /rules`.
    fn places(&self) -> Vec<String>;

    /// A file's text. As a method it is linked only into programs that have folders.
    fn text(&self, file: &StoredRule) -> String {
        file.text()
    }
}

/// Where the name of a rule is looked up.
#[derive(Clone, Copy)]
pub struct RuleSearch<'a> {
    /// The text of a rule file that came with the pattern. Empty if the pattern has none, and
    /// absent if there is no pattern.
    pub enclosed: Option<&'a str>,
    pub folders: Option<&'a dyn RuleFolders>,
    /// A table may take half of this.
    pub max_memory: u64,
}

/// A rule file as text.
struct Candidate {
    path: String,
    text: String,
    is_installed: bool,
}

impl RuleSearch<'_> {
    /// Reads a rule in any notation, or by name, with or without a grid.
    ///
    /// # Errors
    /// When it is no rule, or its file is broken.
    pub fn parse(self, text: &str) -> Result<RuleSpec, RuleError> {
        RuleSpec::parse(text, |name, own| self.find(name, own)).map_err(|error| match error {
            RuleError::Unknown { name, suggestion, .. } => {
                RuleError::Unknown { name, suggestion, places: self.places() }
            }
            error => error,
        })
    }

    /// Reads the rule of one file. If that has only colours and names, its rule is sought.
    ///
    /// # Errors
    /// When the file is broken.
    pub fn parse_file(self, stored: StoredRule) -> Result<NamedRule, RuleError> {
        let first = Candidate::from(stored);
        let name = first.file()?.name().to_owned();
        let missing = RuleError::File(format!("{}: it has no @TABLE or @TREE", first.path));
        self.find_after(&name, Some(first))?.ok_or(missing)
    }

    /// The rule of a file that has this name, unless `own`, which needs no file, is to be kept.
    fn find(self, name: &str, own: Option<&Rule>) -> Result<Option<NamedRule>, RuleError> {
        let is_its = |text: &&str| text.lines().next().is_some_and(|it| is_first_line_of(it, name));
        let enclosed = self.enclosed.map(str::trim_start).filter(is_its).map(|text| Candidate {
            path: "the rule file in the pattern, counting from its @RULE".into(),
            text: text.into(),
            is_installed: false,
        });
        if enclosed.is_none() && own.is_some() && is_notation(name) {
            return Ok(None);
        }
        let Some(found) = self.find_after(name, enclosed)? else { return Ok(None) };
        Ok(match (own, found.source()) {
            (None | Some(Rule::Named(_)), _) | (_, None) => Some(found),
            // Golly comes with tables for Life and its History, which run faster without them.
            (Some(Rule::Marked(_)), Some(source)) if source.is_installed => None,
            (Some(own), _) if acts_alike(&found, own) => None,
            // Without a copy, a saved pattern would open elsewhere in the other rule of this name.
            _ => Some(found.enclosed()),
        })
    }

    /// The first file with a table or a tree gives the rule, and those before it restyle it.
    fn find_after(
        self,
        name: &str,
        first: Option<Candidate>,
    ) -> Result<Option<NamedRule>, RuleError> {
        let mut styles: Vec<Candidate> = Vec::new();
        let mut rule = None;
        for candidate in first.into_iter().chain(self.candidates(name, "rule")?) {
            rule = candidate.rule(&candidate.file()?.renamed(name), self.max_memory)?;
            styles.push(candidate);
            if rule.is_some() {
                break;
            }
        }
        for (extension, heading) in [("table", "@TABLE"), ("tree", "@TREE")] {
            if rule.is_none()
                && let Some(bare) = self.candidates(name, extension)?.first()
            {
                rule = bare.rule(&RuleFile::bare(name, heading, &bare.text), self.max_memory)?;
            }
        }
        let Some(rule) = rule.or_else(|| built_in(name)) else { return Ok(None) };
        if let Some((family, _)) = name.rsplit_once('-') {
            styles
                .extend(self.candidates(&format!("{family}-shared"), "rule")?.into_iter().take(1));
        }
        let states = rule.states();
        let restyle = |rule: NamedRule, it: &Candidate| Ok(rule.restyled(it.file()?.style(states)));
        styles.iter().try_rfold(rule, restyle).map(Some)
    }

    fn candidates(self, name: &str, extension: &str) -> Result<Vec<Candidate>, RuleError> {
        let Some(folders) = self.folders else { return Ok(Vec::new()) };
        // Without these, no name leads out of a folder.
        let name = name.replace(['/', '\\', ':', '\0'], "_");
        let files = folders.files(&format!("{name}.{extension}")).map_err(RuleError::File)?;
        let candidate = |file: StoredRule| {
            let text = self.folders?.text(&file);
            Some(Candidate { text, path: file.path, is_installed: file.is_installed })
        };
        Ok(files.into_iter().filter_map(candidate).collect())
    }

    fn places(self) -> Vec<String> {
        let pattern = self.enclosed.map(|_| "in the pattern file".to_owned());
        pattern.into_iter().chain(self.folders.into_iter().flat_map(RuleFolders::places)).collect()
    }
}

impl StoredRule {
    fn text(&self) -> String {
        encoding_rs::UTF_8.decode(&self.bytes).0.into_owned()
    }
}

impl From<StoredRule> for Candidate {
    fn from(file: StoredRule) -> Self {
        Self { text: file.text(), path: file.path, is_installed: file.is_installed }
    }
}

impl Candidate {
    fn file(&self) -> Result<RuleFile<'_>, RuleError> {
        RuleFile::new(&self.text).map_err(|error| self.fault(&error))
    }

    fn rule(&self, file: &RuleFile, max_memory: u64) -> Result<Option<NamedRule>, RuleError> {
        let rule = file.rule(max_memory / 2).map_err(|error| self.fault(&error))?;
        let source = || RuleSource { text: file.source().into(), is_installed: self.is_installed };
        Ok(rule.map(|rule| rule.with_source(source())))
    }

    fn fault(&self, error: &RuleFileError) -> RuleError {
        RuleError::File(inline(format!("{}: {error}", self.path)))
    }
}

/// Whether text looks like a notation, which no file in a folder takes over.
pub(crate) fn is_notation(text: &str) -> bool {
    let rule = text.split(':').next().unwrap_or(text);
    rule.contains(['/', ',']) || rule.starts_with("MAP")
}

fn acts_alike(table: &NamedRule, own: &Rule) -> bool {
    let table = Rule::from(table.clone());
    let cells = |index: usize| std::array::from_fn(|at| u8::from(index >> at & 1 == 1));
    own.as_two_state().is_some()
        && table.states() == 2
        && (0..NEIGHBOURHOODS).map(cells).all(|it| table.next_state(it) == own.next_state(it))
}
