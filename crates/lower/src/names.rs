//! The identifiers of the WGSL.
//!
//! naga would number names across the whole module, so it only sees placeholders, which [`crate::text`] replaces.

use naga::keywords::wgsl::{BUILTIN_IDENTIFIER_SET, RESERVED_SET};
use rustc_hash::{FxHashMap, FxHashSet};
use shaderport_hlsl::ir::Name;

/// A placeholder is this, a number, and [`PLACEHOLDER_END`]. No word of WGSL starts so.
pub const PLACEHOLDER_START: char = 'Q';
const PLACEHOLDER_END: char = 'q';

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NameId(u32);

impl NameId {
    /// What naga is told.
    pub fn placeholder(self) -> String {
        let mut text = String::with_capacity(8);
        text.push(PLACEHOLDER_START);
        let mut rest = self.0;
        // Lowest digit first, which needs no formatting machinery.
        loop {
            text.push(char::from(b'0' + (rest % 10) as u8));
            rest /= 10;
            if rest == 0 {
                break;
            }
        }
        text.push(PLACEHOLDER_END);
        text
    }

    /// The name that `word` stands for, if it is a placeholder.
    pub fn from_placeholder(word: &str) -> Option<Self> {
        let digits = word.strip_prefix(PLACEHOLDER_START)?.strip_suffix(PLACEHOLDER_END)?;
        Some(Self(digits.bytes().rev().fold(0, |number, digit| number * 10 + u32::from(digit - b'0'))))
    }
}

#[derive(Debug)]
pub struct Identifier {
    pub text: Name,
    /// A variable whose first assignment is to become its declaration.
    pub declared_in_place: bool,
    /// A member's `@size`.
    pub size: Option<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Holder {
    /// Kept for an item of the module that may yet be declared.
    Reserved,
    Module,
    Local,
}

pub struct Names {
    identifiers: Vec<Identifier>,
    holders: FxHashMap<Name, Holder>,
    suffixes: Suffixes,
}

impl Default for Names {
    /// With room for a typical pass.
    fn default() -> Self {
        let holders = FxHashMap::with_capacity_and_hasher(100, Default::default());
        Self { identifiers: Vec::with_capacity(128), holders, suffixes: Suffixes::default() }
    }
}

/// The names in use within a function or a struct.
#[derive(Default)]
pub struct Scope {
    live: FxHashSet<Name>,
    /// Those that end with their block, innermost last.
    stack: Vec<Name>,
    suffixes: Suffixes,
}

impl Scope {
    pub fn mark(&self) -> usize {
        self.stack.len()
    }

    /// Frees the names given since `mark`.
    pub fn release(&mut self, mark: usize) {
        for name in self.stack.drain(mark..) {
            self.live.remove(&name);
        }
    }
}

/// The last number that was put after each name.
#[derive(Default)]
struct Suffixes(FxHashMap<Name, u32>);

impl Suffixes {
    fn first_free(&mut self, wanted: Name, is_free: impl Fn(&Name) -> bool) -> Name {
        if is_free(&wanted) {
            return wanted;
        }
        let number = self.0.entry(wanted.clone()).or_default();
        loop {
            *number += 1;
            let name = Name::from(format!("{}_{number}", wanted.strip_suffix('_').unwrap_or(&wanted)));
            if is_free(&name) {
                return name;
            }
        }
    }
}

impl Names {
    /// Keeps locals from taking `name`, and so from hiding the item that has it.
    pub fn reserve(&mut self, name: &Name) {
        self.holders.insert(name.clone(), Holder::Reserved);
    }

    pub fn is_reserved(&self, name: &str) -> bool {
        self.holders.contains_key(name)
    }

    pub fn module_item(&mut self, wanted: &Name) -> NameId {
        let is_free = |name: &Name| self.holders.get(name).is_none_or(|&holder| holder == Holder::Reserved);
        let name = self.suffixes.first_free(legal(wanted, is_predeclared), is_free);
        self.holders.insert(name.clone(), Holder::Module);
        self.add(name)
    }

