//! On WebAssembly, plotters measures a text by putting it into the page, and no feature turns that off. A worker has
//! no page. These are the calls that it makes, answered with the estimate that it uses on other targets, so that
//! a picture is laid out as by `--svg`.

use std::cell::Cell;

/// The window, its document and the body.
pub struct Page;

#[derive(Default)]
pub struct HtmlElement {
    text_len: Cell<usize>,
    em: Cell<f64>,
}

impl wasm_bindgen::JsCast for HtmlElement {}

pub fn window() -> Option<Page> {
    Some(Page)
}

impl Page {
    pub fn document(&self) -> Option<Self> {
        Some(Self)
    }

    pub fn body(&self) -> Option<Self> {
        Some(Self)
    }

    pub fn create_element(&self, _tag: &str) -> Option<HtmlElement> {
        Some(HtmlElement::default())
    }

    pub fn append_with_node_1(&self, _child: &HtmlElement) -> Option<()> {
        Some(())
    }
}

impl HtmlElement {
    pub fn set_text_content(&self, text: Option<&str>) {
        self.text_len.set(text.map_or(0, str::len));
    }

    pub fn set_attribute(&self, _name: &str, style: &str) -> Option<()> {
        let size: f64 = style.split_once("font-size: ")?.1.split_once("px")?.0.parse().ok()?;
        self.em.set(size / 1.24 / 1.24);
        Some(())
    }

    pub fn offset_width(&self) -> f64 {
        (self.em.get() * 0.7 * self.text_len.get() as f64).round()
    }

    pub fn offset_height(&self) -> f64 {
        self.em.get().round() + (self.em.get() * 0.24).round()
    }

    pub fn remove(&self) {}
}
