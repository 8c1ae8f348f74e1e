//! One program's command for one piece of work, and what running it showed.

use std::ffi::OsString;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::Outcome;

#[derive(Debug)]
pub struct Timing {
    pub seconds: f64,
    pub peak_bytes: u64,
    pub population: Option<String>,
}

impl Timing {
    #[expect(clippy::cast_precision_loss, reason = "for a ratio")]
    pub fn mebibytes(&self) -> f64 {
        self.peak_bytes as f64 / f64::from(1 << 20)
    }
}

pub const LIFE: &str = env!("CARGO_BIN_EXE_life");

pub struct Contender {
    command: Vec<OsString>,
    /// What stands before the population in its output.
    label: &'static str,
    /// It is stopped after this long.
    pub patience: Duration,
    pub may_fail: bool,
}

impl Contender {
    fn new(program: &str, arguments: &str, file: &Path, label: &'static str) -> Self {
        let words = [program].into_iter().chain(arguments.split_whitespace()).map(OsString::from);
        Self {
            command: words.chain([file.into()]).collect(),
            label,
            patience: Duration::from_mins(10),
            may_fail: false,
        }
    }

    /// `file` is the last argument.
    pub fn life(arguments: &str, file: &Path) -> Self {
        Self::new(LIFE, arguments, file, "(population ")
    }

    /// The same for the release that `LIFE_RELEASE` names, if it does.
    pub fn release(arguments: &str, file: &Path) -> Option<Self> {
        let program = std::env::var("LIFE_RELEASE").ok()?;
        Some(Self::new(&program, arguments, file, "(population "))
    }

    /// A command of which no argument is a path.
    pub fn plain(program: &str, arguments: &str) -> Self {
        let (arguments, last) = arguments.rsplit_once(' ').unwrap_or(("", arguments));
        Self::new(program, arguments, last.as_ref(), "(population ")
    }

    /// bgolly with one of its algorithms, reporting every `step` generations.
    pub fn bgolly_with(algorithm: &str, file: &Path, generations: u64, step: u64) -> Self {
        let mut contender = Self::bgolly(&format!("-M 6000 -m {generations} -i {step}"), file);
        let rules = crate::golly::rules().join("");
        contender.command.splice(1..1, ["-a".into(), algorithm.into(), "-s".into(), rules.into()]);
        contender
    }

    pub fn bgolly(arguments: &str, file: &Path) -> Self {
        Self::new("bgolly", arguments, file, ": ")
    }

    pub fn quicklife(file: &Path, generations: u64) -> Self {
        Self::bgolly_with("QuickLife", file, generations, generations)
    }

    pub fn bgolly_hashlife(file: &Path, generations: u64) -> Self {
        Self::bgolly_with("HashLife", file, generations, generations)
    }

    pub fn gol_engines(file: &Path, exponent: u32, output: &Path) -> Self {
        let mut contender = Self::new(
            "gol_engines_cli",
            &format!("update -e hashlife-st -m 1 -p -g {exponent}"),
            file,
            "Population: ",
        );
        contender.command.extend(["-o".into(), output.into()]);
        contender
    }

    pub fn lifelib(file: &Path, exponent: u32) -> Self {
        let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/run_lifelib.py");
        let mut contender = Self::new("python3", "", &script, "population ");
        contender.command.extend([file.into(), exponent.to_string().into()]);
        contender
    }

    pub fn time(&self) -> Outcome<Timing> {
        let (name, started) = (self.command[0].display(), Instant::now());
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(|error| format!("cannot start {name}: {error}"))?;
        let mut stdout = child.stdout.take().ok_or("no output")?;
        let (sender, ended) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            let mut text = String::new();
            sender.send(stdout.read_to_string(&mut text).map(|_| text))
        });
        let output = ended.recv_timeout(self.patience).inspect_err(|_| drop(child.kill()));
        let usage = child.wait4()?;
        let (seconds, output) = (started.elapsed().as_secs_f64(), output??);
        if !usage.status.success() && !self.may_fail {
            return Err(format!("{name} failed with {}", usage.status).into());
        }
        let population = output.rsplit_once(self.label).map(|(_, rest)| {
            rest.chars()
                .take_while(|letter| !letter.is_whitespace())
                .filter(char::is_ascii_digit)
                .collect()
        });
        Ok(Timing { seconds, peak_bytes: usage.rusage.maxrss, population })
    }
}
