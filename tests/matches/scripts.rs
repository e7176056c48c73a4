//! Engines that are shell scripts.

use std::os::unix::fs::PermissionsExt;

use crate::common::{DAMKA, Home, wait_until};

/// Writes `rogue.sh`, a Hub engine that runs `on_go` in place of a search. Each time it starts, it
/// adds its process id to the file `pids`.
pub(crate) fn write_rogue_engine(home: &Home, on_go: &str) {
    let script = format!(
        "echo $$ >> pids
        while read -r command rest; do
            case $command in
                hub) echo 'id name=Rogue'; echo wait;;
                init) echo ready;;
                ping) echo pong;;
                go) {on_go};;
            esac
        done"
    );
    home.write("rogue.sh", script);
}

/// An orphan that has ended stays listed as a zombie until something reaps it.
fn is_running(pid: &str) -> bool {
    std::fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

pub(crate) fn wait_until_no_rogue_runs(home: &Home) {
    wait_until(|| !home.read("pids").lines().any(is_running));
}

/// Writes `flaky.sh`, which is Damka, but runs `fault` on `go` in the games for which the shell's
/// arithmetic `condition` holds. There `game` counts its games from 1, over all runs.
pub(crate) fn write_flaky_engine(home: &Home, condition: &str, fault: &str) {
    let script = format!(
        r#"touch games
        while read -r line; do
            case $line in
                new-game) echo >> games;;
                go*) game=$(wc -l < games); if [ $(({condition})) = 1 ]; then {fault}; fi;;
            esac
            echo "$line"
        done | '{DAMKA}'"#
    );
    home.write("flaky.sh", script);
}

/// Writes a script that can be run by its own name.
pub(crate) fn write_program(home: &Home, name: &str, body: &str) {
    home.write(name, format!("#!/bin/sh\n{body}\n"));
    std::fs::set_permissions(home.path(name), PermissionsExt::from_mode(0o755)).unwrap();
}
