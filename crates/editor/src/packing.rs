//! A document as one word that is safe in an address: a gzipped macrocell file, in base64.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use life_application::open::OpenRequest;
use life_domain::Document;
use life_formats::OutputFormat;
use life_formats::gzip::gzipped_if;

/// An address holds no more.
const MAX_PATTERN_BYTES: u64 = 16 << 20;

pub fn open_request() -> OpenRequest {
    OpenRequest::within(MAX_PATTERN_BYTES)
}

/// Absent if it is too large to be sure of reading it back.
pub fn pack(document: &Document) -> Option<String> {
    if document.world.pattern.bytes() > MAX_PATTERN_BYTES / 8 {
        return None;
    }
    let mut file = Vec::new();
    gzipped_if(true, &mut file, |out| life_formats::write(document, OutputFormat::Macrocell, out))
        .ok()?;
    Some(BASE64.encode(file))
}

/// The file's bytes.
pub fn unpack(packed: &str) -> Option<Vec<u8>> {
    BASE64.decode(packed).ok()
}

pub fn unpacked(packed: &str) -> Option<Document> {
    Some(open_request().open_bytes("", &unpack(packed)?[..]).ok()?.document)
}
