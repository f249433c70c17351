//! Plays and mods the dungeon at random. The soak shares this.
//!
//! The seed fixes what is pressed and edited. How far a game runs by itself between two keys is up to the clock.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use walkdir::WalkDir;

use crate::pty::{Terminal, program};

/// Spelt so that it cannot be taken for the start of what follows it. Three get out of anything.
const ESCAPES: &str = "\x1b[27u\x1b[27u\x1b[27u";
/// Arrows, the number pad, editing and function keys, and characters that are wide, combining or invisible.
const SPECIAL_KEYS: &str = "\x1b[A \x1b[B \x1b[C \x1b[D \x1b[H \x1b[F \x1b[5~ \x1b[6~ \x1b[2~ \x1b[3~ \x1b[Z \x1bOP \
    \x1b[24~ \x1b[1;5C \x1b[27u \x1b[27u \r \r \t \t \x7f é 龍 🐉 \u{301} \u{202e} \u{9b}";
const CONSOLE_LINES: [&str; 16] = [
    "kept = { kept, me, require('lib/behave') }",
    "world.vars.kept = #(kept or {})",
    "world:spawn('wolf', world:random_free_cell())",
    "world:spawn('acolyte', world:random_free_cell())",
    "world:spawn('dreamer', world:random_free_cell())",
    "world:place(world.player, world:random_free_cell())",
    "world:remove(world:all('monster')[1])",
    "world:go_to('cave')",
    "world:go_to('halls')",
    "world:go_to('hollow#' .. math.random(3))",
    "world:set_tile(world:random_cell(), 'water')",
    "world:say(('long '):rep(500))",
    "me:see()",
    "while true do end",
    "error('\\27[2J')",
    "end end",
];
const PARAMS: [&str; 5] = ["hp=50", "hp=", "kit=[bow]", "nothing=1", "="];
const BREAKPOINTS: [&str; 5] =
    ["error", "wander", "hunt", "by monster if me.hp < 2", "if world.turn % 9 == 0"];

/// What the dungeon lacks: a generator in Lua, and a routine that imagines and follows a field.
const EXTRAS: [(&str, &str); 3] = [
    (
        "mod/content/hollow.yaml",
        "actors: { dreamer: { extends: wolf, brain: dreamer } }
levels: { hollow: { generator: hollow, size: [40, 24] } }
",
    ),
    (
        "mod/scripts/generators/hollow.lua",
        "return function(map)
  map:dig('caves')
  map:fill(pos(2, 2), pos(9, 6), 'floor')
  map:scatter('dreamer', 3)
end
",
    ),
    (
        "mod/scripts/brains/dreamer.lua",
        "local function judge(me) return me:count() + math.random(3) end
return ai.routine(function(step)
  local home = step('dream', function(me)
    me:note(me:imagine({ me:wander() or act.wait(), act.wait() }, judge, 'wolf'))
    return me.pos
  end)
  step('stray', function(me) return me:distance(home) > 3 or me:wander() end)
  step('return', function(me) return me:step_down(me:draw('home', me:distances { home })) or true end)
end)
",
    ),
];

/// Has a copy of the dungeon's pack, and edits one file of it at a time.
pub struct Modder {
    binary: PathBuf,
    folder: tempfile::TempDir,
    originals: Vec<(PathBuf, Vec<u8>)>,
    edited: usize,
    random: Xoshiro256PlusPlus,
}

impl Modder {
    pub fn new(binary: &Path, seed: u64) -> Modder {
        let folder = tempfile::tempdir().unwrap();
        Terminal::spawn(program(binary, folder.path(), "new mod --from base")).exits(0);
        for (path, text) in EXTRAS {
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let parts =
            ["pack.yaml", "art", "content", "scripts"].map(|part| folder.path().join("mod").join(part));
        let entries = parts.into_iter().flat_map(|part| WalkDir::new(part).sort_by_file_name()).flatten();
        let originals = entries.filter_map(|file| Some((file.path().into(), fs::read(file.path()).ok()?)));
        let (originals, random) = (originals.collect(), Xoshiro256PlusPlus::seed_from_u64(seed));
        Modder { binary: binary.into(), folder, originals, edited: 0, random }
    }

    /// Changes a digit, a comment or an image, or breaks a file: cuts it short, spoils a byte or removes it.
    pub fn edit(&mut self) {
        self.mend();
        self.edited = self.random.random_range(0..self.originals.len());
        let (path, text) = &self.originals[self.edited];
        let (mut bytes, random) = (text.clone(), &mut self.random);
        let digits: Vec<usize> = (0..text.len()).filter(|&at| text[at].is_ascii_digit()).collect();
        let is_image = |path: &Path| path.extension().is_some_and(|ending| ending == "png");
        match (random.random_range(0..8), digits.choose(random)) {
            (0, _) => bytes.truncate(random.random_range(0..text.len())),
            (1, _) => bytes[random.random_range(0..text.len())] = random.random(),
            (2, _) => return fs::remove_file(path).unwrap(),
            _ if is_image(path) => {
                let images: Vec<_> = self.originals.iter().filter(|(other, _)| is_image(other)).collect();
                bytes.clone_from(&images.choose(random).unwrap().1);
            }
            (3..6, Some(&at)) => bytes[at] = random.random_range(b'0'..=b'9'),
            _ => {
                let mark = if path.extension().is_some_and(|ending| ending == "lua") { "--" } else { "#" };
                bytes.extend(format!("{mark} {}\n", random.random::<u32>()).bytes());
            }
        }
        fs::write(path, bytes).unwrap();
    }

    fn mend(&self) {
        let (path, text) = &self.originals[self.edited];
        fs::write(path, text).unwrap();
    }

    fn start(&self, flags: &str) -> Terminal {
        self.mend();
        let mut command = program(&self.binary, self.folder.path(), &format!("dungeon --pack mod {flags}"));
        command.env("EDITOR", "true");
        // It may type `~/` as the name of a checkpoint.
        command.env("HOME", self.folder.path());
        let mut terminal = Terminal::spawn(command);
        terminal.shows("seed ");
        terminal
    }
}

/// How much a monkey may leave behind. Leaving frees memory, and so could hide a leak.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stay {
    /// It presses no key that quits or changes the game.
    OneGame,
    /// It also saves, loads and starts games.
    OneProcess,
    /// It presses every key. After quitting it starts again, at the menu of saves.
    Anywhere,
}

