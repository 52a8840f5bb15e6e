//! The names of the built-ins, with their presets, their rules in words and their sources.

use super::banner::PITY;
use super::families::{self as family, Family};

/// One built-in randomiser.
#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The name that [`model`](super::model) takes.
    pub name: &'static str,
    /// What it is, in a few words.
    pub title: &'static str,
    /// How it deals.
    pub rules: &'static str,
    /// Where the rules come from. Empty for a general family.
    pub sources: &'static str,
    /// What to keep in mind with every answer.
    pub caveat: Option<&'static str>,
    /// Whether the caveat changes the answer, and so stands at its top.
    pub(super) is_outdated: bool,
    /// What players call its prize.
    pub(super) prize: Option<&'static str>,
    pub(super) family: &'static Family,
    preset: &'static [(&'static str, &'static str)],
}

impl Entry {
    /// Each parameter's name, its value unless another is given, and its meaning.
    pub fn parameters(&self) -> impl Iterator<Item = (&'static str, Option<&'static str>, &'static str)> {
        self.family.parameters.iter().map(|parameter| (parameter.name, self.default(parameter.name), parameter.meaning))
    }

    pub(super) fn default(&self, name: &str) -> Option<&'static str> {
        let preset = self.preset.iter().find(|(preset, _)| *preset == name).map(|(_, value)| *value);
        preset.or_else(|| self.family.parameters.iter().find(|parameter| parameter.name == name)?.default)
    }

    pub(super) fn has_preset(&self) -> bool {
        !self.preset.is_empty()
    }

    const fn new(name: &'static str, family: &'static Family, title: &'static str, rules: &'static str) -> Self {
        Self { name, title, rules, sources: "", caveat: None, is_outdated: false, prize: None, family, preset: &[] }
    }

    const fn with(self, preset: &'static [(&'static str, &'static str)]) -> Self {
        Self { preset, ..self }
    }

    const fn giving(self, prize: &'static str) -> Self {
        Self { prize: Some(prize), ..self }
    }

    const fn from(self, sources: &'static str) -> Self {
        Self { sources, ..self }
    }

    const fn outdated(self, caveat: &'static str) -> Self {
        Self { is_outdated: true, ..self.but(caveat) }
    }

    const fn but(self, caveat: &'static str) -> Self {
        Self { caveat: Some(caveat), ..self }
    }
}

/// Every built-in, the Tetris ones first.
pub fn entries() -> &'static [Entry] {
    ENTRIES
}

const NES_SOURCES: &str =
    "CelestialAmber/TetrisNESDisasm (main.asm); GregoryCannon/StackRabbit (src/server/piece_rng.ts)";
const TGM_SOURCES: &str = "tetris.wiki, \"TGM randomizer\"; raincomplex/randomizers (randos/tgm.py, randos/ti.py)";
const BAG_SOURCES: &str = "tetris.wiki, \"Random Generator\"; halp1/triangle (src/engine/queue/rng/)";
const PITY_SOURCES: &str = "OneBST/GGanalysis";
const COMMUNITY_FIT: &str = "The pity ramp is a community fit, not an official rule.";
const FIT_OF_2026: &str = "These rules are a community fit (January 2026), not official.";

