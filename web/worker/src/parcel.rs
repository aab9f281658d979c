//! A network on its way to a helper, as an array of its contents and its bytes.
//!
//! A worker's memory never shrinks, so both ends copy one matrix at a time.

use std::collections::BTreeMap;

use inkprint_engine::arithmetic::{Inference, States};
use inkprint_engine::model::{Matrix, Weights};
use inkprint_engine::network::{Shape, Source};
use inkprint_engine::profile::PREFIX;
use inkprint_engine::seams::FLOW_HEAD;
use inkprint_engine::{Error, Result};
use inkprint_spawn::Worker;
use js_sys::{Array, ArrayBuffer, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::MessageChannel;

pub struct Parcel {
    pub shape: Shape,
    /// Where each matrix starts in `bytes`, as a safetensors file, and its length.
    places: BTreeMap<String, (u32, u32)>,
    bytes: ArrayBuffer,
}

impl Parcel {
    /// A helper needs none of the profiles' tables, which are most of the rest.
    pub fn new(shape: &Shape, weights: &Weights) -> Self {
        let wanted = || weights.matrices.iter().filter(|(name, _)| *name == FLOW_HEAD || !name.starts_with(PREFIX));
        let file = |name: &String, matrix: &Matrix| {
            Weights { matrices: [(name.clone(), matrix.clone())].into(), ..Weights::default() }.write(None)
        };
        let (mut places, mut end) = (BTreeMap::new(), 0);
        for (name, matrix) in wanted() {
            let length = file(name, matrix).len() as u32;
            places.insert(name.clone(), (end, length));
            end += length;
        }
        let parcel = Self { shape: shape.clone(), places, bytes: ArrayBuffer::new(end) };
        wanted().for_each(|(name, matrix)| parcel.part(parcel.places[name]).copy_from(&file(name, matrix)));
        parcel
    }

    pub fn send(&self, worker: &Worker) {
        let contents = serde_wasm_bindgen::to_value(&(&self.shape, &self.places)).expect("the contents are plain data");
        let bytes = self.bytes.slice(0);
        worker.hand_over(&Array::of2(&contents, &bytes), &bytes);
    }

    /// Nothing if the message is for the engine instead.
    pub fn receive(message: &JsValue) -> Option<Self> {
        let parts = message.unchecked_ref::<Array>();
        let bytes = parts.get(1).dyn_into().ok()?;
        let (shape, places) = serde_wasm_bindgen::from_value(parts.get(0)).ok()?;
        Some(Self { shape, places, bytes })
    }

    fn part(&self, (start, length): (u32, u32)) -> Uint8Array {
        Uint8Array::new_with_byte_offset_and_length(&self.bytes, start, length)
    }

    fn only(&self, name: &str) -> Result<Weights> {
        let place = self.places.get(name).ok_or_else(|| Error::DamagedModel(format!("it has no {name}")))?;
        let mut weights = Weights::default();
        weights.read(name, &self.part(*place).to_vec()).map(|()| weights)
    }
}

impl<A: Inference> Source<A> for Parcel {
    fn weights(&self, name: &str, dims: [usize; 2]) -> Result<A::Weights> {
        self.only(name)?.on::<A>(&Default::default()).weights(name, dims)
    }

    fn tensor(&self, name: &str, dims: [usize; 2]) -> Result<States<A>> {
        self.only(name)?.on::<A>(&Default::default()).tensor(name, dims)
    }
}

/// A worker makes so little garbage that the browser would keep these bytes for good. Sent to nobody, they are freed.
impl Drop for Parcel {
    fn drop(&mut self) {
        if let Ok(channel) = MessageChannel::new() {
            channel.port1().post_message_with_transferable(&JsValue::NULL, &Array::of1(&self.bytes)).ok();
            channel.port2().close();
        }
    }
}
