//! `retina manual` and `retina completions`.

mod cheat_sheet;
#[cfg(unix)]
mod completions;
mod lookup;
#[cfg(unix)]
mod pager;
mod pages;
mod support;
