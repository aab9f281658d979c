//! From sentences to the network's vectors. A sentence is encoded by itself, and only once.

#[cfg(feature = "wgpu")]
mod gpu;
mod vocabulary;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use indexmap::IndexSet;
use quick_cache::Weighter;
use quick_cache::unsync::Cache;
use rayon::prelude::*;

#[cfg(feature = "wgpu")]
pub use gpu::Gpu;
pub use vocabulary::Vocabulary;

use crate::arithmetic::Integer;
use crate::model::Weights;
use crate::network::{Batch, Exported, Shape, Window};
use crate::prepare::Sentence;
use crate::seams::FLOW;
use crate::{Error, Result, vector};

const CACHE_BYTES: u64 = if cfg!(target_arch = "wasm32") { 64 << 20 } else { 512 << 20 };
/// Small enough that a batch's states stay in the processor's cache.
const CPU_BATCH_TOKENS: usize = 384;

/// Hears what share of the work is done.
pub type Progress<'a> = &'a (dyn Fn(f32) + Sync);

/// What the network makes of a sentence.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Encoding {
    /// The network's outputs and then its flow, as a mean over its tokens.
    pub vector: Vec<f32>,
    pub tokens: usize,
}

impl Encoding {
    /// Without the offset.
    pub fn style(&self) -> &[f32] {
        &self.vector[..self.vector.len() - FLOW - 1]
    }

    pub fn flow(&self) -> &[f32] {
        &self.vector[self.vector.len() - FLOW..]
    }
}

#[derive(Debug, Clone)]
pub struct Encoded {
    pub sentence: Sentence,
    pub encoding: Arc<Encoding>,
}

pub struct Encoder {
    vocabulary: Vocabulary,
    dimensions: usize,
    cpu: Exported<Integer>,
    #[cfg(feature = "wgpu")]
    gpu: Option<Gpu>,
    cache: Cache<String, Arc<Encoding>, Bytes>,
}

impl Encoder {
    pub fn new(shape: &Shape, weights: &Weights, tokenizer: &[u8]) -> Result<Self> {
        if weights.token_rows.iter().any(|&row| row as usize >= shape.embedding_rows) {
            return Err(Error::damaged("token_rows", "it points outside the embedding table"));
        }
        Ok(Self {
            vocabulary: Vocabulary::new(tokenizer, weights.token_rows.clone())?,
            dimensions: shape.outputs() + FLOW,
            cpu: Exported::new(shape, &weights.on(&Default::default()))?,
            #[cfg(feature = "wgpu")]
            gpu: None,
            cache: Cache::with_weighter(10_000, CACHE_BYTES, Bytes),
        })
    }

    pub async fn encode(&mut self, texts: Vec<Vec<Sentence>>, progress: Progress<'_>) -> Result<Vec<Vec<Encoded>>> {
        let distinct: IndexSet<&str> = texts.iter().flatten().map(|sentence| sentence.own.as_str()).collect();
        let (mut known, mut new) = (HashMap::new(), Vec::new());
        for wording in distinct {
            match self.cache.get(wording) {
                Some(encoding) => known.extend([(wording, encoding.clone())]),
                None => new.push(wording),
            }
        }
        let windows: Vec<Vec<Window>> =
            new.par_iter().map(|wording| self.vocabulary.windows(wording)).collect::<Result<_>>()?;
        let vectors = self.run(&windows.concat(), progress).await;
        let mut vectors = vectors.chunks(self.dimensions);
        for (wording, windows) in new.into_iter().zip(&windows) {
            let parts = windows.iter().zip(&mut vectors).map(|(window, vector)| (vector, window.len() as f32));
            let encoding = Arc::new(Encoding {
                vector: vector::mean(self.dimensions, parts),
                tokens: windows.iter().map(Vec::len).sum(),
            });
            self.cache.insert(wording.to_owned(), encoding.clone());
            known.insert(wording, encoding);
        }
        let encoded = |sentence: &Sentence| Encoded {
            sentence: sentence.clone(),
            encoding: known[sentence.own.as_str()].clone(),
        };
        Ok(texts.iter().map(|sentences| sentences.iter().map(encoded).collect()).collect())
    }

    /// The windows' vectors, end to end.
    async fn run(&mut self, windows: &[Window], progress: Progress<'_>) -> Vec<f32> {
        #[cfg(feature = "wgpu")]
        if let Some(vectors) = self.run_on_gpu(windows, progress).await {
            return vectors;
        }
        self.run_on_cpu(windows, progress)
    }

    fn run_on_cpu(&self, windows: &[Window], progress: Progress) -> Vec<f32> {
        let done = AtomicUsize::new(0);
        let run = |groups: &Vec<&[Window]>| {
            let vectors = self.cpu.vectors(&Batch::apart(groups, &Default::default()));
            progress((done.fetch_add(groups.len(), Ordering::Relaxed) + groups.len()) as f32 / windows.len() as f32);
            vectors.into_data().iter().collect::<Vec<f32>>()
        };
        let tokens: usize = windows.iter().map(Vec::len).sum();
        let count = tokens.div_ceil(CPU_BATCH_TOKENS).max(1).next_multiple_of(rayon::current_num_threads());
        batches(windows, tokens.div_ceil(count)).par_iter().map(run).collect::<Vec<_>>().concat()
    }
}

/// Batches of about `size` tokens, in which each window is a group of its own.
fn batches(windows: &[Window], size: usize) -> Vec<Vec<&[Window]>> {
    let (mut batches, mut tokens) = (Vec::<Vec<&[Window]>>::new(), 0);
    for group in windows.chunks(1) {
        match batches.len() {
            count if tokens < count * size => batches[count - 1].push(group),
            _ => batches.push(vec![group]),
        }
        tokens += group[0].len();
    }
    batches
}

#[derive(Clone)]
struct Bytes;

impl Weighter<String, Arc<Encoding>> for Bytes {
    fn weight(&self, wording: &String, encoding: &Arc<Encoding>) -> u64 {
        const OVERHEAD: usize = 128;
        (OVERHEAD + wording.len() + size_of_val(encoding.vector.as_slice())) as u64
    }
}
