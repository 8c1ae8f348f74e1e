//! The finds of a census that a person would tell others about.

use std::cmp::Reverse;

use life_domain::{Coordinates, Rule};
use rustc_hash::FxHashSet;

use super::motions::Motions;
use super::{Census, Row};

/// The most finds of each merit.
const MAX_SPACESHIPS: usize = 8;
const MAX_GROWING: usize = 4;
const MAX_OSCILLATORS: usize = 3;
const MAX_RARE: usize = 8;

/// A find is rare if it takes this many soups to give one.
const SOUPS_PER_RARITY: u64 = 1000;

/// Why a find is worth a look.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Merit {
    /// With its speed, unless it is too large to have a code.
    Spaceship(Option<String>),
    /// A gun, a puffer or a rake.
    LinearGrowth,
    OtherGrowth,
    /// With its period.
    Oscillator(u64),
    Rare,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Highlight<'a> {
    pub merit: Merit,
    pub row: Row<'a>,
}

/// Spaceships, what grows, the highest periods and the rarest of the rest, in that order.
#[must_use]
pub fn highlights(census: &Census) -> Vec<Highlight<'_>> {
    let rows = census.rows();
    let mut all = spaceships(&rows, &census.settings.rule);
    for (prefix, merit) in [("yl", Merit::LinearGrowth), ("zz_", Merit::OtherGrowth)] {
        let growing = rows.iter().filter(|row| row.apgcode.starts_with(prefix)).take(MAX_GROWING);
        all.extend(growing.map(|&row| Highlight { merit: merit.clone(), row }));
    }
    all.extend(oscillators(&rows));
    let shown: FxHashSet<_> = all.iter().map(|it| it.row.apgcode).collect();
    let rest = rows.into_iter().filter(|row| !shown.contains(row.apgcode));
    all.extend(rare(rest.collect(), census.soups()));
    all
}

/// The commonest of each speed. Oblique ones come first, and then the rarer.
fn spaceships<'a>(rows: &[Row<'a>], rule: &Rule) -> Vec<Highlight<'a>> {
    let (mut motions, mut speeds, mut ships) =
        (Motions::new(rule), FxHashSet::default(), Vec::new());
    let is_known_to_all = |row: &Row| row.name == Some("glider") && *rule == Rule::life();
    for &row in rows.iter().filter(|row| row.is_spaceship() && !is_known_to_all(row)) {
        let motion = motions.of(&row);
        let steps = motion.map(|it| rule.lattice().steps(Coordinates::new(it.dx, it.dy)));
        let is_oblique = steps.is_some_and(|[far, near]| near != 0 && near != far);
        let speed = motion.map(|motion| motion.speed(rule.lattice()));
        if speeds.insert(speed.clone()) {
            ships.push((!is_oblique, Highlight { merit: Merit::Spaceship(speed), row }));
        }
    }
    ships.sort_by_key(|(is_straight, ship)| (*is_straight, ship.row.find.count));
    ships.into_iter().map(|(_, ship)| ship).take(MAX_SPACESHIPS).collect()
}

/// The commonest of each of the highest periods above 2.
fn oscillators<'a>(rows: &[Row<'a>]) -> impl Iterator<Item = Highlight<'a>> {
    let still = rows.iter().filter(|row| !row.is_spaceship());
    let mut high: Vec<_> =
        still.filter_map(|&row| Some((row.period().filter(|&it| it > 2)?, row))).collect();
    high.sort_by_key(|&(period, _)| Reverse(period));
    high.dedup_by_key(|(period, _)| *period);
    high.truncate(MAX_OSCILLATORS);
    high.into_iter().map(|(period, row)| Highlight { merit: Merit::Oscillator(period), row })
}

/// Still lifes come last, since most rarities are those.
fn rare(mut rows: Vec<Row>, soups: u64) -> impl Iterator<Item = Highlight> {
    let most = soups / SOUPS_PER_RARITY;
    // In a census too small to tell, the look of an object has to serve.
    rows.retain(|row| row.find.count <= most || row.find.count == 1 && !looks_ordinary(row));
    rows.sort_by_key(|row| {
        (row.apgcode.starts_with("xs"), row.find.count, Reverse(row.apgcode.len()))
    });
    rows.into_iter().take(MAX_RARE).map(|row| Highlight { merit: Merit::Rare, row })
}

fn looks_ordinary(row: &Row) -> bool {
    row.name.is_some() && ["xs", "xp2_", "xq4_153"].iter().any(|kind| row.apgcode.starts_with(kind))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::census;

    #[test]
    fn rarity_depends_on_the_size_of_the_census() {
        let finds = [("xs4_33", 900), ("xs6_bd", 1), ("xp2_2a54", 2), ("xs20_unnamed", 1)];
        let codes = |soups| {
            let census = census("a", 0..soups, &finds);
            highlights(&census).iter().map(|it| it.row.apgcode).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(codes(10), "xs20_unnamed");
        assert_eq!(codes(2000), "xp2_2a54 xs20_unnamed xs6_bd");
    }

    #[test]
    fn what_moves_grows_or_takes_long_comes_before_what_is_only_rare() {
        let finds = [
            ("xs20_unnamed", 1),
            ("xp15_4r4z4r4", 50),
            ("ov_p30", 40),
            ("xq4_153", 900),
            ("xq4_6frc", 30),
            ("xq4_27dee6", 9),
            ("yl144_1_16_a", 20),
            ("zz_LINEAR", 20),
        ];
        let census = census("a", 0..1000, &finds);
        let found: Vec<_> =
            highlights(&census).into_iter().map(|it| (it.row.apgcode, it.merit)).collect();
        let expected = [
            ("xq4_6frc", Merit::Spaceship(Some("c/2 orthogonal".into()))),
            ("yl144_1_16_a", Merit::LinearGrowth),
            ("zz_LINEAR", Merit::OtherGrowth),
            ("ov_p30", Merit::Oscillator(30)),
            ("xp15_4r4z4r4", Merit::Oscillator(15)),
            ("xs20_unnamed", Merit::Rare),
        ];
        assert_eq!(found, expected);
    }
}
