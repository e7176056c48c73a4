//! What becomes of an engine's process and of its children.
#![cfg(target_os = "linux")]

use std::fs;
use std::sync::Arc;
use std::time::{Duration, Instant};

use damka_board::{Game, Variant};
use damka_client::{Client, Failure, Launch, Mode, Request};
use damka_engine::{Limits, Signals};
use tempfile::TempDir;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// A shell script that speaks just enough Hub, and has started a child that sleeps.
struct Family {
    client: Client,
    engine_pid: String,
    child_pid: String,
}

impl Family {
    /// The engine runs `on_ping` in place of its answer to `ping`, and when `fuse` is set.
    fn start(on_ping: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let pids = folder.path().join("pids");
        let script = format!(
            "sleep 1000 >/dev/null 2>&1 &
            echo $$ $! > \"$0\"
            while read -r command rest; do
                case $command in
                    hub) echo param name=fuse; echo wait;;
                    ping|set-param) {on_ping};;
                    go) echo info depth=3 score=0.5 pv=22-18;;
                    stop) echo done move=22-18;;
                esac
            done"
        );
        let arguments = ["-c", &script, pids.to_str().unwrap()].map(str::to_owned).to_vec();
        let launch = Launch { program: "sh".into(), arguments, dir: None };
        let client = Client::launch(&launch, Arc::new(|_, _| {}), PATIENCE, || false).unwrap();
        let pids = fs::read_to_string(pids).unwrap();
        let (engine_pid, child_pid) = pids.trim().split_once(' ').unwrap();
        assert!(is_running(engine_pid) && is_running(child_pid));
        Self { client, engine_pid: engine_pid.to_owned(), child_pid: child_pid.to_owned() }
    }

    /// Pings an engine that is going to crash, and gives the client's account of it.
    fn crash(&mut self) -> String {
        match self.client.new_game(PATIENCE) {
            Err(Failure::Crashed(account)) => account.to_string(),
            other => panic!("it did not crash: {other:?}"),
        }
    }
}

/// The fields of `/proc/PID/stat` after the name, or none if the process has been reaped.
fn stat(pid: &str) -> Vec<String> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    after_name.split_whitespace().map(str::to_owned).collect()
}

fn is_running(pid: &str) -> bool {
    stat(pid).first().is_some_and(|state| state != "Z")
}

fn is_reaped(pid: &str) -> bool {
    stat(pid).is_empty()
}

fn group_of(pid: &str) -> String {
    stat(pid).swap_remove(2)
}

fn wait_until_dead(pid: &str) {
    let started = Instant::now();
    while is_running(pid) {
        assert!(started.elapsed() < PATIENCE, "process {pid} lives on");
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn an_engine_leads_a_group_of_its_own_and_is_killed_with_it() {
    let Family { client, engine_pid, child_pid } = Family::start("echo pong");
    assert_eq!(group_of(&engine_pid), engine_pid);
    assert_eq!(group_of(&child_pid), engine_pid);
    drop(client);
    assert!(is_reaped(&engine_pid));
    wait_until_dead(&child_pid);
}

#[test]
fn a_crashed_engines_children_are_killed_by_the_time_it_is_reaped() {
    let mut family = Family::start("exit 3");
    family.crash();
    assert!(is_reaped(&family.engine_pid));
    // The client still lives, so its drop cannot be what kills the child.
    wait_until_dead(&family.child_pid);
    family.crash();
}

#[test]
fn a_crash_is_told_from_a_closed_output() {
    for (on_ping, account) in [
        ("exit 3", "it ended with exit status: 3"),
        ("kill -9 $$", "it ended with signal: 9 (SIGKILL)"),
    ] {
        let mut family = Family::start(on_ping);
        family.client.offer("fuse", 1);
        wait_until_dead(&family.engine_pid);
        assert_eq!(family.crash(), account);
    }
    let mut family = Family::start("exec >&-");
    assert_eq!(family.crash(), "it closed its output");
    assert!(is_reaped(&family.engine_pid));
}

#[test]
fn an_endless_search_ends_once_its_signals_are_stopped() {
    let Family { mut client, .. } = Family::start("echo pong");
    let game = &Game::new(Variant::Russian);
    let signals = &Signals::default();
    let request = Request { game, limits: Limits::default(), mode: Mode::Analyze, signals };
    let mut pv = Vec::new();
    let mut stop_at_first_line = |info: damka_client::Info| {
        pv = info.pv;
        signals.stop();
    };
    let thought = client.go(&request, PATIENCE, Some(&mut stop_at_first_line)).unwrap();
    assert_eq!(pv, [thought.mv]);
    assert_eq!((thought.depth, thought.score), (Some(3), Some(0.5)));
}
