//! Small tables, built here, against a separate implementation's results in data/.

use std::fs;
use std::path::Path;

use damka_board::Variant::{self, Russian};
use damka_board::{Game, Position};
use damka_endgame::{Outcome, Tables, Verdict, build, disk_space_needed, verify};
use tempfile::TempDir;

fn built(variant: Variant, pieces: u32) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    build(folder.path(), variant, pieces, &|_| {}).unwrap();
    folder
}

fn data(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

fn rows(name: &str) -> Vec<Vec<String>> {
    let text = fs::read_to_string(data(&format!("{name}.tsv"))).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

fn samples(variant: Variant) -> impl Iterator<Item = (Position, Verdict)> {
    rows(variant.name()).into_iter().map(move |row| {
        let verdict = match (row[1].as_str(), row[2].parse()) {
            ("win", Ok(plies)) => Verdict::Win(plies),
            ("loss", Ok(plies)) => Verdict::Loss(plies),
            _ => Verdict::Draw,
        };
        (Position::from_fen(variant, &row[0]).unwrap(), verdict)
    })
}

#[test]
fn totals_and_samples_match_in_every_variant() {
    for &variant in Variant::ALL {
        let folder = built(variant, 4);
        let tables = Tables::open(folder.path(), variant);
        let expected: Vec<_> =
            rows("totals").into_iter().filter(|row| row[0] == variant.name()).collect();
        assert_eq!((tables.totals().len(), expected.len()), (3, 3));
        for (totals, row) in tables.totals().iter().zip(expected) {
            assert_eq!(
                [totals.wins, totals.draws, totals.losses, totals.longest_win]
                    .map(|it| it.to_string()),
                row[3..7]
            );
            for example in [totals.example.unwrap(), Position::from_fen(variant, &row[7]).unwrap()]
            {
                assert_eq!(tables.verdict(&example), Some(Verdict::Win(totals.longest_win as u16)));
            }
        }
        for (position, verdict) in samples(variant) {
            assert_eq!(
                (tables.verdict(&position), tables.outcome(&position)),
                (Some(verdict), Some(verdict.outcome())),
                "{position:?}"
            );
        }
    }
}

#[test]
fn a_bad_file_is_named_never_misleads_and_is_made_again() {
    let (folder, english) = (built(Russian, 3), built(Variant::English, 3));
    for name in ["1m1k-1m0k.dtm", "1m0k-1m0k.wdl"] {
        let path = folder.path().join("russian").join(name);
        let whole = fs::read(&path).unwrap();
        let flipped = |place: usize| {
            let mut bytes = whole.clone();
            bytes[place] ^= 0x10;
            Some(bytes)
        };
        let foreign = fs::read(english.path().join("english").join(name)).ok();
        let cut = Some(whole[..whole.len() / 2].to_vec());
        for bad in [
            None,
            Some(Vec::new()),
            cut,
            foreign,
            flipped(8),
            flipped(30),
            flipped(whole.len() - 20),
        ] {
            bad.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
            let tables = Tables::open(folder.path(), Russian);
            let own =
                ["W:Wc3,Ke1:Bh8", "W:Wc3:Bh8"].map(|fen| Position::from_fen(Russian, fen).unwrap());
            assert!(tables.verdict(&own[0]).is_none() || tables.outcome(&own[1]).is_none());
            for (position, verdict) in samples(Russian) {
                assert!(tables.verdict(&position).is_none_or(|it| it == verdict));
                assert!(tables.outcome(&position).is_none_or(|it| it == verdict.outcome()));
            }
            assert!(tables.take_problems()[0].to_string().contains(name));
            drop(tables);
            assert!(
                verify(folder.path(), Russian, &|_| {}).unwrap_err()[0].to_string().contains(name)
            );
            assert!(disk_space_needed(folder.path(), Russian, 3).unwrap() > 0);
            build(folder.path(), Russian, 3, &|_| {}).unwrap();
            assert_eq!(fs::read(&path).unwrap(), whole);
        }
    }
    assert_eq!(verify(folder.path(), Russian, &|_| {}).unwrap(), 3);
}

#[test]
fn files_of_version_one_still_open() {
    assert_eq!(verify(&data("version-1"), Russian, &|_| {}).unwrap(), 2);
    let position = Position::from_fen(Russian, "W:Wh4:Bb8").unwrap();
    assert_eq!(
        Tables::open(&data("version-1"), Russian).verdict(&position),
        Some(Verdict::Win(13))
    );
}

#[test]
fn advice_wins_quickest_resists_longest_and_knows_the_limits() {
    let folder = built(Russian, 3);
    let tables = Tables::open(folder.path(), Russian);
    let mut game = Game::from_fen(Russian, "W:Wg5:Bb8,d8").unwrap();
    while let Some(best) = tables.advise(&game).and_then(|advice| advice.moves.first().copied()) {
        game.play(best.mv).unwrap();
    }
    assert_eq!((game.moves().len(), game.status().name()), (25, "white-wins"));

    // The same position is won at first, and spoiled once the five moves for three pieces are nearly up.
    let mut game = Game::from_fen(Russian, "W:Wa7,Kd8:BKg1").unwrap();
    let start = *game.position();
    let fresh = tables.advise(&game).unwrap();
    game.play_text("d8-h4 g1-h2 h4-g5 h2-g1 g5-f6 g1-h2 f6-d8 h2-g1").unwrap();
    let late = tables.advise(&game).unwrap();
    assert_eq!((game.position(), late.verdict), (&start, fresh.verdict));
    assert_eq!((fresh.verdict.outcome(), fresh.spoiled, late.spoiled), (Outcome::Win, false, true));
}
