//! Names, authors and comments, which stay text whatever they hold.

use std::io::{self, Write};

use life_domain::printable::steers;
use life_domain::{Metadata, Rule, World};

/// Golly cuts a line in two after 20,000 bytes, and reads its tail as cells.
const MAX_LINE_BYTES: usize = 16_000;

/// In macrocell it does so after 10,000.
const MAX_MACROCELL_LINE_BYTES: usize = 9_000;

/// Comments beyond this many are dropped, so that they cannot fill the memory.
pub const MAX_COMMENTS: usize = 100_000;

const NAME: &str = "Name:";
const AUTHOR: &str = "Author:";
pub const RULE: &str = "Rule:";
pub const GENERATION: &str = "Generation:";

/// After a comment's own mark, before each line of a rule file that comes with the pattern.
pub const RULE_FILE_MARKER: &str = "@";

/// How a format marks its comments.
#[derive(Clone, Copy)]
pub enum Style {
    /// `#N`, `#O` and `#C`.
    Lettered,
    /// The same, in shorter lines.
    Macrocell,
    /// One marker for all, and then `Name:` or `Author:`.
    Labelled(&'static str),
}

/// Notes what follows the `#` of a lettered comment.
pub fn read_lettered(metadata: &mut Metadata, line: &str) {
    match line.split_at_checked(1) {
        Some(("N", name)) if is_apart(name) => fill(metadata, |it| &mut it.name, name),
        Some(("O", author)) if is_apart(author) => fill(metadata, |it| &mut it.author, author),
        Some(("C" | "c" | "D", comment)) if !comment.starts_with(char::is_lowercase) => {
            add(metadata, unspaced(comment));
        }
        _ => add(metadata, unspaced(line)),
    }
}

/// Notes what follows the marker of a labelled comment.
pub fn read_labelled(metadata: &mut Metadata, line: &str) {
    let line = unspaced(line);
    match (line.strip_prefix(NAME), line.strip_prefix(AUTHOR)) {
        (Some(name), _) => fill(metadata, |it| &mut it.name, name),
        (_, Some(author)) => fill(metadata, |it| &mut it.author, author),
        _ => add(metadata, if has_label(line) { unspaced(line) } else { line }),
    }
}

/// What a labelled comment gives as the rule. A user's comment is never written in this way.
pub fn stated_rule(line: &str) -> Option<&str> {
    unspaced(line).strip_prefix(RULE).map(str::trim)
}

pub fn write(metadata: &Metadata, style: Style, out: &mut impl Write) -> io::Result<()> {
    let (name, author, marker) = match style {
        Style::Lettered | Style::Macrocell => ("#N".to_owned(), "#O".to_owned(), "#C "),
        Style::Labelled(marker) => (format!("{marker}{NAME}"), format!("{marker}{AUTHOR}"), marker),
    };
    let max_bytes =
        if matches!(style, Style::Macrocell) { MAX_MACROCELL_LINE_BYTES } else { MAX_LINE_BYTES };
    for (label, text) in [(name, &metadata.name), (author, &metadata.author)] {
        for line in text.iter().flat_map(|text| safe_lines(text, max_bytes)) {
            writeln!(out, "{label} {line}")?;
        }
    }
    let lines = metadata.comments.iter().flat_map(|comment| comment.split('\n'));
    for line in lines.flat_map(|line| safe_lines(line, max_bytes)) {
        // A space keeps a comment from passing for a label, and the reader takes one off.
        let escape = if matches!(style, Style::Labelled(_)) && has_label(&line) { " " } else { "" };
        let text = format!("{escape}{line}");
        let gap = if text.starts_with(' ') && !marker.ends_with(' ') { " " } else { "" };
        writeln!(out, "{}", format!("{marker}{gap}{text}").trim_end())?;
    }
    Ok(())
}

/// Writes the file of a rule that would not be found by its name, in comments with this mark if
/// there is one. Golly knows no heading that has a space after it.
pub fn write_rule_file(rule: &Rule, mark: Option<&str>, out: &mut impl Write) -> io::Result<()> {
    let Rule::Named(rule) = rule else { return Ok(()) };
    let Some(source) = rule.source().filter(|source| !source.is_installed) else { return Ok(()) };
    let marker = mark.map(|mark| format!("{mark}{RULE_FILE_MARKER}")).unwrap_or_default();
    for line in source.text.lines().flat_map(|line| line.split('\r')) {
        writeln!(out, "{marker}{}", line.replace(steers, " ").trim_end())?;
    }
    Ok(())
}

/// Writes the generation as a comment, where it decides what comes next.
pub fn write_generation(world: &World, mark: &str, out: &mut impl Write) -> io::Result<()> {
    if world.phase().index() > 0 {
        writeln!(out, "{mark}{GENERATION} {}", world.generation)?;
    }
    Ok(())
}

/// Text as lines that are short enough, with nothing that could end one early.
fn safe_lines(text: &str, max_bytes: usize) -> Vec<String> {
    let is_unsafe = |c: char| c.is_control() && c != '\t' || matches!(c, '\u{2028}' | '\u{2029}');
    let text = text.replace(is_unsafe, " ");
    let (mut lines, mut rest) = (Vec::new(), text.as_str());
    while lines.is_empty() || !rest.is_empty() {
        let (line, tail) = rest.split_at(rest.floor_char_boundary(max_bytes));
        lines.push(line.to_owned());
        rest = tail;
    }
    lines
}

/// A second name or author is kept as a comment.
fn fill(metadata: &mut Metadata, field: fn(&mut Metadata) -> &mut Option<String>, text: &str) {
    match (field(metadata), text.trim()) {
        (_, "") => {}
        (empty @ None, text) => *empty = Some(text.to_owned()),
        (Some(_), text) => add(metadata, text),
    }
}

fn add(metadata: &mut Metadata, comment: &str) {
    if metadata.comments.len() < MAX_COMMENTS {
        metadata.comments.push(comment.trim_end().to_owned());
    }
}

fn has_label(text: &str) -> bool {
    [NAME, AUTHOR, RULE].iter().any(|label| text.trim_start_matches(' ').starts_with(label))
}

fn is_apart(text: &str) -> bool {
    !text.starts_with(char::is_lowercase)
}

fn unspaced(text: &str) -> &str {
    text.strip_prefix(' ').unwrap_or(text)
}
