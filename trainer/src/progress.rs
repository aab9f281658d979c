//! Progress bars, on standard error and only where that is a terminal.

use std::sync::LazyLock;

use indicatif::{MultiProgress, ProgressBar, ProgressFinish, ProgressStyle};

/// Work that goes on side by side has a line each.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

pub fn bar(title: &str, length: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix} {wide_bar} {percent}% {msg} {eta} left").expect("the template is valid");
    BARS.add(ProgressBar::new(length as u64))
        .with_style(style)
        .with_prefix(title.to_owned())
        .with_finish(ProgressFinish::AndClear)
}
