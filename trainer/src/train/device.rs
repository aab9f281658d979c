//! The devices that can train, and the arithmetic that each trains with.

use anyhow::Result;
use burn::tensor::Tensor;
use burn::tensor::backend::AutodiffBackend;
use inkprint_engine::arithmetic::Arithmetic;

use super::rounded::Rounded;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Device {
    Cpu,
    /// With products in bf16, which needs an Ampere or later GPU
    Cuda,
    CudaF32,
    Wgpu,
}

/// Training that any device can do.
pub trait Task: Sized {
    /// A batch's count of rows should be a multiple of `rows_step`.
    fn run<B: AutodiffBackend, A: Arithmetic<Backend = B, Weights = Tensor<B, 2>>>(
        self,
        rows_step: usize,
    ) -> Result<()>;
}

type Runner<T> = fn(T) -> Result<()>;

impl Device {
    pub fn runner<T: Task>(self) -> Result<Runner<T>> {
        #[cfg(any(feature = "cuda", feature = "wgpu"))]
        use {super::spread::Spread, burn::backend::Autodiff};
        match self {
            Self::Cpu => Ok(|task| task.run::<_, Rounded>(1)),
            #[cfg(feature = "cuda")]
            Self::Cuda => gpu::<_, Spread<Autodiff<burn::backend::Cuda>, true>, T>("CUDA"),
            #[cfg(feature = "cuda")]
            Self::CudaF32 => gpu::<_, Spread<Autodiff<burn::backend::Cuda>, false>, T>("CUDA"),
            #[cfg(feature = "wgpu")]
            Self::Wgpu => gpu::<_, Spread<Autodiff<burn::backend::Wgpu>, false>, T>("wgpu"),
            #[cfg(not(feature = "cuda"))]
            Self::Cuda | Self::CudaF32 => anyhow::bail!("this build has no CUDA: build it with `--features cuda`"),
            #[cfg(not(feature = "wgpu"))]
            Self::Wgpu => anyhow::bail!("this build has no wgpu: build it with `--features wgpu`"),
        }
    }
}

/// Tries the device now, and not after minutes of preparation. Burn panics if there is none.
#[cfg(any(feature = "cuda", feature = "wgpu"))]
fn gpu<B: AutodiffBackend, A: Arithmetic<Backend = B, Weights = Tensor<B, 2>>, T: Task>(
    name: &str,
) -> Result<Runner<T>> {
    /// A GPU compiles kernels for each shape of batch, so it gets few shapes.
    const ROWS_STEP: usize = 32;
    let trial = || Tensor::<B, 1>::ones([2], &Default::default()).sum().into_data();
    anyhow::ensure!(
        std::panic::catch_unwind(trial).is_ok(),
        "no {name} device could be started: check its driver, or use --device cpu"
    );
    Ok(|task| task.run::<B, A>(ROWS_STEP))
}
