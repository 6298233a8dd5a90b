//! What the links of both sites have in common: the address, base64 and deflate.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use percent_encoding::percent_decode_str;

use super::{Submission, ato, tio};

/// No program comes near this, but a device, a data file or a crafted link may.
pub const MAX_PROGRAM_MIB: u64 = 64;

/// Why a link cannot be opened. Each message is safe to print.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("this is not a link to TIO (tio.run) or Attempt This Online (ato.pxeger.com)")]
    OtherSite,
    #[error("the link is for the language {0:?}, not Retina")]
    OtherLanguage(String),
    #[error("the link holds no program; copy all of it, and put it in quotes")]
    Empty,
    #[error("the link is cut short or damaged; copy all of it")]
    Damaged,
    #[error("the link unpacks to more than the limit of {MAX_PROGRAM_MIB} MiB for a program")]
    TooLarge,
    #[error("the link has a custom runner, a shell script that only Attempt This Online can run")]
    CustomRunner,
    #[error("the link has a field in the unknown encoding {0:?}")]
    UnknownEncoding(String),
}

impl LinkError {
    pub(super) fn other_language(name: &str) -> Self {
        Self::OtherLanguage(name.chars().take(40).collect())
    }
}

struct Address {
    /// In lower case.
    host: String,
    path: String,
    query: String,
    fragment: String,
}

impl Address {
    /// Takes a link as it is pasted: perhaps wrapped, without its scheme, or with the punctuation around it.
    fn parse(link: &str) -> Self {
        let link: String = link.split_whitespace().collect();
        let link = link.trim_start_matches(['<', '(', '"', '\'']).trim_end_matches(['>', ')', '"', '\'', '.', ',']);
        let (rest, fragment) = link.split_once('#').unwrap_or((link, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let rest = rest.split_once("//").map_or(rest, |(_, rest)| rest);
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        Self {
            host: host.to_ascii_lowercase().trim_start_matches("www.").into(),
            path: path.trim_matches('/').into(),
            query: query.into(),
            fragment: percent_decode_str(fragment).decode_utf8_lossy().into(),
        }
    }
}

impl Submission {
    /// Reads any form of link that either site has made.
    pub fn from_link(link: &str) -> Result<Self, LinkError> {
        let address = Address::parse(link);
        match (&*address.host, address.host.strip_suffix(".tryitonline.net")) {
            ("ato.pxeger.com", _) => ato::read(&address.query),
            ("tio.run", _) => tio::read(address.path.strip_prefix("nexus/"), &address.fragment),
            (_, Some(language)) => tio::read(Some(language), &address.fragment),
            (_, None) => Err(LinkError::OtherSite),
        }
    }
}

/// Takes the standard alphabet, the one for URLs, and TIO's.
pub(super) fn from_base64(text: &str) -> Result<Vec<u8>, LinkError> {
    let standard = text.trim_end_matches('=').replace(['@', '-'], "+").replace('_', "/");
    STANDARD_NO_PAD.decode(standard).map_err(|_| LinkError::Damaged)
}

pub(super) fn unpack(data: &str) -> Result<Vec<u8>, LinkError> {
    if data.is_empty() {
        return Err(LinkError::Empty);
    }
    let (packed, mut bytes) = (from_base64(data)?, Vec::new());
    let mut decoder = DeflateDecoder::new(&packed[..]).take(MAX_PROGRAM_MIB << 20);
    decoder.read_to_end(&mut bytes).map_err(|_| LinkError::Damaged)?;
    match decoder.into_inner().read(&mut [0]) {
        Ok(0) => Ok(bytes),
        _ => Err(LinkError::TooLarge),
    }
}

pub(super) fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    DeflateEncoder::new(bytes, Compression::best()).read_to_end(&mut packed).expect("memory can be read");
    packed
}
