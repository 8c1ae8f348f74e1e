//! What a window needs from the desktop, and the words for what is missing.

/// The desktop would not give a window.
#[derive(Debug, thiserror::Error)]
pub enum NoWindow {
    #[error("there is no display to open a window on")]
    Display,
    #[error("the window needs the library {0}, which is not installed")]
    Library(&'static str),
    #[error("cannot connect to the display: {0}")]
    Connection(String),
    #[error("the window needs OpenGL (libGL or libEGL, and a driver), which did not start: {0}")]
    Graphics(String),
    #[error("cannot open a window: {0}")]
    Other(String),
}

impl From<eframe::Error> for NoWindow {
    fn from(error: eframe::Error) -> Self {
        use eframe::Error::{Glutin, NoGlutinConfigs, OpenGL, WinitEventLoop};
        match error {
            WinitEventLoop(cause) => Self::Connection(without_source_line(&cause.to_string())),
            Glutin(cause) => Self::Graphics(cause.to_string()),
            NoGlutinConfigs(_, cause) => Self::Graphics(cause.to_string()),
            OpenGL(cause) => Self::Graphics(cause.to_string()),
            error => Self::Other(without_source_line(&error.to_string())),
        }
    }
}

/// winit begins a message with the line of its own source that raised it.
fn without_source_line(message: &str) -> String {
    let cause = message.split_once("os error at ").and_then(|(_, rest)| rest.split_once(": "));
    cause.map_or(message, |(_, cause)| cause).into()
}

/// Finds the libraries that winit loads later, where it would panic or not say which is missing.
#[cfg(all(unix, not(target_vendor = "apple")))]
pub fn check_desktop() -> Result<(), NoWindow> {
    let is_set = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
    let need = |library, is_there: bool| is_there.then_some(()).ok_or(NoWindow::Library(library));
    let is_wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    if !is_wayland && !is_set("DISPLAY") {
        return Err(NoWindow::Display);
    }
    need("libxkbcommon", xkbcommon_dl::xkbcommon_option().is_some())?;
    if is_wayland {
        return Ok(());
    }
    need("libX11", x11_dl::xlib::Xlib::open().is_ok())?;
    need("libX11-xcb", x11_dl::xlib_xcb::Xlib_xcb::open().is_ok())?;
    need("libXcursor", x11_dl::xcursor::Xcursor::open().is_ok())?;
    need("libXi", x11_dl::xinput2::XInput2::open().is_ok())?;
    need("libxkbcommon-x11", xkbcommon_dl::x11::xkbcommon_x11_option().is_some())
}

#[cfg(test)]
mod tests {
    use super::without_source_line;

    #[test]
    fn a_cause_is_told_without_the_line_that_raised_it() {
        assert_eq!(without_source_line("os error at src/mod.rs:7: no compositor"), "no compositor");
        assert_eq!(without_source_line("refused: no cookie"), "refused: no cookie");
    }
}
