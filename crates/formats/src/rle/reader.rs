//! Reading an RLE, with its header or without.

use life_domain::{Bounds, Pattern};
use num_bigint::BigUint;

use super::body::Body;
use super::phase;
use super::preamble::{Preamble, default_corner};
use crate::error::Fault;
use crate::findings::Findings;
use crate::rule_search::is_notation;
use crate::syntax::fields::offset_in;
use crate::syntax::header::{self, Header};
use crate::syntax::runs::{resembles_body, start_of_body};
use crate::syntax::{directive, markup, rule_text};
use crate::text::Text;
use crate::wrapping::{skip_line, skip_rest};

/// A rule file is hardly ever named like a notation, so after one it is sought only this far ahead.
const NEAR_BYTES: u64 = 512 << 10;

/// Reads on from the header, which is the last line passed.
pub fn read(text: &mut Text, findings: &mut Findings) -> Result<Pattern, Fault> {
    findings.how = "RLE".into();
    let named = Header::find(text.last_line()).and_then(|header| header.rule);
    let rest = text.ahead(if named.is_none_or(is_notation) { NEAR_BYTES } else { u64::MAX })?;
    if let Some(start) = rest.lines().find(|line| directive::starts_rule_file(line)) {
        let start = offset_in(rest, start) + text.passed().len();
        findings.enclosed_rule = text.whole()?[start..].into();
    }
    let above = text.passed().trim_end();
    let (above, line) = above.rsplit_once('\n').unwrap_or(("", above));
    let header = Header::find(line).ok_or_else(|| header::damaged(line))?;
    let corner = Preamble::read(above, header.rule, findings)?;
    let (width, height) = header.size()?;
    let corner = header.corner()?.or(corner);
    let corner = corner.unwrap_or_else(|| default_corner(findings.topology, &width, &height));
    let corner = phase::read_corner(corner, &findings.rule_in_effect());
    let has_area = width > BigUint::ZERO && height > BigUint::ZERO;
    let stated_width = (height > 1u8.into()).then(|| width.clone());
    findings.frame = has_area.then(|| Bounds::new(corner.clone(), width, height));

    let mut body = Body::new(findings.builder(), header.margin);
    body.read_line(header.body, findings)?;
    text.stream();
    while !body.has_ended()
        && let Some(line) = text.next_line()?
    {
        body.read_line(line, findings)?;
    }
    if has_area && !body.has_begun() {
        return Err(Fault::new("the header has no cells after it", "Copy the whole pattern."));
    }
    if has_area && stated_width.is_some_and(|width| body.is_one_open_row_beyond(&width)) {
        let remedy = "End each row with `$`, or remove the header if the lines are a grid.";
        return Err(Fault::new(
            "the header promises several rows, but the cells have no `$`",
            remedy,
        ));
    }
    let pattern = body.finish(findings.frame.clone().as_ref(), findings)?;
    skip_rest(text, findings)?;
    Ok(phase::read(pattern.translated(&corner), findings))
}

/// Reads a body that has no header, alone or among prose.
pub fn read_headerless(text: &str, findings: &mut Findings) -> Result<Pattern, Fault> {
    findings.how = "RLE without a header".into();
    let start = start_of_body(text).unwrap_or(text);
    let (above, rest) = text.split_at(offset_in(text, start));
    for line in above.lines().map(markup::unquoted).filter(|line| !line.starts_with('#')) {
        if rule_text::statement(line).is_some() {
            continue;
        }
        if header::is_attempt(line) {
            return Err(header::damaged(line));
        }
        if resembles_body(line) {
            let remedy = "Correct it, or put a header such as `x = 0, y = 0` above the cells.";
            return Err(Fault::new("this may be a damaged part of the RLE", remedy).at(line));
        }
    }
    let corner = Preamble::read(above, None, findings)?;
    let corner =
        corner.unwrap_or_else(|| default_corner(findings.topology, &BigUint::ZERO, &BigUint::ZERO));
    let (mut body, mut lines) = (Body::new(findings.builder(), ""), rest.lines());
    while !body.has_ended()
        && let Some(line) = lines.next()
    {
        body.read_line(line, findings)?;
    }
    lines.for_each(|line| skip_line(line, findings));
    let corner = phase::read_corner(corner, &findings.rule_in_effect());
    Ok(phase::read(body.finish(None, findings)?.translated(&corner), findings))
}
