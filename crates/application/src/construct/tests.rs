use std::num::NonZeroUsize;
use std::time::Duration;

use life_construction::{Collide, Synthesize};
use life_domain::{Pattern, Unobserved, World};

use super::*;
use crate::fixtures::{cancellation, glider, monitor};
use crate::ports::{Medium, MockPatternList, MockPatternStore, MockPatternStreams, Output};
use crate::save::Save;

const LIMITS: Limits = Limits { threads: NonZeroUsize::MIN, max_memory: 1 << 30, timeout: None };

fn block() -> World {
    World::of(Pattern::drawn("## ##"))
}

/// Lists how a glider meets a block, to a file that must get so many finds and then be finished.
fn list(written: usize, told: &Result<(), OutputError>) -> Result<Verdict, SearchFailure> {
    let (mut store, mut streams) = (MockPatternStore::new(), MockPatternStreams::new());
    let mut list = MockPatternList::new();
    store.expect_check().return_const(Ok(Medium::File));
    list.expect_add().times(written).return_const(Ok(()));
    list.expect_finish().once().return_const(Ok(()));
    streams.expect_save_each().return_once(|_| Ok(Box::new(list)));
    let (save, monitor) = (Save { store: &store }, monitor(cancellation(false)));
    let collide = Collide::new(vec![glider(), block()]);
    let request = SearchRequest { limits: LIMITS, output: Some(Output::file("all.rle")) };
    let search = Search { save, streams: &streams, monitor };
    search.construct(&Construction::Collide(collide), &request, &mut |_, _| told.clone())
}

#[test]
fn a_list_is_saved_however_the_search_ends() {
    assert_eq!(list(6, &Ok(())), Ok(Verdict::Found));
    assert_eq!(list(1, &Err(OutputError::Closed)), Err(OutputError::Closed.into()));
}

#[test]
fn a_search_that_runs_out_of_time_has_no_answer() {
    let ending = |max_ships, timeout| {
        let synthesize =
            Construction::Synthesize(Synthesize { max_ships, ..Synthesize::new(block()) });
        seek(&synthesize, Limits { timeout, ..LIMITS }, &Unobserved, &mut |_, _| {
            ControlFlow::Break(())
        })
        .unwrap()
        .ending
    };
    assert_eq!(ending(1, None), Ending::Complete);
    assert_eq!(ending(2, None), Ending::Enough);
    assert_eq!(ending(2, Some(Duration::ZERO)), Ending::Unfinished);
}
