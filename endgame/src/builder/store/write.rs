//! Saves a solved table as a file.

use std::path::Path;

use damka_files::OutFile;
use damka_words::Result;

use super::compress::{Compressed, compress};
use super::draft::Draft;
use crate::format::header::{Header, Layout, PAGE_BYTES, Summary};
use crate::format::id::FileId;
use crate::format::runs::PADDING_BYTES;

/// `has_distances` says whether the draft was solved with them.
pub(crate) fn write_file(
    path: &Path,
    id: FileId,
    draft: &Draft,
    has_distances: bool,
) -> Result<()> {
    let compressed = compress(draft, id.kind)?;
    let has_wide_offsets = offsets(&compressed.lengths).last() > Some(u32::MAX.into());
    let layout = Layout { has_wide_offsets, has_distances };
    save(path, id, draft.summary.as_stored(has_distances), compressed, layout)
}

fn save(
    path: &Path,
    id: FileId,
    summary: Summary,
    table: Compressed,
    layout: Layout,
) -> Result<()> {
    let Compressed { codes, blocks, lengths } = table;
    let body = || {
        let bytes = |offset: u64| offset.to_le_bytes().into_iter().take(layout.offset_bytes());
        let offset_list = offsets(&lengths).flat_map(bytes).collect();
        let chapters = (0..lengths.len()).map(|chapter| blocks.read(chapter));
        [Ok(offset_list)].into_iter().chain(chapters).chain([Ok(vec![0; PADDING_BYTES])])
    };

    let mut page_checksums = Vec::new();
    let mut body_bytes = 0;
    let mut unchecked: Vec<u8> = Vec::new();
    for part in body() {
        let part = part?;
        body_bytes += part.len();
        unchecked.extend(part);
        page_checksums.extend(unchecked.chunks_exact(PAGE_BYTES).map(crc32fast::hash));
        unchecked.drain(..unchecked.len() - body_bytes % PAGE_BYTES);
    }
    page_checksums.extend(unchecked.chunks(PAGE_BYTES).map(crc32fast::hash));
    let header = Header { layout, summary, body_bytes, codes, page_checksums };

    let mut file = OutFile::claim(path)?;
    file.write(header.to_bytes(id))?;
    body().try_for_each(|part| file.write(part?))?;
    file.commit()
}

/// Where each block starts, and where the last one ends.
fn offsets(lengths: &[Vec<u16>]) -> impl Iterator<Item = u64> {
    let ends = lengths.iter().flatten().scan(0, |end, &length| {
        *end += u64::from(length);
        Some(*end)
    });
    std::iter::once(0).chain(ends)
}

#[cfg(test)]
mod tests {
    use damka_board::Variant;

    use super::*;
    use crate::builder::{Check, Selection, build, verify};
    use crate::format::id::Kind;

    #[test]
    fn files_with_wide_offsets_are_written_as_the_fixture_and_read_back() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, variant) = (folder.path(), Variant::Russian);
        build(folder, variant, 2, &|_| {}).unwrap();
        let job = Selection::only(variant, "1m0k-1m0k").unwrap().jobs()[0];
        let draft = &job.draft(folder, folder, job.least_megabytes(), &mut |_| {}).unwrap()[0];

        let id = FileId { variant, material: draft.material, kind: Kind::Distances };
        let layout = Layout { has_wide_offsets: true, has_distances: true };
        save(&id.path(folder), id, draft.summary, compress(draft, id.kind).unwrap(), layout)
            .unwrap();
        let fixture = include_bytes!("../../../tests/data/version-2/russian/1m0k-1m0k.dtm");
        assert_eq!(std::fs::read(id.path(folder)).unwrap(), fixture);
        assert_eq!(verify(folder, variant, Check::Whole(None), &|_| {}).unwrap(), 2);
    }
}
