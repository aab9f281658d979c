//! From sentences to the network's vectors. A sentence is encoded by itself, and only once.

mod cpu;
#[cfg(feature = "wgpu")]
mod gpu;
mod vocabulary;

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexSet;
use quick_cache::Weighter;
use quick_cache::unsync::Cache;
use rayon::prelude::*;

pub use cpu::{Cpu, Crew, Threads, batches, tokens};
#[cfg(feature = "wgpu")]
pub use gpu::Gpu;
pub use vocabulary::Vocabulary;

use crate::model::Weights;
use crate::network::{Shape, Window};
use crate::prepare::Sentence;
use crate::seams::FLOW;
use crate::{Error, Result, vector};

const CACHE_BYTES: u64 = if cfg!(target_arch = "wasm32") { 64 << 20 } else { 512 << 20 };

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
    pub vocabulary: Vocabulary,
    pub cpu: Arc<Cpu>,
    dimensions: usize,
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
            cpu: Cpu::new(shape, &weights.on(&Default::default()))?.into(),
            cache: Cache::with_weighter(CACHE_BYTES, Bytes),
        })
    }

    pub async fn encode(&mut self, texts: Vec<Vec<Sentence>>, progress: Progress<'_>) -> Result<Vec<Vec<Encoded>>> {
        self.encode_with(&Threads, texts, progress).await
    }

    pub async fn encode_with(
        &mut self,
        crew: &impl Crew,
        texts: Vec<Vec<Sentence>>,
        progress: Progress<'_>,
    ) -> Result<Vec<Vec<Encoded>>> {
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
        let vectors = crew.run(&self.cpu, &windows.concat(), progress).await;
        let mut vectors = vectors.chunks(self.dimensions);
        for (wording, windows) in new.into_iter().zip(&windows) {
            let parts = windows.iter().zip(&mut vectors).map(|(window, vector)| (vector, window.len() as f32));
            let encoding = Arc::new(Encoding { vector: vector::mean(self.dimensions, parts), tokens: tokens(windows) });
            self.cache.insert(wording.to_owned(), encoding.clone());
            known.insert(wording, encoding);
        }
        let encoded = |sentence: &Sentence| Encoded {
            sentence: sentence.clone(),
            encoding: known[sentence.own.as_str()].clone(),
        };
        Ok(texts.iter().map(|sentences| sentences.iter().map(encoded).collect()).collect())
    }
}

#[derive(Clone)]
struct Bytes;

impl Weighter<String, Arc<Encoding>> for Bytes {
    fn weight(&self, wording: &String, encoding: &Arc<Encoding>) -> u64 {
        const OVERHEAD: usize = 128;
        (OVERHEAD + wording.len() + size_of_val(encoding.vector.as_slice())) as u64
    }
}
