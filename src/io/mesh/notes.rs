//! Short phrases that tell the user what became of a file's content.

use std::collections::BTreeSet;

/// A damaged file can have any number of different faults, and nobody reads them all.
const MOST: usize = 32;

/// Ends the phrase for a file that was named but not read. Writing the mesh names it again, so replacing
/// the input loses nothing by it.
pub(super) const STILL_NAMED: &str = "(its name is kept)";

#[derive(Debug, Default)]
pub(super) struct Notes {
    phrases: BTreeSet<String>,
    has_more: bool,
}

impl Notes {
    /// Adds a phrase, unless it is there already.
    pub fn add(&mut self, phrase: impl AsRef<str>) {
        let phrase = phrase.as_ref();
        if !self.phrases.contains(phrase) {
            // The first in order stay, so that the result does not depend on how work was divided.
            self.phrases.insert(phrase.to_owned());
            self.has_more |= self.phrases.len() > MOST && self.phrases.pop_last().is_some();
        }
    }

    #[inline]
    pub fn add_if(&mut self, applies: bool, phrase: &str) {
        if applies {
            self.add(phrase);
        }
    }

    pub fn append(&mut self, other: Self) {
        other.phrases.iter().for_each(|phrase| self.add(phrase));
        self.has_more |= other.has_more;
    }

    pub fn into_list(self) -> Vec<String> {
        self.phrases.into_iter().chain(self.has_more.then(|| "and more".to_owned())).collect()
    }
}

/// A file's own text for a message: short, in quotes, and with nothing that a terminal would obey.
pub(in crate::io) fn quoted(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(120)];
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}
