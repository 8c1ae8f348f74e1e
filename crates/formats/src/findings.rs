//! What a reader is told, and all that it learns besides the cells.

use std::sync::Arc;

use life_domain::limits::MAX_PACKED_BYTES;
use life_domain::rule::{Marks, RuleError};
use life_domain::{
    Bounds, Cell, Coordinates, Document, Metadata, Pattern, PatternBuilder, Position, Rule,
    Topology, World,
};
use num_bigint::BigUint;

use crate::comments::{GENERATION, MAX_COMMENTS, RULE_FILE_MARKER};
use crate::error::{Fault, clipped};
use crate::syntax::{directive, number, rule_text};
use crate::{Advice, InputFormat, RuleFolders, RuleSearch, Warning, rule_file};

/// What the reader is told beforehand.
#[derive(Clone, Debug)]
pub struct ReadOptions {
    /// Without one, the content decides.
    pub format: Option<InputFormat>,
    /// The bytes that the cells may take.
    pub max_memory: u64,
    /// Replaces the file's rule, which then need not be known. The file's grid stays, if the
    /// cells fit it.
    pub rule: Option<Rule>,
    /// Whether the cells are to go on another grid, so that they need not fit the file's.
    pub replaces_grid: bool,
    /// Whether a History rule keeps its marks. Otherwise it is the two-state rule under them.
    pub keeps_marks: bool,
    /// Where the file of a rule that the pattern names may be.
    pub rule_folders: Option<Arc<dyn RuleFolders>>,
    /// Which of a file's [`Pieces`](crate::Pieces) is wanted, for whoever opens the file.
    pub index: Option<usize>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            format: None,
            max_memory: MAX_PACKED_BYTES,
            rule: None,
            replaces_grid: false,
            keeps_marks: true,
            rule_folders: None,
            index: None,
        }
    }
}

impl ReadOptions {
    /// The rule that a pattern runs in, given its own.
    #[must_use]
    pub fn rule_in_place_of(&self, own: &Rule) -> Rule {
        let rule = self.rule.as_ref().unwrap_or(own);
        if self.keeps_marks || !rule.is_history() { rule.clone() } else { rule.without_marks() }
    }
}

/// A document, and how it was arrived at.
#[derive(Clone, Debug)]
pub struct Reading {
    pub document: Document,
    /// The format, symbols and compression, in words.
    pub how: String,
    pub warnings: Vec<Warning>,
    /// Whether the file holds more than the document, such as a second pattern.
    pub is_partial: bool,
}

impl Reading {
    /// Of a document that came from no file.
    #[must_use]
    pub fn of(document: Document, how: &str) -> Self {
        Self { document, how: how.into(), warnings: Vec::new(), is_partial: false }
    }
}

/// A [`Reading`] that still lacks its cells.
#[derive(Default)]
pub struct Findings {
    pub options: ReadOptions,
    pub topology: Topology,
    pub generation: BigUint,
    pub metadata: Metadata,
    pub frame: Option<Bounds>,
    /// The text of a rule file that comes with the pattern.
    pub enclosed_rule: String,
    /// The text that named the rule, if no rule file had come with the pattern by then.
    named_without_file: Option<String>,
    pub is_partial: bool,
    /// How many places further right and down than they stood the cells were written.
    pub moved: u8,
    last_state: u32,
    /// The rule has two states, and the file has marks on them: its odd states are alive.
    drops_marks: bool,
    /// The format, and what was inferred about it, in words.
    pub how: String,
    /// The rule that the file states.
    rule: Option<Rule>,
    /// The file states a rule that cannot run, and another was asked for.
    has_foreign_rule: bool,
    /// A rule other than Life that its prose names.
    mentioned: Option<String>,
    warnings: Vec<Warning>,
}

impl Findings {
    pub fn new(options: &ReadOptions) -> Self {
        let mut findings = Self { options: options.clone(), ..Self::default() };
        findings.take_states_of(&Rule::life());
        findings
    }

    /// Settles what the numbered states mean, given the file's own rule.
    fn take_states_of(&mut self, own: &Rule) {
        let states = self.options.rule_in_place_of(own).states();
        let rules = [own].into_iter().chain(&self.options.rule);
        let marked = rules.filter(|rule| states == 2 && rule.has_marks());
        let marked = marked.map(Rule::states).max();
        self.last_state = u32::try_from(marked.unwrap_or(states) - 1).unwrap_or(u32::MAX);
        self.drops_marks = marked.is_some();
    }

    pub fn builder(&self) -> PatternBuilder {
        PatternBuilder::within(self.options.max_memory)
    }

