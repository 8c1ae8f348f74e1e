use life_analysis::soup::Soup;
use life_application::fixtures::size;
use life_domain::Topology;

use super::*;

/// Chaos that no engine can skip through.
fn endless() -> World {
    let pattern = Soup { size: size(100, 100), density: 0.5, seed: 1 }.pattern(u64::MAX).unwrap();
    let world = World {
        rule: "B34/S34".parse::<life_domain::rule::RuleSpec>().unwrap().rule,
        ..World::of(pattern)
    };
    world.placed_on(Topology::torus(size(101, 103)), None).unwrap()
}

#[test]
fn a_paused_editor_asks_for_no_tick() {
    let mut editor = TestEditor::new(glider());
    assert_eq!(editor.settle(), None);
    assert!(!editor.is_running());
}

#[test]
fn a_run_keeps_to_its_rate_and_makes_up_for_only_a_little_of_a_long_delay() {
    let mut editor = TestEditor::new(glider());
    editor.run([Command::ToggleRun]);
    for (millis, generation, wait) in [(40, "1", 60), (110, "2", 90), (5000, "5", 50)] {
        editor.now = Duration::from_millis(millis);
        assert_eq!(editor.settle(), Some(Duration::from_millis(wait)));
        assert_eq!(editor.generation_text(), generation);
    }
    editor.run([Command::ToggleRun]);
    assert_eq!(editor.settle(), None);
}

#[test]
fn a_slow_screen_does_not_slow_a_run() {
    let mut editor = TestEditor::new(glider());
    editor.keys("++++++");
    editor.run([Command::ToggleRun]);
    for frame in 1..=5 {
        editor.now = Duration::from_millis(200) * frame;
        editor.settle();
    }
    assert_eq!(editor.world().generation, ((1 + 60) * 8u32).into());
    assert_eq!(editor.cells(), glider_moved(122));
}

#[test]
fn speed_goes_from_one_a_second_to_powers_of_two() {
    let mut editor = TestEditor::new(glider());
    for (keys, text) in [
        ("-----", "1 gen/s"),
        ("++++++", "60 gen/s"),
        (&"+".repeat(18), "up to 15 million gen/s"),
        (&"-".repeat(15), "up to 480 gen/s"),
    ] {
        editor.keys(keys);
        assert_eq!(editor.frame().speed_text(), text);
    }
    editor.run([Command::ToggleRun, Command::SetSpeed(Speed::at(u8::MAX))]);
    assert_eq!(editor.cells(), glider_moved(2));
    assert_eq!(editor.frame().speed_text(), "up to 1.106e21 gen/s");
    assert_eq!(editor.speed().notch(), Speed::TOP_NOTCH);
}

#[test]
fn quick_steps_add_up() {
    let mut editor = TestEditor::new(glider());
    for _ in 0..4 {
        editor.apply(Command::Step);
    }
    editor.settle();
    assert_eq!(editor.cells(), glider_moved(1));
}

#[test]
fn stepping_back_is_exact_after_steps_and_after_a_jump() {
    let mut editor = TestEditor::new(glider());
    editor.keys("      bb");
    assert_eq!(editor.cells(), glider_moved(1));
    editor.run([go_to("1e12")]);
    editor.keys("bbbb");
    assert_eq!(editor.generation_text(), "999,999,999,996");
    assert_eq!(editor.cells(), glider_moved(249_999_999_999));
    editor.run([go_to(" 1,000 ")]);
    assert_eq!(editor.cells(), glider_moved(250));
}

#[test]
fn stepping_back_and_forth_passes_through_edits() {
    let mut editor = TestEditor::new(glider());
    editor.run([go_to("4")]);
    editor.drag(&[(10, 0), (12, 0)]);
    let edited = editor.cells();
    editor.keys("  bb");
    assert_eq!(editor.cells(), edited);
    editor.keys("b");
    assert_eq!(editor.population_text(), "5");
    editor.keys(" ");
    assert_eq!(editor.cells(), edited);
}

#[test]
fn there_is_no_way_back_before_the_start() {
    TestEditor::drawn("##").assert_refuses(Command::StepBack, "before generation 0");
    let mut editor = TestEditor::new(World { generation: 50u8.into(), ..glider() });
    editor.assert_refuses(go_to("49"), "generation 49 is before the history");
    editor.assert_refuses(go_to("soon"), "\"soon\" is not a generation");
    for decimal in ["2,5e6", "1,5"] {
        editor.assert_refuses(go_to(decimal), "is not a generation");
    }
}

#[test]
fn restart_returns_to_the_drawing_and_can_be_undone() {
    let mut editor = TestEditor::new(World::default());
    editor.drag(&[(0, 0), (2, 0)]);
    editor.keys("   00");
    assert_eq!(*editor.world(), World::of(at("###", 0, 0)));
    editor.run([Command::Undo]);
    assert_eq!(editor.generation_text(), "3");
}

