//! What must be known about the IR before any of it is lowered.

mod function;

use rustc_hash::FxHashMap;
use shaderport_hlsl::ir::{FunctionId, GlobalId, Module, Storage, StructId};

pub use function::{Facts, Mentions};

use crate::Stages;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Vertex,
    Fragment,
}

impl Stages {
    pub(crate) fn has(self, stage: Stage) -> bool {
        if stage == Stage::Vertex { self.vertex } else { self.fragment }
    }

    /// Whether `stage` is new.
    fn add(&mut self, stage: Stage) -> bool {
        !std::mem::replace(if stage == Stage::Vertex { &mut self.vertex } else { &mut self.fragment }, true)
    }

    pub(crate) fn any(self) -> bool {
        self.vertex || self.fragment
    }
}

/// The position of an id in its arena.
pub fn position<T>(id: la_arena::Idx<T>) -> usize {
    id.into_raw().into_u32() as usize
}

/// What the two stages reach.
pub struct Usage {
    facts: Vec<Facts>,
    called: Vec<Stages>,
    globals: Vec<Stages>,
    members: FxHashMap<(StructId, u32), [Mentions; 2]>,
    /// The fragment stage may take a derivative where neighbouring pixels have gone another way.
    pub diverges: bool,
}

impl Usage {
    pub fn new(module: &Module, vertex: FunctionId, fragment: FunctionId) -> Self {
        let mut facts: Vec<Facts> = Vec::with_capacity(module.functions.len());
        for (_, function) in module.functions.iter() {
            let mut own = Facts::new(module, function);
            for callee in own.callees.iter().filter_map(|&callee| facts.get(position(callee))) {
                own.needs_fragment |= callee.needs_fragment;
                own.uses_resource_statics |= callee.uses_resource_statics;
            }
            facts.push(own);
        }
        let mut usage = Self {
            called: vec![Stages::default(); facts.len()],
            globals: vec![Stages::default(); module.globals.len()],
            members: FxHashMap::with_capacity_and_hasher(
                module.types.structs.values().map(|it| it.members.len()).sum(),
                Default::default(),
            ),
            diverges: false,
            facts,
        };
        usage.reach(module, vertex, Stage::Vertex);
        usage.diverges = usage.reach(module, fragment, Stage::Fragment);
        usage
    }

    /// Returns whether the stage has both branches and derivatives.
    fn reach(&mut self, module: &Module, entry: FunctionId, stage: Stage) -> bool {
        let (mut branches, mut derivatives) = (false, false);
        let mut pending = vec![entry];
        while let Some(function) = pending.pop() {
            let facts = &self.facts[position(function)];
            branches |= facts.branches;
            derivatives |= facts.needs_fragment;
            pending.extend(facts.callees.iter().filter(|&&callee| self.called[position(callee)].add(stage)));
            for &global in &facts.globals {
                if self.globals[position(global)].add(stage)
                    && let Storage::Static { initialiser: Some(initialiser) } = module.globals[global].storage
                {
                    pending.push(initialiser);
                }
            }
            for &(member, mentions) in &facts.members {
                self.members.entry(member).or_default()[stage as usize].0 |= mentions.0;
            }
        }
        branches && derivatives
    }

    pub fn facts(&self, function: FunctionId) -> &Facts {
        &self.facts[position(function)]
    }

    /// The stages in which an expression calls `function`.
    pub fn called(&self, function: FunctionId) -> Stages {
        self.called[position(function)]
    }

    pub fn global(&self, global: GlobalId) -> Stages {
        self.globals[position(global)]
    }

    /// How `stage` uses this member, in any value of the struct.
    pub fn member(&self, owner: StructId, index: usize, stage: Stage) -> Mentions {
        self.members.get(&(owner, index as u32)).map_or_else(Mentions::default, |mentions| mentions[stage as usize])
    }
}
