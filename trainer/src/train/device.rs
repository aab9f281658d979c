//! The devices that can train, and the arithmetic that each trains with.

use anyhow::Result;

use super::rounded::Rounded;
use super::steps::{Job, train};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Device {
    Cpu,
    /// With products in bf16, which needs an Ampere or later GPU
    Cuda,
    CudaF32,
    Wgpu,
}

type Trainer = fn(Job) -> Result<()>;

impl Device {
    pub fn trainer(self) -> Result<Trainer> {
        #[cfg(any(feature = "cuda", feature = "wgpu"))]
        use {super::spread::Spread, burn::backend::Autodiff};
        match self {
            Self::Cpu => Ok(train::<_, Rounded, 1>),
            #[cfg(feature = "cuda")]
            Self::Cuda => gpu::<_, Spread<Autodiff<burn::backend::Cuda>, true>>("CUDA"),
            #[cfg(feature = "cuda")]
            Self::CudaF32 => gpu::<_, Spread<Autodiff<burn::backend::Cuda>, false>>("CUDA"),
            #[cfg(feature = "wgpu")]
            Self::Wgpu => gpu::<_, Spread<Autodiff<burn::backend::Wgpu>, false>>("wgpu"),
            #[cfg(not(feature = "cuda"))]
            Self::Cuda | Self::CudaF32 => anyhow::bail!("this build has no CUDA: build it with `--features cuda`"),
            #[cfg(not(feature = "wgpu"))]
            Self::Wgpu => anyhow::bail!("this build has no wgpu: build it with `--features wgpu`"),
        }
    }
}

/// Tries the device now, and not after minutes of preparation. Burn panics if there is none.
#[cfg(any(feature = "cuda", feature = "wgpu"))]
fn gpu<B, A>(name: &str) -> Result<Trainer>
where
    B: burn::tensor::backend::AutodiffBackend,
    A: inkprint_engine::arithmetic::Arithmetic<Backend = B, Weights = burn::tensor::Tensor<B, 2>>,
{
    /// A GPU compiles kernels for each shape of batch, so it gets few shapes.
    const ROWS_STEP: usize = 32;
    let trial = || burn::tensor::Tensor::<B, 1>::ones([2], &Default::default()).sum().into_data();
    anyhow::ensure!(
        std::panic::catch_unwind(trial).is_ok(),
        "no {name} device could be started: check its driver, or use --device cpu"
    );
    Ok(train::<B, A, ROWS_STEP>)
}
