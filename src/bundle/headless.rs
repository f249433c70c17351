//! Plays a bundle with no screen, as `wyrmind run` does, so that platforms can be compared.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Bundle, Launch};
use crate::diagnostic::Problems;
use crate::ui::{Halted, Playthrough};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeadlessRun {
    seed: u64,
    turns: u32,
    keys: Option<String>,
    load: Option<PathBuf>,
    save: Option<PathBuf>,
}

impl HeadlessRun {
    /// Returns where the game got to, and its scripts' errors.
    pub fn play(self, bundle: &Bundle) -> Result<Value, Problems> {
        let launch = Launch { seed: Some(self.seed), load: self.load, ..Launch::default() };
        let mut session = bundle.open(launch)?.0;
        let mut run = Playthrough::new(&session, self.turns, self.keys.as_deref().map(str::chars));
        while run.step(&mut session).map_err(|(Halted::Halt(it) | Halted::UnknownKey(it))| it)? {}
        self.save.iter().try_for_each(|path| session.save(path))?;
        let errors = Vec::from_iter(session.game.journal.borrow().reports().map(|it| it.problem.to_string()));
        let state = &session.game.world().state;
        Ok(json!({
            "game": state.game.as_str(),
            "seed": state.seed,
            "turn": state.turn,
            "outcome": state.outcome.as_deref(),
            "hash": format!("{:016x}", state.hash()),
            "errors": errors,
        }))
    }
}
