//! Any game as an environment for learning: numbered actions with a mask, observations as arrays, rewards and resets.
//!
//! ```
//! use wyrmind::Engine;
//! use wyrmind::env::{Env, EnvOptions, Observations};
//!
//! let game = Engine::default().start("tanks", 1, &[])?;
//! let mut env = Env::new(game, &EnvOptions { is_single: true, ..Default::default() })?;
//! env.reset(7)?;
//! while !env.is_finished() {
//!     let mut seen = Observations::default();
//!     env.observe(0, &mut seen);
//!     let last_legal = seen.action_mask.iter().rposition(|&it| it == 1).unwrap();
//!     env.step(&[last_legal])?;
//! }
//! # Ok::<(), wyrmind::Error>(())
//! ```

mod agent;
mod episode;
mod observation;
mod options;
mod reward;
mod selection;
mod spaces;
mod spec;
mod table;
#[cfg(feature = "lab")]
mod vector;

pub use self::agent::Agent;
pub use self::episode::Env;
pub use self::observation::Observations;
pub use self::options::EnvOptions;
pub use self::spaces::{ObservationPart, Spaces};
#[cfg(feature = "lab")]
pub use self::vector::{Batch, VectorEnv};
