//! Links to TIO.
//!
//! Their data is raw deflate in base64, with `@` for `+`. Inside are UTF-8 fields joined by the byte FF: the language,
//! unless the link names it elsewhere, then the header, code, footer, input and arguments. The oldest links have
//! `code=…&input=…` instead, each value in base64 and not compressed.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::packing::{self, LinkError};
use super::{MAX_PROGRAM_MIB, Submission};
use crate::Dialect;

const SEPARATOR: u8 = 0xFF;

/// The plain name went to the version that came first.
fn language_of(dialect: Dialect) -> &'static str {
    if dialect == Dialect::V0_8_2 { "retina" } else { "retina1" }
}

fn dialect_of(language: &str) -> Result<Dialect, LinkError> {
    let mut dialects = [Dialect::V1_2, Dialect::V0_8_2].into_iter();
    dialects.find(|&dialect| language_of(dialect) == language).ok_or_else(|| LinkError::other_language(language))
}

pub fn read(language: Option<&str>, fragment: &str) -> Result<Submission, LinkError> {
    let (language, data) = match (language, fragment.split_once('#')) {
        (Some(language), _) => (language, fragment),
        (None, Some(parts)) => parts,
        (None, None) => (fragment, ""),
    };
    let named = Some(language).filter(|name| !name.is_empty() && !data.is_empty()).map(dialect_of).transpose()?;
    match named {
        Some(dialect) if data.contains("code=") => read_named_fields(dialect, data),
        _ => read_packed_fields(named, &packing::unpack(data)?),
    }
}

fn read_packed_fields(dialect: Option<Dialect>, bytes: &[u8]) -> Result<Submission, LinkError> {
    // These bytes begin the settings of TIO's editor.
    let end = bytes.iter().position(|byte| (0xF5..SEPARATOR).contains(byte)).unwrap_or(bytes.len());
    let mut fields = bytes[..end].split(|&byte| byte == SEPARATOR);
    let mut next = || text(fields.next().unwrap_or_default().to_vec());
    let dialect = dialect.map_or_else(|| dialect_of(&next()?), Ok)?;
    Ok(Submission { dialect, header: next()?, code: next()?, footer: next()?, input: next()? })
}

fn read_named_fields(dialect: Dialect, data: &str) -> Result<Submission, LinkError> {
    if data.len() as u64 / 4 * 3 > MAX_PROGRAM_MIB << 20 {
        return Err(LinkError::TooLarge);
    }
    let pairs: Option<Vec<_>> = data.split('&').map(|pair| pair.split_once('=')).collect();
    let pairs = pairs.ok_or(LinkError::Damaged)?;
    let field = |name| text(packing::from_base64(pairs.iter().find(|pair| pair.0 == name).map_or("", |pair| pair.1))?);
    let (header, code, footer, input) = (field("header")?, field("code")?, field("footer")?, field("input")?);
    Ok(Submission { dialect, header, code, footer, input })
}

fn text(bytes: Vec<u8>) -> Result<String, LinkError> {
    String::from_utf8(bytes).map_err(|_| LinkError::Damaged)
}

impl Submission {
    pub fn tio_link(&self) -> String {
        let fields = [language_of(self.dialect), &self.header, &self.code, &self.footer, &self.input];
        let packed = packing::deflate(&fields.map(str::as_bytes).join(&SEPARATOR));
        format!("https://tio.run/##{}", STANDARD_NO_PAD.encode(packed).replace('+', "@"))
    }
}
