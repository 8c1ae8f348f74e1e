//! The library, as a program that depends on it sees it.

use std::{fs, io};

use game_of_life::{Error, ErrorKind, Format, Identity, Integer, Kind, Pattern};

fn glider() -> Pattern {
    "#N Glider\nx = 3, y = 3\nbo$2bo$3o!".parse().unwrap()
}

fn power_of_ten(zeros: usize) -> Integer {
    format!("1{}", "0".repeat(zeros)).parse().unwrap()
}

fn identity(text: &str) -> Identity {
    text.parse::<Pattern>().unwrap().identify(1000).unwrap()
}

#[track_caller]
fn fails<T>(outcome: Result<T, Error>, kind: ErrorKind, part: &str) {
    let error = outcome.err().unwrap();
    assert!(error.kind() == kind && error.to_string().contains(part), "{error:?}");
}

#[test]
fn a_count_may_outgrow_any_machine_word() {
    let mut glider = glider();
    glider.advance(power_of_ten(50)).unwrap();
    let bounds = glider.bounds().unwrap();
    assert_eq!(bounds.y.to_string(), format!("25{}", "0".repeat(48)));
    assert_eq!((bounds.width, glider.generation()), (3.into(), power_of_ten(50)));
    fails(glider.cells(), ErrorKind::TooLarge, "2^60");
    fails(u64::try_from(glider.generation()), ErrorKind::TooLarge, "does not fit in u64");
}

#[test]
fn what_is_refused_changes_nothing() {
    let mut glider = glider();
    fails(glider.advance(-1), ErrorKind::InvalidInput, "backwards");
    fails(glider.advance(power_of_ten(2000)), ErrorKind::TooLarge, "digits");
    fails(glider.set_rule("B9"), ErrorKind::InvalidInput, "not a rule");
    fails(glider.set_rule("B36/S23:T2,2"), ErrorKind::InvalidInput, "3 columns");
    let expected = r#"Pattern { rule: "B3/S23", generation: 0, population: 5, .. }"#;
    assert_eq!(format!("{glider:?}"), expected);
    fails("1e6".parse::<Integer>(), ErrorKind::InvalidInput, "decimal");
    fails("x = 3, y = 3\nb?!".parse::<Pattern>(), ErrorKind::InvalidInput, "line 2");
    fails("x = 0, y = 0\n9000000000000000000bo!".parse::<Pattern>(), ErrorKind::TooLarge, "2^60");
    fails("[M2]\n7001 0 0 0 0\n".parse::<Pattern>(), ErrorKind::TooLarge, "1 to 7000");
    fails("[M2]\n0 0 0 0 0\n".parse::<Pattern>(), ErrorKind::InvalidInput, "1 to 7000");
}

#[test]
fn each_kind_has_its_facts() {
    let block = identity("2o$2o!");
    assert_eq!((block.kind(), block.apgcode()), (Kind::StillLife, Some("xs4_33")));
    assert_eq!((block.lifespan(), block.growth(), block.ash().is_some()), (None, None, false));
    assert_eq!(identity("3o!").kind(), Kind::Oscillator);
    assert_eq!(identity("bo$2bo$3o!").displacement(), Some((1, 1)));
    let corner = identity("2o$o!");
    assert_eq!((corner.final_population(), corner.period()), (Some(4.into()), None));
    let pair = identity("2o!");
    assert_eq!((pair.kind(), pair.lifespan(), pair.name()), (Kind::Dies, Some(1), None));
    assert_eq!(identity("b2o$2o$bo!").kind(), Kind::Unknown);
    let gun = identity(
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$\
         11bo3bo$12b2o!",
    );
    assert_eq!((gun.kind(), gun.period(), gun.growth()), (Kind::LinearGrowth, Some(30), Some(5)));
    assert_eq!(gun.max_growth(), Some(5));
    assert!(block.is_proved() && !gun.is_proved());
}

#[test]
fn a_saved_pattern_loads_as_it_was() {
    let (folder, mut glider) = (tempfile::tempdir().unwrap(), glider());
    glider.set_rule("HighLife:T20,10").unwrap();
    glider.advance(7).unwrap();
    for name in ["glider", "glider.MC", "glider.rle.gz"] {
        let path = folder.path().join(name);
        glider.save(&path).unwrap();
        let loaded = Pattern::load(&path).unwrap();
        assert!(loaded.cells().unwrap().eq(glider.cells().unwrap()), "{name}");
        assert_eq!((loaded.rule(), loaded.generation()), ("B36/S23:T20,10".into(), 7.into()));
        assert_eq!((loaded.name(), loaded.warnings().count()), (Some("Glider"), 0));
        assert_eq!(fs::read(&path).unwrap()[0] == 0x1f, name == "glider.rle.gz");
    }
}

