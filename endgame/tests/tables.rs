//! Builds small tables, and compares them with a separate implementation's results in data/.

use std::fs;
use std::path::{Path, PathBuf};

use damka_board::Variant::{self, English, Russian};
use damka_board::{Game, Position};
use damka_endgame::{Build, Check, Outcome, Selection, Tables, Verdict, build, verify};
use tempfile::TempDir;

fn build_temporary(variant: Variant, pieces: u32) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    build(folder.path(), variant, pieces, &|_| {}).unwrap();
    folder
}

fn data_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// The rows of a tab-separated file, without its heading.
fn rows<const COLUMNS: usize>(name: &str) -> Vec<[String; COLUMNS]> {
    let text = fs::read_to_string(data_path(&format!("{name}.tsv"))).unwrap();
    let mut rows = Vec::new();
    for line in text.lines().skip(1) {
        let cells: Vec<String> = line.split('\t').map(str::to_owned).collect();
        rows.push(cells.try_into().unwrap());
    }
    rows
}

/// Positions of up to four pieces, with their true verdicts.
fn samples(variant: Variant) -> Vec<(Position, Verdict)> {
    let mut samples = Vec::new();
    for [fen, result, plies] in rows(variant.name()) {
        let verdict = match result.as_str() {
            "win" => Verdict::Win(plies.parse().unwrap()),
            "loss" => Verdict::Loss(plies.parse().unwrap()),
            "draw" => Verdict::Draw,
            unknown => panic!("{fen} has the result '{unknown}'"),
        };
        samples.push((Position::from_fen(variant, &fen).unwrap(), verdict));
    }
    samples
}

fn russian(fen: &str) -> Position {
    Position::from_fen(Russian, fen).unwrap()
}

fn assert_totals_match(tables: &Tables) {
    let variant = tables.variant();
    let all_totals = tables.totals();
    let mut expected = rows::<8>("totals");
    expected.retain(|[name, ..]| name == variant.name());
    assert_eq!(all_totals.len(), 3);
    assert_eq!(expected.len(), 3);

    for (totals, row) in all_totals.iter().zip(expected) {
        let [_variant, _pieces, _positions, wins, draws, losses, longest_win, example] = row;
        assert_eq!(totals.wins.to_string(), wins);
        assert_eq!(totals.draws.to_string(), draws);
        assert_eq!(totals.losses.to_string(), losses);
        assert_eq!(totals.longest_win.to_string(), longest_win);

        // Several positions may share the longest win, so the two examples need not be the same.
        let longest = Some(Verdict::Win(totals.longest_win as u16));
        assert_eq!(tables.verdict(&totals.example.unwrap()), longest);
        assert_eq!(tables.verdict(&Position::from_fen(variant, &example).unwrap()), longest);
    }
}

#[test]
fn totals_and_samples_match_in_every_variant() {
    for &variant in Variant::ALL {
        let folder = build_temporary(variant, 4);
        let tables = Tables::open(folder.path(), variant);
        assert_totals_match(&tables);
        assert_eq!(verify(folder.path(), variant, Check::Sample(50_000), &|_| {}).unwrap(), 4);
        for (position, verdict) in samples(variant) {
            assert_eq!(tables.verdict(&position), Some(verdict), "{position:?}");
            assert_eq!(tables.outcome(&position), Some(verdict.outcome()), "{position:?}");
        }
    }
}

#[test]
fn tables_without_distances_have_the_same_outcomes() {
    for &variant in Variant::ALL {
        let folder = tempfile::tempdir().unwrap();
        let selection = Selection::up_to(variant, 4).unwrap().without_distances();
        Build::new(folder.path(), selection).run(None, &|_| {}).unwrap();
        let tables = Tables::open(folder.path(), variant);
        assert!(tables.take_problems().is_empty());
        for (position, verdict) in samples(variant) {
            assert_eq!(tables.outcome(&position), Some(verdict.outcome()), "{position:?}");
        }
        assert_eq!(verify(folder.path(), variant, Check::Sample(20_000), &|_| {}).unwrap(), 4);
    }
}

