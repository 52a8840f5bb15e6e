//! Every setting, given to every command that takes it in every form of output, changes the report or is refused.

use std::collections::BTreeSet;

use drought_odds::input::Memory;
use drought_odds::request::{Call, run};
use drought_odds::settings::{self, COMMANDS, Kind, Setting};
use rayon::prelude::*;

const FORMS: [&str; 4] = ["json", "csv", "markdown", "latex"];

/// Calls that each setting is added to. Together they give every setting something to bear on.
const BASES: &[&str] = &[
    "list",
    "list nes",
    "odds BANNER",
    "odds BANNER given=miss",
    "odds BANNER streak=2",
    "odds BANNER pattern=miss,featured",
    "odds BANNER value=featured=2 game=4",
    "odds loot.csv",
    "odds steps.csv target=featured",
    "odds deal.py target=featured",
    "formula BANNER in=base",
    "formula BANNER in=base given=miss",
    "formula BANNER in=base streak=2",
    "outcome game.py",
    "outcome game.py in=base",
    "check game.py claim=outcome.mean=2.1 trials=50",
    "compare game.py show=outcome.mean",
    "tune game.py vary=step=0.1..0.9 goal=outcome.mean=4",
    "plan BANNER*2",
    "plan loot.csv deal.py target=featured",
    "simulate BANNER seed=1",
    "simulate steps.csv seed=1",
    "chain BANNER",
    "chain steps.csv",
    "chain steps.csv to=featured",
    "chain steps.csv to=featured cost=gold",
    "chain steps.csv to=featured within=2",
    "chain steps.csv to=featured from=all",
    "chain letters.csv to=featured",
    "best choices.csv to=featured",
    "best choices.csv to=featured cost=gold",
    "best choose.py:play decide=keep=True,False maximise=outcome.mean",
    "export BANNER",
    "export steps.csv",
    "check BANNER log.txt",
    "check BANNER log.csv",
    "check BANNER claim=rate=0.4 deals=50",
    "check BANNER claim=wait=3 trials=50",
    "identify log.txt steps.csv loot.csv",
    "identify log.csv BANNER steps.csv",
    "fit log.txt",
    "fit log.csv BANNER vary=base=0.1..0.9",
    "compare BANNER loot.csv target=featured",
    "compare BANNER given=miss",
    "compare BANNER streak=2",
    "compare BANNER value=featured=2 game=4",
    "compare BANNER show=p99",
    "sweep BANNER vary=hard=3,4",
    "sweep BANNER vary=hard=3,4 given=miss",
    "sweep BANNER vary=hard=3,4 streak=2",
    "sweep BANNER vary=hard=3,4 value=featured=2 game=4",
    "tune BANNER vary=hard=3..5 goal=rate=0.25",
    "tune BANNER vary=hard=3..5 goal=wait=4",
];

/// A value for each setting that differs from its default, and from any that a base gives it.
const VALUES: &str = "alpha=0.9 assume=no-header at_least=4 at_most=2 budget=3 by=kind claim=mean=3.1 claims=runs.csv collect=miss,standard \
    column=1 columns=item=3 cost=gold deals=77 decide=keep=1,0 decimal=comma drops=each format=dot from=standard game=5 given=standard goal=mean=3 \
    group=line hits=2 in=featured k=3 layout=matrix max_cells=1 max_digits=1 max_k=1 max_states=1 max_work=1 mixing=0.1 order=1 \
    maximise=outcome.at_least(2) minimise=outcome.mean out_of=20 output=o.tra \
    pattern=featured,standard pity=1 plot=p.svg require=rate<1% seed=2 set=step=1/9 sheet=2 show=mean spark=2 steps=2 \
    streak=3 sure=75 symbols=featured=star target=miss to=standard totals=yes trials=9 unit=go until=3 value=miss=1 \
    vary=base=0.2,0.3 watch=print where=kind=a with=first.js within=3";

/// Settings that may leave a report as it was, each with the commands and forms in which they may, and why.
const EXCEPTIONS: &[(&str, &str, &str)] = &[
    ("max_states max_k max_digits max_work", "", "a limit matters only when it is reached"),
    ("seed deals", "odds plan compare sweep", "they matter only if the answer has to be simulated"),
    ("seed trials", "outcome", "they matter only if the answer has to be simulated"),
    ("exact", "", "it matters only where a figure would be rounded"),
    ("decimal normalise totals assume layout", "", "a file that is plain without them can read the same with them"),
    ("rates matrix", "json latex", "these forms hold them unasked if they are small"),
    ("from float", "best", "a table has every start, and floats may print as fractions do"),
    ("symbols", "csv markdown latex", "these forms may name no symbol"),
    ("unit", "json csv markdown latex", "it is a word for sentences, and these forms may have none"),
    ("from", "csv markdown", "the main table is the long run, which can be the same from any start"),
    ("listed_pattern", "", "it matters only for a list whose items are not symbols"),
    ("alpha", "identify fit", "only the verdict has a threshold, and it may be the same at both"),
];

