//! The window on a desktop: its title and icon, dropped files, the clipboard, and closing.

mod startup;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod x11_clipboard;

use eframe::egui::{Context, IconData, Ui, ViewportBuilder, ViewportCommand};
use life_editor::{Command, Connection, Editor, Frame};

pub use startup::NoWindow;

use crate::{Host, Window, theme};

pub const SIZE: [f32; 2] = [1200.0, 760.0];
pub const LEAST_SIZE: [f32; 2] = [760.0, 420.0];

/// Shows the editor until it is over.
///
/// # Errors
/// When the display, a library or OpenGL is missing.
pub fn show(editor: &mut Editor) -> Result<(), NoWindow> {
    #[cfg(all(unix, not(target_vendor = "apple")))]
    startup::check_desktop()?;
    let viewport = ViewportBuilder::default().with_inner_size(SIZE).with_min_inner_size(LEAST_SIZE);
    let viewport =
        viewport.with_title(title(&editor.frame())).with_app_id("life").with_icon(icon());
    let options = eframe::NativeOptions { viewport, ..eframe::NativeOptions::default() };
    let create: eframe::AppCreator =
        Box::new(|creation| Ok(Box::new(Desktop::new(editor, &creation.egui_ctx))));
    eframe::run_native("life", options, create).map_err(NoWindow::from)
}

pub struct Desktop<'a> {
    pub window: Window<'a>,
    title: String,
}

impl<'a> Desktop<'a> {
    pub fn new(editor: &'a mut Editor, context: &Context) -> Self {
        Self {
            window: Window::new(Connection::new(editor), context, Host::Desktop),
            title: String::new(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let dropped = ui.input(|input| Some(input.raw.dropped_files.first()?.path().into()));
        if let Some(path) = dropped {
            self.window.editor.apply(Command::Open(path));
        }
        self.window.show(ui);
        let title = title(&self.window.editor);
        if title != self.title {
            self.title.clone_from(&title);
            ui.ctx().send_viewport_cmd(ViewportCommand::Title(title));
        }
        self.close_when_over(ui.ctx());
    }

    /// Leaves it to the editor when the window closes.
    fn close_when_over(&mut self, context: &Context) {
        let is_closing = context.input(|input| input.viewport().close_requested());
        if is_closing && !self.window.editor.is_over() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.window.editor.apply(Command::Quit);
        }
        if self.window.editor.is_over() {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
    }
}

impl eframe::App for Desktop<'_> {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        self.window.tick(context);
        self.close_when_over(context);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    #[cfg(all(unix, not(target_vendor = "apple")))]
    fn output_hook(&mut self, _: &Context, output: &mut eframe::egui::FullOutput) {
        output.platform_output.commands.retain(|command| {
            !matches!(command, eframe::egui::OutputCommand::CopyText(text) if x11_clipboard::offer(text).is_ok())
        });
    }
}

fn title(editor: &Frame) -> String {
    format!("{}{} - life", editor.title, if editor.has_unsaved_edits { "*" } else { "" })
}

/// A glider.
fn icon() -> IconData {
    const CELLS: [&[u8; 3]; 3] = [b".#.", b"..#", b"###"];
    let cell = |pixel: usize| pixel.checked_sub(9).filter(|it| it % 16 < 14).map(|it| it / 16);
    let pixel = |i: usize| {
        let symbol = cell(i / 64).zip(cell(i % 64)).and_then(|(y, x)| CELLS.get(y)?.get(x));
        if symbol == Some(&b'#') { theme::DARK.alive } else { theme::DARK.ground }.to_array()
    };
    IconData { rgba: (0..64 * 64).flat_map(pixel).collect(), width: 64, height: 64 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_icon_is_a_glider() {
        let (icon, alive) = (icon(), theme::DARK.alive.to_array());
        let is_alive = |x: usize, y: usize| icon.rgba[(y * 64 + x) * 4..][..4] == alive;
        let row = |y| [16, 32, 48].map(|x| u8::from(is_alive(x, y)));
        assert_eq!([16, 32, 48].map(row), [[0, 1, 0], [0, 0, 1], [1, 1, 1]]);
    }
}
