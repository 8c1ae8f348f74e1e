use life_domain::World;
use life_engine::Options;

use super::*;
use crate::fixtures::{Record, glider, logger};
use crate::ports::{MockCancellation, MockConsole, MockPatternStore, MockProgress};

/// A glider at generation 10, and a world around it that goes wrong as a test chooses.
struct Scene {
    request: RunRequest,
    options: Options,
    medium: Result<Medium, OutputError>,
    printing: Result<(), OutputError>,
    /// The answers to the first saves. Later ones succeed.
    save_failures: Vec<OutputError>,
    cancelled_after_reports: usize,
}

#[derive(Debug)]
struct Outcome {
    result: Result<(), RunError>,
    printed: Vec<u32>,
    told: Vec<u32>,
    saved: Vec<String>,
}

fn generation_in(report: &str) -> u32 {
    report.split(' ').nth(1).unwrap().parse().unwrap()
}

impl Scene {
    fn new(generations: u32, every: Option<u32>, output: Option<&str>) -> Self {
        let output = output.map(|name| match name {
            "-" => Output { destination: Destination::StandardOutput, format: None },
            path => Output::file(path),
        });
        Self {
            request: RunRequest {
                goal: Goal::After(generations.into()),
                every: every.map(BigUint::from),
                style: Style::Words,
                output,
                metadata: Metadata { name: Some("Glider".into()), ..Metadata::default() },
                name: "glider".into(),
            },
            options: Options::default(),
            medium: Ok(Medium::File),
            printing: Ok(()),
            save_failures: Vec::new(),
            cancelled_after_reports: usize::MAX,
        }
    }

    fn run(self) -> Outcome {
        let (printed, told, saved) = (Record::new(), Record::new(), Record::new());
        let mut console = MockConsole::new();
        let record = printed.clone();
        console.expect_print().returning(move |text| {
            record.push(generation_in(text));
            self.printing.clone()
        });
        let record = told.clone();
        console.expect_tell().returning(move |text| record.push(generation_in(text)));

        let mut store = MockPatternStore::new();
        store.expect_check().return_const(self.medium);
        let (record, mut failures) = (saved.clone(), self.save_failures.into_iter());
        store.expect_save().returning(move |document, output| {
            assert_eq!(document.metadata.name.as_deref(), Some("Glider"));
            failures.next().map_or(Ok(()), Err)?;
            record.push(format!("{} at {}", output.destination, document.world.generation));
            Ok(Vec::new())
        });

        let mut cancellation = MockCancellation::new();
        let (record, reports) = (printed.clone(), self.cancelled_after_reports);
        cancellation.expect_is_cancelled().returning(move || record.items().len() >= reports);

        let mut progress = MockProgress::new();
        progress.expect_begin().times(..=1).return_const(());
        progress.expect_reached().return_const(());
        progress.expect_end().times(..=1).return_const(());

        let save = Save { store: &store, logger: &logger() };
        let world = World { generation: 10u8.into(), ..glider() };
        let result =
            Run { save, console: &console, progress: &progress, cancellation: &cancellation }
                .run(&mut Simulation::new(world, self.options), &self.request);
        Outcome { result, printed: printed.items(), told: told.items(), saved: saved.items() }
    }
}

impl Outcome {
    fn unfinished(&self) -> &Unfinished {
        match &self.result {
            Err(RunError::Unfinished(unfinished)) => unfinished,
            other => panic!("the run ended with {other:?}"),
        }
    }
}

#[test]
fn reports_come_at_the_start_every_interval_and_the_end_each_once() {
    let printed = |generations, every| Scene::new(generations, every, None).run().printed;
    assert_eq!(printed(7, None), [17]);
    assert_eq!(printed(7, Some(3)), [10, 13, 16, 17]);
    assert_eq!(printed(6, Some(3)), [10, 13, 16]);
    assert_eq!(printed(0, Some(3)), [10]);
}

#[test]
fn until_is_absolute_and_cannot_go_back() {
    let until = |end: u8| {
        let mut scene = Scene::new(0, None, None);
        scene.request.goal = Goal::Until(end.into());
        scene.run()
    };
    assert_eq!(until(12).printed, [12]);
    assert_eq!(until(10).printed, [10]);
    assert_eq!(until(9).result, Err(RunError::AlreadyPast { start: 10u8.into(), end: 9u8.into() }));
}

#[test]
fn reports_make_way_for_a_pattern_on_standard_output() {
    let outcome = Scene::new(4, None, Some("-")).run();
    assert_eq!((outcome.printed, outcome.told), (vec![], vec![14]));
    assert_eq!(outcome.saved, ["standard output at 14"]);
}

#[test]
fn a_bad_output_path_is_reported_before_the_run() {
    let refusal = OutputError::Failed("no such folder".into());
    let scene = Scene { medium: Err(refusal.clone()), ..Scene::new(4, Some(1), Some("out")) };
    let outcome = scene.run();
    assert_eq!((outcome.result, outcome.printed), (Err(refusal.into()), vec![]));
}

#[test]
fn a_closed_pipe_ends_the_run_unless_a_file_is_owed() {
    let run = |output| {
        let scene = Scene { printing: Err(OutputError::Closed), ..Scene::new(9, Some(1), output) };
        let outcome = scene.run();
        assert_eq!((outcome.result, outcome.printed), (Err(OutputError::Closed.into()), vec![10]));
        outcome.saved
    };
    assert_eq!(run(None), [""; 0]);
    assert_eq!(run(Some("out")), ["out at 19"]);
}

#[test]
fn an_interrupted_run_is_kept_beside_its_output_or_under_the_patterns_name() {
    let check = |output, medium, partial: &str| {
        let scene = Scene::new(9, Some(2), output);
        let outcome = Scene { cancelled_after_reports: 3, medium: Ok(medium), ..scene }.run();
        let expected = Unfinished {
            cause: Halt::Cancelled.into(),
            reached: 14u8.into(),
            end: 19u8.into(),
            partial: Some(Ok(partial.into())),
        };
        assert_eq!(outcome.unfinished(), &expected);
        assert_eq!(outcome.saved, [format!("{partial} at 14")]);
    };
    check(Some("out.rle"), Medium::File, "out.rle.partial.mc");
    check(Some("device"), Medium::Stream, "glider.partial.mc");
    check(None, Medium::File, "glider.partial.mc");
}

#[test]
fn a_run_that_never_started_leaves_no_file_unasked() {
    let options = Options { max_memory: 0, ..Options::default() };
    let outcome = Scene { options, ..Scene::new(4, None, None) }.run();
    assert_eq!(outcome.unfinished().cause, Halt::OutOfMemory.into());
    assert_eq!(outcome.unfinished().partial, None);
}

#[test]
fn a_result_that_cannot_be_saved_is_kept_as_a_macrocell() {
    for failure in [OutputError::Unsuitable("too large".into()), OutputError::Interrupted] {
        let save_failures = vec![failure.clone()];
        let outcome = Scene { save_failures, ..Scene::new(4, None, Some("out")) }.run();
        assert_eq!(outcome.unfinished().cause, failure.into());
        assert_eq!(outcome.saved, ["out.partial.mc at 14"]);
    }
}

#[test]
fn a_partial_file_that_cannot_be_written_is_not_claimed() {
    let full = OutputError::Failed("the disk is full".into());
    let save_failures = vec![full.clone(), full.clone()];
    let outcome = Scene { save_failures, ..Scene::new(4, None, Some("out")) }.run();
    assert_eq!(outcome.unfinished().partial, Some(Err(full)));
}
