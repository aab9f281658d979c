//! `inkprint train`: fine-tunes the network so that texts by one writer lie close together.

mod base;
mod device;
mod hub;
pub mod loss;
mod parameters;
pub mod probe;
mod prune;
mod rounded;
mod start;

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use burn::tensor::backend::AutodiffBackend;
use burn::tensor::{ElementConversion, Tensor};
use inkprint_engine::arithmetic::Arithmetic;
use inkprint_engine::encode::Vocabulary;
use inkprint_engine::network::{Batch, Network};
use rand::rngs::ChaCha8Rng;

use crate::checkpoint::Checkpoint;
use crate::corpus::{Excerpts, Split, draw_excerpts, random};
use crate::progress;
use crate::recipe::{Recipe, Training};
use device::Device;
use parameters::Parameters;
use probe::Probe;

#[derive(clap::Args)]
pub struct Options {
    /// The recipe, a TOML file
    recipe: PathBuf,
    /// The run's folder. A run that is there already goes on from its checkpoint [default: runs/<recipe's name>]
    #[arg(long, value_name = "FOLDER")]
    run: Option<PathBuf>,
    /// The folder that the recipe's paths start from [default: the recipe's folder]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Start from this exported model instead of the recipe's base
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "cpu")]
    device: Device,
}

pub fn run(options: Options) -> Result<()> {
    crate::allocator::keep_freed_memory();
    let train = options.device.trainer()?;
    let recipe = Recipe::read(&options.recipe)?;
    let run = options.run.unwrap_or_else(|| Path::new("runs").join(options.recipe.file_stem().unwrap_or_default()));
    let data = std::path::absolute(options.data.unwrap_or_else(|| options.recipe.with_file_name(".")))?;
    let probe = Probe::read(&recipe.data.dev, &data)?;
    let split = Split::read(&recipe.data, &data)?;
    let checkpoint = match options.from {
        _ if Checkpoint::exists(&run) => resume(recipe, data, &run)?,
        Some(model) => start::from_model(recipe, &data, &model)?,
        None => start::from_base(recipe, &data, &split)?,
    };
    checkpoint.write(&run)?;
    train(checkpoint, &split, &probe, &run)?;
    eprintln!("Done. Make a model of it with: inkprint export {} MODEL", run.display());
    Ok(())
}

fn resume(recipe: Recipe, data: PathBuf, run: &Path) -> Result<Checkpoint> {
    let mut checkpoint = Checkpoint::read(run)?;
    let state = &mut checkpoint.state;
    state.recipe.training.steps = recipe.training.steps;
    state.recipe.export = recipe.export.clone();
    if state.recipe != recipe {
        bail!(
            "{} holds a run of another recipe: choose another --run folder, or change only training.steps and [export]",
            run.display()
        );
    }
    state.data = data;
    eprintln!("Resuming {} at step {}.", run.display(), state.steps);
    Ok(checkpoint)
}

fn train<B: AutodiffBackend, A: Arithmetic<Backend = B, Weights = Tensor<B, 2>>, const ROWS_STEP: usize>(
    mut checkpoint: Checkpoint,
    split: &Split,
    probe: &Probe,
    run: &Path,
) -> Result<()> {
    let (device, vocabulary) = (B::Device::default(), checkpoint.vocabulary()?);
    let (Recipe { seed, training, .. }, shape) = (checkpoint.state.recipe.clone(), checkpoint.state.shape.clone());
    let mut parameters =
        Parameters::<B>::new(&checkpoint.weights, &checkpoint.moments, checkpoint.state.steps, &device);
    // A run that goes on from a model must not see that model's batches again.
    let earlier_steps: usize = checkpoint.state.earlier.iter().map(|stage| stage.steps).sum();

    let mut dev_error = probe.error(&shape, &checkpoint.weights, &vocabulary)?;
    eprintln!("step {}: dev error {dev_error:.4}", checkpoint.state.steps);
    let bar = progress::bar("Training", training.steps).with_position(checkpoint.state.steps as u64);
    bar.reset_eta();
    let mut stretch = Stretch::new();
    for step in checkpoint.state.steps..training.steps {
        let batch = draw_batch(&training, split, &vocabulary, random(seed, "train", earlier_steps + step))?;
        let vectors =
            Network::<A>::new(&shape, &parameters)?.vectors(&Batch::packed(&batch.windows, ROWS_STEP, &device));
        let loss = loss::contrastive(vectors, &batch.labels, training.temperature);
        let value: f32 = loss.clone().into_scalar().elem();
        ensure!(value.is_finite(), "the loss is no longer a number at step {step}: lower the learning rates");
        let peak =
            |name: &str| if name.starts_with("head.") { training.head_learning_rate } else { training.learning_rate };
        parameters.descend(loss, |name| peak(name) * schedule(step, training.steps));

        checkpoint.state.steps += 1;
        checkpoint.state.tokens += batch.tokens() as u64;
        stretch.add(value, batch.tokens());
        bar.set_message(stretch.summary(dev_error));
        bar.inc(1);
        if (step + 1) % training.checkpoint_every == 0 || step + 1 == training.steps {
            parameters.save(&mut checkpoint.weights, &mut checkpoint.moments);
            checkpoint.write(run)?;
            dev_error = probe.error(&shape, &checkpoint.weights, &vocabulary)?;
            bar.suspend(|| eprintln!("step {}: {}", step + 1, stretch.summary(dev_error)));
            stretch = Stretch::new();
        }
    }
    Ok(())
}

fn draw_batch(training: &Training, split: &Split, vocabulary: &Vocabulary, mut random: ChaCha8Rng) -> Result<Excerpts> {
    let drawn =
        draw_excerpts(&split.training, training.authors, training.excerpts, training.excerpt_words, &mut random);
    Excerpts::new(&drawn, training.excerpt_words, vocabulary)
}

/// The share of the peak learning rate: a short rise, a plateau, and a fall to nothing.
pub fn schedule(step: usize, steps: usize) -> f64 {
    const RISING_STEPS: f64 = 30.0;
    const FALLING_SHARE: f64 = 0.5;
    let rise = (step + 1) as f64 / RISING_STEPS;
    let fall = (steps - step) as f64 / (FALLING_SHARE * steps as f64);
    rise.min(fall).min(1.0)
}

/// The steps since the last checkpoint.
struct Stretch {
    start: Instant,
    seconds: f64,
    losses: Vec<f32>,
    tokens: usize,
}

impl Stretch {
    fn new() -> Self {
        Self { start: Instant::now(), seconds: 0.0, losses: Vec::new(), tokens: 0 }
    }

    fn add(&mut self, loss: f32, tokens: usize) {
        self.losses.push(loss);
        self.tokens += tokens;
        self.seconds = self.start.elapsed().as_secs_f64();
    }

    fn summary(&self, dev_error: f32) -> String {
        let loss = self.losses.iter().sum::<f32>() / self.losses.len() as f32;
        format!("loss {loss:.3}, dev error {dev_error:.4}, {:.0} tokens/s", self.tokens as f64 / self.seconds)
    }
}

#[cfg(test)]
mod tests;
