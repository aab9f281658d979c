//! Brings what an earlier release stored to the current format. What it lacks is given no weight, so no comparison or
//! line-up changes.

use inkprint_protocol::Amount;
use serde_json::{Map, Value, json};

use super::{Matrix, Weights};
use crate::arithmetic::Integer;
use crate::judge::highlight::clues;
use crate::judge::{habits, pair, round};
use crate::network::Shape;
use crate::profile::bag::Bag;
use crate::profile::tables::Tables;
use crate::profile::{KIND_DIMS, KINDS};
use crate::seams::{FLOW, FLOW_HEAD, OUTPUT_BIAS, SeamNetwork};

/// A head of format 1 has no offset. The optimiser's moments of one are brought along.
pub fn head(weights: &mut Weights, shape: &Shape) {
    for (name, matrix) in &mut weights.matrices {
        if name.starts_with("head.weight") && matrix.dims() == [shape.dimensions, shape.features()] {
            *matrix = matrix.padded([shape.outputs(), shape.features()]);
        } else if name.starts_with("head.bias") && matrix.dims() == [1, shape.dimensions] {
            *matrix = matrix.padded([1, shape.outputs()]);
        }
    }
}

/// Format 1 has no offsets for its n-grams, no bag and no kinds.
pub fn profile(weights: &mut Weights) {
    let kinds = (KINDS.to_owned(), Matrix::row(Vec::new()).padded(KIND_DIMS));
    for (name, blank) in Tables::new(Bag::empty()).matrices().chain([kinds]) {
        weights.matrices.entry(name).or_insert(blank);
    }
}

/// Formats 1 and 2 know no seams, so to them one is equally likely everywhere.
pub fn seams(weights: &mut Weights, shape: &Shape) {
    const LOG_ODDS: f32 = -2.0;
    weights.matrices.entry(OUTPUT_BIAS.to_owned()).or_insert(Matrix::row(vec![LOG_ODDS]));
    let layers = SeamNetwork::<Integer>::layers();
    let parts =
        layers.flat_map(|(name, dims)| [(format!("{name}.weight"), dims), (format!("{name}.bias"), [1, dims[0]])]);
    for (name, dims) in parts.chain([(FLOW_HEAD.to_owned(), [FLOW, shape.features()])]) {
        weights.matrices.entry(name).or_insert_with(|| Matrix::row(Vec::new()).padded(dims));
    }
}

/// A checkpoint holds a calibration too, and names no format, so each is known by what it lacks.
pub fn calibration(stored: &mut Value) {
    let Some(stored) = stored.as_object_mut() else { return };
    if !stored.contains_key("characters") {
        scales(stored);
    }
    if !stored.contains_key("highlighter") {
        highlighter(stored);
    }
}

/// Formats 1 and 2 compare passages as they do any texts, and leave a document's sentences to the chain.
fn highlighter(stored: &mut Map<String, Value>) {
    /// Against someone else.
    const LOG_ODDS: f32 = 3.0;
    /// Splits one writer's article about as seldom as those formats' own method did.
    const DISCORD: f32 = 0.46;
    let mut blend = [0.0; clues::TERMS];
    (blend[clues::CONSTANT], blend[clues::SEAMLESS]) = (LOG_ODDS, 1.0);
    let (limit, pair) = (json!({"discord": DISCORD}), stored.get("pair").and_then(|pair| pair.get("weights")));
    let grouping = json!({"pair": pair, "limits": [limit, limit]});
    let highlighter =
        json!({"habits": vec![0.0; habits::TERMS], "sampled": blend, "found": blend, "grouping": grouping});
    stored.insert("highlighter".to_owned(), highlighter);
}

/// Format 1 weighs fewer terms, has one pair of thresholds, and keeps no record of its trials.
fn scales(stored: &mut Map<String, Value>) {
    for (name, terms) in [("pair", pair::TERMS), ("lineup", round::TERMS), ("sentence", round::TERMS)] {
        if let Some(Value::Array(weights)) = stored.get_mut(name) {
            weights.resize(terms, json!(0.0));
        }
    }
    let thresholds = Amount::ALL.map(|_| stored.get("thresholds"));
    let pair = json!({"weights": stored.get("pair"), "thresholds": thresholds, "tallies": []});
    let added = [("pair", pair), ("lineup_records", json!([])), ("characters", json!(4))];
    stored.extend(added.map(|(name, value)| (name.to_owned(), value)));
}
