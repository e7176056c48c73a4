//! The entries of a book file. Keys take four fifths of an entry and do not compress, so they are
//! left out where a walk from the start position gives them.

use std::collections::{BTreeMap, HashSet, VecDeque};

use damka_board::{Position, Variant};

use crate::book::{Book, Node, children};

/// A position's key, then its value.
const KEYED_BYTES: usize = 8 + 2;
/// The value of a position that the walk meets and the book lacks.
const ABSENT: [u8; 2] = i16::MIN.to_le_bytes();

/// The values of the walk, and then with their keys those that it does not reach.
pub(crate) fn write(book: &Book, bytes: &mut Vec<u8>) {
    let mut unwritten = book.graph.clone();
    walk(book.variant(), |key| {
        let node = unwritten.remove(&key);
        bytes.extend(node.map_or(ABSENT, pack));
        node
    });
    for (key, node) in unwritten {
        bytes.extend(key.to_le_bytes());
        bytes.extend(pack(node));
    }
}

/// The inverse of [`write`]. `None` if the bytes end too soon.
pub(crate) fn read(variant: Variant, mut bytes: &[u8]) -> Option<BTreeMap<u64, Node>> {
    let mut entries = BTreeMap::new();
    let mut is_whole = true;
    walk(variant, |key| {
        let Some((&value, rest)) = bytes.split_first_chunk() else {
            is_whole = false;
            return None;
        };
        bytes = rest;
        let node = (value != ABSENT).then(|| unpack(value))?;
        entries.insert(key, node);
        Some(node)
    });
    entries.extend(read_keyed(bytes)?);
    is_whole.then_some(entries)
}

/// Entries that each have their key, as all do in version 1. `None` if the last is cut short.
pub(crate) fn read_keyed(bytes: &[u8]) -> Option<BTreeMap<u64, Node>> {
    let (entries, []) = bytes.as_chunks::<KEYED_BYTES>() else { return None };
    let keyed =
        |&[key @ .., low, high]: &[u8; KEYED_BYTES]| (u64::from_le_bytes(key), unpack([low, high]));
    Some(entries.iter().map(keyed).collect())
}

/// Asks for the node of each position once, breadth first, and goes on from the expanded ones.
/// Their children come in the order of their keys, so no file depends on the move generator's order.
fn walk(variant: Variant, mut node_of: impl FnMut(u64) -> Option<Node>) {
    let mut queue = VecDeque::from([Position::start(variant)]);
    let mut visited = HashSet::new();
    while let Some(position) = queue.pop_front() {
        let key = position.key();
        if visited.insert(key) && node_of(key).is_some_and(|node| node.expanded) {
            let mut children = children(variant, &position);
            children.sort_by_key(Position::key);
            queue.extend(children);
        }
    }
}

fn pack(node: Node) -> [u8; 2] {
    ((node.score << 1) | i16::from(node.expanded)).to_le_bytes()
}

fn unpack(value: [u8; 2]) -> Node {
    let packed = i16::from_le_bytes(value);
    Node { score: packed >> 1, expanded: packed & 1 != 0 }
}
