//! The isotropic rules that agree on every neighbourhood that a pattern shows.

use life_domain::rule::NEIGHBOURHOODS;
use life_domain::{Lattice, Pattern, Position, TwoStateRule};

/// Which neighbourhoods have occurred, by index.
pub struct Neighbourhoods([bool; NEIGHBOURHOODS]);

impl Neighbourhoods {
    /// Only the empty one, unless the rule is not isotropic or has B0.
    pub fn for_rule(rule: &TwoStateRule) -> Option<Self> {
        let is_isotropic = Lattice::Square.orientations().eq(rule.orientations());
        (is_isotropic && !rule.lives(0)).then(|| Self(std::array::from_fn(|index| index == 0)))
    }

    pub fn add(&mut self, phase: &Pattern) {
        let Some(bounds) = phase.bounds() else { return };
        let shifted = |pattern: &Pattern, x, y| pattern.translated(&Position::new(x, y));
        let wide = phase.union(&shifted(phase, -1, 0)).union(&shifted(phase, 1, 0));
        let near = wide.union(&shifted(&wide, 0, -1)).union(&shifted(&wide, 0, 1));
        for strip in near.strips(&bounds.corner).into_iter().flatten() {
            for (corner, block) in strip.blocks() {
                let corner = &bounds.corner + &corner.into();
                // For each bit of an index, the block of that neighbour of every cell.
                let neighbours: [_; 9] = std::array::from_fn(|bit| {
                    let by = Position::new(1 - bit.cast_signed() % 3, 1 - bit.cast_signed() / 3);
                    phase.square(&(&corner + &by), 6)
                });
                for (y, mut cells) in block.iter().copied().enumerate() {
                    let rows = neighbours.each_ref().map(|leaf| leaf.block()[y]);
                    while cells != 0 {
                        let x = cells.trailing_zeros();
                        let bits = rows.iter().rev().map(|row| usize::from(row >> x & 1 == 1));
                        self.0[bits.fold(0, |index, bit| index << 1 | bit)] = true;
                        cells &= cells - 1;
                    }
                }
            }
        }
    }

    /// The rule with only the transitions that occurred, and that with all that did not as well.
    pub fn rules(&self, rule: &TwoStateRule) -> [TwoStateRule; 2] {
        let occurred =
            |index| Lattice::Square.orientations().any(|it| self.0[it.apply_to_index(index)]);
        [false, true].map(|otherwise| {
            TwoStateRule::from_fn(
                |index| if occurred(index) { rule.lives(index) } else { otherwise },
            )
        })
    }
}
