//! Takes one generation through self-play, fitting and tuning, at a tiny size.

use std::path::Path;

use clap::Parser;
use damka_board::Variant;
use damka_board::raw::CpuLevel;
use damka_endgame::{Outcome, Tables};
use damka_engine::Network;
use damka_engine::raw::Evaluator;

use crate::record::Record;
use crate::{Command, expectation, shard};

/// Runs a command line in which `@` stands for `folder`.
fn run(folder: &Path, line: &str) -> Result<(), Box<dyn std::error::Error>> {
    let mut words = vec!["damka-train".to_owned()];
    words.extend(line.split(' ').map(|word| word.replace('@', &folder.display().to_string())));
    Ok(crate::run(Command::try_parse_from(words)?)?)
}

/// Fits a network, and gives its squared error on `records`.
fn error_after_fitting(folder: &Path, epochs: u32, records: &[Record]) -> f32 {
    run(folder, &format!("fit @/data --out @/net --rate 0.05 --epochs {epochs}")).unwrap();
    let network = Network::open(folder.join("net")).unwrap();
    let mut evaluator = Evaluator::new(network.weights(), CpuLevel::best());
    let mut sum = 0.0;
    for record in records {
        let score = evaluator.evaluate(&record.board.position());
        sum += (expectation::of_score(score.hundredths() as f32) - record.outlook).powi(2);
    }
    sum
}

#[test]
fn self_play_resumes_and_fitting_learns_from_it() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    damka_endgame::build(folder, Variant::Russian, 3, &|_| {}).unwrap();

    let selfplay = "selfplay --out @/data --shards 2 --games 60 --nodes 20 --endgame-dir @";
    run(folder, selfplay).unwrap();
    let second_shard = folder.join("data/russian-1-00001.shard");
    let played = std::fs::read(&second_shard).unwrap();
    std::fs::remove_file(&second_shard).unwrap();
    run(folder, selfplay).unwrap();
    assert_eq!(std::fs::read(&second_shard).unwrap(), played);

    let records = shard::read(&second_shard, Variant::Russian).unwrap();
    let trained = error_after_fitting(folder, 60, &records);
    let untrained = error_after_fitting(folder, 1, &records);
    assert!(trained < 0.8 * untrained, "{trained} against {untrained}");
    // So few games say nothing of the chances.
    let curves = |network: &Network| network.weights().heads.each_ref().map(|head| head.chances);
    let fitted = Network::open(folder.join("net")).unwrap();
    assert_eq!(curves(&fitted), curves(Network::built_in(Variant::Russian)));
    let diverged = run(folder, "fit @/data --out @/net --rate 1e300").unwrap_err();
    assert!(diverged.to_string().contains("diverged in epoch 1"), "{diverged}");
    assert_eq!(std::fs::read(folder.join("net")).unwrap(), fitted.to_bytes());
    run(folder, "fit @/data --from @/net --out @/net --epochs 2").unwrap();
    assert_eq!(std::fs::read(folder.join("net-old")).unwrap(), fitted.to_bytes());
    assert!(!folder.join("net-old-2").exists());
    let wrong_variant = run(folder, "fit @/data --out @/net --variant pool").unwrap_err();
    assert!(wrong_variant.to_string().contains("holds russian games"));

    let tune = "tune window --out @/state --pairs 16 --nodes 50 --with @/net --endgame-dir @";
    run(folder, tune).unwrap();
    let state = std::fs::read_to_string(folder.join("state")).unwrap();
    assert!(state.contains("\"pairs\": 16"), "{state}");
}

#[test]
fn self_play_keeps_to_a_folders_settings_and_mends_its_shards() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    damka_endgame::build(folder, Variant::Russian, 2, &|_| {}).unwrap();
    let selfplay = |flags: &str| {
        run(folder, &format!("selfplay --out @/data --shards 1 --games 2 --endgame-dir @ {flags}"))
    };
    selfplay("--nodes 20").unwrap();
    let shard = folder.join("data/russian-1-00000.shard");
    let played = std::fs::read(&shard).unwrap();

    let refusal = selfplay("--nodes 30").unwrap_err().to_string();
    assert!(refusal.contains("other settings (--nodes 20)"), "{refusal}");
    selfplay("--nodes 30 --seed 11").unwrap();

    for length in [0, played.len() - 20] {
        std::fs::write(&shard, &played[..length]).unwrap();
        selfplay("--nodes 20").unwrap();
        assert_eq!(std::fs::read(&shard).unwrap(), played);
    }

    // Shards may come with no record of their settings.
    let settings = folder.join("data/russian-1.json");
    std::fs::remove_file(&settings).unwrap();
    selfplay("--nodes 30").unwrap();
    assert_eq!(std::fs::read(&shard).unwrap(), played);
    assert!(!settings.exists());

    std::fs::write(&shard, b"DAMKASHD\x02\0\0\0 of a later version").unwrap();
    assert!(format!("{:#}", selfplay("--nodes 20").unwrap_err()).contains("version is 2"));
}

