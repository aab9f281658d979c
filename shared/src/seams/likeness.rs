//! How alike the text before each sentence is to the text from it on, in several views and at several reaches.

use burn::tensor::backend::Backend;
use burn::tensor::{Tensor, TensorData};
use xxhash_rust::xxh3::xxh3_64;

use crate::prepare::Sentence;
use crate::profile::Sparse;
use crate::profile::ngrams::{Lexicon, tokens};
use crate::vector::unit;

/// Style and subject, each as it is and from the window's mean, and the words that are shared.
const VIEWS: usize = 5;
/// Each sentence further off counts this much of the one before it.
const FADINGS: [f32; 3] = [0.0, 0.5, 0.85];
const REACHES: usize = FADINGS.len();
pub const FEATURES: usize = VIEWS * (REACHES * REACHES + 2 * REACHES);
const STEM_LETTERS: usize = 5;

/// What is known of a sentence besides its flow.
pub struct Outline {
    style: Vec<f32>,
    /// Of its uncommon words.
    stems: Sparse,
    pub words: usize,
}

impl Outline {
    pub fn new(sentence: &Sentence, style: &[f32], lexicon: &Lexicon) -> Self {
        let words = tokens(&sentence.own).filter(|token| token.starts_with(char::is_alphanumeric));
        let uncommon = words.map(str::to_lowercase).filter(|word| !lexicon.is_common(word));
        let stem = |word: String| xxh3_64(word.chars().take(STEM_LETTERS).collect::<String>().as_bytes()) as u32;
        let stems = Sparse::sum(uncommon.map(|word| (stem(word), 1.0)).collect()).unit();
        Self { style: unit(style.to_vec()), stems, words: sentence.words }
    }

    pub fn weight(&self) -> f32 {
        (self.words.min(40) as f32).sqrt()
    }
}

/// `[windows, length, columns]`, with zeros past each window's end.
pub fn table<B: Backend>(
    windows: &[Vec<&Outline>],
    [length, columns]: [usize; 2],
    device: &B::Device,
    fill: impl Fn(&[&Outline], usize, &mut [f32]),
) -> Tensor<B, 3> {
    let mut values = vec![0.0; windows.len() * length * columns];
    for (window, rows) in windows.iter().zip(values.chunks_mut(length * columns)) {
        rows.chunks_mut(columns).take(window.len()).enumerate().for_each(|(place, row)| fill(window, place, row));
    }
    Tensor::from_data(TensorData::new(values, [windows.len(), length, columns]), device)
}

/// A row of [`FEATURES`] for each sentence of each window.
pub fn features<B: Backend>(windows: &[Vec<&Outline>], subjects: Tensor<B, 3>) -> Tensor<B, 2> {
    let ([count, length, _], device) = (subjects.dims(), subjects.device());
    let styles = table(windows, [length, windows[0][0].style.len()], &device, |window, place, row| {
        row.copy_from_slice(&window[place].style)
    });
    let shared = table(windows, [length, length], &device, |window, place, row| {
        row.iter_mut().zip(window).for_each(|(value, other)| *value = window[place].stems.dot(&other.stems))
    });
    let squares =
        table::<B>(windows, [length, 1], &device, |window, place, row| row[0] = window[place].weight().powi(2));
    let shares = (squares.clone() / squares.sum_dim(1).clamp_min(1.0)).transpose();
    let views = [styles, subjects]
        .into_iter()
        .flat_map(|vectors| [cosines(vectors.clone() - shares.clone().matmul(vectors.clone())), cosines(vectors)]);
    let products = Tensor::cat(views.chain([shared]).collect(), 2);

    // The products of pooled sentences follow from the products of the sentences.
    let (rows, pools) = (count * length, table::<B>(windows, [length, 2 * REACHES * length], &device, pool));
    let halfway = pools.clone().reshape([count, length * 2 * REACHES, length]).matmul(products);
    let pools = pools.reshape([rows, 2 * REACHES, length]);
    let pooled = halfway.reshape([rows, 2 * REACHES * VIEWS, length]).matmul(pools.clone().transpose());
    let pooled = pooled.reshape([rows, 2 * REACHES, VIEWS, 2 * REACHES]);
    let own = Tensor::<B, 2>::eye(2 * REACHES, &device).reshape([1, 2 * REACHES, 1, 2 * REACHES]);
    let lengths = ((pooled.clone() * own).sum_dim(3) + 1e-2).sqrt();
    let [before, after] = [0, REACHES].map(|first| lengths.clone().narrow(1, first, REACHES));
    let across = pooled.narrow(1, 0, REACHES).narrow(3, REACHES, REACHES) * 3.0 / (before * after.swap_dims(1, 3));
    let coherence = lengths / (pools.sum_dim(2) + 1.0).unsqueeze_dim(3);
    Tensor::cat(vec![across.flatten(1, 3), coherence.flatten(1, 3)], 1)
}

/// How much each sentence counts before `place`, at each reach, and then from it on.
fn pool(window: &[&Outline], place: usize, row: &mut [f32]) {
    for (reach, weights) in row.chunks_mut(row.len() / (2 * REACHES)).enumerate() {
        let others = if reach < REACHES { 0..place } else { place..window.len() };
        for other in others {
            let distance = if other < place { place - 1 - other } else { other - place };
            // Vanishing weights would be subnormal, and slow.
            let fading = FADINGS[reach % REACHES].powi(distance as i32);
            weights[other] = if fading < 1e-3 { 0.0 } else { fading * window[other].weight() };
        }
    }
}

fn cosines<B: Backend>(vectors: Tensor<B, 3>) -> Tensor<B, 3> {
    let unit = vectors.clone() / (vectors.square().sum_dim(2) + 1e-6).sqrt();
    unit.clone().matmul(unit.transpose())
}
