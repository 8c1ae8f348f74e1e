//! The lines above an RLE's header, and where its cells go if those give no position.

use life_domain::rule::RuleSpec;
use life_domain::{Axis, Position, Topology};
use num_bigint::{BigInt, BigUint};

use crate::comments;
use crate::error::Fault;
use crate::findings::Findings;
use crate::syntax::{directive, markup, number, rule_text, runs};

/// What the `#` lines say besides comments.
#[derive(Default)]
pub struct Preamble<'a> {
    corner: Option<Position>,
    rule: Option<&'a str>,
}

impl<'a> Preamble<'a> {
    /// Notes the comments, generation and rule, and returns the top-left corner if one is given.
    /// The header's rule wins.
    pub fn read(
        above: &'a str,
        header_rule: Option<&str>,
        findings: &mut Findings,
    ) -> Result<Option<Position>, Fault> {
        let mut preamble = Self::default();
        for line in above.lines().map(markup::unquoted) {
            if let Some(comment) = line.strip_prefix('#') {
                preamble.read_line(comment, findings)?;
            } else if runs::ends_body(line) {
                findings.warn_of_rest(
                    "cells above the header were skipped; the file may hold two patterns",
                );
            } else if let Some(rule) = rule_text::statement(line) {
                preamble.rule.get_or_insert(rule);
            } else {
                findings.notice_rule_in(line);
            }
        }
        if let Some(rule) = header_rule.or(preamble.rule) {
            findings.set_rule(rule)?;
        }
        Ok(preamble.corner)
    }

    fn read_line(&mut self, line: &'a str, findings: &mut Findings) -> Result<(), Fault> {
        let (key, value) = directive::split(line);
        match (key, number::pair(value)) {
            ("GLF", _) => {}
            ("CXRLE", _) => self.read_extension(value, findings)?,
            ("R" | "P", Ok(corner)) => _ = self.corner.get_or_insert(corner.into()),
            ("r", _) => self.rule = Some(value),
            ("R", _) if value.parse::<RuleSpec>().is_ok() => self.rule = Some(value),
            _ => match rule_text::statement(line).filter(|_| key.starts_with(['R', 'r'])) {
                Some(rule) => self.rule = Some(rule),
                None => comments::read_lettered(&mut findings.metadata, line),
            },
        }
        Ok(())
    }

    /// Reads Golly's `Pos=-5,7 Gen=12`. Like Golly, it skips any other key.
    fn read_extension(&mut self, fields: &str, findings: &mut Findings) -> Result<(), Fault> {
        let mut words = fields.split([' ', '\t', '=', ',']).filter(|word| !word.is_empty());
        let end = &fields[fields.len()..];
        while let Some(key) = words.next() {
            let mut value = || words.next().unwrap_or(end);
            if key.eq_ignore_ascii_case("Pos") {
                self.corner = Some(Position { x: number::big(value())?, y: number::big(value())? });
            } else if key.eq_ignore_ascii_case("Gen") {
                findings.generation = number::big(value())?;
            } else if key == super::phase::MOVED {
                findings.moved = (value() == "1").into();
            }
        }
        Ok(())
    }
}

/// Where a file that gives no position puts its top-left cell. On a bounded grid Golly centres a
/// pattern that fits.
pub fn default_corner(topology: Topology, width: &BigUint, height: &BigUint) -> Position {
    let sides = [(Axis::X, width), (Axis::Y, height)];
    let fits = sides.iter().all(|&(axis, side)| {
        *side > BigUint::ZERO
            && topology.length(axis).is_none_or(|room| *side <= room.unsigned_abs().into())
    });
    let [x, y] = sides.map(|(axis, side)| match topology {
        Topology::Plane => BigInt::ZERO,
        _ if fits => -BigInt::from(side / 2u8),
        _ => BigInt::from(-(topology.length(axis).unwrap_or(0) / 2)),
    });
    Position { x, y }
}
