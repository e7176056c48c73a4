//! The `damka` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    damka::main(std::env::args_os()).into()
}
