//! Plain PBM: `P1`, a width, a height, and then a digit a pixel. 1 is alive, and the ends of lines
//! mean nothing.

use life_domain::{Bounds, Pattern, Position};

use crate::comments;
use crate::error::Fault;
use crate::findings::Findings;

/// Whether the text starts like a PBM. `P1` could also be the title of a grid.
pub fn is_pbm(text: &str) -> bool {
    size(text).is_some()
}

pub fn read(text: &str, findings: &mut Findings) -> Result<Pattern, Fault> {
    findings.how = "plain PBM".into();
    for (_, comment) in text.lines().filter_map(|line| line.split_once('#')) {
        comments::read_labelled(&mut findings.metadata, comment);
    }
    let [width, height] = size(text).ok_or_else(Fault::no_pattern)?;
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

fn size(text: &str) -> Option<[usize; 2]> {
    let mut words = words(text);
    words.next().filter(|&magic| magic == "P1")?;
    let mut side = || words.next().filter(|it| !it.starts_with('0'))?.parse().ok();
    Some([side()?, side()?])
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('#').next().unwrap_or(line).split_whitespace())
}
