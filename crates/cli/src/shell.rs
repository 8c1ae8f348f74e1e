//! Words as a shell must be given them.

use std::ffi::OsStr;

use life_domain::printable::steers;

/// PowerShell expands these between double quotes, or takes them for the closing one.
const SPECIAL_IN_POWERSHELL: &str = "$`\"“”„";

/// `word` quoted, if it needs to be, so that pasting it into a shell gives it back.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    if cfg!(windows) { for_windows(&word.to_string_lossy()) } else { for_unix(word) }
}

fn for_unix(word: &OsStr) -> String {
    let plain = word.to_str().filter(|text| !text.contains(steers));
    match plain.and_then(|text| shlex::try_quote(text).ok()) {
        Some(quoted) => quoted.into_owned(),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

/// Double quotes serve both PowerShell and cmd. Only PowerShell knows the escapes between them.
fn for_windows(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || "_-./".contains(it)) {
        return word.into();
    }
    let escaped = word.chars().map(|it| match it {
        _ if SPECIAL_IN_POWERSHELL.contains(it) => format!("`{it}"),
        _ if steers(it) => format!("$([char]{})", u32::from(it)),
        _ => it.into(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_words_that_need_quotes_get_them() {
        let quoted = |word: &str| for_unix(word.as_ref());
        assert_eq!(quoted("runs/gun-2.rle"), "runs/gun-2.rle");
        assert_eq!(quoted("my $gun"), "'my $gun'");
        assert_eq!(quoted("it's\x1b\n"), r"$'it\'s\x1b\n'");
        assert_eq!(quoted("a\u{202e}"), r"$'a\xe2\x80\xae'");
    }

    #[test]
    fn windows_gets_double_quotes_and_single_backslashes() {
        assert_eq!(for_windows("runs/ружьё-2.rle"), "runs/ружьё-2.rle");
        assert_eq!(for_windows(r"C:\Kok's & mine\a.rle"), r#""C:\Kok's & mine\a.rle""#);
        assert_eq!(for_windows("$“a”\u{202e}"), "\"`$`“a`”$([char]8238)\"");
    }
}
