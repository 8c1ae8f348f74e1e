use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use life_domain::rule::RuleSpec;

use super::*;
use crate::fixtures::{Record, census, logger, with_projector};
use crate::ports::{MockCancellation, MockCensusFile, MockCensusStore, MockConsole, MockSleeper};

/// A search of `k_reference`, and a world around it that goes wrong as a test chooses.
struct Scene {
    request: SearchRequest,
    medium: Medium,
    earlier: Result<Option<Census>, String>,
    /// The answers to the first saves. Later ones succeed.
    answers: Vec<Result<(), OutputError>>,
    cancelled_after_asking: u64,
    /// Passes at every second reading of the clock, so that a save takes no time.
    tick: Duration,
}

struct Outcome {
    result: Result<(), SearchError>,
    saved: Vec<Census>,
    told: String,
}

fn first(root: &str, index: u64) -> Seed {
    Seed { root: root.parse().unwrap(), index }
}

impl Scene {
    fn new(soups: u64) -> Self {
        let request = SearchRequest {
            rule: Rule::life(),
            symmetry: Symmetry::default(),
            first: Some(first("k_reference", 0)),
            spare_root: "spare".parse().unwrap(),
            soups,
            destination: Destination::Path("c.tsv".into()),
            options: Options::with_threads(NonZeroUsize::MIN),
        };
        Self {
            request,
            medium: Medium::File,
            earlier: Ok(None),
            answers: Vec::new(),
            cancelled_after_asking: u64::MAX,
            tick: Duration::ZERO,
        }
    }

    fn after(earlier: Census, soups: u64) -> Self {
        Self { earlier: Ok(Some(earlier)), ..Self::new(soups) }
    }

    fn run(self) -> Outcome {
        let (saved, told) = (Record::new(), Record::new());
        let mut file = MockCensusFile::new();
        file.expect_medium().return_const(self.medium);
        file.expect_load().once().return_const(self.earlier);
        let (record, mut answers) = (saved.clone(), self.answers.into_iter());
        file.expect_save().returning(move |census| {
            answers.next().unwrap_or(Ok(())).map(|()| record.push(census.clone()))
        });
        let mut store = MockCensusStore::new();
        store.expect_claim().return_once(|_| Ok(Box::new(file)));

        let (mut console, record) = (MockConsole::new(), told.clone());
        console.expect_tell().returning(move |text| record.push(text.to_owned()));
        let (mut clock, mut readings) = (MockSleeper::new(), 0..);
        clock.expect_now().returning(move || self.tick * (readings.next().unwrap() / 2));
        let (mut cancellation, asked) = (MockCancellation::new(), AtomicU64::new(0));
        cancellation
            .expect_is_cancelled()
            .returning(move || asked.fetch_add(1, SeqCst) >= self.cancelled_after_asking);

        let result = with_projector(false, |projector| {
            let search = Search {
                store: &store,
                console: &console,
                logger: &logger(),
                progress: projector.progress,
                clock: &clock,
                cancellation: &cancellation,
            };
            search.search(&self.request)
        });
        Outcome { result, saved: saved.items(), told: told.items().concat() }
    }

    #[track_caller]
    fn census(self) -> Census {
        let Outcome { result, mut saved, .. } = self.run();
        assert_eq!(result, Ok(()));
        saved.pop().unwrap()
    }

    #[track_caller]
    fn assert_refused(self, reason: &str) {
        let Outcome { result, saved, .. } = self.run();
        let message = result.unwrap_err().to_string();
        assert!(message.contains(reason) && saved.is_empty(), "{message}");
    }
}

#[test]
fn a_soup_leaves_what_it_leaves_on_catagolue() {
    let finds = [("xp2_7", 4), ("xs4_33", 2), ("xs7_2596", 2), ("xs6_696", 1)];
    assert_eq!(Scene::new(1).census(), census("k_reference", 0..1, &finds));
}

#[test]
fn the_threads_do_not_change_the_census_or_its_highlights() {
    let mut scene = Scene::new(60);
    scene.request.options.threads = NonZeroUsize::new(5).unwrap();
    let (one, five) = (Scene::new(60).run(), scene.run());
    assert!(one.told.contains("long-lived: k_reference"));
    assert_eq!((one.saved, one.told), (five.saved, five.told));
}

#[test]
fn a_lack_of_memory_means_fewer_threads() {
    let Scene { mut request, .. } = Scene::new(99);
    request.options.threads = NonZeroUsize::new(8).unwrap();
    for (mebibytes, threads) in [(1, 1), (200, 3), (4096, 8)] {
        request.options.max_memory = mebibytes << 20;
        let cancellation = MockCancellation::new();
        let crew = Crew::new(&request, &request.spare_root, &(0..99).into(), &cancellation);
        assert_eq!(crew.threads(), threads);
    }
}

