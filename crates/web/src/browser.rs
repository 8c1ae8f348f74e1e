//! All that the page asks of the browser.

use js_sys::{Array, Uint8Array};
use life_editor::SettingsStore;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, Clipboard, Document, Event, EventTarget, File, HtmlAnchorElement, Storage, Url, Window,
};

use crate::downloads::Download;

const MAX_FILE_BYTES: f64 = 256e6;
const SETTINGS: &str = "life.settings";

/// The browser reads a download's bytes some time after the click.
const DOWNLOAD_MILLISECONDS: i32 = 60_000;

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

/// The address up to its `#`, and after it.
pub fn address() -> (String, String) {
    let address = window().location().href().unwrap_or_default();
    let (page, fragment) = address.split_once('#').unwrap_or((&address, ""));
    (page.into(), fragment.into())
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

pub fn stored(key: &str) -> Option<String> {
    storage()?.get_item(key).ok()?
}

/// Says whether the browser allows it, and has room.
pub fn store(key: &str, text: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(key, text).is_ok())
}

pub fn forget(key: &str) {
    storage().inspect(|storage| drop(storage.remove_item(key)));
}

pub struct StoredSettings;

impl SettingsStore for StoredSettings {
    fn load(&self) -> Option<String> {
        stored(SETTINGS)
    }

    fn save(&self, text: &str) {
        store(SETTINGS, text);
    }
}

pub fn download(Download { name, bytes }: &Download) -> Result<(), JsValue> {
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(&bytes[..])))?;
    let url = Url::create_object_url_with_blob(&blob)?;
    let anchor: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    let release = Closure::once_into_js(move || drop(Url::revoke_object_url(&url)));
    window()
        .set_timeout_with_callback_and_timeout_and_arguments_0(
            release.unchecked_ref(),
            DOWNLOAD_MILLISECONDS,
        )
        .map(drop)
}

pub async fn read(file: &File) -> Result<Vec<u8>, String> {
    if file.size() > MAX_FILE_BYTES {
        return Err(format!(
            "{} is too large for a page; the desktop program opens it",
            file.name()
        ));
    }
    let bytes = JsFuture::from(file.array_buffer()).await;
    Ok(Uint8Array::new(&bytes.map_err(|_| format!("cannot read {}", file.name()))?).to_vec())
}

/// Browsers give it only to a page from `https:` or from this machine.
fn clipboard() -> Option<Clipboard> {
    window().is_secure_context().then(|| window().navigator().clipboard())
}

pub async fn clipboard_text() -> Option<String> {
    JsFuture::from(clipboard()?.read_text()).await.ok()?.as_string()
}

/// Where the clipboard is refused, the text is shown in a box to copy from.
pub async fn copy(text: &str) {
    let is_copied = match clipboard() {
        Some(clipboard) => JsFuture::from(clipboard.write_text(text)).await.is_ok(),
        None => false,
    };
    if !is_copied {
        let _ = window().prompt_with_message_and_default("Copy this link:", text);
    }
}

pub fn random_seed() -> u64 {
    js_sys::Math::random().to_bits()
}
