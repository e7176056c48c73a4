//! The `damka-check` command.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use anyhow::{Context, Result};
use clap::{ArgGroup, Parser, value_parser};
use damka_checker::{Report, check, check_tables, variant_names};
use serde_json::json;

/// Checks a certificate of Damka's, and says what it proves.
#[derive(Parser)]
#[command(name = "damka-check", version, group(ArgGroup::new("subject").required(true)))]
struct Args {
    /// The certificate, or - for stdin
    #[arg(group = "subject", conflicts_with = "variant")]
    file: Option<PathBuf>,
    /// Also check the tables that the proof trusts
    #[arg(long)]
    tables: bool,
    /// With no certificate: check the tables of up to this many pieces
    #[arg(long, value_name = "N", group = "subject", requires = "tables")]
    #[arg(value_parser = value_parser!(u32).range(2..=8))]
    pieces: Option<u32>,
    /// With no certificate: the variant of those tables
    #[arg(long, default_value = "russian", value_parser = variant_names())]
    variant: String,
    /// The folder of the tables [default: endgames in Damka's folder]
    #[arg(long, value_name = "DIR")]
    endgame_dir: Option<PathBuf>,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Refuse a certificate that needs more memory, besides that of the tables
    #[arg(long, value_name = "MB", default_value_t = 4096)]
    memory: u32,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

fn main() -> ExitCode {
    let Err(error) = run(&Args::parse()) else { return ExitCode::SUCCESS };
    let _ = writeln!(io::stderr(), "damka-check: {error:#}");
    ExitCode::FAILURE
}

fn run(args: &Args) -> Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(args.threads.unwrap_or(0).into()).build_global()?;
    let folder = args.endgame_dir.clone().map_or_else(default_folder, Ok)?;
    let check_file = |file: &PathBuf| -> Result<Report> {
        let is_stdin = file.as_os_str() == "-";
        let input: &mut dyn Read = if is_stdin { &mut io::stdin() } else { &mut File::open(file)? };
        check(input, &folder, u64::from(args.memory) << 20, &progress("states"))
    };
    let report = args.file.as_ref().map(|it| check_file(it).context(it.display().to_string()));
    let report = report.transpose()?;
    let variant = report.as_ref().map_or(&args.variant[..], |report| report.variant);
    let place = folder.join(variant);
    // The largest tables may have been built without distances.
    let names = place.read_dir().into_iter().flatten().flatten().map(|file| file.file_name());
    let size = |material: &str| material.chars().filter_map(|it| it.to_digit(10)).sum();
    let sizes = names.filter_map(|name| name.to_str()?.strip_suffix("k.dtm").map(size));
    let asked = args.pieces.map_or([0; 2], |most| [most, most.min(sizes.max().unwrap_or(0))]);
    let [wdl, dtm] = report.as_ref().map_or(asked, |report| report.trusted_pieces);
    if args.tables {
        check_tables(variant, &folder, [wdl, dtm], &progress("positions of the tables"))?;
    }

    let place = place.display().to_string();
    let mut text = report.as_ref().map_or(String::new(), Report::to_string);
    let verb = if args.tables { "Checked" } else { "Trusted" };
    for (kind, pieces) in [(".wdl", wdl), (".dtm", dtm)].into_iter().filter(|it| it.1 > 0) {
        text += &format!("{verb}:  the {kind} tables of up to {pieces} pieces in {place}\n");
    }
    text += if wdl + dtm == 0 { "Trusted:  no tables\n" } else { "" };
    if args.json {
        let mut all = report.as_ref().map_or(json!({ "variant": variant }), |report| json!(report));
        all["tables"] = json!({ "folder": place, "wdl": wdl, "dtm": dtm, "checked": args.tables });
        text = format!("{all}\n");
    }
    Ok(io::stdout().write_all(text.as_bytes())?)
}

fn default_folder() -> Result<PathBuf> {
    let home = std::env::var_os("DAMKA_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    let usual = || Some(directories::BaseDirs::new()?.data_local_dir().join("damka"));
    Ok(home.or_else(usual).context("there is no home folder; give --endgame-dir")?.join("endgames"))
}

/// Adds up the work, and prints the total every ten seconds.
fn progress(unit: &'static str) -> impl Fn(u64) + Sync {
    let (start, done, last_shown) = (Instant::now(), AtomicU64::new(0), AtomicU64::new(0));
    move |more| {
        let total = done.fetch_add(more, Relaxed) + more;
        let seconds = start.elapsed().as_secs() / 10 * 10;
        if last_shown.fetch_max(seconds, Relaxed) < seconds {
            let _ = writeln!(io::stderr(), "{seconds} s: {total} {unit}");
        }
    }
}
