//! Hay, Doan, Popineau and Ait Elhara (2020): a classifier of reference authors, whose last hidden layer then
//! represents texts by authors that it never saw.

mod data;
mod doc2vec;
mod exportable;
mod focus;
mod lda;
mod recipe;
mod sna;
mod stylo;
mod systems;
mod tables;
mod tf_idf;
mod transformer;

use std::path::PathBuf;

use anyhow::Result;
use burn::tensor::Tensor;
use burn::tensor::backend::AutodiffBackend;
use inkprint_engine::arithmetic::Arithmetic;

use super::Common;
use super::kept::Kept;
use super::words::WordVectors;
use crate::evaluate::sets::embed;
use crate::report::Report;
use crate::train::{Device, Task};
use data::Data;
use recipe::Recipe;
use systems::Systems;
use tables::Tables;

#[derive(clap::Args)]
pub struct Options {
    /// Corpora of the authors that the networks learn from
    #[arg(long, value_name = "CORPUS", num_args = 1.., required = true)]
    reference: Vec<PathBuf>,
    /// Corpora of other authors. Each outlet in them is a test set
    #[arg(long, value_name = "CORPUS", num_args = 1.., required = true)]
    test: Vec<PathBuf>,
    #[command(flatten)]
    switches: sna::Switches,
    /// Where the networks are trained
    #[arg(long, value_enum, default_value = "cpu")]
    device: Device,
    #[command(flatten)]
    common: Common,
}

pub fn run(options: Options) -> Result<()> {
    options.device.runner()?(options)
}

impl Task for Options {
    fn run<B: AutodiffBackend, A: Arithmetic<Backend = B, Weights = Tensor<B, 2>>>(
        self,
        rows_step: usize,
    ) -> Result<()> {
        let (folder, models) = (self.common.folder("hay"), &self.common.models());
        let (path, dbert_run) = (folder.join("report.html"), folder.join("dbert-ft"));
        let report = Report::at(&path, "Representation learning of writing style, reproduced", "--run")?;
        let (recipe, recipe_name): (Recipe, _) = self.common.recipe(recipe::FULL, recipe::SMALL)?;
        let (mut engine, data) = (self.common.model.load()?, Data::read(&self.reference, &self.test, &recipe)?);
        let run_recipe = exportable::recipe(&recipe, &data)?;
        let word_vectors = &WordVectors::load(self.common.glove.as_deref(), &recipe.dbert.model, models)?;
        let systems = Systems::new(&recipe, &data, models, Kept::new(&folder)?);

        let mut rows = systems.classical()?;
        rows.extend(systems.frozen()?);
        let design = sna::Design { recipe: &recipe.sna, switches: self.switches, word_vectors };
        let snas = systems.train_snas::<B>(design)?;
        rows.push(systems.sna(&snas[0], self.switches)?);
        let (row, dbert) = systems.dbert::<B, A>(rows_step)?;
        rows.push(row);
        exportable::checkpoint(dbert, run_recipe, &recipe.dbert, &data)?.write(&dbert_run)?;
        let ours = data.sets.iter().map(|set| embed(&mut engine, &set.texts)).collect::<Result<_>>()?;
        rows.push(("Inkprint".to_owned(), ours));
        let focus = (!self.switches.no_attention).then(|| systems.focus(&snas, &mut engine)).transpose()?;

        let tables = Tables::new(&data.sets, &rows, focus);
        report.write(tables.body(&data, &recipe_name))?;
        eprintln!(
            "These figures are from {recipe_name}. Make a model of DBert-ft with: inkprint export {} MODEL",
            dbert_run.display()
        );
        tables.print()
    }
}
