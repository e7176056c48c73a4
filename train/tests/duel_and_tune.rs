//! Runs `duel` and `tune` as a script would. At fixed nodes on one thread, both are repeatable.

use std::process::{Command, Output};

use damka_board::Variant;
use damka_endgame::{Build, Selection};
use damka_engine::Network;
use serde_json::{Value, json};
use tempfile::TempDir;

/// What the first release wrote after 32 pairs.
const VERSION_ONE_STATE: &str = include_str!("data/version-1-tuning.json");
/// The state of version 2 after 32 pairs, played with [`blank_network`].
const VERSION_TWO_STATE: &str = include_str!("data/version-2-tuning.json");

/// A folder to run in, with the smallest endgame tables.
struct Workshop {
    folder: TempDir,
}

impl Workshop {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        damka_endgame::build(folder.path(), Variant::Russian, 2, &|_| {}).unwrap();
        Self { folder }
    }

    fn run(&self, line: &str) -> Output {
        Command::new(env!("CARGO_BIN_EXE_damka-train"))
            .env("LANGUAGE", "en")
            .args(line.split(' '))
            .args(["--nodes", "300", "--endgame-dir", "."])
            .current_dir(&self.folder)
            .env("RAYON_NUM_THREADS", "1")
            .output()
            .unwrap()
    }

    /// The output of a command that must succeed.
    fn output(&self, line: &str) -> String {
        let output = self.run(line);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim_end().to_owned()
    }

    /// The message of a command that must fail.
    fn error(&self, line: &str) -> String {
        let output = self.run(line);
        assert_eq!(output.status.code(), Some(1), "{line}");
        String::from_utf8(output.stderr).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(name), contents).unwrap();
    }

    fn read_json(&self, name: &str) -> Value {
        serde_json::from_slice(&std::fs::read(self.folder.path().join(name)).unwrap()).unwrap()
    }
}

fn blank_network() -> Vec<u8> {
    Network::from_weights(bytemuck::zeroed_box(), Variant::Russian).to_bytes()
}

/// The wins, draws and losses at the start of a duel's line.
fn games(line: &str) -> [u32; 3] {
    let (counts, _) = line.split_once(',').unwrap();
    let counts: Vec<u32> = counts.split(' ').map(|count| count[1..].parse().unwrap()).collect();
    counts.try_into().unwrap()
}

#[test]
fn equal_players_tie_exactly() {
    let line = Workshop::new().output("duel --pairs 10");
    let [wins, draws, losses] = games(&line);
    assert_eq!(wins + draws + losses, 20, "{line}");
    assert!(wins > 0 && wins == losses, "{line}");
    assert!(line.contains(", Elo +0.0 (") && line.contains("), SPRT [0, 15] LLR "), "{line}");
    assert!(line.ends_with(": undecided"), "{line}");
}

#[test]
fn a_network_that_knows_nothing_loses_and_the_duel_stops_early() {
    let workshop = Workshop::new();
    workshop.write("blank.net", blank_network());

    let line = workshop.output("duel --new blank.net --gain 100 --pairs 200");
    let [wins, draws, losses] = games(&line);
    assert!(losses > 2 * wins && wins + draws + losses < 200, "{line}");
    assert!(line.ends_with(": H0"), "{line}");

    let line = workshop.output("duel --old blank.net --gain 100 --pairs 200");
    assert!(line.ends_with(": H1"), "{line}");
}

#[test]
fn a_name_and_its_alias_change_the_games_alike() {
    let workshop = Workshop::new();
    let by_name = workshop.output("duel --pairs 10 --new reverse_futility_base=0,lmr_base=150");
    let by_alias = workshop.output("duel --pairs 10 --new static_base=0,reduce_base=150");
    assert_eq!(by_name, by_alias);
    assert_eq!(by_name, workshop.output("duel --pairs 10 --new static_base:0,lmr_base:150"));
    assert_ne!(by_name, workshop.output("duel --pairs 10"));
}

#[test]
fn naming_ambition_turns_it_on() {
    let workshop = Workshop::new();
    let plain = workshop.output("duel --pairs 30");
    assert_ne!(workshop.output("duel --pairs 30 --new ambition=20"), plain);
    assert_eq!(workshop.output("duel --pairs 30 --new ambition:0"), plain);
    assert!(workshop.error("duel --new ambition=much").contains("ambition: 'much' is not"));
    let tuned = workshop.output("tune window,ambition --out state --pairs 16 --rate 0");
    assert_eq!(tuned, "ambition=1,window=3");
}

#[test]
fn only_a_network_of_another_variant_brings_a_warning() {
    let workshop = Workshop::new();
    for variant in [Variant::Russian, Variant::English] {
        workshop.write("net", Network::built_in(variant).to_bytes());
        for line in [
            "duel --pairs 1 --new net",
            "duel --pairs 1 --old net",
            "tune window --out state --pairs 0 --with net",
            &format!("selfplay --out {variant} --shards 1 --games 1 --network net"),
        ] {
            let messages = String::from_utf8(workshop.run(line).stderr).unwrap();
            let warns =
                messages.contains(&format!("trained for {variant}, and this game is russian"));
            assert_eq!(warns, variant == Variant::English, "{line}: {messages}");
        }
    }
}

