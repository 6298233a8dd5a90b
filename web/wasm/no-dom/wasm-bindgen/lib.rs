//! The one name that plotters takes from wasm-bindgen. `../web-sys/lib.rs` says why it is here.

pub trait JsCast: Sized {
    fn dyn_into<T: From<Self>>(self) -> Option<T> {
        Some(self.into())
    }
}
