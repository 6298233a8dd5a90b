//! What the pages and the modules say to each other. `main.rs` writes the same types in TypeScript.
//!
//! This crate does not depend on the interpreter, so that writing them does not take a native build of it.

pub mod editor;
pub mod golf;
pub mod puzzles;

use std::marker::PhantomData;

use serde::{Deserialize, Deserializer};
use ts_rs::TS;

/// One operation of a module: what it takes, what it gives, and what it may report on the way.
#[derive(TS)]
pub struct Call<Given, Reply, Notice = ()> {
    pub request: Given,
    reply: PhantomData<Reply>,
    notice: PhantomData<Notice>,
}

impl<'de, Given: Deserialize<'de>, Reply, Notice> Deserialize<'de> for Call<Given, Reply, Notice> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Given::deserialize(deserializer).map(|request| Self { request, reply: PhantomData, notice: PhantomData })
    }
}

/// Stands in a request for the bytes that follow its JSON.
#[derive(Deserialize, TS)]
#[ts(type = "Uint8Array")]
pub struct Attachment;
