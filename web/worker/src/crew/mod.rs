//! Shares the network's work between helpers and a GPU. None of it needs shared memory.

mod gpu;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures::future::join_all;
use inkprint_engine::encode::{Cpu, Crew, Encoder, Progress, batches, tokens};
use inkprint_engine::network::Window;
use inkprint_protocol::worker::Processor;

use crate::helper::Helper;
use crate::parcel::Parcel;
use gpu::Gpu;

/// Work goes in rounds of this many tokens, so that a GPU that passes its trial late still joins in.
const ROUND_TOKENS: usize = 12_000;
/// Small batches end together, and large ones cost less for each token.
const BATCH_TOKENS: [usize; 2] = [48, 192];
const BATCHES_A_WORKER: usize = 6;

#[derive(Clone)]
pub struct Workers {
    helpers: Rc<[Helper]>,
    gpu: Rc<RefCell<Option<Rc<Gpu>>>>,
}

/// Helpers who wait for a network. Where relaxed SIMD is refused, they run this worker's own program.
pub async fn hire(count: usize) -> Vec<Helper> {
    let start = async |_| match Helper::start("inkprint-helper").await {
        Some(helper) => Some(helper),
        None => Helper::start("inkprint-worker").await,
    };
    join_all((0..count).map(start)).await.into_iter().flatten().collect()
}

impl Workers {
    /// The helpers start to load before this is awaited.
    pub fn new(helpers: Vec<Helper>, network: &Parcel) -> impl Future<Output = Self> + use<> {
        let loading = join_all(helpers.into_iter().map(|helper| helper.load(network)));
        async { Self { helpers: loading.await.into_iter().flatten().collect(), gpu: Rc::default() } }
    }

    /// Whether the GPU was taken on. It must beat the helpers, unless it is forced.
    pub fn try_gpu(self, network: Parcel, encoder: &Encoder, is_forced: bool) -> impl Future<Output = bool> + use<> {
        let (cpu, trial) = (encoder.cpu.clone(), Gpu::trial(encoder));
        async move {
            let rival = async |windows: &[Window]| self.on_cpus(&cpu, windows, |_| ()).await;
            let gpu = Gpu::start(network, &trial, rival, !is_forced).await;
            self.gpu.replace(gpu.filter(|gpu| gpu.is_faster(ROUND_TOKENS)).map(Rc::new));
            self.processor() == Processor::Gpu
        }
    }

    pub fn processor(&self) -> Processor {
        if self.gpu.borrow().is_some() { Processor::Gpu } else { Processor::Cpu }
    }

    pub fn count(&self) -> usize {
        self.helpers.len().max(1)
    }

    /// Each helper takes the next batch when it is free. What they fail at is done here.
    async fn on_cpus(&self, cpu: &Cpu, windows: &[Window], advance: impl Fn(usize)) -> Vec<f32> {
        let (all, workers) = (tokens(windows), self.count());
        let batches = batches(
            windows,
            (BATCHES_A_WORKER * workers).min(all / BATCH_TOKENS[0]).max(all.div_ceil(BATCH_TOKENS[1])),
        );
        let (next, results) = (Cell::new(0), RefCell::new(vec![None; batches.len()]));
        let take = |spare: usize| (next.get() + spare < batches.len()).then(|| next.replace(next.get() + 1));
        let keep = |place: usize, vectors: Vec<f32>| {
            results.borrow_mut()[place] = Some(vectors);
            advance(batches[place].len());
        };
        // So as never to wait for this worker, each has a second batch in hand until near the end.
        let lanes = [0, workers].into_iter().flat_map(|spare| self.helpers.iter().map(move |helper| (helper, spare)));
        let lane = async |(helper, spare): (&Helper, usize)| {
            while let Some(place) = take(spare) {
                keep(place, helper.run(batches[place]).await?);
            }
            Some(())
        };
        join_all(lanes.map(lane)).await;
        for (place, batch) in batches.iter().enumerate() {
            if results.borrow()[place].is_none() {
                keep(place, cpu.run(batch));
            }
        }
        results.take().into_iter().flatten().flatten().collect()
    }
}

impl Crew for Workers {
    async fn run(&self, cpu: &Cpu, windows: &[Window], progress: Progress<'_>) -> Vec<f32> {
        let (mut vectors, done) = (Vec::new(), Cell::new(0));
        let advance = |more: usize| progress((done.replace(done.get() + more) + more) as f32 / windows.len() as f32);
        for round in batches(windows, tokens(windows).div_ceil(ROUND_TOKENS)) {
            let gpu = self.gpu.borrow().clone().filter(|gpu| gpu.is_faster(tokens(round)));
            if let Some(gpu) = gpu {
                if let Some(own) = gpu.run(cpu, round).await {
                    vectors.extend(own);
                    advance(round.len());
                    continue;
                }
                self.gpu.take();
            }
            vectors.extend(self.on_cpus(cpu, round, advance).await);
        }
        vectors
    }
}
