//! Drafts in the browser's storage. A tab owns its draft, and writes no other.
//!
//! The draft is kept twice. One copy is in the tab's own storage, which a reload finds whatever
//! other tabs have done. The other is in the storage that all tabs share, for a later visit, under
//! a key that is new each time the page loads. A tab that goes on with a shared draft removes that
//! once its own is there, and the owner, if it is still open, then writes it again.

use life_editor::Draft;
use serde::{Deserialize, Serialize};

/// Keys are stored data. A shared one goes on with an address's hash and an id, and a tab's own
/// with the hash alone.
const PREFIX: &str = "life.draft.2.";

/// The first form: one draft for each address, written as a link.
const FIRST_PREFIX: &str = "life.draft.1.";

/// In place of the hash, for work that comes back only when it is asked for.
const ASIDE: &str = "aside";

/// Texts by key, as a browser keeps them.
pub trait Store {
    fn keys(&self) -> Vec<String>;
    fn get(&self, key: &str) -> Option<String>;
    /// Says whether the browser allows it, and has room.
    fn set(&self, key: &str, text: &str) -> bool;
    fn remove(&self, key: &str);
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Kept {
    /// Of the shared copy.
    key: String,
    /// Milliseconds since 1970, or 0 if that is not known.
    pub written: u64,
    pub draft: Draft,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Damaged;

pub struct Drafts<S> {
    own: S,
    shared: S,
    /// The hash of the address's fragment. Work on one link is not brought back on another.
    address: String,
    new_id: fn() -> u64,
    /// Where this tab writes in the shared storage.
    key: String,
    /// The last draft, whichever tab wrote it.
    last: Option<Kept>,
    /// When this tab last wrote in the shared storage.
    written: Option<u64>,
    /// What the tab's own storage is still to be given.
    own_text: Option<String>,
}

impl<S: Store> Drafts<S> {
    pub fn new(own: S, shared: S, fragment: &str, new_id: fn() -> u64) -> Self {
        let mixed = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        let fnv_1a = fragment.bytes().fold(0xcbf2_9ce4_8422_2325, mixed);
        let address = format!("{fnv_1a:016x}");
        Self {
            own,
            shared,
            key: key(&address, new_id()),
            address,
            new_id,
            last: None,
            written: None,
            own_text: None,
        }
    }

    /// The tab's own draft or, in a new tab, the latest for this address.
    ///
    /// # Errors
    /// When that cannot be read.
    pub fn find(&mut self) -> Result<Option<&Draft>, Damaged> {
        let found = match self.own.get(&self.own_key()) {
            Some(text) => serde_json::from_str(&text).map_err(|_| Damaged),
            None => self.latest(),
        };
        let found = found.map(|kept| self.last = kept);
        self.write_own();
        found.map(|()| self.last())
    }

    #[must_use]
    pub fn last(&self) -> Option<&Draft> {
        self.last.as_ref().map(|kept| &kept.draft)
    }

    /// One that is damaged is set aside, so that it is mentioned only once.
    fn latest(&self) -> Result<Option<Kept>, Damaged> {
        let mut all = self.all();
        all.retain(|(key, _)| key.split('.').nth(3) == Some(&self.address));
        if let Some((damaged, _)) = all.iter().find(|(_, kept)| kept.is_none()) {
            let text = self.shared.get(damaged).unwrap_or_default();
            self.replace(damaged, &key(ASIDE, (self.new_id)()), &text);
            return Err(Damaged);
        }
        Ok(all.into_iter().next().and_then(|(_, kept)| kept))
    }

    /// Says whether it will outlast the tab. Only a change is written, so that a tab which has
    /// just been opened takes nothing from another.
    pub fn keep(&mut self, draft: Draft, now: u64) -> bool {
        if self.last.as_ref().is_some_and(|last| last.draft == draft && self.is_shared(last)) {
            return true;
        }
        let kept = Kept { key: self.key.clone(), written: now, draft };
        let text = text(&kept);
        let before = self.last.replace(kept).filter(|last| self.is_shared(last));
        let old_key = before.as_ref().map_or(&self.key, |it| &it.key);
        self.written = self.replace(old_key, &self.key, &text).then_some(now);
        self.own_text = Some(text);
        self.written.is_some()
    }

    #[must_use]
    pub fn owes_own_copy(&self) -> bool {
        self.own_text.is_some()
    }

    /// Due after [`keep`](Self::keep). Apart, neither write of a large draft holds the page for long.
    pub fn keep_own_copy(&mut self) {
        self.own_text.take().inspect(|text| _ = self.set_own(text));
    }

    /// For a tab whose edits have all been taken back.
    pub fn forget(&mut self) {
        if self.last.take().is_some() {
            self.shared.remove(&self.key);
            self.write_own();
        }
    }

    /// Leaves the draft among the earlier work, and begins another.
    pub fn set_aside(&mut self) {
        if let Some(last) = self.last.take() {
            let old = if self.is_shared(&last) { last.key.clone() } else { self.key.clone() };
            let aside = Kept { key: key(ASIDE, (self.new_id)()), ..last };
            self.replace(&old, &aside.key, &text(&aside));
            self.write_own();
        }
        self.key = key(&self.address, (self.new_id)());
    }

    /// Sets the draft aside, and makes another the one that a reload finds. Says whether it could.
    pub fn go_on_with(&mut self, key: &str) -> bool {
        let Some(kept) = self.read(key).filter(|it| self.set_own(&text(it))) else { return false };
        self.set_aside();
        self.last = Some(kept);
        self.write_own()
    }

    /// The drafts of other tabs and visits by key, the latest first. A damaged one is absent.
    #[must_use]
    pub fn others(&self) -> Vec<(String, Option<Kept>)> {
        let mut all = self.all();
        all.retain(|(key, _)| self.last.as_ref().is_none_or(|last| last.key != *key));
        all
    }

    pub fn delete(&self, key: &str) {
        self.shared.remove(key);
    }

    fn all(&self) -> Vec<(String, Option<Kept>)> {
        let is_draft = |key: &String| key.starts_with(PREFIX) || key.starts_with(FIRST_PREFIX);
        let keys = self.shared.keys().into_iter().filter(is_draft);
        let mut all: Vec<_> = keys.map(|key| (key.clone(), self.read(&key))).collect();
        all.sort_by_key(|(_, kept)| std::cmp::Reverse(kept.as_ref().map(|kept| kept.written)));
        all
    }

    fn read(&self, key: &str) -> Option<Kept> {
        let text = self.shared.get(key)?;
        if key.starts_with(FIRST_PREFIX) {
            return Some(Kept { key: key.into(), written: 0, draft: Draft::of_link(&text)? });
        }
        serde_json::from_str(&text).ok()
    }

    /// Whether the shared copy is there, and its owner has not changed it since.
    fn is_shared(&self, kept: &Kept) -> bool {
        // No other tab writes under this one's key, which saves reading megabytes back.
        if kept.key == self.key && self.written == Some(kept.written) {
            return self.shared.keys().contains(&self.key);
        }
        self.read(&kept.key).is_some_and(|it| it.written == kept.written && it.draft == kept.draft)
    }

    /// The old text goes first, since there may be room for only one. It is put back on failure.
    fn replace(&self, old_key: &str, key: &str, text: &str) -> bool {
        let old = (old_key != key).then(|| self.shared.get(old_key)).flatten();
        old.as_ref().inspect(|_| self.shared.remove(old_key));
        let is_written = self.shared.set(key, text);
        if let Some(old) = old.filter(|_| !is_written) {
            self.shared.set(old_key, &old);
        }
        is_written
    }

    fn own_key(&self) -> String {
        format!("{PREFIX}{}", self.address)
    }

    /// Having no draft is written too, or a reload would take another tab's.
    fn write_own(&mut self) -> bool {
        self.own_text = None;
        self.set_own(&text(&self.last))
    }

    /// The tab's copies for other addresses give way, and so does an older one for this. Without its
    /// own copy, a reload finds the shared one.
    fn set_own(&self, text: &str) -> bool {
        self.own.set(&self.own_key(), text) || {
            let copies = self.own.keys().into_iter().filter(|key| key.starts_with(PREFIX));
            copies.for_each(|key| self.own.remove(&key));
            self.own.set(&self.own_key(), text)
        }
    }
}

fn key(address: &str, id: u64) -> String {
    format!("{PREFIX}{address}.{id:016x}")
}

fn text(kept: &impl Serialize) -> String {
    serde_json::to_string(kept).unwrap_or_default()
}