#[test]
fn an_interrupted_search_resumes_to_the_same_census() {
    let Outcome { result, mut saved, .. } =
        Scene { cancelled_after_asking: 4, ..Scene::new(40) }.run();
    assert_eq!(
        result.unwrap_err().to_string(),
        "interrupted after 3 of 40 soups; they are saved in c.tsv, and the same command resumes"
    );
    assert_eq!(Scene::after(saved.pop().unwrap(), 40).census(), Scene::new(40).census());
}

#[test]
fn every_save_on_the_way_can_be_resumed_and_extended() {
    let saved = Scene { tick: Duration::from_secs(1), ..Scene::new(3) }.run().saved;
    assert_eq!(saved.iter().map(Census::soups).collect::<Vec<_>>(), [0, 1, 2, 3, 3]);
    let whole = Scene::new(12).census();
    for census in saved {
        assert_eq!(Scene::after(census, 12).census(), whole);
    }
}

#[test]
fn saves_are_a_second_apart_and_further_on_a_slow_disk() {
    let mut file = MockCensusFile::new();
    file.expect_medium().return_const(Medium::File);
    file.expect_save().times(2).return_const(Ok(()));
    let (mut clock, mut readings) = (MockSleeper::new(), [0, 0, 999, 1000, 1500, 9000].into_iter());
    clock.expect_now().returning(move || Duration::from_millis(readings.next().unwrap()));
    with_projector(false, |projector| {
        let search = Search {
            store: &MockCensusStore::new(),
            console: &MockConsole::new(),
            logger: &logger(),
            progress: projector.progress,
            clock: &clock,
            cancellation: projector.cancellation,
        };
        let mut due = Duration::ZERO;
        for _ in 0..4 {
            search.save_if_due(&census("a", 0..1, &[]), &mut file, &mut due).unwrap();
        }
        assert_eq!(due, Duration::from_millis(11_500));
    });
}

#[test]
fn a_stream_gets_one_census_even_if_it_is_cut_short() {
    let scene = Scene { medium: Medium::Stream, cancelled_after_asking: 3, ..Scene::new(40) };
    let Outcome { result, saved, .. } = scene.run();
    assert_eq!(saved.iter().map(Census::soups).collect::<Vec<_>>(), [2]);
    assert!(result.unwrap_err().to_string().contains("a file that -o names"));
}

#[test]
fn a_save_that_a_signal_abandons_is_made_again() {
    let scene = Scene { answers: vec![Err(OutputError::Interrupted); 2], ..Scene::new(2) };
    assert_eq!(scene.census().soups(), 2);
}

#[test]
fn a_full_disk_stops_the_search() {
    let full = OutputError::Failed("full".into());
    let answers = vec![Ok(()), Err(full.clone())];
    let mut scene = Scene { answers, ..Scene::new(u64::MAX) };
    scene.tick = Duration::from_secs(1);
    assert_eq!(scene.run().result, Err(full.into()));
}

#[test]
fn without_a_root_the_files_serves_and_then_the_spare() {
    let mut scene = Scene::after(census("old", 5..7, &[]), 3);
    scene.request.first = None;
    assert_eq!(scene.census().roots, census("old", 5..8, &[]).roots);

    let mut scene = Scene::new(1);
    scene.request.first = None;
    let Outcome { saved, told, .. } = scene.run();
    assert!(told.starts_with("the root is spare\n"));
    assert_eq!(saved[1].roots, census("spare", 0..1, &[]).roots);
}

#[test]
fn a_file_with_other_settings_is_left_alone() {
    let same = || census("k_reference", 0..5, &[]);
    let mut merged = same();
    merged.absorb(census("other", 0..5, &[]));
    let highlife = "B36/S23".parse::<RuleSpec>().unwrap().rule;
    for (earlier, reason) in [
        (merged, "several roots"),
        (Census { rule: highlife, ..same() }, "--rule B36/S23"),
        (Census { symmetry: "D8_1".parse().unwrap(), ..same() }, "--symmetry D8_1"),
        (census("other", 0..5, &[]), "--root other"),
        (census("k_reference", 2..5, &[]), "--start 2"),
        (census("k_reference", 0..6, &[]), "--soups 6"),
    ] {
        Scene::after(earlier, 5).assert_refused(reason);
    }
    Scene { earlier: Err("no census".into()), ..Scene::new(5) }.assert_refused("no census");
}

#[test]
fn impossible_searches_do_not_start() {
    let mut scene = Scene::new(5);
    scene.request.rule = "B2/S".parse::<RuleSpec>().unwrap().rule;
    scene.assert_refused("keep growing");

    let mut scene = Scene::new(5);
    scene.request.first = Some(first("a", u64::MAX - 4));
    scene.assert_refused("--start and --soups");
}
