//! A pretrained BERT, RoBERTa or DistilBERT checkpoint, under our names.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use burn::tensor::{DType, TensorData};
use inkprint_engine::model::{Matrix, Weights};
use inkprint_engine::network::{Shape, WINDOW_TOKENS};
use safetensors::{Dtype, SafeTensors};
use serde::Deserialize;

use super::hub;

pub const POSITIONS: &str = "embedding.positions";
/// Each part of a layer: our name, BERT's and RoBERTa's, and DistilBERT's.
const LAYER_PARTS: [[&str; 3]; 8] = [
    ["query", "attention.self.query", "attention.q_lin"],
    ["key", "attention.self.key", "attention.k_lin"],
    ["value", "attention.self.value", "attention.v_lin"],
    ["mix", "attention.output.dense", "attention.out_lin"],
    ["mix_norm", "attention.output.LayerNorm", "sa_layer_norm"],
    ["expand", "intermediate.dense", "ffn.lin1"],
    ["contract", "output.dense", "ffn.lin2"],
    ["contract_norm", "output.LayerNorm", "output_layer_norm"],
];

#[derive(Deserialize)]
struct Config {
    model_type: String,
    #[serde(alias = "dim")]
    hidden_size: usize,
    #[serde(alias = "hidden_dim")]
    intermediate_size: usize,
    #[serde(alias = "n_heads")]
    num_attention_heads: usize,
    #[serde(alias = "n_layers")]
    num_hidden_layers: usize,
    #[serde(alias = "activation")]
    hidden_act: String,
    layer_norm_eps: Option<f64>,
    pad_token_id: Option<usize>,
}

/// The first `layers` layers of a model, with its whole embedding table.
pub fn load(model: &str, layers: usize, dimensions: usize, data: &Path) -> Result<(Shape, Weights)> {
    let (shape, weights) = whole(model, data)?;
    ensure!(layers <= shape.layers, "{model} has only {} layers", shape.layers);
    let shape = Shape { layers, dimensions, ..shape };
    Ok((shape.clone(), cut(weights, &shape)?))
}

/// What a style network of this shape needs of a whole model.
pub fn cut(mut weights: Weights, &Shape { layers, width, .. }: &Shape) -> Result<Weights> {
    let is_beyond = |name: &str| {
        let layer = name.strip_prefix("layer.").and_then(|rest| rest.split('.').next()?.parse::<usize>().ok());
        layer.is_some_and(|layer| layer + usize::from(name.contains("contract")) >= layers)
    };
    weights.matrices.retain(|name, _| !is_beyond(name));
    let positions = weights.matrices[POSITIONS].floats();
    let values = positions.get(..WINDOW_TOKENS * width).context("the base model has too few positions")?.to_vec();
    weights.matrices.insert(POSITIONS.to_owned(), Matrix::Float { dims: [WINDOW_TOKENS, width], values });
    Ok(weights)
}

/// Every layer and position. Its vectors are its last states.
pub fn whole(model: &str, data: &Path) -> Result<(Shape, Weights)> {
    let config: Config = serde_json::from_slice(&hub::file(model, "config.json", data)?)
        .with_context(|| format!("{model} is not a BERT, RoBERTa or DistilBERT model"))?;
    let (naming, first_position) = match config.model_type.as_str() {
        "bert" => (1, 0),
        "roberta" => (1, config.pad_token_id.unwrap_or(1) + 1),
        "distilbert" => (2, 0),
        other => bail!("{model} is a {other} model, and only BERT, RoBERTa and DistilBERT are supported"),
    };
    ensure!(config.hidden_act == "gelu", "{model} uses {}, and only gelu is supported", config.hidden_act);
    let bytes = hub::file(model, "model.safetensors", data)?;
    let tensors = SafeTensors::deserialize(&bytes).with_context(|| format!("the weights of {model} are damaged"))?;
    let (width, layers) = (config.hidden_size, config.num_hidden_layers);

    let mut names = vec![("embedding.norm".to_owned(), "embeddings.LayerNorm".to_owned())];
    for layer in 0..layers {
        names.extend(LAYER_PARTS.map(|part| [0, naming].map(|way| format!("layer.{layer}.{}", part[way])).into()));
    }
    let mut weights = Weights::default();
    for (ours, theirs) in names {
        for part in ["weight", "bias"] {
            weights.matrices.insert(format!("{ours}.{part}"), matrix(&tensors, &format!("{theirs}.{part}"))?);
        }
    }

    let positions = matrix(&tensors, "position_embeddings.weight")?.floats();
    let mut positions: Vec<f32> = positions.into_iter().skip(first_position * width).collect();
    if config.model_type != "distilbert" {
        // All our text is of the first type, so its embedding is a constant.
        let types = matrix(&tensors, "token_type_embeddings.weight")?.floats();
        positions.iter_mut().zip(types.iter().take(width).cycle()).for_each(|(position, kind)| *position += kind);
    }
    weights
        .matrices
        .insert(POSITIONS.to_owned(), Matrix::Float { dims: [positions.len() / width, width], values: positions });
    let tokens = matrix(&tensors, "word_embeddings.weight")?;
    let embedding_rows = tokens.dims()[0];
    weights.matrices.insert("embedding.tokens".to_owned(), tokens);
    weights.token_rows = (0..embedding_rows as u32).collect();

    let norm_epsilon = config.layer_norm_eps.unwrap_or(1e-12);
    Ok((
        Shape {
            embedding_rows,
            width,
            heads: config.num_attention_heads,
            hidden: config.intermediate_size,
            layers,
            norm_epsilon,
            dimensions: width,
        },
        weights,
    ))
}

/// Checkpoints differ in their prefixes, and older ones call a norm's parts gamma and beta.
fn matrix(tensors: &SafeTensors, ending: &str) -> Result<Matrix> {
    let found =
        tensors.iter().find(|(name, _)| name.replace(".gamma", ".weight").replace(".beta", ".bias").ends_with(ending));
    let (name, view) = found.with_context(|| format!("the base model has no {ending}"))?;
    let dtype = match view.dtype() {
        Dtype::F32 => DType::F32,
        Dtype::F16 => DType::F16,
        Dtype::BF16 => DType::BF16,
        other => bail!("the base model's {name} is {other}, not floats"),
    };
    let values: Vec<f32> =
        TensorData::from_bytes_vec(view.data().to_vec(), view.shape().to_vec(), dtype).iter().collect();
    Ok(match *view.shape() {
        [rows, columns] => Matrix::Float { dims: [rows, columns], values },
        _ => Matrix::row(values),
    })
}
