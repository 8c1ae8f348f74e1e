//! Running the program in a scratch folder.

pub mod process;
#[cfg(unix)]
pub mod terminal;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Output, Stdio};

use tempfile::TempDir;

/// A build for another CPU names a script that starts the program in an emulator.
pub const LIFE: &str = match option_env!("LIFE_EMULATED") {
    Some(script) => script,
    None => env!("CARGO_BIN_EXE_life"),
};

pub const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";

/// An empty folder to work in, removed at the end of the test.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(name: &str, text: &str) -> Self {
        let scratch = Self::new();
        scratch.write(name, text);
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in the folder, sorted.
    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The program with these arguments, split as a shell would, and its output captured.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(LIFE);
        command.args(shlex::split(arguments).unwrap());
        command
    }

    /// A shell script in which `"$LIFE"` is the program.
    #[cfg(unix)]
    pub fn script(&self, script: &str) -> Command {
        let mut command = self.program("sh");
        command.args(["-c", script]).env("LIFE", LIFE);
        command
    }

    pub fn life(&self, arguments: &str) -> Outcome {
        self.command(arguments).output().unwrap().into()
    }

    pub fn life_with_input(&self, arguments: &str, input: &str) -> Outcome {
        let mut child = self.command(arguments).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        // No file can be made at this path, so the user's settings are neither read nor written.
        command.env("LIFE_SETTINGS", format!("{LIFE}/settings.json"));
        command.current_dir(&self.0).env_remove("RUST_LOG").env("TERM", "xterm");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }
}

/// Runs the program in an empty folder.
pub fn life(arguments: &str) -> Outcome {
    Scratch::new().life(arguments)
}

/// The flag that leaves this many mebibytes for cells. The program's own need varies with the
/// system, and in an emulator it is far larger.
pub fn memory_for_cells(mebibytes: u64) -> String {
    let refusal = life("run glider -g 0 --max-memory 1K").stderr;
    let own = refusal.split(' ').find_map(|word| word.strip_suffix('M')?.parse::<u64>().ok());
    format!("--max-memory {}M", own.unwrap() + mebibytes)
}

/// How a run of the program ended.
#[derive(Debug)]
pub struct Outcome {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Outcome {
    /// The standard output of a success.
    #[track_caller]
    pub fn succeeds(self) -> String {
        assert!(self.status.success(), "{self:#?}");
        self.stdout
    }

    /// Checks for this exit status, no result, and a message with all these parts.
    #[track_caller]
    pub fn fails(&self, code: i32, parts: &[&str]) {
        assert_eq!((self.status.code(), self.stdout.as_str()), (Some(code), ""), "{self:#?}");
        assert_has(&self.stderr, parts);
    }

    /// The arguments of the command that the last line of the message offers.
    #[track_caller]
    pub fn resume_arguments(&self) -> &str {
        let command = self.stderr.lines().last().and_then(|line| line.strip_prefix("  life "));
        command.unwrap_or_else(|| panic!("no command to resume in {self:#?}"))
    }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}
