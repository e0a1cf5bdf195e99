//! The choices that a peer's user could make.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy)]
pub struct Knob {
    pub name: &'static str,
    /// Ordered so that neighbours behave alike.
    pub values: &'static [&'static str],
    /// Where the search starts.
    pub first: &'static str,
}

/// A value for each knob, written as `margin=0.2 update=refit`.
#[derive(Clone, Default, PartialEq)]
pub struct Settings(BTreeMap<&'static str, &'static str>);

impl Settings {
    pub fn first(knobs: &[Knob]) -> Self {
        Self(knobs.iter().map(|knob| (knob.name, knob.first)).collect())
    }

    /// These settings, but for the values that `text` gives to any of `knobs`.
    pub fn updated(&self, knobs: &[Knob], text: &str) -> Self {
        let known = |word: &str| {
            let (name, value) = word.split_once('=')?;
            let knob = knobs.iter().find(|knob| knob.name == name)?;
            Some((knob, *knob.values.iter().find(|&&known| known == value)?))
        };
        let changes = text.split(' ').filter_map(known);
        changes.fold(self.clone(), |settings, (knob, value)| settings.with(knob, value))
    }

    pub fn with(&self, knob: &Knob, value: &'static str) -> Self {
        let mut changed = self.clone();
        changed.0.insert(knob.name, value);
        changed
    }

    /// These settings with the knob turned one step, either way.
    pub fn neighbours(&self, knob: &Knob) -> Vec<Self> {
        let steps = knob.values.windows(2).flat_map(|two| [[two[0], two[1]], [two[1], two[0]]]);
        steps
            .filter(|[from, _]| *from == self.get(knob))
            .map(|[_, to]| self.with(knob, to))
            .collect()
    }

    pub fn get(&self, knob: &Knob) -> &'static str {
        self.0.get(knob.name).unwrap_or(&knob.first)
    }

    pub fn number<T: FromStr<Err: fmt::Debug>>(&self, knob: &Knob) -> T {
        self.get(knob).parse().expect("the knob's values are numbers")
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let words: Vec<_> = self.0.iter().map(|(name, value)| format!("{name}={value}")).collect();
        out.write_str(&words.join(" "))
    }
}
