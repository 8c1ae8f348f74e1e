//! The toolbox, boards and censuses, as another program would use them.

use std::collections::HashSet;
use std::panic::{RefUnwindSafe, UnwindSafe};

use game_of_life::{
    Axis, Boards, Bounds, Builder, Cell, Census, ErrorKind, Format, Kind, Pattern, Run, Soups,
};

fn parsed(text: &str) -> Pattern {
    text.parse().unwrap()
}

fn in_rule(rule: &str) -> Builder {
    Builder::default().rule(rule).unwrap()
}

fn after(pattern: &Pattern, generations: u64) -> Pattern {
    pattern.advanced(generations, &Run::default()).unwrap()
}

#[test]
fn a_pattern_still_crosses_threads_and_panics() {
    fn check<T: Send + Sync + UnwindSafe + RefUnwindSafe>(pattern: T) -> T {
        pattern
    }
    assert_eq!(check(Pattern::default()).population(), 0);
}

#[test]
fn equality_and_hashing_see_cells_places_and_rules_only() {
    let glider = parsed("#N Glider\nbo$2bo$3o!");
    let same = after(&glider, 4 << 20).moved(-1 << 20, -1 << 20).unwrap();
    let other_rule = in_rule("B36/S23").parse("bo$2bo$3o!").unwrap();
    let all = [glider.moved(1, 0).unwrap(), glider.flipped(Axis::Y), other_rule, same, glider];
    assert_eq!(HashSet::from(all).len(), 4);
}

#[test]
fn short_steps_kept_universes_and_one_leap_agree() {
    for rule in ["B3/S23", "B2/S", "B013/S2", "B2-a/S12", "/2/3", "B3/S23:T40,30"] {
        let start = in_rule(rule).soup(20, 9, 0.4, 7).unwrap();
        let (mut stepped, mut earlier) = (start.clone(), start.clone());
        for generations in [1, 0, 2, 131, 1, 165] {
            earlier = stepped.clone();
            stepped.advance(generations).unwrap();
        }
        let by_engine = start.advanced(300, &Run::default().max_memory(15 << 20)).unwrap();
        assert_eq!((&stepped, &after(&earlier, 165)), (&by_engine, &by_engine), "{rule}");
        assert_eq!(stepped.generation(), 300);
    }
}

#[test]
fn a_new_rule_is_not_run_by_the_old_universe() {
    let mut blinker = in_rule("B3/S23:T9,9").parse("3o!").unwrap();
    blinker.advance(2).unwrap();
    blinker.set_rule("B/S").unwrap();
    assert_eq!(after(&blinker, 1).population(), 0);
}

#[test]
fn states_go_in_and_come_out() {
    let cells = [Cell::new(-1, 5, 2), Cell::new(1, 6, 3)];
    let mut wire = in_rule("WireWorld").cells(cells).unwrap();
    assert_eq!(wire.cells().unwrap().collect::<Vec<_>>(), cells);
    let turned = wire.rotated(-90).unwrap();
    assert_eq!(turned.states(&turned.bounds().unwrap()).unwrap(), [0, 3, 0, 0, 2, 0]);
    assert_eq!(parsed(&wire.to_text(Format::Rle).unwrap()), wire);
    assert_eq!(wire.cropped(&Bounds::new(0, 0, 9, 9)).unwrap().population(), 1);
    assert!(wire.to_png().starts_with(b"\x89PNG"));
    assert_eq!(wire.objects().unwrap().len(), 1);
    for refused in [
        wire.set_rule("B3/S23").err(),
        wire.rotated(45).err(),
        wire.union(&parsed("o!")).err(),
        wire.cropped(&Bounds::new(0, 0, -1, 1)).err(),
        Builder::default().cells(cells).err(),
        Builder::default().states(&[1, 1, 1], 2).err(),
        in_rule("B3/S23:T4,4").cells([(2, 0)]).err(),
    ] {
        assert_eq!(refused.unwrap().kind(), ErrorKind::InvalidInput);
    }
}

#[test]
fn a_soup_has_the_states_asked_for() {
    let soup = |states| in_rule("/2/4").soup_of_states(20, 20, 0.5, 1, states);
    let states = |soup: Pattern| soup.populations().iter().map(|it| it.0).collect::<Vec<_>>();
    assert_eq!(states(soup(3).unwrap()), [1, 2]);
    assert_eq!(soup(2).unwrap().populations(), [(1, soup(4).unwrap().population())]);
    for states in [0, 1, 5, 257] {
        assert_eq!(soup(states).unwrap_err().kind(), ErrorKind::InvalidInput);
    }
}

#[test]
fn marks_are_kept_unless_they_are_declined() {
    let text = "x = 2, y = 1, rule = LifeHistory\nCD!";
    let kept = parsed(text);
    assert_eq!((kept.rule(), kept.population()), ("LifeHistory".into(), 2.into()));
    assert_eq!(in_rule("LifeHistory").states(&[3, 4], 2).unwrap(), kept);
    assert_eq!(Builder::default().marks(false).parse(text).unwrap(), parsed("o!"));
    assert_eq!(in_rule("LifeHistory").marks(false).states(&[3, 4], 2).unwrap(), parsed("o!"));
}

