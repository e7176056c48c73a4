//! Finds out what an engine is really running, behind any script that started it.

use std::fs;
use std::path::Path;

use crate::launch::Launch;

/// The processes of the group that `leader` leads. Only Linux tells them.
pub(crate) fn in_group(leader: u32) -> Vec<Launch> {
    let describe = |process: &Path| {
        // After the name in brackets come the state, the parent and the group.
        let stat = fs::read(process.join("stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let group = stat.rsplit(')').next()?.split_whitespace().nth(2)?;
        if group.parse() != Ok(leader) {
            return None;
        }
        let words = fs::read(process.join("cmdline")).ok()?;
        let words = String::from_utf8_lossy(&words);
        Some(Launch {
            program: fs::read_link(process.join("exe")).ok()?,
            arguments: words.split_terminator('\0').skip(1).map(str::to_owned).collect(),
            dir: Some(fs::read_link(process.join("cwd")).ok()?),
        })
    };
    let processes = fs::read_dir("/proc").into_iter().flatten().flatten();
    processes.filter_map(|process| describe(&process.path())).collect()
}
