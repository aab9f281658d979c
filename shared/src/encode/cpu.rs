//! The network on the CPU, and the ways to share its work out.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::Progress;
use crate::Result;
use crate::arithmetic::Integer;
use crate::network::{Batch, Exported, Shape, Source, Window};

/// Small enough that a batch's states stay in the processor's cache.
const BATCH_TOKENS: usize = 192;

pub struct Cpu(Exported<Integer>);

impl Cpu {
    pub fn new(shape: &Shape, source: &impl Source<Integer>) -> Result<Self> {
        Exported::new(shape, source).map(Self)
    }

    /// The vectors of one batch, end to end.
    pub fn run(&self, windows: &[Window]) -> Vec<f32> {
        let batch = Batch::apart(&windows.chunks(1).collect::<Vec<_>>(), &Default::default());
        self.0.vectors(&batch).into_data().iter().collect()
    }
}

/// Whoever turns windows into their vectors, end to end. A page has no threads, and brings workers instead.
pub trait Crew {
    fn run(&self, cpu: &Cpu, windows: &[Window], progress: Progress<'_>) -> impl Future<Output = Vec<f32>>;
}

/// This process's own.
pub struct Threads;

impl Crew for Threads {
    async fn run(&self, cpu: &Cpu, windows: &[Window], progress: Progress<'_>) -> Vec<f32> {
        let done = AtomicUsize::new(0);
        let run = |batch: &&[Window]| {
            let vectors = cpu.run(batch);
            progress((done.fetch_add(batch.len(), Ordering::Relaxed) + batch.len()) as f32 / windows.len() as f32);
            vectors
        };
        let count = tokens(windows).div_ceil(BATCH_TOKENS).next_multiple_of(rayon::current_num_threads());
        batches(windows, count).par_iter().map(run).collect::<Vec<_>>().concat()
    }
}

pub fn tokens(windows: &[Window]) -> usize {
    windows.iter().map(Vec::len).sum()
}

/// Up to `count` runs of windows, with about as many tokens in each.
pub fn batches(windows: &[Window], count: usize) -> Vec<&[Window]> {
    let (size, mut before) = (tokens(windows).div_ceil(count.max(1)), 0);
    let same_batch = |window: &Window, _: &Window| {
        before += window.len();
        (before - window.len()) / size == before / size
    };
    windows.chunk_by(same_batch).collect()
}

#[test]
fn batches_keep_every_window_in_order_and_are_about_even() {
    let windows: Vec<Window> = (0..100).map(|number| vec![number; 2 + number as usize % 7]).collect();
    let parts = batches(&windows, 4);
    assert_eq!((parts.concat(), parts.len()), (windows.clone(), 4));
    assert!(parts.iter().all(|part| tokens(part).abs_diff(tokens(&windows) / 4) < 10));
    assert!(batches(&[], 0).is_empty());
}