    /// The pattern of some rows of cells, from the origin.
    pub fn pattern_of(
        &self,
        rows: impl Iterator<Item = impl Iterator<Item = bool>>,
    ) -> Result<Pattern, Fault> {
        let mut builder = self.builder();
        for (y, row) in (0..).zip(rows) {
            for (x, cells) in (0..).step_by(64).zip(row.collect::<Vec<_>>().chunks(64)) {
                let word = cells.iter().rfold(0, |word, &alive| word << 1 | u64::from(alive));
                builder.add_word(Coordinates::new(x, y), word);
            }
        }
        Ok(builder.finish()?)
    }

    /// Takes the rule and grid that the file states.
    pub fn set_rule(&mut self, text: &str) -> Result<(), Fault> {
        let text = text.trim();
        let (rule, suffix) = text.split_at(text.find(':').unwrap_or(text.len()));
        let folders = self.options.rule_folders.as_deref();
        let (enclosed, max_memory) = (Some(&*self.enclosed_rule), self.options.max_memory);
        self.named_without_file = self.enclosed_rule.is_empty().then(|| rule.trim().into());
        match (RuleSearch { enclosed, folders, max_memory }).parse(rule) {
            Ok(spec) => self.take_rule(spec.rule),
            Err(error) => self.refuse_rule(error.to_string(), rule)?,
        }
        if !suffix.is_empty() {
            let remedy = "Correct the suffix, or remove it.";
            let grid = suffix.parse::<Topology>().map_err(|it| Fault::new(it.to_string(), remedy));
            grid.and_then(|grid| self.set_grid(grid)).map_err(|fault| fault.at(suffix))?;
        }
        Ok(())
    }

    pub fn take_rule(&mut self, rule: Rule) {
        self.take_states_of(&rule);
        self.rule = Some(rule);
    }

    /// Takes a line of a rule file from the comment that holds it, and says whether it was one.
    pub fn read_enclosed(&mut self, comment: &str) -> bool {
        let has_begun = !self.enclosed_rule.is_empty() && self.rule.is_none();
        let line = comment.strip_prefix(RULE_FILE_MARKER);
        let line = line.filter(|line| has_begun || directive::starts_rule_file(line));
        line.inspect(|line| self.enclosed_rule.extend([line, "\n"])).is_some()
    }

    /// Fails on the first line of the rule's own file, where that comes too late to be used.
    pub fn check_late_rule_file(&self, line: &str) -> Result<(), Fault> {
        let name = self.named_without_file.as_ref().filter(|_| self.options.rule.is_none());
        if !name.is_some_and(|name| rule_file::is_first_line_of(line, name)) {
            return Ok(());
        }
        let remedy = "Move it to a `.rule` file of its own, and give that as the rule.";
        Err(Fault::new("the pattern's rule file comes too late to be read", remedy).at(line))
    }

    /// Takes a generation from a comment, in a rule where it decides what comes next.
    pub fn read_generation(&mut self, comment: &str) -> bool {
        let stated =
            comment.trim().strip_prefix(GENERATION).and_then(|it| number::big(it.trim()).ok());
        let stated = stated.filter(|_| self.rule.as_ref().is_some_and(|rule| rule.period() > 1));
        stated.map(|generation| self.generation = generation).is_some()
    }

    /// The rule that the file states.
    pub fn own_rule(&self) -> Option<&Rule> {
        self.rule.as_ref()
    }

    pub fn set_grid(&mut self, wanted: Topology) -> Result<(), Fault> {
        let fault = |error: RuleError| Fault::new(error.to_string(), "").advising(Advice::SetGrid);
        self.topology = match self.rule_in_effect().grid_for(wanted) {
            Err(_) if self.options.replaces_grid => Topology::Plane,
            grid => grid.map_err(fault)?,
        };
        Ok(())
    }

    pub fn rule_in_effect(&self) -> Rule {
        self.options.rule_in_place_of(&self.rule.clone().unwrap_or_default())
    }

    /// Fails on a rule that cannot run, unless another was asked for.
    pub fn refuse_rule(&mut self, problem: String, culprit: &str) -> Result<(), Fault> {
        self.has_foreign_rule = true;
        let fault = || Fault::new(problem, "The cells can run under another rule.");
        let asked = self.options.rule.as_ref();
        asked.map(drop).ok_or_else(|| fault().advising(Advice::SetRule).at(culprit))
    }

