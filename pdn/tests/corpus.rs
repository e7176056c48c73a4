//! Other people's files, in the folder that `DAMKA_CORPUS` names.

use std::fs::{self, File};
use std::path::PathBuf;

use damka_board::Position;
use damka_pdn::{Error, Fault, Reader, Record};

fn corpus(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("DAMKA_CORPUS").expect("DAMKA_CORPUS names the corpus"))
        .join(name)
}

fn read(name: &str) -> Vec<Result<Record, Error>> {
    Reader::new(File::open(corpus(name)).unwrap(), None).unwrap().collect()
}

#[test]
#[ignore = "needs DAMKA_CORPUS"]
fn every_game_has_its_expected_length_and_position() {
    let expected = fs::read_to_string(corpus("games/expected.tsv")).unwrap();
    let rows: Vec<Vec<&str>> =
        expected.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    for rows in rows.chunk_by(|first, second| first[0] == second[0]) {
        let games = read(&format!("games/{}", rows[0][0]));
        assert_eq!(games.len(), rows.len());
        for (game, row) in games.iter().zip(rows) {
            let record =
                game.as_ref().unwrap_or_else(|error| error.partial.as_ref().expect(&error.cause));
            assert_eq!(
                (record.variant.name(), record.plies().to_string().as_str(), game.is_ok()),
                (row[2], row[3], row[4] == "ok"),
                "{row:?}"
            );
            assert_eq!(
                Ok(*record.game().position()),
                Position::from_fen(record.variant, row[5]),
                "{row:?}"
            );
        }
    }
}

#[test]
#[ignore = "needs DAMKA_CORPUS"]
fn every_file_loads_and_survives_conversion() {
    for entry in fs::read_dir(corpus("games")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let games = if name.ends_with(".pdn") { read(&format!("games/{name}")) } else { continue };
        let faults: Vec<String> =
            games.iter().filter_map(|game| Some(game.as_ref().err()?.to_string())).collect();
        assert_eq!(faults.len(), usize::from(name == "tinsley.pdn"), "{name}: {faults:?}");
        for record in games.into_iter().flatten() {
            let text = record.to_string();
            let again = Reader::new(text.as_bytes(), None).unwrap().next().unwrap().unwrap();
            assert_eq!(
                (again.variant, again.start, &again.items, &again.result),
                (record.variant, record.start, &record.items, &record.result)
            );
            assert!(record.tags.iter().all(|tag| tag.0 == "FEN" || again.tags.contains(tag)));
        }
    }
}

#[test]
#[ignore = "needs DAMKA_CORPUS"]
fn the_dos_copy_has_the_same_names() {
    let tags =
        |name| read(name).into_iter().take(54).map(|game| game.unwrap().tags).collect::<Vec<_>>();
    assert_eq!(tags("games/ussr1947.cp866.pdn"), tags("games/ussr1947.pdn"));
}

#[test]
#[ignore = "needs DAMKA_CORPUS"]
fn the_grammar_files_parse_and_the_faulty_one_does_not() {
    for entry in fs::read_dir(corpus("pdn-grammar/accept")).unwrap() {
        let games = read(&format!("pdn-grammar/accept/{}", entry.unwrap().file_name().display()));
        assert!(
            !games.is_empty()
                && games
                    .iter()
                    .all(|game| !game.as_ref().is_err_and(|it| it.fault == Fault::Syntax)),
            "{games:?}"
        );
    }
    assert!(
        read("pdn-grammar/faulty/nested_comment.pdn")[0]
            .as_ref()
            .unwrap_err()
            .cause
            .contains("cannot be nested")
    );
}
