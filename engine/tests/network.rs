//! The evaluation, and network files.

mod common;

use common::{random_games, russian};
use damka_board::Variant;
use damka_board::raw::CpuLevel;
use damka_engine::Network;
use damka_engine::raw::Evaluator;
use damka_words::Code;

const VERSION_ONE: &[u8] = include_bytes!("data/version-1.net");
const VERSION_TWO: &[u8] = include_bytes!("data/version-2.net");

#[test]
fn incremental_evaluation_equals_fresh_evaluation() {
    for game in random_games(24, 30..90) {
        let weights = Network::built_in(game.variant()).weights();
        for cpu in CpuLevel::available() {
            let mut running = Evaluator::new(weights, cpu);
            for position in game.positions() {
                let mut fresh = Evaluator::new(weights, CpuLevel::best());
                assert_eq!(
                    running.evaluate_with_doubt(position),
                    fresh.evaluate_with_doubt(&position.turned())
                );
            }
        }
    }
}

fn score_of_the_sample_position(network: &Network) -> i32 {
    let game = russian("W:Wc3,e3,g3,Ka1,h2:Bb6,d6,f6,h8");
    Evaluator::new(network.weights(), CpuLevel::best()).evaluate(game.position()).hundredths()
}

#[test]
fn networks_of_every_version_still_open() {
    for (bytes, variant, score) in
        [(VERSION_ONE, None, 337), (VERSION_TWO, Some(Variant::Russian), 284)]
    {
        let network = Network::from_bytes(bytes).unwrap();
        assert_eq!(network.variant(), variant);
        assert_eq!(score_of_the_sample_position(&network), score);
        assert_eq!(Network::from_bytes(&network.to_bytes()).unwrap(), network);
    }
}

#[test]
fn each_built_in_network_is_its_variants_own_and_under_a_megabyte() {
    for &variant in Variant::ALL.iter() {
        let network = Network::built_in(variant);
        assert_eq!(network.variant(), Some(variant));
        assert!(network.to_bytes().len() < 1_000_000);
    }
}

#[test]
fn a_network_of_another_shape_is_refused_with_both_shapes() {
    let with_number = |offset: usize, number: u32| {
        let mut bytes = VERSION_TWO.to_vec();
        bytes[offset..][..4].copy_from_slice(&number.to_le_bytes());
        let checksum = crc32fast::hash(&bytes[16..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        Network::from_bytes(&bytes).unwrap_err()
    };
    assert_eq!(
        with_number(24, 512).to_string(),
        "its shape is 128-512-32-32 in 3 phases and 12 buckets with 972 x 64 pattern weights, and \
         this Damka evaluates 128-256-32-32 in 3 phases and 12 buckets with 10692 x 64 pattern weights"
    );
    let in_russian = with_number(24, 512).say("ru".parse().unwrap());
    assert!(in_russian.contains("128-512-32-32"), "{in_russian}");
    assert!(!in_russian.contains(|letter: char| letter.is_ascii_alphabetic()), "{in_russian}");
    assert_eq!(with_number(44, u32::MAX).code(), Code::NetworkShape);
    assert_eq!(with_number(44, 3).code(), Code::Damaged);
}

#[test]
fn a_bad_network_is_refused_with_its_cause() {
    for sample in [VERSION_ONE, VERSION_TWO] {
        let with_byte_changed = |index: usize| {
            let mut bytes = sample.to_vec();
            bytes[index] ^= 4;
            Network::from_bytes(&bytes)
        };
        assert_eq!(with_byte_changed(0).unwrap_err().code(), Code::NotANetwork);
        assert_eq!(with_byte_changed(8).unwrap_err().code(), Code::UnknownVersion);
        assert_eq!(with_byte_changed(1000).unwrap_err().code(), Code::Damaged);
        for length in [8, 14, 16, 30, sample.len() - 1] {
            assert_eq!(Network::from_bytes(&sample[..length]).unwrap_err().code(), Code::Damaged);
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let error = Network::open(folder.path()).unwrap_err().to_string();
    assert_eq!(error, format!("{}: it is not a plain file", folder.path().display()));
}
