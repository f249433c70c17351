//! Reading fields, and making them within their limits.

use std::rc::Rc;

use super::{Push, Token};
use crate::diagnostic::Diagnostic;
use crate::grid::{Pos, ScalarField, Size};
use crate::script::Result;
use crate::script::held_fields::{HeldField, LEAST_FIELD_CELLS, MAX_FIELD_CELLS};
use crate::script::raw::{Call, Index, StackValue};

/// How many of the level's cells one step pays for, by the sort of work.
#[derive(Clone, Copy)]
pub enum FieldWork {
    Arithmetic = 32,
    Diffusion = 16,
    Search = 4,
    Power = 2,
}

impl Push for HeldField {
    fn push_to(self, call: &Call) {
        let (index, era) = call.host.fields.add(self);
        Token::Field(index, era).push_to(call);
    }
}

impl Call<'_> {
    #[inline]
    pub fn is_field(&self, at: Index) -> bool {
        matches!(self.token(at), Some(Token::Field(..)))
    }

    #[inline]
    pub fn with_field<T>(&self, at: Index, look: impl FnOnce(&HeldField) -> T) -> Result<T> {
        let Some(Token::Field(index, era)) = self.token(at) else { return Err(self.not_a_field(at)) };
        self.host.fields.with(index, era, look).ok_or_else(|| {
            Diagnostic::new("this field is from an earlier call, and a field lasts for only one")
                .help("make it again, or keep it as an amount with `world:set_field`")
        })
    }

    #[cold]
    fn not_a_field(&self, at: Index) -> Diagnostic {
        self.expected("a field", at).help("make one with `distances` or `field`")
    }

    pub fn field(&self, at: Index) -> Result<HeldField> {
        self.with_field(at, HeldField::clone)
    }

    /// Pays for going through the level's cells so many times, before that is done. Gives the level's size.
    pub fn charge_cells(&self, work: FieldWork, times: usize) -> Result<Size> {
        let size = self.playing()?.world().size();
        self.charge(times.saturating_mul(4 + size.area() / work as usize)).map(|()| size)
    }

    /// The same, for work that makes one more field.
    pub fn reserve_field(&self, work: FieldWork, times: usize) -> Result<Size> {
        let size = self.charge_cells(work, times)?;
        let most = MAX_FIELD_CELLS / size.area().max(LEAST_FIELD_CELLS);
        if self.host.fields.count() < most {
            return Ok(size);
        }
        let problem = format!("past the limit of {most} fields in one call, on a level of this size");
        let fix =
            "each operation makes a field: spread the work over several turns, or give `diffuse` a count";
        Err(Diagnostic::new(problem).help(fix).limit())
    }

    /// A field, or one made from an amount's name, a number or `{ [cell] = n }`.
    pub fn field_values(&self, at: Index) -> Result<Rc<ScalarField>> {
        if self.is_field(at) {
            return self.with_field(at, |field| field.values.clone());
        }
        let size = self.reserve_field(FieldWork::Arithmetic, 1)?;
        Ok(Rc::new(match self.get(at) {
            StackValue::Text(_) => match self.playing()?.world().amounts(&self.word(at)?) {
                Some(amounts) => ScalarField::new(size, amounts.iter().copied()),
                None => ScalarField::sparse(size, 0.0, &[]),
            },
            StackValue::Number(_) => ScalarField::sparse(size, self.number(at)?, &[]),
            StackValue::Table => {
                let mut cells = vec![];
                self.each_entry(self.table(at)?, |cell, value| {
                    self.numbered_cell(cell, value).map(|found| cells.extend(found))
                })?;
                ScalarField::sparse(size, 0.0, &cells)
            }
            _ => return Err(self.expected("a field, an amount's name, a number or `{ [cell] = n }`", at)),
        }))
    }

    /// One entry of `{ [cell] = n }`, unless its key is a handle that is nowhere.
    pub fn numbered_cell(&self, cell: Index, value: Index) -> Result<Option<(Pos, f64)>> {
        self.host.guard.spend(1);
        let at = self.target(cell).map_err(|problem| problem.within("a key of `{ [cell] = n }`"))?;
        let number = self.number(value).map_err(|problem| problem.within("a value of `{ [cell] = n }`"))?;
        Ok(at.map(|at| (at, number)))
    }
}
