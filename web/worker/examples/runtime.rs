//! For `cargo xtask bench`: a whole encoder of MiniLM-L6's shape, with made-up int8 weights.

use inkprint_engine::Result;
use inkprint_engine::arithmetic::{Arithmetic, Inference, Integer, States, use_relaxed_simd};
use inkprint_engine::model::Matrix;
use inkprint_engine::network::{Batch, Encoder, Shape, Source, Window};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use wasm_bindgen::prelude::*;

const SHAPE: Shape = Shape {
    embedding_rows: 30_522,
    width: 384,
    heads: 12,
    hidden: 1536,
    layers: 6,
    norm_epsilon: 1e-12,
    dimensions: 1,
};
const POSITIONS: usize = 512;

struct MadeUp;

impl Source<Integer> for MadeUp {
    fn weights(&self, _: &str, dims: [usize; 2]) -> Result<<Integer as Arithmetic>::Weights> {
        Ok(Integer::weights(&noise(dims, 0.1), &Default::default()))
    }

    fn tensor(&self, name: &str, dims: [usize; 2]) -> Result<States<Integer>> {
        // Trained gains make a few values far larger than the rest, and those cost time.
        let gains = || Matrix::row((0..dims[1]).map(|place| if place % 100 == 0 { 8.0 } else { 1.0 }).collect());
        let matrix = if name.ends_with("norm.weight") { gains() } else { noise(dims, 0.1) };
        Ok(matrix.tensor(&Default::default()))
    }
}

fn noise(dims: [usize; 2], reach: f32) -> Matrix {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    Matrix::Float { dims, values: (0..dims[0] * dims[1]).map(|_| random.random_range(-reach..reach)).collect() }
}

#[wasm_bindgen]
pub struct Runtime(Encoder<Integer>);

#[wasm_bindgen]
impl Runtime {
    pub fn load(is_relaxed: bool) -> Option<Runtime> {
        is_relaxed.then(use_relaxed_simd);
        Encoder::whole(&SHAPE, POSITIONS, &MadeUp).ok().map(Self)
    }

    /// Gives the first value of the last states.
    pub fn run(&self, windows: u32, length: u32) -> Option<f32> {
        let window = |number: u32| (0..length).map(|place| 1000 + (number * length + place) * 7919 % 29_000).collect();
        let windows: Vec<Window> = (0..windows).map(window).collect();
        let mut states = self.0.states(&Batch::apart(&[windows], &Default::default()), |states| states);
        states.pop()?.into_data().iter().next()
    }
}

fn main() {}
