//! The server's guards and bounds. tests/clients has the page's tests.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use common::{Home, Running, wait_until};

const START: &str = r#"{"variant": "russian", "fen": "", "moves": []}"#;

const OK: u16 = 200;
const BAD_REQUEST: u16 = 400;
const FORBIDDEN: u16 = 403;
const TOO_LARGE: u16 = 413;
const UNAVAILABLE: u16 = 503;

struct Server {
    /// Such as `127.0.0.1:8064`.
    address: String,
    _process: Running,
    _home: Home,
}

struct Answer {
    status: u16,
    /// A search goes on until this is dropped.
    _connection: BufReader<TcpStream>,
}

impl Server {
    fn start() -> Self {
        let home = Home::new();
        let process = home.start("serve --port 0");
        let address = process.until("http://127.0.0.1:").replace("http://", "").replace("/\n", "");
        Self { address, _process: process, _home: home }
    }

    fn own_host(&self) -> String {
        format!("Host: {}", self.address)
    }

    fn post(&self, route: &str, body: &str) -> Answer {
        self.post_with_headers(route, &[&self.own_host()], body)
    }

    fn post_with_headers(&self, route: &str, headers: &[&str], body: &str) -> Answer {
        let request = format!(
            "POST /api/{route} HTTP/1.1\r\n\
             {}\r\n\
             Connection: close\r\n\
             Content-Type: application/json\r\n\
             Content-Length: {}\r\n\
             \r\n\
             {body}",
            headers.join("\r\n"),
            body.len(),
        );
        let mut connection = TcpStream::connect(&self.address).unwrap();
        // A refusal may close the connection before all is sent.
        let _ = connection.write_all(request.as_bytes());
        let mut status_line = String::new();
        let mut connection = BufReader::new(connection);
        connection.read_line(&mut status_line).unwrap();
        let status = status_line.split(' ').nth(1).unwrap().parse().unwrap();
        Answer { status, _connection: connection }
    }
}

#[test]
fn it_serves_only_its_own_page() {
    let server = Server::start();
    let status = |headers: &[&str]| server.post_with_headers("position", headers, START).status;
    let own_host = server.own_host();
    let own_origin = format!("Origin: http://{}", server.address);
    assert_eq!(status(&[&own_host, &own_origin]), OK);
    assert_eq!(status(&["Host: example.test"]), FORBIDDEN);
    assert_eq!(status(&["Host: localhost.example.test:80"]), FORBIDDEN);
    assert_eq!(status(&[&own_host, "Origin: http://example.test"]), FORBIDDEN);
    assert_eq!(status(&[&own_host, "Origin: null"]), FORBIDDEN);
}

#[test]
fn it_refuses_illegal_moves_and_oversized_requests() {
    let server = Server::start();
    let illegal = START.replace("[]", r#"["c3-c5"]"#);
    assert_eq!(server.post("position", &illegal).status, BAD_REQUEST);
    let padded = " ".repeat(270_000) + START;
    assert_eq!(server.post("position", &padded).status, TOO_LARGE);
}

#[test]
fn four_searches_run_at_once_and_hanging_up_frees_an_engine() {
    let server = Server::start();
    let analysis = format!(r#"{{"place": {START}, "analysis": true}}"#);
    let searches: Vec<Answer> = (0..5).map(|_| server.post("think", &analysis)).collect();
    let statuses: Vec<u16> = searches.iter().map(|answer| answer.status).collect();
    assert_eq!(statuses, [OK, OK, OK, OK, UNAVAILABLE]);
    drop(searches);
    wait_until(|| server.post("think", &analysis).status == OK);
}
