//! Prints the licence notices of a package, and fails on a licence that is not in `allowed.txt`.
//!
//! `retina-notices [--target TRIPLE]... FILE...` takes the crates that each Cargo.toml links for those targets, or for
//! this system, and the installed packages that each package-lock.json needs outside development.

mod components;
mod notices;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};

fn main() -> Result<()> {
    let (mut targets, mut files, mut words) = (Vec::new(), Vec::new(), std::env::args().skip(1));
    while let Some(word) = words.next() {
        match &*word {
            "--target" => targets.push(words.next().context("--target needs a value")?),
            _ => files.push(PathBuf::from(word)),
        }
    }
    if files.is_empty() {
        bail!("usage: retina-notices [--target TRIPLE]... FILE...");
    }
    let mut all = Vec::new();
    for file in &files {
        let found = match file.file_name().and_then(|name| name.to_str()) {
            Some("Cargo.toml") => components::of_cargo(file, &targets),
            Some("package-lock.json") => components::of_npm(file),
            _ => bail!("{} is neither a Cargo.toml nor a package-lock.json", file.display()),
        };
        all.extend(found.with_context(|| format!("cannot list what {} needs", file.display()))?);
    }
    all.sort();
    all.dedup();
    notices::check(&all)?;
    if files.iter().any(|file| file.ends_with("Cargo.toml")) {
        let is_for_linux = targets.iter().any(|target| target.ends_with("linux-gnu"));
        all.extend(components::of_toolchain(is_for_linux || (targets.is_empty() && cfg!(target_os = "linux"))));
    }
    Ok(io::stdout().write_all(notices::render(&all)?.as_bytes())?)
}
