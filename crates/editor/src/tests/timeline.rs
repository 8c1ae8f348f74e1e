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
    assert_eq!(editor.cells(), glider_moved(5));
    editor.assert_says("your edit at generation 40, which returns");
    assert!((editor.frame().graph.present - 0.2).abs() < 1e-6);
    editor.keys(".....,");
    assert_eq!((editor.generation_text(), editor.population_text()), ("40".into(), "9".into()));
    editor.run([Command::Seek(0.0), Command::Seek(7.0), Command::SeekForwards]);
    assert_eq!(*editor.world(), end);
}

#[test]
fn every_way_forwards_passes_through_the_edit() {
    for way in [go_to("42"), Command::Step, Command::ToggleRun] {
        let mut editor = with_an_edit();
        editor.run([Command::Seek(0.2), Command::SetStepSize("22".into()), way]);
        assert_eq!((editor.generation_text(), editor.population_text()), ("42".into(), "9".into()));
        assert_eq!(editor.frame().graph.last, 100u8.into());
    }
}

#[test]
fn an_earlier_edit_replaces_the_rest_of_the_timeline_and_says_so() {
    let mut editor = with_an_edit();
    editor.run([Command::Seek(0.2), Command::SelectAll, Command::Delete]);
    editor.assert_says("your edit at generation 40. Undo");
    assert_eq!(editor.frame().graph.last, 20u8.into());
    editor.run([go_to("60")]);
    assert!(editor.cells().is_empty());
    editor.run([Command::Undo, Command::Undo, go_to("60")]);
    assert_eq!(editor.population_text(), "9");
}

#[test]
fn looking_leaves_redo_alone() {
    for look in [Command::Seek(0.3), Command::StepBack, Command::Step, Command::Restart] {
        let mut editor = with_an_edit();
        editor.drag(&[(-9, 9)]);
        let edited = editor.world().clone();
        editor.run([Command::Undo, look, Command::Redo]);
        assert_eq!(*editor.world(), edited);
    }
}
