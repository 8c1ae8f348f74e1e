//! What posts, pages, mail and programs put around a pattern: quotation marks, fences and tags.

use std::iter::successors;

use lazy_regex::regex_is_match;

use super::fields::{is_among, offset_in};

/// Tags of HTML and `BBCode` that hold a block of code.
const BLOCK_TAGS: [&str; 5] = ["code", "quote", "pre", "textarea", "nowiki"];

/// Tags of HTML that end a line.
const LINE_TAGS: [&str; 3] = ["br", "p", "div"];

const OTHER_TAGS: [&str; 7] = ["html", "body", "blockquote", "span", "font", "tt", "b"];

/// A tag's other end is looked for this far away.
const MAX_TAG_BYTES: usize = 400;

/// What starts and ends a program's string of several lines.
const LONG_QUOTES: [&str; 3] = ["`", "\"\"\"", "'''"];

struct Tag<'a> {
    name: &'a str,
    is_closing: bool,
    /// What follows it.
    rest: &'a str,
}

impl<'a> Tag<'a> {
    /// The tag at the start of some text.
    fn starting(text: &'a str) -> Option<Self> {
        let (inside, is_html, end) = match text.as_bytes().first()? {
            b'<' => (&text[1..], true, b'>'),
            b'[' => (&text[1..], false, b']'),
            _ => return None,
        };
        let length = inside.bytes().take(MAX_TAG_BYTES).position(|byte| byte == end)?;
        let name = inside[..length].trim_start_matches('/').split([' ', '=', '/']).next()?;
        let is_closing = inside.starts_with('/') || is_among(&["br"], name);
        let tag = Self { name, is_closing, rest: &inside[length + 1..] };
        let is_other = is_html && (is_among(&LINE_TAGS, name) || is_among(&OTHER_TAGS, name));
        (tag.is_block() || is_other).then_some(tag)
    }

    fn all(line: &'a str) -> impl Iterator<Item = Self> {
        memchr::memchr2_iter(b'<', b'[', line.as_bytes())
            .filter_map(|at| Self::starting(&line[at..]))
    }

    fn is_block(&self) -> bool {
        is_among(&BLOCK_TAGS, self.name)
    }

    /// Whether it ends a line, and more than closing tags follow.
    fn breaks_line(&self) -> bool {
        let is_last = self.rest.trim_start().is_empty() || self.rest.trim_start().starts_with("</");
        self.is_closing && is_among(&LINE_TAGS, self.name) && !is_last
    }
}

/// A line without its indentation, quotation marks and opening tags.
pub fn unquoted(mut line: &str) -> &str {
    loop {
        line = line.trim_start_matches(|c: char| c == '>' || c.is_whitespace());
        match after_opener(line).or_else(|| line.strip_prefix("&gt;")) {
            Some(rest) => line = rest,
            None => return line,
        }
    }
}

/// A line without any of the markup around it.
pub fn bare(line: &str) -> &str {
    let mut line = unquoted(line).trim_end();
    while let Some((rest, _)) = closer(line) {
        line = rest.trim_end();
    }
    line
}

/// The lines that a browser shows for one of HTML, if they are not just that line.
pub fn as_displayed(line: &str) -> Option<String> {
    if memchr::memchr2(b'<', b'&', line.as_bytes()).is_none() || line.starts_with(['#', '!']) {
        return None;
    }
    let (mut shown, mut start) = (String::new(), 0);
    for tag in Tag::all(line).filter(Tag::breaks_line) {
        let end = start.max(offset_in(line, tag.rest));
        shown.extend([&line[start..end], "\n"]);
        start = end;
    }
    let shown = (shown + &line[start..])
        .replace("&nbsp;", " ")
        .replace("&gt;", ">")
        .replace("&quot;", "\"");
    (shown != line).then_some(shown)
}

/// What follows the opening of a block of code, on the line that opens it.
pub fn opened_block(line: &str) -> Option<&str> {
    let line = line.trim_start();
    if is_fence(line) {
        return Some("");
    }
    let tagged = Tag::all(line).filter(|tag| tag.is_block() && !tag.is_closing).last();
    let assigned = || {
        let value = &line[memchr::memchr2(b'=', b'(', line.as_bytes())? + 1..];
        let rest = LONG_QUOTES.iter().find_map(|quote| value.trim_start().strip_prefix(quote))?;
        Some(rest.trim_start_matches('\\'))
    };
    let rest = line.strip_prefix("```").or(tagged.map(|tag| tag.rest)).or_else(assigned)?;
    // Code that opens and closes within a sentence is no block.
    let is_inline =
        after_opener(line).is_none() && ["</", "[/", "`"].iter().any(|it| rest.contains(it));
    (!is_inline).then_some(rest)
}

/// Whether a line is a fence, or ends with what closes a block of code.
pub fn closes_block(line: &str) -> bool {
    let mut closers = successors(closer(line.trim_end()), |(before, _)| closer(before.trim_end()));
    closers.any(|(_, is_block)| is_block) || is_fence(line)
}

/// Whether a line is one of Markdown's fences, with at most the name of a language after it.
pub fn is_fence(line: &str) -> bool {
    let line = line.trim_start_matches(['>', ' ', '\t']).trim_end();
    let Some(rest) = line.strip_prefix("```") else { return line == "~~~" };
    let name = rest.trim_start_matches('`').trim_start();
    // The name has a letter that is no cell, and nothing of an RLE.
    let is_language = regex_is_match!("^([A-Za-z{].*)?[ac-np-wyzA-NP-WYZ]", name);
    name.is_empty() || is_language && !regex_is_match!("[$!]| =", name)
}

/// What follows an opening tag at the start of the text.
pub fn after_opener(text: &str) -> Option<&str> {
    text.strip_prefix('`').or_else(|| Some(Tag::starting(text).filter(|tag| !tag.is_closing)?.rest))
}

/// What comes before a closing tag or quote at the end of the text, and whether that ends a block.
pub fn closer(text: &str) -> Option<(&str, bool)> {
    match text.as_bytes().last()? {
        b'>' | b']' => {
            let (before, last) = text.split_at(text.rfind(['<', '['])?);
            let tag = Tag::starting(last).filter(|tag| tag.is_closing && tag.rest.is_empty())?;
            Some((before, tag.is_block()))
        }
        b';' | b')' | b'`' | b'"' | b'\'' => {
            let string = text.trim_end_matches([';', ')']);
            Some((LONG_QUOTES.iter().find_map(|quote| string.strip_suffix(quote))?, true))
        }
        _ => None,
    }
}

/// What follows a prefix, which may be in any case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
