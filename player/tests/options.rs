//! What each option does, and that a refused one does nothing.

mod common;

use common::{MAN_AGAINST_MAN, options, player, russian, start, tables};
use damka_openings::{Opening, Suite};
use damka_player::{
    Analysis, BookChoice, Color, Game, Limits, Line, MAX_HASH_MB, MAX_SKILL, Network, Options,
    Player, Status, TableFolder, Variant,
};
use damka_words::{error, phrase};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

fn nodes_to_depth_ten(player: &mut Player) -> u64 {
    player.analyze(&start(), Limits::depth(10)).unwrap().nodes
}

#[test]
fn refused_options_leave_the_player_as_it_was() {
    let mut undisturbed = player(options());
    let cold = nodes_to_depth_ten(&mut undisturbed);
    let warm = nodes_to_depth_ten(&mut undisturbed);
    assert_ne!(cold, warm);

    let too_much = MAX_HASH_MB + 1;
    for (refused, message) in [
        (options().with_threads(2).with_hash_mb(too_much), "MB of hash"),
        (options().with_threads(0).with_hash_mb(2), "0 threads; the range is 1 to 256"),
        (options().with_skill(9).with_hash_mb(2), "no skill level 9"),
        (options().with_lines(0).with_hash_mb(2), "at least 1"),
    ] {
        assert!(Player::new(refused.clone()).unwrap_err().to_string().contains(message));
        let mut player = player(options());
        nodes_to_depth_ten(&mut player);
        assert!(player.set_options(refused).unwrap_err().to_string().contains(message));
        assert_eq!((player.options().threads, player.options().hash_mb), (1, 1));
        assert_eq!(nodes_to_depth_ten(&mut player), warm, "{message}");
    }
}

#[test]
fn earlier_searches_are_kept_until_a_new_game() {
    let (_folder, tables) = tables(2);
    // It searches another variant than the one that it got ready for.
    let mut player = player(options().with_tables(tables).with_variant(Variant::English));
    let cold = nodes_to_depth_ten(&mut player);
    player.set_options(player.options().clone().with_book(BookChoice::Off)).unwrap();
    assert_ne!(nodes_to_depth_ten(&mut player), cold);
    player.new_game();
    assert_eq!(nodes_to_depth_ten(&mut player), cold);
}

#[test]
fn a_network_replaces_the_built_in_one_and_what_that_found() {
    let other = options().with_network(Network::built_in(Variant::English).clone());
    let lines = |player: &mut Player| player.analyze(&start(), Limits::depth(8)).unwrap().lines;
    let expected = lines(&mut player(other.clone()));
    let mut player = player(options());
    assert_ne!(lines(&mut player), expected);
    player.set_options(other).unwrap();
    assert_eq!(lines(&mut player), expected);
}

#[test]
fn a_weak_level_forgets_the_misjudgements_of_another_seed() {
    let weak = options().with_skill(MAX_SKILL - 1);
    let expected = nodes_to_depth_ten(&mut player(weak.clone().with_seed(2)));
    let mut player = player(weak.clone());
    nodes_to_depth_ten(&mut player);
    player.set_options(weak.with_seed(2)).unwrap();
    assert_eq!(nodes_to_depth_ten(&mut player), expected);
}

#[test]
fn tables_follow_the_game_and_can_be_turned_off() {
    let (_folder, tables) = tables(2);
    let ending = russian(MAN_AGAINST_MAN);
    let knows =
        |player: &mut Player| player.analyze(&ending, Limits::depth(1)).unwrap().tables.is_some();
    let with_tables = options().with_tables(tables.clone());
    let mut ready_for_english = player(with_tables.clone().with_variant(Variant::English));
    assert!(knows(&mut ready_for_english));
    ready_for_english.set_options(options()).unwrap();
    assert!(!knows(&mut ready_for_english));
    assert!(!knows(&mut player(with_tables.with_skill(MAX_SKILL - 1))));
    assert!(!knows(&mut player(options().with_tables(tables.up_to(1)))));
    assert_eq!(TableFolder::new("missing").unwrap_err(), error!(NotAFolder, path = "missing"));
}

#[test]
fn unusable_tables_are_named_once_among_all_who_share_them() {
    let (folder, tables) = tables(2);
    let mut files = 0;
    for entry in std::fs::read_dir(folder.path().join("russian")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some() {
            std::fs::write(path, "rubbish").unwrap();
            files += 1;
        }
    }
    let shared = options().with_tables(tables);
    let warnings = player(shared.clone()).take_warnings();
    assert_eq!(warnings[5..], [phrase!(MoreUnusableTables, count = files - 5)]);
    assert!(player(shared).take_warnings().is_empty());
}

