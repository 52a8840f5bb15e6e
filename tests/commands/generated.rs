//! The Python package's keywords, the npm package's types and the page's flags, which are written from the definitions of the settings.
//!
//! `INSTA_UPDATE=always cargo test --test commands generated` writes them again.

use std::collections::BTreeSet;

use drought_odds::remedy;
use drought_odds::settings::{self, COMMANDS, Kind, SETTINGS, Setting};

const ORIGIN: &str = "Written from src/settings by tests/commands/generated.rs. Change those, and not this.";

/// Python chooses a form by calling a method of the answer, and the npm package always gives JSON.
const FORMS: [&str; 4] = ["json", "csv", "markdown", "latex"];

fn assert_current(path: &str, text: &str) {
    if std::env::var("INSTA_UPDATE").is_ok_and(|update| update == "always") {
        std::fs::write(path, text).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), text, "{path} is out of date");
}

fn annotation(setting: &Setting) -> &'static str {
    match setting.kind {
        Kind::Switch => "bool",
        Kind::YesOrNo => "bool | str",
        Kind::Choice(_) => "str",
        Kind::Number => "Amount",
        Kind::Numbers => "Amounts",
        Kind::Pair => "Mapping[str, object] | str | Iterable[str]",
        Kind::Path if setting.name == "plot" => "bool | Path",
        Kind::Path if setting.repeats => "Path | Iterable[Path]",
        Kind::Path => "Path",
        _ => "object",
    }
}

fn spellings(setting: &Setting) -> impl Iterator<Item = &'static str> + use<> {
    [setting.name].into_iter().chain(setting.alias)
}

fn names(is_wanted: impl Fn(&Setting) -> bool) -> BTreeSet<&'static str> {
    SETTINGS.iter().filter(|setting| is_wanted(setting)).flat_map(spellings).collect()
}

#[test]
fn the_packages_keywords_are_current() {
    let mut text = format!(
        r#""""Each command's settings, as keyword arguments. Each also takes the text that the command line does.

{ORIGIN}
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import TypedDict

Amount = int | float | Fraction | Decimal | str
Amounts = Amount | Iterable[Amount]
Path = str | os.PathLike[str]
Progress = Callable[[str, int, int | None], object]

"#
    );
    for (set, kind) in
        [("SWITCHES", Kind::Switch), ("YES_OR_NO", Kind::YesOrNo), ("PAIRS", Kind::Pair), ("OF_SYMBOLS", Kind::Symbols)]
    {
        let lines: String =
            names(|setting| setting.kind == kind).iter().map(|name| format!("    {name:?},\n")).collect();
        text += &format!("{set} = {{\n{lines}}}\n");
    }
    for command in COMMANDS.iter().map(|command| command.name) {
        text += &format!("\n\nclass {}(TypedDict, total=False):\n", capitalised(command));
        // A function has its own parameters for its letters and what it must be given, and `simulate` for its length and its seed.
        let is_parameter = |own: &Setting| {
            own.is_required || own.name == "in" || command == "simulate" && ["deals", "seed"].contains(&own.name)
        };
        for setting in
            settings::of(command).filter(|own| !is_parameter(own) && !own.help.is_empty() && !FORMS.contains(&own.name))
        {
            for name in spellings(setting) {
                text += &format!(
                    "    {name}{}: {}\n",
                    if ["from", "with"].contains(&name) { "_" } else { "" },
                    annotation(setting)
                );
            }
        }
        text += "    progress: bool | Progress\n";
    }
    assert_current("bindings/python/python/drought_odds/_flags.py", &text);
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap().to_owned();
    words.fold(first, |joined, word| joined + &capitalised(word))
}

fn typescript_type(setting: &Setting) -> String {
    match setting.kind {
        Kind::Switch | Kind::YesOrNo => "boolean",
        Kind::Choice(words) => return Vec::from_iter(words.iter().map(|word| format!("{word:?}"))).join(" | "),
        Kind::Number => "Amount",
        Kind::Numbers => "Several<Amount>",
        Kind::Pair => "Several<string> | Pairs",
        Kind::Path if setting.repeats => "Several<string>",
        Kind::Path => "string",
        _ if setting.may_be_bare => "Several<Name> | true",
        _ if ["from", "symbols", "value"].contains(&setting.name) => "Several<Name> | Pairs",
        _ => "Several<Name>",
    }
    .into()
}

#[test]
fn the_npm_packages_types_are_current() {
    let mut text = format!(
        r#"// {ORIGIN}

/** A number, or the command line's text for one, such as "1/3" or "25%". */
export type Amount = number | bigint | string;

/** A symbol, a state, a column or a parameter. */
export type Name = string | number | bigint | boolean;

export type Several<Item> = Item | readonly Item[];

/** Each entry stands for the command line's `NAME=VALUE`. */
export type Pairs = Readonly<Record<string, Several<Name>>>;
"#
    );
    // The engine can't start a program there, so it refuses `confirm`.
    let is_offered = |own: &&Setting| !own.help.is_empty() && !FORMS.contains(&own.name) && own.name != "confirm";
    for command in COMMANDS.iter().map(|command| command.name) {
        text += &format!("\nexport interface {}Settings {{\n", capitalised(command));
        for setting in settings::of(command).filter(is_offered) {
            let help = remedy::spell(setting.help, |remedy| format!("`{}`", camel_case(remedy.name())));
            let default = setting.default.map_or(String::new(), |value| format!(" [default: {value}]"));
            let mark = if setting.is_required { "" } else { "?" };
            for name in spellings(setting).map(camel_case) {
                text += &format!("  /** {help}{default} */\n  {name}{mark}: {};\n", typescript_type(setting));
            }
        }
        text += "}\n";
    }
    assert_current("bindings/npm/src/settings.ts", &text);
}

#[test]
fn the_pages_flags_are_current() {
    let flags = |is_wanted: &dyn Fn(&Setting) -> bool| -> String {
        names(is_wanted).iter().map(|name| format!("  {:?},\n", name.replace('_', "-"))).collect()
    };
    let mut aliases = BTreeSet::new();
    let mut limits = String::new();
    for setting in SETTINGS {
        let name = setting.name.replace('_', "-");
        let others = setting.alias.map(String::from).into_iter().chain(setting.short.map(String::from));
        aliases.extend(others.filter(|other| *other != name).map(|other| format!("  [{other:?}, {name:?}],\n")));
        limits.extend(
            setting.default.filter(|_| name.starts_with("max-")).map(|usual| format!("  [{name:?}, {usual}],\n")),
        );
    }
    let text = format!(
        "// {ORIGIN}

/** Every flag, without its dashes. */
export const FLAGS = [\n{}] as const;

export type FlagName = (typeof FLAGS)[number];

/** The flags that never take a value. */
export const SWITCHES = new Set<string>([\n{}]);

/** The flags that may be given several times. */
export const REPEATED = new Set<string>([\n{}]);

/** Other spellings of flags. */
export const ALIASES = new Map([\n{}]);

/** The default limits. */
export const LIMITS = new Map([\n{limits}]);
",
        flags(&|_| true),
        flags(&|setting| setting.kind == Kind::Switch),
        flags(&|setting| setting.repeats),
        String::from_iter(aliases),
    );
    assert_current("bindings/web/src/question/settings.ts", &text);
}
