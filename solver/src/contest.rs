//! Lets the provers of rival claims take turns, until one position's value is settled.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use damka_board::{Game, Move};

use crate::budget::Budget;
use crate::checker::Refusal;
use crate::claim::Aim;
use crate::prover::{Halt, NO_DEADLINE, Prover, Standing};
use crate::value::Value;

/// Every prover counts as having spent this many nodes at the start.
const HEAD_START: f64 = 100.0;
/// A prover's share of the nodes is divided by its cost, and by these.
const HANDICAP_TO_WIN: f64 = 80.0;
const HANDICAP_UNTIL_LIMIT: f64 = 30.0;
const HANDICAP_OF_STYLE: f64 = 4.0;

/// What is proved of a position.
pub(crate) struct Finding {
    /// For the side to move.
    pub(crate) value: Value,
    /// The checker's line, of a win or of the mover's draw.
    pub(crate) line: Vec<Move>,
    pub(crate) ran_out_of_memory: bool,
}

impl From<Value> for Finding {
    fn from(value: Value) -> Self {
        Self { value, line: Vec::new(), ran_out_of_memory: false }
    }
}

struct Runner<'a, 'g> {
    prover: &'a mut Prover<'g>,
    nodes: u64,
    cost: f32,
}

impl Runner<'_, '_> {
    /// The lowest runs next. A false claim's cost soon soars, and so it gets little time.
    fn rank(&self) -> f64 {
        let for_aim = match self.prover.claim.aim {
            Aim::Win => HANDICAP_TO_WIN,
            Aim::Hold => 1.0,
            Aim::HoldUntilLimit => HANDICAP_UNTIL_LIMIT,
        };
        let for_style = if self.prover.style == 0 { 1.0 } else { HANDICAP_OF_STYLE };
        (self.nodes as f64 + HEAD_START) * f64::from(self.cost) * for_aim * for_style
    }
}

/// `game` must be in play and outside the tables.
pub(crate) struct Contest<'a> {
    pub(crate) game: &'a Game,
    /// What is known beforehand.
    pub(crate) known: Value,
    pub(crate) budget: Budget<'a>,
    pub(crate) threads: usize,
    pub(crate) progress: &'a (dyn Fn(Value) + Sync),
}

struct Standings<'a, 'g> {
    waiting: Vec<Runner<'a, 'g>>,
    finding: Finding,
}

impl Contest<'_> {
    pub(crate) fn run<'a, 'g: 'a>(
        &self,
        provers: impl Iterator<Item = &'a mut Prover<'g>>,
    ) -> Finding {
        let waiting: Vec<_> =
            provers.map(|prover| Runner { prover, nodes: 0, cost: 1.0 }).collect();
        let helpers = self.threads.min(waiting.len()).saturating_sub(1);
        let standings = Mutex::new(Standings { waiting, finding: self.known.into() });
        thread::scope(|scope| {
            for _ in 0..helpers {
                // If the system refuses a thread, the others do its work.
                let builder = thread::Builder::new().stack_size(damka_engine::STACK_BYTES);
                let _ = builder.spawn_scoped(scope, || self.work(&standings));
            }
            self.work(&standings);
        });
        standings.into_inner().unwrap_or_else(PoisonError::into_inner).finding
    }

    /// One thread's work: it takes the first runner in rank for a sweep, again and again.
    fn work(&self, standings: &Mutex<Standings>) {
        while !self.budget.is_spent()
            && let Some(mut runner) = self.next_runner(standings)
        {
            if self.take_turn(&mut runner, standings) {
                lock(standings).waiting.push(runner);
            }
        }
    }

    fn next_runner<'a, 'g>(&self, standings: &Mutex<Standings<'a, 'g>>) -> Option<Runner<'a, 'g>> {
        let Standings { waiting, finding } = &mut *lock(standings);
        waiting.retain(|runner| self.would_tell_more(self.claimed_by(runner), finding.value));
        let ranks = waiting.iter().map(Runner::rank).enumerate();
        let (first, _) = ranks.min_by(|(_, one), (_, other)| one.total_cmp(other))?;
        Some(waiting.swap_remove(first))
    }

    fn claimed_by(&self, runner: &Runner) -> Value {
        runner.prover.claim.value_for(self.game.position().turn())
    }

    fn would_tell_more(&self, claimed: Value, known: Value) -> bool {
        known.allows(claimed) && known.and(claimed) != known
    }

    /// Gives whether the runner stays in the contest.
    fn take_turn(&self, runner: &mut Runner, standings: &Mutex<Standings>) -> bool {
        let claimed = self.claimed_by(runner);
        let spent = Cell::new(0);
        let spend = |nodes| {
            spent.set(spent.get() + nodes);
            let known = lock(standings).finding.value;
            self.budget.spend(nodes) && self.would_tell_more(claimed, known)
        };
        let spend_and_tell = |nodes| {
            let known = lock(standings).finding.value;
            (self.progress)(known);
            spend(nodes)
        };
        let checked = match runner.prover.sweep(self.game, NO_DEADLINE, &spend_and_tell) {
            Ok(Standing::Open { cost }) => {
                runner.cost = cost;
                runner.nodes += spent.get();
                return true;
            }
            Ok(Standing::Proved { .. }) => runner.prover.checked_line(self.game, &spend),
            Ok(Standing::Refuted) | Err(Halt::Stopped) => return false,
            Err(Halt::OutOfMemory) => Err(Refusal::OutOfMemory),
        };
        let finding = &mut lock(standings).finding;
        match checked {
            Ok(line) if self.would_tell_more(claimed, finding.value) => {
                finding.value = finding.value.and(claimed);
                if !line.is_empty() {
                    finding.line = line;
                }
            }
            Err(Refusal::SpoiledInTables) => return runner.prover.begin_to_doubt_tables(),
            Err(Refusal::OutOfMemory) => {
                finding.ran_out_of_memory = true;
                runner.prover.forget();
            }
            // The prover has reported a refusal that shows a fault.
            Ok(_) | Err(_) => {}
        }
        false
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
