//! The soup of a Catagolue seed.

use life_domain::{Document, DoesNotFit, Metadata, Pattern, Rule, Topology, World};

use super::corner_on;
use crate::census::{Fill, Settings};

/// A seed's soup, centred on a surface, with the seed in a comment.
///
/// # Errors
/// When it is larger than the surface.
pub fn catagolue_soup(
    seed: &str,
    settings: &Settings,
    rule: Rule,
    topology: Topology,
) -> Result<Document, DoesNotFit> {
    let mut frame = settings.extent(seed);
    let corner = corner_on(topology, &frame)?;
    let pattern: Pattern = settings.soup(seed).into_iter().collect();
    let pattern = pattern.translated(&(&corner - &frame.corner));
    frame.corner = corner;
    let Settings { symmetry, fill, .. } = settings;
    let comments = vec![if *fill == Fill::default() {
        format!("Catagolue's {symmetry} soup {seed}")
    } else {
        format!("The {symmetry} soup {seed}, {} at density {}", fill.size(), fill.density())
    }];
    Ok(Document {
        world: World { rule, topology, ..World::of(pattern) },
        metadata: Metadata { comments, ..Metadata::default() },
        frame: Some(frame),
    })
}

#[cfg(test)]
mod tests {
    use life_domain::Position;

    use super::*;
    use crate::testing::size;

    fn document(symmetry: &str, topology: Topology) -> Result<Document, DoesNotFit> {
        let settings = Settings { symmetry: symmetry.parse().unwrap(), ..Settings::default() };
        catagolue_soup("k_reference0", &settings, Rule::life(), topology)
    }

    #[test]
    fn the_frame_is_all_that_the_symmetry_can_fill() {
        for (symmetry, population, frame) in [
            ("C1", 141u32, size(16, 16).at(Position::default())),
            ("C2_1", 281, size(31, 31).centred()),
            ("1x256", 141, size(256, 1).at(Position::default())),
        ] {
            let soup = document(symmetry, Topology::Plane).unwrap();
            assert_eq!(soup.world.pattern.population(), population.into());
            assert_eq!(soup.frame, Some(frame));
        }
    }

    #[test]
    fn it_is_centred_on_a_grid_that_it_fits() {
        let placed = document("C1", Topology::torus(size(16, 20))).unwrap().world.pattern;
        let free = document("C1", Topology::Plane).unwrap().world.pattern;
        assert_eq!(placed, free.translated(&Position::new(-8, -8)));
        assert!(document("C1", Topology::torus(size(15, 20))).is_err());
    }
}