#[test]
fn text_comes_in_each_format() {
    for (format, part) in [
        (Format::Macrocell, "[M2]"),
        (Format::Plaintext, "OOO"),
        (Format::Life106, "#Life 1.06"),
        (Format::Life105, "#Life 1.05"),
    ] {
        assert!(glider().to_text(format).unwrap().contains(part), "{format:?}");
    }
}

#[test]
fn a_failed_save_leaves_the_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("wide.cells");
    fails(Pattern::load(&path), ErrorKind::Io(io::ErrorKind::NotFound), "wide.cells");
    fs::write(&path, "old").unwrap();
    let wide: Pattern = "x = 1, y = 1\no999999999999bo!".parse().unwrap();
    fails(wide.save(&path), ErrorKind::TooLarge, "macrocell");
    fails(wide.save(path.with_extension("png")), ErrorKind::InvalidInput, "use .rle");
    fs::create_dir(folder.path().join("folder")).unwrap();
    let not_a_file = ErrorKind::Io(io::ErrorKind::IsADirectory);
    fails(wide.save(folder.path().join("folder")), not_a_file, "directory");
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("target", folder.path().join("link")).unwrap();
    glider().save(folder.path().join("link")).unwrap();
    assert_eq!(Pattern::load(folder.path().join("target")).unwrap().population(), 5);
}

#[test]
fn a_pattern_can_move_between_threads() {
    let glider = glider();
    let population = std::thread::scope(|scope| scope.spawn(|| glider.population()).join());
    assert_eq!(std::thread::spawn(move || glider.population()).join().ok(), population.ok());
}

#[test]
fn advice_is_in_the_terms_of_the_api() {
    let pattern: Pattern = "#C Runs in B36/S23.\nx = 3, y = 1\n3o!".parse().unwrap();
    assert!(pattern.warnings().any(|warning| warning.contains("`Builder::rule`")));
    fails(
        "x = 1, y = 1, rule = Unheard\no!".parse::<Pattern>(),
        ErrorKind::InvalidInput,
        "`Builder::rule` sets another",
    );
}

#[test]
fn a_save_keeps_everything_or_fails() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let high_life: Pattern = "x=1,y=1,rule=B36/S23\no!".parse().unwrap();
    assert!(high_life.save_with_warnings(path("a.cells")).unwrap()[0].contains("other programs"));
    assert_eq!(Pattern::load(path("a.cells")).unwrap(), high_life);

    let marked: Pattern = "x=2,y=1,rule=LifeHistory\nAD!".parse().unwrap();
    marked.save(path("a.rle")).unwrap();
    fails(marked.save(path("a.cells")), ErrorKind::InvalidInput, "`Builder::marks`");
    let called_off = game_of_life::Run::default().cancel_when(|| true);
    fails(high_life.save_with(path("a.rle"), &called_off), ErrorKind::Cancelled, "interrupted");
    assert_eq!(Pattern::load(path("a.rle")).unwrap(), marked);

    let missing = marked.save(path("no/a.rle")).unwrap_err();
    assert_eq!(missing.path(), Some(&*path("no/a.rle")));
    assert_eq!(
        io::Error::from_raw_os_error(missing.raw_os_error().unwrap()).kind(),
        io::ErrorKind::NotFound
    );
}

#[test]
fn only_a_census_of_all_its_soups_replaces_a_census() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("census");
    let census = |indices| {
        game_of_life::Soups::default()
            .census("k_a", indices, &game_of_life::Run::default())
            .unwrap()
    };
    census(0..2).save(&path).unwrap();
    fails(census(1..3).save(&path), ErrorKind::InvalidInput, "soups 0..0 of root k_a");
    fails(Pattern::default().save(&path), ErrorKind::InvalidInput, "holds a census");
    census(0..3).save(&path).unwrap();
    let stored = game_of_life::Census::load(&path).unwrap();
    assert_eq!(stored.searched().collect::<Vec<_>>(), [("k_a".into(), 0..3)]);
}
