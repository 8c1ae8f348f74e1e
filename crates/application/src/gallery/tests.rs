use life_domain::rule::RuleSpec;
use life_domain::transform::Transform;
use life_domain::{Pattern, Unobserved};
use life_engine::Simulation;

use super::*;
use crate::fixtures::{census, glider};

fn curator(limit: usize) -> Curator<'static> {
    Curator { limit, options: Options::default(), observer: &Unobserved }
}

fn gallery(worlds: impl IntoIterator<Item = World>) -> Gallery {
    curator(USUAL_LIMIT).patterns(worlds.into_iter().map(|it| Ok(Document::of(it)))).unwrap()
}

fn decoded(code: &str) -> World {
    World::of(apgcode::decode(code).unwrap())
}

fn labels(gallery: &Gallery) -> Vec<String> {
    let sections = gallery.sheet(Theme::Dark).sections.into_iter();
    let tiles =
        sections.flat_map(|it| it.tiles.into_iter().map(move |tile| (it.heading.clone(), tile)));
    tiles.map(|(heading, tile)| format!("{heading}: {}", tile.lines.join(" / "))).collect()
}

#[test]
fn a_census_leads_with_ships_and_high_periods_and_drops_common_still_lifes() {
    let finds = [
        ("xs4_33", 9000),
        ("xp2_7", 800),
        ("xq4_153", 70),
        ("xs5_253", 6),
        ("methuselah_25k", 5),
        ("yl144_1_16_afb5f3db909e60548f086e22ee3353ac", 4),
        ("xp15_4r4z4r4", 1),
    ];
    let gallery = curator(4).census(&census("a", 0..1000, &finds)).unwrap();
    assert_eq!(
        labels(&gallery),
        [
            "Spaceships: glider / c/4 diagonal, p4 / [2]  seen 70",
            "Oscillators: pentadecathlon / period 15 / [5]  seen 1",
            "Oscillators: blinker / period 2 / [1]  seen 800",
            "Still lifes: boat / 5 cells / [3]  seen 6",
        ]
    );
    assert_eq!(gallery.title, "B3/S23: 4 of 5 kinds of object from 1,000 soups");
    assert_eq!(gallery.notes, ["Not drawn: 4 x block-laying switch engine, first in a0"]);
    assert!(gallery.has_more);
}

#[test]
fn a_stream_is_labelled_by_what_each_pattern_does() {
    let drawn = ["##", "## #.", life_domain::drawings::GOSPER_GUN];
    let gallery = gallery(drawn.map(Pattern::drawn).map(World::of));
    assert_eq!(
        labels(&gallery),
        [
            "Growing patterns: gun / period 30 / [2]",
            "Patterns that settle: block / at generation 1 / [1]",
            "Patterns that die out: nothing / at generation 1 / [0]",
        ]
    );
    let (_, warning) = gallery.document(Options::default(), &Unobserved).unwrap();
    assert!(warning.unwrap().text.starts_with("1 of the patterns"));
}

#[test]
fn ships_of_every_direction_never_touch_anything() {
    let objects =
        ["xq4_153", "xq4_6frc", "xq7_3nw17862z6952", "xp15_4r4z4r4", "xs4_33"].map(decoded);
    let turned = |world: &World| {
        [0, 90, 180, 270].map(|by| world.transformed(&[Transform::Rotate(by)]).unwrap())
    };
    let worlds: Vec<_> = objects.iter().flat_map(turned).collect();
    let (document, warning) = gallery(worlds).document(Options::default(), &Unobserved).unwrap();
    assert_eq!((warning, document.metadata.comments.len()), (None, 20));
    let mut simulation = Simulation::new(document.world.clone(), Options::default());
    simulation.advance(&42_000u32.into(), &Unobserved).unwrap();
    assert_eq!(simulation.summary().population, document.world.pattern.population());
}

#[test]
fn rules_that_differ_are_named_in_a_picture_and_refused_in_a_pattern() {
    let rule = "B36/S23".parse::<RuleSpec>().unwrap().rule;
    let gallery = gallery([glider(), World { rule, ..glider() }]);
    assert!(labels(&gallery)[1].ends_with("[1] / B36/S23"));
    let refusal = gallery.document(Options::default(), &Unobserved).unwrap_err();
    assert!(refusal.to_string().contains("both B3/S23 and B36/S23"));
}
