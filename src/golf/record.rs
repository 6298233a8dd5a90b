//! What the threads of a search share: the steps so far, and the examples that every one of them has passed.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::bench::{Bench, Example};
use super::step::{Step, bytes};

pub struct Record {
    given: String,
    contents: Mutex<Contents>,
    /// Those of the shortest program, for reading without the lock.
    fewest_bytes: AtomicUsize,
}

struct Contents {
    steps: Vec<Step>,
    examples: Arc<Vec<Arc<Example>>>,
}

impl Record {
    /// The examples are tried in their order.
    pub fn new(given: String, examples: Vec<Example>) -> Self {
        let examples = Arc::new(examples.into_iter().map(Arc::new).collect());
        Self { fewest_bytes: bytes(&given).into(), given, contents: Contents { steps: Vec::new(), examples }.into() }
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn shortest_of<'a>(&'a self, steps: &'a [Step]) -> &'a str {
        steps.last().map_or(&self.given, |step| &step.program)
    }

    pub fn given(&self) -> &str {
        &self.given
    }

    pub fn steps(&self) -> Vec<Step> {
        self.lock().steps.clone()
    }

    pub fn shortest(&self) -> String {
        self.shortest_of(&self.lock().steps).into()
    }

    pub fn fewest_bytes(&self) -> usize {
        self.fewest_bytes.load(Relaxed)
    }

    pub fn examples(&self) -> Arc<Vec<Arc<Example>>> {
        self.lock().examples.clone()
    }

    /// Takes a program that passes every example as the next step, if `describe` makes one of it. That is given the
    /// shortest program so far. The error is an example that it fails.
    pub fn offer(
        &self,
        code: &str,
        bench: &mut Bench,
        describe: impl FnOnce(&str) -> Vec<Step>,
    ) -> Result<(), Arc<Example>> {
        let mut passed = 0;
        let mut contents = loop {
            // The lock is not held meanwhile, so more examples may come.
            let examples = self.examples();
            bench.failure(code, &examples[passed..]).map_or(Ok(()), |failed| Err(failed.clone()))?;
            passed = examples.len();
            let contents = self.lock();
            if contents.examples.len() == passed {
                break contents;
            }
        };
        if bytes(code) < self.fewest_bytes() {
            let steps = describe(self.shortest_of(&contents.steps));
            contents.steps.extend(steps);
            self.fewest_bytes.store(bytes(self.shortest_of(&contents.steps)), Relaxed);
        }
        Ok(())
    }

    /// Keeps an example that a step has failed, and goes back to before the first step that fails it.
    pub fn refute(&self, example: Arc<Example>, bench: &mut Bench) {
        let mut contents = self.lock();
        let examples = [example.clone()];
        let right = contents.steps.iter().take_while(|step| bench.failure(&step.program, &examples).is_none()).count();
        contents.steps.truncate(right);
        Arc::make_mut(&mut contents.examples).push(example);
        self.fewest_bytes.store(bytes(self.shortest_of(&contents.steps)), Relaxed);
    }
}
