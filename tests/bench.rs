//! The count of `damka bench` is the search's fingerprint. A change that is meant to alter the
//! search updates it; any other change must leave it alone.

mod common;

use common::Home;

const BENCH_NODES: u64 = 1_111_899;

#[test]
fn the_bench_count_is_pinned_on_every_instruction_set() {
    // A processor that lacks one of these runs its fastest set instead.
    for cpu in ["portable", "avx2", "avx512"] {
        let output = Home::new().command("bench --json").env("DAMKA_CPU", cpu).output().unwrap();
        let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(result["nodes"], BENCH_NODES, "{cpu}");
    }
}
