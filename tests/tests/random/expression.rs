//! Random expressions, each as HLSL text and as a closure.

use fastrand::Rng;

use super::VARIABLES;

/// Each value stays below this in size, so that the product of two is exact in an `f32`.
pub const BOUND: i64 = 1024;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Bool,
    Int,
    Uint,
    Float,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Type {
    pub kind: Kind,
    pub width: usize,
}

#[derive(Default)]
pub struct State {
    pub variables: Vec<Vec<i64>>,
    /// Of the loops that are running, outermost first.
    pub counters: Vec<i64>,
}

pub type Run = Box<dyn Fn(&State) -> Vec<i64>>;

pub struct Expression {
    pub text: String,
    pub run: Run,
}

pub struct Generator {
    pub rng: Rng,
    /// The names of the counters in scope.
    pub counters: Vec<String>,
    pub loops: usize,
}

impl Kind {
    /// A `Uint` is only ever made from a value that is not negative.
    pub fn convert(self, value: i64) -> i64 {
        if self == Kind::Bool { (value != 0).into() } else { value }
    }
}

impl Type {
    pub fn spell(self) -> String {
        let name = ["bool", "int", "uint", "float"][self.kind as usize];
        if self.width == 1 { name.into() } else { format!("{name}{}", self.width) }
    }

    pub fn of(self, kind: Kind) -> Type {
        Type { kind, ..self }
    }
}

pub fn letters(components: &[usize]) -> String {
    components.iter().map(|&component| char::from(b"xyzw"[component])).collect()
}

/// `template` has a `#` for each operand, and `each` gives one component from theirs. A scalar operand spreads.
fn combine<const N: usize>(
    template: &str,
    operands: [Expression; N],
    each: impl Fn([i64; N]) -> i64 + 'static,
) -> Expression {
    let text = operands.iter().fold(template.to_owned(), |text, operand| text.replacen('#', &operand.text, 1));
    let run = move |state: &State| {
        let values = operands.each_ref().map(|operand| (operand.run)(state));
        let width = values.iter().map(Vec::len).max().unwrap();
        (0..width).map(|at| each(values.each_ref().map(|value| value[at % value.len()]))).collect()
    };
    Expression { text, run: Box::new(run) }
}

/// Brings a value back below [`BOUND`].
pub fn bounded(value: Expression) -> Expression {
    combine(&format!("(# % {BOUND})"), [value], |[x]| x % BOUND)
}

impl Generator {
    pub fn new(rng: Rng) -> Self {
        Self { rng, counters: Vec::new(), loops: 0 }
    }

