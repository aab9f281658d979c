use std::path::{Path, PathBuf};

use burn::backend::{Autodiff, Flex};
use burn::tensor::{Tensor, TensorData};
use inkprint_engine::arithmetic::{Arithmetic, Plain};
use inkprint_engine::encode::Vocabulary;
use inkprint_engine::model::Matrix;
use inkprint_engine::network::{Batch, Encoder};
use inkprint_engine::vector::cosine;
use rand::RngExt;

use super::{base, hub, loss, prune, rounded::Rounded, spread::Spread};
use crate::corpus::{Label, random};

fn fixtures() -> PathBuf {
    Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("../tests/fixtures")
}

#[derive(serde::Deserialize)]
struct Reference {
    text: Option<String>,
    ids: Vec<u32>,
    layers: usize,
    states: Vec<Vec<Vec<f32>>>,
}

fn assert_matches_reference(model: &str, fixture: &str) {
    let reference: Reference =
        serde_json::from_slice(&std::fs::read(fixtures().join(fixture).join("reference.json")).unwrap()).unwrap();
    let (shape, weights) = base::load(model, reference.layers, 2, &fixtures()).unwrap();
    if let Some(text) = reference.text {
        let vocabulary =
            Vocabulary::new(&hub::file(model, "tokenizer.json", &fixtures()).unwrap(), weights.token_rows.clone())
                .unwrap();
        assert_eq!(vocabulary.windows(&text).unwrap(), std::slice::from_ref(&reference.ids));
    }
    let device = Default::default();
    let encoder = Encoder::<Plain<Flex>>::new(&shape, &weights.on(&device)).unwrap();
    // A shorter window and padding follow the one that is checked.
    let groups = [vec![reference.ids, vec![0, 3]]];
    for batch in [Batch::apart(&groups, &device), Batch::packed(&groups, 2, &device)] {
        let states = encoder.states(&batch, |states| states);
        assert_eq!(states.len(), reference.states.len());
        for (ours, theirs) in states.into_iter().zip(&reference.states) {
            let ours = ours.narrow(0, 0, theirs.len()).narrow(1, 0, 16).into_data();
            let gap =
                ours.iter::<f32>().zip(theirs.concat()).map(|(a, b)| (a - b).abs()).max_by(f32::total_cmp).unwrap();
            assert!(gap < 1e-4, "{model} is {gap} from the reference");
        }
    }
}

#[test]
fn each_architecture_matches_the_reference() {
    for model in ["roberta", "bert", "distilbert"] {
        assert_matches_reference(model, model);
    }
}

#[test]
fn the_base_model_from_the_hub_matches_the_reference() {
    if std::env::var_os("INKPRINT_TEST_HUB").is_none() {
        return eprintln!("skipped: set INKPRINT_TEST_HUB to download the base model");
    }
    assert_matches_reference("distilbert/distilroberta-base", "distilroberta-base");
}

fn noise(count: usize, step: usize) -> Vec<f32> {
    let mut random = random(7, "test", step);
    (0..count).map(|_| random.random_range(-1.0..1.0)).collect()
}

fn tracked(dims: [usize; 2], step: usize) -> Tensor<Autodiff<Flex>, 2> {
    Tensor::from_data(TensorData::new(noise(dims[0] * dims[1], step), dims), &Default::default()).require_grad()
}

fn gradients<A: Arithmetic<Backend = Autodiff<Flex>, Weights = Tensor<Autodiff<Flex>, 2>>>() -> [Tensor<Flex, 2>; 2] {
    let (input, weights) = (tracked([601, 37], 0), tracked([75, 37], 1));
    let gradients = (A::gelu(A::product(input.clone(), &weights)) * tracked([601, 75], 2)).sum().backward();
    [input, weights].map(|tensor| tensor.grad(&gradients).unwrap())
}

