//! A peer that runs in Python. It answers each line of JSON with another, and times its own work.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{Outcome, Stop};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const INSTALL: &str = "To install the peers that run in Python:
  python3 -m venv target/peers && target/peers/bin/pip install -r benches/peers/requirements.txt
Or set PYTHON to an interpreter that has them.";

pub struct Python {
    child: Child,
    /// The peer's name and version.
    pub peer: String,
}

impl Python {
    /// Starts a script in this folder, which needs `package`.
    pub fn start(script: &str, package: &str) -> Outcome<Python> {
        let own = Some(Path::new(ROOT).join("target/peers/bin/python")).filter(|it| it.exists());
        let program = std::env::var_os("PYTHON").map(PathBuf::from).or(own).unwrap_or("python3".into());
        let absent = |why: String| Stop::Absent(format!("`{}` {why}. {INSTALL}", program.display()));
        let unstarted = |error| absent(format!("cannot be started: {error}"));
        let probe = Command::new(&program).args(["-c", &format!("import {package}")]).output();
        let probe = probe.map_err(unstarted)?;
        if !probe.status.success() {
            let complaint = String::from_utf8_lossy(&probe.stderr);
            return Err(absent(format!(
                "cannot import {package}: {}",
                complaint.lines().last().unwrap_or("")
            )));
        }
        let mut command = Command::new(&program);
        command.arg("-B").arg(Path::new(ROOT).join("benches/peers").join(script));
        // NumPy's idle threads would count against the peer's CPU time.
        command.env("OPENBLAS_NUM_THREADS", "1").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut python = Python { child: command.spawn().map_err(unstarted)?, peer: String::new() };
        python.peer = python.call("name", json!([]))?;
        Ok(python)
    }

    /// Calls one of the script's functions with a list of arguments.
    pub fn call<T: DeserializeOwned>(&mut self, function: &str, arguments: Value) -> Outcome<T> {
        let Child { stdin: Some(input), stdout: Some(output), .. } = &mut self.child else {
            unreachable!("both are piped")
        };
        let mut answer = String::new();
        let asked = input.write_all(format!("{}\n", json!([function, arguments])).as_bytes());
        asked
            .and_then(|()| BufReader::new(output).read_line(&mut answer))
            .and_then(|_| Ok(serde_json::from_str(&answer)?))
            .map_err(|error| Stop::Failed(format!("Python gave no answer to `{function}`: {error}")))
    }
}

impl Drop for Python {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.child.wait();
    }
}
