//! Linux grants more memory than it has and kills the process that uses it, so it is asked first.

/// The memory that is free now, where the system says so.
pub fn free_megabytes() -> Option<usize> {
    let info = std::fs::read_to_string("/proc/meminfo").ok()?;
    let (_, available) = info.split_once("MemAvailable:")?;
    let kilobytes: usize = available.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024)
}
