use super::*;

const EATER: &str = "##.. #.#. ..#. ..##";

#[test]
fn stepping_back_from_the_start_rewinds_and_can_be_undone() {
    let mut editor = TestEditor::new(glider());
    editor.run([Command::SetStepSize("4".into())]);
    editor.keys("bb");
    editor.assert_says("Rewound");
    assert_eq!(*editor.world(), World::of(glider_moved(-2)));
    editor.keys(" b");
    assert_eq!(*editor.world(), World::of(glider_moved(-2)));
    editor.run([Command::Undo, Command::Undo, Command::Undo]);
    assert_eq!(*editor.world(), glider());
    TestEditor::drawn("## ##").assert_refuses(Command::StepBack, "changes nothing");
}

#[test]
fn a_synthesis_takes_the_place_of_the_selection() {
    let start = at(".##. #..# #..# .##.", 7, 3).union(&at("###", -40, 0));
    let mut editor = TestEditor::new(World::of(start.clone()));
    editor.select((7, 3), (10, 6));
    editor.keys("Y");
    editor.assert_says("The 2 ships");
    assert_eq!(editor.population_text(), "13");
    editor.run([go_to("100")]);
    assert_eq!(editor.cells(), start);
    TestEditor::new(in_rule("B/S23", "## ##")).assert_refuses(Command::FindSynthesis, "no glider");
}

#[test]
fn one_key_goes_through_the_places_where_an_eater_survives() {
    let restless = at(".## ##. .#.", -200, 0);
    let mut editor = TestEditor::new(World::of(glider().pattern.union(&restless)));
    editor.select((0, 0), (2, 2));
    editor.run([Command::Stamp(Box::new(World::of(Pattern::drawn(EATER))))]);
    let places = ["j", "j", "J", "J"].map(|key| {
        editor.keys(key);
        editor.held_piece().unwrap().pattern
    });
    assert!(places[0] != places[1] && places[0] == places[2] && places[3] != places[1]);
    editor.keys("j");
    editor.assert_says("Place 1 of");
    editor.await_previews();
    let near = rectangle(-20, -20, 90, 90);
    assert_eq!(editor.ghost().unwrap().cropped(&near), places[0]);
    editor.run([Command::PutDown]);
    assert_eq!(editor.cells(), glider().pattern.union(&restless).union(&places[0]));
}

#[test]
fn a_catalyst_is_a_held_object_that_stays_in_place() {
    let mut editor = TestEditor::new(glider());
    editor.assert_refuses(Command::NextPlace, "pick up a still life");
    editor.run([Command::Stamp(Box::new(glider()))]);
    editor.assert_refuses(Command::NextPlace, "only a still life or an oscillator");
    editor.run([Command::Stamp(Box::new(World::of(Pattern::drawn(".#. #.# .#."))))]);
    editor.assert_refuses(Command::NextPlace, "nowhere");
}

#[test]
fn places_where_the_catalyst_lasts_come_first() {
    let mut editor = TestEditor::drawn("#.. #.# ### ..#");
    editor.run([Command::Stamp(Box::new(World::of(Pattern::drawn("## ##"))))]);
    editor.keys("j");
    assert!(!editor.message().unwrap().text.contains("destroyed"));
    editor.keys("J");
    editor.assert_says("It is destroyed later");
}