#[derive(Clone, Copy, Debug)]
enum Damage {
    Deleted,
    Emptied,
    CutInHalf,
    FromAnotherVariant,
    BitInVersion,
    BitInSummary,
    BitInBody,
}

impl Damage {
    const ALL: [Self; 7] = [
        Self::Deleted,
        Self::Emptied,
        Self::CutInHalf,
        Self::FromAnotherVariant,
        Self::BitInVersion,
        Self::BitInSummary,
        Self::BitInBody,
    ];

    /// Damages the file at `path`. `twin` is the same table in another variant.
    fn inflict(self, path: &Path, twin: &Path) {
        let mut bytes = fs::read(path).unwrap();
        let length = bytes.len();
        match self {
            Self::Deleted => return fs::remove_file(path).unwrap(),
            Self::Emptied => bytes.clear(),
            Self::CutInHalf => bytes.truncate(length / 2),
            Self::FromAnotherVariant => bytes = fs::read(twin).unwrap(),
            Self::BitInVersion => bytes[8] ^= 0x10,
            Self::BitInSummary => bytes[30] ^= 0x10,
            Self::BitInBody => bytes[length - 20] ^= 0x10,
        }
        fs::write(path, bytes).unwrap();
    }

    fn is_described_by(self, message: &str) -> bool {
        match self {
            Self::Deleted => message.contains("missing"),
            Self::Emptied => message.contains("not a Damka endgame table"),
            // The cut may fall in the header or in the body.
            Self::CutInHalf => message.contains("cut short") || message.contains("bytes instead"),
            Self::FromAnotherVariant => message.contains("another variant"),
            Self::BitInVersion => message.contains("format version is 17"),
            Self::BitInSummary => message.contains("header is damaged"),
            Self::BitInBody => message.contains("does not match its checksums"),
        }
    }
}

/// Probes Russian tables with one bad file, and gives the problem that they then report.
fn problem_after_probing(folder: &Path) -> String {
    let tables = Tables::open(folder, Russian);
    // Each of the two files that get damaged is needed by one of these.
    let verdict = tables.verdict(&russian("W:Wc3,Ke1:Bh8"));
    let outcome = tables.outcome(&russian("W:Wc3:Bh8"));
    assert!(verdict.is_none() || outcome.is_none());
    for (position, truth) in samples(Russian) {
        assert!(tables.verdict(&position).is_none_or(|verdict| verdict == truth));
        assert!(tables.outcome(&position).is_none_or(|outcome| outcome == truth.outcome()));
    }
    tables.take_problems()[0].to_string()
}

#[test]
fn a_bad_file_is_named_never_misleads_and_is_made_again() {
    let russian_tables = build_temporary(Russian, 3);
    let english_tables = build_temporary(English, 3);
    let folder = russian_tables.path();
    for name in ["1m1k-1m0k.dtm", "1m0k-1m0k.wdl"] {
        let path = folder.join("russian").join(name);
        let twin = english_tables.path().join("english").join(name);
        let sound_bytes = fs::read(&path).unwrap();
        for damage in Damage::ALL {
            damage.inflict(&path, &twin);
            let problem = problem_after_probing(folder);
            assert!(problem.contains(name), "{damage:?}: {problem}");
            assert!(damage.is_described_by(&problem), "{damage:?}: {problem}");
            let faults = verify(folder, Russian, Check::Whole(None), &|_| {}).unwrap_err();
            assert_eq!(faults[0].to_string(), problem);

            assert!(Build::new(folder, Selection::up_to(Russian, 3).unwrap()).bytes() > 0);
            build(folder, Russian, 3, &|_| {}).unwrap();
            assert_eq!(fs::read(&path).unwrap(), sound_bytes, "{damage:?}");
        }
    }
    assert_eq!(verify(folder, Russian, Check::Whole(None), &|_| {}).unwrap(), 3);
}

#[test]
fn a_check_names_every_bad_file() {
    let folder = build_temporary(Russian, 3);
    let bad_files = [("1m1k-1m0k.wdl", Damage::Deleted), ("1m0k-1m0k.dtm", Damage::BitInBody)];
    for (name, damage) in bad_files {
        let path = folder.path().join("russian").join(name);
        damage.inflict(&path, &path);
    }
    let faults = verify(folder.path(), Russian, Check::Sample(1), &|_| {}).unwrap_err();
    assert_eq!(faults.len(), 2);
    for (fault, (name, damage)) in faults.iter().map(ToString::to_string).zip(bad_files) {
        assert!(fault.contains(name) && damage.is_described_by(&fault), "{fault}");
    }
}

