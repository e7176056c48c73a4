//! What each option does, and that a refused one does nothing.

mod common;

use common::{MAN_AGAINST_MAN, options, player, russian, start, tables};
use damka_openings::{Opening, Suite};
use damka_player::{
    BookChoice, Color, Limits, MAX_HASH_MB, MAX_SKILL, Network, Player, Status, TableFolder,
    Variant,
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

#[test]
fn ambition_keeps_pieces_on_and_leaves_the_scores_alone() {
    let player_with =
        |ambitious| player(options().with_book(BookChoice::Off).with_ambitious(ambitious));
    let limits = Limits::nodes(3000);
    let pieces_left = |ambitious| -> u32 {
        let after_play = |opening: Opening| {
            let mut game = opening.game;
            let mut players = [player_with(ambitious), player_with(false)];
            for ply in 0..16 {
                let answer = players[ply % 2].play(&game, limits).unwrap();
                game.play(answer.best().unwrap()).unwrap();
            }
            game.position().piece_count()
        };
        Suite::Balanced.openings(Variant::Russian).into_iter().step_by(6).map(after_play).sum()
    };
    assert!(pieces_left(true) > pieces_left(false) + 10);

    let played = player_with(true).play(&start(), limits).unwrap();
    assert!(played.score().unwrap().hundredths().abs() < 10, "{played:?}");

    let two_lines = |ambitious| {
        let options = options().with_book(BookChoice::Off).with_lines(2).with_ambitious(ambitious);
        player(options).play(&start(), limits).unwrap().lines
    };
    assert_eq!(two_lines(true), two_lines(false));
}

#[test]
fn an_analysis_is_not_ambitious_even_after_play() {
    let limits = Limits::nodes(3000);
    let analysed_after_play = |ambitious| {
        let mut player = player(options().with_book(BookChoice::Off).with_ambitious(ambitious));
        player.play(&start(), limits).unwrap();
        player.new_game();
        player.analyze(&start(), limits).unwrap().lines
    };
    assert_eq!(analysed_after_play(true), analysed_after_play(false));
}