#[test]
fn a_hexagonal_mirror_image_that_leaves_its_grid_lies_on_the_plane() {
    let column = in_rule("B2/S34H:P2,5").parse("o$o$o$o$o!").unwrap();
    assert!(column.try_flipped(Axis::X).is_err());
    let image = column.flipped(Axis::X);
    assert_eq!((image.rule(), image.population()), ("B2/S34H".into(), 5.into()));
    assert_eq!(image.warnings().count(), 1);
}

#[test]
fn a_vast_pattern_turns_and_combines() {
    let vast = after(&in_rule("B12345678/S012345678").parse("o!").unwrap(), 500_000);
    let moved = vast.rotated(90).unwrap().moved(1, 0).unwrap();
    assert_eq!(vast.symmetric_difference(&moved).unwrap().population(), 2_000_002);
    assert_eq!(vast.intersection(&moved).unwrap().population(), 1_000_001_000_000);
    assert_eq!(vast.states(&vast.bounds().unwrap()).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn identities_have_statistics_emitters_and_parts() {
    let (identity, stats) = parsed("3o!").identify_with_stats(None, &Run::default()).unwrap();
    assert_eq!((identity.kind().to_string(), stats.unwrap().rotor), ("oscillator".into(), Some(4)));
    let puffer = parsed("3obo$o$3b2o$b2obo$obobo!").identify(9999).unwrap().emitter().unwrap();
    assert_eq!((puffer.kind, puffer.period), ("puffer", 288));
    let objects = parsed("3o20b2o$23b2o!").objects().unwrap();
    assert_eq!((objects[0].kind, &objects[0].pattern), (Kind::Oscillator, &parsed("3o!")));
}

/// Boards against the plain definition, cell by cell.
#[test]
fn boards_follow_their_rule() {
    use life_domain::rule::RuleSpec;
    for (text, count) in
        [("B3/S23", 130), ("B3678/S34678", 65), ("B08/S8", 3), ("B2-a/S12", 20), ("/2/3", 2)]
    {
        let rule = text.parse::<RuleSpec>().unwrap().rule;
        for (width, height, wraps) in [(1, 1, true), (7, 2, true), (13, 9, false), (70, 5, true)] {
            let soup = Builder::default().soup(width, height * count, 0.6, 1).unwrap();
            let mut boards = soup.states(&Bounds::new(0, 0, width, height * count)).unwrap();
            let (width, height) =
                (usize::try_from(width).unwrap(), usize::try_from(height).unwrap());
            let next = |board: &[u8], at: usize| {
                rule.next_state(std::array::from_fn(|near| {
                    let (x, y) =
                        (at % width + near % 3 + width - 1, at / width + near / 3 + height - 1);
                    let is_inside = wraps || x / width == 1 && y / height == 1;
                    board[y % height * width + x % width] * u8::from(is_inside)
                }))
            };
            let step = |all: Vec<u8>, _| {
                let each = all.chunks(width * height);
                each.flat_map(|board| (0..board.len()).map(|at| next(board, at))).collect()
            };
            let expected: Vec<u8> = (0..3).fold(boards.clone(), step);
            Boards::new(width, height, text, wraps)
                .unwrap()
                .step(&mut boards, 3, &Run::default())
                .unwrap();
            assert!(boards == expected, "{text} on {width}x{height}");
        }
    }
}

#[test]
fn boards_share_threads_and_can_be_cancelled() {
    let start = Builder::default()
        .soup(8, 8 * 200, 0.5, 1)
        .unwrap()
        .states(&Bounds::new(0, 0, 8, 1600))
        .unwrap();
    let stepped = |generations: u64, run: Run| {
        let mut states = start.clone();
        let stepped =
            Boards::new(8, 8, "B03/S23", true).unwrap().step(&mut states, generations, &run);
        stepped.map(|()| states).map_err(|error| error.kind())
    };
    assert_eq!(
        stepped(4500, Run::default().threads(2)).unwrap(),
        stepped(4500, Run::default().threads(1)).unwrap()
    );
    assert_eq!(
        stepped(1 << 50, Run::default().threads(2).cancel_when(|| true)),
        Err(ErrorKind::Cancelled)
    );
    assert_eq!(stepped(1, Run::default().max_memory(9)), Err(ErrorKind::TooLarge));
}

#[test]
fn shards_add_up_to_the_whole_census_which_is_saved_and_loaded() {
    let soups = Soups::default()
        .rule("B36/S23")
        .unwrap()
        .symmetry("C2_1")
        .unwrap()
        .fill(6, 5, 0.4)
        .unwrap();
    let census = |indices| soups.census("k_a", indices, &Run::default()).unwrap();
    let whole = census(0..30);
    assert_eq!(census(10..30).merged(&census(0..10)).unwrap(), whole);
    assert!(whole.merged(&census(29..31)).unwrap_err().to_string().contains("overlap"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("census.tsv.gz");
    whole.save(&path).unwrap();
    assert_eq!(Census::load(&path).unwrap(), whole);
    let soup = whole.kind().soup(&whole.sample("xs4_33").unwrap());
    assert!(soup.identify(9999).unwrap().ash().unwrap().any(|(code, _)| code == "xs4_33"));
    let cancelled = soups.census("k_a", 0..1 << 50, &Run::default().cancel_when(|| true));
    assert_eq!(cancelled.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn a_pattern_that_recurs_has_parts_and_no_ash() {
    let blocks = parsed("2o3b2o$2o3b2o!");
    let identity = blocks.identify(99).unwrap();
    assert!(identity.parts().unwrap().eq([("xs4_33", 2)]));
    assert!(identity.ash().is_none());
}
