use crate::defs::Id;
use crate::script::raw::StackValue;
use crate::sim::Store;

/// What scripts hold in place of the engine's objects. Tokens compare by value and cost no allocation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Thing(Id),
    /// A thing's `shared`.
    Team(Id),
    World,
    Vars(Store),
    /// A place among the actions made during this call.
    Action(u32),
    Node(u32),
    /// The level that a generator is drawing.
    Map,
    Ui,
    /// A place among the fields made during a call, and which call that was.
    Field(u32, u16),
}

impl Token {
    /// No address has this bit, so no token is taken for a string.
    const MARK: u64 = 1 << 63;
    /// The kinds from this one on are the eras of fields.
    const FIELDS: u64 = 1 << 16;

    /// The payload goes in the low half, which is all that Luau hashes.
    #[inline]
    pub fn bits(self) -> u64 {
        let (kind, payload) = match self {
            Token::Thing(id) => (0, id),
            Token::Team(id) => (1, id),
            Token::World => (2, 0),
            Token::Vars(store) => (3, store as u32),
            Token::Action(index) => (4, index),
            Token::Node(index) => (5, index),
            Token::Map => (8, 0),
            Token::Ui => (7, 0),
            Token::Field(index, era) => (Token::FIELDS + u64::from(era), index),
        };
        Token::MARK | kind << 32 | u64::from(payload)
    }

    #[inline(always)]
    pub fn from_bits(bits: u64) -> Option<Token> {
        let payload = Token::payload(bits);
        Some(match (bits ^ Token::MARK) >> 32 {
            0 => Token::Thing(payload),
            1 => Token::Team(payload),
            2 => Token::World,
            3 => Token::Vars(if payload == Store::Vars as u32 { Store::Vars } else { Store::Profile }),
            4 => Token::Action(payload),
            5 => Token::Node(payload),
            8 => Token::Map,
            7 => Token::Ui,
            kind if kind >> 16 == 1 => Token::Field(payload, kind as u16),
            _ => return None,
        })
    }

    /// The id of a handle, or the number of a node.
    #[inline(always)]
    pub fn payload(bits: u64) -> u32 {
        bits as u32
    }

    /// The id of a handle. That is quicker to tell than any token.
    #[inline(always)]
    pub fn thing_of(bits: u64) -> Option<Id> {
        (bits >> 32 == Token::Thing(0).bits() >> 32).then_some(Token::payload(bits))
    }

    pub fn describe(self) -> &'static str {
        match self {
            Token::Thing(_) => "a handle",
            Token::Team(_) => "a team's memory",
            Token::World => "the world",
            Token::Vars(store) => store.describe(),
            Token::Action(_) => "an action",
            Token::Node(_) => "a node",
            Token::Map => "the map",
            Token::Ui => "`ui`",
            Token::Field(..) => "a field",
        }
    }

    #[inline]
    pub fn of(value: StackValue) -> Option<Token> {
        if let StackValue::Token(bits) = value { Token::from_bits(bits) } else { None }
    }
}
