//! Left-to-right evaluation. Effects become statements ahead of the expression that they stand in,
//! so an earlier operand that they would change is put in a temporary first.

use smallvec::SmallVec;

use super::{Checked, Checker, Value, Values};
use crate::ir::*;
use crate::syntax::ast;

/// Operands that are not yet protected from the effects of later ones.
#[derive(Default)]
pub struct Evaluated {
    pub values: Values,
    /// The length of the current block after each.
    marks: SmallVec<[usize; 4]>,
}

impl Evaluated {
    pub fn remove_first(&mut self) -> Value {
        self.marks.remove(0);
        self.values.remove(0)
    }
}

/// The variables that some statements may change.
#[derive(Default)]
struct Written {
    locals: rustc_hash::FxHashSet<LocalId>,
    parameters: rustc_hash::FxHashSet<u32>,
    globals: bool,
}

impl Written {
    fn add(&mut self, variable: &ExprKind) {
        match *variable {
            ExprKind::Local(local) => _ = self.locals.insert(local),
            ExprKind::Parameter(index) => _ = self.parameters.insert(index),
            _ => self.globals = true,
        }
    }
}

impl<'a> Checker<'a> {
    pub(super) fn evaluate_next(&mut self, evaluated: &mut Evaluated, expression: &'a ast::Expr) -> Checked<()> {
        let value = self.expression(expression)?;
        self.note_evaluated(evaluated, value);
        Ok(())
    }

    pub(super) fn note_evaluated(&self, evaluated: &mut Evaluated, value: Value) {
        evaluated.values.push(value);
        evaluated.marks.push(self.body.block.len());
    }

    pub(super) fn evaluate_all(&mut self, expressions: &'a [ast::Expr]) -> Checked<Evaluated> {
        let mut evaluated = Evaluated::default();
        expressions.iter().try_for_each(|expression| self.evaluate_next(&mut evaluated, expression))?;
        Ok(evaluated)
    }

    pub(super) fn operands(&mut self, expressions: &'a [ast::Expr]) -> Checked<Values> {
        let evaluated = self.evaluate_all(expressions)?;
        Ok(self.settle(evaluated, |_| false))
    }

    /// Each operand with the value that it had when it was evaluated, except those that must stay places.
    pub(super) fn settle(&mut self, evaluated: Evaluated, is_place: impl Fn(usize) -> bool) -> Values {
        let Evaluated { mut values, marks } = evaluated;
        let mut end = self.body.block.len();
        if marks.first().is_none_or(|&first| first == end) {
            return values;
        }
        let mut written = Written::default();
        for (index, &mark) in marks.iter().enumerate().rev() {
            walk_statements(&self.body.block[mark..end], &mut |statement| self.note_writes(statement, &mut written));
            end = mark;
            let value = values[index];
            if !is_place(index) && value.ty != Type::Void && self.reads(value.id, &written) {
                values[index] = self.temporary(value.ty, Some(value), mark).flavored(value.flavor);
            }
        }
        values
    }

    fn note_writes(&self, statement: &Statement, written: &mut Written) {
        let mut places = Operands::new();
        if let StatementKind::Store { place, .. } = statement.kind {
            places.push(place);
        }
        for id in statement.kind.expressions() {
            if let ExprKind::Call(callee, arguments) = &self.body.expressions[id].kind {
                written.globals |= self.with_effects.contains(callee);
                let pairs = self.module.functions[*callee].parameters.iter().zip(arguments);
                places.extend(
                    pairs.filter(|(parameter, _)| parameter.direction != Direction::In).map(|(_, &place)| place),
                );
            }
        }
        places.into_iter().for_each(|place| written.add(self.root(place)));
    }

    /// Whether a write to `place` may change `value`.
    pub(super) fn depends_on(&self, value: Value, place: Value) -> bool {
        let mut written = Written::default();
        written.add(self.root(place.id));
        self.reads(value.id, &written)
    }

    fn reads(&self, id: ExprId, written: &Written) -> bool {
        let kind = &self.body.expressions[id].kind;
        let mut reads = match kind {
            ExprKind::Local(local) => written.locals.contains(local),
            ExprKind::Parameter(index) => written.parameters.contains(index),
            ExprKind::Global(global) => written.globals && self.module.globals[*global].storage != Storage::Uniform,
            ExprKind::Call(..) => written.globals,
            _ => false,
        };
        kind.for_each_operand(|operand| reads = reads || self.reads(operand, written));
        reads
    }
}
