//! Named matrices, and their form in safetensors files.

use std::collections::{BTreeMap, HashMap};

use burn::tensor::backend::Backend;
use burn::tensor::{Device, Tensor, TensorData};
use bytemuck::{cast_slice, pod_collect_to_vec};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

use crate::arithmetic::Inference;
use crate::network::Source;
use crate::{Error, Result};

/// The largest integer for tables whose errors average out.
pub const SIX_BITS: i8 = 31;
const SCALES: &str = ".scales";
const TOKEN_ROWS: &str = "token_rows";

#[derive(Debug, Clone, PartialEq)]
pub enum Matrix {
    Float {
        dims: [usize; 2],
        values: Vec<f32>,
    },
    /// Each row is its values times its scale.
    Int8 {
        dims: [usize; 2],
        values: Vec<i8>,
        scales: Vec<f32>,
    },
}

impl Matrix {
    pub fn row(values: Vec<f32>) -> Self {
        Self::Float { dims: [1, values.len()], values }
    }

    pub fn dims(&self) -> [usize; 2] {
        match self {
            Self::Float { dims, .. } | Self::Int8 { dims, .. } => *dims,
        }
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::Float { values, .. } => size_of_val(values.as_slice()),
            Self::Int8 { values, scales, .. } => values.len() + size_of_val(scales.as_slice()),
        }
    }

    pub fn floats(&self) -> Vec<f32> {
        match self {
            Self::Float { values, .. } => values.clone(),
            Self::Int8 { dims, values, scales } => {
                let mut floats = Vec::with_capacity(values.len());
                for (row, scale) in values.chunks(dims[1]).zip(scales) {
                    floats.extend(row.iter().map(|&value| f32::from(value) * scale));
                }
                floats
            }
        }
    }

    /// With zeros at the end, to fill `dims`: more rows, or a longer single row.
    pub fn padded(&self, dims: [usize; 2]) -> Self {
        let mut matrix = self.clone();
        match &mut matrix {
            Self::Float { dims: own, values } => {
                *own = dims;
                values.resize(dims[0] * dims[1], 0.0);
            }
            Self::Int8 { dims: own, values, scales } => {
                *own = dims;
                values.resize(dims[0] * dims[1], 0);
                scales.resize(dims[0], 1.0);
            }
        }
        matrix
    }

    pub fn tensor<B: Backend>(&self, device: &B::Device) -> Tensor<B, 2> {
        Tensor::from_data(TensorData::new(self.floats(), self.dims()), device)
    }

    pub fn quantised(&self) -> Self {
        self.quantised_to(|_| i8::MAX)
    }

    /// `most` gives each row's largest integer. Fewer levels pack into a smaller file.
    pub fn quantised_to(&self, most: impl Fn(usize) -> i8) -> Self {
        let (dims, floats) = (self.dims(), self.floats());
        let largest = |row: &[f32]| row.iter().fold(f32::MIN_POSITIVE, |largest, value| value.abs().max(largest));
        let scale = |(place, row)| largest(row) / f32::from(most(place));
        let scales: Vec<f32> = floats.chunks(dims[1]).enumerate().map(scale).collect();
        let rows = floats.chunks(dims[1]).zip(&scales);
        let values = rows.flat_map(|(row, scale)| row.iter().map(move |value| (value / scale).round() as i8)).collect();
        Self::Int8 { dims, values, scales }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Weights {
    pub matrices: BTreeMap<String, Matrix>,
    /// For each of the tokenizer's ids, its row of the embedding table. Rare tokens share rows.
    pub token_rows: Vec<u32>,
}

impl Weights {
    pub fn get(&self, name: &str, dims: [usize; 2]) -> Result<&Matrix> {
        match self.matrices.get(name) {
            Some(matrix) if matrix.dims() == dims => Ok(matrix),
            Some(matrix) => Err(Error::damaged(name, format!("it is {:?} and should be {dims:?}", matrix.dims()))),
            None => Err(Error::damaged(name, "it is missing")),
        }
    }

    /// These weights, as a network on `device` loads them.
    pub fn on<'a, A: Inference>(&'a self, device: &'a Device<A::Backend>) -> impl Source<A> {
        OnDevice::<A> { weights: self, device }
    }

    /// Adds the contents of one safetensors file.
    pub fn read(&mut self, file: &str, bytes: &[u8]) -> Result<()> {
        let tensors = SafeTensors::deserialize(bytes).map_err(|cause| Error::damaged(file, cause))?;
        for (name, view) in tensors.iter().filter(|(name, _)| !name.ends_with(SCALES)) {
            let scales = tensors.tensor(&format!("{name}{SCALES}")).ok();
            let matrix = match (view.dtype(), view.shape(), scales) {
                (Dtype::U32, _, _) if name == TOKEN_ROWS => {
                    self.token_rows = pod_collect_to_vec(view.data());
                    continue;
                }
                (Dtype::F32, &[rows, columns @ 1..=usize::MAX], _) => {
                    Matrix::Float { dims: [rows, columns], values: pod_collect_to_vec(view.data()) }
                }
                (Dtype::I8, &[rows, columns @ 1..=usize::MAX], Some(scales))
                    if scales.dtype() == Dtype::F32 && scales.shape() == [rows] =>
                {
                    Matrix::Int8 {
                        dims: [rows, columns],
                        values: pod_collect_to_vec(view.data()),
                        scales: pod_collect_to_vec(scales.data()),
                    }
                }
                _ => return Err(Error::damaged(file, format!("{name} is not a matrix of floats or of scaled int8"))),
            };
            self.matrices.insert(name.to_owned(), matrix);
        }
        Ok(())
    }

    /// One safetensors file.
    pub fn write(&self, metadata: Option<HashMap<String, String>>) -> Vec<u8> {
        let view = |dtype: Dtype, shape: &[usize], bytes| {
            TensorView::new(dtype, shape.to_vec(), bytes).expect("a matrix has as many values as its sizes say")
        };
        let mut views = Vec::new();
        if !self.token_rows.is_empty() {
            views.push((
                TOKEN_ROWS.to_owned(),
                view(Dtype::U32, &[self.token_rows.len()], cast_slice(&self.token_rows)),
            ));
        }
        for (name, matrix) in &self.matrices {
            match matrix {
                Matrix::Float { dims, values } => {
                    views.push((name.clone(), view(Dtype::F32, dims, cast_slice(values))))
                }
                Matrix::Int8 { dims, values, scales } => {
                    views.push((name.clone(), view(Dtype::I8, dims, cast_slice(values))));
                    views.push((format!("{name}{SCALES}"), view(Dtype::F32, &dims[..1], cast_slice(scales))));
                }
            }
        }
        safetensors::serialize(views, metadata).expect("checked views serialise")
    }
}

struct OnDevice<'a, A: Inference> {
    weights: &'a Weights,
    device: &'a Device<A::Backend>,
}

impl<A: Inference> Source<A> for OnDevice<'_, A> {
    fn weights(&self, name: &str, dims: [usize; 2]) -> Result<A::Weights> {
        Ok(A::weights(self.weights.get(name, dims)?, self.device))
    }

    fn tensor(&self, name: &str, dims: [usize; 2]) -> Result<Tensor<A::Backend, 2>> {
        Ok(self.weights.get(name, dims)?.tensor(self.device))
    }
}
