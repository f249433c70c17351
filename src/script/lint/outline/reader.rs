//! Builds an outline, keeping track of which variable each name means.

mod visitor;

use std::ptr::from_ref;

use full_moon::ast::punctuated::Punctuated;
use full_moon::ast::*;
use full_moon::tokenizer::{TokenReference, TokenType};
use rustc_hash::FxHashMap;

use super::{Callee, Chain, ChainRoot, ChainStep, Identifier, Operand, Outline, Variable, VariableId};

#[derive(Default)]
pub struct OutlineReader {
    pub outline: Outline,
    /// What each name means, with the innermost last.
    meanings: FxHashMap<String, Vec<VariableId>>,
    /// The locals of each block that has not ended.
    blocks: Vec<Vec<VariableId>>,
    /// Locals whose scope has yet to begin: with a block, or after the statement that declares them.
    of_block: FxHashMap<*const Block, Vec<VariableId>>,
    of_statement: Vec<Vec<VariableId>>,
    /// The blocks of `repeat`s, whose locals last through the condition.
    repeated: Vec<*const Block>,
    names: FxHashMap<*const FunctionBody, Callee>,
    /// The name of each function that has not ended, with the innermost last.
    functions: Vec<Option<Callee>>,
    /// The types in the `---@param` comments since the last function.
    annotations: FxHashMap<String, String>,
}

fn word(token: &TokenReference) -> Identifier {
    let text = match token.token_type() {
        TokenType::StringLiteral { literal, .. } => literal.to_string(),
        _ => token.token().to_string(),
    };
    Identifier { text, offset: token.token().start_position().bytes() }
}

impl OutlineReader {
    fn declare(&mut self, name: &TokenReference, source: ChainRoot) -> VariableId {
        self.outline.variables.push(Variable { name: word(name).text, source, is_assigned: false });
        self.outline.variables.len() - 1
    }

    fn bind(&mut self, id: VariableId) {
        self.meanings.entry(self.outline.variables[id].name.clone()).or_default().push(id);
        self.blocks.last_mut().into_iter().for_each(|locals| locals.push(id));
    }

    fn end_block(&mut self) {
        for id in self.blocks.pop().unwrap_or_default() {
            self.meanings.get_mut(&self.outline.variables[id].name).and_then(Vec::pop);
        }
    }

    fn variable(&mut self, name: &TokenReference) -> VariableId {
        let text = word(name).text;
        self.meanings.get(&text).and_then(|ids| ids.last().copied()).unwrap_or_else(|| {
            let global = self.declare(name, ChainRoot::Global);
            self.meanings.insert(text, vec![global]);
            global
        })
    }

    fn read(&mut self, name: &TokenReference) -> VariableId {
        let id = self.variable(name);
        if let ChainRoot::Global = self.outline.variables[id].source {
            let Identifier { text, offset } = word(name);
            self.outline.globals.entry(text).or_insert(offset);
        }
        id
    }

    fn operand(&mut self, expression: &Expression) -> Operand {
        match expression {
            Expression::String(text) => {
                Some(word(text)).filter(|it| !it.text.contains('\\')).map_or(Operand::Literal, Operand::Text)
            }
            Expression::Number(_) | Expression::TableConstructor(_) | Expression::Function(_) => {
                Operand::Literal
            }
            Expression::Parentheses { expression, .. } | Expression::TypeAssertion { expression, .. } => {
                self.operand(expression)
            }
            // As in `me.hp or 0`.
            Expression::BinaryOperator { lhs, binop: BinOp::Or(_), .. } => match self.operand(lhs) {
                Operand::Field { name, .. } => Operand::Field { name, owner: None },
                _ => Operand::Other,
            },
            Expression::Var(var) => self.place(var),
            Expression::FunctionCall(call) => match (call.prefix(), call.suffixes().map(method).collect()) {
                (Prefix::Name(owner), Some(methods)) => Operand::Returned(self.variable(owner), methods),
                _ => Operand::Other,
            },
            _ => Operand::Other,
        }
    }

    fn place(&mut self, var: &Var) -> Operand {
        match var {
            Var::Name(name) => Operand::Variable(self.variable(name)),
            Var::Expression(var) => {
                match (var.prefix(), &var.suffixes().map(field).collect::<Vec<_>>()[..]) {
                    (Prefix::Name(owner), [Some(last)]) => {
                        Operand::Field { name: last.text.clone(), owner: Some(self.variable(owner)) }
                    }
                    (_, [.., Some(last)]) => Operand::Field { name: last.text.clone(), owner: None },
                    (_, [.., Some(list), None]) => Operand::Item(list.text.clone()),
                    _ => Operand::Other,
                }
            }
            _ => Operand::Other,
        }
    }

    fn field_name(&self, operand: &Operand) -> Option<String> {
        if let Operand::Field { name, .. } = self.outline.meaning(operand) {
            Some(name.clone())
        } else {
            None
        }
    }

