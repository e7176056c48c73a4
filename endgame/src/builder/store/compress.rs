//! Compresses a draft into blocks of Huffman-coded runs. A first pass counts the runs to make the
//! codes, and a second writes them.

use damka_words::Result;
use rayon::prelude::*;

use super::code::{BitWriter, codewords, huffman_code};
use super::draft::Draft;
use super::scratch::Scratch;
use crate::format::huffman::CodeLength;
use crate::format::id::Kind;
use crate::format::runs::{BLOCK_LENGTH, CONTEXTS, FIRST_CONTEXT, Run};
use crate::value::Value;

pub(super) struct Compressed {
    pub(super) codes: [Vec<CodeLength>; CONTEXTS],
    pub(super) blocks: Scratch,
    /// For each chapter, the bytes in each of its blocks.
    pub(super) lengths: Vec<Vec<u16>>,
}

pub(super) fn compress(draft: &Draft, kind: Kind) -> Result<Compressed> {
    let codes = count_runs(draft, kind)?.map(|counts| huffman_code(&counts));
    let codewords = codes.each_ref().map(|code| codewords(code));
    let blocks = Scratch::new(&draft.scratch.folder, draft.chapters().len())?;
    let encode = |chapter: usize| {
        let mut writer = BitWriter::default();
        let mut lengths = Vec::new();
        for_each_run(draft, chapter, kind, |context, run, ends_block| {
            writer.write(codewords[context][run.symbol()]);
            if ends_block {
                lengths.push(writer.end_block() as u16);
            }
        })?;
        blocks.append(chapter, writer.bytes()).map(|()| lengths)
    };
    let lengths = draft.chapters().map(encode).collect::<Result<_>>()?;
    Ok(Compressed { codes, blocks, lengths })
}

/// How often each run occurs, by context and then by symbol.
type Counts = [Vec<u64>; CONTEXTS];

fn count_runs(draft: &Draft, kind: Kind) -> Result<Counts> {
    let add = |counts: &mut Vec<u64>, symbol: usize, count: u64| {
        if counts.len() <= symbol {
            counts.resize(symbol + 1, 0);
        }
        counts[symbol] += count;
    };
    let count = |mut counts: Counts, chapter: usize| {
        let visit = |context: usize, run: Run, _| add(&mut counts[context], run.symbol(), 1);
        for_each_run(draft, chapter, kind, visit).map(|()| counts)
    };
    let merge = |mut totals: Counts, parts: Counts| {
        for (total, part) in totals.iter_mut().zip(parts) {
            part.into_iter().enumerate().for_each(|(symbol, count)| add(total, symbol, count));
        }
        Ok(totals)
    };
    draft.chapters().try_fold(Counts::default, count).try_reduce(Counts::default, merge)
}

/// The end of one value in a block.
#[derive(Clone, Copy)]
struct Change {
    /// The value before it.
    value: Value,
    /// The last offset that must have that value.
    last: u16,
    /// The first offset that must have another.
    next: u16,
}

/// Calls `visit` with the context of each run of one chapter, the run, and whether it ends a block.
/// Each run is made as long as it can be without reaching a different value.
fn for_each_run(
    draft: &Draft,
    chapter: usize,
    kind: Kind,
    mut visit: impl FnMut(usize, Run, bool),
) -> Result<()> {
    let mut changes = [Change { value: Value::DRAW, last: 0, next: 0 }; BLOCK_LENGTH];
    draft.for_each_block(chapter, |_, stretches| {
        let mut count = 0;
        for neighbours in stretches.windows(2) {
            let [value, next_value] = [0, 1].map(|it| kind.stores(neighbours[it].value()));
            let (last, next) = (neighbours[0].last() as u16, neighbours[1].first() as u16);
            // A branch would be mispredicted, so this is overwritten if the value goes on.
            changes[count % BLOCK_LENGTH] = Change { value, last, next };
            count += usize::from(value != next_value);
        }

        let mut covered = 0;
        let mut context = FIRST_CONTEXT;
        for change in &changes[..count] {
            while covered <= change.last {
                let run = Run::longest_within(change.next - covered, change.value);
                visit(context, run, false);
                context = run.next_context();
                covered += run.length();
            }
        }
        // The last run may reach past the end of the block. A block with no value stores a draw.
        let last_value = stretches.last().map_or(Value::DRAW, |last| kind.stores(last.value()));
        visit(context, Run::longest_within(BLOCK_LENGTH as u16, last_value), true);
        Ok(())
    })
}
