//! Minecraft's conditions and functions. Many depend on the world, of which a table says nothing.

use super::{NumberProvider, chance, kind_of, list_of, part, text_of, whole};
use crate::exact::Fraction;
use crate::formats::question::{Clarification, ask};
use crate::formats::table::nested::Node;
use crate::formats::{Assumption, ReadError};
use crate::input::text::has_word;

pub(super) const NO_LUCK: &str = "The player has no luck, so bonus rolls and quality count for nothing.";

/// The functions that change neither which item it is nor how many there are.
const COSMETIC: &str = "set_damage set_data set_data_from_color_index random_aux_value random_block_state set_nbt set_name \
    set_lore set_components set_custom_data set_custom_model_data set_attributes set_potion set_random_potion set_stew_effect \
    set_instrument set_banner_pattern set_banner_details set_book_cover set_book_contents set_written_book_pages \
    set_writable_book_pages set_fireworks set_firework_explosion set_ominous_bottle_amplifier set_armor_trim set_actor_id \
    set_random_dyes random_dye copy_name copy_nbt copy_custom_data copy_components copy_state fill_player_head toggle_tooltips \
    exploration_map set_contents set_loot_table";

/// These turn a book into an enchanted book, and leave any other item as it is.
const ENCHANTING: &str = "enchant_randomly enchant_with_levels set_enchantments specific_enchants enchant_random_gear";

/// These do nothing without an enchantment or an explosion.
const BONUSES: &str = "looting_enchant enchanted_count_increase explosion_decay apply_bonus";

#[derive(Clone, Copy)]
pub(super) struct World {
    /// Whether the user has said that a player rolls it with no tool, and with no enchantment, fire or explosion.
    pub has_bare_hands: bool,
}

pub(super) enum ItemFunction {
    Count { count: NumberProvider, adds: bool },
    Becomes(&'static str),
}

/// Whether a predicate asks only for fire or for something in the hand.
fn needs_fire_or_tool(predicate: &Node) -> bool {
    let is_on_fire = |node: &Node| ["is_on_fire", "on_fire"].iter().any(|key| text_of(node, key) == "true");
    is_on_fire(predicate)
        || predicate.get("flags").is_some_and(is_on_fire)
        || predicate.get("equipment").and_then(|held| held.get("mainhand")).is_some_and(|item| !item.pairs().is_empty())
}

impl World {
    /// `with_bare_hands` is what `node` comes to for such a player, if that settles it.
    fn settled<T>(self, node: &Node, what: &str, with_bare_hands: Option<T>) -> Result<T, ReadError> {
        let offer = with_bare_hands.is_some().then(|| {
            Clarification::Assume(Assumption::BareHands)
                .means("a player rolls it with no tool, and with no enchantment, fire or explosion")
        });
        let cause = format!("the {what} '{}' depends on the world, and not on the table alone", kind_of(node, what));
        with_bare_hands.filter(|_| self.has_bare_hands).ok_or_else(|| ask(cause, offer).on_line(node.line))
    }

    /// The chance that all the `conditions` pass. Each draws for itself.
    pub fn all_of(self, conditions: &[Node]) -> Result<Fraction, ReadError> {
        conditions.iter().try_fold(Fraction::ONE, |all, condition| Ok(all * self.passes(condition)?))
    }

    fn passes(self, condition: &Node) -> Result<Fraction, ReadError> {
        let (terms, predicate) =
            (list_of(condition, "terms"), condition.get("predicate").or(condition.get("properties")));
        let with_bare_hands = match kind_of(condition, "condition") {
            "random_chance" => return chance(part(condition, "chance")?),
            "inverted" => return Ok(Fraction::ONE - self.passes(part(condition, "term")?)?),
            "all_of" => return self.all_of(terms),
            "any_of" | "alternative" => {
                let fails = |none: Fraction, term| Ok::<_, ReadError>(none * (Fraction::ONE - self.passes(term)?));
                return Ok(Fraction::ONE - terms.iter().try_fold(Fraction::ONE, fails)?);
            }
            "killed_by_player" | "killed_by_player_or_pets" | "survives_explosion" => Some(Fraction::ONE),
            "random_chance_with_looting" => Some(chance(part(condition, "chance")?)?),
            "random_chance_with_enchanted_bonus" => Some(chance(part(condition, "unenchanted_chance")?)?),
            "table_bonus" => list_of(condition, "chances").first().map(chance).transpose()?,
            "match_tool" => predicate.filter(|own| !own.pairs().is_empty()).map(|_| Fraction::ZERO),
            "entity_properties" => predicate.filter(|own| needs_fire_or_tool(own)).map(|_| Fraction::ZERO),
            _ => None,
        };
        self.settled(condition, "condition", with_bare_hands)
    }

    /// What `function` does to a stack of `item`, with the chance that it applies. `None` if it changes no figure.
    pub fn effect(self, function: &Node, item: &str) -> Result<Option<(Fraction, ItemFunction)>, ReadError> {
        let name = kind_of(function, "function");
        if has_word(COSMETIC, name) || has_word(ENCHANTING, name) && item != "minecraft:book" {
            return Ok(None);
        }
        let applies = self.all_of(list_of(function, "conditions"))?;
        let effect = match name {
            _ if applies.is_zero() => None,
            _ if has_word(ENCHANTING, name) => Some(ItemFunction::Becomes("minecraft:enchanted_book")),
            "set_count" => Some(ItemFunction::Count {
                count: NumberProvider::of(part(function, "count")?)?,
                adds: text_of(function, "add") == "true",
            }),
            "apply_bonus" if kind_of(function, "formula") == "binomial_with_bonus_count" => {
                let parameters = part(function, "parameters")?;
                let count = NumberProvider::Binomial(
                    whole(part(parameters, "extra")?)?,
                    chance(part(parameters, "probability")?)?,
                );
                Some(self.settled(function, "function", Some(ItemFunction::Count { count, adds: true }))?)
            }
            _ if has_word(BONUSES, name) => self.settled(function, "function", Some(None))?,
            _ => {
                return Err(ReadError::at(
                    function.line,
                    format!("the function '{name}' may change the item or its count, and is not read"),
                ));
            }
        };
        Ok(effect.map(|effect| (applies, effect)))
    }
}
