//! The chooser among made-up engines, whose work only moves a clock on.

use std::sync::{Arc, Mutex};

use life_domain::drawings::GLIDER;
use life_domain::{Bounds, Position, Rule};

use super::*;
use crate::offer::roughly;
use crate::stepper::Activity;

#[derive(Default)]
struct Record {
    seconds: f64,
    generation: usize,
    /// Each engine that was given the cells.
    turns: Vec<&'static str>,
}

#[derive(Clone)]
struct MadeUp {
    name: &'static str,
    /// Both by the generation. The second is the seconds that a generation really takes.
    expects: fn(usize) -> Cost,
    takes: fn(usize) -> Result<f64, Halt>,
    record: Arc<Mutex<Record>>,
    cells: Pattern,
}

impl Offer for MadeUp {
    fn expect(&self, _: &Outlook) -> Cost {
        (self.expects)(self.record.lock().unwrap().generation)
    }

    fn start(&self, _: u64) -> Result<Box<dyn Stepper>, Halt> {
        Ok(Box::new(self.clone()))
    }
}

impl Stepper for MadeUp {
    fn load(&mut self, pattern: &Pattern) -> Result<(), Halt> {
        self.record.lock().unwrap().turns.push(self.name);
        self.cells = pattern.clone();
        Ok(())
    }

    fn step(&mut self, most: &BigUint, _: Phase) -> Result<BigUint, Halt> {
        let (mut record, generations) = (self.record.lock().unwrap(), at_most(most, 10));
        record.seconds += (self.takes)(record.generation)? * roughly(generations);
        record.generation += generations;
        Ok(generations.into())
    }

    fn activity(&mut self, _: Phase) -> Activity {
        let cells = Activity::of(&self.cells);
        let age = roughly(self.record.lock().unwrap().generation);
        let filling = Activity { occupied: age * age, changing: age };
        if self.name == "filling" { filling } else { cells }
    }

    fn pattern(&mut self) -> Pattern {
        self.cells.clone()
    }
}

