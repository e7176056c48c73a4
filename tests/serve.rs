//! The server's guards. tests/clients has the page's tests.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use common::Home;

/// The status of the answer, and the connection.
fn post(address: &str, route: &str, headers: &str, body: &str) -> (String, TcpStream) {
    let mut stream = TcpStream::connect(address).unwrap();
    let request = format!(
        "POST /api/{route} HTTP/1.1\r\n{headers}\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    // A refusal may close the connection before all is sent.
    let _ = stream.write_all(request.as_bytes());
    let mut line = String::new();
    BufReader::new(&stream).read_line(&mut line).unwrap();
    (line.split(' ').nth(1).unwrap().to_owned(), stream)
}

#[test]
fn it_serves_only_its_own_page_within_bounds() {
    let home = Home::new();
    let server = home.start("serve --port 0");
    let address = server.until("http://127.0.0.1:").replace("http://", "").replace("/\n", "");
    let (own, place) =
        (format!("Host: {address}"), r#"{"variant": "russian", "fen": "", "moves": []}"#);
    for (headers, body, status) in [
        (format!("{own}\r\nOrigin: http://{address}"), place.to_owned(), "200"),
        ("Host: example.test".to_owned(), place.to_owned(), "403"),
        ("Host: localhost.example.test:80".to_owned(), place.to_owned(), "403"),
        (format!("{own}\r\nOrigin: http://example.test"), place.to_owned(), "403"),
        (format!("{own}\r\nOrigin: null"), place.to_owned(), "403"),
        (own.clone(), place.replace("[]", r#"["c3-c5"]"#), "400"),
        (own.clone(), " ".repeat(270_000) + place, "413"),
    ] {
        assert_eq!(post(&address, "position", &headers, &body).0, status, "{headers}");
    }

    let think =
        || post(&address, "think", &own, &format!(r#"{{"place": {place}, "analysis": true}}"#));
    let busy: Vec<_> = (0..5).map(|_| think()).collect();
    assert_eq!(
        busy.iter().map(|it| it.0.as_str()).collect::<Vec<_>>(),
        ["200", "200", "200", "200", "503"]
    );
    drop(busy);
    common::wait_until(|| think().0 == "200");
}
