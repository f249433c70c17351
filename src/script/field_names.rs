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
    /// A number that identifies it. Ids start at 1, and are never reused.
    Id = "id": "integer",
    /// The full id of its definition, such as "base:wolf".
    Kind = "kind": "string",
    /// The name that players see. Rules may write it. For a removed thing that has been forgotten, it is "something".
    Name = "name": "string",
    /// The text that the player reads when looking at it. Rules may write it.
    Description = "description": "string?",
    /// Its position. A carried item has its holder's position. A brain that does not sense the thing reads nil.
    Pos = "pos": "Pos",
    /// The direction that it faces. Only `act.face` and rules change it.
    Facing = "facing": "Pos",
    /// The name of its team. Rules may write it.
    Team = "team": "string?",
    /// False after it has been removed.
    Exists = "exists": "boolean",
    /// The thing that carries it, or nil.
    Holder = "holder": "Thing?",
    /// The reason why its last action was refused, or nil.
    Refusal = "refusal": "string?",
    /// The names of the options that its brain last chose, from the outermost to the innermost, such as "hunt/bite".
    Choice = "choice": "string?",
    /// The character that shows it on screen. Rules may write it.
    Glyph = "glyph": "string?",
    /// Its colour, as a name or "#rrggbb". Rules may write it.
    Color = "color": "string?",
    /// Its [sprite](art.md), such as "base:tiles#3". Rules may write it.
    Sprite = "sprite": "string?",
    /// The energy that it gains in each turn. Rules may write it.
    Speed = "speed": "integer?",
    /// How far it sees: a radius in cells, or "all". Rules may write it.
    Sight = "sight": "integer|\"all\"|nil",
    /// The full id of its brain. Rules may write it.
    Brain = "brain": "string?",
    /// The number of the current turn.
    Turn = "turn": "integer",
    /// The game's params.
    Params = "params": "table<string, any>",
    /// Its team's memory.
    Shared = "shared": "Memory",
});

fields!(WorldField, WORLD_FIELDS {
    /// The number of the current turn. It is 0 during `on_start`.
    Turn = "turn": "integer",
    /// The game's params, including any changes made with `--set`.
    Params = "params": "table<string, any>",
    /// The game's own variables. They hold facts, and are saved with the game.
    Vars = "vars": "table<any, any>",
    /// Facts that are kept from one game to the next, such as high scores.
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
    /// The level's width in cells. `x` goes from 0 to `width - 1`.
    Width = "width": "integer",
    /// The level's height in cells.
    Height = "height": "integer",
    /// Which copy of the level this is: 3 for "town#3", and 1 for "town".
    Copy = "copy": "integer",
});
