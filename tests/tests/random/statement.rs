//! Random statements, each as HLSL text and as a closure.

use super::VARIABLES;
use super::expression::{BOUND, Expression, Generator, Kind, State, Type, letters};

/// What the statements call.
pub const HELPERS: &str = "float rotate(inout float x, out float y, float z) { y = x; x = z; z = -y; return z; }\n";

const BOOL: Type = Type { kind: Kind::Bool, width: 1 };
const INT: Type = Type { kind: Kind::Int, width: 1 };
const FLOAT: Type = Type { kind: Kind::Float, width: 1 };

#[derive(Clone, Copy, PartialEq)]
pub enum Flow {
    Next,
    Break,
    Continue,
}

pub struct Statement {
    pub text: String,
    pub run: Box<dyn Fn(&mut State) -> Flow>,
}

/// Components of a variable.
struct Place {
    text: String,
    ty: Type,
    variable: usize,
    components: Vec<usize>,
}

impl Place {
    fn get(&self, state: &State) -> Vec<i64> {
        self.components.iter().map(|&component| state.variables[self.variable][component]).collect()
    }

    fn set(&self, state: &mut State, value: Vec<i64>) -> Flow {
        self.components.iter().zip(value).for_each(|(&component, new)| state.variables[self.variable][component] = new);
        Flow::Next
    }
}

fn statement(text: String, run: impl Fn(&mut State) -> Flow + 'static) -> Statement {
    Statement { text, run: Box::new(run) }
}

fn run_all(statements: &[Statement], state: &mut State) -> Flow {
    statements.iter().map(|statement| (statement.run)(state)).find(|&flow| flow != Flow::Next).unwrap_or(Flow::Next)
}

fn holds(condition: &Expression, state: &State) -> bool {
    (condition.run)(state)[0] != 0
}

impl Generator {
    pub fn block(&mut self, length: usize, depth: usize) -> Statement {
        let statements: Vec<_> = (0..length).map(|_| self.statement(depth)).collect();
        let text: String = statements.iter().map(|statement| format!("{}\n", statement.text)).collect();
        statement(text, move |state| run_all(&statements, state))
    }

    fn statement(&mut self, depth: usize) -> Statement {
        match (self.rng.u8(0..11), depth.checked_sub(1)) {
            (0 | 1, Some(depth)) => self.branch(depth),
            (2 | 3, Some(depth)) => self.repeat(depth),
            (4, Some(depth)) => self.switch(depth),
            (5 | 6, _) if !self.counters.is_empty() => {
                let (word, flow) = self.rng.choice([("break", Flow::Break), ("continue", Flow::Continue)]).unwrap();
                let condition = self.expression(BOOL, 1);
                let text = format!("if ({}) {word};", condition.text);
                statement(text, move |state| if holds(&condition, state) { flow } else { Flow::Next })
            }
            (7, _) => self.call(),
            (8, _) => self.delayed_assignment(),
            _ => self.assignment(),
        }
    }

    fn place(&mut self, only: Option<Type>) -> Place {
        let fitting: Vec<_> =
            (0..VARIABLES.len()).filter(|&at| only.is_none_or(|ty| VARIABLES[at].1.kind == ty.kind)).collect();
        let variable = self.rng.choice(fitting).unwrap();
        let (name, ty) = VARIABLES[variable];
        let mut components: Vec<usize> = (0..ty.width).collect();
        let width = only.map_or_else(|| self.rng.usize(1..=ty.width), |ty| ty.width);
        let mut text = name.to_owned();
        if width < ty.width || self.rng.bool() {
            self.rng.shuffle(&mut components);
            components.truncate(width);
            text = format!("{name}.{}", letters(&components));
        }
        Place { text, ty: Type { width, ..ty }, variable, components }
    }

