//! What each part of the syntax adds to an outline.

use std::ptr::from_ref;

use full_moon::ast::luau::{ConstAssignment, ConstFunction};
use full_moon::ast::*;
use full_moon::tokenizer::{Token, TokenType};
use full_moon::visitors::{Visit, Visitor};

use super::{Callee, ChainRoot, Operand, OutlineReader, word};
use crate::script::lint::outline::STEP;

/// What a loop does itself, apart from the functions that are written in it.
#[derive(Default)]
struct LoopBody {
    depth: u32,
    has_step: bool,
    has_exit: bool,
}

impl Visitor for LoopBody {
    fn visit_function_body(&mut self, _: &FunctionBody) {
        self.depth += 1;
    }

    fn visit_function_body_end(&mut self, _: &FunctionBody) {
        self.depth -= 1;
    }

    fn visit_last_stmt(&mut self, statement: &LastStmt) {
        self.has_exit |= self.depth == 0 && matches!(statement, LastStmt::Break(_) | LastStmt::Return(_));
    }

    fn visit_function_call(&mut self, call: &FunctionCall) {
        self.has_step |=
            self.depth == 0 && matches!(call.prefix(), Prefix::Name(name) if word(name).text == "step");
    }
}

fn is_string(expression: &Expression) -> bool {
    use Expression::{BinaryOperator, InterpolatedString};
    matches!(
        expression,
        Expression::String(_) | InterpolatedString(_) | BinaryOperator { binop: BinOp::TwoDots(_), .. }
    )
}

impl Visitor for OutlineReader {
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

    fn visit_while(&mut self, statement: &While) {
        let step = self.meanings.get("step").and_then(|ids| ids.last());
        let has_step =
            step.is_some_and(|&id| matches!(self.outline.variables[id].source, ChainRoot::Parameter { .. }));
        if has_step && matches!(statement.condition(), Expression::Symbol(it) if word(it).text == "true") {
            let mut body = LoopBody::default();
            statement.block().visit(&mut body);
            self.outline
                .endless_routines
                .extend((body.has_step && !body.has_exit).then(|| word(statement.while_token()).offset));
        }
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
        self.block_local(statement.block(), statement.index_variable(), ChainRoot::Local(Operand::Literal));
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
            self.block_local(statement.block(), name, ChainRoot::Local(item.clone()));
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
                ChainRoot::Parameter { function: function.clone(), nth, annotation },
            );
        }
        self.functions.push(function);
    }

    fn visit_function_body_end(&mut self, _: &FunctionBody) {
        self.functions.pop();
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
        if let Some(Some(function)) = self.functions.last()
            && statement.returns().len() == 1
            && statement.returns().iter().all(is_string)
        {
            self.outline.lone_strings.push((function.clone(), word(statement.token()).offset));
        }
        if let Some(value) = statement.returns().iter().next().filter(|_| self.blocks.len() == 1) {
            self.store(Callee::Export, value);
        }
    }

    fn visit_expression(&mut self, expression: &Expression) {
        use BinOp::{And, Or, TildeEqual, TwoDots, TwoEqual};
        match expression {
            Expression::Var(Var::Name(name)) => _ = self.read(name),
            Expression::BinaryOperator { lhs, binop: TwoEqual(_) | TildeEqual(_), rhs } => {
                self.compared(lhs, rhs);
                self.compared(rhs, lhs);
            }
            Expression::BinaryOperator { binop: And(_) | Or(_) | TwoDots(_), .. } => {}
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
        let arguments = match (call.prefix(), call.suffixes().next()) {
            (Prefix::Name(name), Some(Suffix::Call(Call::AnonymousCall(all))))
                if word(name).text == "step" =>
            {
                Some(&**all)
            }
            (_, Some(Suffix::Call(Call::MethodCall(it)))) if word(it.name()).text == "trace" => {
                Some(it.args())
            }
            _ => None,
        };
        if let Some(FunctionArgs::Parentheses { arguments, .. }) = arguments
            && let Some(function) = arguments.iter().nth(1)
        {
            self.store(Callee::Field(STEP.into()), function);
        }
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
