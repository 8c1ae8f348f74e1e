//! A search for ships as bytes.
//!
//! The first line is `life ships state 1`. Records follow, each with its length and its XXH3 hash in
//! eight bytes each, least first, and then its content in postcard's encoding. They hold the search
//! in words, a [`Snapshot`], and then any finds that were made after it. A last find that is cut
//! short is ignored, as the search makes it again.
//!
//! A saved search depends on the order of the stages, the indices of rows, the marks and the hash
//! of a state. To change any of those is to change the format.

use std::borrow::Cow;
use std::sync::Arc;

use life_domain::Coordinates;
use life_domain::printable::excerpt;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::frontier::{Frontier, Knowledge};
use super::lane::Lane;
use super::schedule::Marks;
use super::strip::Row;
use super::tree::{Node, Task};
use crate::limits::SearchError;

const TITLE: &str = "life ships state ";
const VERSION: &str = "1";

/// Live cells as x and y, row by row.
pub type Cells = Vec<(i64, i64)>;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnusableState {
    #[error("it is not a saved search for ships")]
    Foreign,
    #[error("it is a saved search of format {0}, and this release reads format {VERSION}")]
    Version(String),
    #[error("it is a saved search that has been damaged")]
    Damaged,
    #[error("it holds another search ({0})")]
    Another(String),
    #[error(transparent)]
    Search(#[from] SearchError),
}

#[derive(Deserialize)]
pub struct Snapshot {
    pub position: (usize, usize),
    pub longest: Cells,
    pub finds: Vec<Cells>,
    pub lane: Option<SavedLane<'static, Knowledge>>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedLane<'a, K> {
    knowledge: K,
    /// Each after its parent.
    nodes: Vec<SavedNode<'a>>,
    /// Their nodes, cursors and priorities.
    tasks: Vec<(usize, Cow<'a, [Row]>, usize)>,
}

#[derive(Serialize, Deserialize)]
struct SavedNode<'a> {
    parent: Option<usize>,
    rows: Cow<'a, [Row]>,
    end: usize,
    marks: Marks,
    state: u128,
}

impl<'a> SavedLane<'a, &'a Knowledge> {
    fn of(frontier: &'a Frontier) -> Self {
        let (mut nodes, mut tasks) = (Vec::new(), Vec::with_capacity(frontier.waiting()));
        let mut numbers = FxHashMap::<*const Node, usize>::default();
        for task in frontier.tasks() {
            let is_new = |&node: &&Node| !numbers.contains_key(&std::ptr::from_ref(node));
            for node in task.node.lineage().take_while(is_new).collect::<Vec<_>>().into_iter().rev()
            {
                let parent = node.parent.as_ref().map(|parent| numbers[&Arc::as_ptr(parent)]);
                let Node { end, marks, state, .. } = *node;
                numbers.insert(node, nodes.len());
                nodes.push(SavedNode {
                    parent,
                    rows: Cow::Borrowed(&node.rows),
                    end,
                    marks,
                    state,
                });
            }
            tasks.push((numbers[&Arc::as_ptr(&task.node)], Cow::from(&task.cursor), task.priority));
        }
        Self { knowledge: &frontier.knowledge, nodes, tasks }
    }
}

impl SavedLane<'_, Knowledge> {
    pub fn frontier(self, lane: Arc<Lane>, memory: usize) -> Result<Frontier, UnusableState> {
        let mut nodes: Vec<Arc<Node>> = Vec::with_capacity(self.nodes.len());
        let numbered =
            |nodes: &[Arc<Node>], number| nodes.get(number).cloned().ok_or(UnusableState::Damaged);
        for SavedNode { parent, rows, end, marks, state } in self.nodes {
            let parent = parent.map(|number: usize| numbered(&nodes, number)).transpose()?;
            nodes.push(Arc::new(Node { parent, rows: rows.into(), end, marks, state }));
        }
        let bytes = nodes.iter().map(|node| node.bytes()).sum();
        if bytes > memory + memory / 8 {
            return Err(SearchError::TooLarge.into());
        }
        let task = |(number, cursor, priority): (usize, Cow<[Row]>, usize)| {
            Ok(Task { node: numbered(&nodes, number)?, cursor: cursor.into_owned(), priority })
        };
        let tasks = self.tasks.into_iter().map(task).collect::<Result<Vec<_>, UnusableState>>()?;
        Ok(Frontier::restored(lane, self.knowledge, tasks, bytes, memory))
    }
}

pub fn write(
    identity: &str,
    position: (usize, usize),
    longest: &Cells,
    finds: &[Cells],
    frontier: Option<&Frontier>,
) -> Vec<u8> {
    let start = with_record(format!("{TITLE}{VERSION}\n").into_bytes(), &identity);
    with_record(start, &(position, longest, finds, frontier.map(SavedLane::of)))
}

pub fn write_find(cells: &Cells) -> Vec<u8> {
    with_record(Vec::new(), cells)
}

fn with_record(mut bytes: Vec<u8>, content: &impl Serialize) -> Vec<u8> {
    let start = bytes.len() + 16;
    bytes.resize(start, 0);
    let mut bytes = postcard::to_extend(content, bytes).expect("every length is known");
    let head = [(bytes.len() - start) as u64, xxh3_64(&bytes[start..])].map(u64::to_le_bytes);
    bytes[start - 16..start].copy_from_slice(head.as_flattened());
    bytes
}

pub fn read(bytes: &[u8], identity: &str) -> Result<Snapshot, UnusableState> {
    let rest = bytes.strip_prefix(TITLE.as_bytes()).ok_or(UnusableState::Foreign)?;
    let end = rest.iter().position(|&byte| byte == b'\n').ok_or(UnusableState::Damaged)?;
    let (version, mut rest) = (String::from_utf8_lossy(&rest[..end]), &rest[end + 1..]);
    if version != VERSION {
        return Err(UnusableState::Version(excerpt(&version)));
    }
    let saved: String = record(&mut rest).ok_or(UnusableState::Damaged)?;
    if saved != identity {
        return Err(UnusableState::Another(saved));
    }
    let mut snapshot: Snapshot = record(&mut rest).ok_or(UnusableState::Damaged)?;
    snapshot.finds.extend(std::iter::from_fn(|| record::<Cells>(&mut rest)));
    Ok(snapshot)
}

fn record<T: DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (hash, rest) = rest.split_first_chunk()?;
    let (content, rest) = rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
    *bytes = rest;
    (xxh3_64(content) == u64::from_le_bytes(*hash)).then(|| postcard::from_bytes(content).ok())?
}

/// Tells one set of cells from another.
pub fn digest(mut cells: Vec<Coordinates>) -> u64 {
    cells.sort_unstable_by_key(|at| (at.y, at.x));
    xxh3_64(&write_find(&cells.into_iter().map(|at| (at.x, at.y)).collect()))
}
