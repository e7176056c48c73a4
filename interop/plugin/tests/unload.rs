//! Loads and unloads the library as CheckerBoard does. This file has one test, because it counts
//! the threads of the whole process.
#![cfg(target_os = "linux")]

use std::ffi::CString;
use std::ptr::null_mut;
use std::time::{Duration, Instant};
use std::{fs, thread};

use damka_bridge::abi::checkerboard::{self as abi, EngineCommand, GetMove, TEXT_BYTES};
use damka_player::{Position, Variant};
use libloading::Library;

/// Larger than anything else that the process maps.
const HASH_MB: usize = 256;
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

fn thread_count() -> usize {
    fs::read_dir("/proc/self/task").unwrap().count()
}

fn has_hash() -> bool {
    let address = |text| usize::from_str_radix(text, 16).unwrap();
    let maps = fs::read_to_string("/proc/self/maps").unwrap();
    let mut ranges = maps.lines().filter_map(|line| line.split(' ').next()?.split_once('-'));
    ranges.any(|(start, end)| address(end) - address(start) >= HASH_MB << 20)
}

fn send(library: &Library, text: &str) {
    let text = CString::new(text).unwrap();
    let mut reply = [0; TEXT_BYTES];
    // SAFETY: the type and the buffers are those of the interface.
    let is_done = unsafe {
        library.get::<EngineCommand>(b"enginecommand").unwrap()(text.as_ptr(), reply.as_mut_ptr())
    };
    assert_eq!(is_done, 1, "{text:?}");
}

fn play_a_move(library: &Library) {
    send(library, concat!("set dbpath ", env!("CARGO_TARGET_TMPDIR")));
    send(library, &format!("set hashsize {HASH_MB}"));
    send(library, "set searchthreads 3");
    send(library, "set book 0");
    let start = Position::start(Variant::Russian);
    let mut board = abi::to_board(&start);
    let color = abi::color_code(start.turn());
    // SAFETY: the type is that of the interface, and the plug-in accepts null pointers.
    unsafe {
        let get_move = library.get::<GetMove>(b"getmove").unwrap();
        get_move(&raw mut board, color, 0.01, null_mut(), null_mut(), 0, 0, null_mut());
    }
    assert_ne!(board, abi::to_board(&start));
}

#[test]
fn no_thread_outlives_a_search_and_no_hash_an_unload() {
    let threads_before = thread_count();
    let path = std::env::current_exe().unwrap().with_file_name("libdamka_plugin.so");
    // SAFETY: it is this crate's own library.
    let library = unsafe { Library::new(path) }.unwrap();
    // Linux keeps a library loaded for as long as a thread that has used it lives.
    thread::scope(|scope| scope.spawn(|| play_a_move(&library)).join().unwrap());

    let started = Instant::now();
    while thread_count() > threads_before {
        assert!(started.elapsed() < PATIENCE, "the helper threads live on");
        thread::sleep(Duration::from_millis(1));
    }
    assert!(has_hash());
    library.close().unwrap();
    assert!(!has_hash());
}
