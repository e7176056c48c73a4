//! Lets the provers of rival claims take turns, until one position's value is settled.

use std::cell::Cell;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use damka_board::{Game, Move};

use crate::budget::Budget;
use crate::claim::Aim;
use crate::context::lock;
use crate::failure::Failure;
use crate::prover::{ProofState, Prover};
use crate::value::Value;

/// Every prover counts as having spent this many nodes at the start.
const HEAD_START: f64 = 100.0;
/// A prover's share of the nodes is divided by its proof number, and by these.
const PENALTY_TO_WIN: f64 = 80.0;
const PENALTY_UNTIL_LIMIT: f64 = 30.0;
const PENALTY_OF_NOISE: f64 = 4.0;

/// What is proved for the side to move, with the checker's line of a win or of that side's draw.
pub(crate) type Proved = (Value, Vec<Move>);

struct Task<'a, 'c> {
    prover: &'a mut Prover<'c>,
    nodes: u64,
    cost: f32,
}

impl Task<'_, '_> {
    /// The lowest runs next. A false claim's cost soon soars, and so it gets little time.
    fn rank(&self) -> f64 {
        let for_aim = match self.prover.claim.aim {
            Aim::Win => PENALTY_TO_WIN,
            Aim::Hold => 1.0,
            Aim::HoldUntilLimit => PENALTY_UNTIL_LIMIT,
        };
        let for_noise = if self.prover.seed == 0 { 1.0 } else { PENALTY_OF_NOISE };
        (self.nodes as f64 + HEAD_START) * f64::from(self.cost) * for_aim * for_noise
    }
}

/// `game` must be in play and outside the tables.
pub(crate) struct Scheduler<'a> {
    pub(crate) game: &'a Game,
    /// At first, what is known beforehand.
    pub(crate) proved: Mutex<Proved>,
    pub(crate) budget: Budget<'a>,
    pub(crate) progress: &'a (dyn Fn(Value) + Sync),
}

impl Scheduler<'_> {
    pub(crate) fn run<'a, 'c: 'a>(
        self,
        provers: impl Iterator<Item = &'a mut Prover<'c>>,
        threads: usize,
    ) -> Proved {
        let tasks = Vec::from_iter(provers.map(|prover| Task { prover, nodes: 0, cost: 1.0 }));
        let threads = threads.min(tasks.len());
        let waiting = Mutex::new(tasks);
        let work = || {
            while let Some(mut task) = self.next_task(&waiting) {
                if self.take_turn(&mut task) {
                    lock(&waiting).push(task);
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..threads {
                // If the system refuses a thread, the others do its work.
                let builder = thread::Builder::new().stack_size(damka_engine::STACK_BYTES);
                let _ = builder.spawn_scoped(scope, work);
            }
            work();
        });
        lock(&self.proved).clone()
    }

    fn next_task<'a, 'c>(&self, waiting: &Mutex<Vec<Task<'a, 'c>>>) -> Option<Task<'a, 'c>> {
        let known = lock(&self.proved).0;
        let mut waiting = lock(waiting);
        waiting.retain(|task| known.is_narrowed_by(self.claimed_by(task)));
        let ranks = waiting.iter().map(Task::rank).enumerate();
        let (first, _) = ranks.min_by(|(_, one), (_, other)| one.total_cmp(other))?;
        (!self.budget.is_spent()).then(|| waiting.swap_remove(first))
    }

    fn claimed_by(&self, task: &Task) -> Value {
        task.prover.claim.value_for(self.game.position().turn())
    }

    /// One sweep, and the check of its proof if it finds one. Gives whether the task goes on.
    fn take_turn(&self, task: &mut Task) -> bool {
        let claimed = self.claimed_by(task);
        let spent = Cell::new(0);
        let spend = |nodes| {
            spent.set(spent.get() + nodes);
            let known = lock(&self.proved).0;
            (self.progress)(known);
            self.budget.spend(nodes) && known.is_narrowed_by(claimed)
        };
        let checked = match task.prover.sweep(self.game, None, &spend) {
            Ok(ProofState::Open { cost }) => {
                task.cost = cost;
                task.nodes += spent.get();
                return true;
            }
            Ok(ProofState::Proved { .. }) => task.prover.checked_line(self.game, &spend),
            Ok(ProofState::Disproved) => return false,
            Err(failure) => Err(failure),
        };
        let (value, line) = &mut *lock(&self.proved);
        match checked {
            Ok(checked_line) if value.is_narrowed_by(claimed) => {
                *value = value.and(claimed);
                if !checked_line.is_empty() {
                    *line = checked_line;
                }
            }
            Err(Failure::SpoiledInTables) => {
                let may_retry = !task.prover.verifies_table_wins;
                task.prover.clear();
                task.prover.verifies_table_wins = true;
                return may_retry;
            }
            Err(Failure::OutOfMemory) => {
                task.prover.context.ran_out_of_memory.store(true, Relaxed);
                task.prover.clear();
            }
            // The prover has reported a failure that shows a fault.
            Ok(_) | Err(_) => {}
        }
        false
    }
}
