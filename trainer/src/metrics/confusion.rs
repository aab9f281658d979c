//! Who was taken for whom.

use super::mean;

/// A row for each true author, and a column for each guess.
pub struct Confusion(pub Vec<Vec<usize>>);

impl Confusion {
    pub fn of(authors: usize, truths_and_guesses: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let mut counts = vec![vec![0; authors]; authors];
        truths_and_guesses.into_iter().for_each(|(truth, guess)| counts[truth][guess] += 1);
        Self(counts)
    }

    pub fn accuracy(&self) -> f32 {
        let right: usize = self.0.iter().enumerate().map(|(author, row)| row[author]).sum();
        right as f32 / self.0.iter().flatten().sum::<usize>().max(1) as f32
    }

    /// Each author counts equally.
    pub fn macro_f1(&self) -> f32 {
        mean(self.0.iter().enumerate().map(|(author, row)| {
            let true_and_guessed = row.iter().chain(self.0.iter().map(|row| &row[author])).sum::<usize>();
            2.0 * row[author] as f32 / true_and_guessed.max(1) as f32
        }))
    }
}

/// From `confusion_matrix`, `accuracy_score` and `f1_score(average="macro")`.
#[test]
fn matches_scikit_learn() {
    let confusion = Confusion::of(3, [0, 0, 0, 0, 1, 1, 1, 2, 2].into_iter().zip([0, 0, 0, 1, 1, 0, 1, 1, 0]));
    assert_eq!(confusion.0, [[3, 1, 0], [1, 2, 0], [1, 1, 0]]);
    super::assert_close(&[confusion.accuracy(), confusion.macro_f1()], &[0.555556, 0.412698], 1e-6);
}
