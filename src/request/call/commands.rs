//! Each command's request, from its operands and its settings.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use super::given::{Given, checked, choice};
use super::parts::{decision, judging, load, log, question, seed, situation, size};
use crate::design::{Criterion, Requirement, Vary};
use crate::evidence::claim::Claim;
use crate::formats::Format;
use crate::input::{parse_count, parse_counts};
use crate::odds::Measure;
use crate::randomiser::Renaming;
use crate::request::error::invalid;
use crate::request::{
    BestRequest, ChainRequest, CheckRequest, Command, CompareRequest, ExportRequest, FitRequest, FormulaRequest,
    IdentifyRequest, ListRequest, OddsRequest, OutcomeRequest, PlanRequest, RequestError, SimulateRequest,
    SweepRequest, TuneRequest,
};

/// The command has the `operands` that it must have. `output` is the file that it is to write.
pub(super) fn read(given: &mut Given, operands: &[PathBuf], output: Option<&Path>) -> Result<Command, RequestError> {
    let model = || Ok::<_, RequestError>(names(&operands[..1])?.concat());
    Ok(match given.command.name {
        "odds" => OddsRequest {
            model: model()?,
            load: load(given)?,
            question: question(given)?,
            explain: given.switch("explain"),
            symbols: given.one("symbols", checked::<Renaming>)?,
            confirm: given.switch("confirm"),
        }
        .into(),
        "formula" => FormulaRequest {
            model: model()?,
            load: load(given)?,
            letters: given.texts("in")?,
            question: question(given)?,
        }
        .into(),
        "outcome" => OutcomeRequest {
            entry: model()?,
            load: load(given)?,
            at_least: given.list("at_least", str::parse)?,
            at_most: given.list("at_most", str::parse)?,
            sure: given.list("sure", str::parse)?,
            letters: given.texts("in")?,
            exact: given.switch("exact"),
            seed: seed(given)?.unwrap_or_default(),
            trials: given.count("trials")?,
            confirm: given.switch("confirm"),
        }
        .into(),
        "plan" => plan(given, names(operands)?)?.into(),
        "list" => ListRequest { name: names(operands)?.pop() }.into(),
        "simulate" => SimulateRequest {
            model: model()?,
            load: load(given)?,
            deals: given.count("deals")?.unwrap_or_default(),
            seed: seed(given)?.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32),
        }
        .into(),
        "chain" => chain(given, model()?)?.into(),
        "best" => best(given, model()?, output)?.into(),
        "export" => export(given, model()?, output)?.into(),
        "check" => check(given, model()?, &operands[1..])?.into(),
        "identify" => IdentifyRequest {
            path: operands[0].clone(),
            log: log(given)?,
            models: names(&operands[1..])?,
            load: load(given)?,
            settings: judging(given)?,
        }
        .into(),
        "fit" => fit(given, operands, output)?.into(),
        "compare" => CompareRequest {
            models: names(operands)?,
            load: load(given)?,
            symbols: given.one("symbols", checked::<Renaming>)?,
            question: question(given)?,
            requirements: given.each("require", checked::<Requirement>)?,
            shown: given.list("show", checked::<Criterion>)?,
        }
        .into(),
        "sweep" => SweepRequest {
            model: model()?,
            load: load(given)?,
            varied: given.each("vary", checked::<Vary>)?,
            question: question(given)?,
            requirements: given.each("require", checked::<Requirement>)?,
            shown: given.list("show", checked::<Criterion>)?,
            max_cells: size(given, "max_cells")?,
        }
        .into(),
        "tune" => TuneRequest {
            model: model()?,
            load: load(given)?,
            vary: given.each("vary", checked::<Vary>)?.concat(),
            goal: given.each("goal", checked::<Requirement>)?.concat(),
            question: question(given)?,
        }
        .into(),
        other => unreachable!("{other} is defined, and a test reads every command that is"),
    })
}

fn names(operands: &[PathBuf]) -> Result<Vec<String>, RequestError> {
    let name = |operand: &PathBuf| {
        let not_text = || RequestError::Invalid(format!("the name '{}' is not valid text", operand.display()));
        operand.to_str().map(String::from).ok_or_else(not_text)
    };
    operands.iter().map(name).collect()
}

fn plan(given: &mut Given, steps: Vec<String>) -> Result<PlanRequest, RequestError> {
    Ok(PlanRequest {
        steps,
        load: load(given)?,
        targets: given.texts("target")?,
        sparks: given.list("spark", parse_count)?,
        within: given.counts("within")?,
        sure: given.list("sure", str::parse)?,
        exact: given.switch("exact"),
        seed: seed(given)?.unwrap_or_default(),
        simulated_deals: given.count("deals")?,
    })
}

