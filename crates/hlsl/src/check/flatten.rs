//! Building a value from the scalars of others, as constructors, initialisers and struct casts do.
//! Pieces stay whole wherever they fit, so that `float4(rgb, 1)` keeps its form.

use super::{Checked, Checker, Value};
use crate::codes;
use crate::ir::*;

impl Checker<'_> {
    pub(super) fn scalars(&self, pieces: &[Value]) -> usize {
        pieces.iter().map(|piece| self.module.types.size(piece.ty)).sum()
    }

    /// A value of `ty` from exactly as many scalars as it has.
    pub(super) fn construct(&mut self, ty: Type, pieces: &[Value]) -> Checked<Value> {
        let (given, wanted) = (self.scalars(pieces), self.module.types.size(ty));
        if given != wanted || ty == Type::Void {
            return Err(self.error(
                codes::TYPE_MISMATCH,
                format!("`{}` has {wanted} components, but is given {given}", self.spell(ty)),
            ));
        }
        self.take(&mut pieces.iter().rev().copied().collect(), ty)
    }

    /// A value of `ty` from the front of `pieces`, which is its end.
    pub(super) fn take(&mut self, pieces: &mut Vec<Value>, ty: Type) -> Checked<Value> {
        let shape = |ty: Type| ty.numeric().map(|numeric| numeric.shape);
        if let Some(whole) =
            pieces.pop_if(|first| first.ty == ty || shape(ty).is_some() && shape(first.ty) == shape(ty))
        {
            return self.cast(whole, ty);
        }
        match ty {
            Type::Numeric(Numeric { scalar, shape: shape @ (Shape::Scalar | Shape::Vector(_)) }) => {
                let (mut operands, mut missing) = (Operands::new(), shape.size());
                while missing > 0 {
                    let mut piece = self.next_leaf(pieces, ty)?;
                    let size = piece.ty.numeric().ok_or_else(|| self.mismatch(piece.ty, ty))?.shape.size();
                    if size > missing {
                        pieces.push(self.slice(piece, missing..size));
                        piece = self.slice(piece, 0..missing);
                    }
                    missing = missing.saturating_sub(size);
                    operands.push(self.with_scalar(piece, scalar).id);
                }
                match *operands {
                    [only] => self.cast(self.value(only), ty),
                    _ => Ok(self.add(ExprKind::Construct(operands), ty)),
                }
            }
            _ if ty.is_resource() => {
                let piece = self.next_leaf(pieces, ty)?;
                self.convert(piece, ty)
            }
            _ => self.assemble(ty, |this, part| this.take(pieces, part)),
        }
    }

    /// The next scalar, vector or resource, breaking up what is larger.
    fn next_leaf(&mut self, pieces: &mut Vec<Value>, wanted: Type) -> Checked<Value> {
        loop {
            let piece = pieces.pop().ok_or_else(|| self.mismatch(Type::Void, wanted))?;
            match piece.ty {
                Type::Struct(_) | Type::Array(_) | Type::Numeric(Numeric { shape: Shape::Matrix { .. }, .. }) => {
                    let parts = self.within(self.span, |this| this.parts(piece))?;
                    pieces.extend(parts.into_iter().rev());
                }
                _ => return Ok(piece),
            }
        }
    }

    /// A struct, an array or a matrix, with each of its parts made by `make`.
    fn assemble(&mut self, ty: Type, mut make: impl FnMut(&mut Self, Type) -> Checked<Value>) -> Checked<Value> {
        let part_types = match ty {
            Type::Struct(id) => self.module.types.structs[id].members.iter().map(|member| member.ty).collect(),
            _ => self.element(ty).map_or_else(Vec::new, |(element, length)| vec![element; length as usize]),
        };
        let operands: Operands = part_types.into_iter().map(|part| Ok(make(self, part)?.id)).collect::<Checked<_>>()?;
        Ok(if operands.is_empty() { self.zero(ty) } else { self.add(ExprKind::Construct(operands), ty) })
    }

    pub(super) fn zero(&mut self, ty: Type) -> Value {
        if ty.numeric().is_some() { self.filled(Literal::Int(0), ty) } else { self.push(ExprKind::Zero, ty) }
    }

    /// A struct or an array with one scalar throughout.
    pub(super) fn fill(&mut self, scalar: Value, ty: Type) -> Checked<Value> {
        if self.constant(scalar).is_some_and(|known| known[0].number() == 0.0) {
            return Ok(self.zero(ty));
        }
        self.assemble(ty, |this, part| this.cast(scalar, part))
    }
}
