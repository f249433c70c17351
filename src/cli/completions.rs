use clap::Args;
use clap_complete::Shell;

use super::failure::CliResult;
use super::output::say_all;

/// Print a script that lets your shell complete commands and options
#[derive(Args)]
#[command(after_help = "Examples:
  wyrmind completions bash > ~/.local/share/bash-completion/completions/wyrmind
  wyrmind completions zsh > ~/.zfunc/_wyrmind    # a folder in your $fpath
  wyrmind completions fish > ~/.config/fish/completions/wyrmind.fish")]
pub struct CompletionsArgs {
    /// The shell that you use
    shell: Shell,
}

impl CompletionsArgs {
    pub fn run(self) -> CliResult {
        let mut script = vec![];
        // With GAME among the arguments, zsh would take every command for one, and complete nothing after it.
        let whole = super::command();
        let mut grammar = clap::Command::new("wyrmind")
            .version(env!("CARGO_PKG_VERSION"))
            .args(whole.get_arguments().filter(|arg| !arg.is_positional()))
            .subcommands(whole.get_subcommands());
        clap_complete::generate(self.shell, &mut grammar, "wyrmind", &mut script);
        say_all(String::from_utf8_lossy(&script).lines());
        Ok(())
    }
}
