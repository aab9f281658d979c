//! A model's weights and calibration, as its files.

use anyhow::Result;
use inkprint_engine::judge::Calibration;
use inkprint_engine::model::{
    CALIBRATION, FORMAT, Files, Fingerprint, MANIFEST, Manifest, PACKED, Stage, TOKENIZER, Weights,
};
use inkprint_engine::profile;
use zlib_rs::{DeflateConfig, Strategy, compress_bound, compress_slice};

use crate::checkpoint::State;

/// Static hosts limit a file's size. This leaves room for a header under 16 MiB.
const LARGEST_FILE: usize = 15 << 20;

pub fn files(state: State, mut weights: Weights, calibration: &Calibration) -> Result<Files> {
    let matrices = weights.matrices.extract_if(.., |name, _| name.starts_with(profile::PREFIX)).collect();
    let tables = Weights { matrices, token_rows: std::mem::take(&mut weights.token_rows) };
    let shards = shards(weights).into_iter().zip(1..);
    let shards = shards.map(|(shard, number)| (format!("weights-{number}.safetensors"), shard.write(None)));
    let others =
        [("tables.safetensors".to_owned(), tables.write(None)), (TOKENIZER.to_owned(), state.tokenizer.into_bytes())];
    let mut files: Files =
        shards.chain(others).map(|(name, bytes)| (format!("{name}{PACKED}"), packed(&bytes))).collect();
    files.insert(CALIBRATION.to_owned(), serde_json::to_vec(calibration)?);
    let mut training = state.earlier;
    training.push(Stage { recipe: serde_json::to_value(state.recipe)?, steps: state.steps, tokens: state.tokens });
    let fingerprints = files.iter().map(|(name, bytes)| (name.clone(), Fingerprint::of(bytes))).collect();
    let manifest = Manifest { format: FORMAT, shape: state.shape, files: fingerprints, training };
    files.insert(MANIFEST.to_owned(), serde_json::to_vec_pretty(&manifest)?);
    Ok(files)
}

/// Weights repeat only by chance, and pack smaller if no repeats are sought.
fn packed(bytes: &[u8]) -> Vec<u8> {
    let pack = |strategy: Strategy| {
        let mut room = vec![0; compress_bound(bytes.len())];
        compress_slice(&mut room, bytes, DeflateConfig { strategy, ..DeflateConfig::best_compression() }).0.to_vec()
    };
    std::cmp::min_by_key(pack(Strategy::Default), pack(Strategy::HuffmanOnly), Vec::len)
}

fn shards(weights: Weights) -> Vec<Weights> {
    let (mut full, mut shard, mut bytes) = (Vec::new(), Weights::default(), 0);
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