/// The half points that `level` scores against the level below, in a game with each colour.
fn half_points_against_level_below(level: u8, seed: u64) -> u32 {
    let at_level = |skill: u8, seed: u64| player(options().with_skill(skill).with_seed(seed));
    let mut half_points = 0;
    for color in [Color::White, Color::Black] {
        let mut stronger = at_level(level, 2 * seed);
        let mut weaker = at_level(level - 1, 2 * seed + 1);
        let mut game = start();
        while game.status() == Status::Playing {
            let mover = if game.position().turn() == color { &mut stronger } else { &mut weaker };
            // With far fewer nodes, the top level would look no deeper than the one below.
            let analysis = mover.play(&game, Limits::nodes(30_000)).unwrap();
            game.play(analysis.best().unwrap()).unwrap();
        }
        half_points += match game.status() {
            Status::Won(winner) => 2 * u32::from(winner == color),
            Status::Drawn(_) | Status::Playing => 1,
        };
    }
    half_points
}

#[test]
fn each_skill_level_beats_the_one_below() {
    const PAIRS: u32 = 12;
    for level in 1..=MAX_SKILL {
        let half_points: u32 =
            (0..PAIRS).map(|pair| half_points_against_level_below(level, pair.into())).sum();
        assert!(half_points > 2 * PAIRS, "level {level}: {half_points} of {}", 4 * PAIRS);
    }
}

/// The wins, draws and losses of `level` against random moves, with each colour in turn.
fn results_against_random_moves(level: u8, games: u64) -> [u32; 3] {
    let mut results = [0; 3];
    for seed in 0..games {
        let color = if seed % 2 == 0 { Color::White } else { Color::Black };
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut player = player(options().with_skill(level).with_seed(seed));
        let mut game = start();
        while game.status() == Status::Playing {
            let mv = if game.position().turn() == color {
                player.play(&game, Limits::default()).unwrap().best()
            } else {
                game.legal_moves().choose(&mut random).copied()
            };
            game.play(mv.unwrap()).unwrap();
        }
        match game.status() {
            Status::Won(winner) if winner == color => results[0] += 1,
            Status::Won(_) => results[2] += 1,
            Status::Drawn(_) | Status::Playing => results[1] += 1,
        }
    }
    results
}

#[test]
fn random_moves_often_beat_level_0_and_hardly_ever_level_1() {
    let [level_0, level_1] = [0, 1].map(|level| results_against_random_moves(level, 500));
    println!("wins, draws and losses: level 0 {level_0:?}, level 1 {level_1:?}");
    assert!((100..250).contains(&level_0[2]), "{level_0:?}");
    assert!(level_1[2] < 25, "{level_1:?}");
}

/// What `ask` gets from a new player in each of some openings, with ambition and then without.
fn with_and_without_ambition(
    options: Options,
    ask: impl Fn(&mut Player, &Game) -> Analysis,
) -> Vec<[Line; 2]> {
    let answers = |opening: Opening| {
        [true, false].map(|ambitious| {
            let options = options.clone().with_book(BookChoice::Off).with_ambitious(ambitious);
            ask(&mut player(options), &opening.game).lines.remove(0)
        })
    };
    Suite::Balanced.openings(Variant::Russian).into_iter().map(answers).collect()
}

#[test]
fn ambition_avoids_an_exchange_at_the_score_of_the_plain_search() {
    let play = |player: &mut Player, game: &Game| player.play(game, Limits::depth(2)).unwrap();
    let mut answers = with_and_without_ambition(options(), play);
    assert!(answers.iter().all(|[ambitious, plain]| ambitious.score == plain.score));
    answers.retain(|[ambitious, plain]| ambitious.pv[0] != plain.pv[0]);
    assert!(!answers.is_empty());
    for [ambitious, plain] in answers {
        assert!(plain.pv[1].is_capture() && !ambitious.pv[1].is_capture());
    }
}

#[test]
fn ambition_leaves_analysis_weak_levels_and_several_lines_alone() {
    let limits = Limits::depth(6);
    let play = |player: &mut Player, game: &Game| player.play(game, limits).unwrap();
    let analyse = |player: &mut Player, game: &Game| player.analyze(game, limits).unwrap();
    let differs = |answers: Vec<[Line; 2]>| answers.iter().any(|[with, without]| with != without);
    assert!(differs(with_and_without_ambition(options(), play)));
    assert!(!differs(with_and_without_ambition(options(), analyse)));
    assert!(!differs(with_and_without_ambition(options().with_skill(MAX_SKILL - 1), play)));
    assert!(!differs(with_and_without_ambition(options().with_lines(2), play)));
}
