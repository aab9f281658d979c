//! `inkprint export`: quantises a run's weights, and fits everything that turns them into verdicts.

mod lineups;
mod ngrams;
mod pairs;
mod panel;
mod regression;
mod space;
mod writers;

use std::path::PathBuf;

use anyhow::Result;
use inkprint_engine::encode::Encoder;
use inkprint_engine::judge::Calibration;
use inkprint_engine::model::{CALIBRATION, FORMAT, Files, Fingerprint, MANIFEST, Manifest, Stage, TOKENIZER, Weights};
use inkprint_engine::profile::{NGRAM_WEIGHTS, Profiler};

use crate::checkpoint::{Checkpoint, State};
use crate::corpus::Split;
use crate::model_folder;

/// Static hosts limit a file's size. This leaves room for a header under 16 MiB.
const LARGEST_FILE: usize = 15 << 20;

#[derive(clap::Args)]
pub struct Options {
    /// The folder of a run of `inkprint train`, finished or not
    run: PathBuf,
    /// The folder to write the model to
    model: PathBuf,
    /// The folder that the recipe's paths start from [default: the run's]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
}

pub fn run(options: Options) -> Result<()> {
    let Checkpoint { state, mut weights, .. } = Checkpoint::read(&options.run)?;
    let State { recipe, shape, .. } = &state;
    let split = Split::read(&recipe.data, options.data.as_ref().unwrap_or(&state.data))?;
    // Everything below is fitted to the quantised network, which is the one that users run.
    weights.matrices.values_mut().filter(|matrix| matrix.dims()[0] > 1).for_each(|matrix| *matrix = matrix.quantised());
    let mut encoder = Encoder::new(shape, &weights, state.tokenizer.as_bytes())?;

    let common_words = ngrams::common_words(&split, recipe.seed);
    weights.matrices.insert(NGRAM_WEIGHTS.to_owned(), ngrams::train(&split, &common_words, recipe).quantised());
    weights.matrices.extend(space::fit(&split, &mut encoder, shape.dimensions, recipe)?);
    let profiler = Profiler::new(&weights, shape.dimensions, &common_words)?;

    let panels = panel::gather(&split, &mut encoder, &profiler, recipe)?;
    let mut calibration =
        Calibration { common_words, writers: writers::fit(&panels, &profiler, recipe), ..Calibration::default() };
    pairs::fit(&panels, &mut calibration, recipe)?;
    lineups::fit(&panels, &profiler, &mut calibration, recipe)?;

    let files = files(state, weights, &calibration)?;
    model_folder::write(&options.model, &files)?;
    eprintln!(
        "Wrote {} ({:.1} MB).",
        options.model.display(),
        files.values().map(Vec::len).sum::<usize>() as f64 / 1e6
    );
    Ok(())
}

fn files(state: State, weights: Weights, calibration: &Calibration) -> Result<Files> {
    let mut files: Files = shards(weights)
        .iter()
        .zip(1..)
        .map(|(shard, number)| (format!("weights-{number}.safetensors"), shard.write(None)))
        .collect();
    files.insert(TOKENIZER.to_owned(), state.tokenizer.into_bytes());
    files.insert(CALIBRATION.to_owned(), serde_json::to_vec(calibration)?);
    let mut training = state.earlier;
    training.push(Stage { recipe: serde_json::to_value(state.recipe)?, steps: state.steps, tokens: state.tokens });
    let fingerprints = files.iter().map(|(name, bytes)| (name.clone(), Fingerprint::of(bytes))).collect();
    let manifest = Manifest { format: FORMAT, shape: state.shape, files: fingerprints, training };
    files.insert(MANIFEST.to_owned(), serde_json::to_vec_pretty(&manifest)?);
    Ok(files)
}

fn shards(weights: Weights) -> Vec<Weights> {
    let mut bytes = size_of_val(weights.token_rows.as_slice());
    let (mut full, mut shard) = (Vec::new(), Weights { token_rows: weights.token_rows, ..Weights::default() });
    for (name, matrix) in weights.matrices {
        if bytes + matrix.bytes() > LARGEST_FILE {
            full.push(std::mem::take(&mut shard));
            bytes = 0;
        }
        bytes += matrix.bytes();
        shard.matrices.insert(name, matrix);
    }
    full.push(shard);
    full
}

/// The least of `values` that at most `share` of them exceed.
fn upper_quantile(mut values: Vec<f32>, share: f32) -> Option<f32> {
    values.sort_by(|a, b| b.total_cmp(a));
    values.get((values.len() as f32 * share) as usize).copied()
}
