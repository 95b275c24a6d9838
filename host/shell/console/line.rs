//! The console's input line, with its history.

/// Entries that the history keeps.
const HISTORY_ENTRIES: usize = 200;

/// One line of text being edited.
#[derive(Debug, Default)]
pub struct LineEditor {
    text: String,
    /// A byte offset, always between characters.
    cursor: usize,
    history: Vec<String>,
    /// The entry on show, and the line that was being typed before Up was first pressed.
    recalled: Option<(usize, String)>,
}

impl LineEditor {
    /// The text on either side of the cursor.
    pub fn halves(&self) -> (&str, &str) {
        self.text.split_at(self.cursor)
    }

    /// Types `text` at the cursor.
    pub fn insert(&mut self, text: &str) {
        self.text.insert_str(self.cursor, text);
        self.cursor += text.len();
    }

    /// The offset one character, or one word, before the cursor.
    pub fn before(&self, word: bool) -> usize {
        let left = self.halves().0;
        if word {
            left.trim_end_matches(|letter| !is_in_word(letter)).trim_end_matches(is_in_word).len()
        } else {
            left.char_indices().next_back().map_or(0, |(offset, _)| offset)
        }
    }

    /// The offset one character, or one word, after the cursor.
    pub fn after(&self, word: bool) -> usize {
        let right = self.halves().1;
        if word {
            self.end() - right.trim_start_matches(|letter| !is_in_word(letter)).trim_start_matches(is_in_word).len()
        } else {
            self.cursor + right.chars().next().map_or(0, char::len_utf8)
        }
    }

    /// The offset of the end of the line.
    pub fn end(&self) -> usize {
        self.text.len()
    }

    /// Puts the cursor at `offset`.
    pub fn move_to(&mut self, offset: usize) {
        self.cursor = offset;
    }

    /// Deletes what lies between the cursor and `offset`.
    pub fn delete_to(&mut self, offset: usize) {
        let span = self.cursor.min(offset)..self.cursor.max(offset);
        self.cursor = span.start;
        self.text.replace_range(span, "");
    }

    /// The name that ends at the cursor, with its dots and colons: `player.po` in `print(player.po`.
    pub fn name_at_cursor(&self) -> &str {
        let left = self.halves().0;
        let name = &left[left.trim_end_matches(|letter| is_in_word(letter) || matches!(letter, '.' | ':')).len()..];
        name.rsplit("..").next().unwrap_or(name)
    }

    /// Shows the entry before the one on show.
    pub fn recall_older(&mut self) {
        let shown = self.recalled.as_ref().map_or(self.history.len(), |(index, _)| *index);
        if let Some(index) = shown.checked_sub(1) {
            let draft = self.recalled.take().map_or_else(|| self.text.clone(), |(_, draft)| draft);
            self.recalled = Some((index, draft));
            self.replace(self.history[index].clone());
        }
    }

    /// Shows the entry after the one on show, and after the last the line that was being typed.
    pub fn recall_newer(&mut self) {
        let Some((index, draft)) = self.recalled.take() else { return };
        match self.history.get(index + 1).cloned() {
            Some(entry) => {
                self.recalled = Some((index + 1, draft));
                self.replace(entry);
            }
            None => self.replace(draft),
        }
    }

    /// Empties the line into the history, and returns it.
    pub fn submit(&mut self) -> String {
        let text = std::mem::take(&mut self.text);
        (self.cursor, self.recalled) = (0, None);
        if !text.trim().is_empty() && self.history.last() != Some(&text) {
            if self.history.len() == HISTORY_ENTRIES {
                self.history.remove(0);
            }
            self.history.push(text.clone());
        }
        text
    }

    fn replace(&mut self, text: String) {
        self.cursor = text.len();
        self.text = text;
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
