use life_domain::Topology;

use super::*;
use crate::fixtures::size;
use crate::soup::Soup;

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
    let mut desk = Desk::new(glider());
    assert_eq!(desk.settle(), None);
    assert!(!desk.is_running());
}

#[test]
fn a_run_keeps_to_its_rate_and_makes_up_for_only_a_little_of_a_long_delay() {
    let mut desk = Desk::new(glider());
    desk.run([Command::ToggleRun]);
    for (millis, generation, wait) in [(40, "1", 60), (110, "2", 90), (5000, "5", 50)] {
        desk.now = Duration::from_millis(millis);
        assert_eq!(desk.settle(), Some(Duration::from_millis(wait)));
        assert_eq!(desk.generation_text(), generation);
    }
    desk.run([Command::ToggleRun]);
    assert_eq!(desk.settle(), None);
}

#[test]
fn a_slow_screen_does_not_slow_a_run() {
    let mut desk = Desk::new(glider());
    desk.keys("++++++");
    desk.run([Command::ToggleRun]);
    for frame in 1..=5 {
        desk.now = Duration::from_millis(200) * frame;
        desk.settle();
    }
    assert_eq!(desk.world().generation, ((1 + 60) * 8u32).into());
    assert_eq!(desk.cells(), glider_moved(122));
}

#[test]
fn speed_goes_from_one_a_second_to_powers_of_two() {
    let mut desk = Desk::new(glider());
    for (keys, text) in [("-----", "1 gen/s"), ("++++++", "60 gen/s"), ("+++", "steps of 8")] {
        desk.keys(keys);
        assert_eq!(desk.speed().to_string(), text);
    }
    desk.run([Command::ToggleRun, Command::SetSpeed(Speed::at(u8::MAX))]);
    assert_eq!(desk.cells(), glider_moved(2));
    assert_eq!(desk.speed().to_string(), "steps of 2^64");
    assert_eq!(desk.speed().notch(), Speed::TOP_NOTCH);
}

#[test]
fn quick_steps_add_up() {
    let mut desk = Desk::new(glider());
    for _ in 0..4 {
        desk.apply(Command::Step);
    }
    desk.settle();
    assert_eq!(desk.cells(), glider_moved(1));
}

#[test]
fn stepping_back_is_exact_after_steps_and_after_a_jump() {
    let mut desk = Desk::new(glider());
    desk.keys("      bb");
    assert_eq!(desk.cells(), glider_moved(1));
    desk.run([go_to("1e12")]);
    desk.keys("bbbb");
    assert_eq!(desk.generation_text(), "999,999,999,996");
    assert_eq!(desk.cells(), glider_moved(249_999_999_999));
    desk.run([go_to(" 1,000 ")]);
    assert_eq!(desk.cells(), glider_moved(250));
}

#[test]
fn stepping_back_passes_through_edits_and_undo_brings_them_back() {
    let mut desk = Desk::new(glider());
    desk.run([go_to("4")]);
    desk.drag(&[(10, 0), (12, 0)]);
    let edited = desk.cells();
    desk.keys("  bb");
    assert_eq!(desk.cells(), edited);
    desk.keys("b ");
    assert_eq!(desk.cells(), glider_moved(1));
    desk.run([Command::Undo]);
    assert_eq!(desk.cells(), edited);
}

#[test]
fn there_is_no_way_back_before_the_start() {
    Desk::new(glider()).assert_refuses(Command::StepBack, "before generation 0");
    let mut desk = Desk::new(World { generation: 50u8.into(), ..glider() });
    desk.assert_refuses(Command::StepBack, "generation 49 is before the history");
    desk.assert_refuses(go_to("soon"), "\"soon\" is not a generation");
    for decimal in ["2,5e6", "1,5"] {
        desk.assert_refuses(go_to(decimal), "is not a generation");
    }
}