    pub fn expression(&mut self, ty: Type, depth: usize) -> Expression {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(ty) };
        match self.rng.u8(0..12) {
            0 => self.leaf(ty),
            1 => self.swizzle(ty, depth),
            2 if ty.width > 1 => self.construct(ty, depth),
            3 => {
                let operands =
                    [self.operand(ty.of(Kind::Bool), depth), self.expression(ty, depth), self.expression(ty, depth)];
                combine(
                    "(# ? # : #)",
                    operands,
                    |[condition, accept, reject]| if condition != 0 { accept } else { reject },
                )
            }
            4 => self.cast(ty, depth),
            5 if ty.kind == Kind::Float => self.product(ty, depth),
            _ if ty.kind == Kind::Bool => self.logic(ty, depth),
            _ => self.arithmetic(ty, depth),
        }
    }

    /// Of `ty`, or a scalar of its kind.
    fn operand(&mut self, ty: Type, depth: usize) -> Expression {
        let width = if self.rng.u8(0..3) == 0 { 1 } else { ty.width };
        self.expression(Type { width, ..ty }, depth)
    }

    fn leaf(&mut self, ty: Type) -> Expression {
        if ty == (Type { kind: Kind::Int, width: 1 }) && !self.counters.is_empty() && self.rng.bool() {
            let at = self.rng.usize(..self.counters.len());
            return Expression {
                text: self.counters[at].clone(),
                run: Box::new(move |state| vec![state.counters[at]]),
            };
        }
        if self.rng.u8(0..4) == 0 {
            let least = if ty.kind == Kind::Uint { 0 } else { -9 };
            let value: Vec<i64> = (0..ty.width).map(|_| ty.kind.convert(self.rng.i64(least..10))).collect();
            let numbers: Vec<String> = value.iter().map(i64::to_string).collect();
            return Expression {
                text: format!("{}({})", ty.spell(), numbers.join(", ")),
                run: Box::new(move |_| value.clone()),
            };
        }
        let fitting: Vec<usize> = (0..VARIABLES.len()).filter(|&at| VARIABLES[at].1.kind == ty.kind).collect();
        let at = self.rng.choice(fitting).unwrap();
        let whole =
            Expression { text: VARIABLES[at].0.into(), run: Box::new(move |state| state.variables[at].clone()) };
        if VARIABLES[at].1 == ty { whole } else { self.pick(whole, VARIABLES[at].1.width, ty.width) }
    }

    fn pick(&mut self, whole: Expression, from: usize, width: usize) -> Expression {
        let components: Vec<usize> = (0..width).map(|_| self.rng.usize(..from)).collect();
        let text = format!("({}).{}", whole.text, letters(&components));
        let run = move |state: &State| {
            let value = (whole.run)(state);
            components.iter().map(|&component| value[component]).collect()
        };
        Expression { text, run: Box::new(run) }
    }

    fn swizzle(&mut self, ty: Type, depth: usize) -> Expression {
        let from = self.rng.usize(1..=4);
        let whole = self.expression(Type { width: from, ..ty }, depth);
        self.pick(whole, from, ty.width)
    }

    fn construct(&mut self, ty: Type, depth: usize) -> Expression {
        let first = self.rng.usize(1..ty.width);
        let parts = [first, ty.width - first].map(|width| self.expression(Type { width, ..ty }, depth));
        let text = format!("{}({}, {})", ty.spell(), parts[0].text, parts[1].text);
        Expression { text, run: Box::new(move |state| parts.iter().flat_map(|part| (part.run)(state)).collect()) }
    }

    fn cast(&mut self, ty: Type, depth: usize) -> Expression {
        let from = self.rng.choice([Kind::Bool, Kind::Int, Kind::Uint, Kind::Float]).unwrap();
        let mut value = self.expression(ty.of(from), depth);
        if ty.kind == Kind::Uint && matches!(from, Kind::Int | Kind::Float) {
            value = combine("abs(#)", [value], |[x]| x.abs());
        }
        combine(&format!("(({})#)", ty.spell()), [value], move |[x]| ty.kind.convert(x))
    }

    /// A matrix of any shape, built from rows, times a vector on either side.
    fn product(&mut self, ty: Type, depth: usize) -> Expression {
        let (inner, is_left) = (self.rng.usize(1..=4), self.rng.bool());
        let (rows, columns) = if is_left { (ty.width, inner) } else { (inner, ty.width) };
        if inner == 1 {
            return self.leaf(ty);
        }
        let matrix: Vec<_> = (0..rows).map(|_| self.leaf(Type { width: columns, ..ty })).collect();
        let vector = self.expression(Type { width: inner, ..ty }, depth);
        let texts: Vec<&str> = matrix.iter().map(|row| row.text.as_str()).collect();
        let whole = format!("float{rows}x{columns}({})", texts.join(", "));
        let (left, right) = if is_left { (&whole, &vector.text) } else { (&vector.text, &whole) };
        let text = format!("(({})mul({left}, {right}))", ty.spell());
        let run = move |state: &State| {
            let (matrix, vector): (Vec<_>, _) =
                (matrix.iter().map(|row| (row.run)(state)).collect(), (vector.run)(state));
            let cell = |at: usize, k: usize| if is_left { matrix[at][k] } else { matrix[k][at] };
            (0..ty.width).map(|at| (0..inner).map(|k| cell(at, k) * vector[k]).sum()).collect()
        };
        bounded(Expression { text, run: Box::new(run) })
    }

    fn logic(&mut self, ty: Type, depth: usize) -> Expression {
        let choice = self.rng.usize(0..10);
        let kind = if choice < 4 { Kind::Bool } else { self.rng.choice([Kind::Int, Kind::Uint, Kind::Float]).unwrap() };
        let pair = [self.expression(ty.of(kind), depth), self.operand(ty.of(kind), depth)];
        let (template, test): (_, fn(i64, i64) -> bool) = match choice {
            0 => ("(# && #)", |x, y| x & y != 0),
            1 => ("(# || #)", |x, y| x | y != 0),
            2 => ("(!# || #)", |x, y| x == 0 || y != 0),
            3 | 4 => ("(# == #)", |x, y| x == y),
            5 => ("(# != #)", |x, y| x != y),
            6 => ("(# < #)", |x, y| x < y),
            7 => ("!(# <= #)", |x, y| x > y),
            8 => ("(# > #)", |x, y| x > y),
            _ => ("(# >= #)", |x, y| x >= y),
        };
        combine(template, pair, move |[x, y]| test(x, y).into())
    }

    fn arithmetic(&mut self, ty: Type, depth: usize) -> Expression {
        type Rule = (&'static str, fn([i64; 3]) -> i64);
        const ALL: &[Rule] = &[
            ("(# + # * #)", |[x, y, z]| x + y * z),
            ("((# + #) * #)", |[x, y, z]| (x + y) * z),
            ("min(#, max(#, #))", |[x, y, z]| x.min(y.max(z))),
            ("clamp(#, #, #)", |[x, y, z]| x.max(y).min(z)),
        ];
        const SIGNED: &[Rule] = &[
            ("(# - (# - #))", |[x, y, z]| x - (y - z)),
            ("(# - # - -#)", |[x, y, z]| x - y + z),
            ("(-(# + #) * sign(#))", |[x, y, z]| -(x + y) * z.signum()),
            ("mad(abs(#), #, #)", |[x, y, z]| x.abs() * y + z),
        ];
        const INTEGER: &[Rule] = &[
            ("(# & # | #)", |[x, y, z]| x & y | z),
            ("(# ^ # & ~#)", |[x, y, z]| x ^ y & !z),
            ("(# * # / (# | 1))", |[x, y, z]| x * y / (z | 1)),
            ("(# * (# % (# | 1)))", |[x, y, z]| x * (y % (z | 1))),
            ("(# << (# & 7) >> (# & 3))", |[x, y, z]| x << (y & 7) >> (z & 3)),
        ];
        const FLOAT: &[Rule] = &[
            ("lerp(#, #, saturate(#))", |[x, y, z]| if z > 0 { y } else { x }),
            ("(step(#, #) + floor(# / 2))", |[x, y, z]| i64::from(y >= x) + z.div_euclid(2)),
            ("(pow(#, 2) + trunc(# / 4) + ceil(# / 2))", |[x, y, z]| x * x + y / 4 + (z + 1).div_euclid(2)),
        ];
        let rules = match ty.kind {
            Kind::Float => [ALL, SIGNED, FLOAT].concat(),
            Kind::Int => [ALL, SIGNED, INTEGER].concat(),
            _ => [ALL, INTEGER].concat(),
        };
        let (template, each) = self.rng.choice(rules).unwrap();
        let operands = [self.expression(ty, depth), self.operand(ty, depth / 2), self.operand(ty, depth / 2)];
        bounded(combine(template, operands, each))
    }
}
