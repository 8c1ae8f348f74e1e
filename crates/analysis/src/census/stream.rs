//! Soups that somebody else makes, of which only a few are in memory at a time.
//!
//! They are read on a thread of their own, so that a census can stop while its stream is silent.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use life_domain::{Observer, Phase, Rule, Topology, World};
use life_objects::Cells;
use sha2::{Digest, Sha256};

use super::{Census, Indices, NoThread, Root};

const MAX_CELLS: usize = 1 << 16;

/// The soups that are read ahead.
const BACKLOG: usize = 32;

/// A thread takes soups until it has this many, or this many cells, or has waited this long.
const SOUPS_AT_ONCE: usize = 64;
const CELLS_AT_ONCE: usize = 1 << 14;
const PATIENCE: Duration = Duration::from_millis(50);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StreamError {
    #[error("{0}")]
    Unreadable(String),
    #[error("the stream holds no soup to search")]
    Empty,
    #[error("soup {0} is on a grid, and a census runs on the plane")]
    Grid(u64),
    #[error("soup {0} has more than {MAX_CELLS} cells, or is more than 2^35 across")]
    TooLarge(u64),
    #[error("soup {index} is in the rule {rule}, and the census in another")]
    Rule { index: u64, rule: String },
    #[error("the stream does not begin with the soups that the census has counted")]
    Other,
}

pub(super) struct Soup {
    pub cells: Cells,
    pub phase: Phase,
    pub digest: u64,
}

/// Nothing stands for the end.
type Message = Result<Option<(Rule, Soup)>, StreamError>;

/// A stream whose first soup has come.
pub struct Stream {
    /// That of the first soup.
    pub rule: Rule,
    /// Drawn from that soup, so that the same stream always gets the same.
    pub root: Root,
    first: Option<Soup>,
    rest: Receiver<Message>,
}

impl Stream {
    /// Calls `open` on another thread, and waits for a soup. There is no stream if it is cancelled.
    ///
    /// # Errors
    /// When there is no first soup, or it does not suit a census.
    pub fn open<
        E: From<NoThread> + From<StreamError>,
        I: Iterator<Item = Result<World, String>>,
    >(
        open: impl FnOnce() -> I + Send + 'static,
        observer: &dyn Observer,
    ) -> Result<Option<Self>, E> {
        let (sender, rest) = mpsc::sync_channel(BACKLOG);
        let read = move || {
            let soups = (0..).zip(open()).map(|(index, world)| soup(index, world).map(Some));
            soups.chain([Ok(None)]).try_for_each(|message| sender.send(message).ok())
        };
        thread::Builder::new().spawn(read).map_err(NoThread::from)?;
        while !observer.is_cancelled() {
            if let Some(message) = receive(&rest) {
                let (rule, first) = message?.ok_or(StreamError::Empty)?;
                let root = Root::drawn(first.digest);
                return Ok(Some(Self { rule, root, first: Some(first), rest }));
            }
        }
        Ok(None)
    }
}

fn soup(index: u64, world: Result<World, String>) -> Result<(Rule, Soup), StreamError> {
    let world = world.map_err(StreamError::Unreadable)?.seen_through_marks();
    if world.topology != Topology::Plane {
        return Err(StreamError::Grid(index));
    }
    let corner = world.pattern.bounds().map(|bounds| bounds.corner).unwrap_or_default();
    let cells = Cells::listed(&world.pattern, &corner).filter(|cells| cells.len() <= MAX_CELLS);
    let (cells, phase) = (cells.ok_or(StreamError::TooLarge(index))?, world.phase());
    let mut hash = Sha256::new_with_prefix(index.to_le_bytes());
    hash.update((phase.index() as u64).to_le_bytes());
    for (at, cell) in cells.with_states() {
        hash.update([at.x, at.y << 8 | i64::from(cell.0)].map(i64::to_le_bytes).as_flattened());
    }
    let digest = u64::from_le_bytes(hash.finalize().as_chunks().0[0]);
    Ok((world.rule, Soup { cells, phase, digest }))
}

