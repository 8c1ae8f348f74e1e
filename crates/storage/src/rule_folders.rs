//! Where rule files are kept.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

use directories::{BaseDirs, ProjectDirs};
use life_domain::printable::inline;
use life_domain::rule::{RuleError, RuleSpec};
use life_formats::{ReadOptions, RuleFolders, RuleSearch, StoredRule};

/// Many times the largest rule file that Golly comes with.
const MAX_RULE_FILE_BYTES: u64 = 64 << 20;

const VARIABLE: &str = "LIFE_RULES";

/// One folder that is near at hand, and then those where rules are installed.
#[derive(Debug)]
struct Folders {
    near: PathBuf,
    listed: Vec<PathBuf>,
    own: Option<PathBuf>,
    gollys: Vec<PathBuf>,
}

/// `options`, with the rule files that a pattern at `path` may name. One that has no path finds
/// those of the current folder.
#[must_use]
pub fn with_rule_folders(options: &ReadOptions, path: Option<&Path>) -> ReadOptions {
    let folders = Folders::near(path.and_then(Path::parent).unwrap_or(Path::new("")));
    ReadOptions { rule_folders: Some(Arc::new(folders)), ..options.clone() }
}

/// Reads a rule as a user gives it: in a notation, by name, or as the path of a `.rule` file.
/// Any of them may end in a grid's suffix.
///
/// # Errors
/// When it is no rule, or its file is missing or broken.
pub fn parse_rule(text: &str, max_memory: u64) -> Result<RuleSpec, RuleError> {
    let end = text.to_ascii_lowercase().rfind(".rule").map(|start| start + ".rule".len());
    let parts = end.map(|end| text.split_at(end));
    let Some((path, suffix)) = parts.filter(|(_, rest)| rest.is_empty() || rest.starts_with(':'))
    else {
        let folders = Folders::near(Path::new(""));
        return RuleSearch { enclosed: None, folders: Some(&folders), max_memory }.parse(text);
    };
    let path = Path::new(path);
    let folders = Folders::near(path.parent().unwrap_or(path));
    let stored = read(path, false).map_err(RuleError::File)?;
    let search = RuleSearch { enclosed: None, folders: Some(&folders), max_memory };
    let rule = search.parse_file(stored)?.into();
    let topology = (!suffix.is_empty()).then(|| suffix.parse()).transpose()?;
    Ok(RuleSpec { rule, topology })
}

impl Folders {
    fn near(near: &Path) -> Self {
        let listed = env::var_os(VARIABLE).unwrap_or_default();
        let users = BaseDirs::new().into_iter().flat_map(|user| {
            [user.home_dir().join(".golly/Rules"), user.data_dir().join("Golly/Rules")]
        });
        let shared = ["/usr/local/share/golly/Rules", "/usr/share/golly/Rules"].map(PathBuf::from);
        Self {
            near: if near.as_os_str().is_empty() { ".".into() } else { near.into() },
            listed: env::split_paths(&listed).filter(|it| !it.as_os_str().is_empty()).collect(),
            own: ProjectDirs::from("", "", "life").map(|life| life.data_dir().join("rules")),
            gollys: users.chain(shared).collect(),
        }
    }
}

impl RuleFolders for Folders {
    fn files(&self, name: &str) -> Result<Vec<StoredRule>, String> {
        let installed = self.listed.iter().chain(&self.own).chain(&self.gollys);
        let folders = [(&self.near, false)].into_iter().chain(installed.map(|it| (it, true)));
        let paths = folders.map(|(folder, is_installed)| (folder.join(name), is_installed));
        // Reading a pipe of that name would never end.
        let files = paths.filter(|(path, _)| path.is_file());
        files.map(|(path, is_installed)| read(&path, is_installed)).collect()
    }

    fn places(&self) -> Vec<String> {
        let listing = |folders: &[PathBuf]| match folders {
            [] => "none".into(),
            _ => folders.iter().map(inline).collect::<Vec<_>>().join(", "),
        };
        let gollys: Vec<_> = self.gollys.iter().filter(|it| it.is_dir()).cloned().collect();
        let near = if self.near == Path::new(".") {
            "the current folder".into()
        } else {
            inline(&self.near)
        };
        let mut places = vec![
            format!("in {near}"),
            format!("in the folders of {VARIABLE} ({})", listing(&self.listed)),
        ];
        places.extend(self.own.iter().map(|own| format!("in {}", inline(own))));
        places.push(format!("in Golly's folders ({})", listing(&gollys)));
        places
    }
}

fn read(path: &Path, is_installed: bool) -> Result<StoredRule, String> {
    let mut bytes = Vec::new();
    let file = fs::File::open(path);
    let read = file.and_then(|file| file.take(MAX_RULE_FILE_BYTES + 1).read_to_end(&mut bytes));
    let read = read.and_then(|length| match length as u64 {
        ..=MAX_RULE_FILE_BYTES => Ok(()),
        _ => Err(io::Error::other(format!("it is over {} MiB", MAX_RULE_FILE_BYTES >> 20))),
    });
    read.map_err(|error| format!("cannot read the rule file {}: {error}", inline(path)))?;
    Ok(StoredRule { path: inline(path), bytes, is_installed })
}
