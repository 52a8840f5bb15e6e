//! An analysis as JSON. It is streamed, since a million states or long fractions make it large.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::ChainReport;
use crate::chain::{Analysis, Class, Outlook, Reaching};
use crate::remedy::spell;

/// Fields of `reach` that were worked out beside the analysis.
type ReachFields = [(&'static str, serde_json::Value)];

impl Serialize for ChainReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (analysis, mut map) = (&self.analysis, serializer.serialize_map(None)?);
        map.serialize_entry("method", &analysis.method.to_string())?;
        map.serialize_entry("names", &analysis.names)?;
        map.serialize_entry("start", &analysis.query.start_name)?;
        map.serialize_entry("classes", &Sequence(analysis.numbered_classes().map(|class| Named(analysis, class))))?;
        let further: Vec<_> = self.trip.json().into_iter().chain(self.letters.reach_json()).collect();
        outlook_entries(&mut map, analysis, &analysis.outlook, &further)?;
        if let Some(times) = &analysis.return_times {
            map.serialize_entry("return_times", times)?;
        }
        if let Some(outlooks) = &analysis.outlooks {
            map.serialize_entry(
                "from",
                &Sequence(analysis.names.iter().zip(outlooks).map(|from| Named(analysis, from))),
            )?;
        }
        if let Some(matrix) = &analysis.matrix {
            map.serialize_entry("matrix", matrix)?;
        }
        let mut fields = self.letters.json();
        self.forecast.add_json(&mut fields);
        for (name, value) in &fields {
            map.serialize_entry(name, value)?;
        }
        map.serialize_entry("read_as", &self.read_as)?;
        map.serialize_entry("notes", &Sequence(analysis.notes.iter().map(|note| spell(note, self.spelling))))?;
        map.end()
    }
}

fn outlook_entries<M: SerializeMap>(
    map: &mut M,
    analysis: &Analysis,
    outlook: &Outlook,
    further: &ReachFields,
) -> Result<(), M::Error> {
    outlook.long_run.iter().try_for_each(|shares| map.serialize_entry("long_run", &**shares))?;
    outlook.reach.iter().try_for_each(|reach| map.serialize_entry("reach", &Named(analysis, (reach, further))))?;
    outlook.after_steps.iter().try_for_each(|chances| map.serialize_entry("after_steps", chances))
}

/// A piece of an analysis, with the analysis for its names.
struct Named<'a, P>(&'a Analysis, P);

impl Serialize for Named<'_, (&Class, Option<usize>)> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (&Self(analysis, (class, closed)), mut map) = (self, serializer.serialize_map(None)?);
        map.serialize_entry("states", &Sequence(class.states.iter().map(|&state| &analysis.names[state])))?;
        map.serialize_entry("closed", &class.closed)?;
        map.serialize_entry("period", &class.period)?;
        if let Some(closed) = closed {
            map.serialize_entry("chance", &analysis.class_chances[closed])?;
            map.serialize_entry("stationary", &*analysis.stationary[closed])?;
        }
        map.end()
    }
}

impl Serialize for Named<'_, (&String, &Outlook)> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (&Self(analysis, (state, outlook)), mut map) = (self, serializer.serialize_map(None)?);
        map.serialize_entry("state", state)?;
        outlook_entries(&mut map, analysis, outlook, &[])?;
        map.end()
    }
}

impl Serialize for Named<'_, (&Reaching, &ReachFields)> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (&Self(analysis, (reach, further)), mut map) = (self, serializer.serialize_map(None)?);
        map.serialize_entry("probability", &reach.probability)?;
        map.serialize_entry("mean_steps", &reach.mean_steps)?;
        map.serialize_entry("share", &reach.share)?;
        if let Some(route) = &reach.route {
            let names = analysis.query.to.iter().flatten().map(|&state| &analysis.names[state]);
            map.serialize_entry("mean_steps_if_reached", &route.steps_if_reached)?;
            map.serialize_entry("visits", &route.visits)?;
            map.serialize_entry("ends", &Mapping(names.zip(&route.ends)))?;
        }
        for (name, value) in further {
            map.serialize_entry(name, value)?;
        }
        map.end()
    }
}

struct Sequence<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Sequence<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

struct Mapping<I>(I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Mapping<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}
