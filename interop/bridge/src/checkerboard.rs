//! The host's side of CheckerBoard's interface, in which each call passes the whole board.

use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;
use std::sync::atomic::{AtomicI32, AtomicU8, Ordering::Relaxed};
use std::time::Duration;

use damka_api::value;
use damka_board::{Game, Position, Variant};
use damka_protocol::wire::{Answer, Info, Param, Request};
use damka_protocol::{Backend, Identity};
use damka_words::{Context, Result, error, phrase};

use crate::abi::checkerboard::{
    self as abi, Board, BoardMove, EngineCommand, GetMove, TEXT_BYTES, TimeFlags,
};
use crate::library::{self, Library};
use crate::reports::read_status;
use crate::timing::Timing;
use crate::watch::Watch;

/// Libraries copy a command into a buffer of 256 bytes.
const MOST_COMMAND_BYTES: usize = 255;
/// Text buffers are larger than the interface asks, in case a library writes too much.
const BUFFER_BYTES: usize = 4 * TEXT_BYTES;
const HASH_MB: RangeInclusive<u64> = 1..=65_536;
/// Declared for a library that does not say how much it has.
const USUAL_HASH_MB: u64 = 64;
/// The value of the parameter `command` that sends nothing.
const NO_COMMAND: &str = "none";
const ENGINES_FOLDER: &str = "engines";
const WARM_UP_TIME: Duration = Duration::from_millis(1);

// What the library writes and reads while it thinks. It may keep pointers to them between calls.
static STATUS: [AtomicU8; BUFFER_BYTES] = [const { AtomicU8::new(0) }; BUFFER_BYTES];
static PLAY_NOW: AtomicI32 = AtomicI32::new(0);

fn clear_last_search() {
    PLAY_NOW.store(0, Relaxed);
    for byte in &STATUS {
        byte.store(0, Relaxed);
    }
}

fn latest_info() -> Info {
    let status: String = STATUS
        .iter()
        .map(|byte| char::from(byte.load(Relaxed)))
        .take_while(|&letter| letter != '\0')
        .collect();
    read_status(&status)
}

struct CheckerBoard {
    get_move: GetMove,
    engine_command: EngineCommand,
    name: String,
    variant: Variant,
    own_time: bool,
    is_warm: bool,
}

/// Loads a CheckerBoard library. `variant` is needed only if it does not say, or says wrongly, what
/// it plays. This changes the working directory of the process.
pub fn load_checkerboard(
    path: &Path,
    variant: Option<Variant>,
    own_time: bool,
) -> Result<Box<dyn Backend>> {
    let path = library::find(path)?;
    enter_checkerboards_folder(&path)?;
    let library = Library::load(&path)?;
    // SAFETY: these are the types that CheckerBoard's interface gives these names.
    let (get_move, engine_command) =
        unsafe { (library.function("getmove")?, library.function("enginecommand")?) };
    let mut engine = CheckerBoard {
        get_move,
        engine_command,
        name: library.file_stem,
        // This is CheckerBoard's own game, and libraries for it need not say so.
        variant: variant.unwrap_or(Variant::English),
        own_time,
        is_warm: false,
    };
    engine.name = engine.command("name").unwrap_or(engine.name);
    if let Some(variant) = variant {
        engine.command(&format!("set gametype {}", variant.game_type()));
    } else if let Some(number) = engine.ask::<u8>("get gametype") {
        engine.variant =
            Variant::from_game_type(number).ok_or_else(|| error!(LibraryGameType, number))?;
    }
    Ok(Box::new(engine))
}

impl CheckerBoard {
    /// Sends a text command, and gives the first line of the reply if the library knows the command.
    fn command(&self, text: &str) -> Option<String> {
        let mut command = [0_u8; TEXT_BYTES];
        let length = text.len().min(MOST_COMMAND_BYTES);
        command[..length].copy_from_slice(&text.as_bytes()[..length]);
        let mut reply = [0_u8; BUFFER_BYTES];
        // SAFETY: both buffers are initialised, larger than the interface asks, and end in a NUL.
        let is_known = unsafe {
            (self.engine_command)(command.as_mut_ptr().cast(), reply.as_mut_ptr().cast())
        };
        if is_known == 0 {
            return None;
        }
        let reply = damka_files::decode_line(reply.split(|&byte| byte == 0).next()?);
        Some(reply.lines().next()?.trim().to_owned())
    }

    fn ask<T: FromStr>(&self, question: &str) -> Option<T> {
        self.command(question)?.parse().ok()
    }

