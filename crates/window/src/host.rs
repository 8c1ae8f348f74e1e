//! What differs between the desktop and a web page.

use std::time::Duration;

use eframe::egui::{Context, ViewportCommand};
use life_editor::{Command, FileAction};
use web_time::Instant;

use crate::Window;

/// An empty clipboard sends nothing, so its text is awaited only for this long.
const CLIPBOARD_WAIT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Desktop,
    /// It has no disk to browse and no way to exit, but it has an address.
    Page,
}

/// What only a page's browser can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    PickFile,
    Paste,
    OpenClipboard,
    /// To be answered with [`Command::Copied`].
    Copy(String),
    CopyLink,
    StartAfresh,
    /// To be answered with [`Window::list_earlier_work`].
    ListEarlierWork,
    /// By its key.
    OpenEarlierWork(String),
    DeleteEarlierWork(String),
}

impl Window<'_> {
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    pub(crate) fn ask_for_file(&mut self, action: FileAction) {
        if (self.host, action) == (Host::Page, FileAction::Open) {
            return self.requests.push(Request::PickFile);
        }
        self.editor.apply(Command::AskForFile(action));
    }

    pub(crate) fn copy(&mut self, text: String, context: &Context) {
        match self.host {
            Host::Page => self.requests.push(Request::Copy(text)),
            Host::Desktop => {
                context.copy_text(text);
                self.editor.apply(Command::Copied(true));
            }
        }
    }

    pub(crate) fn ask_for_clipboard(&mut self, request: Request, context: &Context) {
        match self.host {
            Host::Page => self.requests.push(request),
            Host::Desktop => {
                self.opens_paste = (request == Request::OpenClipboard).then(Instant::now);
                context.send_viewport_cmd(ViewportCommand::RequestPaste);
            }
        }
    }

    /// For the keys, with which a browser sends the text unasked.
    pub(crate) fn open_clipboard(&mut self, context: &Context) {
        if self.host == Host::Desktop {
            self.ask_for_clipboard(Request::OpenClipboard, context);
        }
        self.opens_paste = Some(Instant::now());
    }

    pub(crate) fn paste(&mut self, text: &str) {
        let opens = self.opens_paste.take().is_some_and(|asked| asked.elapsed() < CLIPBOARD_WAIT);
        self.editor.apply(if opens {
            Command::open_pasted(text)
        } else {
            Command::Paste(text.into())
        });
    }
}
