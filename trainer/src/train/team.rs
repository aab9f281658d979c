//! Several workers, each with a device of its own, that share every batch of one run.
//!
//! They exchange tensors through Burn's data service. `burn-collective` 0.21 is built on the same one, but its barrier
//! between machines never resets, and it cannot gather, which a contrastive loss needs.

use std::net::TcpStream;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use burn::backend::Flex;
use burn::tensor::backend::Backend;
use burn::tensor::{Tensor, TensorData};
use burn_communication::ProtocolServer;
use burn_communication::data_service::{TensorDataServer, TensorDataService};
use burn_communication::websocket::{WebSocket, WsServer};
use tokio::runtime::Handle;

/// How long a worker waits for the others to start.
const PATIENCE: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub struct Options {
    /// Share the run among these workers. Start the same command on each, with its own --worker
    #[arg(long, value_name = "HOST:PORT,…", value_delimiter = ',', requires = "worker")]
    workers: Vec<String>,
    /// This worker's place in that list, from 1. The first keeps the checkpoint
    #[arg(long, value_name = "N", requires = "workers")]
    worker: Option<usize>,
}

/// By default, one worker alone.
#[derive(Default)]
pub struct Team {
    place: usize,
    addresses: Vec<String>,
    /// None for a worker alone.
    link: Option<(Handle, Arc<TensorDataService<Flex, WebSocket>>)>,
    exchanges: u64,
}

impl Team {
    /// Listens, and waits until every other worker does.
    pub fn join(Options { workers: addresses, worker }: Options) -> Result<Self> {
        let (number, size) = (worker.unwrap_or(1), addresses.len().max(1));
        ensure!((1..=size).contains(&number), "--worker must be from 1 to {size}");
        let port = |address: &String| {
            let port = address.rsplit_once(':').and_then(|(_, port)| port.parse::<u16>().ok());
            port.with_context(|| format!("the worker {address} is not HOST:PORT"))
        };
        let ports = addresses.iter().map(port).collect::<Result<Vec<u16>>>()?;
        let link = (size > 1).then(|| listen(ports[number - 1])).transpose()?;
        let start = Instant::now();
        for address in addresses.iter().filter(|_| size > 1) {
            eprintln!("Waiting for the worker at {address}.");
            while let Err(cause) = TcpStream::connect(address) {
                ensure!(start.elapsed() < PATIENCE, "the worker at {address} does not answer: {cause}");
                std::thread::sleep(Duration::from_millis(100));
            }
        }
        Ok(Self { place: number - 1, addresses, link, exchanges: 0 })
    }

    pub fn is_first(&self) -> bool {
        self.place == 0
    }

    pub fn size(&self) -> usize {
        self.addresses.len().max(1)
    }

    /// This worker's part of `count` things.
    pub fn share(&self, count: usize) -> Range<usize> {
        self.place * count / self.size()..(self.place + 1) * count / self.size()
    }

    /// Every worker's bytes, in order.
    pub fn gather_bytes(&mut self, own: Vec<u8>) -> Result<Vec<Vec<u8>>> {
        let length = own.len();
        Ok(self.gather(TensorData::new(own, [length]))?.iter().map(|data| data.as_bytes().to_vec()).collect())
    }

    /// Every worker's rows, in order. Gradients reach only this worker's.
    pub fn join_rows<B: Backend>(&mut self, own: Tensor<B, 2>) -> Result<Tensor<B, 2>> {
        Ok(Tensor::cat(self.gather_tensors(own)?, 0))
    }

    /// Added in the same order everywhere, so that the workers' weights stay the same.
    pub fn sum<B: Backend>(&mut self, own: Tensor<B, 2>) -> Result<Tensor<B, 2>> {
        Ok(self.gather_tensors(own)?.into_iter().reduce(Tensor::add).expect("a team has a worker"))
    }

    /// Stays until the others have fetched all that they need from this worker.
    pub fn leave(self) {
        if let Some((runtime, service)) = self.link {
            runtime.block_on(async {
                while !service.exposed_tensors.lock().await.is_empty() {
                    tokio::time::sleep(Duration::from_millis(20)).await;
                }
                // The last reply may still be on its way out.
                tokio::time::sleep(Duration::from_secs(1)).await;
            });
        }
    }

    fn gather_tensors<B: Backend>(&mut self, own: Tensor<B, 2>) -> Result<Vec<Tensor<B, 2>>> {
        if self.link.is_none() {
            return Ok(vec![own]);
        }
        let all = self.gather(own.to_data())?.into_iter();
        let mut all: Vec<Tensor<B, 2>> = all.map(|data| Tensor::from_data(data, &own.device())).collect();
        all[self.place] = own;
        Ok(all)
    }

    fn gather(&mut self, own: TensorData) -> Result<Vec<TensorData>> {
        let Some((runtime, service)) = &self.link else { return Ok(vec![own]) };
        self.exchanges += 1;
        let (id, readers) = (self.exchanges.into(), self.size() as u32 - 1);
        let (offered, offering) = (own.clone(), service.clone());
        runtime.spawn(async move { offering.expose_data(offered, readers, id).await });
        let fetch = |(place, address): (usize, &String)| {
            if place == self.place {
                return Ok(own.clone());
            }
            let (service, remote) = (service.clone(), format!("ws://{address}").parse().map_err(anyhow::Error::msg)?);
            let fetched = runtime.block_on(runtime.spawn(async move { service.download_tensor(remote, id).await }));
            fetched.ok().flatten().ok_or_else(|| {
                anyhow!("the worker at {address} has stopped: start all again, to go on from the last checkpoint")
            })
        };
        self.addresses.iter().enumerate().map(fetch).collect()
    }
}

fn listen(port: u16) -> Result<(Handle, Arc<TensorDataService<Flex, WebSocket>>)> {
    // Burn's server would report a busy port too late.
    std::net::TcpListener::bind(("0.0.0.0", port)).with_context(|| format!("cannot listen on port {port}"))?;
    // Otherwise it logs every tensor.
    tracing_core::dispatcher::set_global_default(tracing_core::Dispatch::none())?;
    // On one thread the service cannot miss a tensor that arrives just as it starts to wait.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (handle, service) = (runtime.handle().clone(), Arc::new(TensorDataService::new(Default::default())));
    let server = WsServer::new(port).route_tensor_data_service(service.clone());
    std::thread::spawn(move || runtime.block_on(server.serve(std::future::pending())));
    Ok((handle, service))
}
