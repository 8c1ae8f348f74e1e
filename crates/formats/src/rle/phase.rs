//! `LifeViewer`'s rules in an RLE, which start afresh from its corner and its first step.
//!
//! It takes every file's first step as an even one, whatever `Gen=` says, and it raises each odd
//! coordinate of the corner by one. So a file starts at an even corner, and an odd generation is
//! written as the even one that has the same future. On blocks that moves the cells by one place
//! diagonally, which the key `Moved=1` lets us undo.

use life_domain::{Bounds, Lattice, Pattern, Position, Rule, World};
use num_bigint::BigUint;

use crate::findings::Findings;

pub const MOVED: &str = "Moved";

/// Where a file's cells start, given the corner that it states or implies.
pub fn read_corner(corner: Position, rule: &Rule) -> Position {
    if rule.is_counted_from_the_plane() { &corner + &Lattice::Blocks.lack(&corner) } else { corner }
}

/// The same rectangle, with a blank first row or column where its corner would be odd.
pub fn written_bounds(bounds: Bounds, rule: &Rule) -> Bounds {
    let corner = &bounds.corner - &Lattice::Blocks.lack(&bounds.corner);
    let is_moot = !rule.is_counted_from_the_plane() || bounds.width == BigUint::ZERO;
    if is_moot { bounds } else { bounds.including(&Bounds::new(corner, 1u8, 1u8)) }
}

/// The world as it is written, if that differs.
pub fn written(world: &World) -> Option<World> {
    let differs = world.generation.bit(0) && world.rule.a_step_later().is_some();
    differs.then(|| World {
        generation: world.generation.clone(),
        ..world.counted_from(BigUint::ZERO)
    })
}

/// The cells that were read, in our own count of phases.
pub fn read(pattern: Pattern, findings: &mut Findings) -> Pattern {
    let rule = findings.own_rule().filter(|it| it.a_step_later().is_some());
    let Some(rule) = rule.filter(|_| findings.generation.bit(0)).cloned() else { return pattern };
    if rule.lattice() == Lattice::Blocks && findings.moved == 0 {
        findings.generation -= 1u8;
        let count = findings.generation.clone();
        findings.warn(&format!(
            "the file's first step is an even one, so its generation counts as {count}"
        ));
        return pattern;
    }
    let world = World { rule, ..World::of(pattern) }.counted_from(findings.generation.clone());
    findings.frame = None;
    findings.take_rule(world.rule);
    world.pattern
}
