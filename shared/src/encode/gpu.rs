//! The network on WebGPU, trusted only while it agrees with the CPU.

use burn::backend::Wgpu;
use burn::backend::wgpu::graphics::AutoGraphicsApi;
use burn::backend::wgpu::{WgpuDevice, init_setup_async};

use super::{Encoder, Progress, batches};
use crate::arithmetic::Plain;
use crate::model::Weights;
use crate::network::{Batch, Exported, Shape, WINDOW_TOKENS, Window};
use crate::{Error, Result, vector};

/// The hidden units of this many tokens stay far below WebGPU's smallest limit on a buffer.
const BATCH_TOKENS: usize = 60 * WINDOW_TOKENS;
const ROWS_STEP: usize = 8;
/// How far a vector may lie from the CPU's, as a share of its length.
const TOLERANCE: f32 = 2e-3;
/// Of several lengths, so that the check covers shared rows and padding.
const TRIAL: [&str; 3] = [
    "Well, is it?",
    "Nobody on the night desk had expected the harbour board to answer before Monday, and nobody was wrong.",
    "It rained (again) for 3 hours; we stayed in.",
];

pub struct Gpu {
    network: Exported<Plain<Wgpu>>,
    device: WgpuDevice,
}

impl Gpu {
    /// Call it once in a process, and only where there is an adapter: Burn panics otherwise.
    pub async fn new(shape: &Shape, weights: &Weights) -> Result<Self> {
        let device = WgpuDevice::default();
        init_setup_async::<AutoGraphicsApi>(&device, Default::default()).await;
        let network = Exported::new(shape, &weights.on(&device))?;
        Ok(Self { network, device })
    }

    async fn run(&self, windows: &[Window], progress: Progress<'_>) -> Result<Vec<f32>> {
        let (mut values, mut done) = (Vec::new(), 0);
        for groups in batches(windows, BATCH_TOKENS) {
            let vectors = self.network.vectors(&Batch::packed(&groups, ROWS_STEP, &self.device));
            values.extend(
                vectors.into_data_async().await.map_err(|cause| Error::Device(cause.to_string()))?.iter::<f32>(),
            );
            done += groups.len();
            progress(done as f32 / windows.len() as f32);
        }
        Ok(values)
    }
}

impl Encoder {
    /// Encodes on `gpu` from now on, if it gets a trial text right.
    pub async fn use_gpu(&mut self, gpu: Gpu) -> Result<()> {
        let windows =
            TRIAL.iter().map(|sentence| self.vocabulary.windows(sentence)).collect::<Result<Vec<_>>>()?.concat();
        if !agree(&gpu.run(&windows, &|_| ()).await?, &self.run_on_cpu(&windows, &|_| ())) {
            return Err(Error::Device("the GPU's figures differ from the CPU's".to_owned()));
        }
        self.gpu = Some(gpu);
        self.cache.clear();
        Ok(())
    }

    pub fn is_on_gpu(&self) -> bool {
        self.gpu.is_some()
    }

    /// A GPU that fails, or gets the last window wrong, is dropped for good.
    pub(super) async fn run_on_gpu(&mut self, windows: &[Window], progress: Progress<'_>) -> Option<Vec<f32>> {
        let last = &windows[windows.len().checked_sub(1)?..];
        let vectors = self.gpu.as_ref()?.run(windows, progress).await.ok();
        let vectors = vectors.filter(|all| {
            all.iter().all(|value| value.is_finite())
                && agree(&all[all.len() - self.dimensions..], &self.run_on_cpu(last, &|_| ()))
        });
        if vectors.is_none() {
            self.gpu = None;
            self.cache.clear();
        }
        vectors
    }
}

fn agree(gpu: &[f32], cpu: &[f32]) -> bool {
    let mut gap = gpu.to_vec();
    vector::add_scaled(&mut gap, cpu, -1.0);
    gpu.len() == cpu.len() && vector::dot(&gap, &gap) <= TOLERANCE * TOLERANCE * vector::dot(cpu, cpu)
}
