//! A pattern in an address's fragment, as `KEY=VALUE` pairs between `&`s.
//!
//! Links are stored data, so a key never changes its meaning. `pattern` is a pattern's text, a
//! built-in name or an apgcode. `mc1` is a gzipped macrocell file in URL-safe base64. `rule` replaces
//! the pattern's, and `g` is the generation to go to.

use std::borrow::Cow;

use life_application::built_ins::Catalogue;
use life_application::open::{OpenError, OpenFault, OpenRequest};
use life_application::text::count::count;
use life_application::text::spelling::nearest;
use life_application::text::wording::Wording;
use life_domain::Document;
use life_domain::printable::excerpt;
use life_domain::rule::RuleSpec;
use life_formats::{OutputFormat, Reading};
use num_bigint::BigUint;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use crate::packing::{open_request, pack, unpack};

const KEYS: [&str; 4] = ["pattern", "mc1", "rule", "g"];

/// Chromium takes an address of about this length, and Firefox one of half that.
const MAX_READ_LENGTH: usize = 2_000_000;
const MAX_WRITTEN_LENGTH: usize = 1_000_000;

/// RLE up to this length stays readable in the link.
const MAX_PLAIN_BYTES: usize = 600;
const MAX_PLAIN_BLOCKS: u64 = 16;

const MAX_NAME_BYTES: usize = 40;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'$').remove(b'/').remove(b'-');

const SOURCE: &str = "its pattern";
const CUT_SHORT: &str = "it is damaged or cut short; copy all of it again";

#[derive(Debug, PartialEq)]
pub struct Link {
    pub document: Document,
    /// Of a built-in pattern.
    pub name: Option<String>,
    pub generation: Option<BigUint>,
    /// About what was passed over.
    pub notes: Vec<String>,
}

/// What follows the `#`, if the text is an address and not a pattern.
pub(crate) fn fragment_of(text: &str) -> Option<&str> {
    let (page, fragment) = text.trim().split_once('#')?;
    let is_page = page.starts_with("http") && page.contains("://");
    (is_page && !text.trim().contains('\n')).then_some(fragment)
}

/// # Errors
/// A message, when the link is broken or its pattern is vast.
pub fn read(fragment: &str, catalogue: Catalogue) -> Result<Link, String> {
    let open_packed: OpenPacked = |request, file| request.open_bytes(SOURCE, file);
    let link = Pairs(fragment).link(catalogue, Some(open_packed));
    link.map_err(|cause| format!("This link does not open: {cause}"))
}

/// The same without `mc1`, and so without the code that unpacks it.
///
/// # Errors
/// The cause alone.
pub fn pattern_in(pairs: &str, catalogue: Catalogue) -> Result<Link, String> {
    Pairs(pairs).link(catalogue, None)
}

type OpenPacked = fn(&OpenRequest, &[u8]) -> Result<Reading, OpenError>;

#[derive(Clone, Copy)]
pub(crate) struct Pairs<'a>(pub &'a str);

impl<'a> Pairs<'a> {
    fn all(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let pairs = self.0.split('&').filter(|pair| !pair.is_empty());
        pairs.map(|pair| pair.split_once('=').unwrap_or((pair, "")))
    }

