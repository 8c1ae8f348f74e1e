//! Golly's `.rule` files: a name, a table or a tree, and the states' colours, names and icons.

mod icons;
mod table;
mod tree;

use life_domain::Cell;
use life_domain::rule::{Colour, NamedRule, Style, Transitions};

use crate::syntax::fields::offset_in;

/// What is wrong with a rule file, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct RuleFileError {
    pub line: usize,
    pub cause: String,
}

/// A line that says something, without the space around it.
#[derive(Clone, Copy)]
struct RuleLine<'a> {
    number: usize,
    text: &'a str,
}

impl RuleLine<'_> {
    fn fault(self, cause: impl Into<String>) -> RuleFileError {
        RuleFileError { line: self.number, cause: cause.into() }
    }
}

/// The sections of a rule file, which are read only when they are asked for.
pub struct RuleFile<'a> {
    name: &'a str,
    /// All that follows the line with the name.
    body: &'a str,
    /// What a bare table or tree lacks above it.
    heading: Option<&'static str>,
    /// Each section starts with its heading, such as `@TABLE`.
    lines: Vec<RuleLine<'a>>,
}

impl<'a> RuleFile<'a> {
    /// # Errors
    /// When the text does not start with `@RULE` and a name.
    pub fn new(text: &'a str) -> Result<Self, RuleFileError> {
        let lines: Vec<_> = telling_lines(text).collect();
        let first = lines.first().copied().unwrap_or(RuleLine { number: 1, text: "" });
        let name = first.text.strip_prefix("@RULE").and_then(|rest| rest.split_whitespace().next());
        let name = name.ok_or_else(|| first.fault("a rule file starts with @RULE and a name"))?;
        if name.contains(|symbol: char| symbol.is_control() || ":,".contains(symbol)) {
            return Err(first.fault("a rule's name has no colon, comma or control character"));
        }
        let body = &text[offset_in(text, first.text) + first.text.len()..];
        Ok(Self { name, body, heading: None, lines })
    }

    /// An older file, which holds nothing but the section of this heading.
    pub fn bare(name: &'a str, heading: &'static str, text: &'a str) -> Self {
        let first = RuleLine { number: 1, text: heading };
        let lines = std::iter::once(first).chain(telling_lines(text)).collect();
        Self { name, body: text, heading: Some(heading), lines }
    }

    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The same file under the name that it was found by.
    pub fn renamed(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    /// The text of a `.rule` file that says the same.
    pub fn source(&self) -> String {
        let heading = self.heading.map(|heading| format!("\n{heading}\n")).unwrap_or_default();
        format!("@RULE {}{heading}{}", self.name, self.body)
    }

    /// The rule that the file defines, without its style. A file may have only a style.
    ///
    /// # Errors
    /// When its table or tree is broken or too large.
    pub fn rule(&self, max_bytes: u64) -> Result<Option<NamedRule>, RuleFileError> {
        let Some((heading, lines)) = self.section(&["@TABLE", "@TREE"]) else { return Ok(None) };
        let transitions = if heading.text.starts_with("@TABLE") {
            Transitions::Table(table::read(heading, lines, max_bytes)?)
        } else {
            Transitions::Tree(tree::read(heading, lines)?)
        };
        let fault = || heading.fault("a cell in state 0 must stay so among neighbours in state 0");
        NamedRule::new(self.name, transitions).map(Some).ok_or_else(fault)
    }

    /// The colours, names and icons that it gives to a rule of this many states. As in Golly, a line
    /// that says neither is passed over.
    pub fn style(&self, states: usize) -> Style {
        let lines_of = |heading| self.section(&[heading]).map_or(&[][..], |(_, lines)| lines);
        let is_state = |state: u8| usize::from(state) < states;
        let mut style = Style { icons: icons::read(lines_of("@ICONS")), ..Style::default() };
        for line in lines_of("@COLORS") {
            let words = line.text.split([' ', '\t', ',', '#']).filter(|word| !word.is_empty());
            let numbers: Vec<u8> = words.map_while(|word| word.parse().ok()).take(6).collect();
            let colour = |first: usize| -> Colour { [0, 1, 2].map(|at| numbers[first + at]) };
            match numbers[..] {
                [_, _, _, _, _, _] => style.paint_gradient(states, colour(0), colour(3)),
                [state, _, _, _, ..] if is_state(state) => {
                    style.colours.insert(Cell(state), colour(1));
                }
                _ => {}
            }
        }
        for line in lines_of("@NAMES") {
            if let Some((state, name)) = line.text.split_once(char::is_whitespace)
                && let Some(state) = state.parse().ok().filter(|&state| is_state(state))
            {
                style.names.insert(Cell(state), name.trim().to_owned());
            }
        }
        style
    }

    /// The first section with one of these headings. One with words after it may be a line of the
    /// description, so it counts only if there is no other.
    fn section(&self, headings: &[&str]) -> Option<(RuleLine<'a>, &[RuleLine<'a>])> {
        let sections = self.lines.chunk_by(|_, next| !next.text.starts_with('@'));
        let words = |lines: &[RuleLine<'a>]| code(lines[0]).split_whitespace();
        let wanted =
            sections.filter(|it| words(it).next().is_some_and(|it| headings.contains(&it)));
        wanted.min_by_key(|it| words(it).count() > 1).map(|lines| (lines[0], &lines[1..]))
    }
}

/// Whether this is the line that a file of the rule `name` starts with.
pub fn is_first_line_of(line: &str, name: &str) -> bool {
    let stated = line.trim().strip_prefix("@RULE").map(str::trim_start);
    let rest = stated.and_then(|stated| stated.strip_prefix(name));
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(char::is_whitespace))
}

fn telling_lines(text: &str) -> impl Iterator<Item = RuleLine<'_>> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let lines = (1..).zip(lines).map(|(number, text)| RuleLine { number, text: text.trim() });
    lines.filter(|line| !line.text.is_empty() && !line.text.starts_with('#'))
}

/// A line without its comment.
fn code(line: RuleLine<'_>) -> &str {
    line.text.split('#').next().unwrap_or_default().trim_end()
}

fn count_of_states(text: &str) -> Result<usize, &'static str> {
    let count = text.split([' ', '\t', ';']).find(|word| !word.is_empty()).unwrap_or_default();
    let count = count.parse().ok().filter(|count| (2..=256).contains(count));
    count.ok_or("a rule has from 2 to 256 states")
}
