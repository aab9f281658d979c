//! The site's layout, and the static server behind `cargo xtask serve`. The browser tests use both.

pub mod site;

use std::net::TcpListener;
use std::path::Path;

use anyhow::Result;
use axum::Router;
use axum::http::{HeaderName, HeaderValue};
use tower_http::services::ServeDir;
use tower_http::set_header::SetResponseHeaderLayer;

/// Headers that a host may add. The page needs none, but they keep other sites from framing it.
pub fn headers() -> [(&'static str, String); 4] {
    let after_name = include_str!("../../index.html")
        .split_once("\"Content-Security-Policy\" content=\"")
        .expect("the page has a policy")
        .1;
    let policy = after_name.split_once('"').expect("the policy ends").0;
    [
        ("content-security-policy", format!("{policy}; frame-ancestors 'none'")),
        ("cache-control", "no-cache".to_owned()),
        ("referrer-policy", "no-referrer".to_owned()),
        ("x-content-type-options", "nosniff".to_owned()),
    ]
}

/// As the plainest host would serve them.
pub fn files(folder: &Path) -> Router {
    Router::new().fallback_service(ServeDir::new(folder))
}

pub fn with_headers(router: Router) -> Router {
    headers().into_iter().fold(router, |router, (name, value)| {
        let value = HeaderValue::try_from(value).expect("the headers are plain ASCII");
        router.layer(SetResponseHeaderLayer::overriding(HeaderName::from_static(name), value))
    })
}

/// Serves until the process ends.
pub fn serve(listener: TcpListener, router: Router) -> Result<()> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    Ok(runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, router).await })?)
}