const ENTRIES: &[Entry] = &[
    Entry::new(
        "pure",
        &family::PURE,
        "Pure chance",
        "Every deal is a fresh roll. An item that is listed twice is twice as likely.",
    ),
    Entry::new(
        "nes",
        &family::NES,
        "Idealised NES reroll",
        "An eight-sided die has the seven pieces and a blank. A blank, or the piece just dealt, earns one roll of a \
         fair seven-sided die, which stands.",
    )
    .from(NES_SOURCES)
    .but("This is the textbook rule. The real console is nes-rom."),
    Entry::new(
        "nes-biased",
        &family::NES_BIASED,
        "NES with the cartridge's lopsided reroll",
        "Both rolls have eight fair sides. The second is added to the previous piece's orientation ID, modulo 7, \
         which favours some pieces. In the long run T has 14.67% of the deals and I has 13.89%. Meat Fighter's \
         well-known 14.73% and 13.84% average the matrix's rows equally, as if every previous piece were as common \
         as the others.",
    )
    .from(NES_SOURCES),
    Entry::new(
        "nes-rom",
        &family::NES_ROM,
        "NES as real games deal it",
        "As nes-biased, but a spawn counter is added to the first roll, and both rolls are cut from the same four \
         random bits. The chances repeat every eight pieces.",
    )
    .from(NES_SOURCES),
    Entry::new(
        "nes-lfsr",
        &family::NES_LFSR,
        "The NES cartridge with its shift register",
        "The cartridge's code, fed by its 16-bit register from the power-on value. The register steps a set number \
         of frames between pieces. Without jitter nothing is random, and the game falls into a cycle.",
    )
    .from(NES_SOURCES),
    Entry::new(
        "gameboy",
        &family::GAME_BOY,
        "Game Boy Tetris",
        "Pieces have the codes L0 J1 I2 O3 Z4 S5 T6. A roll is refused if ORing it with the last two pieces' codes \
         gives the older of them. The third roll stands. The game is taken to begin after two Ls; a real one \
         inherits them from the game before.",
    )
    .from("kaspermeerts/tetris (tetris.asm)"),
    Entry::new(
        "history",
        &family::HISTORY,
        "Avoid the last few deals",
        "A roll that is among the last few deals is rolled again, until the rolls run out. The last roll stands. \
         The history starts empty.",
    ),
    Entry::new(
        "tgm1",
        &family::TGM1,
        "Tetris The Grand Master",
        "A history of four, with four rolls. The game opens with I, J, L or T, with Z Z Z behind it in the history.",
    )
    .from(TGM_SOURCES),
    Entry::new(
        "tgm2",
        &family::TGM2,
        "Tetris The Grand Master 2",
        "A history of four, with six rolls. The game opens with I, J, L or T, with Z S S behind it in the history.",
    )
    .with(&[("rolls", "6")])
    .from(TGM_SOURCES),
    Entry::new(
        "tgm3",
        &family::TGM3,
        "Tetris The Grand Master 3",
        "Pieces are drawn from a pool of 35 and checked against a history of four. Each slot drawn is refilled with \
         the piece that has been away longest. The arcade game skips the last refill when it deals that very piece \
         after a refusal, once all seven have been seen. It is simulated unless the limits are raised.",
    )
    .from(TGM_SOURCES),
    Entry::new(
        "bag",
        &family::BAG,
        "A shuffled bag",
        "The items are shuffled and dealt to the end, and then the bag is filled again.",
    ),
    Entry::new("7-bag", &family::BAG, "The modern 7-bag", "One of each piece, shuffled and dealt to the end.")
        .from(BAG_SOURCES),
    Entry::new("14-bag", &family::BAG, "A double bag", "Two of each piece, shuffled and dealt to the end.")
        .with(&[("copies", "2")])
        .from(BAG_SOURCES),
    Entry::new(
        "63-bag",
        &family::BAG,
        "A bag of nine sets",
        "Nine of each piece, shuffled and dealt to the end. It is said to be the rule of The New Tetris, but the \
         evidence is thin.",
    )
    .with(&[("copies", "9")])
    .from(BAG_SOURCES),
    Entry::new(
        "7+1",
        &family::BAG,
        "A 7-bag with one extra piece",
        "One of each piece and a random eighth, shuffled together.",
    )
    .with(&[("extras", "1")])
    .from(BAG_SOURCES),
    Entry::new(
        "7+2",
        &family::BAG,
        "A 7-bag with two extra pieces",
        "One of each piece and two random ones, shuffled together.",
    )
    .with(&[("extras", "2")])
    .from(BAG_SOURCES),
    Entry::new("tgm-ace", &family::TGM_ACE, "TGM Ace", "A 7-bag, but the game opens with I, J, L or T.")
        .from(BAG_SOURCES),
    Entry::new(
        "pairs",
        &family::PAIRS,
        "Two pieces at a time",
        "Each bag holds three copies each of two different pieces.",
    )
    .from(BAG_SOURCES),
    Entry::new("drop", &family::DROP, "A fixed drop rate", "Every attempt hits with the same chance."),
    Entry::new(
        "prd",
        &family::PRD,
        "Pseudo-random distribution (Dota 2, Warcraft III)",
        "The n-th attempt since the last hit has chance n·c. For a rate of 25%, Dota's c is 0.084744091852.",
    )
    .from("liquipedia.net, \"Random Distribution\""),
    Entry::new(
        "pity",
        &PITY,
        "Soft and hard pity",
        "The n-th attempt since the last success has chance base + step·max(0, n − soft), and attempt hard can't \
         miss. With featured it is a banner: a success is featured with that chance or else standard, and the one \
         after a standard is always featured unless guarantee says otherwise. In ramp, 66:4% makes each attempt from the \
         66th add 4 points, until the next slope.",
    ),
    Entry::new("arknights", &PITY, "Arknights 6-star", "2% for 50 pulls, then 2 points more on each.")
        .with(&[("base", "0.02"), ("soft", "50"), ("step", "0.02"), ("hard", "99")])
        .giving("6-star")
        .from(PITY_SOURCES)
        .but(COMMUNITY_FIT),
    Entry::new(
        "marbles",
        &family::MARBLES,
        "A bag of winners and blanks",
        "A shuffled bag with a set number of winners, dealt to the end.",
    ),
    Entry::new(
        "pack",
        &super::loot::PACK,
        "Packs of different items",
        "Each deal is a pack of so many different items, as stickers come. Every such pack is as likely as any other.",
    ),
    Entry::new(
        "genshin",
        &PITY,
        "Genshin Impact character banner",
        "A 5-star has 0.6% for 73 pulls, then 6 points more on each, and is certain at 90. Half are featured, and \
         so is the one after a standard one.",
    )
    .with(&[("base", "0.006"), ("soft", "73"), ("step", "0.06"), ("hard", "90"), ("featured", "1/2")])
    .giving("character")
    .from(PITY_SOURCES)
    .outdated(
        "This is the banner before version 5.0; genshin-5 has today's rules. The pity ramp is a community fit, not an \
         official rule.",
    ),
    Entry::new(
        "star-rail",
        &PITY,
        "Honkai: Star Rail character banner",
        "The ramp of genshin, but 9 in 16 of the 5-stars without a guarantee are featured.",
    )
    .with(&[("base", "0.006"), ("soft", "73"), ("step", "0.06"), ("hard", "90"), ("featured", "9/16")])
    .giving("character")
    .from(PITY_SOURCES)
    .but(COMMUNITY_FIT),
    Entry::new(
        "genshin-5",
        &PITY,
        "Genshin Impact character banner since version 5.0",
        "The ramp and the guarantee of genshin, with Capturing Radiance. Its counter rises by 1 with a lost 50/50 and \
         falls by 1 with a won one, down to 0. At 3 the win is certain and the counter goes to 1. A guaranteed win \
         leaves it alone.",
    )
    .with(&[
        ("base", "0.006"),
        ("soft", "73"),
        ("step", "0.06"),
        ("hard", "90"),
        ("featured", "1/2"),
        ("radiance", "1"),
    ])
    .giving("character")
    .from(PITY_SOURCES)
    .but(FIT_OF_2026),
    Entry::new(
        "genshin-weapon",
        &PITY,
        "Genshin Impact weapon banner",
        "A 5-star has 0.7% for 62 pulls, then 7 points more on each, and is certain at 77. 3 in 8 are the chosen \
         weapon, and so is the one after any other.",
    )
    .with(&[("base", "0.007"), ("soft", "62"), ("step", "0.07"), ("hard", "77"), ("featured", "3/8")])
    .giving("weapon")
    .from(PITY_SOURCES)
    .but(FIT_OF_2026),
    Entry::new(
        "star-rail-cone",
        &PITY,
        "Honkai: Star Rail light cone banner",
        "A 5-star has 0.8% for 65 pulls, then 7 points more on each, and is certain at 80. 25 in 32 are featured, and \
         so is the one after a standard one.",
    )
    .with(&[("base", "0.008"), ("soft", "65"), ("step", "0.07"), ("hard", "80"), ("featured", "25/32")])
    .giving("light cone")
    .from(PITY_SOURCES)
    .but(FIT_OF_2026),
    Entry::new(
        "zzz",
        &PITY,
        "Zenless Zone Zero agent banner",
        "The ramp of genshin. Half of the S-ranks are featured, and so is the one after a standard one.",
    )
    .with(&[("base", "0.006"), ("soft", "73"), ("step", "0.06"), ("hard", "90"), ("featured", "1/2")])
    .giving("agent")
    .from(PITY_SOURCES)
    .but(FIT_OF_2026),
    Entry::new(
        "zzz-engine",
        &PITY,
        "Zenless Zone Zero W-Engine banner",
        "An S-rank has 1% for 64 pulls, then 6 points more on each, and is certain at 80. 3 in 4 are featured, and so \
         is the one after a standard one.",
    )
    .with(&[("base", "0.01"), ("soft", "64"), ("step", "0.06"), ("hard", "80"), ("featured", "3/4")])
    .giving("W-Engine")
    .from(PITY_SOURCES)
    .but(FIT_OF_2026),
    Entry::new(
        "wuwa",
        &PITY,
        "Wuthering Waves character banner",
        "A 5-star has 0.8% for 65 pulls. Pulls 66 to 70 each add 4 points, 71 to 75 add 8, and later ones add 10; it \
         is certain at 79. Half are featured, and so is the one after a standard one.",
    )
    .with(&[("base", "0.008"), ("ramp", "66:4% 71:8% 76:10%"), ("hard", "79"), ("featured", "1/2")])
    .giving("character")
    .from(PITY_SOURCES)
    .but(FIT_OF_2026),
    Entry::new("wuwa-weapon", &PITY, "Wuthering Waves weapon banner", "The ramp of wuwa. Every 5-star is featured.")
        .with(&[("base", "0.008"), ("ramp", "66:4% 71:8% 76:10%"), ("hard", "79"), ("featured", "1")])
        .giving("weapon")
        .from(PITY_SOURCES)
        .but(FIT_OF_2026),
    Entry::new(
        "arknights-limited",
        &PITY,
        "Arknights limited banner",
        "The ramp of arknights. 35% of the 6-stars are the limited operator, with no guarantee. The shop's copy is a \
         spark of 300.",
    )
    .with(&[
        ("base", "0.02"),
        ("soft", "50"),
        ("step", "0.02"),
        ("hard", "99"),
        ("featured", "0.35"),
        ("guarantee", "0"),
    ])
    .giving("operator")
    .from(PITY_SOURCES)
    .but(FIT_OF_2026),
];
