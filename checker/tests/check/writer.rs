//! Writes certificates from three-piece tables. It writes false ones as readily as true ones.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use damka_board::{Color, Move, Piece, Position, Square, Variant};
use damka_checker::Report;
use damka_endgame::{Tables, Verdict};
use flate2::write::ZlibEncoder;

pub(crate) const WHITE_NEVER_LOSES: [u8; 2] = [0, 0];
pub(crate) const WHITE_WINS: [u8; 2] = [0, 1];
pub(crate) const WHITE_HOLDS_OUT: [u8; 2] = [0, 2];
pub(crate) const BLACK_NEVER_LOSES: [u8; 2] = [1, 0];
pub(crate) const BLACK_WINS: [u8; 2] = [1, 1];
pub(crate) const BLACK_HOLDS_OUT: [u8; 2] = [1, 2];

/// White wins in 13 plies.
pub(crate) const RACE: &str = "W:Wh4:Bb8";
/// A draw, in which the kings can wander.
pub(crate) const KINGS: &str = "W:WKc1:BKb8";

pub(crate) static TABLES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("checker/endgames");
    for &variant in Variant::ALL {
        damka_endgame::build(&folder, variant, 3, &|_| {}).unwrap();
    }
    folder
});

fn set(squares: impl Iterator<Item = Square>) -> u32 {
    squares.map(|square| 1 << (square.number() - 1)).sum()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) position: Position,
    pub(crate) counts: [u8; 3],
}

impl State {
    pub(crate) fn new(fen: &str, counts: [u8; 3]) -> State {
        State { position: Position::from_fen(Variant::Russian, fen).unwrap(), counts }
    }

    fn sets(self) -> [u32; 3] {
        let having = |test: &dyn Fn(Piece) -> bool| {
            set(self.position.pieces().filter(|it| test(it.1)).map(|it| it.0))
        };
        let turn = self.position.turn();
        [having(&|it| it.color == turn), having(&|it| it.color != turn), having(&|it| it.king)]
    }

    fn side(self) -> u8 {
        (self.position.turn() == Color::Black).into()
    }

    fn bytes(self) -> Vec<u8> {
        [self.sets().map(u32::to_le_bytes).as_flattened(), &[self.side()], &self.counts].concat()
    }

    fn stage(self) -> u32 {
        let ranks = |(square, piece): (Square, Piece)| match (piece.king, piece.color) {
            (true, _) => 0,
            (false, Color::White) => 7 - square.rank(),
            (false, Color::Black) => square.rank(),
        };
        self.position.pieces().map(|it| 3 + u32::from(ranks(it))).sum()
    }
}

#[derive(Clone)]
pub(crate) struct Part {
    pub(crate) claim: [u8; 2],
    pub(crate) pieces: u8,
    pub(crate) roots: Vec<State>,
    pub(crate) assumptions: Vec<State>,
    pub(crate) choices: Vec<u8>,
    /// The states that the writer walked, in order. They are not written.
    pub(crate) walked: Vec<State>,
}

#[derive(Clone)]
pub(crate) struct Certificate {
    pub(crate) variant: Variant,
    pub(crate) state: State,
    pub(crate) repeated: Vec<State>,
    pub(crate) parts: Vec<Part>,
    pub(crate) conclusion: Vec<[u8; 2]>,
}

impl Certificate {
    pub(crate) fn records(&self) -> Vec<Vec<u8>> {
        let list = |states: &[State]| {
            let count = (states.len() as u32).to_le_bytes();
            count.into_iter().chain(states.iter().flat_map(|it| it.bytes())).collect::<Vec<u8>>()
        };
        let start = vec![0, self.variant.game_type()];
        let mut records = vec![[start, self.state.bytes(), list(&self.repeated)].concat()];
        for part in &self.parts {
            let mut record = vec![1, part.claim[0], part.claim[1], part.pieces];
            record.extend([list(&part.roots), list(&part.assumptions)].concat());
            record.extend((part.choices.len() as u64).to_le_bytes());
            let mut stream = ZlibEncoder::new(record, flate2::Compression::fast());
            stream.write_all(&part.choices).unwrap();
            records.push(stream.finish().unwrap());
        }
        records.push([&[2], self.conclusion.as_flattened()].concat());
        records
    }

    pub(crate) fn bytes(&self) -> Vec<u8> {
        file(&self.records())
    }

