//! Times the page's WebGPU code on this machine's own GPU, beside the CPU's.
//!
//! `cargo run --release -p inkprint-engine --features wgpu --example gpu_speed -- MODEL TEXT`

use std::error::Error;
use std::time::Instant;

use inkprint_engine::encode::{Crew, Encoder, Gpu, Threads, tokens};
use inkprint_engine::model::{Files, Manifest, TOKENIZER};
use inkprint_engine::network::Window;
use inkprint_engine::prepare::prepare;
use inkprint_engine::vector::cosine;
use pollster::block_on;

const BATCH_TOKENS: [usize; 3] = [128, 1280, 3840];
const RUNS: usize = 15;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, model, text] = &std::env::args().collect::<Vec<String>>()[..] else {
        return Err("name a model's folder and a long text file".into());
    };
    let mut files = Files::default();
    for entry in std::fs::read_dir(model)? {
        let entry = entry?;
        files.insert(entry.file_name().to_string_lossy().into_owned(), std::fs::read(entry.path())?);
    }
    let manifest = Manifest::of(&files)?;
    let weights = manifest.weights(&files)?;
    let encoder = Encoder::new(&manifest.shape, &weights, &manifest.checked(&files, TOKENIZER)?)?;
    let gpu = block_on(Gpu::new(&manifest.shape, &weights.on(&Default::default())))?;

    let sentences = prepare(&std::fs::read_to_string(text)?);
    let mut windows = sentences.iter().flat_map(|sentence| encoder.vocabulary.windows(&sentence.own)).flatten();
    for size in BATCH_TOKENS {
        let mut batch: Vec<Window> = Vec::new();
        while tokens(&batch) < size {
            batch.push(windows.next().ok_or("the text is too short")?);
        }
        let (on_gpu, on_cpu) = (|| block_on(gpu.run(&batch)), || block_on(Threads.run(&encoder.cpu, &batch, &|_| ())));
        let (first, agreement) = (milliseconds(on_gpu), cosine(&on_gpu()?, &on_cpu()));
        let (warm, cpu) = (median(on_gpu), median(on_cpu));
        println!(
            "{} tokens: GPU {warm:.1} ms ({first:.0} at first), CPU {cpu:.1} ms, {:.1}× as fast; cosine {agreement:.5}",
            tokens(&batch),
            cpu / warm
        );
    }
    Ok(())
}

fn milliseconds<T>(work: impl Fn() -> T) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

fn median<T>(work: impl Fn() -> T) -> f64 {
    let mut times: Vec<f64> = (0..RUNS).map(|_| milliseconds(&work)).collect();
    times.sort_by(f64::total_cmp);
    times[RUNS / 2]
}
