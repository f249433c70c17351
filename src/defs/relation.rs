//! How one regards another.

use std::str::FromStr;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    Enemy,
    Ally,
    Neutral,
}

impl Relation {
    const ALL: [Relation; 3] = [Relation::Enemy, Relation::Ally, Relation::Neutral];

    pub fn name(self) -> &'static str {
        match self {
            Relation::Enemy => "enemy",
            Relation::Ally => "ally",
            Relation::Neutral => "neutral",
        }
    }
}

impl FromStr for Relation {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Relation, Diagnostic> {
        let unknown = || {
            Diagnostic::new(format!("unknown relation `{text}`"))
                .expected(text, Relation::ALL.map(Relation::name))
        };
        Relation::ALL.into_iter().find(|relation| relation.name() == text).ok_or_else(unknown)
    }
}
