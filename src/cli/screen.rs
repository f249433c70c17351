//! Where a game is shown: in the terminal, or in a browser.

use std::path::PathBuf;

use clap::Args;

use super::failure::{CliResult, need_terminal};
use super::output::say;
use crate::defs::Font;
use crate::desktop::{in_background, spare_cores};
use crate::pack::PackRegistry;
use crate::session::Session;
use crate::tui;
use crate::ui::{Parting, Ui, UiOptions};
use crate::web::Server;

#[derive(Args, Default)]
pub struct ScreenArgs {
    /// Show the game in your browser, with sprites and a larger debugger
    #[arg(long)]
    pub web: bool,
    /// The port for --web [default: any free port]
    #[arg(long, value_name = "N", requires = "web")]
    port: Option<u16>,
    /// Print the address for --web, but do not open a browser
    #[arg(long, requires = "web")]
    no_open: bool,
    /// Use this font for --web: a PNG with 16 rows of 16 characters, in the order of code page 437
    #[arg(long, value_name = "FILE", requires = "web")]
    font: Option<PathBuf>,
}

impl ScreenArgs {
    /// Fails before anything has been played or saved.
    pub fn open(&self) -> CliResult<Screen> {
        if !self.web {
            return need_terminal().map(|()| Screen::Terminal);
        }
        let font = self.font.as_deref().map(Font::open).transpose()?;
        Ok(Screen::Browser { server: Server::bind(self.port)?, font, opens: !self.no_open })
    }
}

pub enum Screen {
    Terminal,
    Browser { server: Server, font: Option<Font>, opens: bool },
}

impl Screen {
    /// Shows a recording from its start.
    pub fn watch(self, mut session: Session) -> CliResult {
        session.seek(0)?;
        self.spectate(session, UiOptions::default())
    }

    /// Shows a history that cannot be changed, from the pause that it is at.
    pub fn spectate(self, session: Session, options: UiOptions) -> CliResult {
        let Parting { problems, .. } =
            self.play(session, UiOptions { home: PackRegistry::home(), ..options });
        if problems.has_errors() { Err(problems.into()) } else { Ok(()) }
    }

    /// Runs until the user quits.
    pub fn play(self, session: Session, options: UiOptions) -> Parting {
        let options = UiOptions { background: in_background, spare_cores: spare_cores(), ..options };
        let Screen::Browser { server, font, opens } = self else {
            return tui::play(Ui::new(session, options));
        };
        let verb = if options.registry.is_some() {
            "play. Press Ctrl-C here to save and quit"
        } else {
            "watch. Press Ctrl-C here to quit"
        };
        let mut ui = Ui::new(session, options);
        ui.use_sprites(font);
        say(format!("Open {} to {verb}.", server.address()));
        if opens {
            server.open_browser();
        }
        server.play(ui)
    }
}