fn files() -> Memory {
    let deals = ["miss", "miss", "standard", "featured", "miss", "standard", "featured", "miss", "miss", "miss"];
    let rows: String = deals.iter().zip(0..).map(|(deal, at)| format!("{},{deal}\n", ["a", "b"][at / 6])).collect();
    Memory::new()
        .with("loot.csv", "item,weight,kind\nfeatured,1,a\nstandard,2,a\nmiss,7,b")
        .with("steps.csv", "from,to,chance,gold\nmiss,standard,1/2,1\nmiss,featured,1/4,2\nmiss,miss,1/4,1\nstandard,featured,1,3\nfeatured,miss,1,0")
        .with("choices.csv", "from,action,to,chance,gold\nmiss,pay,standard,1,3\nmiss,try,featured,1/4,1\nmiss,try,miss,3/4,1\nstandard,pay,featured,1,2\nstandard,wait,standard,1,1\nfeatured,stay,featured,1,0")
.with("choose.py", "import random\nstep = 0.5\ndef keep(x):\n    return x\ndef play():\n    x = 1 if random.random() < step else 3\n    return x if keep(x) else 2")
.with("letters.csv", "from,to,chance\nmiss,standard,p\nmiss,featured,1-p\nstandard,featured,1\nfeatured,miss,1")
        .with("deal.py", "import random\nstep = 0.5\ndef deal():\n    return 'featured' if random.random() < step else random.choice(['standard', 'miss'])")
        .with("game.py", "import random\ndef play(step=0.5, base=0.5):\n    return 1 if random.random() < step else 2 if random.random() < base else 9")
        .with("log.txt", format!("{}\n{}", deals[..6].join(" "), deals[6..].join(" ")))
        .with("log.csv", format!("kind,piece\n{rows}"))
        .with("runs.csv", "rate\n0.31")
}

fn call(line: &str) -> Call {
    let mut words = line.split(' ');
    let mut call = Call { command: words.next().unwrap().into(), ..Call::default() };
    for word in words {
        match word.split_once('=') {
            Some((name, value)) => call.settings.push((name.into(), Some(value.into()))),
            None => call.operands.push(word.replace("BANNER", "pity(base=1/4,hard=4,featured=0)").into()),
        }
    }
    call
}

/// All that a user would see, or the error.
fn shown(call: &Call, files: &Memory) -> Result<String, String> {
    let asked = call.invocation().map_err(|error| error.to_string())?;
    let report = run(&asked.request, files, &asked.limits).map_err(|error| error.to_string())?;
    let text = report.render(asked.request.output).map_err(|error| error.to_string())?;
    Ok(format!("{text}{:?}", (report.asides(asked.request.output), report.svg(), report.is_met())))
}

fn value_of(setting: &Setting) -> Option<std::path::PathBuf> {
    let value = VALUES.split(' ').find_map(|pair| pair.strip_prefix(setting.name)?.strip_prefix('='));
    (setting.kind != Kind::Switch)
        .then(|| value.unwrap_or_else(|| panic!("{} needs a value here", setting.name)).into())
}

fn is_excused(name: &str, command: &str, form: &str) -> bool {
    let holds = |list: &str, word: &str| list.split(' ').any(|own| own == word);
    EXCEPTIONS.iter().any(|(names, places, _)| {
        holds(names, name) && (places.is_empty() || holds(places, command) || holds(places, form))
    })
}

#[test]
fn every_setting_changes_the_report_or_is_refused() {
    let files = files();
    let commands = BTreeSet::from_iter(BASES.iter().map(|base| call(base).command));
    assert_eq!(commands.len(), COMMANDS.len());
    let idle = |base: &&str| {
        let (plain, mut idle) = (call(base), Vec::new());
        let forms = FORMS.into_iter().filter(|form| settings::find(&plain.command, form).is_some());
        for form in ["text"].into_iter().chain(forms) {
            let mut call = plain.clone();
            call.settings.extend((form != "text").then(|| (form.into(), None)));
            let before = shown(&call, &files);
            assert!(before.is_ok() || form == "latex", "{base} as {form}: {before:?}");
            // Confirming runs python3 on files that must be on disk, and has tests of its own.
            let tried = settings::of(&plain.command).filter(|own| own.name != "confirm" || !base.contains(".py"));
            for setting in tried.filter(|own| before.is_ok() && !is_excused(own.name, &plain.command, form)) {
                let mut call = call.clone();
                call.settings.push((setting.name.into(), value_of(setting)));
                idle.extend((shown(&call, &files) == before).then(|| format!("{base} as {form}: {}", setting.name)));
            }
        }
        idle
    };
    let idle: Vec<String> = BASES.par_iter().flat_map(idle).collect();
    assert!(idle.is_empty(), "these have no effect:\n{}", idle.join("\n"));
}
