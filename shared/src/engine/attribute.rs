//! Which candidate, if any, wrote each questioned text?

use inkprint_protocol::wording::writing_of;
use inkprint_protocol::{Attribution, Candidate, FEWEST_WORDS, Reply, Samples};
use rayon::prelude::*;

use super::Engine;
use super::samples::Writer;
use crate::encode::Encoded;
use crate::judge::lineup::Lineup;
use crate::profile::Profile;
use crate::screen::{Body, Phrases};

impl Engine {
    /// `texts` are the samples, in order, and then the questioned texts.
    pub(super) fn attribute(&self, samples: &Samples, texts: &[Vec<Encoded>]) -> Reply {
        let (sampled, questioned) = texts.split_at(samples.values().map(Vec::len).sum());
        let (writers, objection) = self.candidates(samples, sampled);
        let (lineup, sampled) = (Writer::lineup(&writers), Phrases::of(sampled));
        let screen = |text: &[Vec<Encoded>]| Body::new(text, &sampled, &self.profiler.lexicon);
        let bodies: Vec<Body> = questioned.par_chunks(1).map(screen).collect();
        let habits = bodies.iter().any(|body| body.extent.words < FEWEST_WORDS).then(|| self.habits(&writers));
        let attribution = |(text, body): (&Vec<Encoded>, Body)| {
            let reason = objection.clone().or_else(|| body.objection("The questioned text"));
            // A copy gets no verdict, but its closest candidate is the one who has the original.
            let text = if body.is_merely_short() { &body.texts[0] } else { text };
            let profile = self.profiler.profile(text);
            let habits = habits.as_ref().filter(|_| profile.words < FEWEST_WORDS);
            let habits =
                habits.map_or(Vec::new(), |habits| habits.log_odds(text, &self.calibration.highlighter.habits));
            let mut ruling = lineup.judge(&profile, &habits, &self.calibration);
            if objection.is_some() || reason.is_some() && !body.is_merely_short() {
                ruling.probabilities.fill(0.5 / samples.len() as f32);
            }
            let (best, is_judged) = (samples.keys()[ruling.best].clone(), reason.is_none());
            let attribution = Attribution {
                verdict: (is_judged && ruling.is_named).then(|| best.clone()),
                best,
                probabilities: samples.keys().cloned().zip(ruling.probabilities).collect(),
                reason,
                copy: objection.is_none() && body.is_copy(),
                log10_lr: if is_judged { ruling.closest.log10_lr } else { 0.0 },
                chance_match: ruling.closest.record.map(|record| record.chance_match).filter(|_| is_judged),
                other_kinds: ruling.other_kinds.iter().map(|&place| samples.keys()[place].clone()).collect(),
                several_writers: is_judged && self.has_several_writers(text),
                hangs_on: Vec::new(),
                record: ruling.record.filter(|_| is_judged),
                spread: ruling.closest.spread.filter(|_| is_judged),
                questioned: body.extent,
            };
            let named = attribution.verdict.is_some().then_some((ruling.best, profile));
            (attribution, named)
        };
        let (mut results, named): (Vec<Attribution>, Vec<_>) =
            questioned.par_iter().zip(bodies).map(attribution).unzip();
        self.try_without_each_sample(&writers, &named, &mut results);

        let candidate = |writer: &Writer| Candidate {
            extent: writer.body.extent.clone(),
            self_test: writer.self_test(&self.calibration),
        };
        Reply::Attributions {
            results,
            candidates: samples.keys().cloned().zip(writers.iter().map(candidate)).collect(),
        }
    }

    /// The candidates, and why they cannot be trusted if so. `texts` are the samples, in order.
    pub(super) fn candidates(&self, samples: &Samples, mut texts: &[Vec<Encoded>]) -> (Vec<Writer>, Option<String>) {
        let owns: Vec<_> = samples.values().map(|own| texts.split_off(..own.len()).unwrap_or_default()).collect();
        let writer = |own: &&[Vec<Encoded>]| Writer::new(Body::alone(own, &self.profiler.lexicon), &self.profiler);
        let writers: Vec<Writer> = owns.par_iter().map(writer).collect();
        let objection =
            samples.keys().zip(&writers).find_map(|(name, writer)| writer.body.objection(&writing_of(name)));
        (writers, objection)
    }

    /// `named` has the candidate's place and the text's profile for each result that names someone.
    fn try_without_each_sample(
        &self,
        writers: &[Writer],
        named: &[Option<(usize, Profile)>],
        results: &mut [Attribution],
    ) {
        for (place, writer) in writers.iter().enumerate() {
            let theirs = named.iter().enumerate().filter_map(|(index, named)| {
                named.as_ref().filter(|(candidate, _)| *candidate == place).map(|(_, profile)| (index, profile))
            });
            if theirs.clone().next().is_none() {
                continue;
            }
            for (dropped, rest) in writer.without_each() {
                let mut candidates: Vec<Vec<&Profile>> = writers.iter().map(Writer::profiles).collect();
                candidates[place] = rest;
                let lineup = Lineup::of_texts(&candidates);
                for (index, profile) in theirs.clone() {
                    let ruling = lineup.judge(profile, &[], &self.calibration);
                    results[index].hangs_on.extend((!ruling.is_named || ruling.best != place).then_some(dropped));
                }
            }
        }
    }
}
