//! Holds components to the list of licences, and lays out their notices.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::{Result, ensure};
use spdx::{Expression, ParseMode};

use crate::components::Component;

const ALLOWED: &str = include_str!("../allowed.txt");

const INTRODUCTION: &str = "\
retina is under the MIT licence. This package also holds the following code of others, unchanged.
The texts of their licences come after the list.
";

pub fn check(components: &[Component]) -> Result<()> {
    let refused: Vec<_> = components.iter().filter(|component| !is_allowed(&component.licence)).collect();
    let lines: String = refused.iter().map(|it| format!("\n  {}: {:?}", it.name, it.licence)).collect();
    ensure!(refused.is_empty(), "these licences are not in packaging/notices/allowed.txt:{lines}");
    Ok(())
}

fn is_allowed(licence: &str) -> bool {
    let is_listed = |id: spdx::LicenseId| ALLOWED.lines().any(|line| line == id.name);
    parse(licence).is_ok_and(|choice| choice.evaluate(|needed| needed.license.id().is_some_and(is_listed)))
}

/// Older crates write `MIT/Apache-2.0`.
fn parse(licence: &str) -> Result<Expression> {
    Ok(Expression::parse_mode(licence, ParseMode::LAX)?)
}

pub fn render(components: &[Component]) -> Result<String> {
    let mut page = INTRODUCTION.to_owned();
    // Each text is shown once, however its lines are broken, with the names of all that have it.
    let mut shared: BTreeMap<Vec<&str>, (&str, Vec<&str>)> = BTreeMap::new();
    for component @ Component { name, licence, authors, source, .. } in components {
        writeln!(page, "\n{name}\n  licence: {licence}")?;
        for (label, value) in [("by", &authors.join(", ")), ("source", source)] {
            if !value.is_empty() {
                writeln!(page, "  {label}: {value}")?;
            }
        }
        for text in texts(component)? {
            shared.entry(text.split_whitespace().collect()).or_insert((text, Vec::new())).1.push(name);
        }
    }
    let rule = "=".repeat(80);
    for (text, names) in shared.values() {
        writeln!(page, "\n{rule}\n{}\n{rule}\n\n{}", names.join("\n"), text.trim_matches('\n'))?;
    }
    Ok(page)
}

/// One that comes with no licence file gets the standard texts.
fn texts(component: &Component) -> Result<Vec<&str>> {
    if !component.texts.is_empty() {
        return Ok(component.texts.iter().map(String::as_str).collect());
    }
    Ok(parse(&component.licence)?.requirements().filter_map(|it| Some(it.req.license.id()?.text())).collect())
}

#[test]
fn every_needed_licence_has_to_be_on_the_list() {
    for licence in ["MIT", "MIT/Apache-2.0", "GPL-3.0-only OR MIT", "(MIT OR Apache-2.0) AND Unicode-3.0"] {
        assert!(is_allowed(licence), "{licence}");
    }
    for licence in ["", "GPL-3.0-only", "MIT AND GPL-3.0-only", "SEE LICENSE IN x", "UNLICENSED", "LicenseRef-mine"] {
        let component = Component { name: "odd 1.0".into(), licence: licence.into(), ..Component::default() };
        assert!(check(&[component]).unwrap_err().to_string().contains("odd 1.0"), "{licence}");
    }
}

#[test]
fn a_text_is_shown_once_and_a_missing_one_is_supplied() {
    let component = |name: &str, texts: &[&str]| Component {
        name: name.into(),
        licence: "MPL-2.0".into(),
        texts: texts.iter().map(|&text| text.into()).collect(),
        ..Component::default()
    };
    let page = render(&[component("a", &["own text"]), component("b", &["own\ntext\n"]), component("c", &[])]).unwrap();
    assert!(page.contains("own text") && !page.contains("own\ntext") && page.contains("=\na\nb\n="));
    assert!(page.contains("=\nc\n=") && page.contains("Mozilla Public License Version 2.0"));
}
