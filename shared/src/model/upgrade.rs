//! Brings what an earlier release stored to the current format. What it lacks is given no weight, so no figure changes.

use inkprint_protocol::Amount;
use serde_json::{Value, json};

use super::{Matrix, Weights};
use crate::judge::{pair, round};
use crate::network::Shape;
use crate::profile::bag::Bag;
use crate::profile::tables::Tables;
use crate::profile::{KIND_DIMS, KINDS};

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

/// Format 1 weighs fewer terms, has one pair of thresholds, and keeps no record of its trials.
pub fn calibration(stored: &mut Value) {
    let Some(stored) = stored.as_object_mut() else { return };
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
