use life_domain::World;
use life_engine::Options;

use super::*;
use crate::fixtures::{Record, glider};
use crate::ports::{
    Destination, MockCancellation, MockPartialStore, MockPatternStore, MockProgress, MockReporter,
};

/// A glider at generation 10, and a world around it that goes wrong as a test chooses.
struct RunSetup {
    request: RunRequest,
    options: Options,
    medium: Result<Medium, OutputError>,
    printing: Result<(), OutputError>,
    saving: Result<(), OutputError>,
    saving_partial: Result<(), OutputError>,
    cancelled_after_reports: usize,
}

#[derive(Debug)]
struct RunEffects {
    result: Result<Finished, RunError>,
    printed: Vec<u32>,
    saved: Vec<String>,
}

fn partial() -> Partial {
    Partial { path: "partial".into(), earlier: None }
}

impl RunSetup {
    fn new(generations: u32, every: Option<u32>, output: Option<&str>) -> Self {
        let output = output.map(|name| match name {
            "-" => Output { destination: Destination::StandardOutput, format: None },
            path => Output::file(path),
        });
        Self {
            request: RunRequest {
                goal: Goal::After(generations.into()),
                every: every.map(BigUint::from),
                counts_states: false,
                output,
                metadata: Metadata { name: Some("Glider".into()), ..Metadata::default() },
            },
            options: Options::default(),
            medium: Ok(Medium::File),
            printing: Ok(()),
            saving: Ok(()),
            saving_partial: Ok(()),
            cancelled_after_reports: usize::MAX,
        }
    }

    fn run(self) -> RunEffects {
        let (printed, saved) = (Record::new(), Record::new());
        let (mut reporter, record) = (MockReporter::new(), printed.clone());
        reporter.expect_report().returning(move |report| {
            record.push(report.generation.try_into().unwrap());
            self.printing.clone()
        });
        reporter.expect_flush().return_const(Ok(()));

        let mut store = MockPatternStore::new();
        store.expect_check().return_const(self.medium);
        let record = saved.clone();
        store.expect_save().returning(move |document, output| {
            assert_eq!(document.metadata.name.as_deref(), Some("Glider"));
            self.saving.clone()?;
            record.push(format!("{} at {}", output.destination, document.world.generation));
            Ok(Vec::new())
        });

        let (mut partials, record) = (MockPartialStore::new(), saved.clone());
        partials.expect_save_run().returning(move |document, output| {
            self.saving_partial.clone()?;
            let name = output.map_or("no file".into(), |path| path.display().to_string());
            record.push(format!("partial for {name} at {}", document.world.generation));
            Ok(partial())
        });

        let mut cancellation = MockCancellation::new();
        let (record, reports) = (printed.clone(), self.cancelled_after_reports);
        cancellation.expect_is_cancelled().returning(move || record.items().len() >= reports);

        let mut progress = MockProgress::new();
        progress.expect_begin().times(..=1).return_const(());
        progress.expect_reached().return_const(());
        progress.expect_end().times(..=1).return_const(());

        let monitor = Monitor { progress: &progress, cancellation: &cancellation };
        let save = Save { store: &store };
        let world = World { generation: 10u8.into(), ..glider() };
        let result = Run { save, partials: &partials, monitor }.run(
            &mut Simulation::new(world, self.options),
            &self.request,
            &mut reporter,
        );
        RunEffects { result, printed: printed.items(), saved: saved.items() }
    }
}

impl RunEffects {
    fn unfinished(&self) -> &Unfinished {
        match &self.result {
            Err(RunError::Unfinished(unfinished)) => unfinished,
            other => panic!("the run ended with {other:?}"),
        }
    }
}

#[test]
fn reports_come_at_the_start_every_interval_and_the_end_each_once() {
    let printed = |generations, every| RunSetup::new(generations, every, None).run().printed;
    assert_eq!(printed(7, None), [17]);
    assert_eq!(printed(7, Some(3)), [10, 13, 16, 17]);
    assert_eq!(printed(6, Some(3)), [10, 13, 16]);
    assert_eq!(printed(0, Some(3)), [10]);
}

#[test]
fn until_is_absolute_and_cannot_go_back() {
    let until = |end: u8| {
        let mut setup = RunSetup::new(0, None, None);
        setup.request.goal = Goal::Until(end.into());
        setup.run()
    };
    assert_eq!(until(12).printed, [12]);
    assert_eq!(until(10).printed, [10]);
    assert_eq!(until(9).result, Err(RunError::AlreadyPast { start: 10u8.into(), end: 9u8.into() }));
}

#[test]
fn a_bad_output_path_is_reported_before_the_run() {
    let refusal = OutputError::Failed("no such folder".into());
    let setup = RunSetup { medium: Err(refusal.clone()), ..RunSetup::new(4, Some(1), Some("out")) };
    let effects = setup.run();
    assert_eq!((effects.result, effects.printed), (Err(refusal.into()), vec![]));
}

#[test]
fn a_closed_pipe_ends_the_run_unless_a_file_is_owed() {
    let run = |output| {
        let setup =
            RunSetup { printing: Err(OutputError::Closed), ..RunSetup::new(9, Some(1), output) };
        let effects = setup.run();
        assert_eq!(effects.printed, [10]);
        (effects.result.map(|it| it.unheard), effects.saved)
    };
    assert_eq!(run(None), (Err(OutputError::Closed.into()), vec![]));
    assert_eq!(run(Some("out")), (Ok(Some(OutputError::Closed)), vec!["out at 19".into()]));
}

#[test]
fn an_interrupted_run_is_kept_with_the_name_of_its_output_if_that_is_a_file() {
    let check = |output, medium, kept_for: &str| {
        let setup = RunSetup::new(9, Some(2), output);
        let effects = RunSetup { cancelled_after_reports: 3, medium: Ok(medium), ..setup }.run();
        let expected = Unfinished {
            cause: Halt::Cancelled.into(),
            reached: 14u8.into(),
            end: 19u8.into(),
            partial: Some(Ok(partial())),
        };
        assert_eq!(effects.unfinished(), &expected);
        assert_eq!(effects.saved, [format!("partial for {kept_for} at 14")]);
    };
    check(Some("out.rle"), Medium::File, "out.rle");
    check(Some("device"), Medium::Stream, "no file");
    check(None, Medium::File, "no file");
}

#[test]
fn a_run_that_never_started_leaves_no_file_unasked() {
    let options = Options { max_memory: 0, ..Options::default() };
    let effects = RunSetup { options, ..RunSetup::new(4, None, None) }.run();
    assert_eq!(effects.unfinished().cause, Halt::OutOfMemory.into());
    assert_eq!(effects.unfinished().partial, None);
}

#[test]
fn a_result_that_cannot_be_saved_is_kept_in_a_partial_file() {
    for failure in [OutputError::unsuitable("too large"), OutputError::Interrupted] {
        let saving = Err(failure.clone());
        let effects = RunSetup { saving, ..RunSetup::new(4, None, Some("out")) }.run();
        assert_eq!(effects.unfinished().cause, failure.into());
        assert_eq!(effects.saved, ["partial for out at 14"]);
    }
}

#[test]
fn a_partial_file_that_cannot_be_written_is_not_claimed() {
    let full = OutputError::Failed("the disk is full".into());
    let (saving, saving_partial) = (Err(full.clone()), Err(full.clone()));
    let effects = RunSetup { saving, saving_partial, ..RunSetup::new(4, None, Some("out")) }.run();
    assert_eq!(effects.unfinished().partial, Some(Err(full)));
}
