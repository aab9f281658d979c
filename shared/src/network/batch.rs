//! Windows of tokens, arranged for one pass through the network.

use std::cmp::Reverse;
use std::ops::Range;

use burn::tensor::backend::Backend;
use burn::tensor::{Int, Tensor, TensorData};

use crate::arithmetic::Arithmetic;

/// The most tokens that attend to each other in a style network.
pub const WINDOW_TOKENS: usize = 64;

/// The embedding rows of one sentence, or of one part of a long sentence.
pub type Window = Vec<u32>;

/// Which tokens may attend to each other.
pub enum Layout<B: Backend> {
    /// Each window is attended by itself, so its result is the same in any company, to the bit.
    Apart(Vec<Range<usize>>),
    /// Windows share rows of [`WINDOW_TOKENS`], or of a multiple, and a mask parts them: few, large operations.
    Packed(Tensor<B, 4>),
}

/// Groups of windows. The network gives one vector for each group.
pub struct Batch<B: Backend> {
    pub(super) tokens: Tensor<B, 1, Int>,
    pub(super) positions: Tensor<B, 1, Int>,
    groups: Tensor<B, 1, Int>,
    group_sizes: Tensor<B, 2>,
    pub(super) layout: Layout<B>,
}

/// One token's place in a batch.
#[derive(Clone, Copy)]
struct Slot {
    token: u32,
    position: usize,
    group: usize,
}

impl<B: Backend> Batch<B> {
    pub fn apart(groups: &[impl AsRef<[Window]>], device: &B::Device) -> Self {
        let (mut slots, mut windows) = (Vec::new(), Vec::new());
        for window in window_slots(groups) {
            windows.push(slots.len()..slots.len() + window.len());
            slots.extend(window);
        }
        Self::new(&slots, groups, Layout::Apart(windows), device)
    }

    /// The count of rows is rounded up to a multiple of `rows_step`, so that a GPU sees few shapes.
    pub fn packed(groups: &[impl AsRef<[Window]>], rows_step: usize, device: &B::Device) -> Self {
        let mut windows = window_slots(groups);
        windows.sort_by_key(|window| Reverse(window.len()));
        let length = windows.first().map_or(1, Vec::len).next_multiple_of(WINDOW_TOKENS);
        let mut rows: Vec<Vec<Slot>> = Vec::new();
        for window in windows {
            match rows.iter_mut().find(|row| row.len() + window.len() <= length) {
                Some(row) => row.extend(window),
                None => rows.push(window),
            }
        }
        rows.resize(rows.len().next_multiple_of(rows_step), Vec::new());
        let padding = Slot { token: 0, position: 0, group: groups.len() };
        rows.iter_mut().for_each(|row| row.resize(length, padding));
        let mask = mask(&rows, length, device);
        Self::new(&rows.concat(), groups, Layout::Packed(mask), device)
    }

    /// The mean of the tokens' states over each group, side by side.
    pub fn means<A: Arithmetic<Backend = B>>(&self, states: Vec<Tensor<B, 2>>) -> Tensor<B, 2> {
        let groups = self.group_sizes.dims()[0];
        // One more row takes the padding.
        let pool = |state: Tensor<B, 2>| A::sums(state, self.groups.clone(), groups + 1).narrow(0, 0, groups);
        Tensor::cat(states.into_iter().map(pool).collect(), 1) / self.group_sizes.clone()
    }

    fn new(slots: &[Slot], groups: &[impl AsRef<[Window]>], layout: Layout<B>, device: &B::Device) -> Self {
        let column = |field: fn(&Slot) -> usize| {
            let values: Vec<i32> = slots.iter().map(|slot| field(slot) as i32).collect();
            Tensor::from_data(TensorData::new(values, [slots.len()]), device)
        };
        let sizes: Vec<f32> =
            groups.iter().map(|group| group.as_ref().iter().map(Vec::len).sum::<usize>() as f32).collect();
        Self {
            tokens: column(|slot| slot.token as usize),
            positions: column(|slot| slot.position),
            groups: column(|slot| slot.group),
            group_sizes: Tensor::from_data(TensorData::new(sizes, [groups.len(), 1]), device),
            layout,
        }
    }
}

fn window_slots(groups: &[impl AsRef<[Window]>]) -> Vec<Vec<Slot>> {
    let slots = |group: usize, window: &Window| {
        window.iter().enumerate().map(|(position, &token)| Slot { token, position, group }).collect()
    };
    let numbered = groups.iter().enumerate();
    numbered.flat_map(|(group, windows)| windows.as_ref().iter().map(move |window| slots(group, window))).collect()
}

/// Two tokens are of one window if it starts at the same place for both.
fn mask<B: Backend>(rows: &[Vec<Slot>], length: usize, device: &B::Device) -> Tensor<B, 4> {
    const UNSEEN: f32 = -1e4;
    let starts = rows.iter().flat_map(|row| row.iter().enumerate().map(|(place, slot)| (place - slot.position) as f32));
    let starts = Tensor::from_data(TensorData::new(starts.collect(), [rows.len(), 1, 1, length]), device);
    (starts.clone() - starts.swap_dims(2, 3)).abs().clamp_max(1.0) * UNSEEN
}
