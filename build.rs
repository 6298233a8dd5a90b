//! Links the binary so that it starts quickly on Linux. For most programs, starting is most of the run.

use std::env;
use std::path::PathBuf;
use std::process::Command;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| env::var(name).unwrap_or_default();
    let is_native_gnu = variable("TARGET") == variable("HOST") && variable("TARGET").ends_with("-linux-gnu");
    if !is_native_gnu || variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static") {
        return;
    }
    // At a fixed address, the loader has no pointers to patch and so no pages to copy.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    // With its own unwinder, the binary needs one shared library less.
    if let Some(unwinder) = static_unwinder() {
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,{},--no-whole-archive", unwinder.display());
    }
}

fn static_unwinder() -> Option<PathBuf> {
    let answer = Command::new("cc").arg("-print-file-name=libgcc_eh.a").output().ok()?;
    Some(PathBuf::from(String::from_utf8(answer.stdout).ok()?.trim())).filter(|path| path.is_absolute())
}
