//! Reads packs from git's history, with the user's own `git`. It changes nothing there.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::diagnostic::Diagnostic;
use crate::pack::Source;

/// More than any pack may hold.
const MAX_BYTES: u64 = 128 << 20;
const LINK_MODE: &str = "120000";
const SUBMODULE_MODE: &str = "160000";

#[derive(Clone, PartialEq)]
pub struct Repository(PathBuf);

impl Repository {
    /// The one that a folder is in, and the folder's path there. That is empty, or ends with a slash.
    pub fn around(folder: &Path) -> Result<(Repository, String), Diagnostic> {
        let answer = ask(folder, &["rev-parse", "--show-toplevel", "--show-prefix"])?;
        let mut lines = answer.lines();
        Ok((Repository(lines.next().unwrap_or_default().into()), lines.next().unwrap_or_default().into()))
    }

    /// The commit that a branch, a tag or the like stands for now.
    pub fn commit(&self, revision: &str) -> Result<String, Diagnostic> {
        let commit = format!("{revision}^{{commit}}");
        let found =
            ask(&self.0, &["rev-parse", "--verify", "--quiet", "--short=12", "--end-of-options", &commit]);
        let unknown = |_| Diagnostic::new(format!("{} has no such revision", self.0.display()));
        found.map(|hash| hash.trim().into()).map_err(unknown)
    }

    /// The pack's files in a folder of a commit. `shown` goes before their paths in messages.
    pub fn source(&self, commit: &str, within: &str, shown: &str) -> Result<Source, Diagnostic> {
        let missing = || {
            Diagnostic::new(format!("there is no pack at {shown}")).help(
                "commit the pack first. If it was in another folder in that revision, write REVISION:PATH",
            )
        };
        let listing =
            ask(&self.0, &["ls-tree", "-r", "-z", &format!("{commit}:{within}")]).map_err(|_| missing())?;
        let mut paths = vec![];
        for (about, path) in listing.split('\0').filter_map(|entry| entry.split_once('\t')) {
            let may_hold_files = || {
                ["x.lua", "x.yaml", "x.png"]
                    .iter()
                    .any(|it| Source::normal_path(&format!("{path}/{it}")).is_some())
            };
            let leads_away = about.starts_with(LINK_MODE) || about.starts_with(SUBMODULE_MODE);
            if Source::normal_path(path).is_some() {
                paths.push(path);
            } else if leads_away && !path.contains('.') && may_hold_files() {
                return Err(unreadable_link(&format!("{shown}{path}")));
            }
        }
        if !paths.iter().any(|path| !path.contains('/')) {
            return Err(missing());
        }
        let blobs = self
            .read(paths.iter().map(|path| (format!("{commit}:{within}{path}"), format!("{shown}{path}"))))?;
        Source::from_files(shown, paths.into_iter().zip(blobs.iter().map(Vec::as_slice)))
    }

    /// Takes each file's name for git, and for a message.
    fn read(&self, files: impl Iterator<Item = (String, String)>) -> Result<Vec<Vec<u8>>, Diagnostic> {
        let mut command = git(&self.0, &["cat-file", "--batch", "--follow-symlinks"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(cannot_run)?;
        let (mut questions, answers) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let (mut answers, mut left) = (BufReader::new(answers), MAX_BYTES);
        let read_one = |(name, shown): (String, String)| {
            let mut header = String::new();
            writeln!(questions, "{name}")
                .and_then(|()| answers.read_line(&mut header))
                .map_err(cannot_run)?;
            let size = header.trim_end().split_once(" blob ").and_then(|(_, size)| size.parse::<u64>().ok());
            let size = size.ok_or_else(|| unreadable_link(&shown))?;
            left = left
                .checked_sub(size)
                .ok_or_else(|| Diagnostic::new(format!("{shown} makes the pack too large")))?;
            let mut bytes = vec![0; size as usize + 1];
            answers.read_exact(&mut bytes).map_err(cannot_run)?;
            bytes.pop();
            Ok(bytes)
        };
        let blobs = files.map(read_one).collect();
        drop((questions, answers));
        child.wait().map_err(cannot_run)?;
        blobs
    }
}

fn git(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new("git");
    // A hook sets these, and they would make every folder seem to be the repository's top.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").arg("-C").arg(folder).args(arguments);
    command
}

fn ask(folder: &Path, arguments: &[&str]) -> Result<String, Diagnostic> {
    let output = git(folder, arguments).output().map_err(cannot_run)?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(Diagnostic::new(format!(
        "git says: {}",
        complaint.lines().next().unwrap_or_default().trim_start_matches("fatal: ")
    )))
}

fn cannot_run(error: std::io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot run git: {error}"))
}

fn unreadable_link(path: &str) -> Diagnostic {
    Diagnostic::new(format!("{path} is a link or a submodule, which cannot be read from a revision"))
        .help("check that revision out with `git worktree add`, and give its folder")
}
