//! `mul`, `transpose` and `determinant`. What WGSL has no matrix for is spelled out.

use smallvec::SmallVec;

use super::operators::common_flavor;
use super::{Checked, Checker, Value};
use crate::ir::*;

impl Checker<'_> {
    /// The `count` components from `first` in steps of `step`: a row or a column.
    fn line(&mut self, value: Value, first: u8, step: u8, count: u8) -> Value {
        self.swizzle(value, &(0..count).map(|at| first + at * step).collect::<SmallVec<[u8; 4]>>())
    }

    /// A vector is a row on the left and a column on the right. The longer inner side is cut to the shorter.
    pub(super) fn product(&mut self, left: Value, right: Value) -> Checked<Value> {
        let (a, b) = (self.numeric(left)?, self.numeric(right)?);
        let scalar = a.scalar.max(b.scalar).max(Scalar::Int);
        let ((rows, left_inner), (right_inner, columns)) = match (a.shape, b.shape) {
            (Shape::Scalar, _) | (_, Shape::Scalar) => return self.binary(BinaryOp::Multiply, left, right),
            (Shape::Vector(_), Shape::Vector(_)) => {
                return self.unified(&[left, right], scalar).and_then(|pair| self.dot(pair[0], pair[1]));
            }
            (Shape::Vector(size), Shape::Matrix { rows, columns }) => ((None, size), (rows, Some(columns))),
            (Shape::Matrix { rows, columns }, Shape::Vector(size)) => ((Some(rows), columns), (size, None)),
            (Shape::Matrix { rows, columns: inner }, Shape::Matrix { rows: other, columns }) => {
                ((Some(rows), inner), (other, Some(columns)))
            }
        };
        let inner = Some(left_inner.min(right_inner));
        let ty = |rows: Option<u8>, columns: Option<u8>| match rows.zip(columns) {
            Some((rows, columns)) => scalar.with(Shape::Matrix { rows, columns }),
            None => scalar.with(Shape::Vector(rows.or(columns).unwrap_or(1))),
        };
        let flavor = common_flavor(&[left, right], scalar);
        let (left, right) = (self.cast(left, ty(rows, inner))?, self.cast(right, ty(inner, columns))?);
        if scalar == Scalar::Float && ![rows, inner, columns].contains(&Some(1)) {
            return Ok(self.apply(Intrinsic::Mul, &[left, right], ty(rows, columns)).flavored(flavor));
        }
        let [height, inner, width] = [rows, inner, columns].map(|size| size.unwrap_or(1));
        let mut elements = Vec::new();
        for at in 0..height * width {
            let (row, column) =
                (self.line(left, at / width * inner, 1, inner), self.line(right, at % width, width, inner));
            elements.push(self.dot(row, column)?);
        }
        Ok(self.construct(ty(rows, columns), &elements)?.flavored(flavor))
    }

    pub(super) fn transpose(&mut self, value: Value) -> Checked<Value> {
        let Numeric { scalar, shape: Shape::Matrix { rows, columns } } = self.numeric(value)? else { return Ok(value) };
        let ty = scalar.with(Shape::Matrix { rows: columns, columns: rows });
        if scalar == Scalar::Float && rows > 1 && columns > 1 {
            return Ok(self.apply(Intrinsic::Transpose, &[value], ty));
        }
        let new_rows: Vec<Value> = (0..columns).map(|column| self.line(value, column, columns, rows)).collect();
        Ok(self.construct(ty, &new_rows)?.flavored(value.flavor))
    }

    /// Of the largest square in the matrix's corner.
    pub(super) fn determinant(&mut self, value: Value) -> Checked<Value> {
        match self.numeric(value)?.shape {
            Shape::Matrix { rows: rows @ 2.., columns: columns @ 2.. } => {
                let size = rows.min(columns);
                let square = self.cast(value, Scalar::Float.with(Shape::Matrix { rows: size, columns: size }))?;
                Ok(self.apply(Intrinsic::Determinant, &[square], Type::FLOAT))
            }
            _ => self.cast(value, Type::FLOAT),
        }
    }
}
