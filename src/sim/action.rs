//! What an actor can be told to do.

use std::fmt;
use std::sync::LazyLock;

use smallvec::SmallVec;

use crate::defs::{ENGINE_ACTIONS, Fact, Name, Text};
use crate::grid::Pos;

static ENGINE: LazyLock<[Name; 3]> = LazyLock::new(|| ENGINE_ACTIONS.map(Name::new));

/// No script can have this name, since it has no pack.
static ANSWER: LazyLock<Name> = LazyLock::new(|| Name::new("(answer)"));

#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    pub name: Name,
    pub args: SmallVec<[Fact; 2]>,
}

/// Done, or why not.
pub type Outcome = Result<(), Text>;

impl Action {
    #[inline]
    pub fn wait() -> Action {
        Action { name: ENGINE[0], args: SmallVec::new() }
    }

    #[inline]
    pub fn step(direction: Pos) -> Action {
        Action { name: ENGINE[1], args: SmallVec::from_buf_and_len([Fact::Pos(direction), Fact::Nil], 1) }
    }

    /// The player's answer to its question, in the place of its action among those of other controlled actors.
    pub fn answer(value: Fact) -> Action {
        Action { name: *ANSWER, args: [value].into_iter().collect() }
    }

    pub fn as_answer(&self) -> Option<&Fact> {
        self.args.first().filter(|_| self.name == *ANSWER)
    }

    #[inline]
    pub fn is_wait(&self) -> bool {
        self.name == ENGINE[0]
    }

    #[inline]
    pub fn is_move(&self) -> bool {
        self.name == ENGINE[1]
    }

    /// Whether its argument must be a direction.
    #[inline]
    pub fn takes_direction(&self) -> bool {
        ENGINE[1..].contains(&self.name)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name.bare())?;
        self.args.iter().try_for_each(|arg| write!(f, " {arg}"))
    }
}
