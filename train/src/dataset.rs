//! Turns shards into distinct positions with one target each.

use std::path::PathBuf;

use damka_board::Variant;
use damka_words::{Result, ensure};
use rayon::prelude::*;

use crate::record::{Board, Record};
use crate::{expectation, shard};

/// One in this many of a shard's records is held out. They are its last, and so whole games.
const HELD_OUT_ONE_IN: usize = 40;
/// Targets stay short of certainty, which only an infinite score would meet.
const LEAST_TARGET: f32 = 0.0005;
const GREATEST_TARGET: f32 = 0.9995;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub(crate) board: Board,
    /// The expected result for the side to move.
    pub(crate) target: f32,
}

impl Sample {
    /// The target is `outlook_weight` of the record's outlook, and for the rest its score.
    fn new(record: &Record, outlook_weight: f32) -> Self {
        let by_score = expectation::of_score(record.score.into());
        let target = outlook_weight * record.outlook + (1.0 - outlook_weight) * by_score;
        Self { board: record.board, target: target.clamp(LEAST_TARGET, GREATEST_TARGET) }
    }
}

pub(crate) struct Dataset {
    pub(crate) training: Vec<Sample>,
    /// From the last games of each shard, less any position that is also in `training`.
    pub(crate) held_out: Vec<Sample>,
    /// Those games as they were recorded.
    pub(crate) held_out_records: Vec<Record>,
}

impl Dataset {
    pub(crate) fn load(folders: &[PathBuf], variant: Variant, outlook_weight: f32) -> Result<Self> {
        let to_sample = |record: &Record| Sample::new(record, outlook_weight);
        let mut training = Vec::new();
        let mut held_out_records = Vec::new();
        for folder in folders {
            for path in shard::shards_in(folder)? {
                let records = shard::read(&path, variant)?;
                let held_out_count = records.len() / HELD_OUT_ONE_IN;
                let (most, last) = records.split_at(records.len() - held_out_count);
                training.extend(most.iter().map(to_sample));
                held_out_records.extend_from_slice(last);
            }
        }
        let training = merge_duplicates(training);
        let mut held_out = merge_duplicates(held_out_records.iter().map(to_sample).collect());
        held_out
            .retain(|sample| training.binary_search_by_key(&sample.board, |it| it.board).is_err());
        ensure!(!held_out.is_empty(), TooFewPositions);
        Ok(Self { training, held_out, held_out_records })
    }
}

/// Sorts by board, and gives each board the mean of its targets.
fn merge_duplicates(mut samples: Vec<Sample>) -> Vec<Sample> {
    // The targets are sorted too, so that they are always added in the same order.
    samples.par_sort_unstable_by_key(|sample| (sample.board, sample.target.to_bits()));
    samples.chunk_by(|first, second| first.board == second.board).map(mean).collect()
}

fn mean(duplicates: &[Sample]) -> Sample {
    let sum: f32 = duplicates.iter().map(|sample| sample.target).sum();
    Sample { board: duplicates[0].board, target: sum / duplicates.len() as f32 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn duplicates_become_their_mean() {
        let sample = |own, target| Sample { board: Board { own, opponent: 8, kings: 0 }, target };
        let merged = merge_duplicates(vec![sample(2, 0.25), sample(1, 1.0), sample(2, 0.75)]);
        assert_eq!(merged, [sample(1, 1.0), sample(2, 0.5)]);
    }
}
