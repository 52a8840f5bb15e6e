//! `formula`, and finding the present value of each parameter that becomes a letter.

use super::error::invalid;
use super::load::ModelOrigin;
use super::{Answer, Job, LoadError, LoadOptions, RequestError, load_model};
use crate::algebra::{self, is_identifier};
use crate::catalogue;
use crate::exact::{Fraction, fraction};
use crate::input::split_code_spec;
use crate::input::text::{decode, quoted, read_bytes};
use crate::odds::{LENGTH, Letter, Question, formulas};
use crate::randomiser::Model;
use crate::report::plot;

/// Each letter doubles the corners at which a model is built.
const MOST_LETTERS: usize = 5;

/// A file of code is searched for a parameter's value up to this length.
const MOST_BYTES: u64 = 1 << 24;

/// Something that shows what the code does under some settings, and is the same if they change nothing.
type Behaviour<'a, T> = &'a dyn Fn(&LoadOptions) -> Result<T, RequestError>;

/// The figures of [`OddsRequest`](super::OddsRequest), as formulas in some of a model's parameters.
///
/// ```
/// use drought_odds::request::{FormulaRequest, Request, run};
/// use drought_odds::{Limits, input::Memory};
///
/// let report = run(&Request::new(FormulaRequest::new("drop", ["p"])), &Memory::new(), &Limits::default())?;
/// assert_eq!(serde_json::to_value(&report)?["gap"]["variance"]["python"], "(1 - p)/p**2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FormulaRequest {
    /// The model's name, as [`load_model`] takes it.
    pub model: String,
    /// How to load it. Where a formula is piecewise, a parameter's value here picks the piece.
    pub load: LoadOptions,
    /// The parameters that become letters, each as `NAME` or `NAME:LETTER`.
    pub letters: Vec<String>,
    /// What to ask of it.
    pub question: Question,
}

