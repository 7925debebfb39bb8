//! From the validated module to the text that people read.
//!
//! naga writes the WGSL. [`prepare`] first tells it which `let`s to write, and [`Drafts::write`] then goes once over its
//! lines. Both rely on the exact form of naga's output, which is why its version is pinned.

mod blocks;
mod line;
mod wrap;

use naga::back::wgsl;
use naga::valid::{FunctionInfo, ModuleInfo};
use naga::{BinaryOperator as Op, Block, Expression, Handle, MathFunction, Statement};

use crate::names::{NameId, Names};

/// Leaves `module` fit only for naga's WGSL writer, which declares a `let` only for what an `Emit` covers, and writes
/// all else where it is used.
fn prepare(module: &mut naga::Module, info: &ModuleInfo) {
    let functions = module.functions.iter_mut().map(|(handle, function)| (function, &info[handle]));
    let entries = module.entry_points.iter_mut().enumerate();
    for (function, info) in
        functions.chain(entries.map(|(index, entry)| (&mut entry.function, info.get_entry_point(index))))
    {
        let mut body = std::mem::take(&mut function.body);
        keep_named(&mut body, function, info);
        function.body = body;
        drop_splats(function, |it| matches!(info[it].ty.inner_with(&module.types), naga::TypeInner::Matrix { .. }));
    }
}

fn keep_named(block: &mut Block, function: &naga::Function, info: &FunctionInfo) {
    let mut kept = 0;
    for index in 0..block.len() {
        match &mut block[index] {
            Statement::Emit(range) => {
                let bounds = range.index_range();
                if !bounds.is_empty() {
                    continue;
                }
                *range = naga::Range::from_index_range(bounds.start..bounds.start + 1, &function.expressions);
            }
            Statement::Call { result, .. } => {
                result.take_if(|it| info[*it].ref_count == 0 && !function.named_expressions.contains_key(it));
            }
            Statement::Block(inner) => keep_named(inner, function, info),
            Statement::If { accept: first, reject: second, .. }
            | Statement::Loop { body: first, continuing: second, .. } => {
                keep_named(first, function, info);
                keep_named(second, function, info);
            }
            Statement::Switch { cases, .. } => cases.iter_mut().for_each(|it| keep_named(&mut it.body, function, info)),
            _ => {}
        }
        block.swap(kept, index);
        kept += 1;
    }
    block.cull(kept..);
}

/// WGSL spreads a scalar over a vector in arithmetic and in `mix`, though naga's IR does not.
fn drop_splats(function: &mut naga::Function, is_matrix: impl Fn(Handle<Expression>) -> bool) {
    let scalar = |function: &naga::Function, handle: Handle<Expression>| match function.expressions[handle] {
        Expression::Splat { value, .. } if !function.named_expressions.contains_key(&handle) => Some(value),
        _ => None,
    };
    for handle in function.expressions.range_from(0) {
        let mut expression = match function.expressions[handle] {
            // With a matrix, a vector and a scalar give different products.
            Expression::Binary { left, right, .. } if is_matrix(left) || is_matrix(right) => continue,
            ref found @ (Expression::Binary {
                op: Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Modulo,
                ..
            }
            | Expression::Math { fun: MathFunction::Mix, .. }) => found.clone(),
            _ => continue,
        };
        match &mut expression {
            Expression::Binary { left, right, .. } => match scalar(function, *right) {
                Some(value) => *right = value,
                None => *left = scalar(function, *left).unwrap_or(*left),
            },
            Expression::Math { arg2: Some(amount), .. } => *amount = scalar(function, *amount).unwrap_or(*amount),
            _ => {}
        }
        function.expressions[handle] = expression;
    }
}

/// The stages of a module's text. It is kept for its memory.
#[derive(Debug, Default)]
pub struct Drafts {
    written: String,
    rewritten: String,
    lines: blocks::Lines,
}

impl Drafts {
    /// Appends naga's text to `out` with our names, calls where they are used, and no needless brackets or blocks.
    pub fn write(
        &mut self,
        module: &mut naga::Module,
        info: &ModuleInfo,
        names: &mut Names,
        out: &mut String,
    ) -> Result<(), wgsl::Error> {
        prepare(module, info);
        self.written.clear();
        self.rewritten.clear();
        wgsl::Writer::new(&mut self.written, wgsl::WriterFlags::empty()).write(module, info)?;
        let (mut rewriter, mut start) = (line::Rewriter::new(names, &mut self.rewritten), 0);
        for end in memchr::memchr_iter(b'\n', self.written.as_bytes()) {
            if let Some(range) = rewriter.line(&self.written[start..end]) {
                self.lines.push(rewriter.text(), range);
            }
            start = end + 1;
        }
        // Indentation adds to it.
        out.reserve(self.rewritten.len() * 5 / 4);
        self.lines.write(&self.rewritten, out);
        Ok(())
    }
}

/// Puts the real names into a module.
pub fn rename(module: &mut naga::Module, names: &Names) {
    let rename = |name: &mut String| {
        if let Some((id, _)) = NameId::from_placeholder(name) {
            *name = names[id].text.to_string();
        }
    };
    let structs: Vec<_> =
        module.types.iter().filter(|(_, ty)| ty.name.is_some()).map(|(at, ty)| (at, ty.clone())).collect();
    for (handle, mut ty) in structs {
        ty.name.iter_mut().for_each(rename);
        if let naga::TypeInner::Struct { members, .. } = &mut ty.inner {
            members.iter_mut().flat_map(|member| &mut member.name).for_each(rename);
        }
        module.types.replace(handle, ty);
    }
    module.constants.iter_mut().flat_map(|(_, constant)| &mut constant.name).for_each(rename);
    module.global_variables.iter_mut().flat_map(|(_, variable)| &mut variable.name).for_each(rename);
    module.entry_points.iter_mut().for_each(|entry| rename(&mut entry.name));
    let entries = module.entry_points.iter_mut().map(|entry| &mut entry.function);
    for function in module.functions.iter_mut().map(|(_, function)| function).chain(entries) {
        function.name.iter_mut().for_each(rename);
        function.arguments.iter_mut().flat_map(|argument| &mut argument.name).for_each(rename);
        function.local_variables.iter_mut().flat_map(|(_, local)| &mut local.name).for_each(rename);
        function.named_expressions.values_mut().for_each(rename);
    }
}
