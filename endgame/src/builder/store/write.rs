//! Saves a solved table as a file.

use std::io::Write;
use std::path::Path;

use damka_files::AtomicFile;
use damka_words::{Context, Error};

use super::compress::{Chapter, Compressed, compress};
use super::draft::Draft;
use crate::format::header::{Header, Layout, PAGE_BYTES};
use crate::format::id::FileId;
use crate::format::runs::PADDING_BYTES;

/// `has_distances` says whether the draft was solved with them.
pub(in crate::builder) fn write_file(
    path: &Path,
    id: FileId,
    draft: &Draft,
    has_distances: bool,
) -> Result<(), Error> {
    let compressed = compress(draft, id.kind)?;
    let has_wide_offsets = offsets(&compressed.chapters).last() > Some(u32::MAX.into());
    save(path, id, draft, compressed, Layout { has_wide_offsets, has_distances })
}

fn save(
    path: &Path,
    id: FileId,
    draft: &Draft,
    Compressed { codes, chapters }: Compressed,
    layout: Layout,
) -> Result<(), Error> {
    let mut offset_list = Vec::new();
    for offset in offsets(&chapters) {
        offset_list.extend(&offset.to_le_bytes()[..layout.offset_bytes()]);
    }
    let for_each_part_of_body = |visit: &mut dyn FnMut(&[u8]) -> Result<(), Error>| {
        visit(&offset_list)?;
        for chapter in &chapters {
            visit(&draft.scratch.get(&[chapter.blocks])?)?;
        }
        visit(&[0; PADDING_BYTES])
    };

    let mut page_checksums = Vec::new();
    let mut body_bytes = 0;
    let mut unchecked = Vec::new();
    for_each_part_of_body(&mut |part| {
        body_bytes += part.len();
        unchecked.extend_from_slice(part);
        page_checksums.extend(unchecked.chunks_exact(PAGE_BYTES).map(crc32fast::hash));
        unchecked.drain(..unchecked.len() - body_bytes % PAGE_BYTES);
        Ok(())
    })?;
    page_checksums.extend(unchecked.chunks(PAGE_BYTES).map(crc32fast::hash));
    let header = Header { layout, summary: draft.summary, body_bytes, codes, page_checksums };

    let mut file = AtomicFile::create(path).within(path)?;
    let mut write = |bytes: &[u8]| file.write_all(bytes).within(path);
    write(&header.to_bytes(id))?;
    for_each_part_of_body(&mut write)?;
    file.commit().within(path)
}

/// Where each block starts, and where the last one ends.
fn offsets(chapters: &[Chapter]) -> impl Iterator<Item = u64> {
    let lengths = chapters.iter().flat_map(|chapter| &chapter.block_bytes);
    let ends = lengths.scan(0, |end, &length| {
        *end += u64::from(length);
        Some(*end)
    });
    std::iter::once(0).chain(ends)
}

#[cfg(test)]
mod tests {
    use damka_board::Variant;

    use super::*;
    use crate::builder::store::Scratch;
    use crate::builder::{Selection, build, verify};
    use crate::format::id::Kind;

    #[test]
    fn files_with_wide_offsets_are_written_as_the_fixture_and_read_back() {
        let folder = tempfile::tempdir().unwrap();
        let (folder, variant) = (folder.path(), Variant::Russian);
        build(folder, variant, 2, &|_| {}).unwrap();
        let scratch = Scratch::new(folder).unwrap();
        let job = Selection::only(variant, "1m0k-1m0k").unwrap().jobs()[0];
        let draft = &job.draft(folder, &scratch, job.least_megabytes(), &mut |_| {}).unwrap()[0];

        let id = FileId { variant, material: draft.material, kind: Kind::Distances };
        let layout = Layout { has_wide_offsets: true, has_distances: true };
        save(&id.path(folder), id, draft, compress(draft, id.kind).unwrap(), layout).unwrap();
        let fixture = include_bytes!("../../../tests/data/version-2/russian/1m0k-1m0k.dtm");
        assert_eq!(std::fs::read(id.path(folder)).unwrap(), fixture);
        assert_eq!(verify(folder, variant, &|_| {}).unwrap(), 2);
    }
}
