//! Tells which site a link is for.

use percent_encoding::percent_decode_str;

use super::{LinkError, Submission, ato, tio};

impl Submission {
    /// Reads any form of link that either site has made, as it is pasted: perhaps wrapped, without its scheme, or
    /// with the punctuation around it.
    pub fn from_link(link: &str) -> Result<Self, LinkError> {
        let link: String = link.split_whitespace().collect();
        let link = link.trim_start_matches(['<', '(', '"', '\'']).trim_end_matches(['>', ')', '"', '\'', '.', ',']);
        let (rest, fragment) = link.split_once('#').unwrap_or((link, ""));
        let (rest, query) = rest.split_once('?').unwrap_or((rest, ""));
        let rest = rest.split_once("//").map_or(rest, |(_, rest)| rest);
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        let fragment = percent_decode_str(fragment).decode_utf8_lossy();
        match host.to_ascii_lowercase().trim_start_matches("www.") {
            "ato.pxeger.com" => ato::read(query),
            "tio.run" => tio::read(path.trim_matches('/').strip_prefix("nexus/"), &fragment),
            host => tio::read(Some(host.strip_suffix(".tryitonline.net").ok_or(LinkError::OtherSite)?), &fragment),
        }
    }
}
