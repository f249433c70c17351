use std::sync::Arc;

use crate::defs::Text;
use crate::engine::repertoire::ActionForm;

/// An actor that is controlled, and what the last step brought it.
#[derive(Clone, Debug)]
pub struct Agent {
    /// Its actor's id.
    pub id: u32,
    /// Its kind, and how many of that kind came before it in this episode, as in `wolf_0`.
    pub name: Arc<str>,
    /// What it earned in the last step.
    pub reward: f64,
    /// Whether its actor is gone, or the game has ended.
    pub is_terminated: bool,
    /// Whether the episode was cut off.
    pub is_truncated: bool,
    /// Whether its last action was used. It is not if the step ended before the actor's go came.
    pub has_acted: bool,
    /// Why the rules refused that action, if they did.
    pub refusal: Option<Arc<str>>,
    /// An action that it has begun, and that needs more arguments.
    pub(super) pending: Option<ActionForm>,
    /// Its team when it was last alive.
    pub(super) team: Option<Text>,
    /// The weighted sum of its rewarded stats after the last step.
    pub(super) worth: f64,
    /// Whether it has yet to be shown to the learner.
    pub(super) is_new: bool,
}

impl Agent {
    /// Whether its episode is over, so that it takes no more actions.
    pub fn is_done(&self) -> bool {
        self.is_terminated || self.is_truncated
    }
}