    /// A name for all of a function.
    pub fn function_wide(&mut self, scope: &mut Scope, wanted: &Name) -> NameId {
        let is_free = |name: &Name| {
            !scope.live.contains(name) && self.holders.get(name).is_none_or(|&holder| holder == Holder::Local)
        };
        let name = scope.suffixes.first_free(legal(wanted, is_predeclared), is_free);
        self.holders.insert(name.clone(), Holder::Local);
        scope.live.insert(name.clone());
        self.add(name)
    }

    /// A name for the rest of a block.
    pub fn block_wide(&mut self, scope: &mut Scope, wanted: &Name) -> NameId {
        let id = self.function_wide(scope, wanted);
        scope.stack.push(self[id].text.clone());
        id
    }

    pub fn member(&mut self, scope: &mut Scope, wanted: &Name) -> NameId {
        let name = scope.suffixes.first_free(legal(wanted, |_| false), |name| !scope.live.contains(name));
        scope.live.insert(name.clone());
        self.add(name)
    }

    fn add(&mut self, text: Name) -> NameId {
        self.identifiers.push(Identifier { text, declared_in_place: false, size: None });
        NameId(self.identifiers.len() as u32 - 1)
    }
}

impl std::ops::Index<NameId> for Names {
    type Output = Identifier;

    fn index(&self, id: NameId) -> &Identifier {
        &self.identifiers[id.0 as usize]
    }
}

impl std::ops::IndexMut<NameId> for Names {
    fn index_mut(&mut self, id: NameId) -> &mut Identifier {
        &mut self.identifiers[id.0 as usize]
    }
}

fn is_predeclared(name: &str) -> bool {
    let is_alias = matches!(
        name.as_bytes(),
        [b'v', b'e', b'c', b'2'..=b'4', b'f' | b'i' | b'u' | b'h']
            | [b'm', b'a', b't', b'2'..=b'4', b'x', b'2'..=b'4', b'f' | b'h']
    );
    is_alias || BUILTIN_IDENTIFIER_SET.contains(name)
}

/// `wanted`, changed only if WGSL does not allow it.
fn legal(wanted: &Name, is_taken: fn(&str) -> bool) -> Name {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let starts_well = match wanted.as_bytes() {
        [] | [b'_'] | [b'_', b'_', ..] => false,
        [first, ..] => !first.is_ascii_digit(),
    };
    if !starts_well || !wanted.bytes().all(is_plain) {
        let words: Vec<&str> = wanted.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty()).collect();
        let front = if wanted.starts_with(|c: char| c.is_ascii_alphabetic()) { "" } else { "_" };
        let name = if words.is_empty() { "unnamed".into() } else { format!("{front}{}", words.join("_")) };
        legal(&name.into(), is_taken)
    } else if RESERVED_SET.contains(wanted) || is_taken(wanted) {
        format!("{wanted}_").into()
    } else {
        wanted.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_illegal_names_change() {
        let cases = [
            ("uv0", "uv0"),
            ("_MainTex", "_MainTex"),
            ("__tint", "_tint"),
            ("_", "unnamed"),
            ("filter", "filter_"),
            ("vec3f", "vec3f_"),
            ("step", "step_"),
            ("lights[1].cookie", "lights_1_cookie"),
        ];
        for (wanted, expected) in cases {
            assert_eq!(&*legal(&wanted.into(), is_predeclared), expected);
        }
    }

    #[test]
    fn locals_hide_nothing_and_end_with_their_block() {
        let (mut names, mut scope) = (Names::default(), Scope::default());
        names.reserve(&"noise".into());
        let mut local = |scope: &mut Scope, wanted: &str| {
            let id = names.block_wide(scope, &wanted.into());
            assert_eq!(NameId::from_placeholder(&id.placeholder()), Some(id));
            names[id].text.clone()
        };
        assert_eq!(&*local(&mut scope, "noise"), "noise_1");
        let mark = scope.mark();
        assert_eq!(&*local(&mut scope, "i"), "i");
        assert_eq!(&*local(&mut scope, "i"), "i_1");
        scope.release(mark);
        assert_eq!(&*local(&mut scope, "i"), "i");
    }
}
