//! Estimates the cost of a campaign. It plans the top, runs small jobs at places all over its leaves,
//! and compares their work with what those leaves were expected to cost.

use std::collections::HashSet;
use std::time::Duration;

use damka_board::Game;
use damka_engine::Signals;
use damka_words::Result;
use web_time::Instant;

use super::job::{Job, Report};
use super::plan::{CampaignLimits, Top, reaching};
use super::record::{Name, Note};
use crate::certificate::Problem;
use crate::prover::Prover;
use crate::solver::Solver;
use crate::value::Value;

const LEAST_SAMPLES: usize = 4;
const MOST_SAMPLES: usize = 64;
/// A sample is this share of a job, or of the whole if that is less.
const SAMPLES_IN_A_JOB: f64 = 32.0;
const SAMPLES_IN_ALL: f64 = 256.0;
/// A sample ends at this many times its cost.
const MOST_OVERRUN: f64 = 6.0;
/// Steps of this share of the whole spread any number of samples evenly.
const GOLDEN_STEP: f64 = 0.618_033_988_75;
/// Two standard errors.
const SPREAD: f64 = 2.0;
/// The interval is wider by about this factor, for what the samples cannot show.
const MODEL_FACTOR: f64 = 2.0;
/// The work for each leaf falls by this power of a job's size.
const SHARING_POWER: f64 = 0.15;
/// No leaf that is given up counts as more.
const MOST_LEFT_IN_FLOORS: f32 = 64.0;
/// Samples usually prove over 90% of their leaves. Under this share the plan's costs are far too
/// low, and so are the guesses for what is left.
const LEAST_PROVED_SHARE: f64 = 0.5;

/// What a proof is likely to take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// The value that it would prove. That is itself a guess.
    pub planned: Value,
    /// The nodes of all its jobs.
    pub nodes: f64,
    /// The least and the most that are likely. The most is infinite if the samples gave up most of
    /// their leaves, and `nodes` is then too low.
    pub interval: (f64, f64),
    /// The time that a node has taken, with all the threads at work.
    pub seconds_per_node: f64,
    /// The leaves of the proof's top.
    pub leaves: usize,
    /// The small jobs that it rests on.
    pub samples: usize,
}

impl Solver {
    /// Samples for about `time`. If `signals` stop it, the error's code is `Interrupted`.
    pub fn estimate(
        &self,
        game: &Game,
        limits: CampaignLimits,
        time: Duration,
        signals: &Signals,
    ) -> Result<Estimate> {
        let problem = Problem::in_play(game)?;
        let plan = Top::default().plan(self, game, limits, 0.0, signals)?;
        let planned = problem.value_by(&plan.claims());
        let (total, job_nodes) = (plan.cost(), limits.job_nodes as f64);
        let sample_cost = (job_nodes / SAMPLES_IN_A_JOB).min(total / SAMPLES_IN_ALL);

        let context = self.context(problem.clone());
        let started = Instant::now();
        let mut samples: Vec<Sample> = Vec::new();
        let wants_more =
            |count| count < LEAST_SAMPLES || (count < MOST_SAMPLES && started.elapsed() < time);
        while total > 0.0 && wants_more(samples.len()) {
            let place = ((samples.len() as f64 + 0.5) * GOLDEN_STEP).fract() * total;
            let leaves = plan.window(reaching(&plan.leaves, place), sample_cost).to_vec();
            let job = Job {
                problem: problem.clone(),
                table_pieces: context.table_pieces(),
                nodes: (MOST_OVERRUN * sample_cost.max(plan.floor.into())) as u64,
                floor: plan.floor,
                leaves,
            };
            let mut prover = Prover::new(&context, context.spare_bytes(limits.memory_mb));
            samples
                .push(Sample::of(&job, &job.work(&mut prover, signals, &|_| {}, &mut |_| Ok(()))?));
        }
        let (nodes, interval) = extrapolate(&samples, total, job_nodes);
        let sampled_nodes: f64 = samples.iter().map(|sample| sample.nodes).sum();
        let seconds_per_node = started.elapsed().as_secs_f64() / sampled_nodes.max(1.0);
        Ok(Estimate {
            planned,
            nodes,
            interval,
            seconds_per_node,
            leaves: plan.leaves.len(),
            samples: samples.len(),
        })
    }
}

struct Sample {
    /// What the leaves that it has begun were expected to cost.
    cost: f64,
    /// The part of that cost for the leaves that it has proved.
    proved_cost: f64,
    nodes: f64,
    /// A guess for those that it has given up.
    nodes_left: f64,
}

impl Sample {
    fn of(job: &Job, report: &Report) -> Self {
        let given_up = job.given_up(report);
        let open: HashSet<_> = given_up.iter().map(|(name, _)| name).collect();
        let proved: HashSet<_> = report.proved.iter().collect();
        // A leaf that is very dear or false is not proved, but avoided by another move above it.
        let left = |(_, note): &(Name, Note)| {
            f64::from(note.cost.unwrap_or(f32::INFINITY).min(MOST_LEFT_IN_FLOORS * job.floor))
        };
        Self {
            cost: job.cost_of(|name| open.contains(name) || proved.contains(name)),
            proved_cost: job.cost_of(|name| proved.contains(name)),
            nodes: report.nodes as f64,
            nodes_left: given_up.iter().map(left).sum(),
        }
    }
}

/// The nodes for leaves that cost `total`, and their interval.
fn extrapolate(samples: &[Sample], total: f64, job_nodes: f64) -> (f64, (f64, f64)) {
    if samples.is_empty() {
        return (0.0, (0.0, 0.0));
    }
    let count = samples.len() as f64;
    let mean = |of: &dyn Fn(&Sample) -> f64| samples.iter().map(of).sum::<f64>() / count;
    let ratio = |sample: &Sample| (sample.nodes + sample.nodes_left) / sample.cost;
    let mean_ratio = mean(&ratio);
    let relative_error =
        (mean(&|it| (ratio(it) / mean_ratio - 1.0).powi(2)) / (count - 1.0)).sqrt();
    // The more leaves a job has, the more they share.
    let scale = (total * mean_ratio).min(job_nodes) / mean(&|sample| sample.nodes);
    let nodes = total * mean_ratio * scale.max(1.0).powf(-SHARING_POWER);
    let factor = (SPREAD * relative_error).hypot(MODEL_FACTOR.ln()).exp();
    let is_bounded = mean(&|it| it.proved_cost / it.cost) >= LEAST_PROVED_SHARE;
    (nodes, (nodes / factor, if is_bounded { nodes * factor } else { f64::INFINITY }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn interval_if_proved(share: f64) -> (f64, f64) {
        let sample =
            |_| Sample { cost: 1e3, proved_cost: share * 1e3, nodes: 2e3, nodes_left: 1e3 };
        extrapolate(&Vec::from_iter((0..LEAST_SAMPLES).map(sample)), 1e6, 1e3).1
    }

    #[test]
    fn samples_that_give_up_their_leaves_bound_the_work_only_from_below() {
        let (least, most) = interval_if_proved(0.95);
        assert_eq!((least.round(), most.round()), (1.5e6, 6e6));
        assert_eq!(interval_if_proved(0.0), (least, f64::INFINITY));
    }
}
