//! The `retina` command.

mod cli;

// With the unwinder linked in, libgcc_s need not be loaded, which is a tenth of the time of a short run.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[link(name = "gcc_eh", kind = "static", modifiers = "-bundle")]
#[allow(unsafe_code, reason = "the block declares nothing")]
unsafe extern "C" {}

fn main() -> std::process::ExitCode {
    cli::main()
}
