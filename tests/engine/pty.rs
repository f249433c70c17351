//! The binary in a real pseudo-terminal. The soak shares this.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

/// Waiting longer than this for something to show is a hang.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    parser: vt100::Parser,
    output: Receiver<Vec<u8>>,
    input: Box<dyn Write + Send>,
    master: Box<dyn MasterPty + Send>,
    child: Box<dyn Child + Send + Sync>,
    /// Every byte that the program has sent.
    pub received: Vec<u8>,
}

/// A program to run in a folder, with the user's packs and saves under `.home` there.
pub fn program(binary: &Path, folder: &Path, args: &str) -> CommandBuilder {
    let mut command = CommandBuilder::new(binary);
    command.args(args.split_whitespace());
    command.cwd(folder);
    command.env("WYRMIND_HOME", folder.join(".home"));
    ["NO_COLOR", "VISUAL", "EDITOR"].iter().for_each(|name| command.env_remove(name));
    command
}

impl Terminal {
    pub fn spawn(command: CommandBuilder) -> Terminal {
        let pair = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while reader
                .read(&mut bytes)
                .is_ok_and(|count| count > 0 && sender.send(bytes[..count].to_vec()).is_ok())
            {}
        });
        Terminal {
            parser: vt100::Parser::new(24, 80, 0),
            output,
            input: pair.master.take_writer().unwrap(),
            master: pair.master,
            child,
            received: vec![],
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has signals to send"))]
    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Keys for a program that has ended are lost, as they would be at a keyboard.
    pub fn press(&mut self, keys: &str) -> &mut Terminal {
        let _ = self.input.write_all(keys.as_bytes());
        self
    }

    /// The screen that is read never shrinks, since output for the old size may still be on its way.
    pub fn resize(&mut self, rows: u16, cols: u16) -> &mut Terminal {
        let (old_rows, old_cols) = self.screen().size();
        self.parser.screen_mut().set_size(rows.max(old_rows), cols.max(old_cols));
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Takes in what is sent for a while.
    pub fn listen(&mut self, time: Duration) {
        let deadline = Instant::now() + time;
        while self.receive(deadline).is_ok() {}
    }

    /// Waits until the screen is so, and says whether that came before the program's end.
    #[track_caller]
    pub fn reaches(&mut self, what: &str, is_so: impl Fn(&vt100::Screen) -> bool) -> bool {
        let deadline = Instant::now() + PATIENCE;
        while !is_so(self.screen()) {
            match self.receive(deadline) {
                Ok(()) => {}
                Err(RecvTimeoutError::Disconnected) => return false,
                Err(RecvTimeoutError::Timeout) => {
                    panic!("never saw {what} on:\n{}", self.screen().contents())
                }
            }
        }
        true
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, is_so: impl Fn(&vt100::Screen) -> bool) -> &mut Terminal {
        assert!(self.reaches(what, is_so), "it ended before {what}, on:\n{}", self.screen().contents());
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Terminal {
        self.until(text, |screen| screen.contents().contains(text))
    }

    /// Waits until this text is sent. What comes meanwhile is dropped, so that a benchmark does not time its parsing.
    #[allow(dead_code, reason = "only a benchmark needs it")]
    pub fn skip_to(&mut self, text: &str) {
        let mut latest = vec![];
        while !String::from_utf8_lossy(&latest).contains(text) {
            latest.drain(..latest.len().saturating_sub(text.len()));
            latest.extend(self.output.recv_timeout(PATIENCE).expect("the text is sent"));
        }
    }

    /// Waits for the end, insists that the terminal was given back, and gives what is left on it.
    #[track_caller]
    pub fn exits(&mut self, code: u32) -> String {
        self.reaches("the end", |_| false);
        let (status, screen) = (self.child.wait().unwrap(), self.screen());
        assert_eq!((status.exit_code(), status.signal()), (code, None), "{}", screen.contents());
        assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        #[cfg(unix)]
        assert!(self.master.get_termios().is_none_or(|modes| {
            modes.local_flags.iter_names().filter(|(name, _)| ["ECHO", "ICANON"].contains(name)).count() == 2
        }));
        screen.contents()
    }

    fn receive(&mut self, deadline: Instant) -> Result<(), RecvTimeoutError> {
        let left = deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout)?;
        let bytes = self.output.recv_timeout(left)?;
        self.parser.process(&bytes);
        self.received.extend(bytes);
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
        }
    }
}
