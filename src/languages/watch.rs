//! What `--watch` names.

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) enum Action {
    Print,
    Append,
    Assign,
}

/// One way of reading what the user asked to watch.
#[derive(Clone, Debug, serde::Serialize)]
pub(crate) struct Watch {
    pub action: Action,
    pub name: String,
    pub is_attribute: bool,
    /// The attributes of the value that lead to the symbol.
    pub selectors: Vec<String>,
}

impl Watch {
    /// The readings of `found`, `self.falling` or `self.falling.kind`, in the order to try them.
    pub fn readings(written: &str) -> Vec<Self> {
        let parts: Vec<String> = written.split('.').map(|part| part.trim().into()).collect();
        if written == "print" {
            return vec![Self {
                action: Action::Print,
                name: written.into(),
                is_attribute: false,
                selectors: Vec::new(),
            }];
        }
        let mut readings = Vec::new();
        for at in usize::from(["self", "this"].contains(&&*parts[0]))..parts.len() {
            for is_attribute in [false, true].into_iter().skip(at.min(1)) {
                let (name, selectors) = (&parts[at], &parts[at + 1..]);
                let reading = |action| Self { action, name: name.clone(), is_attribute, selectors: selectors.into() };
                readings.extend([Action::Append, Action::Assign].map(reading));
            }
        }
        readings
    }
}
