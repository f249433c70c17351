//! Runs a game's views, which may read the world and draw, but change nothing.

use super::run::rule_steps;
use super::values::{Push, Token};
use super::{Host, Interrupt, Result, fault};
use crate::defs::Name;
use crate::diagnostic::Diagnostic;
use crate::sim::{Scripts, Simulation};
use crate::view::ViewCanvas;

/// What a view may use for each cell of the screen, beyond a rule's steps.
const STEPS_PER_SCREEN_CELL: i64 = 100;

impl Host {
    /// Runs each of the game's views in turn. One that fails keeps what it has drawn, and leaves its problem.
    pub fn draw_views(&self, game: &Simulation, canvas: ViewCanvas) -> ViewCanvas {
        let views = game.world().game().views.clone();
        if views.is_empty() {
            return canvas;
        }
        let steps = rule_steps(game) + STEPS_PER_SCREEN_CELL * canvas.picture().size.area() as i64;
        let patience = self.guard.patience.take();
        self.attend(game);
        self.canvas.replace(Some(canvas));
        self.is_drawing.set(true);
        let failures = views.iter().filter_map(|&view| self.draw_view(game, view, steps).err());
        let problems: Vec<Diagnostic> = Interrupt::ignored(|| failures.collect());
        self.is_drawing.set(false);
        self.guard.patience.set(patience);
        let mut canvas = self.canvas.take().expect("no script can take the canvas away");
        canvas.problems = problems;
        canvas
    }

    fn draw_view(&self, game: &Simulation, id: Name, steps: i64) -> Result<()> {
        if let Some(problem) = self.halted_views.borrow().get(&id) {
            return Err(problem.clone());
        }
        let Some(view) = self.library.views.get(id) else { return Ok(()) };
        let drawn = self.enter(Some(game), steps, &view.watched, |call| {
            call.push_pin(view.body);
            [Token::World, Token::Ui].into_iter().for_each(|token| token.push_to(call));
            call.call(1, 0)
        });
        drawn.map_err(|failure| {
            let problem = fault::trace_to(failure.problem, &view.place);
            // It would hold up every frame as long again.
            if failure.halts {
                self.halted_views.borrow_mut().insert(id, problem.clone());
            }
            problem
        })
    }
}

#[cold]
pub(super) fn only_reads(deed: &str) -> Diagnostic {
    Diagnostic::new(format!("a view cannot {deed}: it only reads and draws"))
        .help("do that in a rule or an action, and keep what the view needs in a stat or in `world.vars`")
}
