//! The three things that the page does, and what it calls their parts.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Job {
    Compare,
    Lineup,
    Highlight,
}

impl Job {
    pub const ALL: [Self; 3] = [Self::Compare, Self::Lineup, Self::Highlight];

    pub fn id(self) -> &'static str {
        self.pick(["compare", "lineup", "highlight"])
    }

    pub fn title(self) -> &'static str {
        self.pick(["Compare", "Line-up", "Highlight"])
    }

    pub fn question(self) -> &'static str {
        self.pick(["Did one person write these?", "Which of these people, if any?", "Who wrote each sentence?"])
    }

    pub fn action(self) -> &'static str {
        self.pick(["Compare the texts", "Run the line-up", "Highlight the writers"])
    }

    pub fn samples_heading(self) -> &'static str {
        self.pick(["Known writing", "Candidates", "Possible writers (optional)"])
    }

    pub fn questioned_heading(self) -> &'static str {
        self.pick(["Text in question", "Text in question", "Document"])
    }

    pub fn questioned_hint(self) -> &'static str {
        let unsigned = "Paste the text whose writer you want to know.";
        self.pick([unsigned, unsigned, "Paste a document that several people may have written."])
    }

    /// How many writers an empty form shows.
    pub fn first_writers(self) -> usize {
        self.pick([1, 2, 0])
    }

    fn pick<T: Copy>(self, choices: [T; 3]) -> T {
        choices[self as usize]
    }
}
