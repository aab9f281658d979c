//! What the page calls each job and its parts.

use inkprint_protocol::case::Job;

pub struct Labels {
    pub question: &'static str,
    pub action: &'static str,
    pub samples: &'static str,
    pub questioned: &'static str,
    /// In the empty box of the text in question.
    pub hint: &'static str,
}

pub fn labels(job: Job) -> Labels {
    let (questioned, hint) = ("Text in question", "Paste the text whose writer you want to know, or drop a file here.");
    match job {
        Job::Compare => Labels {
            question: "Did one person write these?",
            action: "Compare the texts",
            samples: "Known writing",
            questioned,
            hint,
        },
        Job::Lineup => Labels {
            question: "Which of these people, if any?",
            action: "Run the line-up",
            samples: "Candidates",
            questioned,
            hint,
        },
        Job::Highlight => Labels {
            question: "Who wrote each sentence?",
            action: "Highlight the writers",
            samples: "Possible writers (optional)",
            questioned: "Document",
            hint: "Paste a document that several people may have written, or drop a file here.",
        },
        Job::Map => Labels {
            question: "Which of a pile share a writer?",
            action: "Draw the map",
            samples: "",
            questioned: "Documents",
            hint: "Paste a document.",
        },
    }
}
