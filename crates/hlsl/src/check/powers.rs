//! `pow`. FXC multiplies out a constant whole exponent where that takes no more instructions than logarithms do.
//! Only then does a negative base have a power.

use la_arena::ArenaMap;
use rustc_hash::FxHashMap;

use super::{Checked, Checker, Value};
use crate::ir::BinaryOp::{Add, Multiply, Subtract};
use crate::ir::*;

/// The longest product that is written out.
const MOST_FACTORS: u32 = 8;
/// How many variables and operations an exponent is followed through within a function.
const MOST_STEPS: u32 = 8;

/// The number in every component, if it is whole.
fn whole(components: &[Literal]) -> Option<i32> {
    let first = components.first()?.number();
    (first == f64::from(first as i32) && components.iter().all(|&it| it == components[0])).then_some(first as i32)
}

/// The fewest components of a base for which FXC multiplies `exponent` out, if there is any such number.
fn least_width(exponent: i32) -> Option<u8> {
    let size = exponent.unsigned_abs();
    let products = size.checked_ilog2().map_or(0, |squares| squares + size.count_ones() - 1);
    // A product is one instruction; `log`, `exp` and a reciprocal are one a component.
    (1..=4).find(|&width| products + u32::from(exponent < 0) * u32::from(width) <= 2 * u32::from(width) + 1)
}

fn is_wide_enough(ty: Type, least: Option<u8>) -> bool {
    ty.numeric().zip(least).is_some_and(|(numeric, least)| numeric.shape.size() >= least)
}

impl Checker<'_> {
    pub(super) fn power(&mut self, base: Value, exponent: Value) -> Checked<Value> {
        match self.evaluate(exponent.id).and_then(|known| whole(&known)) {
            Some(0) => Ok(self.filled(Literal::Float(1.0), base.ty).flavored(base.flavor)),
            Some(count) if count.unsigned_abs() <= MOST_FACTORS && is_wide_enough(base.ty, least_width(count)) => {
                let product = (1..count.abs()).try_fold(base, |product, _| self.binary(Multiply, product, base))?;
                if count < 0 { self.reciprocal(product) } else { Ok(product) }
            }
            _ => self.each(Intrinsic::Pow, &[base, exponent]),
        }
    }
}

/// Makes a [`Intrinsic::WholePow`] of each `pow` that FXC multiplies out after it has inlined calls and unrolled
/// loops. Sums, products and counters of such exponents are taken for such exponents too, whatever their size.
pub fn settle(mut module: Module) -> Module {
    let mut found = Vec::new();
    let is_candidate = |function: &Function| powers(function).any(|(_, exponent)| may_be_whole(function, exponent));
    if module.functions.values().any(is_candidate) {
        let mut arguments = ArenaMap::<FunctionId, Vec<Option<u8>>>::default();
        // Callers come first this way round.
        for (id, function) in module.functions.iter().rev() {
            let exponents = Exponents::new(&module, function, arguments.remove(id).unwrap_or_default());
            exponents.note_calls(&mut arguments);
            let is_whole = |&(power, exponent): &(ExprId, ExprId)| {
                is_wide_enough(function.expressions[power].ty, exponents.least_width(exponent, MOST_STEPS))
            };
            found.extend(powers(function).filter(is_whole).map(|(power, _)| (id, power)));
        }
    }
    for (function, power) in found {
        if let ExprKind::Intrinsic(intrinsic, _) = &mut module.functions[function].expressions[power].kind {
            *intrinsic = Intrinsic::WholePow;
        }
    }
    module
}

/// Each `pow` whose base may be negative, with its exponent.
fn powers(function: &Function) -> impl Iterator<Item = (ExprId, ExprId)> {
    function.expressions.iter().filter_map(|(id, expression)| match &expression.kind {
        ExprKind::Intrinsic(Intrinsic::Pow, operands) if may_be_negative(function, operands[0]) => {
            Some((id, operands[1]))
        }
        _ => None,
    })
}

fn may_be_negative(function: &Function, base: ExprId) -> bool {
    let is_size =
        matches!(function.expressions[base].kind, ExprKind::Intrinsic(Intrinsic::Abs | Intrinsic::Saturate, _));
    !is_size && function.expressions.value(base).is_none_or(|known| known.iter().any(|&it| it.number() < 0.0))
}

