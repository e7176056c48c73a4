//! Keeps other sites' pages away from the server, also when their names resolve to this machine.

use axum::extract::Request;
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

pub(crate) async fn own_page_only(request: Request, next: Next) -> Response {
    if !is_from_own_page(request.headers()) {
        let message = "this server answers only its own page on localhost";
        return (StatusCode::FORBIDDEN, message).into_response();
    }
    let headers = [
        (header::CONTENT_SECURITY_POLICY, "default-src 'self'; frame-ancestors 'none'"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, next.run(request).await).into_response()
}

/// Any port will do, so that the board can be reached through a tunnel.
fn is_from_own_page(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|value| value.to_str().ok()) else {
        return false;
    };
    let own_origin = format!("http://{host}");
    matches!(without_port(host), "127.0.0.1" | "localhost")
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == own_origin)
}

fn without_port(host: &str) -> &str {
    match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    }
}
