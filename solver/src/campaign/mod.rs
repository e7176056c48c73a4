//! Proofs that outlive a process and a machine. A *campaign* keeps the top of a proof in a database,
//! hands out its leaves as jobs, checks their results, and plans again with what they have found.

mod charge;
mod estimate;
mod fold;
mod folder;
mod job;
mod plan;
mod record;
mod store;

pub use estimate::Estimate;
pub use folder::{Campaign, CampaignStatus};
pub use job::Job;
pub use plan::CampaignLimits;
