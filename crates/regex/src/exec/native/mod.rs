//! Native code for hot programs. Where there is none, [`Native::compile`] says so and the interpreter goes on.

#[cfg(all(feature = "jit", target_arch = "x86_64"))]
mod x64;

#[cfg(all(feature = "jit", target_arch = "x86_64"))]
pub use x64::Native;

#[cfg(not(all(feature = "jit", target_arch = "x86_64")))]
pub use absent::Native;

#[cfg(not(all(feature = "jit", target_arch = "x86_64")))]
mod absent {
    use crate::exec::vm::{Stop, Vm};
    use crate::limits::Limits;
    use crate::prefilter::StartFilter;
    use crate::program::Program;
    use crate::text::Unit;

    #[derive(Debug)]
    pub enum Native {}

    impl Native {
        pub fn compile<U: Unit>(_: &Program, _: &StartFilter, _: &[U], _: &Limits) -> Option<Self> {
            None
        }

        pub fn run<U: Unit>(&self, _: &[U], _: &mut Vm) -> Stop {
            match *self {}
        }
    }
}
