//! Nodes and problems as the files of a campaign hold them. docs/formats.md has the layout.

use damka_endgame::ProofNode;
use damka_words::{Error, Result, ensure, error};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::certificate::Problem;
use crate::claim::Claim;
use crate::graph::{Entry, Standing};
use crate::state::State;

/// That of the database, the jobs and their results.
const VERSION: u32 = 1;

/// A claim in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(super) struct Name {
    pub(super) claim: Claim,
    pub(super) state: State,
}

impl Name {
    pub(super) fn of(claim: Claim, node: &ProofNode) -> Self {
        Self { claim, state: State::of(node) }
    }
}

/// The bytes of both, as a certificate has them, in hexadecimal.
impl From<Name> for String {
    fn from(Name { claim, state }: Name) -> Self {
        hex::encode([&claim.to_bytes()[..], &state.to_bytes()].concat())
    }
}

impl TryFrom<String> for Name {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let mut bytes = [0; 2 + State::BYTES];
        hex::decode_to_slice(text, &mut bytes).or(Err(error!(Damaged)))?;
        let [side, aim, state @ ..] = bytes;
        Ok(Self { claim: Claim::from_bytes([side, aim])?, state: State::from_bytes(state)? })
    }
}

/// What is known of a node that is not proved. It guides the search, and is never trusted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Note {
    /// `None` if its claim is false.
    pub(super) cost: Option<f32>,
    /// The nodes that jobs have spent on it.
    pub(super) work: f32,
    pub(super) choice: u8,
}

impl Note {
    /// `None` if it is proved.
    pub(super) fn of(Entry { standing, choice, work }: Entry) -> Option<Self> {
        match standing {
            Standing::Open { cost } => Some(Self { cost: Some(cost), work, choice }),
            Standing::Disproved => Some(Self { cost: None, work, choice }),
            Standing::Proved { .. } => None,
        }
    }

    pub(super) fn entry(self) -> Entry {
        let open = |cost: f32| Standing::Open { cost: cost.clamp(1.0, MOST_COST) };
        let standing = self.cost.map_or(Standing::Disproved, open);
        Entry { standing, choice: self.choice, work: self.work.clamp(0.0, MOST_COST) }
    }
}

const MOST_COST: f32 = 1e30;

/// A problem as the start of its certificate, in hexadecimal.
pub(super) mod as_hex {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Problem;

    pub(in super::super) fn serialize<S: Serializer>(
        problem: &Problem,
        out: S,
    ) -> Result<S::Ok, S::Error> {
        out.serialize_str(&hex::encode(problem.to_bytes()))
    }

    pub(in super::super) fn deserialize<'a, D: Deserializer<'a>>(
        input: D,
    ) -> Result<Problem, D::Error> {
        let bytes = hex::decode(String::deserialize(input)?).map_err(D::Error::custom)?;
        Problem::read(&mut &bytes[..]).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

#[derive(Deserialize)]
struct Nothing {}

/// One line of JSON, with the version.
pub(super) fn to_line(content: &impl Serialize) -> String {
    serde_json::to_string(&Versioned { version: VERSION, content }).expect("its keys are text")
        + "\n"
}

pub(super) fn from_line<T: DeserializeOwned>(line: &[u8]) -> Result<T> {
    let Versioned { version, content: Nothing {} } =
        serde_json::from_slice(line).or(Err(error!(Damaged)))?;
    ensure!(version == VERSION, UnknownVersion, version, latest = VERSION);
    serde_json::from_slice(line).or(Err(error!(Damaged)))
}