#[test]
fn rounded_and_mixed_gradients_are_close_to_exact_ones() {
    for (close, bound) in [(gradients::<Rounded>(), 2e-3), (gradients::<Spread<Autodiff<Flex>, true>>(), 2e-2)] {
        for (close, exact) in close.into_iter().zip(gradients::<Plain<Autodiff<Flex>>>()) {
            assert_eq!(close.dtype(), exact.dtype());
            let gap = (close - exact.clone()).abs().max().into_scalar() / exact.abs().max().into_scalar();
            assert!(gap > 0.0 && gap < bound, "{gap}");
        }
    }
}

fn pooled<A: Arithmetic<Backend = Autodiff<Flex>, Weights = Tensor<Autodiff<Flex>, 2>>>() -> Vec<Tensor<Flex, 2>> {
    let numbers = |limit: i32| {
        let values = (0..192).map(|token| token * 7 % limit).collect();
        Tensor::from_data(TensorData::new(values, [192]), &Default::default())
    };
    let parts = [tracked([11, 6], 0), tracked([9, 6], 1), tracked([1, 9], 2), tracked([1, 9], 3)];
    let [table, weights, bias, gain] = parts.clone();
    let states = A::dense(A::select(&table, numbers(11)), &weights, &bias);
    let sums = A::sums(A::normalise(states, &[gain.reshape([9]), bias.reshape([9])], 1e-5), numbers(5), 5);
    let gradients = (sums.clone() * tracked([5, 9], 4)).sum().backward();
    parts.iter().map(|part| part.grad(&gradients).unwrap()).chain([sums.inner()]).collect()
}

#[test]
fn rows_are_regrouped_as_burn_would() {
    let states = tracked([24, 5], 0).reshape([2, 3, 4, 5]);
    assert_eq!(Rounded::regroup(states.clone()).into_data(), Plain::regroup(states).into_data());
}

#[test]
fn lanes_change_no_result_or_gradient() {
    for (spread, plain) in pooled::<Spread<_, false>>().into_iter().zip(pooled::<Plain<_>>()) {
        let gap = (spread - plain.clone()).abs().max().into_scalar() / plain.abs().max().into_scalar();
        assert!(gap < 1e-4, "{gap}");
    }
}

#[test]
fn the_loss_rewards_authors_and_an_offset_that_makes_up_for_house_style() {
    let labels: Vec<Label> = (0..8).map(|sample| Label { outlet: sample / 4, author: sample / 2 }).collect();
    let loss = |angle: &dyn Fn(usize) -> f32, offset: f32| {
        let outputs = (0..8).flat_map(|sample| [angle(sample).cos(), angle(sample).sin(), offset]);
        let outputs = Tensor::<Flex, 2>::from_data(TensorData::new(outputs.collect(), [8, 3]), &Default::default());
        loss::of_scores(loss::scores(outputs, 0.1), loss::partners(&labels, &Default::default()), &labels).into_scalar()
    };
    // Each author has a double in the other outlet, who is no rival.
    assert!(loss(&|sample| 3.0 * (sample / 2 % 2) as f32, 0.0) < 1e-2);
    assert!(loss(&|sample| 3.0 * (sample % 2) as f32, 0.0) > 10.0);
    let uniform = |sample: usize| (sample / 2 % 2) as f32;
    assert!(loss(&uniform, -0.15) < 0.2 * loss(&uniform, 0.0));
}

#[test]
fn pruning_keeps_common_rows_and_joins_similar_rare_ones() {
    let kinds = noise(2 * 8, 3);
    let rare =
        (0..20).flat_map(|token| kinds[token / 10 * 8..][..8].iter().map(move |value| value + token as f32 / 1000.0));
    let values: Vec<f32> = rare.chain(noise(4 * 8, 4)).collect();
    let counts: Vec<usize> = (0..24).map(|token| if token < 20 { 0 } else { token }).collect();
    let (table, rows) = prune::prune(&Matrix::Float { dims: [24, 8], values: values.clone() }, &counts, 6);
    let table = table.floats();
    for (token, original) in values.chunks(8).enumerate() {
        let row = &table[rows[token] as usize * 8..][..8];
        assert!(if token < 20 { cosine(row, original) > 0.999 } else { row == original }, "token {token}");
    }
}
