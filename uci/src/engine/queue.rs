//! The commands that have arrived and have not been obeyed yet.

use std::collections::{HashMap, VecDeque};

use super::input::Command;

/// When the queue holds this much, no more input is read until some of it has been obeyed.
const MAX_COMMANDS: usize = 100_000;
const MAX_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct Queue {
    commands: VecDeque<Command>,
    bytes: usize,
    /// How many commands begin with each word, so that looking for a `stop` takes no search.
    counts: HashMap<String, usize>,
}

impl Queue {
    pub fn push(&mut self, command: Command) {
        self.bytes += command.text().len();
        *self.counts.entry(command.word().to_owned()).or_default() += 1;
        self.commands.push_back(command);
    }

    pub fn pop(&mut self) -> Option<Command> {
        let command = self.commands.pop_front()?;
        self.bytes -= command.text().len();
        if let Some((word, count @ 2..)) = self.counts.remove_entry(command.word()) {
            self.counts.insert(word, count - 1);
        }
        Some(command)
    }

    /// The first word of the next command.
    pub fn next_word(&self) -> Option<&str> {
        self.commands.front().map(Command::word)
    }

    /// Whether any command begins with one of these words.
    pub fn has_any(&self, words: &[&str]) -> bool {
        words.iter().any(|&word| self.counts.contains_key(word))
    }

    pub fn is_full(&self) -> bool {
        self.commands.len() >= MAX_COMMANDS || self.bytes >= MAX_BYTES
    }
}