/// Nothing if the stream stays silent for a while.
fn receive(messages: &Receiver<Message>) -> Option<Message> {
    match messages.recv_timeout(PATIENCE) {
        Ok(message) => Some(message),
        Err(RecvTimeoutError::Timeout) => None,
        Err(RecvTimeoutError::Disconnected) => {
            Some(Err(StreamError::Unreadable("the stream broke off".into())))
        }
    }
}

/// Hands out those soups of a stream that a census lacks, and checks that the others are its own.
pub struct Feed {
    reader: Mutex<Reader>,
    is_confirmed: AtomicBool,
}

struct Reader {
    stream: Stream,
    /// That of the next soup.
    index: u64,
    wanted: Range<u64>,
    done: Indices,
    /// How many of those are still to come, and the sum of their digests.
    unseen: u64,
    digest: u64,
    outcome: Option<Result<(), StreamError>>,
}

impl Feed {
    /// For a census whose only root is this one.
    #[must_use]
    pub fn new(stream: Stream, wanted: Range<u64>, census: &Census, root: &Root) -> Self {
        let (done, digest) = (census.roots[root].done.clone(), census.digest);
        let unseen = done.count();
        let reader = Reader { stream, index: 0, wanted, done, unseen, digest, outcome: None };
        Self { reader: reader.into(), is_confirmed: (unseen == 0).into() }
    }

    /// Whether all the soups that the census had have come again. Until then it must not be saved.
    pub fn is_confirmed(&self) -> bool {
        self.is_confirmed.load(Ordering::Relaxed)
    }

    /// How the stream ended, if it has.
    pub fn outcome(&self) -> Option<Result<(), StreamError>> {
        self.reader.lock().unwrap_or_else(PoisonError::into_inner).outcome.clone()
    }

    /// The index of a soup, and some soups from it on. They are none if the stream is silent.
    pub(super) fn next(&self) -> Option<(u64, Vec<Soup>)> {
        let mut reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        if reader.outcome.is_some() {
            return None;
        }
        let (first, mut soups) = (reader.index, Vec::new());
        reader.outcome = reader.read(&mut soups).map(|ends| ends.then_some(())).transpose();
        self.is_confirmed.store(reader.unseen == 0 && reader.digest == 0, Ordering::Relaxed);
        Some((first, soups))
    }
}

impl Reader {
    fn is_due(&self) -> bool {
        self.index >= self.wanted.start && !self.done.contains(self.index)
    }

    /// Reads some soups that are all due, or all not. Says whether they are the last.
    fn read(&mut self, soups: &mut Vec<Soup>) -> Result<bool, StreamError> {
        let (are_due, mut cells) = (self.is_due(), 0);
        for _ in 0..SOUPS_AT_ONCE {
            let soup = match self.stream.first.take() {
                Some(first) => Some(first),
                None if self.index == self.wanted.end => None,
                None if cells > CELLS_AT_ONCE || self.is_due() != are_due => break,
                None => match receive(&self.stream.rest) {
                    Some(message) => message?.map(|it| self.checked(it)).transpose()?,
                    None => break,
                },
            };
            let Some(soup) = soup else {
                return if self.unseen == 0 { Ok(true) } else { Err(StreamError::Other) };
            };
            if are_due {
                cells += soup.cells.len();
                soups.push(soup);
            } else if self.done.contains(self.index) {
                (self.unseen, self.digest) =
                    (self.unseen - 1, self.digest.wrapping_sub(soup.digest));
                if self.unseen == 0 && self.digest != 0 {
                    return Err(StreamError::Other);
                }
            }
            self.index += 1;
        }
        Ok(false)
    }

    fn checked(&self, (rule, soup): (Rule, Soup)) -> Result<Soup, StreamError> {
        let fault = || StreamError::Rule { index: self.index, rule: rule.to_string() };
        (rule == self.stream.rule).then_some(soup).ok_or_else(fault)
    }
}
