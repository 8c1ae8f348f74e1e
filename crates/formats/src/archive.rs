//! The one pattern in a zip archive, and the rule files beside it.

use std::io::{Cursor, Read};
use std::sync::Arc;

use zip::ZipArchive;
use zip::result::ZipError;

use crate::error::{Fault, clipped};
use crate::gzip::UnpackedSize;
use crate::syntax::fields::is_among;
use crate::{RuleFolders, StoredRule};

/// A file with one of these is a pattern, even a damaged one.
const PATTERN_EXTENSIONS: [&str; 9] =
    ["rle", "mc", "cells", "lif", "life", "l", "mcl", "pbm", "gz"];

/// A file with one of these is none, whatever it quotes.
const OTHER_EXTENSIONS: [&str; 11] =
    ["html", "htm", "md", "xml", "rels", "pdf", "png", "gif", "jpg", "lua", "py"];

const RULE_EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

const NOTES: [&str; 3] = ["readme", "license", "licence"];

/// Any other file is read to see whether it is a pattern, if it is this small, and if there are no
/// more than a message lists.
const MAX_TRIED_BYTES: u64 = 1 << 20;
const MAX_LISTED: usize = 20;

type Archive = ZipArchive<Cursor<Vec<u8>>>;

pub struct Unpacked {
    pub name: String,
    pub bytes: Vec<u8>,
    pub rules: ArchivedRules,
}

/// The rule files of an archive, which come before those of any folder.
#[derive(Debug, Default)]
pub struct ArchivedRules {
    files: Vec<(String, Vec<u8>)>,
    pub folders: Option<Arc<dyn RuleFolders>>,
}

impl RuleFolders for ArchivedRules {
    fn files(&self, name: &str) -> Result<Vec<StoredRule>, String> {
        let own = self.files.iter().filter(|(path, _)| file_name(path) == name);
        let own = own.map(|(path, bytes)| StoredRule {
            path: format!("{} in the zip archive", clipped(path)),
            bytes: bytes.clone(),
            is_installed: false,
        });
        let others = self.folders.as_ref().map_or(Ok(Vec::new()), |it| it.files(name))?;
        Ok(own.chain(others).collect())
    }

    fn places(&self) -> Vec<String> {
        let others = self.folders.iter().flat_map(|folders| folders.places());
        ["in the zip archive".into()].into_iter().chain(others).collect()
    }
}

pub fn is_zip(start: &[u8]) -> bool {
    [b"PK\x03\x04", b"PK\x05\x06"].iter().any(|magic| start.starts_with(*magic))
}

/// Neither the archive, the pattern nor the rule files together may pass `max_bytes`.
pub fn only_pattern(
    input: impl Read,
    max_bytes: u64,
    is_pattern: impl Fn(&[u8]) -> bool,
) -> Result<Unpacked, Fault> {
    let mut archive = ZipArchive::new(Cursor::new(bounded(input, max_bytes)?))?;
    let (mut names, mut rules, mut room) = (Vec::new(), ArchivedRules::default(), max_bytes);
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index)?;
        let name = String::from_utf8_lossy(file.name_raw()).into_owned();
        let (size, is_folder) = (file.size(), file.is_dir());
        drop(file);
        if is_among(&RULE_EXTENSIONS, extension(&name)) {
            let bytes = unpack(&mut archive, index, room)?;
            room -= bytes.len() as u64;
            rules.files.push((name, bytes));
        } else if !is_folder && may_be_pattern(&name) {
            names.push((index, name, size));
        }
    }
    if (2..=MAX_LISTED).contains(&names.len()) {
        names.retain(|(index, name, size)| {
            is_among(&PATTERN_EXTENSIONS, extension(name))
                || *size > MAX_TRIED_BYTES
                || unpack(&mut archive, *index, MAX_TRIED_BYTES)
                    .is_ok_and(|bytes| is_pattern(&bytes))
        });
    }
    match &names[..] {
        [] => Err(Fault::new(
            "this zip archive holds no pattern",
            "If it is a spreadsheet or a document, save it as CSV or plain text.",
        )),
        [(index, name, _)] => {
            let bytes = unpack(&mut archive, *index, max_bytes)?;
            Ok(Unpacked { name: clipped(file_name(name)), bytes, rules })
        }
        _ => {
            let listed: Vec<String> = names
                .iter()
                .take(MAX_LISTED)
                .map(|(_, name, _)| clipped(file_name(name)))
                .collect();
            let more = if names.len() > MAX_LISTED { " and more" } else { "" };
            let problem = format!(
                "this zip archive holds {} patterns: {}{more}",
                names.len(),
                listed.join(", ")
            );
            Err(Fault::new(problem, "Unpack it, and open one of them."))
        }
    }
}

fn may_be_pattern(path: &str) -> bool {
    let name = file_name(path);
    let is_note = NOTES.iter().any(|note| name.to_lowercase().starts_with(note));
    !path.starts_with("__MACOSX")
        && !name.starts_with('.')
        && !is_note
        && !is_among(&OTHER_EXTENSIONS, extension(name))
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

fn extension(name: &str) -> &str {
    name.rsplit_once('.').map_or("", |(_, extension)| extension)
}

fn unpack(archive: &mut Archive, index: usize, max_bytes: u64) -> Result<Vec<u8>, Fault> {
    let file = archive.by_index(index)?;
    if file.size() > max_bytes {
        return Err(too_large(max_bytes));
    }
    let bytes = bounded(file, max_bytes)?;
    UnpackedSize::default().add(&bytes)?;
    Ok(bytes)
}

/// An archive may understate a size, so the bytes are counted too.
fn bounded(input: impl Read, max_bytes: u64) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::new();
    input.take(max_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > max_bytes { Err(too_large(max_bytes)) } else { Ok(bytes) }
}

fn too_large(max_bytes: u64) -> Fault {
    let problem = format!("the zip archive, or a file in it, is over {} MiB", max_bytes >> 20);
    Fault::past_limit(problem, "If it really is that large, unpack it first.")
}

impl From<ZipError> for Fault {
    fn from(error: ZipError) -> Self {
        Self::new(
            format!("the zip archive cannot be unpacked: {error}"),
            "Unpack it with another program, or get a fresh copy.",
        )
    }
}
