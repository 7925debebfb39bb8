//! The function in the making: adding expressions, which fold as they come, and statements.

use la_arena::{Idx, RawIdx};
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::scope::Scope;
use super::{Checker, SourceType, Value, fold};
use crate::ir::*;
use crate::program::Site;
use crate::type_names::Flavor;

/// A deeper or larger tree is cut by a temporary, so that no later stage recurses far or repeats much.
const DEEPEST_TREE: u32 = 48;
const LARGEST_TREE: u32 = 2000;

#[derive(Default)]
pub struct Body<'a> {
    pub site: Option<Site<'a>>,
    /// The struct of a method. Its first parameter is `this` unless it is static.
    pub owner: Option<StructId>,
    pub has_this: bool,
    pub writes_this: bool,
    pub has_effects: bool,
    pub result: Option<SourceType>,
    pub scope: Scope,
    pub locals: Vec<Local>,
    /// The values of `const` locals, which may size arrays although the IR treats them as variables.
    pub known_locals: FxHashMap<LocalId, Components>,
    pub expressions: Expressions,
    /// The depth and the number of nodes of each expression's tree.
    pub extents: Vec<(u32, u32)>,
    pub block: Block,
    pub can_break: bool,
    pub can_continue: bool,
}

impl Checker<'_> {
    pub(super) fn kind(&self, value: Value) -> &ExprKind {
        &self.body.expressions[value.id].kind
    }

    pub(super) fn value(&self, id: ExprId) -> Value {
        Value { id, ty: self.body.expressions[id].ty, flavor: Flavor::Plain }
    }

    pub(super) fn constant(&self, value: Value) -> Option<&Components> {
        self.body.expressions.value(value.id)
    }

    /// Adds an expression exactly as given.
    pub(super) fn push(&mut self, kind: ExprKind, ty: Type) -> Value {
        let (mut depth, mut nodes) = (0, 1u32);
        kind.for_each_operand(|operand| {
            let extent = self.body.extents[operand.into_raw().into_u32() as usize];
            (depth, nodes) = (depth.max(extent.0), nodes.saturating_add(extent.1));
            self.size += 1;
        });
        self.size += 1;
        self.body.extents.push((depth + 1, nodes));
        Value { id: self.body.expressions.alloc(Expr { kind, ty, span: self.span }), ty, flavor: Flavor::Plain }
    }

    pub(super) fn push_constant(&mut self, kind: ExprKind, ty: Type, components: Components) -> Value {
        let value = self.push(kind, ty);
        self.size += components.len();
        self.body.expressions.set_value(value.id, components);
        value
    }

    pub(super) fn literals(&mut self, components: Components, ty: Type) -> Value {
        self.size += components.len();
        self.push(ExprKind::Literal(components), ty)
    }

    pub(super) fn literal(&mut self, literal: Literal) -> Value {
        self.literals(Components::from_slice(&[literal]), fold::scalar_of(literal).with(Shape::Scalar))
    }

    /// `literal` in every component of the numeric type `ty`.
    pub(super) fn filled(&mut self, literal: Literal, ty: Type) -> Value {
        let Numeric { scalar, shape } = ty.numeric().unwrap_or(Numeric { scalar: Scalar::Float, shape: Shape::Scalar });
        self.literals(smallvec![fold::convert(literal, scalar); shape.size().into()], ty)
    }

    /// Adds an operation without effects, folded if its operands are constant.
    pub(super) fn add(&mut self, kind: ExprKind, ty: Type) -> Value {
        let (mut is_constant, mut mentions_name, mut is_long) = (true, false, false);
        kind.for_each_operand(|operand| {
            is_constant &= self.body.expressions.value(operand).is_some();
            mentions_name |= !matches!(self.body.expressions[operand].kind, ExprKind::Literal(_));
            let (depth, nodes) = self.body.extents[operand.into_raw().into_u32() as usize];
            is_long |= depth >= DEEPEST_TREE || nodes >= LARGEST_TREE;
        });
        if is_constant && let Some(components) = self.fold(&kind, ty, |operand| self.body.expressions.value(operand)) {
            let is_finite = components.iter().all(|value| matches!(value, Literal::Float(x) if x.is_finite()));
            // WGSL rejects intrinsics on some constants that have a value in HLSL.
            let is_kept = mentions_name && is_finite && !is_long && !matches!(kind, ExprKind::Intrinsic(..));
            return if is_kept { self.push_constant(kind, ty, components) } else { self.literals(components, ty) };
        }
        let is_place = matches!(kind, ExprKind::Member { .. } | ExprKind::Index { .. } | ExprKind::Swizzle { .. });
        let value = self.push(kind, ty);
        if is_long && !is_place && ty.numeric().is_some() { self.hold(value) } else { value }
    }

    fn fold<'v>(
        &self,
        kind: &ExprKind,
        ty: Type,
        known: impl Fn(ExprId) -> Option<&'v Components>,
    ) -> Option<Components> {
        let (mut operands, mut is_known) = (SmallVec::<[fold::Operand; 4]>::new(), true);
        kind.for_each_operand(|id| match known(id) {
            Some(components) => operands.push(fold::Operand { components, ty: self.body.expressions[id].ty }),
            None => is_known = false,
        });
        is_known.then(|| fold::operation(kind, ty, &operands, &self.module.types)).flatten()
    }

    /// The value of an expression that is constant once `const` locals are looked through.
    pub(super) fn evaluate(&self, id: ExprId) -> Option<Components> {
        let Expr { kind, ty, .. } = &self.body.expressions[id];
        if let ExprKind::Local(local) = kind {
            return self.body.known_locals.get(local).cloned();
        }
        self.body.expressions.value(id).cloned().or_else(|| {
            let mut operands = Some(FxHashMap::default());
            kind.for_each_operand(|operand| {
                operands = operands.take().and_then(|mut known| {
                    known.insert(operand, self.evaluate(operand)?);
                    Some(known)
                });
            });
            let operands = operands?;
            self.fold(kind, *ty, |operand| operands.get(&operand))
        })
    }

    pub(super) fn emit(&mut self, kind: StatementKind) {
        self.body.block.push(Statement { kind, span: self.span });
    }

    /// The statements that `fill` emits, kept apart from the current block.
    pub(super) fn collect<T>(&mut self, fill: impl FnOnce(&mut Self) -> T) -> (Block, T) {
        let outer = std::mem::take(&mut self.body.block);
        let result = fill(self);
        (std::mem::replace(&mut self.body.block, outer), result)
    }

    pub(super) fn new_local(&mut self, name: Option<Name>, ty: Type) -> LocalId {
        self.body.locals.push(Local { name, ty, span: self.span });
        Idx::from_raw(RawIdx::from(self.body.locals.len() as u32 - 1))
    }

    /// A temporary, declared before the statement numbered `at` of the current block.
    pub(super) fn temporary(&mut self, ty: Type, value: Option<Value>, at: usize) -> Value {
        let local = self.new_local(None, ty);
        let kind = StatementKind::Declare { local, value: value.map(|value| value.id) };
        self.body.block.insert(at, Statement { kind, span: self.span });
        self.push(ExprKind::Local(local), ty)
    }

    /// Evaluates `value` now, into a temporary.
    pub(super) fn hold(&mut self, value: Value) -> Value {
        self.temporary(value.ty, Some(value), self.body.block.len()).flavored(value.flavor)
    }

    /// What the statement about to be emitted should use for `value`: if that is a temporary
    /// made just now, the expression that it holds, since the statement evaluates it at the same point.
    pub(super) fn release(&mut self, value: Value) -> ExprId {
        let body = &mut *self.body;
        if let ExprKind::Local(used) = body.expressions[value.id].kind
            && let Some(&Statement { kind: StatementKind::Declare { local, value: Some(held) }, .. }) =
                body.block.last()
            && local == used
            && local.into_raw().into_u32() as usize + 1 == body.locals.len()
            && body.locals.pop_if(|last| last.name.is_none()).is_some()
        {
            body.block.pop();
            body.expressions[value.id].kind = ExprKind::Zero;
            return held;
        }
        value.id
    }

    /// Ends the body at hand.
    pub(super) fn finish_function(&mut self, name: Name, parameters: Vec<Parameter>, result: Type) -> FunctionId {
        let body = &mut *self.body;
        let id = self.module.functions.alloc(Function {
            name,
            is_pure: !body.has_effects && parameters.iter().all(|parameter| parameter.direction == Direction::In),
            parameters,
            result,
            result_semantic: None,
            locals: body.locals.drain(..).collect(),
            expressions: std::mem::take(&mut body.expressions),
            body: std::mem::take(&mut body.block),
            span: self.span,
        });
        self.with_effects.extend(body.has_effects.then_some(id));
        id
    }
}