    pub fn value(self, wanted: &str) -> Option<Cow<'a, str>> {
        let (_, value) = self.all().find(|&(key, _)| key == wanted)?;
        Some(percent_decode_str(value).decode_utf8_lossy())
    }

    /// A key that is unknown may be a later release's, so by itself it is no fault.
    fn unknown_key(self) -> Option<String> {
        let (key, _) = self.all().find(|(key, _)| !KEYS.contains(key))?;
        let cure = did_you_mean(key, KEYS.into_iter());
        let cure = cure.unwrap_or_else(|| format!("the keys are {}", KEYS.join(", ")));
        Some(format!("{:?} is not a key of a link; {cure}", excerpt(key)))
    }

    fn link(self, catalogue: Catalogue, open_packed: Option<OpenPacked>) -> Result<Link, String> {
        if self.0.len() > MAX_READ_LENGTH {
            return Err(format!("it is longer than {MAX_READ_LENGTH} characters"));
        }
        let spec = self.value("rule").map(|rule| rule.parse::<RuleSpec>());
        let spec = spec.transpose().map_err(|error| error.to_string())?;
        let generation = self.value("g").map(|text| {
            count(&text)
                .map_err(|cause| format!("{:?} is not a generation: {cause}", excerpt(&text)))
        });
        let request = spec.into_iter().fold(open_request(), OpenRequest::with_rule);
        let (document, mut notes) =
            match (self.reading(catalogue, &request, open_packed)?, self.unknown_key()) {
                (Some(it), _) => (it.document, it.warnings.into_iter().map(|it| it.text).collect()),
                (None, Some(unknown)) => return Err(unknown),
                (None, None) if request.read.rule.is_none() => {
                    return Err("it names no pattern".into());
                }
                (None, None) => (
                    request.apply(Document::default()).map_err(|error| error.to_string())?,
                    Vec::new(),
                ),
            };
        notes.extend(self.unknown_key());
        let name = self.value("pattern").filter(|text| catalogue.names().any(|name| name == text));
        Ok(Link {
            document,
            name: name.map(Into::into),
            generation: generation.transpose()?,
            notes,
        })
    }

    fn reading(
        self,
        catalogue: Catalogue,
        request: &OpenRequest,
        open_packed: Option<OpenPacked>,
    ) -> Result<Option<Reading>, String> {
        // A link's rule and grid are its own to set, so the editor's advice would not help.
        let cause = |error: OpenError| {
            Wording(|_| None).not_opened(&error).trim_start_matches("error: ").to_owned()
        };
        let reading = if let Some((packed, open)) = self.value("mc1").zip(open_packed) {
            let file = unpack(&packed).filter(|file| file.len() > 2).ok_or(CUT_SHORT)?;
            open(request, &file).map_err(cause)
        } else if let Some(text) = self.value("pattern") {
            // A form's encoding writes each space as a plus, which shows in an RLE's header.
            let text = if text.contains("x+=") { text.replace('+', " ") } else { text.into() };
            if catalogue.names().any(|name| name == text) {
                request.open_built_in(catalogue, &text).map_err(cause)
            } else if is_cut_short(&text) {
                Err(CUT_SHORT.into())
            } else if text.ends_with('!') && !text.contains('\n') {
                request.open_rle(SOURCE, &text).map_err(cause)
            } else {
                request.open_text(SOURCE, &text).map_err(|error| {
                    let is_unread = matches!(error.cause, OpenFault::Faulty(_));
                    misnamed(&text, catalogue).filter(|_| is_unread).unwrap_or_else(|| cause(error))
                })
            }
        } else {
            return Ok(None);
        };
        reading.map(Some)
    }
}

/// Whether it begins as an RLE file does, with comments or a header, and never reaches the `!`.
/// A last row that has lost some cells looks like any other, so nothing else can tell.
fn is_cut_short(text: &str) -> bool {
    let mut lines = text.lines().skip_while(|line| line.starts_with(['#', '%']));
    let Some(first) = lines.next() else { return true };
    let is_header =
        first.strip_prefix('x').is_some_and(|rest| !rest.starts_with(char::is_alphanumeric));
    is_header && !first.contains('!') && !lines.any(|line| line.contains('!'))
}

/// The message for unreadable text that looks like a name.
fn misnamed(text: &str, catalogue: Catalogue) -> Option<String> {
    let is_name = text.len() <= MAX_NAME_BYTES
        && text.starts_with(|it: char| it.is_ascii_alphabetic())
        && text.chars().all(|it| it.is_ascii_alphanumeric() || "- ".contains(it));
    is_name.then(|| {
        let cure = did_you_mean(text, catalogue.names());
        let cure = cure.as_deref().unwrap_or("the editor lists them under Patterns");
        format!("there is no built-in pattern named '{text}'; {cure}")
    })
}

fn did_you_mean(text: &str, names: impl Iterator<Item = &'static str>) -> Option<String> {
    let names = if text.len() <= MAX_NAME_BYTES { nearest(text, names) } else { Vec::new() };
    (!names.is_empty()).then(|| format!("did you mean '{}'?", names.join("' or '")))
}

/// The link to a page that opens a document, unless some browser would not take it.
pub(crate) fn write(page: &str, document: &Document) -> Option<String> {
    let fragment = plain(document).or_else(|| Some(format!("mc1={}", pack(document)?)))?;
    Some(format!("{page}#{fragment}")).filter(|link| link.len() <= MAX_WRITTEN_LENGTH)
}

/// Not for RLE that goes on with a rule file, whose end could go missing unnoticed.
fn plain(document: &Document) -> Option<String> {
    if document.world.pattern.live_blocks() > MAX_PLAIN_BLOCKS {
        return None;
    }
    let mut rle = [0; MAX_PLAIN_BYTES];
    let mut room = &mut rle[..];
    life_formats::write(document, OutputFormat::Rle, &mut room).ok()?;
    let length = MAX_PLAIN_BYTES - room.len();
    let rle = rle[..length].trim_ascii_end();
    rle.ends_with(b"!").then(|| format!("pattern={}", percent_encode(rle, ESCAPED)))
}