#[test]
fn restart_returns_to_the_drawing_and_can_be_undone() {
    let mut desk = Desk::new(World::default());
    desk.drag(&[(0, 0), (2, 0)]);
    desk.keys("   00");
    assert_eq!(*desk.world(), World::of(at("###", 0, 0)));
    desk.run([Command::Undo]);
    assert_eq!(desk.generation_text(), "3");
}

#[test]
fn every_way_back_past_an_edit_says_so_and_can_be_undone() {
    for way_back in [vec![Command::Restart], vec![go_to("1")], vec![Command::StepBack; 4]] {
        let mut desk = Desk::new(glider());
        desk.run([go_to("4")]);
        desk.drag(&[(10, 0), (12, 0)]);
        let edited = desk.world().clone();
        desk.run(way_back);
        desk.assert_says("before your edit at generation 4");
        desk.run([Command::Undo]);
        assert_eq!(*desk.world(), edited);
    }
}

#[test]
fn going_back_as_far_as_the_last_edit_goes_without_saying() {
    for (before, after) in [("", "  0"), ("  ", "  bb")] {
        let mut desk = Desk::new(glider());
        desk.keys(before);
        desk.drag(&[(10, 0), (12, 0)]);
        desk.keys(after);
        assert_eq!((desk.message(), desk.population_text().as_str()), (None, "8"));
    }
}

#[test]
fn commands_are_obeyed_in_the_middle_of_a_jump_that_never_ends() {
    let mut desk = Desk::new(endless());
    desk.apply(go_to("1e30"));
    assert_eq!(desk.tick(Duration::ZERO), Some(PATIENCE));
    assert_eq!(desk.activity(), None);
    desk.tick(PATIENCE);
    assert!(desk.activity().unwrap().starts_with("Going to generation 1.000e30"));
    desk.run([Command::Cancel]);
    assert_eq!(*desk.world(), endless());
    desk.apply(go_to("1e30"));
    desk.keys(" ");
    assert_eq!(desk.generation_text(), "1");
}

#[test]
fn slowing_down_drops_a_step_that_never_ends() {
    let mut desk = Desk::new(endless());
    desk.apply(Command::SetSpeed(Speed::at(Speed::TOP_NOTCH)));
    desk.apply(Command::ToggleRun);
    desk.tick(Duration::ZERO);
    desk.now = Duration::from_secs(1);
    desk.run([Command::SetSpeed(Speed::at(0))]);
    assert_eq!(desk.generation_text(), "1");
}

#[test]
fn a_run_holds_still_under_a_stroke() {
    let mut desk = Desk::new(glider());
    desk.run([Command::ToggleRun]);
    desk.point_at_cell((9, 9));
    desk.run([Command::Press]);
    desk.now = Duration::from_secs(1);
    desk.settle();
    assert_eq!(desk.generation_text(), "1");
    desk.run([Command::Release]);
    assert_eq!(desk.generation_text(), "2");
}

#[test]
fn running_out_of_memory_loses_nothing() {
    let options = Options { max_memory: 100, ..Options::default() };
    let mut desk = Desk::with(endless(), Mocks { options, ..Mocks::default() });
    desk.assert_refuses(Command::ToggleRun, "--max-memory");
    assert!(!desk.is_running());
}

#[test]
fn the_series_follows_the_generations_on_show() {
    let mut desk = Desk::drawn("#.. .#. ..#");
    desk.keys("   b");
    assert_eq!(desk.series().peak(), 3u8.into());
    let curve = [Point::new(0.0, 1.0), Point::new(0.5, 1.0 / 3.0), Point::new(1.0, 0.0)];
    assert_eq!(desk.series().curve(), curve);
    desk.keys(&" ".repeat(700));
    assert_eq!(desk.series().span(), Some((&103u8.into(), &702u16.into())));
    desk.run([go_to("704")]);
    assert_eq!(desk.series().skips().position(|skips| skips), Some(598));
}