#[test]
fn tables_that_lack_distances_bring_a_warning() {
    let workshop = Workshop::new();
    assert!(workshop.run("duel --pairs 1").stderr.is_empty());
    // Distances for up to four pieces are worked out when they are missing.
    let up_to_four = Selection::up_to(Variant::English, 4).unwrap();
    let one_of_five = Selection::only(Variant::English, "0m4k-0m1k").unwrap();
    for selection in [up_to_four, one_of_five].map(Selection::without_distances) {
        Build::new(workshop.folder.path(), selection).run(None, &|_| {}).unwrap();
    }
    let messages =
        String::from_utf8(workshop.run("duel --pairs 1 --variant english").stderr).unwrap();
    assert!(messages.contains("tables of over 4 pieces have no distances"), "{messages}");
}

#[test]
fn nobody_loses_on_time() {
    // With an empty clock, a side that lost on time would lose every game at its first move.
    let [_, draws, _] = games(&Workshop::new().output("duel --pairs 20 --clock 0"));
    assert!(draws > 0);
}

#[test]
fn bad_arguments_are_named() {
    let workshop = Workshop::new();
    assert!(workshop.error("duel --new nothing=1").contains("there is no parameter nothing"));
    assert!(workshop.error("duel --new lmr_base=much").contains("lmr_base: 'much'"));
    assert!(workshop.error("duel --old missing.net").contains("missing.net"));
    assert!(workshop.error("duel --variant pool").contains("has no pool tables"));
    assert!(workshop.error("tune nothing --out state").contains("there is no parameter nothing"));
}

#[test]
fn a_state_of_version_one_gives_its_values_under_the_names_asked_for() {
    let workshop = Workshop::new();
    workshop.write("state", VERSION_ONE_STATE);
    assert_eq!(
        workshop.output("tune window,static_base --out state --pairs 32"),
        "singular_margin=3,static_base=45,window=3"
    );
    assert_eq!(
        workshop.output("tune aspiration_window,reverse_futility_base --out state --pairs 32"),
        "aspiration_window=3,reverse_futility_base=45,singular_margin=3"
    );
}

#[test]
fn a_state_of_version_one_resumes_alike_by_any_name() {
    let workshop = Workshop::new();
    let resume = |names: &str, rate: f64| {
        workshop.write("state", VERSION_ONE_STATE);
        workshop.output(&format!("tune {names} --out state --pairs 48 --rate {rate}"));
        workshop.read_json("state")
    };
    let released: Value = serde_json::from_str(VERSION_ONE_STATE).unwrap();
    let unmoved = resume("aspiration_window,reverse_futility_base", 0.0);
    assert_eq!(unmoved["pairs"], 48);
    assert_eq!(unmoved["values"], released["values"]);

    let moved = resume("window,static_base", 0.1);
    assert_ne!(moved, unmoved);
    assert_eq!(resume("aspiration_window,reverse_futility_base", 0.1), moved);
    assert_eq!(resume("window,aspiration_window,static_base", 0.1), moved);
}

#[test]
fn a_new_state_starts_from_the_given_values_and_stores_the_names_of_version_one() {
    let workshop = Workshop::new();
    let line = "tune lmr_base --with reduce_base=33 --out state --pairs 16 --rate 0";
    assert_eq!(workshop.output(line), "lmr_base=33");
    assert_eq!(workshop.read_json("state")["values"], json!({ "reduce_base": 33.0 }));
}

#[test]
fn a_state_goes_on_only_with_its_network_and_variant() {
    let workshop = Workshop::new();
    let line = "tune window --out state --pairs 32 --with net";
    workshop.write("state", VERSION_TWO_STATE);
    workshop.write("net", blank_network());
    assert_eq!(workshop.output(line), "window=3");

    damka_endgame::build(workshop.folder.path(), Variant::English, 2, &|_| {}).unwrap();
    let error = workshop.error(&format!("{line} --variant english"));
    assert!(error.contains("state: it was tuned for russian, not english"), "{error}");
    workshop.write("net", Network::built_in(Variant::Russian).to_bytes());
    let advice = "another network; choose another --out, and give --with window=3";
    assert!(workshop.error(line).contains(advice));

    workshop.write("state", VERSION_ONE_STATE);
    workshop.output("tune window --out state --pairs 48");
    workshop.write("net", blank_network());
    assert!(workshop.error(line).contains("another network"));
}

#[test]
fn a_parameter_that_this_build_lacks_stays_in_the_state_and_is_not_printed() {
    let workshop = Workshop::new();
    let values = json!({ "ambition": 12.0, "window": 3.0 });
    workshop.write("state", json!({ "version": 1, "pairs": 0, "values": values }).to_string());
    assert_eq!(workshop.output("tune window --out state --pairs 16 --rate 0"), "window=3");
    assert_eq!(workshop.read_json("state")["values"], values);
}

#[test]
fn a_state_that_is_later_foreign_or_ambiguous_is_refused() {
    let workshop = Workshop::new();
    workshop.write("state", r#"{"version": 3}"#);
    assert!(workshop.error("tune window --out state").contains("its format version is 3"));
    workshop.write("state", "window=3");
    assert!(workshop.error("tune window --out state").contains("not a file of this command"));
    let values = json!({ "window": 3, "aspiration_window": 5 });
    workshop.write("state", json!({ "version": 1, "pairs": 0, "values": values }).to_string());
    assert!(workshop.error("tune window --out state").contains("window under two names"));
}
