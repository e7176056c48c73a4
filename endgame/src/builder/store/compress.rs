//! Compresses a draft into blocks of Huffman-coded runs. A first pass counts the runs to make the
//! codes, and a second writes them.

use damka_words::Error;
use rayon::prelude::*;

use super::code::{BitWriter, Frequencies, codewords};
use super::draft::Draft;
use super::scratch::Ticket;
use super::stretches::Stretch;
use crate::format::huffman::CodeLength;
use crate::format::id::Kind;
use crate::format::runs::{BLOCK_LENGTH, CONTEXTS, FIRST_CONTEXT, Run};
use crate::value::Value;

pub(super) struct Compressed {
    pub(super) codes: [Vec<CodeLength>; CONTEXTS],
    pub(super) chapters: Vec<Chapter>,
}

/// Consecutive blocks, which wait in the draft's scratch file.
pub(super) struct Chapter {
    pub(super) blocks: Ticket,
    pub(super) block_bytes: Vec<u16>,
}

pub(super) fn compress(draft: &Draft, kind: Kind) -> Result<Compressed, Error> {
    let codes = frequencies(draft, kind)?.map(|frequencies| frequencies.code());
    let codewords = codes.each_ref().map(|code| codewords(code));
    let encode = |chapter: usize| {
        let mut writer = BitWriter::default();
        let mut block_bytes = Vec::new();
        let mut cutter = RunCutter::new(kind);
        draft.for_each_block(chapter, |_, stretches| {
            cutter.cut(stretches, |context, run| writer.write(codewords[context][run.symbol()]));
            block_bytes.push(writer.end_block() as u16);
            Ok(())
        })?;
        Ok(Chapter { blocks: draft.scratch.put(writer.bytes())?, block_bytes })
    };
    let chapters = draft.chapters().map(encode).collect::<Result<_, Error>>()?;
    Ok(Compressed { codes, chapters })
}

/// How often each run occurs in each context.
fn frequencies(draft: &Draft, kind: Kind) -> Result<[Frequencies; CONTEXTS], Error> {
    type ByContext = [Frequencies; CONTEXTS];
    let count = |mut counts: ByContext, chapter: usize| {
        let mut cutter = RunCutter::new(kind);
        draft.for_each_block(chapter, |_, stretches| {
            cutter.cut(stretches, |context, run| counts[context].add(run.symbol(), 1));
            Ok(())
        })?;
        Ok(counts)
    };
    let merge = |mut totals: ByContext, parts: ByContext| {
        for (total, part) in totals.iter_mut().zip(&parts) {
            total.add_all(part);
        }
        Ok(totals)
    };
    draft.chapters().try_fold(ByContext::default, count).try_reduce(ByContext::default, merge)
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

/// Cuts blocks into runs.
struct RunCutter {
    kind: Kind,
    changes: [Change; BLOCK_LENGTH],
}

impl RunCutter {
    fn new(kind: Kind) -> Self {
        Self { kind, changes: [Change { value: Value::DRAW, last: 0, next: 0 }; BLOCK_LENGTH] }
    }

    /// Calls `visit` with the context of each run of one block, and the run. Each run is made as
    /// long as it can be without reaching a different value.
    #[inline(always)]
    fn cut(&mut self, stretches: &[Stretch], mut visit: impl FnMut(usize, Run)) {
        let kind = self.kind;
        let mut count = 0;
        for neighbours in stretches.windows(2) {
            let [value, next_value] = [0, 1].map(|it| kind.stores(neighbours[it].value()));
            let (last, next) = (neighbours[0].last() as u16, neighbours[1].first() as u16);
            // A branch would be mispredicted, so this is overwritten if the value goes on.
            self.changes[count % BLOCK_LENGTH] = Change { value, last, next };
            count += usize::from(value != next_value);
        }

        let mut covered = 0;
        let mut context = FIRST_CONTEXT;
        for change in &self.changes[..count] {
            while covered <= change.last {
                let run = Run::longest_within(change.next - covered, change.value);
                visit(context, run);
                context = run.next_context();
                covered += run.length();
            }
        }
        // The last run may reach past the end of the block. A block with no value stores a draw.
        let last_value = stretches.last().map_or(Value::DRAW, |last| kind.stores(last.value()));
        visit(context, Run::longest_within(BLOCK_LENGTH as u16, last_value));
    }
}
