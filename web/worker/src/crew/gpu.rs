//! A GPU, trusted only while it agrees with the CPU, and used only for work at which it measures faster.

use inkprint_engine::encode::{Cpu, Encoder, batches, tokens};
use inkprint_engine::network::{WINDOW_TOKENS, Window};
use inkprint_engine::vector::{add_scaled, dot};
use js_sys::Date;

use crate::helper::Helper;
use crate::parcel::Parcel;

/// The hidden units of this many tokens stay far below WebGPU's smallest limit on a buffer.
const BATCH_TOKENS: usize = 60 * WINDOW_TOKENS;
/// How far vectors may lie from the CPU's, as a share of their length. The CPU's own rounding needs some room.
const TOLERANCE: f32 = 0.1;
/// Of several lengths, so that the check covers shared rows and padding.
const TRIAL: [&str; 3] = [
    "Well, is it?",
    "Nobody on the night desk had expected the harbour board to answer before Monday, and nobody was wrong.",
    "It rained (again) for 3 hours; we stayed in.",
];

pub struct Gpu {
    helper: Helper,
    /// Unless it is to be used whatever its speed.
    pace: Option<Pace>,
}

/// In milliseconds.
struct Pace {
    /// What any batch takes on the GPU.
    least: f64,
    gpu_token: f64,
    cpu_token: f64,
}

impl Gpu {
    pub fn trial(encoder: &Encoder) -> Vec<Window> {
        TRIAL.iter().flat_map(|sentence| encoder.vocabulary.windows(sentence).unwrap_or_default()).collect()
    }

    /// Nothing if it cannot start, or gets the trial's windows wrong.
    pub async fn start(
        network: Parcel,
        trial: &[Window],
        on_cpus: impl AsyncFn(&[Window]) -> Vec<f32>,
        is_timed: bool,
    ) -> Option<Self> {
        let helper = Helper::start("inkprint-gpu-worker").await?.load(&network).await?;
        drop(network);
        agree(&helper.run(trial).await?, &on_cpus(trial).await).then_some(())?;
        if !is_timed {
            return Some(Self { helper, pace: None });
        }
        let many: Vec<Window> =
            trial.iter().cycle().take(trial.len() * BATCH_TOKENS / tokens(trial)).cloned().collect();
        // The first run of each size compiles its shaders.
        helper.run(&many).await?;
        let (least, full) = (time(helper.run(trial)).await, time(helper.run(&many)).await);
        // The better of two, for the first may share the helpers with a question.
        let some = &many[..many.len() / 4];
        let cpu_token = time(on_cpus(some)).await.min(time(on_cpus(some)).await) / tokens(some) as f64;
        Some(Self { helper, pace: Some(Pace { least, gpu_token: full / tokens(&many) as f64, cpu_token }) })
    }

    pub fn is_faster(&self, tokens: usize) -> bool {
        let tokens = tokens as f64;
        self.pace.as_ref().is_none_or(|own| own.least + own.gpu_token * tokens < own.cpu_token * tokens)
    }

    /// Nothing if it fails, or gets the last window wrong.
    pub async fn run(&self, cpu: &Cpu, windows: &[Window]) -> Option<Vec<f32>> {
        let mut vectors = Vec::new();
        for batch in batches(windows, tokens(windows).div_ceil(BATCH_TOKENS)) {
            vectors.extend(self.helper.run(batch).await?);
        }
        let last = cpu.run(&windows[windows.len() - 1..]);
        let is_sound = vectors.len() == windows.len() * last.len() && vectors.iter().all(|value| value.is_finite());
        (is_sound && agree(&vectors[vectors.len() - last.len()..], &last)).then_some(vectors)
    }
}

async fn time(work: impl Future) -> f64 {
    let start = Date::now();
    work.await;
    Date::now() - start
}

fn agree(gpu: &[f32], cpu: &[f32]) -> bool {
    let mut gap = gpu.to_vec();
    add_scaled(&mut gap, cpu, -1.0);
    gpu.len() == cpu.len() && dot(&gap, &gap) <= TOLERANCE * TOLERANCE * dot(cpu, cpu)
}
