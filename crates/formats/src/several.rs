//! Cutting a file or a pipe into its patterns, each as soon as its end has arrived.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};

use crate::gzip::plain_text;
use crate::limits::max_held_bytes;
use crate::syntax::header::announced_by;
use crate::syntax::{markup, runs};
use crate::{InputFormat, apgcode};

/// The text of one pattern after another.
///
/// An RLE ends at its `!`, and an apgcode with its line. Any other pattern ends where the next one's
/// header, `!` comment or `generation` line begins.
pub struct Pieces {
    input: Box<dyn BufRead>,
    max_bytes: u64,
    /// Read, but not yet looked at. There are several where only returns end lines.
    lines: VecDeque<Vec<u8>>,
    piece: Vec<u8>,
    stage: Stage,
    /// The comment that last named a rule, which holds for a whole list of apgcodes.
    rule_line: Vec<u8>,
    /// So does a rule file among the comments.
    rule_file: Vec<u8>,
    is_first: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Preamble,
    Rle,
    /// After any other header.
    Headed,
    Drawn,
    /// An archive, which the reader gets whole.
    Binary,
    Ended,
}

impl Pieces {
    /// # Errors
    /// When the input's first bytes cannot be read.
    pub fn new(input: Box<dyn BufRead>, max_memory: u64) -> io::Result<Self> {
        let mut input: Box<dyn BufRead> = Box::new(plain_text(input)?);
        let is_binary = input.fill_buf()?.iter().take(8).any(|&byte| byte == 0);
        Ok(Self {
            input,
            max_bytes: max_held_bytes(max_memory),
            lines: VecDeque::new(),
            piece: Vec::new(),
            stage: if is_binary { Stage::Binary } else { Stage::Preamble },
            rule_line: Vec::new(),
            rule_file: Vec::new(),
            is_first: true,
        })
    }

    fn next_piece(&mut self) -> io::Result<Option<Vec<u8>>> {
        loop {
            while let Some(line) = self.lines.pop_front() {
                if let Some(piece) = self.add(&line) {
                    return Ok(Some(piece));
                }
            }
            let mut bytes = Vec::new();
            let room = self.max_bytes.saturating_sub(self.piece.len() as u64);
            if room == 0 {
                let size = self.max_bytes >> 20;
                return Err(io::Error::other(format!("one of its patterns is over {size} MiB")));
            }
            if (&mut self.input).take(room).read_until(b'\n', &mut bytes)? == 0 {
                let is_cut_short = || {
                    let text = String::from_utf8_lossy(&self.piece);
                    text.lines().any(|line| !line.starts_with('#') && runs::resembles_body(line))
                };
                let counts = self.is_first || self.stage != Stage::Preamble || is_cut_short();
                self.stage = Stage::Ended;
                return Ok(counts.then(|| std::mem::take(&mut self.piece)));
            }
            let is_one_line = |&byte: &u8, &next: &u8| byte != b'\r' || b"\r\n".contains(&next);
            self.lines.extend(bytes.chunk_by(is_one_line).map(Vec::from));
        }
    }

    /// The piece that a line completes, if any.
    fn add(&mut self, bytes: &[u8]) -> Option<Vec<u8>> {
        let text = String::from_utf8_lossy(bytes);
        let line = markup::bare(text.trim_start_matches('\u{feff}'));
        let is_frame = line.starts_with("generation ");
        let opens = match (announced_by(line), self.stage) {
            (_, Stage::Binary) => None,
            (Some(InputFormat::Rle), _) => Some(Stage::Rle),
            (Some(_), _) => Some(Stage::Headed),
            (_, Stage::Preamble | Stage::Drawn) if is_frame => Some(Stage::Drawn),
            (_, Stage::Drawn) if line.starts_with('!') => Some(Stage::Preamble),
            _ => None,
        };
        let earlier = opens
            .filter(|_| self.stage != Stage::Preamble)
            .map(|_| std::mem::take(&mut self.piece));
        self.stage = opens.unwrap_or(self.stage);
        self.piece.extend(bytes);
        let first_field = line.split_whitespace().next().unwrap_or_default();
        match self.stage {
            _ if earlier.is_some() => return earlier,
            Stage::Preamble if line.starts_with('#') => {
                if apgcode::encloses_rule(line) {
                    if line[2..].starts_with("@RULE") {
                        self.rule_file.clear();
                    }
                    self.rule_file.extend(bytes);
                } else if apgcode::concerns_rule(line) {
                    self.rule_line = bytes.into();
                }
                return None;
            }
            Stage::Preamble if apgcode::looks_like(first_field) => {
                self.piece = [&self.rule_file, &self.rule_line, first_field.as_bytes()].concat();
            }
            Stage::Preamble if runs::ends_body(line) => {}
            Stage::Preamble if !line.is_empty() && line.chars().all(|it| ".O*".contains(it)) => {
                self.stage = Stage::Drawn;
                return None;
            }
            Stage::Rle if !line.starts_with('#') && line.contains('!') => {}
            _ => return None,
        }
        self.stage = Stage::Preamble;
        Some(std::mem::take(&mut self.piece))
    }
}

impl Iterator for Pieces {
    type Item = io::Result<Vec<u8>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.stage == Stage::Ended {
            return None;
        }
        let piece = self.next_piece().inspect_err(|_| self.stage = Stage::Ended);
        self.is_first = false;
        piece.transpose()
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;

    /// A bar marks each cut, and what follows the last is left over.
    #[track_caller]
    fn check(text: &str) {
        let input = Box::new(io::Cursor::new(text.replace('|', "")));
        let pieces =
            Pieces::new(input, 0).unwrap().map(|it| String::from_utf8(it.unwrap()).unwrap());
        let expected: Vec<_> = text.rsplit_once('|').unwrap().0.split('|').collect();
        assert_eq!(pieces.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn each_format_ends_in_its_own_way() {
        check("#C hi!\nx = 3, y = 2\n3o$\no!\n|#N b\nx = 1, y = 1\no!\n|3o!\n|That is all.\n");
        check("x = 3, y = 1\n3o\n|x = 1, y = 1\no!\n|2bo$2b|");
        check("#Life 1.06\n0 0\n|[M2]\n.*$\n|");
        check("!Name: a\n.O\n\nO.\n|!Name: b\n!\nOO\n|");
        check("generation 0\n##\n\n|generation 1\n..\n|");
        check("x = 1, y = 1\ro!\r\r|x = 2, y = 1\r\n2o!\r\n|");
        check("|");
    }

    #[test]
    fn a_list_of_apgcodes_keeps_its_rule() {
        let input = Box::new("#R B36/S23\nxs4_33\t9\nxp2_7\n".as_bytes());
        let pieces: Vec<_> = Pieces::new(input, 0).unwrap().map(Result::unwrap).collect();
        assert_eq!(pieces, [&b"#R B36/S23\nxs4_33"[..], b"#R B36/S23\nxp2_7"]);
    }

    #[test]
    fn a_piece_without_end_is_refused() {
        let mut pieces = Pieces::new(Box::new(BufReader::new(io::repeat(b'o'))), 0).unwrap();
        assert!(pieces.next().unwrap().is_err() && pieces.next().is_none());
    }
}
