//! Plain PBM: `P1`, a width, a height, and then a digit a pixel. 1 is alive, and the ends of lines
//! mean nothing.

use life_domain::{Bounds, Pattern, Position};

use crate::comments;
use crate::error::Fault;
use crate::findings::Findings;

/// Whether the text starts like a PBM. `P1` could also be the title of a grid.
pub fn is_pbm(text: &str) -> bool {
    size(text, "P1").is_some() || is_grey(text)
}

/// Whether it is a plain PGM, which has one more number above its pixels: that of white.
fn is_grey(text: &str) -> bool {
    size(text, "P2").is_some_and(|[width, height]| {
        width.checked_mul(height) == words(text).count().checked_sub(4)
    })
}

pub fn read(text: &str, findings: &mut Findings) -> Result<Pattern, Fault> {
    findings.how = "plain PBM".into();
    for (_, comment) in text.lines().filter_map(|line| line.split_once('#')) {
        comments::read_labelled(&mut findings.metadata, comment);
    }
    let [width, height] = size(text, "P1").ok_or_else(|| {
        Fault::new(
            "this picture has shades of grey (PGM)",
            "Save it in black and white, as plain PBM.",
        )
    })?;
    let (area, mut pixels) = (width.saturating_mul(height), Vec::new());
    for word in words(text).skip(3) {
        if word == "P1" && pixels.len() == area {
            findings.warn_of_second_pattern();
            break;
        }
        if let Some(stray) = word.matches(|c| c != '0' && c != '1').next() {
            return Err(
                Fault::new("a pixel of a PBM is 0 or 1", "Save the picture again.").at(stray)
            );
        }
        pixels.extend(word.bytes().map(|pixel| pixel == b'1'));
    }
    if pixels.len() != area {
        let problem = format!("the picture is {width}x{height}, but has {} pixels", pixels.len());
        return Err(Fault::new(problem, "Check that the file is whole."));
    }
    findings.frame = Some(Bounds::new(Position::default(), width, height));
    findings.pattern_of(pixels.chunks(width).map(|row| row.iter().copied()))
}

fn size(text: &str, magic: &str) -> Option<[usize; 2]> {
    let mut words = words(text);
    words.next().filter(|&first| first == magic)?;
    let mut side = || words.next().filter(|it| !it.starts_with('0'))?.parse().ok();
    Some([side()?, side()?])
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('#').next().unwrap_or(line).split_whitespace())
}
