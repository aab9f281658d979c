//! Small sums over style vectors.

pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    // Separate sums let the compiler use SIMD, in the same order on every processor.
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.iter().sum::<f32>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>()
}

/// `matrix × vector`
pub fn times(matrix: &[f32], vector: &[f32]) -> Vec<f32> {
    matrix.chunks(vector.len()).map(|row| dot(row, vector)).collect()
}

/// Nothing resembles a vector of zeros.
pub fn cosine(a: &[f32], b: &[f32]) -> f32 {
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(1e-12)
}

/// Scaled to length 1, unless it is zero.
pub fn unit(vector: Vec<f32>) -> Vec<f32> {
    let length = dot(&vector, &vector).sqrt().max(1e-12);
    vector.into_iter().map(|value| value / length).collect()
}

/// `sum += vector × weight`
pub fn add_scaled(sum: &mut [f32], vector: &[f32], weight: f32) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += value * weight);
}

/// The mean of weighted vectors, or zeros if they weigh nothing.
pub fn mean<'a>(dimensions: usize, weighted: impl IntoIterator<Item = (&'a [f32], f32)>) -> Vec<f32> {
    let (mut sum, mut total) = (vec![0.0; dimensions], 0.0);
    for (vector, weight) in weighted {
        add_scaled(&mut sum, vector, weight);
        total += weight;
    }
    sum.iter_mut().for_each(|value| *value /= f32::max(total, 1e-12));
    sum
}

/// Takes the vectors' mean away from each, and returns it.
pub fn centre(vectors: &mut [Vec<f32>]) -> Vec<f32> {
    let middle = mean(vectors.first().map_or(0, Vec::len), vectors.iter().map(|vector| (vector.as_slice(), 1.0)));
    vectors.iter_mut().for_each(|vector| add_scaled(vector, &middle, -1.0));
    middle
}