fn chain(given: &mut Given, source: String) -> Result<ChainRequest, RequestError> {
    let count_or_letter = |text: &str| match text.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Ok((None, Some(text.to_owned()), Vec::new())),
        _ if text.contains(',') || text.contains("..") => parse_counts(text).map(|counts| (None, None, counts)),
        _ => parse_count(text).map(|count| (Some(count), None, Vec::new())),
    };
    let (steps, steps_letter, forecast) = given.one("steps", count_or_letter)?.unwrap_or_default();
    Ok(ChainRequest {
        source,
        load: load(given)?,
        from: given.text("from")?,
        to: given.text("to")?,
        steps,
        steps_letter,
        forecast,
        mixing: given.one("mixing", crate::exact::parse_number)?,
        kemeny: given.switch("kemeny"),
        within: given.counts("within")?,
        sure: given.list("sure", str::parse)?,
        cost: given.text("cost")?,
        budgets: given.list("budget", str::parse)?,
        returns: given.switch("returns"),
        matrix: given.switch("matrix"),
        float: given.switch("float"),
        exact: given.switch("exact"),
        explain: given.switch("explain"),
    })
}

fn format_of(path: &Path) -> Option<Format> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    choice(if extension == "gv" { "dot" } else { &extension }).ok()
}

/// The format of a chain that is saved beside the answer.
fn saved_as(output: Option<&Path>) -> Result<Option<Format>, RequestError> {
    let unnamed = || RequestError::in_setting("‹output›", "the name must end in .csv, .drn, .tra, .mtx or .dot");
    output.map(|path| format_of(path).ok_or_else(unnamed)).transpose()
}

fn best(given: &mut Given, source: String, output: Option<&Path>) -> Result<BestRequest, RequestError> {
    let measure =
        |text: &str| Measure::parse(text).unwrap_or(Err("write it as outcome.mean or outcome.chance(won)".into()));
    Ok(BestRequest {
        source,
        load: load(given)?,
        from: given.text("from")?,
        to: given.text("to")?,
        cost: given.text("cost")?,
        within: given.count("within")?,
        budget: given.one("budget", str::parse)?,
        worst: given.switch("worst"),
        decide: given.one("decide", decision)?,
        maximise: given.one("maximise", measure)?,
        minimise: given.one("minimise", measure)?,
        float: given.switch("float"),
        exact: given.switch("exact"),
        format: saved_as(output)?,
    })
}

/// A chain is fitted with no model, so any setting of a model's is left over.
fn fit(given: &mut Given, operands: &[PathBuf], output: Option<&Path>) -> Result<FitRequest, RequestError> {
    let (waits, format) = (given.has("waits"), saved_as(output)?);
    let mut request = FitRequest {
        log: log(given)?,
        load: load(given)?,
        orders: given.counts("order")?,
        format,
        ..FitRequest::new(&operands[0])
    };
    request.model = match (names(&operands[1..])?.pop(), given.one("vary", checked::<Vary>)?) {
        (Some(model), Some(vary)) => Some((model, vary)),
        (Some(_), None) => {
            return invalid("say which parameter to fit, as in ‹vary=c=0.01..1›; ‹check()› tests a model as it is");
        }
        (None, None) if !waits => None,
        (None, _) => return invalid("‹vary› and ‹waits› need a model, after the log"),
    };
    if request.model.is_some() {
        request.settings = judging(given)?;
    }
    if request.settings.target.is_some() && !waits {
        return invalid("‹target› says what ‹waits› were for; a log of deals is fitted as a whole");
    }
    given.finish("on a chain that is fitted with no model")?;
    Ok(request)
}

fn export(given: &mut Given, model: String, output: Option<&Path>) -> Result<ExportRequest, RequestError> {
    let named = |path: &Path| {
        format_of(path).ok_or_else(|| {
            let name = path.display();
            RequestError::Invalid(format!("the name {name} gives no format; add ‹format=csv›, mtx, tra, drn or dot"))
        })
    };
    let named = output.map_or(Ok(Format::Csv), named);
    let is_named_tra = matches!(named, Ok(Format::Tra));
    let format = given.one("format", choice)?.map_or(named, Ok)?;
    Ok(ExportRequest { model, load: load(given)?, format, with_labels: is_named_tra && format == Format::Tra })
}

/// A claim and a log each read only their own settings, so any of the other's is left over.
fn check(given: &mut Given, model: String, logs: &[PathBuf]) -> Result<CheckRequest, RequestError> {
    let mut request =
        CheckRequest { load: load(given)?, settings: judging(given)?, logs: logs.into(), ..CheckRequest::new(model) };
    (request.claims, request.claims_file) = (given.each("claim", checked::<Claim>)?, given.path("claims"));
    if request.claims.is_empty() && request.claims_file.is_none() {
        request.log = log(given)?;
        given.finish("on a log, which is checked as a whole; it says what a ‹claim› is about")?;
    } else {
        (request.deals, request.trials, request.question) =
            (given.count("deals")?, given.count("trials")?, situation(given)?);
        given.finish("on a ‹claim›; it says how to read a log")?;
    }
    Ok(request)
}
