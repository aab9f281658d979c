//! `inkprint export`: quantises a run's weights, and fits everything that turns them into verdicts.

mod adagrad;
mod background;
mod highlighting;
mod kinds;
mod lineups;
mod ngrams;
mod pairs;
mod panel;
mod regression;
mod seams;
mod space;
mod store;
mod words;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use inkprint_engine::encode::{Encoder, Vocabulary};
use inkprint_engine::judge::Calibration;
use inkprint_engine::network::Network;
use inkprint_engine::profile::tables::Tables;
use inkprint_engine::profile::{KINDS, Profiler};
use inkprint_engine::seams::Seams;

use crate::checkpoint::{Checkpoint, State};
use crate::corpus::Split;
use crate::model_folder;

/// Longer n-grams of characters are mostly parts of topical words, and add nothing to the words' own.
const CHARACTERS: usize = 2;
/// Rarer tokens' embeddings get four bits: their errors do not add up over a text, and they are most of the download.
const COMMONEST_TOKENS: usize = 512;
const RARE_TOKEN_LEVELS: i8 = 7;
const TEXTS_AN_AUTHOR: usize = 7;
/// Authors, and texts by each: what a sentence says depends on how many samples there are.
const AMPLE_PANEL: [usize; 2] = [14, 18];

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

/// What a small corpus takes over from the model that the run started from.
struct Inheritance<'a> {
    calibration: Option<&'a Calibration>,
    share: f32,
}

impl Inheritance<'_> {
    fn blend(&self, mut weights: Vec<f32>, part: impl Fn(&Calibration) -> Option<&Vec<f32>>) -> Vec<f32> {
        let earlier = self.calibration.and_then(part).into_iter().flatten();
        weights.iter_mut().zip(earlier).for_each(|(weight, earlier)| *weight += self.share * (earlier - *weight));
        weights
    }
}

pub fn run(options: Options) -> Result<()> {
    crate::allocator::keep_freed_memory();
    let Checkpoint { state, mut weights, .. } = Checkpoint::read(&options.run)?;
    let State { recipe, shape, calibration: earlier, .. } = &state;
    let share = recipe.export.inherited_share;
    ensure!(
        share == 0.0 || earlier.is_some(),
        "export.inherited_share needs a run that started --from a model of format 2 or later"
    );
    let inherited = Inheritance { calibration: earlier.as_ref().filter(|_| share > 0.0), share };
    let data = options.data.as_ref().unwrap_or(&state.data);
    let split = Split::read(&recipe.data, data)?;
    // Everything below is fitted to the quantised network, which is the one that users run.
    let of_network =
        weights.matrices.iter_mut().filter(|(name, _)| !name.starts_with(inkprint_engine::profile::PREFIX));
    of_network.filter(|(_, matrix)| matrix.dims()[0] > 1).for_each(|(_, matrix)| *matrix = matrix.quantised());

    let most = |row: usize| if row < COMMONEST_TOKENS { i8::MAX } else { RARE_TOKEN_LEVELS };
    weights.matrices.entry("embedding.tokens".to_owned()).and_modify(|table| *table = table.quantised_to(most));

    let mut calibration = earlier.clone().unwrap_or_else(|| Calibration {
        common_words: words::commonest(&split, recipe.seed),
        characters: CHARACTERS,
        ..Calibration::default()
    });
    let (lexicon, tables) = (calibration.lexicon(), earlier.as_ref().map(|_| Tables::read(&weights)).transpose()?);
    if inherited.calibration.is_none() {
        let network = Network::new(shape, &weights.on(&Default::default()))?;
        let vocabulary = Vocabulary::new(state.tokenizer.as_bytes(), weights.token_rows.clone())?;
        let material = seams::Reader { network, shape, vocabulary, lexicon: &lexicon }.read(&split, recipe, data)?;
        weights.matrices.extend(seams::train(&material, shape.features(), recipe)?.matrices);
    }
    let mut encoder = Encoder::new(shape, &weights, state.tokenizer.as_bytes())?;
    weights.matrices.extend(ngrams::train(&split, &lexicon, tables, recipe).matrices());
    if inherited.calibration.is_none() {
        weights.matrices.insert(KINDS.to_owned(), kinds::directions(&split, &lexicon, recipe.seed)?);
        weights.matrices.extend(space::fit(&split, &mut encoder, shape.dimensions, recipe)?);
    }
    let profiler = Profiler::new(&weights, shape.dimensions, lexicon)?;

    let mut gather = |size: [usize; 2]| panel::gather(&split, &mut encoder, &profiler, size, recipe.seed);
    let panels = gather([recipe.export.authors, TEXTS_AN_AUTHOR])?;
    pairs::fit(&panels, &mut calibration, &inherited, recipe)?;
    lineups::fit(&panels, &mut calibration, &inherited, recipe)?;
    if inherited.calibration.is_none() || calibration.background.is_none() {
        calibration.background = Some(background::fit(&split, &panels, &profiler.lexicon, recipe).into());
    }
    if inherited.calibration.is_none() {
        calibration.kinds = Some(kinds::fit(&panels, &calibration, recipe)?);
        let ample = gather(AMPLE_PANEL)?;
        highlighting::fit([&panels, &ample], &profiler, &Seams::new(&weights)?, &mut calibration, recipe)?;
    }

    let files = store::files(state, weights, &calibration)?;
    model_folder::write(&options.model, &files)?;
    eprintln!(
        "Wrote {} ({:.1} MB).",
        options.model.display(),
        files.values().map(Vec::len).sum::<usize>() as f64 / 1e6
    );
    Ok(())
}

/// The least of `values` that at most `share` of them exceed.
fn upper_quantile(mut values: Vec<f32>, share: f32) -> Option<f32> {
    values.sort_by(|a, b| b.total_cmp(a));
    values.get((values.len() as f32 * share) as usize).copied()
}
