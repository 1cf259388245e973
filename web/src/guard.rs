//! Keeps other sites' pages out.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use flenn_board::Refusal;

use crate::refused::Refused;

const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

pub struct Guard {
    pub address: IpAddr,
    pub names: Vec<String>,
}

impl Guard {
    /// Guards against DNS rebinding: another site can point its own name at this machine, so only known names pass.
    /// This machine's IP addresses are safe.
    fn knows(&self, host: &str) -> bool {
        let is_own = |ip: IpAddr| ip.is_loopback() || ip == self.address || self.address.is_unspecified();
        let is_named = |name: &str| name.eq_ignore_ascii_case(host);
        host.trim_matches(['[', ']']).parse().is_ok_and(is_own)
            || is_named("localhost")
            || self.names.iter().any(|name| is_named(name))
    }

    fn check(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let host = headers.get(HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok());
        let host = host.filter(|host| self.knows(host.host())).ok_or(Refusal::ForeignHost)?;
        // A browser names the page's origin in every socket and in every request that could change anything.
        let is_own = |origin: &HeaderValue| {
            let site = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
            matches!(site, Some(("http" | "https", site)) if site.eq_ignore_ascii_case(host.as_str()))
        };
        if headers.get_all(ORIGIN).iter().all(is_own) { Ok(()) } else { Err(Refusal::ForeignOrigin) }
    }
}

pub async fn admit(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.check(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(refusal) => Refused(refusal).into_response(),
    };
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "same-origin"),
        (CACHE_CONTROL, "no-cache"),
    ];
    for (name, value) in headers {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
