//! Predecessors and searches, as another program would use them.

use std::ops::ControlFlow;
use std::time::Duration;

use game_of_life::{Ancestry, Builder, ErrorKind, Pattern, PredecessorSearch, Run, Search};

fn parsed(text: &str) -> Pattern {
    text.parse().unwrap()
}

fn in_rule(rule: &str, text: &str) -> Pattern {
    Builder::default().rule(rule).unwrap().parse(text).unwrap()
}

fn names(search: &Search) -> Vec<String> {
    let mut names = Vec::new();
    let take = |find: Pattern| {
        names.push(find.identify(9).unwrap().name().unwrap().to_owned());
        ControlFlow::Continue(())
    };
    search.each(&Run::default(), take).unwrap();
    names.sort();
    names
}

#[test]
fn the_smallest_grandparent_becomes_the_pattern_where_it_lies() {
    let (block, run) = (parsed("2o$2o!").moved(-70, 9).unwrap(), Run::default());
    let search = PredecessorSearch::default().generations(2).margin(1).smallest(true);
    let Ok(Ancestry::Found { pattern, is_minimal }) = block.predecessor(&search, &run) else {
        panic!("no predecessor");
    };
    assert_eq!((pattern.population(), is_minimal), (3.into(), true));
    assert_eq!(pattern.advanced(2, &run).unwrap(), block);
}

#[test]
fn a_narrow_margin_is_told_from_a_garden_of_eden() {
    let ancestry = |pattern: Pattern| {
        pattern.predecessor(&PredecessorSearch::default().margin(0), &Run::default()).unwrap()
    };
    assert_eq!(ancestry(parsed("o!")), Ancestry::None);
    assert_eq!(ancestry(in_rule("B/S", "o!")), Ancestry::GardenOfEden);
}

#[test]
fn each_setting_narrows_the_finds() {
    let still = Search::new(3, 3, 1).unwrap();
    assert_eq!(names(&still), ["block", "boat", "ship", "tub"]);
    assert_eq!(names(&still.clone().max_population(4)), ["block", "tub"]);
    assert_eq!(names(&still.clone().symmetry("D8").unwrap()), ["tub"]);
    assert_eq!(names(&still.clone().containing(&parsed("o!")).unwrap()), ["block"]);
    assert_eq!(still.rule("B2/S").unwrap().first(&Run::default()).unwrap(), None);
    assert_eq!(names(&Search::new(4, 4, 4).unwrap().movement(1, 1)), ["glider"]);
}

#[test]
fn the_cells_to_contain_bring_their_rule() {
    let search = Search::new(3, 3, 1).unwrap().containing(&in_rule("B/S0", "o!")).unwrap();
    let find = search.max_population(1).first(&Run::default()).unwrap();
    assert_eq!(find, Some(in_rule("B/S0", "$bo!")));
}

#[test]
fn a_search_that_ends_early_says_why() {
    let (board, hard) = (Builder::default().soup(30, 30, 0.4, 1).unwrap(), Search::new(20, 20, 19));
    for (run, time, kind) in [
        (Run::default(), Duration::ZERO, ErrorKind::TimedOut),
        (Run::default().cancel_when(|| true), Duration::MAX, ErrorKind::Cancelled),
        (Run::default().max_memory(9), Duration::MAX, ErrorKind::TooLarge),
    ] {
        let backwards = board.predecessor(&PredecessorSearch::default().timeout(time), &run);
        assert_eq!(backwards.unwrap_err().kind(), kind);
        assert_eq!(hard.clone().unwrap().timeout(time).first(&run).unwrap_err().kind(), kind);
    }
}

#[test]
fn a_faulty_request_is_refused() {
    let (search, run) = (|| Search::new(3, 3, 1).unwrap(), Run::default());
    for refused in [
        Search::new(0, 3, 1).err(),
        Search::new(3, 3, 0).err(),
        search().symmetry("D9").err(),
        search().rule("B3/S23:T9,9").err(),
        search().rule("/2/3").unwrap().first(&run).err(),
        search().containing(&parsed("4o!")).err(),
        parsed("o!").predecessor(&PredecessorSearch::default().generations(0), &run).err(),
        in_rule("B0/S", "o!").predecessor(&PredecessorSearch::default(), &run).err(),
    ] {
        assert_eq!(refused.unwrap().kind(), ErrorKind::InvalidInput);
    }
}
