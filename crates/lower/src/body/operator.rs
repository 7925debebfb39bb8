//! Unary and binary operators.

use naga::{BinaryOperator as Op, Expression, Handle, Statement, UnaryOperator};
use shaderport_hlsl::ir::{BinaryOp, ExprId, ExprKind, Literal, Numeric, Scalar, Shape, Type, UnaryOp};

use super::{Body, Value};
use crate::context::Result;
use crate::literal::{Literals, as_number};
use crate::types::{is_wgsl_matrix, vector};

impl Body<'_, '_> {
    pub(super) fn unary_value(&mut self, op: UnaryOp, operand: ExprId) -> Result<Value> {
        let (ty, value) = (self.numeric(operand)?, self.value(operand)?);
        Ok(self.by_rows(ty, [value], |body, [expr], width| {
            let op = match op {
                UnaryOp::Negate if ty.scalar == Scalar::Uint => {
                    let zero = body.filled(Literal::Uint(0), width);
                    return body.binary(Op::Subtract, zero, expr);
                }
                UnaryOp::Negate => UnaryOperator::Negate,
                UnaryOp::Not => UnaryOperator::LogicalNot,
                UnaryOp::Complement => UnaryOperator::BitwiseNot,
            };
            body.add(Expression::Unary { op, expr })
        }))
    }

