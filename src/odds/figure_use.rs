//! Which parts of a question bear on which figures, for the commands that give only the figures that are named.

use super::{Figure, Question};

impl Figure {
    /// Whether it is measured once in each game, counting from now.
    pub(crate) fn counts_from_now(self) -> bool {
        self.part().is_some() || self.needs_game() || matches!(self, Self::Given(_) | Self::First(_))
    }

    fn is_of_values(self) -> bool {
        self.is_of_total() || matches!(self, Self::Value | Self::Until(_))
    }

    fn is_of_patterns(self) -> bool {
        matches!(self, Self::Pattern(_) | Self::Race(_) | Self::First(_))
    }

    fn is_of_streaks(self) -> bool {
        matches!(self, Self::Streak | Self::StreakWindow(_) | Self::StreakGame(_))
    }
}

/// A setting's mark, whether it is given, and whether a figure depends on it.
type Rule<'a> = (&'a str, bool, &'a dyn Fn(Figure) -> bool);

impl Question {
    pub(crate) fn needs_target(&self, figure: Figure) -> bool {
        !(figure.is_of_values()
            || figure.is_of_patterns()
            || figure.is_of_streaks() && self.any_symbol
            || matches!(figure, Figure::Guess | Figure::Entropy | Figure::Collect(_) | Figure::Outcome(_)))
    }

    /// The mark of a setting, or of one of its values, that changes none of `figures`.
    pub(crate) fn unused_by(&self, figures: &[Figure]) -> Option<String> {
        // Naming every field makes a new one an error here, until it is given a rule.
        let Self {
            target,
            droughts,
            given,
            from_start: _,
            pity,
            game,
            hits,
            streaks,
            any_symbol,
            patterns,
            is_pattern_listed: _,
            rates: _,
            by: _,
            collect,
            spark,
            value,
            at_least,
            until,
            total_levels: _,
            within,
            sure,
            exact: _,
            seed: _,
            simulated_deals: _,
            levels: _,
            is_brief: _,
            wants_shape: _,
            is_target_idle: _,
            may_be_unsettled: _,
            is_for_plot: _,
        } = self;
        let rules: [Rule; 10] = [
            ("‹target›", target.is_some(), &|figure| self.needs_target(figure)),
            ("‹given›", given.is_some(), &Figure::counts_from_now),
            (
                if matches!(pity, Some((0, true))) { "‹guaranteed›" } else { "‹pity›" },
                pity.is_some(),
                &Figure::counts_from_now,
            ),
            ("‹game›", game.is_some(), &Figure::needs_game),
            ("‹any_symbol›", *any_symbol, &Figure::is_of_streaks),
            ("‹pattern›", !patterns.is_empty(), &Figure::is_of_patterns),
            ("‹collect›", collect.is_some(), &|figure| matches!(figure, Figure::Collect(_))),
            ("‹spark›", spark.is_some(), &|figure| matches!(figure, Figure::Wait(..) | Figure::Hits(_))),
            ("‹value›", value.is_some(), &Figure::is_of_values),
            ("‹until›", until.is_some(), &|figure| matches!(figure, Figure::Until(_))),
        ];
        let unused = rules.into_iter().find(|(_, is_given, uses)| *is_given && !figures.iter().any(|&one| uses(one)));
        let asked = figures.iter().fold(Self::new(), |question, figure| figure.asked_in(question));
        (unused.map(|(mark, ..)| mark.to_owned()))
            .or_else(|| spare("‹k›", droughts, &asked.droughts))
            .or_else(|| spare("‹hits›", hits, &asked.hits))
            .or_else(|| spare("‹streak›", streaks, &asked.streaks))
            .or_else(|| spare("‹at_least›", at_least, &asked.at_least))
            .or_else(|| spare("‹within›", within, &asked.within))
            .or_else(|| spare("‹sure›", sure, &asked.sure))
    }
}

/// `mark`, with the first of the `given` values that is not `needed`.
fn spare<T: PartialEq + std::fmt::Display>(mark: &str, given: &[T], needed: &[T]) -> Option<String> {
    let value = given.iter().find(|value| !needed.contains(value))?;
    Some(mark.replace('\u{203a}', &format!("={value}\u{203a}")))
}
