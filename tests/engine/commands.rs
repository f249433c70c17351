//! What the command line says about itself.

use tempfile::TempDir;

use crate::pty::{Terminal, program};
use crate::support::{assert_has, write, wyrmind};
use crate::terminal::BINARY;

#[test]
fn each_command_has_examples_that_parse_and_every_argument_is_explained() {
    let root = wyrmind::cli::command();
    for command in root.get_subcommands().chain([&root]) {
        let name = Some(command.get_name()).filter(|&name| name != "wyrmind");
        let help = wyrmind(".", &format!("{} --help", name.unwrap_or(""))).exits(0).out;
        let (_, examples) = help.split_once("\nExample").unwrap_or_else(|| panic!("no example in:\n{help}"));
        let parse = |line: &str| {
            let words = shell_words::split(line).unwrap().into_iter().take_while(|word| word != ">");
            let matches =
                root.clone().try_get_matches_from(words).unwrap_or_else(|error| panic!("{line}: {error}"));
            matches.subcommand_name().map(String::from)
        };
        let shown: Vec<_> = examples.lines().skip(1).map(parse).collect();
        assert!(shown.contains(&name.map(String::from)), "{help}");
        command.get_arguments().for_each(|it| assert!(it.get_help().is_some(), "{name:?} {}", it.get_id()));
    }
}

#[test]
fn a_flag_of_play_before_a_command_is_refused_and_a_shared_one_is_not() {
    assert_has(&wyrmind(".", "--save a.save run dungeon").exits(2).err, &["--save", "after 'run'"]);
    assert_has(&wyrmind(".", "--seed 5 run dungeon --turns 1").exits(0).out, &["seed 5"]);
}

#[test]
fn each_shell_gets_completions() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        assert_has(&wyrmind(".", &format!("completions {shell}")).exits(0).out, &["arena", "per-turn"]);
    }
    // The first word is what chooses the command.
    assert_has(&wyrmind(".", "completions zsh").out, &["case $line[1] in\n            (play)"]);
}

#[cfg(unix)]
#[test]
fn bash_completes_a_command_and_its_flag() {
    let folder = TempDir::new().unwrap();
    write(&folder.path().join("script"), &wyrmind(".", "completions bash").exits(0).out);
    let ask = r#". ./script; COMP_WORDS=(wyrmind "$@"); COMP_CWORD=$#; _wyrmind wyrmind "${!#}" ""; echo "${COMPREPLY[@]}""#;
    for (typed, completed) in [(&["swe"][..], "sweep\n"), (&["sweep", "--per"], "--per-turn\n")] {
        let bash = std::process::Command::new("bash")
            .args(["-c", ask, "bash"])
            .args(typed)
            .current_dir(&folder)
            .output();
        assert_eq!(String::from_utf8(bash.unwrap().stdout).unwrap(), completed);
    }
}

/// `.ci/install` runs this on the binaries that it installs.
#[test]
fn with_an_empty_home_it_plays_and_makes_a_pack_and_reloads_it() {
    let binary = std::env::var_os("WYRMIND_INSTALLED").unwrap_or(BINARY.into());
    let (desk, home) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let open = |args| {
        let mut command = program(binary.as_ref(), desk.path(), args);
        ["WYRMIND_HOME", "XDG_DATA_HOME"].iter().for_each(|name| command.env_remove(name));
        ["HOME", "APPDATA"].iter().for_each(|name| command.env(name, home.path()));
        Terminal::spawn(command)
    };
    let left = open("").shows("New game: dungeon").press("\r..").shows("turn 3").press("q").exits(0);
    assert_has(&left, &["Saved as", home.path().file_name().unwrap().to_str().unwrap()]);
    let listed = {
        let mut list = open("list");
        list.exits(0);
        String::from_utf8_lossy(&list.received).into_owned()
    };
    std::fs::read_dir("packs")
        .unwrap()
        .for_each(|pack| assert_has(&listed, &[pack.unwrap().file_name().to_str().unwrap()]));
    open("new mine").exits(0);
    assert_has(&open("test mine").exits(0), &["1 passed"]);

    let mut game = open("--pack mine --seed 1");
    game.shows("turn 1");
    write(&desk.path().join("mine/scripts/brains/imp.lua"), "return function() print('I am new') end");
    game.shows("Reloaded scripts/brains/imp.lua").press("..").shows("I am new").press("q").exits(0);
}