type Engine = (&'static str, fn(usize) -> Cost, fn(usize) -> Result<f64, Halt>);

const STEADY: Engine = ("steady", |_| Cost::Seconds(1e-4), |_| Ok(1e-4));

fn run_on(cells: &Pattern, engines: &[Engine], generations: usize) -> (Result<(), Halt>, Record) {
    let record = Arc::new(Mutex::new(Record::default()));
    let offers = engines.iter().map(|&(name, expects, takes)| {
        let (record, cells) = (record.clone(), Pattern::default());
        (name, Box::new(MadeUp { name, expects, takes, record, cells }) as _)
    });
    let time = record.clone();
    let clock = Box::new(move || time.lock().unwrap().seconds);
    let mut chooser = Chooser::new(offers, 1 << 30, Tuning::SHIPPED, clock);
    let (mut outcome, mut left) = (chooser.load(cells), BigUint::from(generations));
    while outcome.is_ok() && left != BigUint::ZERO {
        outcome = chooser.step(&left, Rule::life().first_phase()).map(|done| left -= done);
    }
    assert_eq!(chooser.pattern(), *cells);
    let record = std::mem::take(&mut *record.lock().unwrap());
    (outcome, record)
}

fn run(engines: &[Engine], generations: usize) -> Record {
    let (outcome, record) = run_on(&Pattern::drawn(GLIDER), engines, generations);
    assert_eq!((outcome, record.generation), (Ok(()), generations));
    record
}

#[test]
fn the_cells_move_soon_after_another_engine_has_become_cheaper() {
    let calming: Engine = (
        "calming",
        |generation| Cost::Seconds(if generation < 1000 { 1e-3 } else { 1e-6 }),
        |generation| Ok(if generation < 1000 { 1e-3 } else { 1e-6 }),
    );
    let record = run(&[calming, STEADY], 10_000);
    assert_eq!(record.turns, ["steady", "calming"]);
    assert!(record.seconds < 0.17, "{}", record.seconds);
}

#[test]
fn they_stay_if_too_little_is_left_to_repay_the_move() {
    let square = Pattern::filled(&Bounds::new(Position::default(), 4096u16, 4096u16));
    let later: Engine =
        ("later", |it| Cost::Seconds(if it == 0 { 1.0 } else { 1e-6 }), |_| Ok(1e-6));
    assert_eq!(run_on(&square, &[later, STEADY], 400).1.turns, ["steady"]);
    assert_eq!(run_on(&square, &[later, STEADY], 4000).1.turns, ["steady", "later"]);
}

#[test]
fn an_engine_that_expects_too_much_of_itself_is_found_out_once() {
    let hopeful: Engine =
        ("hopeful", |it| Cost::Seconds(if it < 100 { 1.0 } else { 1e-6 }), |_| Ok(1e-3));
    assert_eq!(run(&[hopeful, STEADY], 100_000).turns, ["steady", "hopeful", "steady"]);
}

#[test]
fn a_trial_goes_on_for_as_long_as_it_keeps_ahead() {
    let takes = |generation| Ok(if generation < 50_000 { 1e-6 } else { 1e-2 });
    let leaping: Engine = ("leaping", |_| Cost::Unknown { share: 0.125 }, takes);
    assert_eq!(run(&[STEADY, leaping], 50_000).turns, ["steady", "leaping"]);
    assert_eq!(run(&[STEADY, leaping], 50_100).turns[..3], ["steady", "leaping", "steady"]);
}

#[test]
fn lost_trials_take_a_small_share_of_a_run() {
    let slow: Engine = ("slow", |_| Cost::Unknown { share: 0.125 }, |_| Ok(1e-2));
    let record = run(&[STEADY, slow], 1_000_000);
    assert!(record.turns.len() > 8 && record.seconds < 115.0, "{}", record.seconds);
}

#[test]
fn a_likely_engine_goes_first_and_a_hopeless_one_never() {
    let likely: Engine = ("likely", |_| Cost::Unknown { share: 0.25 }, |_| Ok(1e-6));
    let hopeless: Engine = ("hopeless", |_| Cost::Unknown { share: 0.0 }, |_| Ok(1e-6));
    assert_eq!(run(&[STEADY, likely], 10_000).turns, ["likely"]);
    assert_eq!(run(&[STEADY, hopeless], 10_000).turns, ["steady"]);
}

#[test]
fn so_does_one_that_would_spare_a_long_run_a_large_move() {
    let square = Pattern::filled(&Bounds::new(Position::default(), 4096u16, 4096u16));
    let leaping: Engine = ("leaping", |_| Cost::Unknown { share: 0.125 }, |_| Ok(1e-6));
    assert_eq!(run_on(&square, &[STEADY, leaping], 200_000).1.turns, ["leaping"]);
    assert_eq!(run_on(&square, &[STEADY, leaping], 20_000).1.turns, ["steady", "leaping"]);
}

/// Moving a spacefiller takes as long as all its generations so far.
#[test]
fn a_pattern_that_grows_gets_a_trial_for_what_it_will_cost() {
    let filling: Engine = ("filling", |_| Cost::Seconds(1e-6), |it| Ok(1e-9 * roughly(it)));
    let leaping: Engine = ("leaping", |_| Cost::Unknown { share: 0.125 }, |_| Ok(1e-9));
    assert_eq!(run(&[filling, leaping], 30_000).turns, ["filling", "leaping"]);
}

#[test]
fn one_slow_slice_does_not_let_a_slower_engine_keep_the_cells() {
    let held_up: Engine =
        ("held up", |_| Cost::Seconds(1e-6), |it| Ok(if it == 500 { 1e-3 } else { 1e-6 }));
    let slow: Engine = ("slow", |_| Cost::Unknown { share: 0.125 }, |_| Ok(1e-4));
    let record = run(&[held_up, slow], 100_000);
    assert!(record.seconds < 0.2, "{}", record.seconds);
}

#[test]
fn another_engine_takes_over_from_one_that_fails() {
    let takes = |generation| if generation < 500 { Ok(1e-6) } else { Err(Halt::OutOfMemory) };
    let small: Engine = ("small", |_| Cost::Seconds(1e-6), takes);
    assert_eq!(run(&[small, STEADY], 510).turns[..2], ["small", "steady"]);
    let (outcome, record) = run_on(&Pattern::drawn(GLIDER), &[small, small], 1000);
    assert_eq!((outcome, record.generation), (Err(Halt::OutOfMemory), 500));
}