impl FormulaRequest {
    /// The long-run figures for the model's own target.
    pub fn new(model: impl Into<String>, letters: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { model: model.into(), letters: letters.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    pub(super) fn run(&self, job: &Job) -> Result<Answer, RequestError> {
        let chain = |model: Model| model.to_chain(job.limits).ok().map(|named| named.chain);
        let mut letters =
            self.valued_letters(job, &|load| Ok(chain(load_model(&self.model, load, job.files, job.limits)?)))?;
        let parameters: Vec<String> = letters.iter().map(|letter| letter.parameter.clone()).collect();
        let load = |point: &[Fraction]| {
            let settings: Vec<_> = parameters.iter().cloned().zip(point.iter().map(Fraction::to_string)).collect();
            load_model(&self.model, &self.load.varying(&settings), job.files, job.limits)
        };
        let mut present = assume_values(&mut letters, &load)?;
        if ModelOrigin::of(&self.model, job.files) != ModelOrigin::Code {
            // A parameter that refuses a fraction is a count. So is `items`, which would take one for a name.
            for place in 0..letters.len() {
                let mut point: Vec<Fraction> = letters.iter().map(|letter| letter.value.clone()).collect();
                letters[place].is_whole = parameters[place].eq_ignore_ascii_case("items")
                    || point[place].is_int()
                        && [1, -1].into_iter().all(|side| {
                            point[place] = &letters[place].value + fraction(1u8, 1_009u16) * Fraction::from(side);
                            load(&point).is_err()
                        });
            }
        }
        let as_named = load_model(&self.model, &self.load, job.files, job.limits);
        (present.about.name, present.about.title) =
            as_named.map_or((self.model.clone(), String::new()), |model| (model.about.name, model.about.title));
        let counts: Vec<bool> =
            letters.iter().map(|letter| letter.is_whole && letter.value >= Fraction::ZERO).collect();
        let build = |point: &[Fraction]| {
            let is_sound = point.iter().zip(&counts).all(|(value, is_count)| !is_count || *value >= Fraction::ZERO);
            is_sound.then(|| load(point).ok())?
        };
        let formulas = formulas(&present, &build, letters, &self.question, job.limits)?;
        let plot = job.wants_plot.then(|| plot::formulas(&formulas));
        Ok((formulas.into(), plot))
    }

    /// Each letter with its present value, if it has one.
    pub(super) fn valued_letters<T: PartialEq>(
        &self,
        job: &Job,
        behaviour: Behaviour<T>,
    ) -> Result<Vec<Letter>, RequestError> {
        let mut letters = self.named_letters()?;
        for letter in &mut letters {
            if let Some((value, is_whole)) = self.present_value(&letter.parameter, job, behaviour)? {
                (letter.value, letter.is_whole, letter.is_assumed) = (value, is_whole, false);
            }
        }
        Ok(letters)
    }

    fn named_letters(&self) -> Result<Vec<Letter>, RequestError> {
        let mut letters: Vec<Letter> = Vec::new();
        for written in self.letters.iter().flat_map(|list| list.split(',')) {
            let short = written.rsplit('.').next().unwrap_or(written);
            let (parameter, name) = written.split_once(':').unwrap_or((written, short));
            let (parameter, name) = (parameter.trim(), name.trim());
            let fault = if !is_identifier(name) {
                format!("{} can't be a letter; write a parameter and its letter like base:p", quoted(name))
            } else if name == LENGTH {
                format!("{LENGTH} is the length of a drought; choose another letter, as in {parameter}:x")
            } else if letters.iter().any(|known| known.name == name || known.parameter.eq_ignore_ascii_case(parameter))
            {
                format!("{} repeats a parameter or a letter", quoted(written))
            } else {
                let (parameter, name) = (parameter.into(), name.into());
                letters.push(Letter { parameter, name, value: Fraction::ZERO, is_whole: false, is_assumed: true });
                continue;
            };
            return Err(RequestError::in_setting("‹in›", fault));
        }
        if !(1..=MOST_LETTERS).contains(&letters.len()) {
            return Err(RequestError::in_setting("‹in›", format!("name from 1 to {MOST_LETTERS} parameters")));
        }
        Ok(letters)
    }

    /// The parameter's value, and whether it is written as a whole number.
    fn present_value<T: PartialEq>(
        &self,
        name: &str,
        job: &Job,
        behaviour: Behaviour<T>,
    ) -> Result<Option<(Fraction, bool)>, RequestError> {
        let set = self.load.settings.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.clone());
        let written = match ModelOrigin::of(&self.model, job.files) {
            ModelOrigin::BuiltIn => {
                catalogue::value_of(&self.model, &self.load.settings, name).map_err(LoadError::from)?
            }
            ModelOrigin::Code => return self.value_in_code(name, set, job, behaviour).map(Some),
            _ => set,
        };
        written.map(|text| number(&text).ok_or_else(|| not_a_number(name, &text))).transpose()
    }

    /// A number that the entry or the file gives to `name`. Of several, the one that leaves the model as it is.
    fn value_in_code<T: PartialEq>(
        &self,
        name: &str,
        set: Option<String>,
        job: &Job,
        behaviour: Behaviour<T>,
    ) -> Result<(Fraction, bool), RequestError> {
        let (path, entry) = split_code_spec(&self.model).unwrap_or((&self.model, ""));
        let bytes = read_bytes(job.files.open(path.as_ref()), MOST_BYTES).unwrap_or_default();
        let source = decode(&bytes, None).map(|decoded| decoded.text.into_owned()).unwrap_or_default();
        let short = name.rsplit('.').next().unwrap_or(name);
        let found: indexmap::IndexSet<_> =
            [entry, &source].into_iter().flat_map(|text| assigned(text, short)).collect();
        if let Some(text) = set {
            let (value, is_whole) = number(&text).ok_or_else(|| not_a_number(name, &text))?;
            return Ok((value, is_whole && found.iter().all(|(_, is_whole)| *is_whole)));
        }
        let with = |value: &Fraction| behaviour(&self.load.varying(&[(name.into(), value.to_string())]));
        let unchanged = behaviour(&self.load)?;
        for (value, is_whole) in found {
            if with(&value).is_ok_and(|own| own == unchanged) {
                return Ok((value, is_whole));
            }
        }
        // A name that the code lacks is refused here, with the nearest ones.
        with(&Fraction::ONE)?;
        invalid(format!("{name} is not a plain number in {path}; give its value with ‹set={name}=…›"))
    }
}

/// Gives each letter that has no value one that the model takes, a chance if it can be, and returns that model.
fn assume_values(
    letters: &mut [Letter],
    load: &dyn Fn(&[Fraction]) -> Result<Model, LoadError>,
) -> Result<Model, LoadError> {
    let (count, mut first_error) = (letters.iter().filter(|letter| letter.is_assumed).count(), None);
    // Counts are tried rising and falling, since one may have to be below another.
    for (wholes, is_falling) in (0..1usize << count).flat_map(|wholes| [(wholes, false), (wholes, true)]) {
        for (place, letter) in letters.iter_mut().filter(|letter| letter.is_assumed).enumerate() {
            let rank = if is_falling { count - 1 - place } else { place };
            letter.value = if wholes >> place & 1 == 1 { Fraction::from(5 + 15 * rank) } else { fraction(3u8, 10u8) };
        }
        match load(&Vec::from_iter(letters.iter().map(|letter| letter.value.clone()))) {
            Ok(model) => return Ok(model),
            Err(error) => first_error = first_error.or(Some(error)),
        }
    }
    Err(first_error.expect("some values were tried"))
}

fn number(text: &str) -> Option<(Fraction, bool)> {
    let value = algebra::parse(text, &|_| None).ok()?.as_number()?;
    let is_whole = value.is_int() && !text.contains(['.', '/', 'e', '%']);
    Some((value, is_whole))
}

fn not_a_number(name: &str, text: &str) -> RequestError {
    RequestError::in_setting("‹in›", format!("{name} is {}, and only a number can become a letter", quoted(text)))
}

/// The numbers that follow `name =` or `name: type =` in the code `text`.
fn assigned(text: &str, name: &str) -> Vec<(Fraction, bool)> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let value = |(at, _): (usize, &str)| {
        let rest = text[at + name.len()..].trim_start();
        let rest =
            rest.strip_prefix(':').map_or(rest, |typed| typed.trim_start_matches(|c| is_word(c) || " .[]".contains(c)));
        let value = rest.strip_prefix('=')?.split([',', '\n', '#', ';']).next()?.split("//").next()?.replace('_', "");
        number(&value).or_else(|| number(value.split(')').next()?)).filter(|_| !text[..at].ends_with(is_word))
    };
    text.match_indices(name).filter_map(value).collect()
}
