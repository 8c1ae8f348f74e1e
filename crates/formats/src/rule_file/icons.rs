//! The `@ICONS` of a rule file: pictures in the XPM format, or the name of a plain shape.
//!
//! Icons only decorate, so a picture that is broken is passed over.

use life_domain::rule::{Colour, IconSet, Icons};
use rustc_hash::FxHashMap;

use super::RuleLine;

pub(super) fn read(lines: &[RuleLine]) -> Icons {
    let names = |name| lines.iter().any(|line| line.text.eq_ignore_ascii_case(name));
    if names("circles") {
        return Icons::drawn(1, |_, x, y| x.hypot(y) < 1.0);
    }
    if names("diamonds") {
        return Icons::drawn(1, |_, x, y| x.abs() + y.abs() < 1.0);
    }
    let pictures = lines.split(|line| line.text.eq_ignore_ascii_case("XPM"));
    pictures
        .filter_map(|it| {
            picture(it.iter().filter_map(|line| line.text.strip_prefix('"')?.split('"').next()))
        })
        .collect()
}

/// Its strings are the sizes, then a key for each colour, and then the rows of all its icons.
fn picture<'a>(mut strings: impl Iterator<Item = &'a str>) -> Option<IconSet> {
    let sizes = strings.next()?.split_whitespace().map(|it| it.parse().ok());
    let [width, height, colours, letters @ 1..=4] = sizes.collect::<Option<Vec<usize>>>()?[..]
    else {
        return None;
    };
    let keyed = |text: &'a str| {
        let (key, rest) = text.split_at_checked(letters)?;
        Some((key.as_bytes(), colour(rest.split_once('#')?.1.trim())?))
    };
    let keys: FxHashMap<_, _> = strings.by_ref().take(colours).map(keyed).collect::<Option<_>>()?;
    let pixels = strings.take(height).flat_map(|row| row.as_bytes().chunks(letters));
    IconSet::new(width, pixels.map(|key| keys.get(key).copied()).collect::<Option<_>>()?)
}

/// Six hexadecimal digits, or twelve.
fn colour(digits: &str) -> Option<Colour> {
    let step = [6, 12].contains(&digits.len()).then_some(digits.len() / 3)?;
    let part = |at: usize| u8::from_str_radix(digits.get(at * step..at * step + 2)?, 16).ok();
    Some([part(0)?, part(1)?, part(2)?])
}

#[cfg(test)]
mod tests {
    use life_domain::Cell;

    use crate::rule_file::RuleFile;

    fn corners(section: &str, state: u8) -> Option<[Option<[u8; 3]>; 2]> {
        let text = format!("@RULE A\n@ICONS\n{section}");
        let icons = RuleFile::new(&text).unwrap().style(4).icons;
        let set = icons.for_cells_of(7)?;
        Some([0, set.side() / 2].map(|it| set.pixel(Cell(state), [200, 100, 0], it, it)))
    }

    #[test]
    fn grey_icons_take_the_states_colour_and_others_keep_their_own() {
        let picture = |colour| {
            format!(
                "XPM\n/* sizes */\n\"2 4 2 1\"\n\". c #000000\"\n\"A c #{colour}\"\n\"A.\"\n\"..\"\n\"..\"\n\".A\""
            )
        };
        assert_eq!(corners(&picture("808080"), 1), Some([Some([100, 50, 0]), None]));
        assert_eq!(corners(&picture("FFFF00001111"), 3), Some([None, Some([255, 0, 17])]));
        assert_eq!(corners("circles", 2), Some([None, Some([200, 100, 0])]));
        assert_eq!(corners(&picture("80"), 1), None);
        assert_eq!(corners("XPM\n\"0 0 0 0\"", 1), None);
    }
}
