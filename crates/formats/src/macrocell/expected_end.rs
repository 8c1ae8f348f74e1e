//! What the top of a file says about the rest. The format has no mark at its end, and any last
//! line passes for the root, so this is how a file that was cut between lines can show.

use super::layout::REACH;

const ROOT_LABEL: &str = "root level ";
const REACH_LABEL: &str = "small nodes reach ";

#[derive(Default)]
pub struct ExpectedEnd {
    least_root_level: u32,
    /// In a timeline, how many frames are yet to come.
    frames: Option<u64>,
}

/// The first line of a file. Other programs skip all that follows `[M2]`.
pub fn first_line(root_level: Option<u32>) -> String {
    let root = root_level.map(|level| format!(", {ROOT_LABEL}{level}")).unwrap_or_default();
    format!("[M2] (life {}, {REACH_LABEL}{REACH}{root})", env!("CARGO_PKG_VERSION"))
}

/// The [`REACH`] that a first line promises.
pub fn reach(first_line: &str) -> Option<u32> {
    stated(first_line, REACH_LABEL)
}

fn stated(first_line: &str, label: &str) -> Option<u32> {
    first_line.split_once(label)?.1.split([',', ')']).next()?.parse().ok()
}

impl ExpectedEnd {
    pub fn of(first_line: &str) -> Self {
        Self { least_root_level: stated(first_line, ROOT_LABEL).unwrap_or(0), frames: None }
    }

    /// Takes what follows `#FRAMES`.
    pub fn expect_frames(&mut self, fields: &str) {
        let count = fields.split_whitespace().next().and_then(|count| count.parse().ok());
        self.frames = Some(count.unwrap_or(0));
    }

    pub fn pass_frame(&mut self) {
        self.frames = Some(self.frames.unwrap_or(0).saturating_sub(1));
    }

    /// What shows that nodes are missing, if anything does. A file without nodes has level 0.
    pub fn sign_of_cut(&self, root_level: u32, has_unused_nodes: bool) -> Option<&'static str> {
        match self.frames {
            _ if root_level < self.least_root_level => Some("it ends before its root"),
            Some(1..) => Some("it ends before its last frame"),
            None if has_unused_nodes => Some("some nodes are not part of the last one"),
            _ => None,
        }
    }
}
