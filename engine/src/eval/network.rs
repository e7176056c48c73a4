//! The network's shape, its weights and their file. docs/formats.md has the layout.

use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};
use damka_board::raw::dense;
use damka_board::{Position, Variant};

/// Own and other men, then own and other kings, on 32 squares as the side to move sees them.
pub const INPUTS: usize = 128;
/// The width of the accumulator.
pub const SUMS: usize = 256;
/// Its two halves are clipped and multiplied.
pub const PRODUCTS: usize = SUMS / 2;
/// The width of the second layer.
pub const SECOND: usize = 16;
/// The width of the third layer.
pub const THIRD: usize = 32;
/// The number of sets of later layers; see [`bucket`].
pub const BUCKETS: usize = 6;
/// One in the accumulator.
pub const SUM_SCALE: f32 = 255.0;
/// One among the products, which are shifted right by nine bits.
pub const PRODUCT_SCALE: f32 = SUM_SCALE * SUM_SCALE / 512.0;
/// One among the second layer's weights.
pub const WEIGHT_SCALE: f32 = 64.0;

const MAGIC: &[u8; 8] = b"DAMKANET";
const VERSION: u32 = 1;

/// Which later layers judge `position`.
#[inline(always)]
pub fn bucket(position: &Position) -> usize {
    let pieces = position.piece_count();
    let by_count = [4, 6, 11, 16].into_iter().filter(|&most| pieces > most).count();
    if pieces > 6 && position.kings() != 0 { 5 } else { by_count }
}

/// The active inputs: the men, then the kings.
#[inline(always)]
pub fn inputs(position: &Position) -> [u64; 2] {
    let seen = position.as_black();
    let pieces = u64::from(dense(seen.own())) | u64::from(dense(seen.opponent())) << 32;
    let kings = u64::from(dense(seen.kings())) * (1 << 32 | 1);
    [pieces & !kings, pieces & kings]
}

/// The lead in material, in hundredths of a man, to which the network adds its own judgement.
#[inline(always)]
pub fn material([men, kings]: [u64; 2], king_value: i32) -> i32 {
    let lead = |set: u64| (set as u32).count_ones() as i32 - (set >> 32).count_ones() as i32;
    100 * lead(men) + king_value * lead(kings)
}

/// The layers after the accumulator.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Head {
    /// In groups of four products, as byte dot-product instructions want them.
    pub second: [[[i8; 4]; SECOND]; PRODUCTS / 4],
    /// Added after scaling.
    pub second_bias: [f32; SECOND],
    /// By input.
    pub third: [[f32; THIRD]; SECOND],
    /// Added before clipping.
    pub third_bias: [f32; THIRD],
    /// In hundredths of a man.
    pub output: [f32; THIRD],
}

/// One variant's weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Network {
    /// What each input adds to the accumulator.
    pub first: [[i16; SUMS]; INPUTS],
    /// The accumulator of an empty board.
    pub first_bias: [i16; SUMS],
    /// By bucket.
    pub heads: [Head; BUCKETS],
    /// By bucket, the score at which half the games are won and the spread round it.
    pub chances: [[f32; 2]; BUCKETS],
    /// In hundredths of a man.
    pub king_value: i32,
    reserved: [u32; 3],
}

impl Network {
    /// The weights that ship for `variant`.
    pub fn built_in(variant: Variant) -> &'static Self {
        static LOADED: [OnceLock<Box<Network>>; 4] = [const { OnceLock::new() }; 4];
        let (place, bytes): (usize, &[u8]) = match variant {
            Variant::Brazilian => (1, include_bytes!("../../networks/brazilian.net")),
            Variant::Pool => (2, include_bytes!("../../networks/pool.net")),
            Variant::English => (3, include_bytes!("../../networks/english.net")),
            _ => (0, include_bytes!("../../networks/russian.net")),
        };
        LOADED[place]
            .get_or_init(|| Self::from_bytes(bytes).expect("the tests read every built-in network"))
    }

    /// Reads a network file, or says what is wrong with it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Box<Self>, String> {
        let rest = bytes.strip_prefix(MAGIC).ok_or("it is not a Damka network")?;
        let (&[version, sum], weights) = match rest.split_at_checked(8) {
            Some((words, weights)) => (&bytemuck::pod_read_unaligned::<[u32; 2]>(words), weights),
            None => return Err("it is cut short".to_owned()),
        };
        if version != VERSION {
            return Err(format!("its format version is {version}, and this Damka reads {VERSION}"));
        }
        if weights.len() != size_of::<Self>() || crc32fast::hash(weights) != sum {
            return Err("it is damaged or cut short".to_owned());
        }
        let mut network: Box<Self> = bytemuck::zeroed_box();
        bytemuck::bytes_of_mut(&mut *network).copy_from_slice(weights);
        Ok(network)
    }

    /// The network as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = bytemuck::bytes_of(self);
        [MAGIC, &VERSION.to_le_bytes()[..], &crc32fast::hash(weights).to_le_bytes(), weights]
            .concat()
    }
}
