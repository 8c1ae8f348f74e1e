//! Words as a shell must be given them.

use std::ffi::OsStr;

use life_domain::printable::steers;

/// `word` quoted, if it needs to be, so that pasting it into a shell gives it back.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    let plain = word.to_str().filter(|text| !text.contains(steers));
    match plain.and_then(|text| shlex::try_quote(text).ok()) {
        Some(quoted) => quoted.into_owned(),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_words_that_need_quotes_get_them() {
        assert_eq!(quoted("runs/gun-2.rle"), "runs/gun-2.rle");
        assert_eq!(quoted("my $gun"), "'my $gun'");
        assert_eq!(quoted("it's\x1b\n"), r"$'it\'s\x1b\n'");
        assert_eq!(quoted("a\u{202e}"), r"$'a\xe2\x80\xae'");
    }
}