    fn assignment(&mut self) -> Statement {
        let place = self.place(None);
        let value = self.expression(place.ty, 2);
        if place.ty.kind == Kind::Bool || self.rng.bool() {
            let text = format!("{} = {};", place.text, value.text);
            return statement(text, move |state| place.set(state, (value.run)(state)));
        }
        let (operator, apply) =
            self.rng.choice([("+", i64::wrapping_add as fn(_, _) -> _), ("*", i64::wrapping_mul)]).unwrap();
        statement(format!("{0} {operator}= {1}; {0} %= {BOUND};", place.text, value.text), move |state| {
            let new = place.get(state).into_iter().zip((value.run)(state)).map(|(old, by)| apply(old, by) % BOUND);
            place.set(state, new.collect())
        })
    }

    /// A local holds a value while the variables that it came from change.
    fn delayed_assignment(&mut self) -> Statement {
        let place = self.place(None);
        let (value, between) = (self.expression(place.ty, 1), self.assignment());
        let text = format!("{{ {} held = {}; {} {} = held; }}", place.ty.spell(), value.text, between.text, place.text);
        statement(text, move |state| {
            let held = (value.run)(state);
            (between.run)(state);
            place.set(state, held)
        })
    }

    /// The three places may be the same.
    fn call(&mut self) -> Statement {
        let ([result, x, y], z) = ([(); 3].map(|()| self.place(Some(FLOAT))), self.expression(FLOAT, 1));
        statement(format!("{} = rotate({}, {}, {});", result.text, x.text, y.text, z.text), move |state| {
            let old = x.get(state)[0];
            x.set(state, (z.run)(state));
            y.set(state, vec![old]);
            result.set(state, vec![-old])
        })
    }

    fn branch(&mut self, depth: usize) -> Statement {
        let lengths = [self.rng.usize(0..3), self.rng.usize(0..3)];
        let (condition, [accept, reject]) = (self.expression(BOOL, 2), lengths.map(|length| self.block(length, depth)));
        let text = format!("if ({}) {{\n{}}} else {{\n{}}}", condition.text, accept.text, reject.text);
        statement(text, move |state| if holds(&condition, state) { (accept.run)(state) } else { (reject.run)(state) })
    }

    /// In each form the counter is 1 in the first turn.
    fn repeat(&mut self, depth: usize) -> Statement {
        self.loops += 1;
        let (name, turns) = (format!("i{}", self.loops), self.rng.i64(1..4));
        self.counters.push(name.clone());
        let body = self.block(3, depth);
        self.counters.pop();
        let text = match self.rng.u8(0..3) {
            0 => format!("for (int {name} = 1; {name} <= {turns}; {name}++) {{\n{}}}", body.text),
            1 => format!("int {name} = 0; while ({name}++ < {turns}) {{\n{}}}", body.text),
            _ => format!("int {name} = 0; do {{ ++{name};\n{}}} while ({name} < {turns});", body.text),
        };
        statement(text, move |state| {
            for turn in 1..=turns {
                state.counters.push(turn);
                let flow = (body.run)(state);
                state.counters.pop();
                if flow == Flow::Break {
                    break;
                }
            }
            Flow::Next
        })
    }

    fn switch(&mut self, depth: usize) -> Statement {
        let (selector, default) = (self.expression(INT, 1), self.rng.usize(0..4));
        let (mut text, mut cases) = (format!("switch ({} & 3) {{\n", selector.text), Vec::new());
        for at in 0..3 {
            let (body, breaks) = (self.block(1, depth), at == 2 || self.rng.u8(0..4) != 0);
            let label = if at == default { "default: " } else { "" };
            text += &format!("{label}case {at}: {{\n{}{}}}\n", body.text, if breaks { "break;" } else { "" });
            let last = statement(String::new(), move |_| if breaks { Flow::Break } else { Flow::Next });
            cases.extend([body, last]);
        }
        statement(text + "}", move |state| {
            let chosen = ((selector.run)(state)[0] & 3) as usize;
            let flow = run_all(&cases[2 * if chosen == 3 { default } else { chosen }..], state);
            if flow == Flow::Break { Flow::Next } else { flow }
        })
    }
}
