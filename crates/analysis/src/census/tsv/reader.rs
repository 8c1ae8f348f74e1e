//! TSV as a census, also after an editor or a spreadsheet has saved it.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use life_domain::limits::MAX_PACKED_BYTES;
use life_domain::{Columns, Lattice, Rows, Size};
use life_formats::RuleSearch;

use super::writer::{COLUMNS, FORMAT, RULE_FILE_MARK, checksum};
use crate::census::{
    Census, Coverage, Fill, Find, Indices, Root, Searcher, Seed, Settings, Symmetry,
};

/// Far more than the longest list of ranges, and soon reached in a file that has no lines.
const MAX_LINE_BYTES: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum TsvError {
    #[error("cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("this is no census, which begins with a line such as '# format: 1'")]
    NoCensus,
    #[error(
        "the census is in format {0}, and this release reads up to format {FORMAT}; use a newer one"
    )]
    Newer(u64),
    #[error("line {line}: the census is damaged: {problem}")]
    Damaged { line: usize, problem: String },
    #[error("the census is cut short before its columns; get a fresh copy")]
    NoTable,
    #[error(
        "the census does not match its checksum: it was cut short or changed; get a fresh copy"
    )]
    Changed,
}

/// # Errors
/// When the text cannot be read, or is not a whole census in a known format.
pub fn read(mut text: impl BufRead) -> Result<Census, TsvError> {
    let (mut section, mut bytes) = (Section::Start, Vec::new());
    for number in 1.. {
        bytes.clear();
        if text.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)? == 0 {
            break;
        }
        for line in String::from_utf8_lossy(&bytes).split('\r') {
            let fields: Vec<_> = line.trim().split('\t').map(unquoted).collect();
            if fields.iter().any(|field| !field.is_empty()) {
                section = section.after(&fields, number)?;
            }
        }
    }
    match section {
        Section::Start => Err(TsvError::NoCensus),
        Section::Header(_) => Err(TsvError::NoTable),
        Section::Table(census, sum) if sum == checksum(&census) => Ok(census),
        Section::Table(..) => Err(TsvError::Changed),
    }
}

/// Whether text begins as a census does, whatever follows.
pub fn is_census(text: impl BufRead) -> bool {
    !matches!(read(text.take(4096)), Err(TsvError::NoCensus | TsvError::Io(_)))
}

/// A field without the quotes that a spreadsheet may have put around it.
fn unquoted(field: &str) -> Cow<'_, str> {
    let field = field.trim();
    let inside = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inside.map_or(field.into(), |inside| inside.replace("\"\"", "\"").into())
}

enum Section {
    Start,
    Header(Header),
    /// With the checksum that the header gave.
    Table(Census, String),
}

impl Section {
    fn after(self, fields: &[Cow<str>], line: usize) -> Result<Self, TsvError> {
        let damaged = |problem| TsvError::Damaged { line, problem };
        let comment = fields[0].strip_prefix('#');
        let entry = comment.map(|comment| comment.split_once(':').unwrap_or_default());
        match (self, entry.map(|(key, value)| (key.trim(), value.trim()))) {
            (Self::Start, Some(("format", format))) => match format.parse() {
                Ok(1..=FORMAT) => Ok(Self::Header(Header::default())),
                Ok(format) if format > FORMAT => Err(TsvError::Newer(format)),
                _ => Err(TsvError::NoCensus),
            },
            (Self::Header(mut header), _) if fields[0].starts_with(RULE_FILE_MARK) => {
                header.rule_file.extend([&fields[0][RULE_FILE_MARK.len()..], "\n"]);
                Ok(Self::Header(header))
            }
            (Self::Start, None) => Err(TsvError::NoCensus),
            (_, Some(("format", _))) => Err(damaged(
                "a second census begins; merge censuses instead of joining their files".into(),
            )),
            (Self::Header(header), Some(("columns", first))) => {
                let names = first.split('\t').chain(fields[1..].iter().map(AsRef::as_ref));
                header.finish(names).map_err(damaged)
            }
            (Self::Header(mut header), Some((key, value))) => {
                header.set(key, value).map_err(damaged)?;
                Ok(Self::Header(header))
            }
            (Self::Header(_), None) => Err(damaged("no '# columns' line comes before it".into())),
            (Self::Table(mut census, sum), None) => {
                add_row(&mut census, fields).map_err(damaged)?;
                Ok(Self::Table(census, sum))
            }
            (section, Some(_)) => Ok(section),
        }
    }
}

