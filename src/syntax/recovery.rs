//! What a parser does when it meets an error.

use crate::diagnostic::{Error, Result};

pub enum Recovery<'a> {
    Stop,
    Collect(&'a mut Vec<Error>),
}

impl Recovery<'_> {
    /// Gives the error back unless parsing is to go on.
    #[cold]
    pub fn go_on(&mut self, error: Error) -> Result<()> {
        match self {
            Self::Stop => return Err(error),
            Self::Collect(errors) => errors.push(error),
        }
        Ok(())
    }
}
