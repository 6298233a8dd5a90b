//! What the links of both sites have in common: base64, deflate, and the ways to go wrong.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};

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