#[test]
fn every_way_back_past_an_edit_says_so_and_can_be_undone() {
    for way_back in [vec![Command::Restart], vec![go_to("1")], vec![Command::StepBack; 4]] {
        let mut editor = TestEditor::new(glider());
        editor.run([go_to("4")]);
        editor.drag(&[(10, 0), (12, 0)]);
        let edited = editor.world().clone();
        editor.run(way_back);
        editor.assert_says("before your edit at generation 4");
        editor.run([Command::Undo]);
        assert_eq!(*editor.world(), edited);
    }
}

#[test]
fn going_back_as_far_as_the_last_edit_goes_without_saying() {
    for (before, after) in [("", "  0"), ("  ", "  bb")] {
        let mut editor = TestEditor::new(glider());
        editor.keys(before);
        editor.drag(&[(10, 0), (12, 0)]);
        editor.keys(after);
        assert_eq!((editor.message(), editor.population_text().as_str()), (None, "8"));
    }
}

#[test]
fn commands_are_obeyed_in_the_middle_of_a_jump_that_never_ends() {
    let mut editor = TestEditor::new(endless());
    editor.apply(go_to("1e30"));
    assert_eq!(editor.tick(Duration::ZERO), Some(PATIENCE));
    assert_eq!(editor.activity(), None);
    editor.tick(PATIENCE);
    assert!(editor.activity().unwrap().starts_with("Going to generation 1.000e30"));
    editor.run([Command::Cancel]);
    assert_eq!(*editor.world(), endless());
    editor.apply(go_to("1e30"));
    editor.keys(" ");
    assert_eq!(editor.generation_text(), "1");
}

#[test]
fn slowing_down_drops_a_step_that_never_ends() {
    let mut editor = TestEditor::new(endless());
    editor.apply(Command::SetSpeed(Speed::at(Speed::TOP_NOTCH)));
    editor.apply(Command::ToggleRun);
    editor.tick(Duration::ZERO);
    editor.now = Duration::from_secs(1);
    editor.run([Command::SetSpeed(Speed::at(0))]);
    assert_eq!(editor.generation_text(), "1");
}

#[test]
fn a_run_holds_still_under_a_stroke() {
    let mut editor = TestEditor::new(glider());
    editor.run([Command::ToggleRun]);
    editor.point_at_cell((9, 9));
    editor.run([Command::Press]);
    editor.now = Duration::from_secs(1);
    editor.settle();
    assert_eq!(editor.generation_text(), "1");
    editor.run([Command::Release]);
    assert_eq!(editor.generation_text(), "2");
}

#[test]
fn running_out_of_memory_loses_nothing() {
    let options = Options { max_memory: 100, ..Options::default() };
    let mut editor = TestEditor::with(endless(), Mocks { options, ..Mocks::default() });
    editor.assert_refuses(Command::ToggleRun, "a higher memory limit");
    assert!(!editor.is_running());
}

#[test]
fn where_the_memory_is_fixed_the_advice_is_the_desktop_program() {
    let options = Options { max_memory: 100, ..Options::default() };
    let mocks = Mocks { options, is_on_page: true, ..Mocks::default() };
    let mut editor = TestEditor::with(endless(), mocks);
    for command in [Command::ToggleRun, Command::Paste("o100$100bo!".into())] {
        editor.assert_refuses(command, "he desktop program can use more memory");
    }
}

#[test]
fn the_series_follows_the_generations_on_show() {
    let mut editor = TestEditor::drawn("#.. .#. ..#");
    editor.keys("  b");
    let curve = [Point::new(0.0, 1.0), Point::new(0.5, 1.0 / 3.0), Point::new(1.0, 0.0)];
    assert_eq!(editor.frame().graph.curve, curve);
    editor.run([go_to("5")]);
    assert_eq!(editor.frame().graph.skips.iter().position(|&skips| skips), Some(2));
    editor.keys(&" ".repeat(1300));
    let Graph { first, last, peak, curve, .. } = editor.frame().graph;
    assert_eq!((first, last, peak), (0u8.into(), 1305u16.into(), 3u8.into()));
    assert!(curve.len() < 800);
}

#[test]
fn a_step_has_any_size() {
    let mut editor = TestEditor::new(glider());
    editor.run([Command::SetStepSize("30".into())]);
    for (keys, generation) in [("   b", "60"), ("bb", "0")] {
        editor.keys(keys);
        assert_eq!(editor.generation_text(), generation);
    }
    editor.run([Command::ToggleRun]);
    assert_eq!(
        (editor.generation_text(), editor.frame().speed_text()),
        ("30".into(), "300 gen/s, 30 a step".into())
    );
    editor.assert_refuses(Command::SetStepSize("0".into()), "at least one");
}

#[test]
fn text_that_is_refused_comes_back_once() {
    let mut editor = TestEditor::new(glider());
    for command in [go_to("1x"), Command::SetRule("B9".into()), Command::SetDensity("101".into())] {
        editor.run([command.clone()]);
        assert_eq!((editor.refused.take(), editor.refused.take()), (Some(command), None));
    }
    editor.run([Command::SetRule("Seeds".into()), Command::Cut]);
    assert_eq!(editor.refused.take(), None);
}