    pub(crate) fn check(&self) -> Result<Report, String> {
        check(&self.bytes(), &TABLES)
    }
}

pub(crate) fn file(records: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = b"DAMKACRT\x01\0".to_vec();
    for record in records {
        bytes.extend((record.len() as u32).to_le_bytes());
        bytes.extend(record);
        bytes.extend(crc32fast::hash(record).to_le_bytes());
    }
    bytes
}

pub(crate) fn check(mut bytes: &[u8], tables: &Path) -> Result<Report, String> {
    damka_checker::check(&mut bytes, tables, 1 << 30, &|_| {}).map_err(|it| format!("{it:#}"))
}

#[track_caller]
pub(crate) fn assert_refused<T: std::fmt::Debug>(result: Result<T, String>, cause: &str) {
    let message = result.unwrap_err();
    assert!(message.contains(cause), "{message:?} lacks {cause:?}");
}

/// Knows the truth about positions of up to three pieces.
pub(crate) struct Writer {
    variant: Variant,
    tables: Tables,
    repeated: Vec<State>,
    wins: RefCell<HashMap<(u8, State), bool>>,
}

impl Writer {
    pub(crate) fn new(variant: Variant, repeated: &[State]) -> Writer {
        let tables = Tables::open(&TABLES, variant);
        Writer { variant, tables, repeated: repeated.to_vec(), wins: RefCell::default() }
    }

    pub(crate) fn russian() -> Writer {
        Writer::new(Variant::Russian, &[])
    }

    /// The limits on king moves and on unchanged material. The latter is 0 if it does not run.
    pub(crate) fn limits(&self, state: State) -> [u8; 2] {
        let [mover, other, kings] = state.sets();
        match self.variant {
            Variant::English => [80, 0],
            Variant::Pool => [60, 0],
            _ => [30, if mover & kings != 0 && other & kings != 0 { 10 } else { 0 }],
        }
    }

    fn plies_left(&self, state: State) -> u8 {
        let running = self.limits(state).into_iter().zip(state.counts).filter(|it| it.0 > 0);
        running.map(|(limit, count)| limit - count).min().unwrap()
    }

    /// The states after each move, in the order of the choices.
    pub(crate) fn successors(&self, state: State, has_counts: bool) -> Vec<State> {
        let mut moves = state.position.legal_moves(self.variant);
        moves.sort_by_key(|it| {
            (it.from().number(), it.to().number(), set(it.captured()), it.crowns())
        });
        let after = |played: Move| {
            let by_king = state.position.piece_at(played.from()).unwrap().king;
            let holds = [by_king, self.limits(state)[1] > 0, false];
            let counts_on = has_counts && !played.is_capture() && !played.crowns();
            let counts =
                [0, 1, 2].map(|at| u8::from(counts_on && holds[at]) * (state.counts[at] + 1));
            State { position: state.position.after(played), counts }
        };
        moves.into_iter().map(after).collect()
    }

    fn is_stuck(&self, state: State) -> bool {
        state.position.legal_moves(self.variant).is_empty()
    }

    fn is_drawn(&self, state: State) -> bool {
        self.plies_left(state) == 0 || self.repeated.iter().any(|it| it.position == state.position)
    }

    /// By the tables: 1,000 less the distance for a side's win, the negative for its loss, or 0.
    pub(crate) fn score(&self, side: u8, state: State) -> i32 {
        let for_mover = match self.tables.verdict(&state.position) {
            _ if self.is_stuck(state) => -1000,
            Some(Verdict::Win(plies)) => 1000 - i32::from(plies),
            Some(Verdict::Loss(plies)) => i32::from(plies) - 1000,
            Some(Verdict::Draw) => 0,
            None => panic!("no table has {}", state.position.fen(self.variant)),
        };
        if side == state.side() { for_mover } else { -for_mover }
    }

    /// Minimax under all the limits. The tables only rule wins out and order the moves.
    fn wins(&self, side: u8, state: State) -> bool {
        if let Some(&known) = self.wins.borrow().get(&(side, state)) {
            return known;
        }
        let mut next = self.successors(state, true);
        next.sort_by_cached_key(|&it| -self.score(state.side(), it));
        let mut results = next.iter().map(|&it| match it {
            _ if self.is_stuck(it) => it.side() != side,
            _ => !self.is_drawn(it) && self.score(side, it) > 0 && self.wins(side, it),
        });
        let wins = if state.side() == side { results.any(|it| it) } else { results.all(|it| it) };
        self.wins.borrow_mut().insert((side, state), wins);
        wins
    }