    fn arguments(&mut self, arguments: &FunctionArgs) -> Vec<Operand> {
        match arguments {
            FunctionArgs::Parentheses { arguments, .. } => {
                arguments.iter().map(|it| self.operand(it)).collect()
            }
            FunctionArgs::String(text) => vec![Operand::Text(word(text))],
            _ => vec![Operand::Literal],
        }
    }

    fn chain<'a>(&mut self, prefix: &Prefix, suffixes: impl Iterator<Item = &'a Suffix>) {
        let variable = if let Prefix::Name(name) = prefix { Some(self.read(name)) } else { None };
        let mut callee = variable.map(Callee::Variable);
        let mut last_field = variable.and_then(|id| self.field_name(&Operand::Variable(id)));
        let mut steps = vec![];
        for suffix in suffixes {
            let step = match (field(suffix), suffix) {
                (Some(name), _) => ChainStep::Field(name),
                (_, Suffix::Call(Call::MethodCall(call))) => {
                    ChainStep::Method(word(call.name()), self.arguments(call.args()))
                }
                (_, Suffix::Call(Call::AnonymousCall(arguments))) => {
                    ChainStep::Call(self.arguments(arguments))
                }
                _ => ChainStep::Index,
            };
            match &step {
                ChainStep::Field(_) | ChainStep::Index => self.outline.tables.extend(last_field),
                ChainStep::Method(name, arguments) => self.call(Callee::Field(name.text.clone()), arguments),
                ChainStep::Call(arguments) => {
                    callee.into_iter().for_each(|callee| self.call(callee, arguments))
                }
            }
            last_field = if let ChainStep::Field(name) = &step { Some(name.text.clone()) } else { None };
            self.outline.fields.extend(last_field.clone());
            callee = last_field.clone().map(Callee::Field);
            steps.push(step);
        }
        self.outline.chains.extend(variable.map(|variable| Chain { variable, steps }));
    }

    fn call(&mut self, callee: Callee, arguments: &[Operand]) {
        let name = match &callee {
            &Callee::Variable(id) => &*self.outline.variables[id].name,
            Callee::Field(name) => name,
            Callee::Export => "",
        };
        if ["ipairs", "pairs", "unpack", "concat", "insert", "find"].contains(&name) {
            self.outline.tables.extend(arguments.first().and_then(|list| self.field_name(list)));
        }
        self.outline.calls.push((callee, arguments.to_vec()));
    }

    /// Takes note that a value goes by a name, in case it is a function.
    fn store(&mut self, name: Callee, value: &Expression) {
        match (value, self.operand(value)) {
            (Expression::Function(function), _) => _ = self.names.insert(from_ref(function.body()), name),
            (_, Operand::Text(text)) if matches!(&name, Callee::Field(key) if key == "sprite") => {
                self.outline.sprites.push(text)
            }
            (_, Operand::Variable(id)) => self.outline.stored.push((name, id)),
            _ => {}
        }
    }

    fn locals(&mut self, names: &Punctuated<TokenReference>, values: &Punctuated<Expression>) {
        let (mut values, mut locals) = (values.iter(), vec![]);
        for name in names {
            let value = values.next();
            let operand = value.map_or(Operand::Other, |value| self.operand(value));
            let id = self.declare(name, ChainRoot::Local(operand));
            value.into_iter().for_each(|value| self.store(Callee::Variable(id), value));
            locals.push(id);
        }
        self.of_statement.push(locals);
    }

    fn end_locals(&mut self) {
        self.of_statement.pop().into_iter().flatten().for_each(|id| self.bind(id));
    }

    fn local_function(&mut self, name: &TokenReference, body: &FunctionBody) {
        let id = self.declare(name, ChainRoot::Local(Operand::Literal));
        self.bind(id);
        self.names.insert(from_ref(body), Callee::Variable(id));
    }

    fn block_local(&mut self, block: &Block, name: &TokenReference, source: ChainRoot) {
        let id = self.declare(name, source);
        self.of_block.entry(from_ref(block)).or_default().push(id);
    }

    fn compared(&mut self, call: &Expression, text: &Expression) {
        if let (Expression::FunctionCall(call), Expression::String(text)) = (call, text)
            && let (Prefix::Name(owner), [Suffix::Call(Call::MethodCall(method))]) =
                (call.prefix(), &call.suffixes().collect::<Vec<_>>()[..])
        {
            let owner = self.variable(owner);
            self.outline.comparisons.push((owner, word(method.name()).text, word(text)));
        }
    }

    fn calculated(&mut self, operand: Operand) {
        self.outline.numbers.extend(self.field_name(&operand));
    }
}

/// The name in `:name()`.
fn method(suffix: &Suffix) -> Option<String> {
    if let Suffix::Call(Call::MethodCall(call)) = suffix { Some(word(call.name()).text) } else { None }
}

/// The name in `.name` or `["name"]`.
fn field(suffix: &Suffix) -> Option<Identifier> {
    match suffix {
        Suffix::Index(Index::Dot { name, .. }) => Some(word(name)),
        Suffix::Index(Index::Brackets { expression, .. }) => match &**expression {
            Expression::String(text) => Some(word(text)).filter(|it| !it.text.contains('\\')),
            _ => None,
        },
        _ => None,
    }
}
