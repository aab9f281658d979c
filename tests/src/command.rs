//! Running the binary.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub fn root() -> PathBuf {
    Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").unwrap()).parent().unwrap().to_owned()
}

/// Runs in `examples/`.
pub fn inkprint(arguments: &[&str]) -> Command {
    let mut command = Command::new(
        std::env::var_os("INKPRINT").map_or_else(|| root().join("target/release/inkprint"), PathBuf::from),
    );
    command
        .args(arguments)
        .current_dir(root().join("examples"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn output(arguments: &[&str], input: &[u8]) -> Output {
    let mut child = inkprint(arguments).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    })
}

/// Standard output and standard error of a run that must succeed.
pub fn succeed(arguments: &[&str], input: impl AsRef<[u8]>) -> (String, String) {
    let Output { status, stdout, stderr } = output(arguments, input.as_ref());
    let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(status.success(), "{arguments:?}: {stderr}");
    (stdout, stderr)
}

pub fn assert_fails(arguments: &[&str], input: &[u8], cause: &str) {
    let output = output(arguments, input);
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(1) && message.contains(cause),
        "{arguments:?} should fail with {cause:?}: {message}"
    );
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The shipped model's replies, from one process.
pub fn batch(requests: &[Value]) -> Vec<Value> {
    let replies =
        json_lines(&succeed(&["batch"], requests.iter().map(|request| format!("{request}\n")).collect::<String>()).0);
    assert_eq!(replies.len(), requests.len());
    replies
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value} is not a list"))
}

pub fn name(path: &Path) -> &str {
    path.to_str().unwrap()
}
