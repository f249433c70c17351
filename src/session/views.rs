use std::rc::Rc;

use super::Session;
use crate::sim::Animation;
use crate::view::ViewCanvas;

impl Session {
    /// Runs the game's views at the pause that is shown. They are no part of history, so even the past has the latest.
    pub fn draw_views(&self, canvas: ViewCanvas) -> ViewCanvas {
        let is_outdated = !Rc::ptr_eq(&self.loaded, &self.latest);
        let newest = is_outdated.then(|| self.latest.resume(self.game.world().state.clone()).ok());
        match newest.flatten() {
            Some(game) => self.latest.host.draw_views(&game, canvas),
            None => self.loaded.host.draw_views(&self.game, canvas),
        }
    }

    /// Collects the animations that `work` sets off. At all other times, scripts' animations are not even read.
    pub fn with_animations<T>(&mut self, work: impl FnOnce(&mut Session) -> T) -> (T, Vec<Animation>) {
        self.game.animations.replace(Some(Default::default()));
        let result = work(self);
        (result, self.game.animations.take().unwrap_or_default().animations)
    }
}
