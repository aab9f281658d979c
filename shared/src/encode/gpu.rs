//! The network on WebGPU. Its weights stay on the device.

use burn::backend::Wgpu;
use burn::backend::wgpu::graphics::AutoGraphicsApi;
use burn::backend::wgpu::{WgpuDevice, init_setup_async};

use crate::arithmetic::Plain;
use crate::network::{Batch, Exported, Shape, Source, Window};
use crate::{Error, Result};

const ROWS_STEP: usize = 8;

pub struct Gpu {
    network: Exported<Plain<Wgpu>>,
    device: WgpuDevice,
}

impl Gpu {
    /// Call it once in a process, and only where there is an adapter: Burn panics otherwise.
    pub async fn new(shape: &Shape, source: &impl Source<Plain<Wgpu>>) -> Result<Self> {
        let device = WgpuDevice::default();
        init_setup_async::<AutoGraphicsApi>(&device, Default::default()).await;
        let network = Exported::new(shape, source)?;
        Ok(Self { network, device })
    }

    /// The vectors of one batch, end to end.
    pub async fn run(&self, windows: &[Window]) -> Result<Vec<f32>> {
        let vectors =
            self.network.vectors(&Batch::packed(&windows.chunks(1).collect::<Vec<_>>(), ROWS_STEP, &self.device));
        Ok(vectors.into_data_async().await.map_err(|cause| Error::Device(cause.to_string()))?.iter().collect())
    }
}
