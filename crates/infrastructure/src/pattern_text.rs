//! The formats crate, behind the application's words.

use std::io::BufRead;

use life_application::ports::{Loaded, PatternText, ReadRequest};
use life_domain::{Document, Pattern};
use life_formats::{InputFormat, OutputFormat, ReadOptions, Reading, apgcode};

/// Reads every format that the program knows.
#[derive(Clone, Copy)]
pub struct AnyFormat;

impl AnyFormat {
    pub(crate) fn read(
        name: &str,
        bytes: impl BufRead,
        request: &ReadRequest,
    ) -> Result<Loaded, String> {
        let ReadRequest { format, rule, max_memory } = request.clone();
        let format = format
            .and_then(|format| InputFormat::ALL.into_iter().find(|known| known.name() == format.0));
        let Reading { document, how, warnings } =
            life_formats::read(bytes, &ReadOptions { format, max_memory, rule })
                .map_err(|error| error.render(name))?;
        let warnings = warnings.into_iter().map(|warning| warning.text).collect();
        Ok(Loaded { document, how, warnings })
    }
}

impl PatternText for AnyFormat {
    fn parse(&self, name: &str, text: &str, request: &ReadRequest) -> Result<Loaded, String> {
        Self::read(name, text.as_bytes(), request)
    }

    fn rle(&self, document: &Document) -> Result<String, String> {
        let mut bytes = Vec::new();
        life_formats::write(document, OutputFormat::Rle, &mut bytes)
            .map_err(|error| error.to_string())?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    fn apgcode(&self, word: &str) -> Option<Result<Pattern, String>> {
        apgcode::looks_like(word)
            .then(|| apgcode::decode(word).map_err(|error| format!("{word}: {error}")))
    }
}
