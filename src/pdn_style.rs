//! `--captures`, for the commands that write PDN.

use damka_pdn::Record;

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct StyleArgs {
    /// How captures are written in the PDN
    #[arg(long, value_name = "SIGN", value_enum, ignore_case = true, default_value = "usual")]
    captures: Captures,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Captures {
    /// As the variant's players write them, such as c3:e5 in Russian
    Usual,
    /// Always with x, in the form that pydraughts reads
    X,
}

impl StyleArgs {
    /// The game as PDN, ending with a line break.
    pub(crate) fn text(self, record: &Record) -> String {
        match self.captures {
            Captures::Usual => record.to_string(),
            Captures::X => format!("{record:#}"),
        }
    }
}
