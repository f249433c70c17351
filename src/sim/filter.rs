use crate::defs::Name;

/// Which things a search wants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    Any,
    Tag(Name),
    Enemy,
    Ally,
}
