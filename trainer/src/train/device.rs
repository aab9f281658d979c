//! The devices that can train, and the arithmetic that each trains with.

use std::path::Path;

use anyhow::Result;

use super::probe::Probe;
use super::rounded::Rounded;
use super::train;
use crate::checkpoint::Checkpoint;
use crate::corpus::Split;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Device {
    Cpu,
    Cuda,
    Wgpu,
}

type Trainer = fn(Checkpoint, &Split, &Probe, &Path) -> Result<()>;

impl Device {
    pub fn trainer(self) -> Result<Trainer> {
        match self {
            Self::Cpu => Ok(train::<_, Rounded, 1>),
            #[cfg(feature = "cuda")]
            Self::Cuda => gpu::<burn::backend::Cuda>("CUDA"),
            #[cfg(feature = "wgpu")]
            Self::Wgpu => gpu::<burn::backend::Wgpu>("wgpu"),
            #[cfg(not(feature = "cuda"))]
            Self::Cuda => anyhow::bail!("this build has no CUDA: build it with `--features cuda`"),
            #[cfg(not(feature = "wgpu"))]
            Self::Wgpu => anyhow::bail!("this build has no wgpu: build it with `--features wgpu`"),
        }
    }
}

/// Tries the device now, and not after minutes of preparation. Burn panics if there is none.
#[cfg(any(feature = "cuda", feature = "wgpu"))]
fn gpu<B: burn::tensor::backend::Backend>(name: &str) -> Result<Trainer> {
    /// A GPU compiles kernels for each shape of batch, so it gets few shapes.
    const ROWS_STEP: usize = 32;
    let trial = || burn::tensor::Tensor::<B, 1>::ones([2], &Default::default()).sum().into_data();
    anyhow::ensure!(
        std::panic::catch_unwind(trial).is_ok(),
        "no {name} device could be started: check its driver, or use --device cpu"
    );
    Ok(train::<_, inkprint_engine::arithmetic::Plain<burn::backend::Autodiff<B>>, ROWS_STEP>)
}
