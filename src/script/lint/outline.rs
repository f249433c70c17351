//! What the checks need to know of a script, taken from its syntax tree.

mod reader;

use full_moon::LuaVersion;
use full_moon::visitors::Visitor;
use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use crate::script::raw::Bytecode;

/// The tree takes some hundreds of times the memory of its text.
pub const MAX_BYTES: usize = 1 << 20;
/// The parser recurses, and Luau lets a script nest 1,000 deep. Only the part that is used takes memory.
const STACK_BYTES: usize = 256 << 20;

/// The name that the function in `step("name", function ... end)` goes by. No field can have it.
pub const STEP: &str = "(step)";

/// A place in [`Outline::variables`].
pub type VariableId = usize;

#[derive(Default)]
pub struct Outline {
    pub variables: Vec<Variable>,
    /// Where each global is first read.
    pub globals: IndexMap<String, usize>,
    pub chains: Vec<Chain>,
    pub calls: Vec<(Callee, Vec<Operand>)>,
    /// The owner, the method and the string of each test such as `map:get(at) == "floor"`.
    pub comparisons: Vec<(VariableId, String, Identifier)>,
    /// Variables that are put under another name, as in `run = flee`.
    pub stored: Vec<(Callee, VariableId)>,
    /// Where each `while true` starts that calls a parameter `step`, and that nothing leaves.
    pub endless_routines: Vec<usize>,
    /// Where each `return` is that has only a string, with the name of its function.
    pub lone_strings: Vec<(Callee, usize)>,
    /// The string of each `sprite = "name"`.
    pub sprites: Vec<Identifier>,
    pub strings: FxHashSet<String>,
    /// The names of fields and of tables' keys.
    pub fields: FxHashSet<String>,
    /// The fields that are calculated with or ordered, and those that are looked into.
    pub numbers: FxHashSet<String>,
    pub tables: FxHashSet<String>,
}

pub struct Variable {
    pub name: String,
    pub source: ChainRoot,
    /// Whether it is given another value later.
    pub is_assigned: bool,
}

pub enum ChainRoot {
    Global,
    Local(Operand),
    Parameter { function: Option<Callee>, nth: usize, annotation: Option<String> },
}

/// The name that a function goes by.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Callee {
    Variable(VariableId),
    Field(String),
    /// It is what the file returns.
    Export,
}

/// An expression, as far as it is plain what it is.
#[derive(Clone)]
pub enum Operand {
    Text(Identifier),
    /// A table, a number or a function that is written out.
    Literal,
    Variable(VariableId),
    /// `x.name`. `owner` is `x`, if that is a variable.
    Field {
        name: String,
        owner: Option<VariableId>,
    },
    /// One of the values in the field of this name.
    Item(String),
    /// What `x:a():b()` gives: the variable, and the names of the methods.
    Returned(VariableId, Vec<String>),
    Other,
}

#[derive(Clone)]
pub struct Identifier {
    pub text: String,
    pub offset: usize,
}

/// A variable and what is done with it, as in `world.params.rate` or `me:see("wolf")`.
pub struct Chain {
    pub variable: VariableId,
    pub steps: Vec<ChainStep>,
}

pub enum ChainStep {
    Field(Identifier),
    Method(Identifier, Vec<Operand>),
    Call(Vec<Operand>),
    Index,
}

impl Outline {
    /// The outline of any text. There is none if it has a syntax error.
    pub fn of_any(text: &str) -> Option<Outline> {
        Bytecode::compile(text).ok().and_then(|_| Outline::of(text))
    }

    /// The text must be one that Luau has compiled, which bounds its depth.
    pub fn of(text: &str) -> Option<Outline> {
        let parse = || {
            let tree = full_moon::parse_fallible(text, LuaVersion::luau()).into_result().ok()?;
            let mut reader = reader::OutlineReader::default();
            reader.visit_ast(&tree);
            Some(reader.outline)
        };
        // A browser has no thread to give the parser its stack.
        if text.len() > MAX_BYTES || cfg!(target_family = "wasm") {
            return None;
        }
        std::thread::scope(|scope| {
            std::thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, parse)
                .ok()?
                .join()
                .ok()?
        })
    }

    /// What an operand is, looking through a local that only stands for something else.
    pub fn meaning<'a>(&'a self, operand: &'a Operand) -> &'a Operand {
        match operand {
            &Operand::Variable(id) => match &self.variables[id] {
                Variable { source: ChainRoot::Local(value), is_assigned: false, .. } => value,
                _ => operand,
            },
            _ => operand,
        }
    }
}
