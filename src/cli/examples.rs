//! The examples that end each command's help.

pub(super) const OVERVIEW: &str = "\
Examples:
  drought odds nes -k 12          how likely is no I for 12 pieces?
  drought plan 'genshin-5*7'      how many pulls for seven copies?
  drought outcome game.py:play    what does my simulation come to, exactly?
  drought check nes-rom game.txt  does this log fit the model?
  drought compare                 the classic Tetris randomisers, side by side

Exit status: 0 done, 1 a check or a requirement failed, 2 bad input or a limit.";

pub(super) fn of(command: &str) -> Option<String> {
    EXAMPLES.iter().find(|(name, _)| *name == command).map(|(_, lines)| format!("Examples:{lines}"))
}

const EXAMPLES: &[(&str, &str)] = &[
    (
        "odds",
        "
  drought odds nes -k 12,20                      no I for 12 or 20 pieces, with the formula
  drought odds 7-bag --target S,Z --streak 4     four S or Z in a row
  drought odds nes --game 1000 -k 13             a 13-drought somewhere in a game
  drought odds genshin-5 --pity 60 --within 10   the chance in the next ten pulls
  drought odds goblin.csv --value gold --game 100 --at-least 1000
  drought odds 'bag(items=\"common*7 rare*2 epic\")' --collect
  drought odds 'pure(items=\"H T\")' --pattern HTH --pattern HHT
  drought odds game.py:Bag.next                  your own Python",
    ),
    (
        "formula",
        "
  drought formula nes --in items:n                  the NES rule for n pieces
  drought formula 'pity(hard=10)' --in base:p       the rate in the drop chance
  drought formula drop --in p --pattern hit,miss,hit
  drought formula game.py --in SHYNESS:r --plot r.svg",
    ),
    (
        "outcome",
        "
  drought outcome game.py:play                        the mean, the spread and a histogram
  drought outcome 'game.py:pulls(copies=3)' --at-most 200 --sure 90
  drought outcome tennis.py:game --in p               the chance of winning as a formula
  drought check game.py:play --claim outcome.mean=39.41 --trials 10000
  drought tune tennis.py:game --vary p=0.01..0.99 --goal 'outcome.chance(won)=90%'",
    ),
    (
        "plan",
        "
  drought plan 'genshin-5*3' genshin-weapon --within 400     three copies and then the weapon
  drought plan 'genshin-5(pity=60, guaranteed=true)*2' --sure 75,95
  drought plan 'arknights-limited*2' --spark 300
  drought plan 'goblin.csv*5' dragon.csv --target gem --target egg",
    ),
    (
        "list",
        "
  drought list
  drought list nes-biased",
    ),
    (
        "simulate",
        "
  drought simulate 7-bag -n 14 --seed 1
  drought simulate nes -n 1e6 | drought check nes -",
    ),
    (
        "chain",
        "
  drought chain weather.csv                          classes, periods and the long run
  drought chain weather.csv --from Sun --to Rain     the chance of arriving, and how soon
  drought chain funnel.csv --normalise --to paid     a table of counts
  drought chain ruin.tra --from all --to won         from every state, to a label
  drought chain weather.csv --from Sun=1/2,Rain=1/2 --steps 3 --returns
  drought chain '[[1-a, a], [b, 1-b]]' --steps n --explain
  drought chain forge.csv --to +3 --cost silver --budget 500
  drought chain nes --to I                           any model is a chain",
    ),
    (
        "best",
        "
  drought best ladder.csv --to +10 --cost gold
  drought best ladder.csv --to +10 --cost gold --budget 5000
  drought best pig.py:turns --decide 'hold=True,False' --minimise outcome.mean",
    ),
    (
        "export",
        "
  drought export nes --format csv                the transition matrix, in fractions
  drought export 7-bag -o bag.tra                for PRISM; writes bag.lab too
  drought export weather.csv --format dot | dot -Tsvg > weather.svg",
    ),
    (
        "check",
        "
  drought check 7-bag game.txt
  python3 dealer.py | drought check nes - --symbols IOTSZJL
  drought check nes-rom games.csv --column piece --group game
  drought check genshin wishes.json --where uigf_gacha_type=301 --symbols '5=featured,5=standard,*=miss'
  drought check nes --claims runs.txt --deals 5e6
  drought check nes --claim 'after(12)=0.1389,0.1406' --deals 5e6",
    ),
    (
        "identify",
        "
  drought identify game.txt
  drought identify game.txt tgm1 tgm2 'history(size=3, rolls=2)'",
    ),
    (
        "fit",
        "
  drought fit weather.csv --order 0..2 -o chain.csv
  drought fit crits.txt prd --vary c=0.01..1
  drought fit waits.txt 'pity(base=0.01)' --vary hard=1..200 --waits",
    ),
    (
        "compare",
        "
  drought compare
  drought compare tgm2 7-bag game.py:Bag.next --require 'p99<=15' --require 'guess<40%'
  drought compare 7-bag --target S,Z --require 'streak<=4'
  drought compare nes reroll.py --symbols IOTSZJL --plot gaps.svg
  drought compare 'Kind=game.py:pull(HARD=50)' Today=game.py:pull --show p99,+entropy",
    ),
    (
        "sweep",
        "
  drought sweep history --vary size=1..6 --vary rolls=1..8 --plot history.svg
  drought sweep prd --vary c=0.01..0.1:0.01 --require 'max<=20'
  drought sweep game.py:Bag.next --vary COPIES=1,2,4",
    ),
    (
        "tune",
        "
  drought tune prd --vary c=0.01..1 --goal rate=25%
  drought tune drop --vary p=0.001..0.5 --goal 'after(100)=50%'
  drought tune 'pity(base=0.02)' --vary hard=10..200 --goal wait=40
  drought tune 'history(size=4)' --vary rolls=1..8 --goal 'p99<=17'",
    ),
    (
        "completions",
        "
  drought completions bash > ~/.local/share/bash-completion/completions/drought",
    ),
];
