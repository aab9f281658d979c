//! The loop that trains a network on one device, for all but the style network itself.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use burn::tensor::backend::AutodiffBackend;
use burn::tensor::{ElementConversion, Tensor};
use inkprint_engine::model::{Matrix, Weights};

use super::parameters::{Parameters, split_moments};
use super::{Team, schedule};
use crate::files::write_atomically;
use crate::progress;

const BETWEEN_SAVES: Duration = Duration::from_secs(300);
const STEPS_TAKEN: &str = "steps_taken";

pub struct Course<'a> {
    pub title: &'a str,
    pub steps: usize,
    /// The peak learning rate of the weights of each name. At 0 they stay as they are.
    pub rate: &'a dyn Fn(&str) -> f64,
    /// Where the state is saved now and then, and resumed from.
    pub file: Option<PathBuf>,
}

impl Course<'_> {
    /// Moves `weights` down the loss of each step.
    pub fn follow<B: AutodiffBackend>(
        &self,
        weights: &mut Weights,
        mut loss: impl FnMut(&Parameters<B>, usize) -> Result<Tensor<B, 1>>,
    ) -> Result<()> {
        let (taken, moments) = self.resume(weights)?;
        let is_trained = |name: &str| (self.rate)(name) > 0.0;
        let mut parameters = Parameters::<B>::new((weights, &moments), taken, is_trained, &Default::default());
        let (bar, mut saved) = (progress::bar(self.title, self.steps).with_position(taken as u64), Instant::now());
        bar.reset_eta();
        for step in bar.wrap_iter(taken..self.steps) {
            let loss = loss(&parameters, step)?;
            let value: f32 = loss.clone().into_scalar().elem();
            ensure!(value.is_finite(), "{}: the loss is no longer a number: lower the learning rate", self.title);
            bar.set_message(format!("loss {value:.2},"));
            parameters.descend(loss, &mut Team::default(), |name| (self.rate)(name) * schedule(step, self.steps))?;
            if saved.elapsed() > BETWEEN_SAVES || step + 1 == self.steps {
                let mut moments = Weights::default();
                parameters.save(weights, &mut moments);
                self.save(weights, if step + 1 < self.steps { moments } else { Weights::default() }, step + 1)?;
                saved = Instant::now();
            }
        }
        Ok(())
    }

    fn resume(&self, weights: &mut Weights) -> Result<(usize, Weights)> {
        let Some(file) = self.file.as_ref().filter(|file| file.exists()) else { return Ok((0, Weights::default())) };
        let mut read = || {
            weights.read(self.title, &std::fs::read(file)?)?;
            let taken = weights.matrices.remove(STEPS_TAKEN).context("it is not from Inkprint")?.floats()[0];
            anyhow::Ok((taken as usize, split_moments(weights)))
        };
        read().with_context(|| format!("cannot go on from {}", file.display()))
    }

    fn save(&self, weights: &Weights, mut all: Weights, taken: usize) -> Result<()> {
        let Some(file) = &self.file else { return Ok(()) };
        all.matrices.extend(weights.matrices.clone());
        all.matrices.insert(STEPS_TAKEN.to_owned(), Matrix::row(vec![taken as f32]));
        write_atomically(file, all.write(None).as_slice())
    }
}

#[test]
fn a_resumed_course_ends_where_an_unbroken_one_does() {
    use burn::backend::{Autodiff, Flex};
    use inkprint_engine::network::Source;

    let loss = |parameters: &Parameters<Autodiff<Flex>>, step: usize| {
        Ok((Source::<super::Rounded>::tensor(parameters, "x", [1, 2])? - step as f32).square().sum())
    };
    let start = Weights { matrices: [("x".to_owned(), Matrix::row(vec![1.0, 9.0]))].into(), ..Weights::default() };
    let end = |course: &Course| {
        let mut weights = start.clone();
        course.follow(&mut weights, loss).map(|()| weights).unwrap()
    };
    let (folder, rate) = (tempfile::tempdir().unwrap(), &|_: &str| 0.5);
    let unbroken = end(&Course { title: "", steps: 6, rate, file: None });

    let (mut weights, mut moments) = (start.clone(), Weights::default());
    let mut parameters = Parameters::new((&weights, &moments), 0, |_| true, &Default::default());
    parameters.descend(loss(&parameters, 0).unwrap(), &mut Team::default(), |_| 0.5 * schedule(0, 6)).unwrap();
    parameters.save(&mut weights, &mut moments);
    let course = Course { title: "", steps: 6, rate, file: Some(folder.path().join("state")) };
    course.save(&weights, moments, 1).unwrap();
    // The second time, it is finished already.
    assert_eq!([end(&course), end(&course)], [unbroken.clone(), unbroken]);
    assert_ne!(end(&course), start);
}
