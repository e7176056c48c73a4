//! `--encoding`, for the commands that read games or openings.

use damka_pdn::Encoding;

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct EncodingArgs {
    /// The input file's encoding, such as windows-1251, cp866 or utf-16le [default: detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
}

impl EncodingArgs {
    pub(crate) fn named(&self) -> Option<Encoding> {
        self.encoding
    }
}
