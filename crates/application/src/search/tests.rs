use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::*;
use crate::fixtures::{Record, monitor, size};
use crate::ports::{MockCancellation, MockPatternList, MockPatternStore, MockPatternStreams};

/// Lists them to a file, and gives the number of finds that were told and of those in the file.
fn list(
    is_cancelled_by_a_find: bool,
    told: &Result<(), OutputError>,
) -> (Result<Verdict, SearchFailure>, [usize; 2]) {
    let (mut store, mut streams) = (MockPatternStore::new(), MockPatternStreams::new());
    let (mut list, added, has_found) =
        (MockPatternList::new(), Record::new(), Arc::new(AtomicBool::new(false)));
    let (record, finds) = (added.clone(), has_found.clone());
    store.expect_check().return_const(Ok(Medium::File));
    list.expect_add().returning(move |_| {
        finds.store(true, Ordering::Relaxed);
        record.push(());
        Ok(())
    });
    list.expect_finish().once().return_const(Ok(()));
    streams.expect_save_each().return_once(|_| Ok(Box::new(list)));
    let mut cancellation = MockCancellation::new();
    cancellation
        .expect_is_cancelled()
        .returning(move || is_cancelled_by_a_find && has_found.load(Ordering::Relaxed));
    let limits = Limits { threads: NonZeroUsize::MIN, max_memory: u64::MAX, timeout: None };
    let request = SearchRequest { limits, output: Some(Output::file("all.rle")) };
    let (save, mut count) = (Save { store: &store }, 0);
    let search = Search { save, streams: &streams, monitor: monitor(cancellation) };
    let verdict = search.periodic(&PeriodicSearch::new(size(3, 3)), true, &request, &mut |_| {
        count += 1;
        told.clone()
    });
    (verdict.map(|answer| answer.verdict), [count, added.items().len()])
}

#[test]
fn a_list_has_the_block_the_tub_the_boat_and_the_ship() {
    assert_eq!(list(false, &Ok(())), (Ok(Verdict::Found), [4, 4]));
}

#[test]
fn a_list_is_saved_however_the_search_ends() {
    assert_eq!(list(true, &Ok(())), (Ok(Verdict::Unknown), [1, 1]));
    assert_eq!(list(false, &Err(OutputError::Closed)), (Err(OutputError::Closed.into()), [1, 1]));
}
