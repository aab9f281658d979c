//! DBert-ft as a run that `inkprint export` makes a model of.

use anyhow::Result;
use inkprint_engine::model::{Matrix, Weights};
use inkprint_engine::network::Shape;

use super::data::Data;
use super::recipe::{Dbert, Recipe};
use super::transformer::Transformer;
use crate::checkpoint::{Checkpoint, State};
use crate::recipe::{self, Base, Head, Training};
use crate::train::{base, start};

/// The run's own recipe, but for the network's shape. It is checked before the training that it stands for.
pub fn recipe(paper: &Recipe, data: &Data) -> Result<recipe::Recipe> {
    let recipe = recipe::Recipe {
        seed: paper.seed,
        data: data.corpora.clone(),
        base: Base { model: paper.dbert.model.clone(), ..Base::default() },
        head: Head { steps: 0, ..Head::default() },
        training: Training { steps: paper.dbert.steps.get(), ..Training::default() },
        export: paper.export.clone(),
    };
    recipe.checked()
}

pub fn checkpoint(dbert: Transformer, mut recipe: recipe::Recipe, sizes: &Dbert, data: &Data) -> Result<Checkpoint> {
    let (Transformer { shape, weights, tokenizer, .. }, steps) = (dbert, sizes.steps.get());
    (recipe.base.layers, recipe.head.dimensions) = (shape.layers, shape.dimensions);
    // With the padding.
    let tokens = (steps * sizes.parts.get() * sizes.part_tokens.get()) as u64;
    let (weights, folder) = (with_head(weights, &shape)?, std::env::current_dir()?);
    let state = State { recipe, data: folder, shape, tokenizer, earlier: Vec::new(), calibration: None, steps, tokens };
    let mut checkpoint = Checkpoint { state, weights, moments: Weights::default() };
    start::prune_embeddings(&mut checkpoint, &data.split)?;
    Ok(checkpoint)
}

/// A style network stops short of its last layer's end, and has an affine head. This head does what is left of that
/// layer, but for dividing each token's state by its spread.
fn with_head(whole: Weights, shape: &Shape) -> Result<Weights> {
    let (width, hidden, features) = (shape.width, shape.hidden, shape.features());
    let last = |part: &str| whole.matrices[&format!("layer.{}.{part}", shape.layers - 1)].floats();
    let [contract, bias, gain] = ["contract.weight", "contract.bias", "contract_norm.weight"].map(last);
    let mut head = vec![0.0; shape.outputs() * features];
    for (output, (row, contract)) in head.chunks_mut(features).zip(contract.chunks(hidden)).enumerate() {
        let (attended, units) = row[features - hidden - width..].split_at_mut(width);
        attended[output] = gain[output];
        units.iter_mut().zip(contract).for_each(|(weight, theirs)| *weight = gain[output] * theirs);
    }
    let parts = [
        ("features.mean", Matrix::row(vec![0.0; features])),
        ("features.scale", Matrix::row(vec![1.0; features])),
        ("head.weight", Matrix::Float { dims: [shape.outputs(), features], values: head }),
        ("head.bias", Matrix::row(bias.iter().zip(&gain).map(|(bias, gain)| bias * gain).chain([0.0]).collect())),
    ];
    let mut weights = base::cut(whole, shape)?;
    weights.matrices.extend(parts.map(|(name, matrix)| (name.to_owned(), matrix)));
    Ok(weights)
}

#[test]
fn the_head_finishes_the_last_layer() {
    use burn::backend::Flex;
    use inkprint_engine::arithmetic::Plain;
    use inkprint_engine::network::{Batch, Encoder, Network};

    use crate::reproduce::layers::rows;

    let (shape, mut whole) = base::whole("distilbert", "../tests/fixtures".as_ref()).unwrap();
    // With a gain of 1 and no bias, the last step only centres and scales one token's state.
    for (part, value) in [("weight", 1.0), ("bias", 0.0)] {
        whole.matrices.insert(format!("layer.1.contract_norm.{part}"), Matrix::row(vec![value; shape.width]));
    }
    let (device, batch) = (Default::default(), Batch::<Flex>::apart(&[[vec![5]]], &Default::default()));
    let encoder = Encoder::<Plain<Flex>>::whole(&shape, 64, &whole.on(&device)).unwrap();
    let expected = rows(encoder.states(&batch, |states| states).pop().unwrap()).concat();
    let weights = with_head(whole, &shape).unwrap();
    let network = Network::<Plain<Flex>>::new(&shape, &weights.on(&device)).unwrap();
    let found = network.vectors(&batch).narrow(1, 0, shape.width);
    let found = rows(found.clone() - found.mean_dim(1)).concat();
    assert!(inkprint_engine::vector::cosine(&found, &expected) > 0.99999);
}
