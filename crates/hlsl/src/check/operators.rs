//! Unary and binary operators and `?:`, with the common type of their operands.

use super::convert::is_line;
use super::{Checked, Checker, Value, Values};
use crate::codes;
use crate::ir::*;
use crate::type_names::Flavor;

fn common_shape(a: Shape, b: Shape) -> Option<Shape> {
    match (a, b) {
        (_, Shape::Scalar) => Some(a),
        _ if a.size() == 1 => Some(b),
        _ if b.size() == 1 => Some(a),
        (Shape::Matrix { rows, columns }, Shape::Matrix { rows: other_rows, columns: other_columns }) => {
            Some(Shape::Matrix { rows: rows.min(other_rows), columns: columns.min(other_columns) })
        }
        _ => (a.size() == b.size() || is_line(a) && is_line(b)).then_some(if a.size() <= b.size() { a } else { b }),
    }
}

/// The flavor of an operation on `scalar`s: that of its most precise operand of this kind, with literals least.
pub fn common_flavor(operands: &[Value], scalar: Scalar) -> Flavor {
    let is_of_kind = |operand: &&Value| operand.ty.numeric().is_some_and(|numeric| numeric.scalar == scalar);
    let has = |flavor| operands.iter().filter(is_of_kind).any(|operand| operand.flavor == flavor);
    let is_literal = operands.iter().all(|operand| operand.flavor == Flavor::Literal);
    let found = [Flavor::Double, Flavor::Plain, Flavor::Half].into_iter().find(|&flavor| has(flavor));
    found.unwrap_or(if is_literal { Flavor::Literal } else { Flavor::Plain })
}

impl Checker<'_> {
    pub(super) fn numeric(&mut self, value: Value) -> Checked<Numeric> {
        value.ty.numeric().ok_or_else(|| {
            self.error(
                codes::TYPE_MISMATCH,
                format!("expected a number, a vector or a matrix, found `{}`", self.spell(value.ty)),
            )
        })
    }

    /// The type that operands meet in, with components of at least the kind `least`.
    pub(super) fn common_type(&mut self, operands: &[Value], least: Scalar) -> Checked<Numeric> {
        let mut common = Numeric { scalar: least, shape: Shape::Scalar };
        for &operand in operands {
            let Numeric { scalar, shape } = self.numeric(operand)?;
            let shape =
                common_shape(common.shape, shape).ok_or_else(|| self.mismatch(operand.ty, Type::Numeric(common)))?;
            common = Numeric { scalar: common.scalar.max(scalar), shape };
        }
        Ok(common)
    }

    /// The operands converted to `common`, all with the flavor that a result has.
    pub(super) fn unify(&mut self, operands: &[Value], common: Numeric) -> Checked<Values> {
        let flavor = common_flavor(operands, common.scalar);
        operands.iter().map(|&operand| Ok(self.cast(operand, Type::Numeric(common))?.flavored(flavor))).collect()
    }

    fn require_integers(&mut self, numeric: Numeric) -> Checked<()> {
        if numeric.scalar == Scalar::Float {
            return Err(self.error(codes::TYPE_MISMATCH, "bit operators need `int` or `uint` operands"));
        }
        Ok(())
    }

    pub(super) fn unary(&mut self, op: UnaryOp, operand: Value) -> Checked<Value> {
        let numeric = self.numeric(operand)?;
        if op == UnaryOp::Complement {
            self.require_integers(numeric)?;
        }
        let operand =
            self.with_scalar(operand, if op == UnaryOp::Not { Scalar::Bool } else { numeric.scalar.max(Scalar::Int) });
        Ok(self.add(ExprKind::Unary(op, operand.id), operand.ty).flavored(operand.flavor))
    }

    pub(super) fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Checked<Value> {
        use BinaryOp::*;
        let least = if matches!(op, Equal | NotEqual) { Scalar::Bool } else { Scalar::Int };
        let mut common = self.common_type(&[left, right], least)?;
        if matches!(op, BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight) {
            self.require_integers(common)?;
        }
        match op {
            And | Or => common.scalar = Scalar::Bool,
            ShiftLeft | ShiftRight => common.scalar = self.numeric(left)?.scalar.max(Scalar::Int),
            _ => {}
        }
        let operands = self.unify(&[left, right], common)?;
        let (left, right) = (operands[0], operands[1]);
        if matches!(op, And | Or) {
            // Conditions on keywords and constants then leave no dead code.
            for (known, other) in [(left, right), (right, left)] {
                if let Some(&[Literal::Bool(value)]) = self.constant(known).map(|known| &**known) {
                    return Ok(if value == (op == Or) { known } else { other });
                }
            }
        }
        let kind = ExprKind::Binary(op, left.id, right.id);
        Ok(match op {
            Less | LessEqual | Greater | GreaterEqual | Equal | NotEqual => {
                self.add(kind, Scalar::Bool.with(common.shape))
            }
            _ => self.add(kind, left.ty).flavored(left.flavor),
        })
    }

    /// `left op right`, where `right` is a number.
    pub(super) fn binary_with(&mut self, op: BinaryOp, left: Value, right: Literal) -> Checked<Value> {
        let right = self.literal(right).flavored(Flavor::Literal);
        self.binary(op, left, right)
    }

    pub(super) fn select(&mut self, condition: Value, mut accept: Value, mut reject: Value) -> Checked<Value> {
        let asked = self.numeric(condition)?.shape;
        let mut shape = Shape::Scalar;
        if accept.ty.numeric().is_some() {
            let mut common = self.common_type(&[accept, reject], Scalar::Bool)?;
            if asked.size() > 1 {
                shape = common_shape(common.shape, asked).ok_or_else(|| self.mismatch(condition.ty, accept.ty))?;
                common.shape = shape;
            }
            let arms = self.unify(&[accept, reject], common)?;
            (accept, reject) = (arms[0], arms[1]);
        } else {
            reject = self.convert(reject, accept.ty)?;
        }
        let condition = self.cast(condition, Scalar::Bool.with(shape))?;
        Ok(match self.constant(condition).map(|known| &**known) {
            Some([Literal::Bool(true)]) => accept,
            Some([Literal::Bool(false)]) => reject,
            _ => {
                let kind = ExprKind::Select { condition: condition.id, accept: accept.id, reject: reject.id };
                self.add(kind, accept.ty).flavored(accept.flavor)
            }
        })
    }
}
