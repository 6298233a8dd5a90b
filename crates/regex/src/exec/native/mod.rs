//! Native code for hot programs. Where there is none, [`Native::compile`] says so and the interpreter goes on.

#[cfg(all(feature = "jit", target_arch = "x86_64"))]
mod x64;

#[cfg(not(all(feature = "jit", target_arch = "x86_64")))]
pub use absent::Native;
#[cfg(all(feature = "jit", target_arch = "x86_64"))]
pub use x64::Native;

#[cfg(not(all(feature = "jit", target_arch = "x86_64")))]
mod absent {
    use crate::exec::vm::{Stop, Vm};
    use crate::limits::{Limits, Result};
    use crate::program::Program;

    #[derive(Debug)]
    pub enum Native {}

    impl Native {
        pub fn compile<U>(_: &Program, _: impl Sized, _: &[U], _: &Limits) -> Result<Option<(usize, Self)>> {
            Ok(None)
        }

        pub fn run<U>(&self, _: &Program, _: &[U], _: &mut Vm) -> Stop {
            match *self {}
        }
    }
}
