// SHIM: use GameInput's `tell` and `tell_file_notices`

use std::path::Path;

use damka_board::Variant;
use damka_pdn::{Encoding, Reader};
use damka_words::{Phrase, Result, phrase};

use crate::output::tell;

pub(crate) fn open(
    path: &Path,
    variant: Option<Variant>,
    encoding: Option<Encoding>,
) -> Result<Reader<'static>> {
    let reader_of = |source| Reader::with_encoding(source, None, encoding);
    Ok(crate::input::Input::start(path, reader_of)?.reader.expecting(variant))
}

pub(crate) fn note_skipped_text(place: &Path, skipped: Option<(usize, usize)>) {
    if let Some((line, lines)) = skipped {
        tell(phrase!(Within, place, cause = phrase!(TextPassedOver, line, lines)));
    }
}

pub(crate) fn note_inferred_variant(place: &Path, game: usize, variant: Variant) {
    tell(phrase!(Within, place, cause = phrase!(VariantInferred, game, variant)));
}

pub(crate) fn note_doubts(place: &Path, doubts: &[Phrase]) {
    doubts.iter().for_each(|cause| tell(phrase!(Within, place, cause)));
}
