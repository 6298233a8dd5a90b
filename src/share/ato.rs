//! Links to Attempt This Online.
//!
//! Their data is a MessagePack array of strings, in raw deflate, in base64 for URLs. Its key in the query is the
//! version of the format. Version 0 lacks the options and the arguments.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::Submission;
use super::packing::{self, LinkError};
use crate::Dialect;

/// The site has only 1.2.
const LANGUAGE: &str = "retina";
const UTF8: &str = "utf-8";

pub fn read(query: &str) -> Result<Submission, LinkError> {
    let value = |key: &str| form_urlencoded::parse(query.as_bytes()).find(|pair| pair.0 == key).map(|pair| pair.1);
    let bytes = packing::unpack(&value("1").or_else(|| value("0")).unwrap_or_default())?;
    // An array of at most 15 items. A longer one could take many times the memory of its bytes.
    if !matches!(bytes.first(), Some(0x90..=0x9F)) {
        return Err(LinkError::Damaged);
    }
    let items: Vec<Option<&str>> = rmp_serde::from_slice(&bytes).map_err(|_| LinkError::Damaged)?;
    let language = value("L").or_else(|| value("l"));
    let language = language.as_deref().or(items.first().copied().flatten()).ok_or(LinkError::Damaged)?;
    if language != LANGUAGE {
        return Err(LinkError::other_language(language));
    }
    // Each field is followed by its encoding, which is nil if the site has not chosen one yet.
    let places = match items.len() {
        9 => [1, 3, 5, 7],
        11 => [2, 4, 6, 9],
        12 => return Err(LinkError::CustomRunner),
        _ => return Err(LinkError::Damaged),
    };
    let [header, code, footer, input] =
        places.map(|place| decode(items[place].unwrap_or_default(), items[place + 1].unwrap_or(UTF8)));
    let [header, code, footer] = program_texts([header?, code?, footer?]);
    Ok(Submission { dialect: Dialect::V1_2, header, code, footer, input: String::from_utf8_lossy(&input?).into() })
}

fn decode(field: &str, encoding: &str) -> Result<Vec<u8>, LinkError> {
    match encoding {
        // `sbcs` changes only how the site counts.
        UTF8 | "sbcs" => Ok(field.into()),
        "base64" => packing::from_base64(&field.split_whitespace().collect::<String>()),
        _ => Err(LinkError::UnknownEncoding(encoding.chars().take(40).collect())),
    }
}

/// The parts make one file, which Retina reads as ISO 8859-1 unless all of it is UTF-8.
fn program_texts(parts: [Vec<u8>; 3]) -> [String; 3] {
    let is_utf8 = parts.iter().all(|part| str::from_utf8(part).is_ok());
    let decode = if is_utf8 { String::from_utf8_lossy } else { encoding_rs::mem::decode_latin1 };
    parts.map(|part| decode(&part).into())
}

impl Submission {
    /// `None` for 0.8.2, which the site lacks.
    pub fn ato_link(&self) -> Option<String> {
        let Self { dialect: Dialect::V1_2, header, code, footer, input } = self else { return None };
        let (options, arguments) = ("", "");
        let items = [LANGUAGE, options, header, UTF8, code, UTF8, footer, UTF8, arguments, input, UTF8];
        let packed = packing::deflate(&rmp_serde::to_vec(&items).expect("strings can be serialised"));
        Some(format!("https://ato.pxeger.com/run?1={}", URL_SAFE_NO_PAD.encode(packed)))
    }
}