    /// The board after the library's move.
    fn play(&self, position: &Position, time: Duration, flags: TimeFlags) -> Board {
        let mut board = abi::to_board(position);
        // The second move is spare room, in case a library's structure is larger than ours.
        let mut played = [BoardMove::default(); 2];
        // SAFETY: every pointer leads to initialised memory of the size that the interface states,
        // and what is shared with the watching thread is atomic.
        unsafe {
            (self.get_move)(
                &raw mut board,
                abi::color_code(position.turn()),
                time.as_secs_f64(),
                STATUS.as_ptr().cast_mut().cast(),
                PLAY_NOW.as_ptr(),
                flags.info,
                flags.more_info,
                played.as_mut_ptr(),
            );
        }
        board
    }
}

impl Backend for CheckerBoard {
    fn identity(&self) -> Identity {
        Identity {
            name: self.name.clone(),
            version: "(CheckerBoard)",
            variants: vec![self.variant],
        }
    }

    fn params(&self) -> Vec<Param> {
        vec![
            Param::whole("hash", self.ask("get hashsize").unwrap_or(USUAL_HASH_MB), HASH_MB),
            Param::switch("book", self.ask::<u64>("get book").is_some_and(|level| level > 0)),
            Param::text("command", NO_COMMAND),
        ]
    }

    fn set_param(&mut self, name: &str, value: &str) -> Result<()> {
        // A library need not have a hash or a book, so a refusal of those two is no error.
        match name {
            "hash" => {
                self.command(&format!("set hashsize {}", Param::read_whole(value, HASH_MB)?));
            }
            "book" => {
                self.command(if value::switch(value)? { "set book 2" } else { "set book 0" });
            }
            "command" if value != NO_COMMAND => {
                self.command(value).ok_or_else(|| error!(LibraryLacksCommand))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn prepare(&mut self, _: Variant) -> Result<()> {
        if !self.is_warm {
            self.new_game();
        }
        Ok(())
    }

    /// Libraries set themselves up inside a game's first search, so that one is made off the clock.
    fn new_game(&mut self) {
        clear_last_search();
        let flags = TimeFlags::without_clock(abi::NEW_GAME);
        self.play(&Position::start(self.variant), WARM_UP_TIME, flags);
        self.is_warm = true;
    }

    fn search(&mut self, request: &Request, tell: &mut (dyn FnMut(Info) + Send)) -> Result<Answer> {
        clear_last_search();
        self.command(&history_command(request.game));
        let position = request.game.position();
        let timing = Timing::new(request, self.own_time);
        let watch = Watch {
            request,
            deadline: timing.deadline,
            latest_info: &latest_info,
            stop: &|| PLAY_NOW.store(1, Relaxed),
        };
        let flags = match timing.clock {
            Some(clock) => TimeFlags::with_clock(clock),
            None if timing.is_an_average => TimeFlags::without_clock(0),
            None => TimeFlags::without_clock(abi::EXACT_TIME),
        };
        let board = watch.during(tell, || self.play(position, timing.move_time, flags));

        // Not every library fills in the move, but all play it on the board.
        let reached = abi::from_board(&board, abi::color_code(!position.turn())).ok();
        for best in request.game.legal_moves() {
            if reached == Some(position.after(best)) {
                return Ok(Answer { best, ponder: None });
            }
        }
        Err(error!(LibraryLeftBadPosition))
    }
}

/// The interface promises CheckerBoard's own folder as the working directory, and libraries look
/// for their books and tables from there. For one that is not installed so, its own folder serves.
fn enter_checkerboards_folder(library: &Path) -> Result<()> {
    let mut folder = library.to_owned();
    folder.pop();
    if folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case(ENGINES_FOLDER)) {
        folder.pop();
    }
    std::env::set_current_dir(folder).within(phrase!(LibraryFolderRefused))
}

/// Tells the library of the king moves that led to the position, so that it can see repetitions.
/// The earliest are left out if they do not fit in a command.
fn history_command(game: &Game) -> String {
    let plies = game.moves().len();
    let earliest = plies - game.repeatable().len();
    let mut commands = (earliest..=plies).map(|first_ply| history_since(game, first_ply));
    commands.find(|command| command.len() < MOST_COMMAND_BYTES).unwrap_or_default()
}

fn history_since(game: &Game, first_ply: usize) -> String {
    // The interface numbers the squares in every variant, as an English FEN does.
    let fen = game.positions()[first_ply].fen(Variant::English);
    let mut command = format!("set gamehist {fen}");
    for mv in &game.moves()[first_ply..] {
        command += &format!(" {}-{}", mv.from().number(), mv.to().number());
    }
    command
}