    pub(super) fn binary_value(&mut self, op: BinaryOp, left: ExprId, right: ExprId, result: Numeric) -> Result<Value> {
        let ty = self.numeric(left)?;
        if is_wgsl_matrix(ty)
            && let Some(whole) = self.whole_matrix(op, left, right)?
        {
            return Ok(whole);
        }
        let left = self.value(left)?;
        let derivatives = self.derivatives;
        let constant = self.constant_value(right);
        let is_shift = matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight);
        let (right, right_scalar) = match constant {
            Some(counts) if is_shift => {
                let counts: Vec<_> = counts.iter().map(|&it| Literal::Uint(as_number(it) as i64 as u32 & 31)).collect();
                (self.literal(Scalar::Uint.with(ty.shape), &counts), Scalar::Uint)
            }
            _ => (self.value(right)?, ty.scalar),
        };
        // `&&` would take the right side's derivatives in some pixels only.
        let may_skip = self.derivatives == derivatives;
        let minds_zero = matches!(op, BinaryOp::Divide | BinaryOp::Remainder)
            && match constant {
                Some(divisors) => divisors.iter().any(|&divisor| as_number(divisor) == 0.0),
                // Direct3D defines the result for a `uint` alone.
                None => ty.scalar == Scalar::Uint || self.has_literal(right, |number| number == 0.0),
            };
        Ok(self.by_rows(result, [left, right], |body, [left, mut right], width| {
            let op = naga_operator(op, width == 1 && may_skip);
            if is_shift {
                right = body.convert(right, right_scalar, Scalar::Uint);
                if body.has_literal(right, |count| count > 31.0) {
                    let mask = body.filled(Literal::Uint(31), width);
                    right = body.binary(Op::And, right, mask);
                }
            } else if minds_zero && ty.scalar != Scalar::Float {
                return body.guarded_division(op, [left, right], vector(ty.scalar, width));
            } else if minds_zero && op == Op::Divide {
                return body.times_reciprocal(left, right, width);
            }
            body.binary(op, left, right)
        }))
    }

    /// The operations that WGSL has on matrices.
    fn whole_matrix(&mut self, op: BinaryOp, left: ExprId, right: ExprId) -> Result<Option<Value>> {
        let (op, left, right) = match (op, &self.expr(left).kind, &self.expr(right).kind) {
            (BinaryOp::Add | BinaryOp::Subtract, ..) => (op, self.value(left)?, self.value(right)?),
            (BinaryOp::Multiply, _, &ExprKind::Splat(factor)) => (op, self.value(left)?, self.value(factor)?),
            (BinaryOp::Multiply, &ExprKind::Splat(factor), _) => (op, self.value(factor)?, self.value(right)?),
            (BinaryOp::Multiply, _, ExprKind::Literal(all)) if all.iter().all(|it| *it == all[0]) => {
                (op, self.value(left)?, self.scalar(all[0]))
            }
            _ => return Ok(None),
        };
        Ok(Some(self.binary(naga_operator(op, false), left, right)))
    }

    /// Divides floats by a constant that may be zero, where some drivers give garbage and not an infinity.
    pub(super) fn times_reciprocal(&mut self, left: Value, right: Value, width: u8) -> Value {
        let (one, divisor) = (self.filled(Literal::Float(1.0), width), self.name(Some(&"divisor".into()), right));
        let reciprocal = self.binary(Op::Divide, one, divisor);
        self.binary(Op::Multiply, left, reciprocal)
    }

    /// Direct3D sets every bit where the divisor is zero. WGSL gives the dividend, or refuses a constant.
    fn guarded_division(&mut self, op: Op, operands: [Value; 2], ty: Numeric) -> Value {
        let function = match self.cx.divisions.get(&(op, ty)) {
            Some(&known) => known,
            None => Body::new(self.cx, self.frame.id, self.stage).division_function(op, ty),
        };
        let result = self.add(Expression::CallResult(function));
        self.push(Statement::Call { function, arguments: operands.into(), result: Some(result) });
        result
    }

    fn division_function(mut self, op: Op, ty: Numeric) -> Handle<naga::Function> {
        let handle = self.cx.numeric_type(ty).handle;
        let [dividend, divisor] = ["dividend", "divisor"].map(|name| self.argument(&name.into(), handle, None));
        let all_bits = if ty.scalar == Scalar::Int { Literal::Int(-1) } else { Literal::Uint(u32::MAX) };
        let (all_bits, zero) = (self.filled(all_bits, ty.shape.size()), self.zero(Type::Numeric(ty)));
        let (usual, is_zero) = (self.binary(op, dividend, divisor), self.binary(Op::Equal, divisor, zero));
        let value = Some(self.select(is_zero, all_bits, usual));
        self.push(Statement::Return { value });

        let verb = if op == Op::Divide { "divide" } else { "remainder" };
        let name = format!("{verb}_{}", self.cx.source.types.spell(Type::Numeric(ty)));
        let function = naga::Function {
            name: Some(self.cx.names.module_item(&name.into()).placeholder()),
            result: Some(naga::FunctionResult { ty: handle, binding: None }),
            body: self.block,
            ..self.function
        };
        let function = self.cx.module.functions.append(function, self.naga_span);
        self.cx.divisions.insert((op, ty), function);
        function
    }

    /// The opposite of a scalar condition, written without `!` where that is exact.
    pub(super) fn negation(&mut self, condition: ExprId) -> Result<Value> {
        let result = Numeric { scalar: Scalar::Bool, shape: Shape::Scalar };
        let opposite = match self.expr(condition).kind {
            ExprKind::Unary(UnaryOp::Not, operand) => return self.value(operand),
            ExprKind::Binary(op, left, right) => match op {
                BinaryOp::Equal => Some(BinaryOp::NotEqual),
                BinaryOp::NotEqual => Some(BinaryOp::Equal),
                _ if !matches!(self.expr(left).ty, Type::INT | Type::UINT) => None,
                BinaryOp::Less => Some(BinaryOp::GreaterEqual),
                BinaryOp::LessEqual => Some(BinaryOp::Greater),
                BinaryOp::Greater => Some(BinaryOp::LessEqual),
                BinaryOp::GreaterEqual => Some(BinaryOp::Less),
                _ => None,
            }
            .map(|op| (op, left, right)),
            _ => None,
        };
        match opposite {
            Some((op, left, right)) => self.binary_value(op, left, right, result),
            None => self.unary_value(UnaryOp::Not, condition),
        }
    }
}

fn naga_operator(op: BinaryOp, short_circuits: bool) -> Op {
    match op {
        BinaryOp::Add => Op::Add,
        BinaryOp::Subtract => Op::Subtract,
        BinaryOp::Multiply => Op::Multiply,
        BinaryOp::Divide => Op::Divide,
        BinaryOp::Remainder => Op::Modulo,
        BinaryOp::Less => Op::Less,
        BinaryOp::LessEqual => Op::LessEqual,
        BinaryOp::Greater => Op::Greater,
        BinaryOp::GreaterEqual => Op::GreaterEqual,
        BinaryOp::Equal => Op::Equal,
        BinaryOp::NotEqual => Op::NotEqual,
        BinaryOp::And if short_circuits => Op::LogicalAnd,
        BinaryOp::Or if short_circuits => Op::LogicalOr,
        BinaryOp::And | BinaryOp::BitAnd => Op::And,
        BinaryOp::Or | BinaryOp::BitOr => Op::InclusiveOr,
        BinaryOp::BitXor => Op::ExclusiveOr,
        BinaryOp::ShiftLeft => Op::ShiftLeft,
        BinaryOp::ShiftRight => Op::ShiftRight,
    }
}