/// A quick test, which spares most modules the search.
fn may_be_whole(function: &Function, exponent: ExprId) -> bool {
    match function.expressions[exponent].kind {
        ExprKind::Splat(operand) | ExprKind::Convert(operand) => may_be_whole(function, operand),
        ExprKind::Local(_) | ExprKind::Parameter(_) => true,
        ExprKind::Binary(Add | Subtract | Multiply, left, right) => {
            may_be_whole(function, left) && may_be_whole(function, right)
        }
        _ => function.expressions.value(exponent).is_some_and(|known| whole(known).is_some()),
    }
}

/// What is known of a function's values as exponents: the [`least_width`] of each.
struct Exponents<'a> {
    function: &'a Function,
    /// Over all calls; `None` for a parameter that is assigned to.
    parameters: Vec<Option<u8>>,
    /// The value of each local that is written just once, as a whole, apart from counting.
    locals: FxHashMap<LocalId, Option<ExprId>>,
}

impl<'a> Exponents<'a> {
    fn new(module: &Module, function: &'a Function, parameters: Vec<Option<u8>>) -> Self {
        let mut this = Self { function, parameters, locals: FxHashMap::default() };
        walk_statements(&function.body, &mut |statement| match statement.kind {
            StatementKind::Declare { local, value: value @ Some(_) } => this.note_local(local, value),
            StatementKind::Store { place, value } if this.is_count(place, value) => {}
            StatementKind::Store { place, value } => this.note_write(place, Some(value)),
            _ => {}
        });
        for (callee, arguments) in calls(function) {
            let pairs = module.functions[callee].parameters.iter().zip(arguments);
            pairs.filter(|(it, _)| it.direction != Direction::In).for_each(|(_, &place)| this.note_write(place, None));
        }
        this
    }

    /// Whether a store adds a constant to an `int` local, as `i++` does.
    fn is_count(&self, place: ExprId, value: ExprId) -> bool {
        let expressions = &self.function.expressions;
        matches!(expressions[place], Expr { kind: ExprKind::Local(_), ty: Type::INT | Type::UINT, .. })
            && matches!(expressions[value].kind,
                ExprKind::Binary(Add | Subtract, old, step) if old == place && expressions.value(step).is_some())
    }

    fn note_local(&mut self, local: LocalId, value: Option<ExprId>) {
        self.locals.entry(local).and_modify(|earlier| *earlier = None).or_insert(value);
    }

    fn note_write(&mut self, place: ExprId, value: Option<ExprId>) {
        match self.function.expressions[place].kind {
            ExprKind::Local(local) => self.note_local(local, value),
            ExprKind::Parameter(index) => self.parameters.get_mut(index as usize).into_iter().for_each(|it| *it = None),
            ExprKind::Member { base, .. } | ExprKind::Index { base, .. } | ExprKind::Swizzle { base, .. } => {
                self.note_write(base, None);
            }
            _ => {}
        }
    }

    fn note_calls(&self, callees: &mut ArenaMap<FunctionId, Vec<Option<u8>>>) {
        for (callee, arguments) in calls(self.function) {
            let known = callees.entry(callee).or_insert_with(|| vec![Some(1); arguments.len()]);
            for (known, &argument) in known.iter_mut().zip(arguments) {
                *known = known.and_then(|width| Some(width.max(self.least_width(argument, MOST_STEPS)?)));
            }
        }
    }

    fn least_width(&self, exponent: ExprId, steps: u32) -> Option<u8> {
        if let Some(known) = self.function.expressions.value(exponent) {
            return least_width(whole(known)?);
        }
        let follow = |source| self.least_width(source, steps.checked_sub(1)?);
        match self.function.expressions[exponent].kind {
            ExprKind::Parameter(index) => *self.parameters.get(index as usize)?,
            ExprKind::Local(local) => follow((*self.locals.get(&local)?)?),
            ExprKind::Splat(operand) | ExprKind::Convert(operand) => follow(operand),
            ExprKind::Binary(Add | Subtract | Multiply, left, right) => Some(follow(left)?.max(follow(right)?)),
            _ => None,
        }
    }
}

fn calls(function: &Function) -> impl Iterator<Item = (FunctionId, &[ExprId])> {
    function.expressions.values().filter_map(|expression| match &expression.kind {
        ExprKind::Call(callee, arguments) => Some((*callee, &arguments[..])),
        _ => None,
    })
}
