//! Walks a syntax tree, keeping track of which variable each name means.

use std::ptr::from_ref;

use full_moon::ast::luau::{ConstAssignment, ConstFunction};
use full_moon::ast::punctuated::Punctuated;
use full_moon::ast::*;
use full_moon::tokenizer::{Token, TokenReference, TokenType};
use full_moon::visitors::Visitor;
use rustc_hash::FxHashMap;

use super::{Callee, Chain, Operand, Outline, Source, Step, Variable, VariableId, Word};

#[derive(Default)]
pub struct Reader {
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
    /// The types in the `---@param` comments since the last function.
    annotations: FxHashMap<String, String>,
}

fn word(token: &TokenReference) -> Word {
    let text = match token.token_type() {
        TokenType::StringLiteral { literal, .. } => literal.to_string(),
        _ => token.token().to_string(),
    };
    Word { text, offset: token.token().start_position().bytes() }
}

impl Reader {
    fn declare(&mut self, name: &TokenReference, source: Source) -> VariableId {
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
            let global = self.declare(name, Source::Global);
            self.meanings.insert(text, vec![global]);
            global
        })
    }

    fn read(&mut self, name: &TokenReference) -> VariableId {
        let id = self.variable(name);
        if let Source::Global = self.outline.variables[id].source {
            let Word { text, offset } = word(name);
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
                (Some(name), _) => Step::Field(name),
                (_, Suffix::Call(Call::MethodCall(call))) => {
                    Step::Method(word(call.name()), self.arguments(call.args()))
                }
                (_, Suffix::Call(Call::AnonymousCall(arguments))) => Step::Call(self.arguments(arguments)),
                _ => Step::Index,
            };
            match &step {
                Step::Field(_) | Step::Index => self.outline.tables.extend(last_field),
                Step::Method(name, arguments) => self.call(Callee::Field(name.text.clone()), arguments),
                Step::Call(arguments) => callee.into_iter().for_each(|callee| self.call(callee, arguments)),
            }
            last_field = if let Step::Field(name) = &step { Some(name.text.clone()) } else { None };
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
            (_, Operand::Variable(id)) => self.outline.stored.push((name, id)),
            _ => {}
        }
    }

    fn locals(&mut self, names: &Punctuated<TokenReference>, values: &Punctuated<Expression>) {
        let (mut values, mut locals) = (values.iter(), vec![]);
        for name in names {
            let value = values.next();
            let operand = value.map_or(Operand::Other, |value| self.operand(value));
            let id = self.declare(name, Source::Local(operand));
            value.into_iter().for_each(|value| self.store(Callee::Variable(id), value));
            locals.push(id);
        }
        self.of_statement.push(locals);
    }

    fn end_locals(&mut self) {
        self.of_statement.pop().into_iter().flatten().for_each(|id| self.bind(id));
    }

    fn local_function(&mut self, name: &TokenReference, body: &FunctionBody) {
        let id = self.declare(name, Source::Local(Operand::Literal));
        self.bind(id);
        self.names.insert(from_ref(body), Callee::Variable(id));
    }

    fn block_local(&mut self, block: &Block, name: &TokenReference, source: Source) {
        let id = self.declare(name, source);
        self.of_block.entry(from_ref(block)).or_default().push(id);
    }

    fn calculated(&mut self, operand: Operand) {
        self.outline.numbers.extend(self.field_name(&operand));
    }
}

/// The name in `.name` or `["name"]`.
fn field(suffix: &Suffix) -> Option<Word> {
    match suffix {
        Suffix::Index(Index::Dot { name, .. }) => Some(word(name)),
        Suffix::Index(Index::Brackets { expression, .. }) => match &**expression {
            Expression::String(text) => Some(word(text)).filter(|it| !it.text.contains('\\')),
            _ => None,
        },
        _ => None,
    }
}

impl Visitor for Reader {
    fn visit_block(&mut self, block: &Block) {
        self.blocks.push(vec![]);
        self.of_block.remove(&from_ref(block)).into_iter().flatten().for_each(|id| self.bind(id));
    }

    fn visit_block_end(&mut self, block: &Block) {
        if self.repeated.last() != Some(&from_ref(block)) {
            self.end_block();
        }
    }

    fn visit_repeat(&mut self, repeat: &Repeat) {
        self.repeated.push(from_ref(repeat.block()));
    }

    fn visit_repeat_end(&mut self, _: &Repeat) {
        self.repeated.pop();
        self.end_block();
    }

    fn visit_local_assignment(&mut self, statement: &LocalAssignment) {
        self.locals(statement.names(), statement.expressions());
    }

    fn visit_local_assignment_end(&mut self, _: &LocalAssignment) {
        self.end_locals();
    }

    fn visit_const_assignment(&mut self, statement: &ConstAssignment) {
        self.locals(statement.names(), statement.expressions());
    }

