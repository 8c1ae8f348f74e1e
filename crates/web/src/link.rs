//! A pattern in an address's fragment, as `KEY=VALUE` pairs between `&`s.
//!
//! Links are stored data, so a key never changes its meaning. `pattern` is a pattern's text, a
//! built-in name or an apgcode. `mc1` is a gzipped macrocell file in URL-safe base64. `rule` replaces
//! the pattern's, and `g` is the generation to go to.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use life_application::text::count::count;
use life_application::text::spelling::nearest;
use life_domain::printable::excerpt;
use life_domain::rule::RuleSpec;
use life_domain::{Document, World};
use life_formats::gzip::gzipped_if;
use life_formats::{OutputFormat, ReadOptions};
use num_bigint::BigUint;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};

use crate::CATALOGUE;

/// Browsers take an address of about this length at most.
pub const MAX_LENGTH: usize = 2_000_000;

/// RLE up to this length stays readable in the link.
const MAX_PLAIN_BYTES: usize = 600;
const MAX_PLAIN_BLOCKS: u64 = 16;

/// A link is read and written while the page waits.
const MAX_PATTERN_BYTES: u64 = 16 << 20;

const MAX_NAME_BYTES: usize = 40;

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'$').remove(b'/').remove(b'-');

#[derive(Debug, Default, PartialEq)]
pub struct Link {
    pub document: Document,
    /// Of a built-in pattern.
    pub name: Option<String>,
    pub generation: Option<BigUint>,
}

/// Absent if the fragment has none of a link's keys.
///
/// # Errors
/// A message, when the link is broken or its pattern is vast.
pub fn read(fragment: &str) -> Result<Option<Link>, String> {
    if fragment.len() > MAX_LENGTH {
        return Err(format!("it is longer than {MAX_LENGTH} characters"));
    }
    let value = |wanted: &str| {
        let mut pairs = fragment.split('&').filter_map(|pair| pair.split_once('='));
        pairs
            .find(|&(key, _)| key == wanted)
            .map(|(_, value)| percent_decode_str(value).decode_utf8_lossy())
    };
    let spec = value("rule")
        .map(|rule| rule.parse::<RuleSpec>())
        .transpose()
        .map_err(|it| it.to_string())?;
    let generation = value("g")
        .map(|text| {
            count(&text)
                .map_err(|cause| format!("{:?} is not a generation: {cause}", excerpt(&text)))
        })
        .transpose()?;
    let (rule, grid) = spec.map_or((None, None), |spec| (Some(spec.rule), spec.topology));
    let options = ReadOptions {
        max_memory: MAX_PATTERN_BYTES,
        rule: rule.clone(),
        replaces_grid: grid.is_some(),
        keeps_marks: true,
        ..ReadOptions::default()
    };
    let name = value("pattern").filter(|text| CATALOGUE.names().any(|name| name == text));
    let reading = match (value("mc1"), value("pattern")) {
        (Some(packed), _) => {
            let bytes = BASE64.decode(&*packed).map_err(|_| "it is damaged or cut short")?;
            Some(life_formats::read(&bytes[..], &options))
        }
        (_, Some(text)) => {
            // A form's encoding writes each space as a plus, which shows in an RLE's header.
            let text = if text.contains("x+=") { text.replace('+', " ") } else { text.into() };
            CATALOGUE
                .read(&text, &options)
                .or_else(|| Some(life_formats::read(text.as_bytes(), &options)))
        }
        _ if rule.is_some() => None,
        _ => return Ok(None),
    };
    let reading = reading.transpose().map_err(|error| {
        let text = value("pattern").filter(|_| value("mc1").is_none());
        text.and_then(|text| misnamed(&text)).unwrap_or_else(|| error.render("its pattern"))
    })?;
    let mut document = reading.map_or_else(|| Document::of(World::default()), |it| it.document);
    document.world.rule = options.rule_in_place_of(&document.world.rule);
    let grid = document.world.rule.grid_for(grid.unwrap_or(document.world.topology));
    let document =
        document.placed_on(grid.map_err(|it| it.to_string())?).map_err(|it| it.to_string())?;
    Ok(Some(Link { document, name: name.map(Into::into), generation }))
}

/// The message for unreadable text that looks like a name.
fn misnamed(text: &str) -> Option<String> {
    let is_name = text.len() <= MAX_NAME_BYTES
        && text.starts_with(|it: char| it.is_ascii_alphabetic())
        && text.chars().all(|it| it.is_ascii_alphanumeric() || "- ".contains(it));
    is_name.then(|| {
        let cure = match &nearest(text, CATALOGUE.names())[..] {
            [] => "Patterns shows them all".into(),
            names => format!("did you mean '{}'?", names.join("' or '")),
        };
        format!("there is no built-in pattern named '{text}'; {cure}")
    })
}

