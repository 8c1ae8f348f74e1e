//! All that the page asks of the browser.

use std::time::Duration;

use js_sys::{Date, Promise};
use life_web::drafts::Store;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Clipboard, Document, Event, EventTarget, File, HtmlCanvasElement, Storage, Window};
use web_time::SystemTime;

// In `page.js`.
#[wasm_bindgen(js_namespace = pageHost)]
extern "C" {
    /// Starts the worker, and is fulfilled after its first report.
    pub fn start(module: JsValue, beginning: Vec<u8>, on_report: JsValue) -> Promise;
    #[wasm_bindgen(js_name = onRestart)]
    pub fn on_restart(listener: JsValue);
    pub fn post(letter: Vec<u8>);
    /// The worker reads it.
    pub fn open(file: &File);
    #[wasm_bindgen(js_name = prepareGraphics)]
    pub fn prepare_graphics(canvas: &HtmlCanvasElement);
    #[wasm_bindgen(js_name = copyFromBox)]
    fn copy_from_box(text: &str) -> bool;
}

pub fn window() -> Window {
    web_sys::window().expect("a page has a window")
}

pub fn document() -> Document {
    window().document().expect("a page has a document")
}

pub fn element<T: JsCast>(id: &str) -> T {
    document().get_element_by_id(id).expect("index.html has the element").unchecked_into()
}

/// For as long as the page lasts.
pub fn listen(target: &EventTarget, name: &str, listener: impl FnMut(Event) + 'static) {
    let listener = Closure::<dyn FnMut(Event)>::new(listener).into_js_value();
    let _ = target.add_event_listener_with_callback(name, listener.unchecked_ref());
}

/// For as long as the page lasts.
pub fn repeat(interval: Duration, work: impl FnMut() + 'static) {
    let work = Closure::<dyn FnMut()>::new(work).into_js_value();
    let milliseconds = interval.as_millis().try_into().unwrap_or(i32::MAX);
    let _ = window()
        .set_interval_with_callback_and_timeout_and_arguments_0(work.unchecked_ref(), milliseconds);
}

/// The address up to its `#`, and after it.
pub fn address() -> (String, String) {
    let address = window().location().href().unwrap_or_default();
    let (page, fragment) = address.split_once('#').unwrap_or((&address, ""));
    (page.into(), fragment.into())
}

/// Changes the address without opening it.
pub fn show_fragment(fragment: &str) {
    let address =
        format!("{}{}{fragment}", address().0, if fragment.is_empty() { "" } else { "#" });
    let history = window().history();
    let _ = history.and_then(|it| it.replace_state_with_url(&JsValue::NULL, "", Some(&address)));
}

pub fn reload() {
    let _ = window().location().reload();
}

pub fn has_touch() -> bool {
    window().navigator().max_touch_points() > 0
}

/// Milliseconds since 1970.
pub fn now() -> u64 {
    let since = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    since.as_millis().try_into().unwrap_or_default()
}

/// In the user's own way of writing dates.
pub fn date(milliseconds: u64) -> String {
    let date = Date::new(&(Duration::from_millis(milliseconds).as_secs_f64() * 1e3).into());
    date.to_locale_string("default", &JsValue::UNDEFINED).into()
}

/// A browser may be set to allow a page no storage.
pub enum BrowserStore {
    Tab,
    Shared,
}

impl BrowserStore {
    fn storage(&self) -> Option<Storage> {
        match self {
            Self::Tab => window().session_storage().ok()?,
            Self::Shared => window().local_storage().ok()?,
        }
    }
}

impl Store for BrowserStore {
    fn keys(&self) -> Vec<String> {
        (0..).map_while(|index| self.storage()?.key(index).ok()?).collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.storage()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, text: &str) -> bool {
        self.storage().is_some_and(|storage| storage.set_item(key, text).is_ok())
    }

    fn remove(&self, key: &str) {
        self.storage().inspect(|storage| drop(storage.remove_item(key)));
    }
}

/// Browsers give it only to a page from `https:` or from this machine.
fn clipboard() -> Option<Clipboard> {
    window().is_secure_context().then(|| window().navigator().clipboard())
}

pub async fn clipboard_text() -> Option<String> {
    JsFuture::from(clipboard()?.read_text()).await.ok()?.as_string()
}

/// Says whether the clipboard has taken it. If not, the text is shown in a box to copy from.
pub async fn copy(text: &str) -> bool {
    let is_copied = match clipboard() {
        Some(clipboard) => JsFuture::from(clipboard.write_text(text)).await.is_ok(),
        None => false,
    };
    is_copied || copy_from_box(text)
}

pub fn random_seed() -> u64 {
    js_sys::Math::random().to_bits()
}
