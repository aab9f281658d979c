//! A hidden Markov chain of writers: each goes on, or a new run starts with anyone.

/// What the whole document says about one sentence.
#[derive(Debug, Clone, PartialEq)]
pub struct Belief {
    pub probabilities: Vec<f32>,
    /// The probability that the previous sentence has another writer.
    pub change: f32,
}

/// Forward and backward. `shares` says who starts a run, and `restart` how often one starts.
pub fn beliefs(log_likelihoods: &[Vec<f32>], shares: &[f32], restart: f32) -> Vec<Belief> {
    let likelihoods: Vec<Vec<f32>> = log_likelihoods.iter().map(|row| exponentials(row)).collect();
    let expected = |before: &[f32]| -> Vec<f32> {
        before.iter().zip(shares).map(|(before, share)| (1.0 - restart) * before + restart * share).collect()
    };
    let mut forward = vec![shares.to_vec()];
    for likelihood in &likelihoods {
        forward.push(normalised(product(&expected(&forward[forward.len() - 1]), likelihood)));
    }

    let (mut beliefs, mut backward) = (Vec::new(), vec![1.0; shares.len()]);
    for (place, likelihood) in likelihoods.iter().enumerate().rev() {
        let (before, onward) = (&forward[place], normalised(product(likelihood, &backward)));
        let joint = product(&expected(before), &onward);
        let kept: f32 = product(before, &onward)
            .iter()
            .zip(shares)
            .map(|(both, share)| both * (1.0 - restart + restart * share))
            .sum();
        let change = if place == 0 { 0.0 } else { (1.0 - kept / joint.iter().sum::<f32>()).max(0.0) };
        beliefs.push(Belief { probabilities: normalised(joint), change });
        let restarted: f32 = product(shares, &onward).iter().sum();
        backward = onward.iter().map(|onward| (1.0 - restart) * onward + restart * restarted).collect();
    }
    beliefs.reverse();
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
        let (shares, restart) = ([0.6, 0.3, 0.1], 0.2);
        let (mut total, mut writers, mut changes) = (0.0, [[0.0; 3]; 4], [0.0; 4]);
        for code in 0..81usize {
            let path = [code % 3, code / 3 % 3, code / 9 % 3, code / 27];
            let steps = path
                .windows(2)
                .map(|step| restart * shares[step[1]] + if step[0] == step[1] { 1.0 - restart } else { 0.0 });
            let weight = shares[path[0]]
                * steps.product::<f32>()
                * (0..4).map(|place| evidence[place][path[place]]).sum::<f32>().exp();
            total += weight;
            for place in 0..4 {
                writers[place][path[place]] += weight;
                changes[place] += if place > 0 && path[place] != path[place - 1] { weight } else { 0.0 };
            }
        }
        for (place, belief) in beliefs(&evidence, &shares, restart).iter().enumerate() {
            assert!((belief.change - changes[place] / total).abs() < 1e-5);
            assert!((0..3).all(|writer| (belief.probabilities[writer] - writers[place][writer] / total).abs() < 1e-5));
        }
    }
}