/// The fragment that opens a document, unless that is too large for a link.
#[must_use]
pub fn write(document: &Document) -> Option<String> {
    let cells = &document.world.pattern;
    let mut rle = [0; MAX_PLAIN_BYTES];
    let mut room = &mut rle[..];
    if cells.live_blocks() <= MAX_PLAIN_BLOCKS
        && life_formats::write(document, OutputFormat::Rle, &mut room).is_ok()
    {
        let length = MAX_PLAIN_BYTES - room.len();
        return Some(format!("pattern={}", percent_encode(&rle[..length], ESCAPED)));
    }
    write_packed(document)
}

/// The same in the form that also keeps each cell's place.
#[must_use]
pub fn write_packed(document: &Document) -> Option<String> {
    if document.world.pattern.bytes() > MAX_PATTERN_BYTES / 8 {
        return None;
    }
    let mut packed = Vec::new();
    gzipped_if(true, &mut packed, |out| {
        life_formats::write(document, OutputFormat::Macrocell, out)
    })
    .ok()?;
    Some(format!("mc1={}", BASE64.encode(packed)))
        .filter(|fragment| fragment.len() < MAX_LENGTH - 3000)
}

#[cfg(test)]
mod tests {
    use life_domain::drawings::GLIDER;
    use life_domain::{Bounds, Pattern, Position};

    use super::*;

    fn opened(fragment: &str) -> Link {
        read(fragment).unwrap().unwrap()
    }

    /// These have been shared, and must go on opening.
    #[test]
    fn stored_links_open() {
        for (fragment, cells, rule) in [
            ("pattern=glider", GLIDER, "B3/S23"),
            ("pattern=xs4_33&rule=HighLife", "## ##", "B36/S23"),
            ("pattern=bo$2bo$3o!&rule=B3%2FS23%3AT30%2B5%2C20", GLIDER, "B3/S23:T30+5,20"),
            (
                "pattern=x%20%3D%203%2C%20y%20%3D%201%2C%20rule%20%3D%20WireWorld%0AABC%21%0A",
                "123",
                "WireWorld",
            ),
            ("pattern=x+%3D+2%2C+y+%3D+1%0A2o%21&later=key", "##", "B3/S23"),
            ("rule=LifeHistory", "", "LifeHistory"),
            (
                "mc1=H4sIAAAAAAACA4v2NYpV0MjJTEvV5FIOUnAyNtMPNjLm0tNS0QNiLS0tFS4TBQMwNOQCAIUfjNYtAAAA",
                GLIDER,
                "B36/S23",
            ),
        ] {
            let world = opened(fragment).document.world;
            assert_eq!(
                (world.pattern.at_origin(), world.rule_text()),
                (Pattern::drawn(cells), rule.into()),
                "{fragment}"
            );
        }
        assert_eq!(opened("g=1e3&pattern=glider").generation, Some(1000u16.into()));
        assert_eq!(read("top"), Ok(None));
    }

    #[test]
    fn every_built_in_and_a_vast_regular_pattern_come_back_from_their_links() {
        let vast = Pattern::filled(&Bounds::new(Position::new(-5, 9), 1u64 << 40, 1u64 << 40));
        let built_in = CATALOGUE.names().map(|name| opened(&format!("pattern={name}")).document);
        for document in
            built_in.chain([Document::of(World { generation: 7u8.into(), ..World::of(vast) })])
        {
            for fragment in [write(&document).unwrap(), write_packed(&document).unwrap()] {
                let back = opened(&fragment).document;
                assert_eq!((&back.world, &back.metadata), (&document.world, &document.metadata));
            }
        }
    }

    #[test]
    fn a_broken_or_vast_link_gets_its_cause() {
        let cut = write_packed(&opened("pattern=gosper-glider-gun").document).unwrap();
        for (fragment, cause) in [
            ("pattern=glider&g=soon", "is not a generation"),
            ("pattern=glider&rule=B9", "is not a rule"),
            ("pattern=glider&rule=Life:T2,2", "needs 3 columns"),
            ("pattern=%3Cb%3E%FF", "its pattern"),
            ("pattern=glidr", "named 'glidr'; did you mean 'glider'?"),
            ("pattern=snark", "named 'snark'; Patterns shows"),
            ("mc1=*", "damaged"),
            (&cut[..104], "its pattern"),
            (&format!("pattern={}", "o".repeat(MAX_LENGTH)), "longer than"),
        ] {
            assert!(read(fragment).unwrap_err().contains(cause), "{cause}");
        }
    }
}
