//! What is wrong with a node, for as long as it is.

use godot::prelude::*;

use super::engine::in_editor;
use super::error::{Answer, report};
use super::values::strings;

/// A configuration warning in the editor, and one error in a game, however many frames it lasts.
#[derive(Default)]
pub struct Problem(Option<String>);

impl Problem {
    pub fn note(&mut self, outcome: Answer, mut node: Gd<Node>) {
        let failure = outcome.err();
        if failure.as_ref().map(|failure| &failure.0) != self.0.as_ref() {
            self.0 = failure.clone().map(|failure| failure.0);
            if in_editor() {
                // Deferred, because the editor would call back into the node while it is still borrowed.
                node.call_deferred("update_configuration_warnings", &[]);
            } else {
                failure.into_iter().for_each(report);
            }
        }
    }

    pub fn is_noted(&self) -> bool {
        self.0.is_some()
    }

    pub fn list(problems: &[&Self]) -> PackedStringArray {
        strings(problems.iter().flat_map(|problem| &problem.0))
    }
}
