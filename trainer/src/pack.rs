//! `inkprint pack`: a folder in which `inkprint train` starts at once, with no network.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use burn::tensor::bf16;
use inkprint_engine::model::Matrix;

use crate::corpus::Split;
use crate::files::{files_below, write_atomically};
use crate::recipe::Recipe;
use crate::train::{data_folder, start, usual_run};

#[derive(clap::Args)]
pub struct Options {
    /// The recipes, TOML files
    #[arg(required = true)]
    recipes: Vec<PathBuf>,
    /// The folder to fill: it must be new or empty
    #[arg(long, value_name = "FOLDER")]
    into: PathBuf,
    /// The folder that the recipes' paths start from [default: each recipe's folder]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Start from this exported model instead of the recipes' bases
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
}

pub fn run(Options { recipes, into, data, from }: Options) -> Result<()> {
    ensure!(!into.exists() || files_below(&into)?.is_empty(), "{} is not empty", into.display());
    for (number, path) in (1..).zip(&recipes) {
        let (mut recipe, data) = (Recipe::read(path)?, data_folder(path, data.clone())?);
        let packed = into.join(path.file_name().context("a recipe must be a file")?);
        ensure!(!packed.exists(), "recipe {number} has the same file name as an earlier one");
        let mut checkpoint = start::new(recipe.clone(), &data, from.as_deref(), &Split::read(&recipe.data, &data)?)?;

        let corpora = recipe.data.train.iter_mut().map(|source| &mut source.path);
        for corpus in corpora.chain(&mut recipe.data.dev).chain(&mut recipe.export.threads) {
            *corpus = copy_corpus(&data.join(&corpus), &into)?;
        }
        write_atomically(&packed, toml::to_string(&recipe)?.as_bytes())?;
        (checkpoint.state.recipe, checkpoint.state.data) = (recipe, PathBuf::new());
        // A GPU multiplies in bf16 anyway, and the rest of each number would double the archive.
        for matrix in checkpoint.weights.matrices.values_mut() {
            if let Matrix::Float { dims: [2..=usize::MAX, _], values } = matrix {
                values.iter_mut().for_each(|value| *value = bf16::from_f32(*value).to_f32());
            }
        }
        checkpoint.write(&into.join(usual_run(path)))?;
    }
    Ok(())
}

/// Returns the copy's path from `into`. Recipes that share a corpus share its copy.
fn copy_corpus(corpus: &Path, into: &Path) -> Result<PathBuf> {
    let corpus = corpus.canonicalize().with_context(|| format!("cannot read the corpus {}", corpus.display()))?;
    let origin = inkprint_engine::model::Fingerprint::of(corpus.as_os_str().as_encoded_bytes()).sha256;
    let copy = Path::new("data").join(&origin[..8]).join(corpus.file_name().unwrap_or_default());
    for file in files_below(&corpus)? {
        let target: PathBuf = into.join(&copy).components().chain(file.strip_prefix(&corpus)?.components()).collect();
        write_atomically(&target, File::open(&file).with_context(|| format!("cannot read {}", file.display()))?)?;
    }
    Ok(copy)
}
