use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use life_domain::{Coordinates, Pattern, Rule};
use life_search::Symmetry;

use super::*;
use crate::fixtures::{Record, WORDING, logger, monitor, size};
use crate::ports::{Medium, MockCancellation, MockConsole, MockPatternStore};

fn still_lifes() -> PeriodicSearch {
    PeriodicSearch {
        rule: Rule::life(),
        size: size(3, 3),
        period: NonZeroU32::MIN,
        movement: Coordinates::default(),
        symmetry: Symmetry::None,
        with: Pattern::default(),
        max_population: None,
    }
}

/// Lists them to a file and as JSON, and gives the number of lines and of patterns in the file.
fn list(
    is_cancelled_by_a_find: bool,
    printed: Result<(), OutputError>,
) -> (Result<Verdict, SearchFailure>, [usize; 2]) {
    let (mut store, mut console) = (MockPatternStore::new(), MockConsole::new());
    let (lines, saved, has_found) =
        (Record::new(), Record::new(), Arc::new(AtomicBool::new(false)));
    let (to_lines, to_saved, finds) = (lines.clone(), saved.clone(), has_found.clone());
    console.expect_print().returning(move |line| {
        finds.store(true, Ordering::Relaxed);
        to_lines.push(line.to_owned());
        printed.clone()
    });
    store.expect_check().return_const(Ok(Medium::File));
    store.expect_save_all().once().returning(move |documents, _| {
        to_saved.push(documents.len());
        Ok(())
    });
    let mut cancellation = MockCancellation::new();
    cancellation
        .expect_is_cancelled()
        .returning(move || is_cancelled_by_a_find && has_found.load(Ordering::Relaxed));
    let limits = Limits { threads: NonZeroUsize::MIN, max_memory: u64::MAX, timeout: None };
    let request = SearchRequest { limits, style: Style::Json, output: Output::file("all.rle") };
    let save = Save { store: &store, logger: &logger(), wording: WORDING };
    let search = Search { save, console: &console, monitor: monitor(cancellation) };
    (search.periodic(&still_lifes(), true, &request), [lines.items().len(), saved.items()[0]])
}

#[test]
fn a_list_has_the_block_the_tub_the_boat_and_the_ship() {
    assert_eq!(list(false, Ok(())), (Ok(Verdict::Found), [4, 4]));
}

#[test]
fn a_list_is_saved_however_the_search_ends() {
    assert_eq!(list(true, Ok(())), (Ok(Verdict::Unknown), [2, 1]));
    assert_eq!(list(false, Err(OutputError::Closed)), (Err(OutputError::Closed.into()), [1, 1]));
}
