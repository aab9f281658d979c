//! Trains the flow head and the seam network. The style network under them stays as it is.

mod lessons;
mod material;

use std::ops::Range;

use anyhow::Result;
use burn::backend::{Autodiff, Flex};
use burn::tensor::{Int, Tensor, TensorData, activation};
use inkprint_engine::arithmetic::{Arithmetic, Plain};
use inkprint_engine::model::{SIX_BITS, Weights};
use inkprint_engine::network::Source;
use inkprint_engine::seams::{FLOW, FLOW_HEAD, Outline, SUBJECT, SeamNetwork};
use inkprint_protocol::Kind;

use material::Material;
pub use material::Reader;

use crate::corpus::random;
use crate::recipe::Recipe;
use crate::train::{Course, Rounded, first_matrix, loss};
use lessons::{Lesson, Window};

const STEPS_A_BATCH: usize = 8;
const HEAD_RATE: f64 = 2.5e-4;
const RATE: f64 = 2.5e-3;
/// What finding a sentence's text and its author count, each, beside finding the seams.
const BELONGING_WEIGHT: f32 = 0.3;

type Backend = Autodiff<Flex>;
type Network = SeamNetwork<Plain<Backend>>;

pub fn train(material: &Material, features: usize, recipe: &Recipe) -> Result<Weights> {
    let (mut weights, device) = (first_weights(features, recipe.seed), Default::default());
    let rate = &|name: &str| if name == FLOW_HEAD { HEAD_RATE } else { RATE };
    let steps = STEPS_A_BATCH * recipe.export.seam_batches();
    Course { title: "Learning the seams", steps, rate, file: None }.follow(&mut weights, |parameters, step| {
        let mut random = random(recipe.seed, "seam steps", step);
        let lesson = Lesson::draw(material, &mut random);
        let mut rows = Vec::with_capacity(lesson.lines.len() * features);
        lesson.lines.iter().for_each(|line| rows.extend(line.features.floats()));
        let rows = Tensor::from_data(TensorData::new(rows, [lesson.lines.len(), features]), &device);
        let head = Source::<Rounded>::weights(parameters, FLOW_HEAD, [FLOW, features])?;
        let flows = Rounded::product(rows * loss::dropout(features, random, &device), &head);

        let network = Network::new(parameters)?;
        let of_seams =
            lesson.documents.iter().map(|(kind, windows)| seam_loss(&network, &lesson, &flows, windows, *kind));
        Ok(of_seams.fold(belonging_loss(&lesson, flows.clone()) * BELONGING_WEIGHT, |sum, loss| sum + loss))
    })?;
    weights.matrices.entry(FLOW_HEAD.to_owned()).and_modify(|head| *head = head.quantised_to(|_| SIX_BITS));
    Ok(weights)
}

fn first_weights(features: usize, seed: u64) -> Weights {
    let mut random = random(seed, "first seams", 0);
    let mut matrix = |dims: [usize; 2], gain: f32| first_matrix(dims, gain, &mut random);
    let mut weights = Weights::default();
    weights.matrices.insert(FLOW_HEAD.to_owned(), matrix([FLOW, features], 0.4));
    for (name, dims) in Network::layers() {
        weights.matrices.insert(format!("{name}.weight"), matrix(dims, 1.0));
        weights.matrices.insert(format!("{name}.bias"), matrix([1, dims[0]], 0.0));
    }
    weights
}

fn seam_loss(
    network: &Network,
    lesson: &Lesson,
    flows: &Tensor<Backend, 2>,
    windows: &[Window],
    kind: Kind,
) -> Tensor<Backend, 1> {
    let (dims, device) = ([windows.len(), windows.iter().map(Vec::len).max().unwrap_or(0)], flows.device());
    let slots = || windows.iter().flat_map(|window| (0..dims[1]).map(|index| (index, window.get(index).copied())));
    let places: Vec<i32> = slots().map(|(_, slot)| slot.map_or(0, |(place, _)| place as i32)).collect();
    let places = Tensor::<Backend, 1, Int>::from_data(TensorData::new(places, [dims[0] * dims[1]]), &device);
    // +1 at a seam, -1 elsewhere, and 0 where there is nothing to learn.
    let sign = |(index, slot): (usize, Option<(usize, bool)>)| {
        slot.filter(|_| index > 0).map_or(0.0, |(_, is_seam)| 2.0 * f32::from(is_seam) - 1.0)
    };
    let signs = Tensor::<Backend, 2>::from_data(TensorData::new(slots().map(sign).collect(), dims), &device);
    let outlines: Vec<Vec<&Outline>> =
        windows.iter().map(|window| window.iter().map(|&(place, _)| &lesson.lines[place].outline).collect()).collect();
    let log_odds = network.log_odds(&outlines, flows.clone().select(0, places).reshape([dims[0], dims[1], FLOW]), kind);
    -(activation::log_sigmoid(log_odds * signs.clone()) * signs.clone().abs()).sum() / signs.abs().sum().clamp_min(1.0)
}

/// Each sentence's subject must pick out the rest of its excerpt, and its author's other excerpts.
fn belonging_loss(lesson: &Lesson, flows: Tensor<Backend, 2>) -> Tensor<Backend, 1> {
    let excerpts: Vec<Range<usize>> = lesson.authors.concat();
    let authors: Vec<Range<usize>> = lesson.authors.iter().map(|own| own[0].start..own[own.len() - 1].end).collect();
    let (count, device) = (excerpts[excerpts.len() - 1].end, flows.device());
    let membership = |groups: &[Range<usize>]| {
        let values = (0..count).flat_map(|line| groups.iter().map(move |group| f32::from(group.contains(&line))));
        Tensor::<Backend, 2>::from_data(TensorData::new(values.collect(), [count, groups.len()]), &device)
    };
    let weights = lesson.lines[..count].iter().map(|line| line.outline.weight()).collect();
    let weights = Tensor::<Backend, 2>::from_data(TensorData::new(weights, [count, 1]), &device);
    let subjects = loss::units(flows.narrow(0, 0, count).narrow(1, 0, SUBJECT));
    let weighted = subjects.clone() * weights.clone();
    // `without` is what each sentence's own group must leave out.
    let choose = |members: Tensor<Backend, 2>, without: Tensor<Backend, 2>| {
        let sums = members.clone().transpose().matmul(weighted.clone());
        let own = members.clone().matmul(sums.clone());
        let with_own = (subjects.clone() * loss::units(own.clone() - without)).sum_dim(1);
        let cosines = subjects.clone().matmul(loss::units(sums).transpose()) * (-members.clone() + 1.0)
            + with_own * members.clone();
        (-(activation::log_softmax(cosines * weights.clone() * 3.0, 1) * members).sum() / count as f32, own)
    };
    let (of_excerpts, own_excerpts) = choose(membership(&excerpts), weighted.clone());
    of_excerpts + choose(membership(&authors), own_excerpts).0
}