#[test]
fn endings_are_labelled_by_the_tables() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    damka_endgame::build(folder, Variant::Russian, 3, &|_| {}).unwrap();
    run(folder, "selfplay --out @/data --shards 1 --games 200 --endings --endgame-dir @").unwrap();
    let records =
        shard::read(&folder.join("data/russian-1-00000.shard"), Variant::Russian).unwrap();
    assert_eq!(records.len(), 200);
    let tables = Tables::open(folder, Variant::Russian);
    for record in records {
        let sign = match tables.outcome(&record.board.position()).unwrap() {
            Outcome::Loss => -1,
            Outcome::Draw => 0,
            Outcome::Win => 1,
        };
        assert_eq!(record.score.signum(), sign, "{record:?}");
    }
}

#[test]
fn numbers_that_would_spoil_a_file_are_refused() {
    let temporary = tempfile::tempdir().unwrap();
    for line in [
        "fit @ --out @/net --rate=nan",
        "fit @ --out @/net --rate=-1",
        "fit @ --out @/net --outlook=2",
        "tune window --out @/state --rate=inf",
        "duel --gain=nan",
        "duel --clock=-1",
        "selfplay --out @ --games=0",
    ] {
        let refusal = run(temporary.path(), line).unwrap_err().to_string();
        assert!(refusal.contains("invalid value"), "{line}: {refusal}");
    }
}

#[test]
fn no_command_starts_on_a_file_that_another_is_writing() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    damka_endgame::build(folder, Variant::Russian, 2, &|_| {}).unwrap();
    for (file, line) in [
        ("net", "fit @ --out @/net"),
        ("state", "tune window --out @/state --endgame-dir @"),
        ("russian-unbalanced.txt", "suites --out @"),
        ("russian-1.json", "selfplay --out @ --endgame-dir @"),
    ] {
        let _claim = damka_files::OutFile::claim(&folder.join(file)).unwrap();
        let refusal = format!("{:#}", run(folder, line).unwrap_err());
        assert!(refusal.ends_with(&format!("{file}: another process is writing it")), "{refusal}");
    }
}

#[test]
fn a_cost_network_learns_that_more_pieces_cost_more() {
    use std::sync::Arc;

    use damka_board::{Color, Position};
    use damka_solver::raw::{Aim, Claim, CostNetwork, Guides, Surveyor};

    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    damka_endgame::build(folder, Variant::Russian, 3, &|_| {}).unwrap();
    let costs =
        "costs hold --fresh --out @/net --endgame-dir @ --pieces 8 --starts 60 --nodes 20000";
    assert!(run(folder, costs).unwrap_err().to_string().contains("tables of 6 pieces"));
    run(folder, &format!("{costs} --tables 3 --rounds 8 --rate 0.3")).unwrap();

    let mut guides = Guides::built_in(Variant::Russian, 3);
    guides.to_hold =
        CostNetwork { network: Network::open(folder.join("net")).unwrap(), table_pieces: 3 };
    let tables = Arc::new(Tables::open(folder, Variant::Russian));
    let guess = |fen| {
        let position = Position::from_fen(Variant::Russian, fen).unwrap();
        let claim = Claim { side: Color::White, aim: Aim::Hold };
        Surveyor::with(Variant::Russian, &tables, &guides, 0.0, |it| it.guess(claim, position))
    };
    let [small, large] = ["W:WKa1,c3,e3:Bd6", "W:Wa1,c3,e3,h2:Bd6,f8,h8"].map(guess);
    assert!(large > 100.0 && large > 10.0 * small, "{small}, {large}");
}
