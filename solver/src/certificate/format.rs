//! The records of a certificate's file. docs/formats.md has the layout.

use std::io::{ErrorKind, Read};

use damka_board::{Game, Position, Variant};
use damka_words::{Error, Result, bail, ensure, error};

use crate::claim::{Aim, Claim};
use crate::state::State;
use crate::value::Value;

const MAGIC: &[u8; 8] = b"DAMKACRT";
const VERSION: u16 = 1;
const PROBLEM: u8 = 0;
const PART: u8 = 1;
const CONCLUSION: u8 = 2;

/// Takes the bytes of a certificate, from first to last.
pub type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> Result<()>;

/// What a certificate is about: all of a game that bears on its result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Problem {
    pub(crate) variant: Variant,
    pub(crate) state: State,
    /// The positions that the game has had twice, which draw it if they come again.
    pub(crate) repeated: Vec<Position>,
}

/// Shows that a claim holds in all its roots, if it holds in all its assumptions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub(crate) claim: Claim,
    /// Its lines end in the tables with this many pieces or fewer.
    pub(crate) table_pieces: u32,
    pub(crate) roots: Vec<State>,
    pub(crate) assumptions: Vec<State>,
    pub(crate) choice_count: u64,
    /// As a zlib stream.
    pub(crate) choices: Vec<u8>,
}

/// A record that follows the problem.
pub(crate) enum Record {
    Part(Part),
    Conclusion(Vec<Claim>),
}

impl Problem {
    pub(crate) fn of(game: &Game) -> Self {
        let with_counts = Claim { side: game.position().turn(), aim: Aim::Win };
        let state = State::of(&with_counts.root(game));
        Self { variant: game.variant(), state, repeated: game.repeated_positions() }
    }

    /// The same, unless the game is over.
    pub(crate) fn in_play(game: &Game) -> Result<Self> {
        if let Some(ending) = game.status().ending() {
            bail!(NothingToProve, ending);
        }
        Ok(Self::of(game))
    }

    /// The root of a proof of `claim`.
    pub(crate) fn root(&self, claim: Claim) -> State {
        if claim.aim == Aim::Hold { State::of_position(self.position()) } else { self.state }
    }

    pub(crate) fn position(&self) -> Position {
        self.state.node().position
    }

    /// What follows for the side to move if all of `claims` hold.
    pub(crate) fn value_by(&self, claims: &[Claim]) -> Value {
        let values = claims.iter().map(|claim| claim.value_for(self.position().turn()));
        values.fold(Value::UNKNOWN, Value::and)
    }

    /// The start of the file.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let repeated = Vec::from_iter(self.repeated.iter().copied().map(State::of_position));
        let fields =
            [&[PROBLEM, self.variant.game_type()], &self.state.to_bytes()[..], &list(&repeated)];
        [MAGIC, &VERSION.to_le_bytes()[..], &framed(&fields)].concat()
    }

    pub(crate) fn read(input: &mut impl Read) -> Result<Self> {
        let mut start = Vec::new();
        input.take(MAGIC.len() as u64).read_to_end(&mut start)?;
        ensure!(start == MAGIC, NotACertificate);
        let version = u16::from_le_bytes(take(input)?);
        ensure!(version == VERSION, UnknownVersion, version, latest = VERSION);
        let bytes = unframed(input)?;
        let fields = &mut &bytes[..];
        let [PROBLEM, game_type] = take(fields)? else { bail!(Damaged) };
        let variant = Variant::from_game_type(game_type).ok_or(error!(Damaged))?;
        let state = State::from_bytes(take(fields)?)?;
        let repeated = read_list(fields)?.into_iter().map(|it| it.node().position).collect();
        ensure!(fields.is_empty(), Damaged);
        Ok(Self { variant, state, repeated })
    }
}

impl Part {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let [side, aim] = self.claim.to_bytes();
        let start = [PART, side, aim, self.table_pieces as u8];
        let count = self.choice_count.to_le_bytes();
        framed(&[&start, &list(&self.roots), &list(&self.assumptions), &count, &self.choices])
    }
}

pub(crate) fn conclusion(claims: &[Claim]) -> Vec<u8> {
    framed(&[&[CONCLUSION], &Vec::from_iter(claims.iter().copied().flat_map(Claim::to_bytes))])
}

impl Record {
    pub(crate) fn read(input: &mut impl Read) -> Result<Self> {
        let bytes = unframed(input)?;
        let fields = &mut &bytes[..];
        match take(fields)? {
            [PART] => Ok(Self::Part(Part {
                claim: Claim::from_bytes(take(fields)?)?,
                table_pieces: u8::from_le_bytes(take(fields)?).into(),
                roots: read_list(fields)?,
                assumptions: read_list(fields)?,
                choice_count: u64::from_le_bytes(take(fields)?),
                choices: fields.to_vec(),
            })),
            [CONCLUSION] => {
                let (claims @ [_, ..], []) = fields.as_chunks() else { bail!(Damaged) };
                claims
                    .iter()
                    .copied()
                    .map(Claim::from_bytes)
                    .collect::<Result<_>>()
                    .map(Self::Conclusion)
            }
            _ => bail!(Damaged),
        }
    }
}

fn list(states: &[State]) -> Vec<u8> {
    let count = (states.len() as u32).to_le_bytes();
    count.into_iter().chain(states.iter().flat_map(|state| state.to_bytes())).collect()
}

fn read_list(fields: &mut &[u8]) -> Result<Vec<State>> {
    (0..u32::from_le_bytes(take(fields)?)).map(|_| State::from_bytes(take(fields)?)).collect()
}

fn framed(fields: &[&[u8]]) -> Vec<u8> {
    let bytes = fields.concat();
    let length = u32::try_from(bytes.len()).expect("the largest graph makes a smaller part");
    [&length.to_le_bytes()[..], &bytes, &crc32fast::hash(&bytes).to_le_bytes()].concat()
}

fn unframed(input: &mut impl Read) -> Result<Vec<u8>> {
    let length = u32::from_le_bytes(take(input)?);
    let mut bytes = Vec::new();
    input.take(length.into()).read_to_end(&mut bytes)?;
    ensure!(u32::from_le_bytes(take(input)?) == crc32fast::hash(&bytes), Damaged);
    Ok(bytes)
}

fn take<const N: usize>(input: &mut impl Read) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    input.read_exact(&mut bytes).map_err(|cause| match cause.kind() {
        ErrorKind::UnexpectedEof => error!(Damaged),
        _ => Error::from(cause),
    })?;
    Ok(bytes)
}
