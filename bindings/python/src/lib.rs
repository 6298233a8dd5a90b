//! `retina_lang._native`. The public API, with its types and its documentation, is in `retina_lang/__init__.py`.

mod signals;

use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use retina_bindings::{Diagnostic, Failure, Given, Limits};

/// Stands for no timeout, since only a run that has one looks at the clock, and so at the signals.
const FOR_EVER: Duration = Duration::from_secs(1 << 40);

#[pyclass(frozen, module = "retina_lang._native")]
struct Program(retina_bindings::Program);

#[pymethods]
impl Program {
    #[new]
    fn new(py: Python<'_>, given: Given, is_checked: bool, max_memory: Option<f64>) -> PyResult<Self> {
        let (source, max_memory) = (given.read().map_err(PyValueError::new_err)?, bytes(max_memory)?);
        let compiled = py.detach(|| {
            let program = retina_bindings::Program::new(&source, max_memory, signals::clock)?;
            if is_checked { program.checked() } else { Ok(program) }
        });
        compiled.map(Self).or_else(|failure| raise(py, *failure))
    }

    fn warning(&self) -> Option<String> {
        self.0.warning()
    }

    fn run(
        &self,
        py: Python<'_>,
        text: &str,
        timeout: Option<f64>,
        max_memory: Option<f64>,
        seed: Option<i128>,
    ) -> PyResult<String> {
        let timeout = Duration::try_from_secs_f64(limit("timeout", timeout)?).unwrap_or(FOR_EVER).min(FOR_EVER);
        let seed = seed.map(u64::try_from).transpose();
        let seed = seed.map_err(|_| PyValueError::new_err("seed must be from 0 to 2**64 - 1"))?;
        let limits = Limits { timeout: Some(timeout), max_memory: bytes(max_memory)?, seed };
        signals::heeding(|| py.detach(|| self.0.run(text, limits)))?.or_else(|failure| raise(py, *failure))
    }
}

fn limit(name: &str, given: Option<f64>) -> PyResult<f64> {
    match given.unwrap_or(f64::INFINITY) {
        limit @ 0.0.. => Ok(limit),
        wrong => Err(PyValueError::new_err(format!("{name} must be 0 or more, not {wrong}"))),
    }
}

fn bytes(max_memory: Option<f64>) -> PyResult<usize> {
    limit("max_memory", max_memory).map(|bytes| bytes as usize)
}

fn raise<T>(py: Python<'_>, failure: Failure) -> PyResult<T> {
    let class = py.import("retina_lang")?.getattr("RetinaError")?;
    Err(PyErr::from_value(class.call((), Some(&failure.into_pyobject(py)?))?))
}

#[pyfunction]
fn check(py: Python<'_>, given: Given) -> PyResult<Vec<Diagnostic>> {
    let source = given.read().map_err(PyValueError::new_err)?;
    Ok(py.detach(|| retina_bindings::check(&source)))
}

/// Seeds the generator from which this thread's runs without a seed take theirs.
#[pyfunction]
fn reseed(seed: u64) {
    fastrand::seed(seed);
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Program, check, reseed};
}
