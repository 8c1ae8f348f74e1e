use super::files::disk;
use super::*;

#[test]
fn a_name_gets_an_extension_unless_it_has_one() {
    let (mocks, written) = disk();
    let mut editor = TestEditor::with(glider(), mocks);
    for name in ["gun v1.2", "gun", "Mr. Gosper", "gun.mc.gz"] {
        editor.run([Command::NameFile(FileAction::Save, name.into())]);
    }
    editor.run([Command::NameFile(FileAction::Export, "gun".into())]);
    let names = ["gun v1.2.rle 5", "gun.rle 5", "Mr. Gosper.rle 5", "gun.mc.gz 5", "gun.png"];
    assert_eq!(written.items(), names);
}

#[test]
fn the_name_that_is_suggested_is_the_files_or_else_the_patterns() {
    let mut editor = TestEditor::with(glider(), disk().0);
    let open = Command::open_pasted("#N Gun\nx = 1, y = 1\no!");
    let save = Command::SaveAs("guns/gun v1.2.mc.gz".into());
    let built_in = Command::OpenBuiltIn("glider".into());
    for (command, name) in
        [(Command::Fit, "Untitled"), (open, "Clipboard"), (save, "gun v1.2"), (built_in, "glider")]
    {
        editor.run([command]);
        assert_eq!(editor.frame().file_name, name);
    }
}
