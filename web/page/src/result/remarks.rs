use inkprint_protocol::wording::Remark;
use leptos::prelude::*;

/// Doubts about these texts first, and then how the model does in general.
#[component]
pub fn Remarks(mut remarks: Vec<Remark>) -> impl IntoView {
    remarks.sort_by_key(|remark| !remark.is_warning);
    let item = |Remark { title, text, is_warning }| view! { <li class:warning=is_warning><strong>{title}". "</strong>{text}</li> };
    (!remarks.is_empty()).then(|| view! { <ul class="remarks">{remarks.into_iter().map(item).collect_view()}</ul> })
}
