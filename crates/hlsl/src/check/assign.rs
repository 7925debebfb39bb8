//! Assignments, and what may be assigned to.

use super::order::Evaluated;
use super::{Checked, Checker, Value};
use crate::codes;
use crate::ir::*;
use crate::syntax::ast;

impl<'a> Checker<'a> {
    /// The variable, or whatever else, that a chain of members, indices and swizzles starts from.
    pub(super) fn root(&self, mut id: ExprId) -> &ExprKind {
        while let ExprKind::Member { base, .. } | ExprKind::Index { base, .. } | ExprKind::Swizzle { base, .. } =
            self.body.expressions[id].kind
        {
            id = base;
        }
        &self.body.expressions[id].kind
    }

    /// Checks that `place` can be written, and records that it is. Returns whether it has a computed index.
    pub(super) fn note_write(&mut self, place: Value) -> Checked<bool> {
        let (mut id, mut is_computed) = (place.id, false);
        let fault = loop {
            let Expr { kind, ty, .. } = &self.body.expressions[id];
            match *kind {
                _ if matches!(ty, Type::Buffer(_)) && id != place.id => {
                    return Err(self.unsupported("a write to a buffer"));
                }
                ExprKind::Swizzle { base, ref components } => {
                    if id != place.id || (1..components.len()).any(|at| components[..at].contains(&components[at])) {
                        break "this swizzle cannot be assigned to";
                    }
                    id = base;
                }
                ExprKind::Member { base, .. } => id = base,
                ExprKind::Index { base, index } => {
                    is_computed |= self.body.expressions.value(index).is_none();
                    id = base;
                }
                ExprKind::Local(local) if self.body.known_locals.contains_key(&local) => {
                    break "a `const` cannot be assigned to";
                }
                ExprKind::Constant(_) => break "a `const` cannot be assigned to",
                ExprKind::Local(_) => return Ok(is_computed),
                ExprKind::Parameter(index) => {
                    self.body.writes_this |= self.body.has_this && index == 0;
                    return Ok(is_computed);
                }
                ExprKind::Global(global) => {
                    if self.module.globals[global].storage == Storage::Uniform {
                        self.make_writable(global);
                    }
                    self.body.has_effects = true;
                    return Ok(is_computed);
                }
                _ => break "this is no variable, so it cannot be assigned to",
            }
        };
        Err(self.error(codes::NOT_ASSIGNABLE, fault))
    }

    /// FXC lets a cast be assigned to, which writes to what was cast.
    pub(super) fn is_cast(&self, place: Value) -> bool {
        matches!(self.kind(place), ExprKind::Convert(_) | ExprKind::Construct(_))
    }

    pub(super) fn store(&mut self, place: Value, value: Value) -> Checked<()> {
        let value = self.convert(value, place.ty)?;
        match self.kind(place).clone() {
            ExprKind::Convert(inner) => self.store(self.value(inner), value),
            ExprKind::Construct(parts) => {
                let mut pieces = vec![self.hold(value)];
                parts.into_iter().try_for_each(|part| {
                    let part = self.value(part);
                    self.take(&mut pieces, part.ty).and_then(|piece| self.store(part, piece))
                })
            }
            _ => {
                self.note_write(place)?;
                self.emit(StatementKind::Store { place: place.id, value: value.id });
                Ok(())
            }
        }
    }

    /// Gives the place, which now holds the value.
    pub(super) fn assign(&mut self, op: Option<BinaryOp>, [target, value]: &'a [ast::Expr; 2]) -> Checked<Value> {
        let mut evaluated = Evaluated::default();
        self.evaluate_next(&mut evaluated, value)?;
        let place = self.expression(target)?;
        let mut value = self.settle(evaluated, |_| false)[0];
        if let Some(op) = op {
            value = self.binary(op, place, value)?;
        }
        if self.is_cast(place) {
            return self.store(place, value).map(|()| place);
        }
        let is_computed = self.within(target.span, |this| this.note_write(place))?;
        let value = self.convert(value, place.ty)?;
        let value = if is_computed { value.id } else { self.release(value) };
        self.emit(StatementKind::Store { place: place.id, value });
        Ok(place)
    }

    /// `++` or `--`.
    pub(super) fn step(&mut self, op: BinaryOp, target: &'a ast::Expr, gives_old_value: bool) -> Checked<Value> {
        let place = self.expression(target)?;
        let result = if gives_old_value { self.hold(place) } else { place };
        let one = self.literal(Literal::Int(1));
        let value = self.binary(op, place, one)?;
        self.store(place, value)?;
        Ok(result)
    }
}
