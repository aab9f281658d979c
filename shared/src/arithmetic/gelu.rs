//! GELU in arithmetic that vectorises. Burn's CPU back end calls a scalar `erf` for each value.

use std::f32::consts::FRAC_1_SQRT_2;

use burn::backend::flex::FlexTensor;

use super::integer::whole;
use super::registers::vectorised;

/// `erf(z) = 1 − p(z)⁻¹⁶` to 3e-7, highest power first (Abramowitz and Stegun, 7.1.28).
const POLYNOMIAL: [f32; 7] = [4.306_38e-5, 2.765_672e-4, 1.520_143e-4, 9.270_527e-3, 4.228_201e-2, 7.052_308e-2, 1.0];
/// Beyond this the tail is nothing in `f32`, and its powers would be slow subnormals.
const FLAT_BEYOND: f32 = 5.0;

pub fn gelu(input: FlexTensor) -> FlexTensor {
    let mut output = whole(input);
    let values: &mut [f32] = output.storage_mut();
    vectorised(
        #[inline(always)]
        || values.iter_mut().for_each(|x| *x *= normal(*x).0),
    );
    output
}

/// The gradient at GELU's input, from the one at its output.
pub fn gelu_backward(input: FlexTensor, gradient: FlexTensor) -> FlexTensor {
    let (input, mut gradient) = (whole(input), whole(gradient));
    let (gradients, inputs): (&mut [f32], &[f32]) = (gradient.storage_mut(), input.storage());
    vectorised(
        #[inline(always)]
        || {
            for (gradient, &x) in gradients.iter_mut().zip(inputs) {
                let (cumulative, density) = normal(x);
                *gradient *= cumulative + x * density;
            }
        },
    );
    gradient
}

/// The standard normal distribution's cumulative probability and density.
#[inline(always)]
fn normal(x: f32) -> (f32, f32) {
    let z = x.abs() * FRAC_1_SQRT_2;
    let z = if z < FLAT_BEYOND { z } else { FLAT_BEYOND };
    let (value, slope) =
        POLYNOMIAL[1..].iter().fold((POLYNOMIAL[0], 0.0), |(value, slope), term| (value * z + term, slope * z + value));
    let inverse = 1.0 / value;
    let tail = 0.5 * (0..4).fold(inverse, |power, _| power * power);
    let cumulative = if x < 0.0 { tail } else { 1.0 - tail };
    (cumulative, 16.0 * FRAC_1_SQRT_2 * tail * inverse * slope)
}
