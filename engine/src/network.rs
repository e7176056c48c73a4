//! A network and its file. docs/formats.md has the layout.

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use damka_board::Variant;
use damka_words::{Context, Result, ensure, error};

use crate::eval::shape::Shape;
use crate::eval::version_one;
use crate::eval::weights::Weights;

const MAGIC: &[u8; 8] = b"DAMKANET";
const VERSION: u32 = 2;
/// Stands for the variant of a network that does not say it.
const NO_GAME_TYPE: u32 = 0;
/// Far more than any network takes, so that a wrong file is refused without being read.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// What comes between the checksum and the weights, from version 2 on.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Header {
    game_type: u32,
    shape: Shape,
}

/// The weights of an evaluation, as `damka-train fit` writes them. Clones share the weights.
#[derive(Clone)]
pub struct Network {
    weights: Arc<Weights>,
    variant: Option<Variant>,
}

impl Network {
    /// The network that ships for `variant`.
    pub fn built_in(variant: Variant) -> &'static Self {
        const COUNT: usize = Variant::ALL.len();
        static LOADED: [OnceLock<Network>; COUNT] = [const { OnceLock::new() }; COUNT];
        let read = || Self::from_bytes(shipped(variant)).expect("the build has sound networks");
        LOADED[variant as usize].get_or_init(read)
    }

    /// Reads a network file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::from_bytes(&damka_files::read_plain(path, MAX_FILE_BYTES).within(path)?).within(path)
    }

    /// [`Network::open`] for a command line, on which `-` is standard input.
    pub fn open_or_stdin(path: &Path) -> Result<Self> {
        if path != Path::new("-") {
            return Self::open(path);
        }
        Self::from_bytes(&damka_files::read_stdin(MAX_FILE_BYTES).within(path)?).within(path)
    }

    /// Reads the contents of a network file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(error!(NotANetwork))?;
        let (version, rest) = split_number(rest)?;
        ensure!((1..=VERSION).contains(&version), UnknownVersion, version, latest = VERSION);
        let (checksum, body) = split_number(rest)?;
        ensure!(crc32fast::hash(body) == checksum, Damaged);
        if version == 1 {
            let weights = version_one::widened(body).ok_or(error!(Damaged))?;
            return Ok(Self { weights: weights.into(), variant: None });
        }
        let split = body.split_at_checked(size_of::<Header>());
        let (header, stored) = split.ok_or(error!(Damaged))?;
        let header: Header = bytemuck::pod_read_unaligned(header);
        ensure!(stored.len() == header.shape.bytes_of_weights()?, Damaged);
        // The patterns that the file lacks stay zero, so they add nothing to a score.
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        bytemuck::bytes_of_mut(&mut *weights)[..stored.len()].copy_from_slice(stored);
        let variant = u8::try_from(header.game_type).ok().and_then(Variant::from_game_type);
        Ok(Self { weights: weights.into(), variant })
    }

    /// The variant that it was trained for. A file of version 1 does not say. A network evaluates
    /// any variant, but it plays best in its own.
    pub fn variant(&self) -> Option<Variant> {
        self.variant
    }

    /// A network that has just been trained for `variant`.
    pub fn from_weights(weights: Box<Weights>, variant: Variant) -> Self {
        Self { weights: weights.into(), variant: Some(variant) }
    }

    /// Its numbers.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let game_type = self.variant.map_or(NO_GAME_TYPE, |variant| variant.game_type().into());
        let header = Header { game_type, shape: Shape::LARGEST };
        let body = [bytemuck::bytes_of(&header), bytemuck::bytes_of(self.weights())].concat();
        [MAGIC, &VERSION.to_le_bytes()[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }
}

/// The npm package is built with none and sets its own, so that a page downloads only one.
fn shipped(variant: Variant) -> &'static [u8] {
    match variant {
        _ if cfg!(damka_no_data) => &[],
        Variant::Russian => include_bytes!("../networks/russian.net"),
        Variant::Brazilian => include_bytes!("../networks/brazilian.net"),
        Variant::Pool => include_bytes!("../networks/pool.net"),
        Variant::English => include_bytes!("../networks/english.net"),
    }
}

fn split_number(bytes: &[u8]) -> Result<(u32, &[u8])> {
    let (number, rest) = bytes.split_first_chunk().ok_or(error!(Damaged))?;
    Ok((u32::from_le_bytes(*number), rest))
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        let has_same_weights = || {
            Arc::ptr_eq(&self.weights, &other.weights)
                || bytemuck::bytes_of(self.weights()) == bytemuck::bytes_of(other.weights())
        };
        self.variant == other.variant && has_same_weights()
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Network").field("variant", &self.variant).finish_non_exhaustive()
    }
}
