use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use life_domain::Unobserved;

use super::*;
use crate::ports::{MockSearchStore, MockStateFile};

type Bytes = Arc<Mutex<Vec<u8>>>;

fn store(bytes: &Bytes) -> MockSearchStore {
    let (mut store, mut file) = (MockSearchStore::new(), MockStateFile::new());
    let [loaded, replaced, appended] = [(); 3].map(|()| bytes.clone());
    file.expect_load().returning(move |_| Ok(loaded.lock().unwrap().clone()));
    file.expect_replace().returning(move |new| {
        *replaced.lock().unwrap() = new.to_vec();
        Ok(())
    });
    file.expect_append().returning(move |more| {
        appended.lock().unwrap().extend(more);
        Ok(())
    });
    store.expect_claim_state().return_once(|_| Ok(Box::new(file)));
    store
}

/// Hears of so many new ships, and fails on the next. Gives the earlier ships and the new ones.
fn hear(speed: &str, bytes: &Bytes, count: usize) -> (SearchFailure, [Vec<World>; 2]) {
    let mut ships = [Vec::new(), Vec::new()];
    let search = ShipSearch::new(speed.parse().unwrap());
    let request = ShipRequest { search, state: Some("hunt".into()) };
    let limits = Limits { threads: NonZeroUsize::MIN, max_memory: 1 << 26, timeout: None };
    let listener = &mut |news| {
        match news {
            News::Earlier(earlier) => ships[0] = earlier,
            News::Found(_) if ships[1].len() == count => return Err(OutputError::Closed),
            News::Found(ship) => ships[1].push(*ship),
            News::Status(_) => {}
        }
        Ok(ControlFlow::Continue(()))
    };
    let seek = SeekShips { store: &store(bytes) };
    (seek.run(&request, limits, &Unobserved, listener).unwrap_err(), ships)
}

#[test]
fn a_ship_that_was_heard_is_not_repeated_and_one_that_was_not_is_not_lost() {
    let (_, [_, all]) = hear("2c/4", &Bytes::default(), 4);
    let bytes = Bytes::default();
    assert_eq!(hear("2c/4", &bytes, 2).1, [&[], &all[..2]]);
    assert_eq!(hear("2c/4", &bytes, 2).1, [&all[..2], &all[2..]]);
}

#[test]
fn the_file_of_another_search_is_left_alone() {
    let bytes = Bytes::default();
    hear("2c/4", &bytes, 1);
    let before = bytes.lock().unwrap().clone();
    let message = hear("c/4d", &bytes, 1).0.to_string();
    assert!(message.starts_with("hunt: it holds another search (2c/4 in B3/S23)"), "{message}");
    assert_eq!(*bytes.lock().unwrap(), before);
}
