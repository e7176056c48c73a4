//! Reads a certificate's records, and refuses any field that makes no sense.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

use crate::fields::Fields;
use crate::position::{Position, Side};
use crate::report::{Aim, Claim};
use crate::state::{Key, State};
use crate::tables::MOST_PIECES;
use crate::variant::{VARIANTS, Variant};

pub(crate) const OUT_OF_MEMORY: &str = "it needs more memory than --memory allows";

/// Every list here and in a part is sorted.
pub(crate) struct Problem {
    pub(crate) variant: &'static Variant,
    pub(crate) state: State,
    pub(crate) repeated: Vec<Key>,
    pub(crate) lowest_repeated_stage: usize,
}

pub(crate) struct Part {
    pub(crate) claim: Claim,
    pub(crate) table_pieces: u32,
    pub(crate) roots: Vec<Key>,
    pub(crate) assumptions: Vec<Key>,
    pub(crate) choices: u64,
    pub(crate) zlib_stream: Vec<u8>,
    pub(crate) bytes: u64,
}

pub(crate) enum Record {
    Part(Part),
    Conclusion(Vec<Claim>),
}

/// Reads the start of the file.
pub(crate) fn read_problem(input: &mut dyn Read, memory: u64) -> Result<Problem> {
    ensure!(read_up_to(input, 8)? == b"DAMKACRT", "it is not a certificate");
    let version = Fields(&read_up_to(input, 2)?).number(2)?;
    ensure!(version == 1, "it has version {version}, and only version 1 is known");
    let record = read_checked(input, memory)?;
    let fields = &mut Fields(&record);
    ensure!(fields.number(1)? == 0, "its first record is not the problem");
    let game_type = fields.number(1)? as u8;
    let variant = VARIANTS.iter().find(|variant| variant.game_type == game_type);
    let variant = variant.with_context(|| format!("the variant {game_type} is unknown"))?;
    let state = read_state(fields, variant)?;
    let repeated = read_list(fields, variant)?;
    ensure!(fields.0.is_empty(), "the problem has spare bytes");

    // Made-up repetitions would be draws on demand. In a game, only king moves keep the stage.
    let men = |position: Position| [Side::White, Side::Black].map(|side| position.men_of(side));
    let mut lowest_repeated_stage = usize::MAX;
    for earlier in repeated.iter().map(|&key| State::from_key(key)) {
        let (then, now) = (earlier.position.stage(), state.position.stage());
        let is_past = then > now || then == now && men(earlier.position) == men(state.position);
        let is_valid = is_past && earlier.counts == [0; 3];
        ensure!(is_valid, "{} cannot be a repeated position here", earlier.describe(variant));
        lowest_repeated_stage = lowest_repeated_stage.min(then);
    }
    Ok(Problem { variant, state, repeated, lowest_repeated_stage })
}

/// Reads a later record.
pub(crate) fn read_record(input: &mut dyn Read, variant: &Variant, memory: u64) -> Result<Record> {
    let record = read_checked(input, memory)?;
    let fields = &mut Fields(&record);
    match fields.number(1)? {
        1 => read_part(fields, variant).map(Record::Part),
        2 => {
            let mut claims = vec![read_claim(fields)?];
            while !fields.0.is_empty() {
                let claim = read_claim(fields)?;
                claims.extend(Some(claim).filter(|claim| !claims.contains(claim)));
            }
            ensure!(read_up_to(input, 1)?.is_empty(), "the file goes on after the conclusion");
            Ok(Record::Conclusion(claims))
        }
        kind => bail!("a record of kind {kind} does not belong here"),
    }
}

fn read_part(fields: &mut Fields, variant: &Variant) -> Result<Part> {
    let bytes = fields.0.len() as u64;
    let claim = read_claim(fields)?;
    let table_pieces = fields.number(1)? as u32;
    ensure!(table_pieces <= MOST_PIECES, "there are no tables of {table_pieces} pieces");
    let roots = read_list(fields, variant)?;
    for root in roots.iter().map(|&key| State::from_key(key)) {
        let is_over = !variant.has_move(root.position) || root.plies_left(variant) == 0;
        ensure!(!is_over, "the game is over in the root {}", root.describe(variant));
        let is_valid = claim.aim != Aim::NeverLoses || root.counts == [0; 3];
        ensure!(is_valid, "aim 0 has no counts, but a root is {}", root.describe(variant));
    }
    let assumptions = read_list(fields, variant)?;
    let (choices, zlib_stream) = (fields.number(8)?, fields.0.to_vec());
    Ok(Part { claim, table_pieces, roots, assumptions, choices, zlib_stream, bytes })
}

fn read_side(fields: &mut Fields) -> Result<Side> {
    let side = [Side::White, Side::Black].get(fields.number(1)? as usize);
    side.copied().context("a side is neither White nor Black")
}

fn read_claim(fields: &mut Fields) -> Result<Claim> {
    let claimant = read_side(fields)?;
    let aim = [Aim::NeverLoses, Aim::Wins, Aim::HoldsOut].get(fields.number(1)? as usize);
    Ok(Claim { claimant, aim: *aim.context("an aim is unknown")? })
}

fn read_state(fields: &mut Fields, variant: &Variant) -> Result<State> {
    let mut set = || fields.number(4).map(|set| set as u32);
    let (mover, other, kings) = (set()?, set()?, set()?);
    let position = Position { mover, other, kings, side: read_side(fields)? };
    let state = State { position, counts: fields.bytes(3)?.try_into()? };
    ensure!(mover != 0 && other != 0, "a state has a side with no piece");
    ensure!(mover & other == 0, "a state has two pieces on one square");
    ensure!(kings & position.empty() == 0, "a state has a king on an empty square");
    let uncrowned = [Side::White, Side::Black].map(|it| position.men_of(it) & it.crowning_rank());
    ensure!(uncrowned == [0; 2], "{} has a man on its last rank", variant.fen(position));
    let mut limits = (variant.limits)(position).into_iter().zip(state.counts);
    let are_running = limits.all(|(limit, count)| limit.is_some() || count == 0);
    ensure!(are_running, "{} counts toward a limit that does not run", state.describe(variant));
    Ok(state)
}

fn read_list(fields: &mut Fields, variant: &Variant) -> Result<Vec<Key>> {
    let states = (0..fields.number(4)?).map(|_| read_state(fields, variant).map(State::key));
    let mut keys = states.collect::<Result<Vec<_>>>()?;
    keys.sort_unstable();
    keys.dedup();
    Ok(keys)
}

/// A record's bytes. They get half of the memory, since their fields will be copied.
fn read_checked(input: &mut dyn Read, memory: u64) -> Result<Vec<u8>> {
    let length = Fields(&read_up_to(input, 4)?).number(4)?;
    let record = read_up_to(input, length.min(memory / 2))?;
    let checksum = Fields(&read_up_to(input, 4)?).number(4)?;
    ensure!(record.len() as u64 == length, OUT_OF_MEMORY);
    ensure!(checksum == u64::from(crc32fast::hash(&record)), "a checksum is wrong");
    Ok(record)
}

/// Allocates for the bytes that are there, and not for those that a length promises.
pub(crate) fn read_up_to(input: &mut dyn Read, count: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(count).read_to_end(&mut bytes)?;
    Ok(bytes)
}
