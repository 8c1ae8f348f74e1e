use super::*;

#[test]
fn a_copy_is_claimed_only_once_the_clipboard_has_it() {
    let mut editor = TestEditor::new(glider());
    editor.run([Command::Copy]);
    assert_eq!(editor.message(), None);
    editor.run([Command::Copied(true)]);
    editor.assert_says("Copied as RLE");
    editor.run([Command::Copy]);
    editor.assert_refuses(Command::Copied(false), "refused");
}

#[test]
fn a_cut_that_the_clipboard_refuses_is_taken_back() {
    for meanwhile in ["", "  "] {
        let mut editor = TestEditor::new(glider());
        editor.run([Command::SelectAll, Command::Cut]);
        editor.keys(meanwhile);
        editor.run([Command::Copied(false)]);
        assert!(editor.message().unwrap().text.contains("not cut"));
        assert!(*editor.world() == glider() && !editor.can_undo() && !editor.can_redo());
    }
}
