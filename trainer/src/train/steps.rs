//! The style network's training loop.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use burn::tensor::backend::AutodiffBackend;
use burn::tensor::{ElementConversion, Tensor};
use inkprint_engine::arithmetic::Arithmetic;
use inkprint_engine::encode::Vocabulary;
use inkprint_engine::network::{Batch, Network};

use super::parameters::Parameters;
use super::probe::Probe;
use super::team::Team;
use super::{Task, draw_batch, loss, schedule};
use crate::checkpoint::Checkpoint;
use crate::corpus::{Excerpts, Split, random};
use crate::progress;
use crate::recipe::Recipe;

pub struct Job {
    pub checkpoint: Checkpoint,
    pub teacher: Option<Checkpoint>,
    pub split: Split,
    pub probe: Probe,
    pub run: PathBuf,
    pub team: Team,
}

impl Task for Job {
    fn run<B: AutodiffBackend, A: Arithmetic<Backend = B, Weights = Tensor<B, 2>>>(
        self,
        rows_step: usize,
    ) -> Result<()> {
        train::<B, A>(self, rows_step)
    }
}

fn train<B: AutodiffBackend, A: Arithmetic<Backend = B, Weights = Tensor<B, 2>>>(
    Job { mut checkpoint, teacher, split, probe, run, mut team }: Job,
    rows_step: usize,
) -> Result<()> {
    let (device, steps) = (B::Device::default(), checkpoint.state.steps);
    let (Recipe { seed, training, .. }, shape) = (checkpoint.state.recipe.clone(), checkpoint.state.shape.clone());
    let vocabularies: Vec<Vocabulary> =
        [&checkpoint].into_iter().chain(&teacher).map(Checkpoint::vocabulary).collect::<Result<_>>()?;
    let mut parameters = Parameters::<B>::of(&checkpoint, |name| training.rate(name) > 0.0, &device);
    let teacher = teacher
        .map(|teacher| Network::<A>::new(&teacher.state.shape, &Parameters::<B>::of(&teacher, |_| false, &device)))
        .transpose()?;
    // A run that goes on from a model must not see that model's batches again.
    let earlier_steps: usize = checkpoint.state.earlier.iter().map(|stage| stage.steps).sum();
    let draw = |step: usize| {
        let mut drawn = draw_batch(&training, &split, random(seed, "train", earlier_steps + step));
        // Losing a few excerpts of many costs less than compiling kernels for every count.
        if drawn.len() >= 4 * rows_step {
            drawn.truncate(drawn.len() / rows_step * rows_step);
        }
        let tokenised = vocabularies.iter().map(|vocabulary| Excerpts::new(&drawn, training.excerpt_words, vocabulary));
        tokenised.collect::<Result<Vec<Excerpts>>>()
    };

    let mut dev_error = probe.error(&checkpoint, &vocabularies[0])?;
    eprintln!("step {steps}: dev error {dev_error:.4}");
    let bar = progress::bar("Training", training.steps).with_position(steps as u64);
    bar.reset_eta();
    let mut stretch = Stretch::new();
    std::thread::scope(|scope| {
        // Batches are drawn ahead, so that a GPU does not wait for them.
        let (sender, batches) = std::sync::mpsc::sync_channel(1);
        scope.spawn(move || (steps..training.steps).try_for_each(|step| sender.send(draw(step))));
        for (step, batch) in (steps..).zip(batches) {
            let batch = batch?;
            let (labels, tokens) = (&batch[0].labels, batch[0].tokens());
            ensure!(labels.len() >= team.size(), "a batch has fewer excerpts than there are workers");
            let mut vectors = |network: &Network<A>, excerpts: &Excerpts| {
                let own = &excerpts.windows[team.share(labels.len())];
                team.join_rows(network.vectors(&Batch::packed(own, rows_step, &device)))
            };
            let dropout = loss::dropout(shape.features(), random(seed, "dropout", step), &device);
            let network = Network::new(&shape, &parameters)?.dropping(dropout);
            let scores = loss::scores(vectors(&network, &batch[0])?, training.temperature);
            let mut targets = loss::partners(labels, &device);
            if let Some(teacher) = &teacher {
                let taught = loss::scores(vectors(teacher, &batch[1])?, training.temperature);
                targets = targets * (1.0 - training.teacher_share)
                    + loss::log_choices(taught, labels).exp() * training.teacher_share;
            }
            let loss = loss::of_scores(scores, targets, labels);
            let value: f32 = loss.clone().into_scalar().elem();
            ensure!(value.is_finite(), "the loss is no longer a number at step {step}: lower the learning rates");
            parameters.descend(loss, &mut team, |name| training.rate(name) * schedule(step, training.steps))?;

            checkpoint.state.steps += 1;
            checkpoint.state.tokens += tokens as u64;
            stretch.add(value, tokens);
            bar.set_message(stretch.summary(dev_error));
            bar.inc(1);
            if team.is_first() && ((step + 1) % training.checkpoint_every == 0 || step + 1 == training.steps) {
                parameters.save(&mut checkpoint.weights, &mut checkpoint.moments);
                checkpoint.write(&run)?;
                dev_error = probe.error(&checkpoint, &vocabularies[0])?;
                bar.suspend(|| eprintln!("step {}: {}", step + 1, stretch.summary(dev_error)));
                stretch = Stretch::new();
            }
        }
        anyhow::Ok(())
    })?;
    team.leave();
    Ok(())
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
