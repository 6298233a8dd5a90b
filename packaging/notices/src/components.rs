//! Finds the code of others that goes into a package.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// How the names of the files that hold a licence or a notice begin.
const LICENCE_FILES: [&str; 5] = ["licen", "unlicen", "copying", "copyright", "notice"];

#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Component {
    /// With its version.
    pub name: String,
    /// An SPDX expression.
    pub licence: String,
    pub authors: Vec<String>,
    /// Where its source can be had.
    pub source: String,
    /// The licence files that it comes with.
    pub texts: Vec<String>,
}

pub fn of_cargo(manifest: &Path, targets: &[String]) -> Result<Vec<Component>> {
    let cargo = |arguments: &[&str]| {
        let mut command = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        command.args(arguments).arg("--locked").arg("--manifest-path").arg(manifest);
        let output = command.stderr(Stdio::inherit()).output()?;
        ensure!(output.status.success(), "cargo {} failed", arguments[0]);
        Ok(String::from_utf8(output.stdout)?)
    };
    // Only the tree leaves out what no feature in use brings in, and only the metadata has the folders.
    let mut arguments = vec!["tree", "--edges", "normal,no-proc-macro", "--prefix", "none"];
    arguments.extend(targets.iter().flat_map(|target| ["--target", target]));
    let tree = cargo(&arguments)?;
    let metadata: Value = serde_json::from_str(&cargo(&["metadata", "--format-version", "1"])?)?;

    let mut components = Vec::new();
    for package in list(&metadata["packages"]).filter(|package| !package["source"].is_null()) {
        let (name, version) = (text(&package["name"]), text(&package["version"]));
        if tree.lines().any(|line| line.split(' ').take(2).eq([&name, &format!("v{version}")])) {
            components.push(Component {
                name: format!("{name} {version}"),
                licence: text(&package["license"]),
                authors: list(&package["authors"]).map(text).collect(),
                source: text(&package["repository"]),
                texts: licence_files(&Path::new(&text(&package["manifest_path"])).with_file_name(""))?,
            });
        }
    }
    Ok(components)
}

pub fn of_npm(lock_file: &Path) -> Result<Vec<Component>> {
    let lock = read_json(lock_file)?;
    let mut components = Vec::new();
    for (path, entry) in lock["packages"].as_object().context("it lists no packages")? {
        if path.contains("node_modules/") && entry["dev"] != true && entry["link"] != true {
            let folder = lock_file.with_file_name(path);
            let package = read_json(&folder.join("package.json")).context("`npm ci` has to install them first")?;
            let field = |name: &str, inner: &str| text(package[name].get(inner).unwrap_or(&package[name]));
            components.push(Component {
                name: format!("{} {}", text(&package["name"]), text(&package["version"])),
                licence: field("license", "type"),
                authors: package.get("author").map(|_| field("author", "name")).into_iter().collect(),
                source: field("repository", "url").trim_start_matches("git+").to_owned(),
                texts: licence_files(&folder)?,
            });
        }
    }
    Ok(components)
}

/// What the compiler links besides the crates.
pub fn of_toolchain(has_glibc: bool) -> impl Iterator<Item = Component> {
    let component = |[name, licence, author, source]: [&str; 4]| Component {
        name: name.into(),
        licence: licence.into(),
        authors: vec![author.into()],
        source: source.into(),
        texts: Vec::new(),
    };
    let rust = [
        "Rust's standard library",
        "(MIT OR Apache-2.0) AND Unicode-3.0",
        "The Rust Project Contributors",
        "https://github.com/rust-lang/rust",
    ];
    let glibc = [
        "The GNU C Library, in a static `retina` for Linux",
        "LGPL-2.1-or-later",
        "Free Software Foundation, Inc., and others",
        "https://sourceware.org/glibc/; to link another version, build retina from its own source",
    ];
    [rust].into_iter().chain(has_glibc.then_some(glibc)).map(component)
}

fn licence_files(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if LICENCE_FILES.iter().any(|start| name.starts_with(start)) && entry.path().is_file() {
            texts.push(String::from_utf8_lossy(&fs::read(entry.path())?).replace("\r\n", "\n"));
        }
    }
    texts.sort();
    Ok(texts)
}

fn read_json(path: &Path) -> Result<Value> {
    Ok(serde_json::from_slice(&fs::read(path).with_context(|| format!("cannot read {}", path.display()))?)?)
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