pub struct Monkey {
    pub terminal: Terminal,
    pub keys: u64,
    pub starts: u64,
    stay: Stay,
    random: Xoshiro256PlusPlus,
}

impl Monkey {
    pub fn new(modder: &Modder, stay: Stay, seed: u64) -> Monkey {
        let (terminal, random) = (modder.start(&format!("--seed {seed}")), SeedableRng::seed_from_u64(seed));
        Monkey { terminal, keys: 0, starts: 1, stay, random }
    }

    /// Presses some keys, perhaps on a screen of another size, and insists that the game still answers.
    /// It is left at a prompt, where it takes no time.
    pub fn play(&mut self, modder: &Modder) {
        let (rows, cols) = match self.random.random_range(0..6) {
            0 => (self.random.random_range(1..4), self.random.random_range(1..4)),
            1 => (self.random.random_range(1..60), self.random.random_range(1..200)),
            _ => (24, 80),
        };
        let keys: String = (0..20).map(|_| self.keys()).collect();
        self.terminal.received.clear();
        self.terminal.resize(rows, cols).press(ESCAPES).press(&keys).listen(Duration::from_millis(40));

        let probe = format!("probe{}.", self.keys);
        self.terminal.resize(24, 80).press(&format!("{ESCAPES}{}{probe}", alt('T')));
        // The terminal would echo the probe itself, if the game had ended.
        let answer = format!("Go to turn: {probe}");
        let is_alive = self.terminal.reaches(&answer, |screen| screen.contents().contains(&answer));
        let received = String::from_utf8_lossy(&self.terminal.received);
        assert!(!received.contains("panicked"), "after {keys:?}:\n{}", self.terminal.screen().contents());
        if !is_alive {
            self.terminal.exits(0);
            assert_eq!(self.stay, Stay::Anywhere, "it quit after {keys:?}");
            (self.terminal, self.starts) = (modder.start(""), self.starts + 1);
        }
    }

    pub fn quit(mut self) {
        self.terminal.press("\x03").exits(0);
    }

    /// One key or click, or a line for a prompt.
    fn keys(&mut self) -> String {
        let spared = match self.stay {
            Stay::OneGame => "qQ\x03mN",
            Stay::OneProcess => "qQ\x03",
            Stay::Anywhere => "",
        };
        let random = &mut self.random;
        let characters: Vec<char> = ('\0'..='~').filter(|&c| c != '\x1b' && !spared.contains(c)).collect();
        let character = *characters.choose(random).unwrap();
        let line = |key, text: &str| format!("{ESCAPES}{}{text}\r{ESCAPES}", alt(key));
        let present = line('T', "4000000000");
        self.keys += 1;
        match random.random_range(0..100) {
            // Without a stride now and then, deaths and rewinds would keep every game short.
            0..3 => format!("{present}{}{}{}", alt('['), line(':', "world.player.hp = 200"), ".".repeat(40)),
            3..35 => character.into(),
            35..40 => alt(character),
            40..70 => char::from(*b"hjklyubn.o".choose(random).unwrap()).into(),
            70..82 => SPECIAL_KEYS.split(' ').collect::<Vec<_>>().choose(random).unwrap().to_string(),
            82..88 => {
                let button = [0, 0, 2, 35, 64, 65].choose(random).unwrap();
                format!("\x1b[<{button};{};{}M", random.random_range(1..90), random.random_range(1..30))
            }
            88..92 => line(':', CONSOLE_LINES.choose(random).unwrap()),
            92 => line('S', PARAMS.choose(random).unwrap()),
            93 => line('B', BREAKPOINTS.choose(random).unwrap()),
            // Playing on from there would cut history short, so it only looks.
            94 => line('T', &random.random_range(0..2_000).to_string()) + &present,
            95 if self.stay != Stay::OneGame => {
                let choice = ["\r", "dd"].choose(random).unwrap();
                format!("{ESCAPES}{}{}{choice}", alt('m'), "j".repeat(random.random_range(0..12)))
            }
            _ => format!("{ESCAPES}{}", alt(*['[', '{', ']', '}', '\t'].choose(random).unwrap())),
        }
    }
}

fn alt(key: char) -> String {
    format!("\x1b[{};3u", u32::from(key))
}
