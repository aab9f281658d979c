//! Files that are chosen, dropped and saved.

use std::time::Duration;

use inkprint_protocol::is_hidden;
use js_sys::{Array, Function, Promise, Reflect};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, DragEvent, File, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry, HtmlAnchorElement,
    HtmlInputElement, Url,
};

/// Each with its path, from the folder that was chosen or dropped.
pub type Files = Vec<(String, File)>;

pub fn chosen(input: &HtmlInputElement) -> Files {
    let with_path = |file: JsValue| {
        let path = Reflect::get(&file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
        let file: File = file.unchecked_into();
        (path.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name()), file)
    };
    let mut files: Files = input.files().iter().flat_map(|files| Array::from(files)).map(with_path).collect();
    // Otherwise choosing the same files again would be no change.
    input.set_value("");
    files.retain(|(path, _)| !path.split('/').skip(1).any(is_hidden));
    in_order(files)
}

/// Dragged text is left to the browser, which drops it into a box.
pub fn are_dragged(event: &DragEvent) -> bool {
    event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0))
}

/// What is dropped can be asked for only during the event, so that is done before the future starts.
pub fn dropped(event: &DragEvent) -> impl Future<Output = Result<Files, String>> + use<> {
    let (mut files, mut entries) = (Files::new(), Vec::<FileSystemEntry>::new());
    let items = event.data_transfer().map(|data| data.items());
    for item in items.iter().flat_map(|items| (0..items.length()).filter_map(|place| items.get(place))) {
        match item.webkit_get_as_entry().ok().flatten().filter(FileSystemEntry::is_directory) {
            Some(folder) => entries.push(folder),
            None => files.extend(item.get_as_file().ok().flatten().map(|file| (file.name(), file))),
        }
    }
    async move {
        while let Some(entry) = entries.pop() {
            let path = entry.full_path().trim_start_matches('/').to_owned();
            let failure = |_| format!("{path} cannot be opened");
            if entry.is_file() {
                let entry: FileSystemFileEntry = entry.unchecked_into();
                let file = called_back(|done, failed| entry.file_with_callback_and_callback(&done, &failed));
                files.push((path.clone(), file.await.map_err(failure)?.unchecked_into()));
            } else {
                entries.extend(children(entry.unchecked_into()).await.map_err(failure)?);
            }
        }
        Ok(in_order(files))
    }
}

/// A folder gives them a batch at a time.
async fn children(folder: FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, JsValue> {
    let (reader, mut children) = (folder.create_reader(), Vec::new());
    loop {
        let batch = called_back(|done, failed| drop(reader.read_entries_with_callback_and_callback(&done, &failed)));
        let batch: Array = batch.await?.unchecked_into();
        if batch.length() == 0 {
            return Ok(children);
        }
        children.extend(batch.iter().map(FileSystemEntry::unchecked_from_js).filter(|entry| !is_hidden(&entry.name())));
    }
}

fn called_back(mut call: impl FnMut(Function, Function)) -> JsFuture {
    Promise::new(&mut call).into()
}

/// As the command line has them.
fn in_order(mut files: Files) -> Files {
    files.sort_by(|a, b| a.0.split('/').cmp(b.0.split('/')));
    files
}

pub fn save(name: &str, contents: &str) {
    const TIME_TO_START: Duration = Duration::from_secs(60);
    let address = Blob::new_with_str_sequence(&Array::of1(&contents.into()))
        .and_then(|blob| Url::create_object_url_with_blob(&blob));
    let address = address.expect("text can be a blob");
    let link: HtmlAnchorElement = document().create_element("a").expect("it is an element").unchecked_into();
    link.set_href(&address);
    link.set_download(name);
    link.click();
    set_timeout(move || drop(Url::revoke_object_url(&address)), TIME_TO_START);
}
