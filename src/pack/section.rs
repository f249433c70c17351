//! The sorts of definition, each of which has a key at the top of a content file.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Section {
    Sheets,
    Tiles,
    Actors,
    Items,
    Vaults,
    SpawnTables,
    Levels,
    Games,
}

impl Section {
    pub const ALL: [Section; 8] = [
        Section::Sheets,
        Section::Tiles,
        Section::Actors,
        Section::Items,
        Section::Vaults,
        Section::SpawnTables,
        Section::Levels,
        Section::Games,
    ];

    pub fn key(self) -> &'static str {
        match self {
            Section::Sheets => "sheets",
            Section::Tiles => "tiles",
            Section::Actors => "actors",
            Section::Items => "items",
            Section::Vaults => "vaults",
            Section::SpawnTables => "spawn_tables",
            Section::Levels => "levels",
            Section::Games => "games",
        }
    }

    /// What one definition of it is called.
    pub fn noun(self) -> &'static str {
        if self == Section::SpawnTables { "spawn table" } else { self.key().trim_end_matches('s') }
    }
}
