//! The server's guards and bounds. tests/clients has the page's tests.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use common::{Home, Running, wait_until};
use serde_json::Value;

const START: &str = r#"{"variant": "russian", "history": []}"#;

const OK: u16 = 200;
const FORBIDDEN: u16 = 403;
const TOO_LARGE: u16 = 413;

struct Server {
    /// Such as `127.0.0.1:8064`.
    address: String,
    _process: Running,
    _home: Home,
}

struct Answer {
    status: u16,
    /// A search goes on until this is dropped.
    connection: BufReader<TcpStream>,
}

impl Answer {
    /// The code of an error, or else `progress` or `answer`.
    fn first_reply(&mut self) -> String {
        let mut lines = (&mut self.connection).lines().map(Result::unwrap);
        let reply: Value = lines.find(|line| line.starts_with('{')).unwrap().parse().unwrap();
        let kind = reply.as_object().unwrap().keys().next().unwrap();
        reply["error"]["code"].as_str().unwrap_or(kind).to_owned()
    }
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
        Answer { status, connection }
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
    assert_eq!(server.post("position", &illegal).first_reply(), "IllegalMove");
    let padded = " ".repeat(270_000) + START;
    assert_eq!(server.post("position", &padded).status, TOO_LARGE);
}

#[test]
fn four_searches_run_at_once_and_hanging_up_frees_an_engine() {
    let server = Server::start();
    let analysis = r#"{"variant": "russian", "options": {"time": 600}}"#;
    let mut searches: Vec<Answer> = (0..5).map(|_| server.post("analyze", analysis)).collect();
    let replies: Vec<String> = searches.iter_mut().map(Answer::first_reply).collect();
    assert_eq!(replies, ["progress", "progress", "progress", "progress", "AllEnginesBusy"]);
    drop(searches);
    wait_until(|| server.post("analyze", analysis).first_reply() == "progress");
}

#[test]
fn the_page_can_name_no_file_and_take_no_memory() {
    let server = Server::start();
    for name in ["network", "book-file", "endgame_dir", "hash", "threads"] {
        let request = format!(r#"{{"variant": "russian", "options": {{"{name}": "2"}}}}"#);
        assert_eq!(server.post("play", &request).first_reply(), "UnknownOption", "{name}");
    }
    assert_eq!(server.post("solve", START).first_reply(), "UnknownCall");
}