    fn visit_const_assignment_end(&mut self, _: &ConstAssignment) {
        self.end_locals();
    }

    fn visit_local_function(&mut self, function: &LocalFunction) {
        self.local_function(function.name(), function.body());
    }

    fn visit_const_function(&mut self, function: &ConstFunction) {
        self.local_function(function.name(), function.body());
    }

    fn visit_numeric_for(&mut self, statement: &NumericFor) {
        self.block_local(statement.block(), statement.index_variable(), Source::Local(Operand::Literal));
    }

    fn visit_generic_for(&mut self, statement: &GenericFor) {
        let mut item = Operand::Other;
        if let Some(Expression::FunctionCall(call)) = statement.expressions().iter().next()
            && let Some(Suffix::Call(Call::AnonymousCall(arguments))) = call.suffixes().next()
            && let Some(list) = self.arguments(arguments).first().and_then(|list| self.field_name(list))
        {
            item = Operand::Item(list);
        }
        for name in statement.names() {
            self.block_local(statement.block(), name, Source::Local(item.clone()));
        }
    }

    fn visit_function_declaration(&mut self, function: &FunctionDeclaration) {
        let path: Vec<_> = function.name().names().iter().chain(function.name().method_name()).collect();
        let name = match path[..] {
            [only] => Callee::Variable(self.variable(only)),
            _ => Callee::Field(path.last().map(|last| word(last).text).unwrap_or_default()),
        };
        self.names.insert(from_ref(function.body()), name);
    }

    fn visit_function_body(&mut self, body: &FunctionBody) {
        let (function, mut annotations) =
            (self.names.remove(&from_ref(body)), std::mem::take(&mut self.annotations));
        for (nth, (parameter, written)) in body.parameters().iter().zip(body.type_specifiers()).enumerate() {
            let Parameter::Name(name) = parameter else { continue };
            let written = written.map(|it| it.type_info().to_string().trim().into());
            let annotation = written.or(annotations.remove(&word(name).text));
            self.block_local(
                body.block(),
                name,
                Source::Parameter { function: function.clone(), nth, annotation },
            );
        }
    }

    fn visit_assignment(&mut self, statement: &Assignment) {
        let mut values = statement.expressions().iter();
        for var in statement.variables() {
            let name = match self.place(var) {
                Operand::Variable(id) => {
                    self.outline.variables[id].is_assigned = true;
                    Some(Callee::Variable(id))
                }
                Operand::Field { name, .. } => Some(Callee::Field(name)),
                _ => None,
            };
            name.zip(values.next()).into_iter().for_each(|(name, value)| self.store(name, value));
        }
    }

    fn visit_compound_assignment(&mut self, statement: &CompoundAssignment) {
        if !matches!(statement.compound_operator(), CompoundOp::TwoDotsEqual(_)) {
            let operands = [self.place(statement.lhs()), self.operand(statement.rhs())];
            operands.into_iter().for_each(|operand| self.calculated(operand));
        }
    }

    fn visit_field(&mut self, field: &Field) {
        if let Field::NameKey { key, value, .. } = field {
            self.outline.fields.insert(word(key).text);
            self.store(Callee::Field(word(key).text), value);
        }
    }

    fn visit_return(&mut self, statement: &Return) {
        if let Some(value) = statement.returns().iter().next().filter(|_| self.blocks.len() == 1) {
            self.store(Callee::Export, value);
        }
    }

    fn visit_expression(&mut self, expression: &Expression) {
        use BinOp::{And, Or, TildeEqual, TwoDots, TwoEqual};
        match expression {
            Expression::Var(Var::Name(name)) => _ = self.read(name),
            Expression::BinaryOperator {
                binop: And(_) | Or(_) | TwoEqual(_) | TildeEqual(_) | TwoDots(_),
                ..
            } => {}
            Expression::BinaryOperator { lhs, rhs, .. } => [self.operand(lhs), self.operand(rhs)]
                .into_iter()
                .for_each(|operand| self.calculated(operand)),
            Expression::UnaryOperator { unop: UnOp::Hash(_), expression } => {
                let list = self.operand(expression);
                self.outline.tables.extend(self.field_name(&list));
            }
            _ => {}
        }
    }

    fn visit_function_call(&mut self, call: &FunctionCall) {
        self.chain(call.prefix(), call.suffixes());
    }

    fn visit_var_expression(&mut self, var: &VarExpression) {
        self.chain(var.prefix(), var.suffixes());
    }

    fn visit_string_literal(&mut self, token: &Token) {
        if let TokenType::StringLiteral { literal, .. } = token.token_type() {
            self.outline.strings.insert(literal.to_string());
        }
    }

    fn visit_single_line_comment(&mut self, token: &Token) {
        if let ["---@param", name, kind, ..] = token.to_string().split_whitespace().collect::<Vec<_>>()[..] {
            self.annotations.insert(name.trim_end_matches('?').into(), kind.into());
        }
    }
}
