//! `inkprint train`: fine-tunes the network so that texts by one writer lie close together.

pub mod base;
mod course;
mod device;
mod head;
pub mod hub;
pub mod loss;
mod parameters;
mod probe;
mod prune;
mod rounded;
#[cfg(any(feature = "cuda", feature = "wgpu", test))]
mod spread;
pub mod start;
mod steps;
mod team;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use inkprint_engine::model::Fingerprint;
use inkprint_engine::prepare::Sentence;
use rand::rngs::ChaCha8Rng;

use crate::checkpoint::Checkpoint;
use crate::corpus::{Label, Split, draw_excerpts, random};
use crate::recipe::{Recipe, Training};
pub use course::Course;
pub use device::{Device, Task};
pub use parameters::{first_matrix, split_moments};
use probe::Probe;
pub use rounded::Rounded;
use steps::Job;
use team::Team;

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
    /// Also learn from this finished run of a larger network, as far as training.teacher_share says
    #[arg(long, value_name = "RUN")]
    teacher: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "cpu")]
    device: Device,
    #[command(flatten)]
    team: team::Options,
}

pub fn run(options: Options) -> Result<()> {
    crate::allocator::keep_freed_memory();
    let train = options.device.runner()?;
    let recipe = Recipe::read(&options.recipe)?;
    ensure!(
        options.teacher.is_some() == (recipe.training.teacher_share > 0.0),
        "--teacher and a training.teacher_share above 0 go together"
    );
    let teacher = options.teacher.as_deref().map(Checkpoint::read).transpose()?;
    let run = options.run.unwrap_or_else(|| usual_run(&options.recipe));
    let data = data_folder(&options.recipe, options.data)?;
    let split = Split::read(&recipe.data, &data)?;
    let probe = Probe::read(&recipe.data.dev, &data, &split)?;

    let mut team = Team::join(options.team)?;
    let first_batch = draw_batch(&recipe.training, &split, random(recipe.seed, "train", 0));
    let taught = teacher.as_ref().map(|teacher| (teacher.state.steps, teacher.state.tokens));
    let task = Fingerprint::of(format!("{recipe:?} {taught:?} {first_batch:?}").as_bytes()).sha256.into_bytes();
    if team.gather_bytes(task.clone())?.iter().any(|other| *other != task) {
        team.leave();
        bail!("the workers differ in their recipe, corpora or teacher");
    }
    let is_first = team.is_first();
    // Only the first worker has a checkpoint, and all start from it.
    let mut bytes = vec![0];
    if is_first {
        let start = if Checkpoint::exists(&run) {
            resume(recipe, data, &run)?
        } else {
            start::new(recipe, &data, options.from.as_deref(), &split)?
        };
        start.write(&run)?;
        bytes = start.to_bytes()?;
    }
    let checkpoint =
        Checkpoint::from_bytes(&team.gather_bytes(bytes)?[0]).context("cannot start from the checkpoint")?;

    train(Job { checkpoint, teacher, split, probe, run: run.clone(), team })?;
    if is_first {
        eprintln!("Done. Make a model of it with: inkprint export {} MODEL", run.display());
    }
    Ok(())
}

pub fn usual_run(recipe: &Path) -> PathBuf {
    Path::new("runs").join(recipe.file_stem().unwrap_or_default())
}

pub fn data_folder(recipe: &Path, given: Option<PathBuf>) -> Result<PathBuf> {
    Ok(std::path::absolute(given.unwrap_or_else(|| recipe.with_file_name(".")))?)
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

fn draw_batch(training: &Training, split: &Split, mut random: ChaCha8Rng) -> Vec<(Label, Vec<Sentence>)> {
    draw_excerpts(&split.training, training.authors, training.excerpts, training.excerpt_words, &mut random)
}

/// The share of the peak learning rate: a short rise, a plateau, and a fall to nothing.
pub fn schedule(step: usize, steps: usize) -> f64 {
    const RISING_STEPS: f64 = 30.0;
    const FALLING_SHARE: f64 = 0.5;
    let rise = (step + 1) as f64 / RISING_STEPS;
    let fall = (steps - step) as f64 / (FALLING_SHARE * steps as f64);
    rise.min(fall).min(1.0)
}

#[cfg(test)]
mod tests;