#[derive(Default)]
struct Header {
    rule: Option<String>,
    rule_file: String,
    digest: u64,
    symmetry: Option<String>,
    size: Option<Size>,
    density: Option<f64>,
    lattice: Lattice,
    checksum: Option<String>,
    /// The nth of each belong together.
    roots: Vec<Root>,
    requested: Vec<Indices>,
    done: Vec<Indices>,
}

impl Header {
    /// Passes over the keys of later releases.
    fn set(&mut self, key: &str, value: &str) -> Result<(), String> {
        let indices = || Indices::parse(value).ok_or(format!("'{key}' is no list of ranges"));
        match key {
            "rule" => self.rule = Some(value.into()),
            "symmetry" => self.symmetry = Some(value.into()),
            "size" => self.size = Some(size(value).ok_or("'size' is not as in 16x16")?),
            "density" => self.density = Some(value.parse().map_err(|_| "'density' is no number")?),
            "lattice" if value == "hexagonal" => self.lattice = Lattice::Hexagonal,
            "digest" => {
                self.digest =
                    u64::from_str_radix(value, 16).map_err(|_| "'digest' is no number")?;
            }
            "checksum" => self.checksum = Some(value.into()),
            "root" => self.roots.push(value.parse().map_err(|error| format!("{error}"))?),
            "requested" => self.requested.push(indices()?),
            "done" => self.done.push(indices()?),
            _ => {}
        }
        Ok(())
    }

    fn finish<'a>(self, columns: impl Iterator<Item = &'a str>) -> Result<Section, String> {
        if !columns.take(COLUMNS.len()).eq(COLUMNS) {
            return Err(format!("the columns must be {}, with tabs between", COLUMNS.join(", ")));
        }
        let needed = |key, value: Option<String>| value.ok_or(format!("the header has no '{key}'"));
        let search = RuleSearch {
            enclosed: Some(&self.rule_file),
            folders: None,
            max_memory: MAX_PACKED_BYTES,
        };
        let rule = search.parse(&needed("rule", self.rule)?).map_err(|it| it.to_string())?.rule;
        let rule =
            Some(rule.without_marks()).filter(Searcher::suits).ok_or("its rule has no census")?;
        let symmetry = match needed("symmetry", self.symmetry)? {
            name if name == Symmetry::STREAM.to_string() => Symmetry::STREAM,
            name => name.parse().map_err(|it| format!("{it}"))?,
        };
        let fill = Fill::new(self.size, self.density).map_err(|it| it.to_string())?;
        let mut census = Census::new(Settings { rule, symmetry, fill, lattice: self.lattice });
        census.digest = self.digest;
        let counts = [self.roots.len(), self.requested.len(), self.done.len()];
        for ((root, requested), done) in self.roots.into_iter().zip(self.requested).zip(self.done) {
            let requested = requested.ranges().next().unwrap_or_default();
            if requested.is_empty() || !done.without(&requested.clone().into()).is_empty() {
                return Err(format!("what root {root} has done is not what it requested"));
            }
            census.roots.insert(root, Coverage { requested, done });
        }
        if census.roots.is_empty() || counts != [census.roots.len(); 3] {
            return Err("each root needs one 'root', one 'requested' and one 'done' line".into());
        }
        Ok(Section::Table(census, needed("checksum", self.checksum)?))
    }
}

fn size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once('x')?;
    Size::new(Rows(height.parse().ok()?), Columns(width.parse().ok()?)).ok()
}

fn add_row(census: &mut Census, fields: &[Cow<str>]) -> Result<(), String> {
    let [apgcode, count, _share, _name, seed, ..] = fields else {
        return Err(format!("a row needs {} fields, with tabs between", COLUMNS.len()));
    };
    if !apgcode.chars().all(|symbol| symbol.is_ascii_alphanumeric() || symbol == '_') {
        return Err("the row does not begin with an apgcode".into());
    }
    let count = count.parse().map_err(|_| "the count is not written in plain digits")?;
    let only_root = census.roots.keys().next().filter(|_| census.has_bare_samples());
    let seed = &only_root.map_or(seed.clone(), |root| format!("{root}{seed}").into());
    let sample = census.roots_before(seed).find_map(|(root, soups)| {
        let index = root.index_of(seed).filter(|&index| soups.done.contains(index))?;
        Some(Seed { root: root.clone(), index })
    });
    let sample = sample.ok_or("the sample is none of the soups that are done")?;
    match census.finds.insert(apgcode.to_string(), Find { count, sample }) {
        None => Ok(()),
        Some(_) => Err(format!("{apgcode} is listed twice")),
    }
}
