//! What holds after any commands.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;

#[derive(Clone, Debug)]
enum Action {
    Command(Command),
    Drag((i64, i64), (i64, i64)),
}

fn action() -> impl Strategy<Value = Action> {
    let keys = "   bb,.0r><mMakwyyn".chars().filter_map(Command::typed);
    let rules = [
        "Life",
        "WireWorld",
        "LifeHistory",
        "B2/S34H",
        "R1,C2,S3-5,B4,NL",
        "Life:T30,20",
        "B03/S23",
    ];
    let pastes = ["bo$2bo$3o!", "x = 2, y = 1, rule = WireWorld:T40,40\nBC!"];
    let others = [
        Command::Undo,
        Command::Undo,
        Command::Redo,
        Command::Cancel,
        Command::SelectAll,
        Command::Cut,
        Command::Copied(false),
        Command::Delete,
        Command::PutDown,
        Command::Clear,
        Command::ToggleRun,
        Command::TakeBackPress,
        Command::Move(Direction::Left),
        Command::Move(Direction::Down),
        Command::SetTool(Tool::Select),
        Command::SetTool(Tool::Draw),
        Command::Seek(0.4),
        Command::Seek(1.0),
        go_to("9"),
    ];
    let commands = keys
        .chain(rules.map(|rule| Command::SetRule(rule.into())))
        .chain(pastes.map(|text| Command::Paste(text.into())))
        .chain(others);
    let cell = || (-5..6i64, -5..6i64);
    prop_oneof![
        4 => select(commands.collect::<Vec<_>>()).prop_map(Action::Command),
        1 => (cell(), cell()).prop_map(|(from, to)| Action::Drag(from, to)),
    ]
}

impl TestEditor {
    fn act(&mut self, action: Action) {
        match action {
            Action::Command(command) => self.run([command]),
            Action::Drag(from, to) => self.drag(&[from, to]),
        }
        if self.is_running() {
            self.run([Command::ToggleRun]);
        }
    }

    fn first_world(&self) -> &World {
        &self.present.edit_log.start().world
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(128))]

    #[test]
    fn undo_leads_to_the_start_and_redo_to_the_end(actions in prop::collection::vec(action(), 1..30)) {
        let mut editor = TestEditor::new(glider());
        for action in actions {
            editor.act(action);
        }
        editor.run([Command::PutDown, Command::Cancel]);
        let mut worlds = Vec::new();
        while editor.can_undo() {
            worlds.push(editor.world().clone());
            editor.run([Command::Undo]);
        }
        prop_assert_eq!(editor.world(), &glider());
        while let Some(world) = worlds.pop() {
            editor.run([Command::Redo]);
            prop_assert_eq!(editor.world(), &world);
        }
    }

    #[test]
    fn a_draft_restores_what_was_on_show_and_generation_0(actions in prop::collection::vec(action(), 1..20)) {
        let mut editor = TestEditor::new(glider());
        editor.drag(&[(9, 9)]);
        for action in actions {
            editor.act(action);
            if editor.draft() == Ok(None) {
                prop_assert_eq!(editor.first_world(), &glider());
                continue;
            }
            let mut back = editor.reloaded();
            prop_assert_eq!(back.world(), editor.world());
            prop_assert_eq!(back.has_unsaved_edits(), editor.has_unsaved_edits());
            if editor.is_held_in_place() {
                prop_assert_eq!(back.on_show(), editor.on_show());
                back.run([Command::Cancel]);
            }
            back.run([Command::Restart]);
            prop_assert_eq!(back.world(), editor.first_world());
        }
    }
}
