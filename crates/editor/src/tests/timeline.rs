use super::*;

/// A glider that has run to generation 100, and was given a block at 40.
fn with_an_edit() -> TestEditor {
    let mut editor = TestEditor::new(glider());
    editor.run([go_to("40")]);
    editor.drag(&[(-9, 0), (-8, 0), (-8, 1), (-9, 1)]);
    editor.run([go_to("100")]);
    editor
}

#[test]
fn the_timeline_goes_back_and_forth_through_an_edit() {
    let mut editor = with_an_edit();
    let end = editor.world().clone();
    editor.run([Command::Seek(0.2)]);
    assert_eq!((editor.cells(), editor.message()), (glider_moved(5), None));
    assert!((editor.place_in_run() - 0.2).abs() < 1e-6);
    editor.keys(".....,");
    assert_eq!((editor.generation_text(), editor.population_text()), ("40".into(), "9".into()));
    editor.run([Command::Restart, Command::Seek(7.0), Command::SeekForwards]);
    assert_eq!(*editor.world(), end);
}

#[test]
fn another_way_replaces_the_rest_of_the_timeline() {
    let mut editor = with_an_edit();
    editor.run([Command::Seek(0.2), go_to("60")]);
    assert_eq!(editor.series().span(), Some((&0u8.into(), &60u8.into())));
    assert_eq!(editor.series().peak(), 5u8.into());
    editor.run([Command::Seek(0.0), Command::Seek(1.0)]);
    assert_eq!(editor.cells(), glider_moved(15));
}