    /// Whether the file's own rule is known, and has no such state.
    pub fn is_beyond_own_rule(&self, state: u32) -> bool {
        !self.has_foreign_rule && state as usize >= self.rule.as_ref().map_or(2, Rule::states)
    }

    /// The cell that a numbered state stands for.
    pub fn cell(&mut self, state: u32) -> Result<Cell, Fault> {
        let last = self.last_state;
        let cell = u8::try_from(state).ok().filter(|_| state <= last).ok_or_else(|| {
            Fault::new(
                format!("a cell has state {state}, but the last state of this rule is {last}"),
                "Check the rule. In two-state RLE, dead is a small `b` and alive a small `o`.",
            )
        })?;
        if !self.drops_marks {
            return Ok(Cell(cell));
        }
        if Cell(cell) == Marks::WALL {
            self.warn("LifeHistory's state 6 kills its neighbours but is read as dead, so the pattern may evolve differently");
        }
        Ok(Cell(cell % 2))
    }

    pub fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|given| given.text == warning) {
            self.warnings.push(Warning::new(warning));
        }
    }

    pub fn warn_of_comment_among_rows(&mut self) {
        self.warn("the rows above and below a comment were read as one pattern");
    }

    /// Says what the file holds besides the pattern that was read.
    pub fn warn_of_rest(&mut self, warning: &str) {
        self.is_partial = true;
        self.warn(warning);
    }

    pub fn warn_of_later_generations(&mut self) {
        self.warn_of_rest("the file holds several generations, and only the first was read");
    }

    pub fn warn_of_second_pattern(&mut self) {
        self.warn_of_rest("the file holds more than one pattern, and only the first was read");
    }

    /// Takes the rule from a line that says nothing else, and says whether it was one.
    pub fn read_rule_line(&mut self, line: &str) -> Result<bool, Fault> {
        rule_text::statement(line).map_or(Ok(false), |rule| self.set_rule(rule).map(|()| true))
    }

    /// Looks through free text for a rule, in case the file states none.
    pub fn notice_rule_in(&mut self, text: &str) {
        if self.rule.is_none() && self.mentioned.is_none() {
            self.mentioned = rule_text::mention(text).map(clipped);
        }
    }

    fn warn_of_mentioned_rule(&mut self) {
        if self.rule.is_some() || self.options.rule.is_some() {
            return;
        }
        let mut about = self.metadata.name.iter().chain(&self.metadata.comments);
        let in_comments = || about.find_map(|text| rule_text::mention(text)).map(clipped);
        if let Some(named) = self.mentioned.take().or_else(in_comments) {
            let text = format!("the text mentions {named}, but B3/S23 is used");
            self.warnings.push(Warning::new(text).advising(Advice::SetRule));
        }
    }

    /// Cells that lie off the file's own grid go on the plane, if a rule or a grid was asked for.
    fn give_up_grid(&mut self, live: &Bounds) -> Result<(), Fault> {
        let Bounds { corner: Position { x, y }, width, height } = live;
        let grid = std::mem::take(&mut self.topology);
        let problem = format!(
            "the live cells, {width}x{height} from ({x}, {y}), lie off the file's own grid, {grid}"
        );
        if self.options.replaces_grid {
            return Ok(());
        }
        if self.options.rule.is_none() {
            let remedy = "Enlarge the grid in the file, or correct the position.";
            return Err(Fault::new(problem, remedy).advising(Advice::SetGrid));
        }
        let warning = Warning::new(problem + ", so they run on the plane");
        self.warnings.push(warning.advising(Advice::SetGrid));
        Ok(())
    }

    pub fn finish(mut self, pattern: Pattern) -> Result<Reading, Fault> {
        self.warn_of_mentioned_rule();
        if self.metadata.comments.len() >= MAX_COMMENTS {
            self.warn_of_rest(&format!("only the first {MAX_COMMENTS} lines of comments are kept"));
        }
        if self.rule_in_effect().needs_a_grid() && !self.options.replaces_grid {
            self.set_grid(self.topology)?;
        }
        let live = pattern.bounds();
        if let Some(live) = live.as_ref().filter(|live| !self.topology.holds(live)) {
            self.give_up_grid(live)?;
        }
        let rule = self.rule_in_effect();
        let Self { topology, generation, metadata, how, warnings, is_partial, .. } = self;
        let frame = self.frame.map(|frame| live.iter().fold(frame, |it, live| it.including(live)));
        let frame = frame.filter(|frame| topology.holds(frame));
        let world = World { pattern, rule, topology, generation };
        Ok(Reading { document: Document { world, metadata, frame }, how, warnings, is_partial })
    }
}
