//! What posts, pages, mail and programs put around a pattern: quotation marks, fences and tags.

/// Tags of HTML and `BBCode` that hold a block of code.
const BLOCK_TAGS: [&str; 5] = ["code", "quote", "pre", "textarea", "nowiki"];

/// Tags of HTML that end a line.
const LINE_TAGS: [&str; 3] = ["br", "p", "div"];

const OTHER_TAGS: [&str; 7] = ["html", "body", "blockquote", "span", "font", "tt", "b"];

/// A tag's other end is looked for this far away.
const MAX_TAG_BYTES: usize = 400;

/// What starts and ends a program's string of several lines.
const LONG_QUOTES: [&str; 3] = ["`", "\"\"\"", "'''"];

const ENTITIES: [(&str, &str); 3] = [("&nbsp;", " "), ("&gt;", ">"), ("&quot;", "\"")];

struct Tag {
    length: usize,
    is_closing: bool,
    is_block: bool,
    ends_line: bool,
}

impl Tag {
    /// The tag at the start of some text.
    fn starting(text: &str) -> Option<Self> {
        let end = match text.as_bytes().first()? {
            b'<' => b'>',
            b'[' => b']',
            _ => return None,
        };
        let length = text.bytes().take(MAX_TAG_BYTES).position(|byte| byte == end)? + 1;
        let inside = &text[1..length - 1];
        let name = inside.trim_start_matches('/').split([' ', '=', '/']).next()?;
        let is_among = |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(name));
        let (is_block, is_html) = (is_among(&BLOCK_TAGS), end == b'>');
        let is_closing = inside.starts_with('/') || is_among(&["br"]);
        let ends_line = is_closing && is_among(&LINE_TAGS);
        (is_block || is_html && (is_among(&LINE_TAGS) || is_among(&OTHER_TAGS))).then_some(Self {
            length,
            is_closing,
            is_block,
            ends_line,
        })
    }

    /// Each tag in a line, with what follows it.
    fn all(line: &str) -> impl Iterator<Item = (Self, &str)> {
        memchr::memchr2_iter(b'<', b'[', line.as_bytes()).filter_map(|at| {
            let tag = Self::starting(&line[at..])?;
            let rest = &line[at + tag.length..];
            Some((tag, rest))
        })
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
    while let Some(rest) = before_closer(line) {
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
    for (_, rest) in Tag::all(line).filter(|(tag, rest)| tag.ends_line && has_text(rest)) {
        let end = start.max(line.len() - rest.len());
        shown.extend([&line[start..end], "\n"]);
        start = end;
    }
    shown.push_str(&line[start..]);
    let shown =
        ENTITIES.iter().fold(shown, |text, (entity, meaning)| text.replace(entity, meaning));
    (shown != line).then_some(shown)
}

/// Whether the rest of a line does more than close its tags.
fn has_text(rest: &str) -> bool {
    let rest = rest.trim_start();
    !rest.is_empty() && !rest.starts_with("</")
}

/// What follows the opening of a block of code, on the line that opens it.
pub fn opened_block(line: &str) -> Option<&str> {
    let line = line.trim_start();
    if is_fence(line) {
        return Some("");
    }
    let tagged = Tag::all(line).filter(|(tag, _)| tag.is_block && !tag.is_closing).last();
    let assigned = || {
        let value = &line[memchr::memchr2(b'=', b'(', line.as_bytes())? + 1..];
        let rest = LONG_QUOTES.iter().find_map(|quote| value.trim_start().strip_prefix(quote))?;
        Some(rest.trim_start_matches('\\'))
    };
    let rest = line.strip_prefix("```").or(tagged.map(|(_, rest)| rest)).or_else(assigned)?;
    // Code that opens and closes within a sentence is no block.
    let is_inline =
        after_opener(line).is_none() && ["</", "[/", "`"].iter().any(|it| rest.contains(it));
    (!is_inline).then_some(rest)
}

/// Whether a line is a fence, or ends with what closes a block of code.
pub fn closes_block(line: &str) -> bool {
    let mut rest = line.trim_end();
    while let Some((before, is_block)) = closer(rest) {
        if is_block {
            return true;
        }
        rest = before.trim_end();
    }
    is_fence(line)
}

/// Whether a line is one of Markdown's fences, with at most the name of a language after it.
pub fn is_fence(line: &str) -> bool {
    let line = line.trim_start_matches(['>', ' ', '\t']).trim_end();
    let is_language = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_alphabetic() || c == '{')
            && word.contains(|c: char| c.is_ascii_alphabetic() && !"oOxXb".contains(c))
    };
    let fenced = line.strip_prefix("```").map(|rest| rest.trim_start_matches('`').trim_start());
    fenced.is_some_and(|rest| {
        rest.is_empty() || is_language(rest) && !rest.contains(['$', '!']) && !rest.contains(" =")
    }) || line == "~~~"
}

/// What follows an opening tag at the start of the text.
pub fn after_opener(text: &str) -> Option<&str> {
    let tag = || Tag::starting(text).filter(|tag| !tag.is_closing);
    text.strip_prefix('`').or_else(|| Some(&text[tag()?.length..]))
}

/// What comes before a closing tag at the end of the text.
pub fn before_closer(text: &str) -> Option<&str> {
    closer(text).map(|(before, _)| before)
}

/// What comes before a closer, and whether that closes a block.
fn closer(text: &str) -> Option<(&str, bool)> {
    if text.ends_with(['>', ']']) {
        let (before, last) = text.split_at(text.rfind(['<', '['])?);
        let tag = Tag::starting(last).filter(|tag| tag.is_closing && tag.length == last.len())?;
        return Some((before, tag.is_block));
    }
    let string = text.trim_end_matches([';', ')']);
    LONG_QUOTES.iter().find_map(|quote| string.strip_suffix(quote)).map(|before| (before, true))
}

/// What follows a prefix, which may be in any case.
pub fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
