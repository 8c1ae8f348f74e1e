//! Copying on X11. egui offers its text only as UTF-8, and Golly asks for the older `STRING`.

use std::error::Error;
use std::{env, thread};

use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, CreateWindowAux, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, SelectionRequestEvent, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

type Outcome = Result<(), Box<dyn Error + Send + Sync>>;

/// What a request takes besides the text, and more.
const HEADER_BYTES: usize = 1024;

x11rb::atom_manager! {
    Atoms: AtomsCookie { CLIPBOARD, TARGETS, UTF8_STRING, STRING, TEXT, }
}

/// Owns the clipboard until another copy takes it. What this refuses is left to egui.
pub fn offer(text: &str) -> Outcome {
    if env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty()) {
        return Err("the window is not on X11".into());
    }
    let (display, screen) = x11rb::connect(None)?;
    // ASCII is the same in both encodings.
    if !text.is_ascii() || text.len() + HEADER_BYTES > display.maximum_request_bytes() {
        return Err("the text is no STRING, or does not fit one request".into());
    }
    let (owner, root) = (display.generate_id()?, display.setup().roots[screen].root);
    let (class, plain) = (WindowClass::INPUT_ONLY, CreateWindowAux::new());
    display.create_window(0, owner, root, 0, 0, 1, 1, 0, class, 0, &plain)?;
    let (atoms, text) = (Atoms::new(&display)?.reply()?, text.to_owned());
    display.set_selection_owner(owner, atoms.CLIPBOARD, CURRENT_TIME)?.check()?;
    thread::Builder::new().spawn(move || -> Outcome {
        loop {
            match display.wait_for_event()? {
                Event::SelectionRequest(request) => answer(&display, &atoms, &request, &text)?,
                Event::SelectionClear(_) => return Ok(()),
                _ => {}
            }
        }
    })?;
    Ok(())
}

fn answer(
    display: &RustConnection,
    atoms: &Atoms,
    request: &SelectionRequestEvent,
    text: &str,
) -> Outcome {
    let &SelectionRequestEvent { time, requestor, selection, target, mut property, .. } = request;
    let (targets, mode) =
        ([atoms.TARGETS, atoms.UTF8_STRING, atoms.STRING, atoms.TEXT], PropMode::REPLACE);
    if target == atoms.TARGETS {
        display.change_property32(mode, requestor, property, AtomEnum::ATOM, &targets)?;
    } else if targets.contains(&target) {
        let kind = if target == atoms.TEXT { atoms.STRING } else { target };
        display.change_property8(mode, requestor, property, kind, text.as_bytes())?;
    } else {
        property = NONE;
    }
    let response_type = SELECTION_NOTIFY_EVENT;
    let notice = SelectionNotifyEvent {
        response_type,
        sequence: 0,
        time,
        requestor,
        selection,
        target,
        property,
    };
    display.send_event(false, requestor, EventMask::NO_EVENT, notice)?;
    Ok(display.flush()?)
}
