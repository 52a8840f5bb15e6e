//! The part after the colon: what runs once, what runs for each deal, and what is watched.

use std::fmt;

use super::CodeError;
use crate::input::suggest;
use crate::vm::bytecode::Program;

/// An argument as written, with its keyword, or its `*` or `**`.
#[derive(Clone)]
pub(crate) struct WrittenArgument {
    pub prefix: String,
    pub text: String,
}

#[derive(Clone, Default)]
pub(crate) struct WrittenCall {
    pub arguments: Vec<WrittenArgument>,
    /// The names that it takes, each with whether its default is a float.
    pub parameters: Vec<(String, bool)>,
    /// Whether it is known to take no other names.
    pub takes_no_others: bool,
    /// How many arguments it must still be given, if the entry leaves its brackets out and the language wouldn't object.
    pub required: usize,
}

#[derive(Clone)]
pub(crate) enum Link {
    Name(String),
    Attribute(String),
    Index(String),
    Call(WrittenCall),
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => write!(f, "{name}"),
            Self::Attribute(name) => write!(f, ".{name}"),
            Self::Index(key) => write!(f, "[{key}]"),
            Self::Call(call) => {
                let arguments: Vec<String> =
                    call.arguments.iter().map(|one| format!("{}{}", one.prefix, one.text)).collect();
                write!(f, "({})", arguments.join(", "))
            }
        }
    }
}

/// The links before `setup` run once, those up to `deal` give each deal, and the rest select from it.
#[derive(Default)]
pub(crate) struct EntryPoint {
    pub links: Vec<Link>,
    pub setup: usize,
    pub deal: usize,
    /// The name of the function that deals.
    pub dealer: String,
    /// What follows `[*]`, if each item of the result is a deal.
    pub each_item: Option<String>,
}

impl fmt::Display for EntryPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(&self.links))?;
        self.each_item.as_ref().map_or(Ok(()), |selector| write!(f, "[*]{selector}"))
    }
}

pub(crate) fn joined(links: &[Link]) -> String {
    links.iter().map(ToString::to_string).collect()
}

impl EntryPoint {
    /// An entry as it is written, before anything is known of what it names.
    pub fn read(written: &str, links_of: fn(&str) -> Option<Vec<Link>>, example: &str) -> Result<Self, CodeError> {
        let malformed =
            || CodeError::Entry(format!("can't read the entry `{written}`; write it like deal, Bag.next or {example}"));
        let (whole, each_item) =
            written.split_once("[*]").map_or((written, None), |(whole, rest)| (whole, Some(rest.to_owned())));
        if each_item.as_ref().is_some_and(|selector| {
            !selector.is_empty()
                && (!selector.starts_with(['.', '[']) || links_of(&format!("item{selector}")).is_none())
        }) {
            return Err(malformed());
        }
        Ok(Self { links: links_of(whole).ok_or_else(malformed)?, each_item, ..Self::default() })
    }

    /// The name of the last thing that is called before the deals begin.
    pub fn maker(&self) -> Option<String> {
        self.links[..self.setup].windows(2).rev().find_map(|pair| match pair {
            [Link::Name(name) | Link::Attribute(name), Link::Call(_)] => Some(name.trim_start_matches("new ").into()),
            _ => None,
        })
    }

    /// In `make_bag().next()` the later call is the deal, because it draws. In `spawn().name()` it only selects.
    pub fn settle(&mut self, program: &Program, draws: &[&str]) {
        let drawing = program.drawing_names(&[draws, &["pop", "popleft", "shift", "next"]].concat());
        let called = |end: usize| match &self.links[end.saturating_sub(2)..end] {
            [Link::Name(name) | Link::Attribute(name), Link::Call(_)] | [.., Link::Attribute(name)] => name.clone(),
            _ => String::new(),
        };
        let is_deal = |&end: &usize| matches!(self.links[end - 1], Link::Call(_)) && drawing.contains(&*called(end));
        if let Some(later) = (self.deal + 1..=self.links.len()).find(is_deal) {
            (self.setup, self.deal) = (self.deal, later);
        }
        self.dealer = called(self.deal);
    }

    /// How the entry was read, where it has calls enough to be read otherwise.
    pub fn note(&self) -> Option<String> {
        let is_call = |link: &&Link| matches!(link, Link::Call(_));
        let mut once =
            Vec::from_iter(self.staged("").0.into_iter().map(|(_, made)| made).filter(|made| made.ends_with(')')));
        let has_made_argument = once.len() > usize::from(self.setup > 0);
        once.iter_mut().for_each(|made| *made = format!("`{made}` runs once, and "));
        let is_made_by_function = self.setup > 0
            && !joined(&self.links[..self.setup - 1]).rsplit(['.', ' ']).next()?.starts_with(char::is_uppercase);
        (is_made_by_function || has_made_argument || self.links[self.deal..].iter().any(|link| is_call(&link))).then(
            || {
                let once = once.concat();
                format!("In the entry, {once}`{}` runs for each deal.", joined(&self.links[self.setup..self.deal]))
            },
        )
    }

