//! What the page needs of the browser, besides its DOM.

pub mod files;
pub mod offline;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, Url, UrlSearchParams};

/// The whole address of the folder of the "code" or of the "model". Both are named by their hashes.
pub fn folder(of: &str) -> String {
    let name = document().document_element().and_then(|root| root.get_attribute(&format!("data-{of}")));
    let address = Url::new_with_base(&name.unwrap_or_default(), &window().location().href().unwrap_or_default());
    address.expect("the page has an address").href() + "/"
}

/// A number in an attribute of the element that an event is about, or of one around it.
pub fn number_at(event: &Event, attribute: &str) -> Option<usize> {
    let element = event.target()?.dyn_into::<Element>().ok()?.closest(&format!("[{attribute}]")).ok()??;
    element.get_attribute(attribute)?.parse().ok()
}

pub fn focus(within: &Element, selector: &str) {
    within.query_selector(selector).ok().flatten().and_then(|found| found.unchecked_into::<HtmlElement>().focus().ok());
}

/// From the query of the page's address.
pub fn setting(name: &str) -> Option<String> {
    UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(name)
}
