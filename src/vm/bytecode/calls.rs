//! Which of the user's functions call which, judged by name alone.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{ArgumentPositions, Code, CodeId, Op, Program, Variable};

impl Program {
    /// The name that an instruction reads, which may be a function's.
    pub fn name_read(&self, op: Op) -> Option<&str> {
        match op {
            Op::LoadGlobal(global) => Some(self.constants.text(self.globals[global as usize].name)),
            Op::CallMethod { name, .. } | Op::Attribute(name) => Some(self.constants.text(name)),
            _ => None,
        }
    }

    pub fn user_codes(&self) -> impl Iterator<Item = (CodeId, &Code)> {
        (0..).zip(&self.codes).filter(|(_, code)| !code.is_library)
    }

    /// The functions that a code defines and may call. To name a class is to call only its special methods.
    fn inner_calls<'a>(&'a self, code: &'a Code) -> impl Iterator<Item = CodeId> {
        let inner = code.ops.iter().filter_map(|op| if let Op::MakeFunction(id) = *op { Some(id) } else { None });
        inner.filter(|&id| !code.is_class_body || self.code(id).is_special)
    }

    /// `roots` and whatever they may call, without entering a function named `barred`.
    pub fn called_from(&self, roots: impl IntoIterator<Item = CodeId>, barred: Option<&str>) -> IndexSet<CodeId> {
        self.called_through(roots, barred, |_| Vec::new())
    }

    /// The same, where reading a name may also lead to the functions that are `stored` under it. That is asked once for a name.
    pub fn called_through(
        &self,
        roots: impl IntoIterator<Item = CodeId>,
        barred: Option<&str>,
        stored: impl Fn(&str) -> Vec<CodeId>,
    ) -> IndexSet<CodeId> {
        let mut by_name: FxHashMap<&str, Vec<CodeId>> = FxHashMap::default();
        for (id, code) in self.user_codes() {
            by_name.entry(&code.name).or_default().push(id);
        }
        let mut found: IndexSet<CodeId> = roots.into_iter().collect();
        let (mut next, mut asked) = (0, FxHashSet::from_iter(barred));
        while let Some(code) = found.get_index(next).map(|&id| self.code(id)) {
            let names = || code.ops.iter().filter_map(|&op| self.name_read(op));
            let named = names().filter_map(|name| by_name.get(name)).flatten().copied();
            let kept = names().filter(|&name| asked.insert(name)).flat_map(&stored);
            let callees = named.chain(kept).chain(self.inner_calls(code));
            found.extend(callees.filter(|&id| Some(&*self.code(id).name) != barred));
            next += 1;
        }
        found
    }

    /// The functions that have the dealer's name.
    pub fn dealers(&self) -> impl Iterator<Item = CodeId> {
        self.user_codes().filter(|(_, code)| Some(&code.name) == self.dealer.as_ref()).map(|(id, _)| id)
    }

    /// The functions whose first call by `players` is a first deal.
    ///
    /// The entry may be a wrapper that the game knows nothing of. Then they are those that give it its draws.
    pub fn first_dealers(&self, draws: &[&str], players: impl IntoIterator<Item = CodeId>) -> FxHashSet<CodeId> {
        let mut dealers = FxHashSet::from_iter(self.dealers());
        let is_named = |code: &CodeId| self.mentions(self.code(*code), &|name| Some(name) == self.dealer.as_deref());
        if !self.called_from(players, None).iter().any(is_named) {
            let (helpers, drawing) = (self.called_from(self.dealers(), None), self.drawing_names(draws));
            let deals = |code: &Code| drawing.contains(&*code.name) && code.gives_a_value();
            dealers.extend(helpers.into_iter().filter(|&helper| deals(self.code(helper))));
        }
        dealers.extend(self.user_codes().filter(|(_, code)| Some(&code.name) == self.maker.as_ref()).map(|(id, _)| id));
        dealers
    }

    /// The codes that pass `test`, and all that may call one of them.
    pub fn callers(&self, test: impl Fn(&Code) -> bool) -> FxHashSet<CodeId> {
        let (mut found, mut names) = (FxHashSet::default(), FxHashSet::default());
        loop {
            let before = found.len();
            for (id, code) in self.user_codes() {
                let calls = || {
                    code.ops.iter().any(|&op| self.name_read(op).is_some_and(|name| names.contains(name)))
                        || self.inner_calls(code).any(|inner| found.contains(&inner))
                };
                if !found.contains(&id) && (test(code) || calls()) {
                    found.insert(id);
                    names.insert(code.name.as_str());
                }
            }
            if found.len() == before {
                return found;
            }
        }
    }

    /// Spreads [`Code::acts`] to callers, and notes whether an operator or a property can change anything.
    pub fn find_actors(&mut self, is_operator: impl Fn(&Code) -> bool) {
        for id in self.callers(|code| code.acts) {
            let code = &mut self.codes[id as usize];
            code.acts = true;
            self.has_acting_hooks |= is_operator(code) || self.getters.contains(&code.name);
        }
    }

    /// For each name among `codes`, the arguments that a function of that name changes.
    pub fn changed_parameters(&self, codes: impl IntoIterator<Item = CodeId>) -> FxHashMap<&str, ArgumentPositions> {
        let mut changed_by: FxHashMap<&str, ArgumentPositions> = FxHashMap::default();
        for code in codes.into_iter().map(|code| self.code(code)) {
            *changed_by.entry(&code.name).or_default() |= code.writes.parameters;
        }
        changed_by
    }

    /// Counts an argument as changed by each function that passes it on to one that changes it.
    pub fn spread_changed_parameters(&mut self) {
        loop {
            let changed_by = self.changed_parameters(self.user_codes().map(|(id, _)| id));
            let mut found = Vec::new();
            for (id, code) in self.user_codes() {
                for argument in &code.writes.arguments {
                    let changed = changed_by.get(self.constants.text(argument.callee)).copied().unwrap_or(0);
                    if let Variable::Parameter(own) = argument.passed
                        && changed & argument.positions != 0
                        && own & !code.writes.parameters != 0
                    {
                        found.push((id, own));
                    }
                }
            }
            if found.is_empty() {
                return;
            }
            found.into_iter().for_each(|(id, own)| self.codes[id as usize].writes.parameters |= own);
        }
    }

    /// The names of the user's functions that call one of `draws`, directly or not, and those names themselves.
    pub fn drawing_names<'a>(&'a self, draws: &[&'a str]) -> FxHashSet<&'a str> {
        let mut names: FxHashSet<&str> = draws.iter().copied().collect();
        let mut rest: Vec<&Code> =
            self.codes.iter().filter(|code| !code.is_library && code.name != "<module>").collect();
        loop {
            let is_drawing = |code: &mut &Code| self.mentions(code, &|name| names.contains(name));
            let found: Vec<&Code> = rest.extract_if(.., is_drawing).collect();
            if found.is_empty() {
                return names;
            }
            names.extend(found.iter().map(|code| code.name.as_str()).filter(|name| !name.starts_with('<')));
        }
    }

    /// Whether the dealer looks like a whole game: it keeps nothing between calls, and draws in a loop or calls itself.
    pub fn deals_whole_games(&self, draws: &[&str]) -> bool {
        let drawing = self.drawing_names(draws);
        let is_draw = |op: &Op| self.name_read(*op).is_some_and(|name| drawing.contains(name));
        self.dealers().map(|id| self.code(id)).any(|code| {
            let loops = |(pc, op): (usize, &Op)| matches!(*op, Op::Loop(head) if code.ops[head as usize..pc].iter().any(is_draw));
            let recurs = code.ops.iter().any(|op| is_draw(op) && self.name_read(*op) == Some(&code.name));
            !code.acts && !code.is_generator && (recurs || code.ops.iter().enumerate().any(loops))
        })
    }

    /// Whether a code, or a nameless function inside it, calls a name that `is_wanted`.
    pub fn mentions(&self, code: &Code, is_wanted: &dyn Fn(&str) -> bool) -> bool {
        code.ops.iter().any(|op| match *op {
            Op::CallMethod { .. } | Op::LoadGlobal(_) => self.name_read(*op).is_some_and(is_wanted),
            Op::MakeFunction(inner) => {
                self.code(inner).name.starts_with('<') && self.mentions(self.code(inner), is_wanted)
            }
            _ => false,
        })
    }
}