    /// Makes sure that link `at` is a call, which takes `parameters`, and gives the place after it.
    pub fn call_at(&mut self, at: usize, parameters: (Vec<(String, bool)>, bool)) -> usize {
        if !matches!(self.links.get(at), Some(Link::Call(_))) {
            self.links.insert(at, Link::Call(WrittenCall::default()));
        }
        if let Link::Call(call) = &mut self.links[at] {
            (call.parameters, call.takes_no_others) = parameters;
        }
        at + 1
    }

    pub fn calls(&mut self) -> impl DoubleEndedIterator<Item = &mut WrittenCall> {
        self.links.iter_mut().filter_map(|link| if let Link::Call(call) = link { Some(call) } else { None })
    }

    /// The place of the parameter `name`, and its call. The call that deals has first claim, and then the constructor.
    pub fn taker_of(&mut self, name: &str) -> Option<(usize, &mut WrittenCall)> {
        self.calls().rev().find_map(|call| Some((call.parameters.iter().position(|(known, _)| known == name)?, call)))
    }

    /// What a driver makes once, each with a name that begins `own`, and then the call for each deal.
    pub fn staged(&self, own: &str) -> (Vec<(String, String)>, String) {
        let (mut made, mut each) = (Vec::new(), self.links[self.setup..self.deal].to_vec());
        if let Some(Link::Call(call)) = each.last_mut() {
            // A variable is read at each deal. Anything else is made once, so that it can carry state.
            let is_variable = |text: &str| text.chars().all(|letter| letter.is_alphanumeric() || "_.".contains(letter));
            for (index, argument) in call.arguments.iter_mut().enumerate().filter(|(_, one)| !is_variable(&one.text)) {
                made.push((format!("{own}_{index}"), std::mem::replace(&mut argument.text, format!("{own}_{index}"))));
            }
        }
        let subject = if self.setup > 0 { format!("{own}_subject") } else { String::new() };
        made.extend((self.setup > 0).then(|| (subject.clone(), joined(&self.links[..self.setup]))));
        (made, subject + &joined(&each))
    }

    /// The complaint about a setting that names nothing.
    pub fn lacks(&self, program: &Program, name: &str) -> CodeError {
        let calls = self.links.iter().filter_map(|link| if let Link::Call(call) = link { Some(call) } else { None });
        let parameters = calls.flat_map(|call| &call.parameters).map(|(name, _)| name.as_str());
        let constants = program.tunables.iter().map(|&name| program.constants.text(name));
        let known: Vec<&str> = parameters.chain(constants).collect::<indexmap::IndexSet<_>>().into_iter().collect();
        CodeError::Setting(format!(
            "`{self}` has no argument or constant named '{name}'; {}",
            suggest::hint(name, &known)
        ))
    }
}

pub(crate) struct PossibleEntry {
    /// As it would be written after the colon.
    pub spelling: String,
    pub draws: bool,
    /// Whether it returns or yields something.
    pub deals: bool,
    /// Whether it calls a name that is nearly that of a function which draws, as `refil` is of `refill`.
    pub misspells_a_draw: bool,
    pub needs_arguments: bool,
}

/// The one candidate whose spelling begins with `prefix`.
pub(crate) fn only_candidate(mut all: Vec<PossibleEntry>, path: &str, prefix: &str) -> Result<String, CodeError> {
    all.retain(|candidate| candidate.spelling.starts_with(prefix));
    if !all.iter().any(|candidate| candidate.deals && candidate.draws) {
        // Running it reports the slip at its line.
        if let Some(likely) = all.iter().find(|candidate| candidate.deals && candidate.misspells_a_draw) {
            return Ok(likely.spelling.clone());
        }
        let drawing: Vec<&String> =
            all.iter().filter(|candidate| candidate.draws).map(|candidate| &candidate.spelling).collect();
        if let Some(first) = drawing.first() {
            return Err(CodeError::Entry(format!(
                "{path} draws in {}, which returns no deal; name one, as in {path}:{first}, and say where its deals go with ‹watch=print› or ‹watch=VARIABLE›",
                suggest::list(&drawing)
            )));
        }
    }
    all.retain(|candidate| candidate.deals);
    match &likeliest(all)[..] {
        [only] => Ok(only.clone()),
        [] => Err(CodeError::Entry(format!(
            "{path} has no function that returns or yields a deal; name one, as in {path}:Bag.next"
        ))),
        several => Err(CodeError::Entry(format!(
            "{path} could deal from {}; name one, as in {path}:{}",
            suggest::list(several),
            several[0]
        ))),
    }
}

/// Narrows to those that draw, and then to those that need no arguments, as far as any are left.
fn likeliest(mut candidates: Vec<PossibleEntry>) -> Vec<String> {
    for is_likely in [|one: &PossibleEntry| one.draws, |one: &PossibleEntry| !one.needs_arguments] {
        if candidates.iter().any(is_likely) {
            candidates.retain(is_likely);
        }
    }
    candidates.into_iter().map(|candidate| candidate.spelling).collect()
}
