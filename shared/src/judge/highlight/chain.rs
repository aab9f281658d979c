//! A hidden Markov chain of writers: each goes on, or a new run starts with anyone.

/// Each writer's probability at each sentence, forward and backward. `restart` is the chance that a run starts at a place.
pub fn probabilities(log_likelihoods: &[Vec<f32>], restart: impl Fn(usize) -> f32) -> Vec<Vec<f32>> {
    let likelihoods: Vec<Vec<f32>> = log_likelihoods.iter().map(|row| exponentials(row)).collect();
    let writers = likelihoods.first().map_or(0, Vec::len);
    let across = |beliefs: Vec<f32>, place: usize| -> Vec<f32> {
        normalised(beliefs)
            .iter()
            .map(|belief| (1.0 - restart(place)) * belief + restart(place) / writers as f32)
            .collect()
    };
    let (mut beliefs, mut expected) = (Vec::new(), vec![1.0; writers]);
    for (place, likelihood) in likelihoods.iter().enumerate() {
        beliefs.push(product(&across(expected, place), likelihood));
        expected = beliefs[place].clone();
    }
    let mut onward = vec![1.0; writers];
    for (place, likelihood) in likelihoods.iter().enumerate().rev() {
        beliefs[place] = normalised(product(&beliefs[place], &onward));
        onward = across(product(likelihood, &onward), place);
    }
    beliefs
}

fn exponentials(logarithms: &[f32]) -> Vec<f32> {
    let largest = logarithms.iter().copied().fold(f32::MIN, f32::max);
    logarithms.iter().map(|value| (value - largest).exp()).collect()
}

fn product(a: &[f32], b: &[f32]) -> Vec<f32> {
    a.iter().zip(b).map(|(a, b)| a * b).collect()
}

fn normalised(values: Vec<f32>) -> Vec<f32> {
    let total: f32 = values.iter().sum();
    values.into_iter().map(|value| value / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_summing_over_every_path() {
        let evidence = [vec![1.0, -0.5, 0.0], vec![0.0, 0.2, -3.0], vec![-2.0, 1.5, 0.3], vec![0.0; 3]];
        let restarts = [0.5, 0.1, 0.8, 0.3];
        let (mut total, mut writers) = (0.0, [[0.0; 3]; 4]);
        for code in 0..81usize {
            let path = [code % 3, code / 3 % 3, code / 9 % 3, code / 27];
            let step = |place: usize| {
                restarts[place] / 3.0 + if path[place - 1] == path[place] { 1.0 - restarts[place] } else { 0.0 }
            };
            let weight =
                (1..4).map(step).product::<f32>() * (0..4).map(|place| evidence[place][path[place]]).sum::<f32>().exp();
            total += weight;
            (0..4).for_each(|place| writers[place][path[place]] += weight);
        }
        for (found, summed) in probabilities(&evidence, |place| restarts[place]).iter().zip(writers) {
            assert!((0..3).all(|writer| (found[writer] - summed[writer] / total).abs() < 1e-5));
        }
    }
}
