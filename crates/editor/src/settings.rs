//! What is remembered from one start to the next, as JSON with a version.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::executor::Queue;
use crate::{Colouring, CommandResult, Editor, PasteMode};

/// The generations that the collision preview can look ahead. 0 turns it off.
pub const LOOKAHEADS: [u16; 10] = [0, 4, 15, 30, 60, 120, 240, 480, 960, 1920];

const VERSION: u32 = 1;
const MAX_RECENT_FILES: usize = 10;

/// Keeps the settings' text. Settings are a convenience, so a failure goes unmentioned.
pub trait SettingsStore {
    fn load(&self) -> Option<String>;
    fn save(&self, text: &str);
}

/// A key that is missing has its default, and one that is unknown is passed over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub light_theme: bool,
    pub grid_lines: bool,
    /// Whether hexagons and triangles are drawn as squares.
    pub only_squares: bool,
    pub colouring: Colouring,
    /// The chance that Randomize gives a cell.
    pub density: f64,
    pub paste_mode: PasteMode,
    /// Generations, for the collision preview.
    pub lookahead: u16,
    /// The latest first.
    pub recent_files: Vec<PathBuf>,
    pub last_folder: Option<PathBuf>,
}

/// A change to one setting.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Preference {
    LightTheme(bool),
    GridLines(bool),
    OnlySquares(bool),
    Colouring(Colouring),
    NextColouring,
    Density(f64),
    PasteMode(PasteMode),
    NextPasteMode,
    Lookahead(u16),
    FurtherAhead,
    LessFarAhead,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            light_theme: false,
            grid_lines: true,
            only_squares: false,
            colouring: Colouring::Plain,
            density: 0.35,
            paste_mode: PasteMode::Or,
            lookahead: 120,
            recent_files: Vec::new(),
            last_folder: None,
        }
    }
}

impl Settings {
    fn read(text: &str) -> serde_json::Result<Self> {
        let mut settings: Self = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
        settings.version = VERSION;
        settings.recent_files.truncate(MAX_RECENT_FILES);
        settings.take(Preference::Density(settings.density));
        Ok(settings)
    }

    fn take(&mut self, preference: Preference) {
        let (mut lookaheads, now) = (LOOKAHEADS.into_iter(), self.lookahead);
        match preference {
            Preference::LightTheme(is_light) => self.light_theme = is_light,
            Preference::GridLines(has_lines) => self.grid_lines = has_lines,
            Preference::OnlySquares(squares) => self.only_squares = squares,
            Preference::Colouring(colouring) => self.colouring = colouring,
            Preference::NextColouring => self.colouring = after(self.colouring, Colouring::ALL),
            Preference::Density(density) => self.density = density.clamp(0.0, 1.0),
            Preference::PasteMode(mode) => self.paste_mode = mode,
            Preference::NextPasteMode => self.paste_mode = after(self.paste_mode, PasteMode::ALL),
            Preference::Lookahead(generations) => self.lookahead = generations,
            Preference::FurtherAhead => {
                self.lookahead = lookaheads.find(|&it| it > now).unwrap_or(now);
            }
            Preference::LessFarAhead => {
                self.lookahead = lookaheads.rfind(|&it| it < now).unwrap_or(now);
            }
        }
    }
}

fn after<T: Copy + PartialEq>(now: T, all: [T; 3]) -> T {
    all.into_iter().cycle().skip_while(|&it| it != now).nth(1).unwrap_or(now)
}

impl Editor {
    /// Where a file dialog starts: the folder that was last used, if it is still there.
    pub(crate) fn usual_folder(&self) -> PathBuf {
        let last = self.settings.last_folder.clone().filter(|it| self.ports.folders.exists(it));
        last.unwrap_or_else(|| self.ports.folders.current())
    }

    pub(crate) fn load_settings(&mut self) {
        match self.ports.settings.load().as_deref().map(Settings::read) {
            Some(Ok(settings)) => self.settings = settings,
            Some(Err(fault)) => {
                self.say(&format!("The settings are damaged ({fault}), so they start afresh"));
                self.store_settings();
            }
            None => {}
        }
    }

    pub(crate) fn prefer(&mut self, preference: Preference) {
        self.settings.take(preference);
        self.store_settings();
    }

    pub(crate) fn set_typed_density(&mut self, text: &str) -> CommandResult {
        let percent = text.trim().trim_end_matches('%').trim_end().parse::<f64>().ok();
        let percent = percent.filter(|percent| (0.0..=100.0).contains(percent));
        let percent = percent.ok_or(format!("{text:?} is not a percentage from 0 to 100"))?;
        self.prefer(Preference::Density(percent / 100.0));
        self.say(&format!("A soup now has {percent}% of its cells alive"));
        Ok(())
    }

    /// Takes note of a file that was opened or saved. JSON holds only names that are text.
    pub(crate) fn remember_file(&mut self, path: &Path) {
        if path.to_str().is_some() && self.ports.folders.exists(path) {
            let path: PathBuf = self.ports.folders.current().join(path).components().collect();
            self.settings.last_folder = path.parent().map(Path::to_owned);
            self.settings.recent_files.retain(|earlier| *earlier != path);
            self.settings.recent_files.insert(0, path);
            self.settings.recent_files.truncate(MAX_RECENT_FILES);
            self.store_settings();
        }
    }

    /// A write that has not begun gives way to this one.
    fn store_settings(&mut self) {
        let (store, settings) = (Arc::clone(&self.ports.settings), self.settings.clone());
        self.settings_write = Some(self.start(Queue::Settings, move |_| {
            store.save(&serde_json::to_string_pretty(&settings).map_err(|it| it.to_string())?);
            Ok(())
        }));
    }
}