    /// Whether a claim is true.
    pub(crate) fn holds(&self, [side, aim]: [u8; 2], state: State) -> bool {
        match aim {
            0 => self.score(side, state) >= 0,
            1 => self.wins(side, state),
            _ => self.score(side, state) >= 0 || !self.wins(1 - side, state),
        }
    }

    /// The best move that keeps the claim true, or else the best move.
    fn best_choice(&self, claim: [u8; 2], next: &[State]) -> usize {
        let keeps = |state| match state {
            _ if self.is_stuck(state) => true,
            _ if self.is_drawn(state) => claim[1] != 1,
            _ => self.holds(claim, state),
        };
        let mut order: Vec<usize> = (0..next.len()).collect();
        order.sort_by_cached_key(|&choice| -self.score(claim[0], next[choice]));
        order.iter().copied().find(|&choice| keeps(next[choice])).unwrap_or(order[0])
    }

    /// Whether a state gets a verdict, be it good or bad.
    fn has_verdict(&self, part: &Part, state: State) -> bool {
        let is_sure_win = || {
            let cap = if self.variant == Variant::Pool { 26 } else { u8::MAX };
            1000 - self.score(part.claim[0], state) <= self.plies_left(state).min(cap).into()
                && self.repeated.iter().all(|it| it.stage() > state.stage())
        };
        let is_in_tables = state.position.piece_count() <= part.pieces.into();
        self.is_stuck(state)
            || self.is_drawn(state)
            || is_in_tables && (part.claim[1] != 1 || is_sure_win())
            || part.assumptions.contains(&state)
    }

    /// Fills in a part's choices. `choose` is given the states after the claimant's moves.
    pub(crate) fn walk(&self, mut part: Part, choose: &dyn Fn(&[State]) -> usize) -> Part {
        (part.choices, part.walked) = (Vec::new(), Vec::new());
        let mut waiting: BTreeMap<u32, Vec<State>> = BTreeMap::new();
        part.roots.iter().for_each(|&root| waiting.entry(root.stage()).or_default().push(root));
        let mut taken = HashSet::new();
        while let Some((_, mut round)) = waiting.pop_last() {
            round.retain(|&state| taken.insert(state));
            round.sort_by_cached_key(|state| (state.sets(), state.side(), state.counts));
            for state in round {
                part.walked.push(state);
                let mut next = self.successors(state, part.claim[1] != 0);
                if state.side() == part.claim[0] && next.len() > 1 {
                    let choice = choose(&next);
                    part.choices.push(choice as u8);
                    next = vec![next[choice]];
                }
                for state in next.into_iter().filter(|&it| !self.has_verdict(&part, it)) {
                    waiting.entry(state.stage()).or_default().push(state);
                }
            }
        }
        part
    }

    pub(crate) fn part(
        &self,
        claim: [u8; 2],
        pieces: u8,
        roots: &[State],
        assumed: &[State],
    ) -> Part {
        let (roots, assumptions) = (roots.to_vec(), assumed.to_vec());
        let part = Part { claim, pieces, roots, assumptions, choices: vec![], walked: vec![] };
        self.walk(part, &|next| self.best_choice(claim, next))
    }

    /// A part for each claim.
    pub(crate) fn certificate(&self, state: State, claims: &[[u8; 2]], pieces: u8) -> Certificate {
        let part = |&claim: &[u8; 2]| {
            let counts = if claim[1] == 0 { [0; 3] } else { state.counts };
            self.part(claim, pieces, &[State { counts, ..state }], &[])
        };
        let (parts, repeated) = (claims.iter().map(part).collect(), self.repeated.clone());
        Certificate { variant: self.variant, state, repeated, parts, conclusion: claims.to_vec() }
    }

    /// White's win of the race in two parts, of which the second assumes the first one's roots.
    pub(crate) fn race_in_two_parts(&self) -> Certificate {
        let state = State::new(RACE, [0; 3]);
        let mut certificate = self.certificate(state, &[WHITE_WINS], 0);
        let mut cut = certificate.parts[0].walked.clone();
        cut.retain(|it| it.stage() == state.stage() - 4);
        certificate.parts =
            vec![self.part(WHITE_WINS, 0, &cut, &[]), self.part(WHITE_WINS, 0, &[state], &cut)];
        certificate
    }
}
