use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use life_analysis::census::{Fill, Settings};
use life_domain::rule::RuleSpec;
use life_domain::{Pattern, Rule, World};

use super::*;
use crate::fixtures::{Record, census, monitor, unread};
use crate::ports::{MockCancellation, MockCensusFile, MockCensusStore, MockSleeper};

/// A search of `k_reference`, and a world around it that goes wrong as a test chooses.
struct CensusSetup {
    request: CensusRequest,
    medium: Medium,
    earlier: Result<Option<Census>, UnreadCensus>,
    /// The answers to the first saves. Later ones succeed.
    answers: Vec<Result<(), OutputError>>,
    cancelled_after_asking: u64,
    /// Passes at every second reading of the clock, so that a save takes no time.
    tick: Duration,
}

struct CensusEffects {
    result: Result<(), CensusError>,
    saved: Vec<Census>,
    long_lived: Vec<(Seed, u64)>,
}

fn rule(text: &str) -> Rule {
    text.parse::<RuleSpec>().unwrap().rule
}

fn first(root: &str, index: u64) -> Seed {
    Seed { root: root.parse().unwrap(), index }
}

impl CensusSetup {
    fn new(soups: u64) -> Self {
        let request = CensusRequest {
            rule: Some(Rule::life()),
            symmetry: Some(Symmetry::default()),
            size: None,
            density: Some(0.5),
            first: Some(first("k_reference", 0)),
            spare_root: "spare".parse().unwrap(),
            soups,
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

    fn run(self) -> CensusEffects {
        self.run_with(|take, request, to| take.search(request, to, |_| ()).map(|it| it.long_lived))
    }

    /// With soups that are drawn, in place of those of the request's seeds.
    fn run_stream(
        self,
        pictures: &[&str],
        start: Option<u64>,
        soups: Option<u64>,
    ) -> CensusEffects {
        let world = |&picture: &&str| match picture.split_once(':') {
            _ if picture == "?" => Err("no pattern".to_owned()),
            Some((text, picture)) => {
                Ok(World { rule: rule(text), ..World::of(Pattern::drawn(picture)) })
            }
            None => Ok(World::of(Pattern::drawn(picture))),
        };
        let worlds: Vec<_> = pictures.iter().map(world).collect();
        self.run_with(|take, &CensusRequest { options, .. }, to| {
            let request = StreamRequest { root: None, start, soups, options };
            take.search_stream(&request, || worlds.into_iter(), to).map(|_| Vec::new())
        })
    }

    fn run_with(
        self,
        search: impl FnOnce(
            TakeCensus,
            &CensusRequest,
            &Destination,
        ) -> Result<Vec<(Seed, u64)>, CensusError>,
    ) -> CensusEffects {
        let saved = Record::new();
        let mut file = MockCensusFile::new();
        file.expect_medium().return_const(self.medium);
        file.expect_load().once().return_const(self.earlier);
        let (record, mut answers) = (saved.clone(), self.answers.into_iter());
        file.expect_save().returning(move |census| {
            answers.next().unwrap_or(Ok(())).map(|()| record.push(census.clone()))
        });
        let mut store = MockCensusStore::new();
        store.expect_claim().return_once(|_| Ok(Box::new(file)));

        let (mut clock, mut readings) = (MockSleeper::new(), 0..);
        clock.expect_now().returning(move || self.tick * (readings.next().unwrap() / 2));
        let (mut cancellation, asked) = (MockCancellation::new(), AtomicU64::new(0));
        cancellation
            .expect_is_cancelled()
            .returning(move || asked.fetch_add(1, SeqCst) >= self.cancelled_after_asking);

        let take = TakeCensus { store: &store, clock: &clock, monitor: monitor(cancellation) };
        let counted = search(take, &self.request, &Destination::Path("c.tsv".into()));
        let long_lived = counted.as_ref().cloned().unwrap_or_default();
        CensusEffects { result: counted.map(drop), saved: saved.items(), long_lived }
    }

    #[track_caller]
    fn census(self) -> Census {
        let CensusEffects { result, mut saved, .. } = self.run();
        assert_eq!(result, Ok(()));
        saved.pop().unwrap()
    }

    #[track_caller]
    fn assert_refused(self, error: CensusError) {
        let CensusEffects { result, saved, .. } = self.run();
        assert_eq!((result, saved), (Err(error), vec![]));
    }
}

#[test]
fn a_soup_leaves_what_it_leaves_on_catagolue() {
    let finds = [("xp2_7", 4), ("xs4_33", 2), ("xs7_2596", 2), ("xs6_696", 1)];
    assert_eq!(CensusSetup::new(1).census(), census("k_reference", 0..1, &finds));
}

#[test]
fn the_threads_do_not_change_the_census_or_its_highlights() {
    let mut setup = CensusSetup::new(60);
    setup.request.options.threads = NonZeroUsize::new(5).unwrap();
    let (one, five) = (CensusSetup::new(60).run(), setup.run());
    assert_eq!(one.long_lived.len(), 3);
    assert_eq!((one.saved, one.long_lived), (five.saved, five.long_lived));
}

#[test]
fn a_lack_of_memory_means_fewer_threads() {
    let CensusSetup { mut request, .. } = CensusSetup::new(99);
    request.options.threads = NonZeroUsize::new(8).unwrap();
    for (mebibytes, count) in [(1, 1), (200, 3), (4096, 8)] {
        request.options.max_memory = mebibytes << 20;
        let (mut census, root) = (census("a", 0..1, &[]), "a".parse().unwrap());
        census.roots.get_mut(&root).unwrap().requested.end = 99;
        let threads =
            SearchThreads::new(&census, (&root, None), &request.options, &life_domain::Unobserved);
        assert_eq!(threads.count(), count);
    }
}

#[test]
fn an_interrupted_search_resumes_to_the_same_census() {
    let CensusEffects { result, mut saved, .. } =
        CensusSetup { cancelled_after_asking: 4, ..CensusSetup::new(40) }.run();
    let done = saved.last().unwrap().soups();
    assert_eq!(
        result,
        Err(CensusError::Interrupted { done, soups: 40, medium: Some(Medium::File) })
    );
    assert!(done > 0);
    assert_eq!(
        CensusSetup::after(saved.pop().unwrap(), 40).census(),
        CensusSetup::new(40).census()
    );
}

#[test]
fn every_save_on_the_way_can_be_resumed_and_extended() {
    let saved = CensusSetup { tick: Duration::from_secs(1), ..CensusSetup::new(3) }.run().saved;
    assert_eq!(saved.iter().map(Census::soups).collect::<Vec<_>>(), [0, 1, 2, 3, 3]);
    let whole = CensusSetup::new(12).census();
    for census in saved {
        assert_eq!(CensusSetup::after(census, 12).census(), whole);
    }
}

#[test]
fn saves_are_a_second_apart_and_further_on_a_slow_disk() {
    let mut file = MockCensusFile::new();
    file.expect_medium().return_const(Medium::File);
    file.expect_save().times(2).return_const(Ok(()));
    let (mut clock, mut readings) = (MockSleeper::new(), [0, 0, 999, 1000, 1500, 9000].into_iter());
    clock.expect_now().returning(move || Duration::from_millis(readings.next().unwrap()));
    let search = TakeCensus {
        store: &MockCensusStore::new(),
        clock: &clock,
        monitor: monitor(MockCancellation::new()),
    };
    let mut due = Duration::ZERO;
    for _ in 0..4 {
        search.save_if_due(&census("a", 0..1, &[]), &mut file, &mut due).unwrap();
    }
    assert_eq!(due, Duration::from_millis(11_500));
}

#[test]
fn a_stream_gets_one_census_even_if_it_is_cut_short() {
    let setup =
        CensusSetup { medium: Medium::Stream, cancelled_after_asking: 3, ..CensusSetup::new(40) };
    let CensusEffects { result, saved, .. } = setup.run();
    assert_eq!(saved.iter().map(Census::soups).collect::<Vec<_>>(), [2]);
    assert_eq!(
        result,
        Err(CensusError::Interrupted { done: 2, soups: 40, medium: Some(Medium::Stream) })
    );
}

#[test]
fn a_save_that_a_signal_abandons_is_made_again() {
    let setup =
        CensusSetup { answers: vec![Err(OutputError::Interrupted); 2], ..CensusSetup::new(2) };
    assert_eq!(setup.census().soups(), 2);
}

#[test]
fn a_full_disk_stops_the_search() {
    let full = OutputError::Failed("full".into());
    let answers = vec![Ok(()), Err(full.clone())];
    let mut setup = CensusSetup { answers, ..CensusSetup::new(u64::MAX) };
    setup.tick = Duration::from_secs(1);
    assert_eq!(setup.run().result, Err(full.into()));
}

#[test]
fn without_a_root_the_files_serves_and_then_the_spare() {
    let mut setup = CensusSetup::after(census("old", 5..7, &[]), 3);
    setup.request.first = None;
    assert_eq!(setup.census().roots, census("old", 5..8, &[]).roots);

    let mut setup = CensusSetup::new(1);
    setup.request.first = None;
    assert_eq!(setup.census().roots, census("spare", 0..1, &[]).roots);
}

#[test]
fn a_file_with_other_settings_is_left_alone() {
    let same = || census("k_reference", 0..5, &[]);
    let mut merged = same();
    merged.absorb(census("other", 0..5, &[]));
    let fill = Fill::new(None, Some(0.3)).unwrap();
    let highlife = rule("B36/S23");
    for (earlier, difference) in [
        (merged, Difference::SeveralRoots),
        (
            Census {
                settings: Settings { rule: rule("B2/S34H"), ..Settings::default() },
                ..same()
            },
            Difference::Lattice,
        ),
        (
            Census { settings: Settings { rule: highlife, ..Settings::default() }, ..same() },
            Difference::Rule("B36/S23".into()),
        ),
        (
            Census { settings: Settings { fill, ..Settings::default() }, ..same() },
            Difference::Fill(fill),
        ),
        (
            Census {
                settings: Settings { symmetry: "D8_1".parse().unwrap(), ..Settings::default() },
                ..same()
            },
            Difference::Symmetry("D8_1".parse().unwrap()),
        ),
        (census("other", 0..5, &[]), Difference::Root("other".parse().unwrap())),
        (census("k_reference", 2..5, &[]), Difference::Start(2)),
        (census("k_reference", 0..6, &[]), Difference::Soups(6)),
    ] {
        CensusSetup::after(earlier, 5).assert_refused(CensusError::OtherSettings(difference));
    }
    CensusSetup { earlier: Err(unread("no census")), ..CensusSetup::new(5) }
        .assert_refused(CensusError::Unreadable(unread("no census")));
}

#[test]
fn impossible_searches_do_not_start() {
    let mut setup = CensusSetup::new(5);
    setup.request.rule = Some(rule("B2/S"));
    setup.assert_refused(Explodes.into());

    let mut setup = CensusSetup::new(5);
    setup.request.first = Some(first("a", u64::MAX - 4));
    setup.assert_refused(CensusError::TooManySoups);
}

#[test]
fn hexagons_have_no_quarter_turn() {
    let (mut setup, symmetry) = (CensusSetup::new(5), "C4_1".parse().unwrap());
    (setup.request.rule, setup.request.symmetry) = (Some(rule("B2/S34H")), Some(symmetry));
    setup.assert_refused(CensusError::Symmetry { symmetry, lattice: Lattice::Hexagonal });
}

#[test]
fn a_census_in_memory_is_the_same_and_looks_through_marks() {
    let request = CensusRequest { rule: Some(rule("LifeHistory")), ..CensusSetup::new(5).request };
    assert_eq!(count(&request, &life_domain::Unobserved), Ok(CensusSetup::new(5).census()));
}

#[test]
fn a_signal_stops_the_ranking_of_a_census_that_is_saved() {
    let asked_in_the_search = (1..100_000).find(|&asked| {
        let setup = CensusSetup { cancelled_after_asking: asked, ..CensusSetup::new(1) };
        setup.run().saved.last().is_some_and(|census| census.soups() == 1)
    });
    let setup =
        CensusSetup { cancelled_after_asking: asked_in_the_search.unwrap(), ..CensusSetup::new(1) };
    assert_eq!(setup.run().result, Err(OutputError::Interrupted.into()));
}

const STREAM: [&str; 5] = ["## #.", "###", "#", ".#. ..# ###", "####"];

fn counted(setup: CensusSetup, start: Option<u64>, soups: Option<u64>) -> Census {
    let CensusEffects { result, mut saved, .. } = setup.run_stream(&STREAM, start, soups);
    assert_eq!(result, Ok(()));
    saved.pop().unwrap()
}

#[test]
fn a_stream_is_counted_whole_or_in_shards_and_its_samples_are_indices() {
    let whole = counted(CensusSetup::new(0), None, None);
    let sample = |code: &str| whole.sample_text(&whole.finds[code].sample);
    assert_eq!(["xs4_33", "xp2_7", "xq4_153", "xs6_696"].map(sample), ["0", "1", "3", "4"]);
    let mut shards = counted(CensusSetup::new(0), None, Some(1));
    assert_eq!(counted(CensusSetup::after(shards.clone(), 0), None, None), whole);
    shards.absorb(counted(CensusSetup::new(0), Some(3), Some(99)));
    assert_eq!(counted(CensusSetup::after(shards, 0), None, None), whole);
}

#[test]
fn another_stream_does_not_resume_a_census() {
    let earlier = || CensusSetup::after(counted(CensusSetup::new(0), None, Some(3)), 0);
    for other in [&["## #.", "###", "##", "###"][..], &STREAM[..2]] {
        let CensusEffects { result, saved, .. } = earlier().run_stream(other, None, None);
        assert_eq!((result, saved), (Err(StreamError::Other.into()), vec![]));
    }
    let mut seeds = CensusSetup { request: CensusSetup::new(5).request, ..earlier() };
    seeds.request.symmetry = None;
    seeds.assert_refused(CensusError::OtherSettings(Difference::Symmetry(Symmetry::STREAM)));
}

#[test]
fn the_soups_before_a_faulty_one_are_kept() {
    for (pictures, fault, kept) in [
        (&["###", "?", "###"][..], StreamError::Unreadable("no pattern".into()), Some(1)),
        (&["###", "#", "B2/S:##"], StreamError::Rule { index: 2, rule: "B2/S".into() }, Some(2)),
        (&[], StreamError::Empty, None),
    ] {
        let CensusEffects { result, saved, .. } =
            CensusSetup::new(0).run_stream(pictures, None, None);
        assert_eq!((result, saved.last().map(Census::soups)), (Err(fault.into()), kept));
    }
}
