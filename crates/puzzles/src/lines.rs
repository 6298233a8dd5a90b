//! Reads text as people save it.

/// The lines that are not blank, trimmed and numbered from 1. A line ends at LF, CRLF or CR.
pub fn filled(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let bytes = text.as_bytes();
    let mut start = 0;
    memchr::memchr2_iter(b'\n', b'\r', bytes)
        .filter(move |&end| bytes[end] == b'\n' || bytes.get(end + 1) != Some(&b'\n'))
        .chain([text.len()])
        .zip(1..)
        .filter_map(move |(end, number)| {
            let line = text[start..end].trim();
            start = end + 1;
            (!line.is_empty()).then_some((number, line))
        })
}

/// The start of a text, quoted for a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_kind_of_line_end_counts_once() {
        let lines: Vec<_> = super::filled("a \r\n\r\n b\rc\n\td\n").collect();
        assert_eq!(lines, [(1, "a"), (3, "b"), (4, "c"), (5, "d")]);
    }
}
