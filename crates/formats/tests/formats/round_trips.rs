use life_domain::rule::RuleSpec;
use life_domain::{Coordinates, Document, Metadata, Pattern, PatternBuilder, Position, World};
use life_formats::{OutputFormat, apgcode};
use num_bigint::BigInt;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{document, written};

const RULES: [&str; 6] =
    ["B3/S23", "B36/S23", "B2-a/S12", "B2/S34H", "B3/S23:T900,800", "B0/S8:K900*+1,800"];

fn patterns() -> impl Strategy<Value = Pattern> {
    vec((-150..150i64, -70..70i64, any::<u64>(), 0..200u64), 0..20).prop_map(|parts| {
        let mut builder = PatternBuilder::unlimited();
        for (x, y, word, length) in parts {
            builder.add_word(Coordinates::new(x, y), word);
            builder.add_run(Coordinates::new(x, y + 1), length);
        }
        builder.build()
    })
}

fn worlds() -> impl Strategy<Value = World> {
    (patterns(), select(&RULES[..]), any::<u128>()).prop_map(|(pattern, rule, generation)| {
        let RuleSpec { rule, topology } = rule.parse().unwrap();
        World {
            pattern,
            rule,
            topology: topology.unwrap_or_default(),
            generation: generation.into(),
        }
    })
}

/// Text that would be cells or a directive if it got loose.
fn texts() -> impl Strategy<Value = String> {
    let words =
        ["3o!", "x = 1, y = 1", "Name: A", "XRLE Pos=1,1", "#R B2/S", "[M2]", "`", "é", " "];
    vec(select(words.to_vec()), 1..4).prop_map(|words| words.concat() + ".")
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn each_format_keeps_all_that_it_can_hold(
        world in worlds(),
        (name, author, comments) in (texts(), texts(), vec(texts(), 0..3)),
    ) {
        let [name, author] = [name, author].map(|text| Some(text.trim().to_owned()));
        let original = Document { world, metadata: Metadata { name, author, comments, part_of: None }, frame: None };
        let ageless = World { generation: 0u8.into(), ..original.world.clone() };
        for format in &OutputFormat::ALL[..5] {
            let copy = document(written(&original, *format).0);
            match format {
                OutputFormat::Cells => {
                    prop_assert_eq!(copy.world.pattern.at_origin(), ageless.pattern.at_origin());
                }
                OutputFormat::Life105 | OutputFormat::Life106 => prop_assert_eq!(&copy.world, &ageless),
                _ => prop_assert_eq!(&copy.world, &original.world),
            }
            prop_assert!(*format == OutputFormat::Life106 || copy.metadata == original.metadata);
        }
    }

    #[test]
    fn line_breaks_in_a_description_never_become_cells(
        text in texts(),
        end in select(vec!["\n", "\r", "\u{85}", "\u{2028}", "\0", "\u{1a}"]),
    ) {
        let text = format!("{text}{end}OO{end}{text}");
        let metadata = Metadata { name: Some(text.clone()), comments: vec![text], ..Metadata::default() };
        let original = Document { metadata, ..Document::of(World::of(Pattern::drawn("#.#"))) };
        for format in &OutputFormat::ALL[..5] {
            prop_assert_eq!(&document(written(&original, *format).0).world, &original.world);
        }
    }

    #[test]
    fn rle_and_macrocell_hold_any_position(pattern in patterns(), x: i64, y: i64, shift in 0..200) {
        let far = Position::new(BigInt::from(x) << shift, y);
        let original = Document::of(World::of(pattern.translated(&far)));
        for format in [OutputFormat::Rle, OutputFormat::Macrocell] {
            prop_assert_eq!(&document(written(&original, format).0).world, &original.world);
        }
    }

    #[test]
    fn an_apgcode_holds_its_cells_in_any_orientation(cells in prop::collection::hash_map((0..90i64, 0..30i64), 1..7u8, 1..12)) {
        let rule = "/2/7".parse::<life_domain::rule::RuleSpec>().unwrap().rule;
        let shortest = |pattern: &Pattern| {
            let cells = pattern.cell_states(&Position::default()).unwrap();
            apgcode::shortest(cells, &rule, &rule.orientations(), apgcode::Limits::CATAGOLUE).unwrap()
        };
        let pattern: Pattern = cells.into_iter().map(|((x, y), state)| (Coordinates::new(x, y), life_domain::Cell(state))).collect();
        let code = shortest(&pattern);
        let decoded = apgcode::decode_in(&format!("xp2_{code}"), &rule).unwrap();
        prop_assert_eq!(decoded.populations(), pattern.populations());
        prop_assert_eq!(&shortest(&decoded), &code);
        prop_assert_eq!(shortest(&pattern.oriented(rule.lattice().turn(90).unwrap())), code);
    }
}