#[test]
fn files_of_version_one_still_open() {
    let folder = data_path("version-1");
    assert_eq!(verify(&folder, Russian, Check::Whole(None), &|_| {}).unwrap(), 2);
    let tables = Tables::open(&folder, Russian);
    assert_eq!(tables.verdict(&russian("W:Wh4:Bb8")), Some(Verdict::Win(13)));
}

/// One of these tables has distances with wide offsets, and the others have no distances.
#[test]
fn files_of_version_two_still_open() {
    let tables = Tables::open(&data_path("version-2"), Russian);
    assert_eq!(tables.verdict(&russian("W:Wh4:Bb8")), Some(Verdict::Win(13)));
    assert_eq!(tables.outcome(&russian("W:WKa1:BKg1")), Some(Outcome::Draw));
    assert_eq!(tables.verdict(&russian("W:WKa1:BKg1")), None);
    assert!(tables.take_problems().is_empty());
    assert_eq!(verify(&data_path("version-2"), Russian, Check::Sample(1000), &|_| {}).unwrap(), 2);
}

#[test]
fn files_of_version_one_are_still_written_byte_for_byte() {
    let built = build_temporary(Russian, 2);
    let stored: Vec<_> = fs::read_dir(data_path("version-1/russian")).unwrap().collect();
    assert_eq!(stored.len(), 8);
    for entry in stored {
        let entry = entry.unwrap();
        let written = fs::read(built.path().join("russian").join(entry.file_name())).unwrap();
        assert_eq!(written, fs::read(entry.path()).unwrap(), "{entry:?}");
    }
}

#[test]
fn advice_wins_quickest_and_resists_longest() {
    let folder = build_temporary(Russian, 3);
    let tables = Tables::open(folder.path(), Russian);
    let mut game = Game::from_fen(Russian, "W:Wg5:Bb8,d8").unwrap();
    while let Some(advice) = tables.advise(&game)
        && let Some(best) = advice.moves.first()
    {
        game.play(best.mv).unwrap();
    }
    assert_eq!(game.moves().len(), 25);
    assert_eq!(game.status().name(), "white-wins");
}

#[test]
fn a_win_is_spoiled_once_the_five_moves_for_three_pieces_are_nearly_up() {
    let folder = build_temporary(Russian, 3);
    let tables = Tables::open(folder.path(), Russian);
    let mut game = Game::from_fen(Russian, "W:Wa7,Kd8:BKg1").unwrap();
    let start = *game.position();
    let fresh = tables.advise(&game).unwrap();
    assert_eq!(fresh.verdict.outcome(), Outcome::Win);
    assert!(!fresh.spoiled);

    game.play_text("d8-h4 g1-h2 h4-g5 h2-g1 g5-f6 g1-h2 f6-d8 h2-g1").unwrap();
    assert_eq!(game.position(), &start);
    let late = tables.advise(&game).unwrap();
    assert_eq!(late.verdict, fresh.verdict);
    assert!(late.spoiled);
}

#[test]
fn probes_through_a_cache_give_the_true_verdicts_in_any_order() {
    let folder = build_temporary(Russian, 4);
    let tables = Tables::open(folder.path(), Russian);
    let cache = &mut damka_endgame::BlockCache::default();
    for (position, verdict) in samples(Russian) {
        assert_eq!(tables.cached_verdict(&position, cache), Some(verdict));
        // A king's moves lead to earlier and later places in the same block.
        for next in position.legal_moves(Russian).into_iter().map(|mv| position.after(mv)) {
            assert_eq!(tables.cached_verdict(&next, cache), tables.verdict(&next));
            if next.legal_moves(Russian).first().is_some_and(|mv| !mv.is_capture()) {
                assert_eq!(tables.cached_outcome(&next, cache), tables.outcome(&next));
            }
        }
    }
}
