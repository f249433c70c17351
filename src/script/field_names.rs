//! The fields of handles and of `world`, each with the type and words that the manual and editors show.

/// A field, with the type and words that the manual and editors show.
pub struct FieldDoc<F> {
    pub field: F,
    pub name: &'static str,
    pub kind: &'static str,
    pub doc: &'static str,
}

macro_rules! fields {
    ($enum:ident, $table:ident { $(#[doc = $doc:literal] $variant:ident = $name:literal: $kind:literal,)* }) => {
        #[derive(Clone, Copy)]
        pub enum $enum {
            $($variant),*
        }

        pub const $table: &[FieldDoc<$enum>] =
            &[$(FieldDoc { field: $enum::$variant, name: $name, kind: $kind, doc: $doc.trim_ascii() }),*];
    };
}

fields!(Field, THING_FIELDS {
    /// Counts from 1, and is never reused.
    Id = "id": "integer",
    /// Its definition's full id, such as "base:wolf".
    Kind = "kind": "string",
    /// What players call it. Rules may write it. Once a removed thing is forgotten, "something".
    Name = "name": "string",
    /// What the player reads when looking at it. Rules may write it.
    Description = "description": "string?",
    /// Where it is, or its holder is. To a brain that does not sense it, nil.
    Pos = "pos": "Pos",
    /// A direction. Only `act.face` and rules change it.
    Facing = "facing": "Pos",
    /// Its team's name. Rules may write it.
    Team = "team": "string?",
    /// False once it has been removed.
    Exists = "exists": "boolean",
    /// Who carries it.
    Holder = "holder": "Thing?",
    /// Why its last action was refused.
    Refusal = "refusal": "string?",
    /// The options that its brain last chose, from the root down, such as "hunt/bite".
    Choice = "choice": "string?",
    /// Its character on screen. Rules may write it.
    Glyph = "glyph": "string?",
    /// Its colour's name, or "#rrggbb". Rules may write it.
    Color = "color": "string?",
    /// Its [sprite](art.md), such as "base:tiles#3". Rules may write it.
    Sprite = "sprite": "string?",
    /// The energy that it gains per turn. Rules may write it.
    Speed = "speed": "integer?",
    /// A radius, or "all". Rules may write it.
    Sight = "sight": "integer|\"all\"|nil",
    /// Its brain's full id. Rules may write it.
    Brain = "brain": "string?",
    /// The present turn.
    Turn = "turn": "integer",
    /// The game's params.
    Params = "params": "table<string, any>",
    /// Its team's memory.
    Shared = "shared": "Memory",
});

fields!(WorldField, WORLD_FIELDS {
    /// The present turn. It is 0 during `on_start`.
    Turn = "turn": "integer",
    /// The game's params, after any `--set`.
    Params = "params": "table<string, any>",
    /// The game's own facts, which are saved with it.
    Vars = "vars": "table<any, any>",
    /// Facts that outlast the game, such as high scores.
    Profile = "profile": "table<any, any>",
    /// The level's width in cells.
    Width = "width": "integer",
    /// The level's height in cells.
    Height = "height": "integer",
    /// The level's full id, such as "base:cave" or "base:cave#2".
    Level = "level": "string",
    /// The player, if the game has one.
    Player = "player": "Thing?",
});

fields!(MapField, MAP_FIELDS {
    /// The level's width in cells. `x` goes from 0 to one less than this.
    Width = "width": "integer",
    /// The level's height in cells.
    Height = "height": "integer",
    /// Which copy of the level it is: 3 for "town#3", and 1 for "town".
    Copy = "copy": "integer",
});
