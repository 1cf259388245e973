//! Other sites' pages cannot drive the server.

use std::net::TcpStream;

use serde_json::json;
use tungstenite::client::IntoClientRequest;

use crate::client::Site;

const JSON: (&str, &str) = ("content-type", "application/json");
const WISH: &str = r#"{"mode": "friend"}"#;

#[test]
fn only_known_host_names_are_served() {
    let site = Site::in_folder(tempfile::tempdir().unwrap(), |config| config.allowed_hosts = vec!["board.test".into()]);
    let status = |host| site.http("GET", "/", &[("host", host)], "").status();
    for host in ["localhost:8064", "LOCALHOST", "127.0.0.1:1", "[::1]:8064", "board.test"] {
        assert_eq!(status(host), 200, "{host}");
    }
    for host in ["other.test", "localhost.other.test", "127.0.0.1.other.test:8064", "192.0.2.1"] {
        assert_eq!(status(host), 403, "{host}");
    }
}

#[test]
fn only_the_servers_own_origin_makes_a_game() {
    let site = Site::new();
    let own = format!("http://{}", site.address());
    for origin in ["http://other.test", "null", "http://127.0.0.1:1", &format!("{own}.other.test")] {
        assert_eq!(site.http("POST", "/api/games", &[JSON, ("origin", origin)], WISH).status(), 403, "{origin}");
    }
    // What a plain form of another site could send.
    assert_eq!(site.http("POST", "/api/games", &[("content-type", "text/plain")], WISH).status(), 400);
    assert_eq!(site.folder.path().read_dir().unwrap().count(), 0);
    assert_eq!(site.http("POST", "/api/games", &[JSON, ("origin", &own)], WISH).status(), 200);
}

#[test]
fn only_the_servers_own_origin_opens_a_socket() {
    let site = Site::new();
    let url = format!("ws://{}/api/games/{}/socket", site.address(), site.create(json!({"mode": "friend"})).id);
    let opens = |origin: &str| {
        let mut request = url.as_str().into_client_request().unwrap();
        request.headers_mut().insert("origin", origin.parse().unwrap());
        tungstenite::client(request, TcpStream::connect(site.address()).unwrap()).is_ok()
    };
    assert!(!opens("http://other.test"));
    assert!(opens(&format!("http://{}", site.address())));
}

#[test]
fn every_file_of_the_pages_is_served_and_may_load_nothing_from_elsewhere() {
    let site = Site::new();
    let folders =
        ["pages", "../engine/explain/pieces"].map(|folder| format!("{}/{folder}", env!("CARGO_MANIFEST_DIR")));
    let files = folders.iter().flat_map(|folder| std::fs::read_dir(folder).unwrap());
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    let assets = names.filter(|name| [".js", ".css", ".svg"].iter().any(|suffix| name.ends_with(suffix)));
    for path in assets.map(|name| format!("/static/{name}")).chain(["/".into(), "/game/any".into()]) {
        let response = site.http("GET", &path, &[], "");
        assert_eq!(response.status(), 200, "{path}");
        let policy = response.headers()["content-security-policy"].to_str().unwrap();
        assert!(policy.contains("default-src 'self'") && policy.contains("frame-ancestors 'none'"));
    }
    assert_eq!(site.http("GET", "/static/types.d.ts", &[], "").status(), 404);
}
