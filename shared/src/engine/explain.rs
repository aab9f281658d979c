//! Which habits does a comparison rest on? Each is deleted from the texts, and the model is asked again.

use inkprint_protocol::{Amount, Evidence, FEWEST_WORDS, Habit, Instance, Samples, Text, Usage};
use rayon::prelude::*;

use super::Engine;
use super::compare::Sides;
use crate::Result;
use crate::encode::{Crew, Encoded, Encoding, Progress};
use crate::explain::{Background, Counts, habit};
use crate::judge::pair;
use crate::prepare::Sentence;
use crate::profile::Profile;
use crate::screen::Body;
use crate::vector::add_scaled;

/// Of the habits that the texts share, and again of those in which they differ.
const MOST_TRIED: usize = 12;
const MOST_LISTED: usize = 6;
const LEAST_WEIGHT: f32 = 0.005;
/// Of one side's sentences with a habit, so many are encoded again. The rest are taken to change as these did.
const MOST_ENCODED: usize = 6;
const MOST_SHOWN: usize = 40;

/// The known texts, and the questioned one.
type Pair = [Vec<Vec<Encoded>>; 2];

impl Engine {
    /// `texts` are the known ones, the questioned one, the references, and the rivals' in order.
    pub(super) async fn explain(
        &mut self,
        crew: &impl Crew,
        given: [&[Text]; 2],
        rivals: &Samples,
        texts: &[Vec<Encoded>],
        progress: Progress<'_>,
    ) -> Result<Evidence> {
        let refusal = |reason: &str| Ok(Evidence { reason: Some(reason.to_owned()), ..Evidence::default() });
        let Some(background) = self.calibration.background.clone() else {
            return refusal(
                "This model is too old to know ordinary writing. Export it again, for habits and a second opinion.",
            );
        };
        let (texts, mut of_rivals) = texts.split_at(texts.len() - rivals.values().map(Vec::len).sum::<usize>());
        let sides = Sides::new(texts, given[0].len(), &self.profiler.lexicon);
        if let Some(reason) = sides.objection() {
            return refusal(&reason);
        }
        let pair: Pair = [sides.known.texts, sides.questioned.texts];
        let references = self.references(texts, given[0].len(), &self.profiler.profile(&pair[1][0]));
        let counts = pair.each_ref().map(|side| count(&background, side));
        let whole = self.ratio(&pair, &references);

        let tried = [true, false].map(|are_shared| background.striking(&counts, are_shared, MOST_TRIED));
        let mut habits = Vec::new();
        for (side, (places, sign)) in tried.iter().zip([1.0, -1.0]).enumerate() {
            let mut weighed = Vec::new();
            for (done, &place) in places.iter().enumerate() {
                let key = &background.rates.keys()[place];
                let rest = [self.without(crew, &pair[0], key).await?, self.without(crew, &pair[1], key).await?];
                weighed.push((place, whole - self.ratio(&rest, &references)));
                progress((side as f32 + (done + 1) as f32 / places.len() as f32) / 2.0);
            }
            weighed.retain(|(_, weight)| sign * weight >= LEAST_WEIGHT);
            weighed.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
            habits.extend(distinct(weighed, &background).into_iter().map(|(place, weight)| {
                let (key, &ordinary) = background.rates.get_index(place).expect("it came from there");
                let [known, questioned] = [0, 1].map(|side| Usage {
                    count: counts[side].uses[place] as usize,
                    rate: counts[side].rate(place),
                    sentences: instances(given[side], &pair[side], key),
                });
                let wording = key.trim_start_matches(habit::OPENING).to_owned();
                Habit { opens: wording != *key, wording, weight, ordinary, known, questioned }
            }));
        }
        habits.sort_by(|a, b| b.weight.abs().total_cmp(&a.weight.abs()));

        let likeness = |counts: &Counts, questioned: &Counts| background.delta_cosine(counts, questioned);
        let rivals = rivals.iter().filter_map(|(name, own)| {
            let own = count(&background, &Body::alone(of_rivals.split_off(..own.len())?, &self.profiler.lexicon).texts);
            (own.words >= FEWEST_WORDS).then(|| (name, likeness(&own, &counts[1])))
        });
        let closest = rivals.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|own| own.1 > likeness(&counts[0], &counts[1]));
        let known_texts = pair[0].iter().filter(|text| crate::profile::words(text) > 0).count();
        let amount = Amount::of(counts[0].words.min(counts[1].words), known_texts);
        Ok(Evidence {
            habits,
            opinions: background.opinions(&counts[0], &counts[1], amount),
            closer_rival: closest.map(|(name, _)| name.clone()),
            reason: None,
        })
    }

    fn ratio(&self, [known, questioned]: &Pair, references: &[Profile]) -> f32 {
        let known: Vec<Profile> = known.par_iter().map(|text| self.profiler.profile(text)).collect();
        let known: Vec<&Profile> = known.iter().filter(|profile| profile.words > 0).collect();
        pair::judge_beside(&known, &self.profiler.profile(&questioned[0]), references, &self.calibration).log10_lr
    }

    /// The counts of words stay, so that only the habit changes and not the trust in the texts' length.
    async fn without(&mut self, crew: &impl Crew, side: &[Vec<Encoded>], key: &str) -> Result<Vec<Vec<Encoded>>> {
        let (mut side, mut changed) = (side.to_vec(), Vec::new());
        for encoded in side.iter_mut().flatten() {
            if let Some(own) = habit::without(&encoded.sentence.own, key) {
                encoded.sentence.own = own;
                changed.push(encoded);
            }
        }
        let stride = changed.len().div_ceil(MOST_ENCODED).max(1);
        let sampled: Vec<Sentence> = changed.iter().step_by(stride).map(|encoded| encoded.sentence.clone()).collect();
        let anew = self.encoder.encode_with(crew, vec![sampled], &|_| ()).await?.concat();
        let mut shift = vec![0.0; anew.first().map_or(0, |first| first.encoding.vector.len())];
        for (before, after) in changed.iter().step_by(stride).zip(&anew) {
            let weight = before.encoding.tokens as f32 / anew.len() as f32;
            add_scaled(&mut shift, &after.encoding.vector, weight);
            add_scaled(&mut shift, &before.encoding.vector, -weight);
        }
        for encoded in changed {
            let Encoding { mut vector, tokens } = Encoding::clone(&encoded.encoding);
            add_scaled(&mut vector, &shift, (tokens.max(1) as f32).recip());
            encoded.encoding = Encoding { vector, tokens }.into();
        }
        Ok(side)
    }
}

fn count(background: &Background, texts: &[Vec<Encoded>]) -> Counts {
    background.count(texts.iter().flatten().map(|encoded| &encoded.sentence))
}

/// Without those that have a word in common with a weightier one, and would tell the same again.
fn distinct(weighed: Vec<(usize, f32)>, background: &Background) -> Vec<(usize, f32)> {
    let keys = background.rates.keys();
    let parts = |place: usize| keys[place].trim_start_matches(habit::OPENING).split(' ');
    let is_within = |a: usize, b: usize| parts(a).all(|part| parts(b).any(|other| other == part));
    let mut kept: Vec<(usize, f32)> = Vec::new();
    for (place, weight) in weighed {
        if kept.len() < MOST_LISTED
            && !kept.iter().any(|&(other, _)| is_within(place, other) || is_within(other, place))
        {
            kept.push((place, weight));
        }
    }
    kept
}

fn instances(given: &[Text], judged: &[Vec<Encoded>], key: &str) -> Vec<Instance> {
    let sentences = judged.iter().enumerate().flat_map(|(text, own)| own.iter().map(move |own| (text, &own.sentence)));
    let instance = |(text, sentence): (usize, &Sentence)| {
        let uses = habit::locate(&given[text], sentence, key);
        (!uses.is_empty()).then_some(Instance { text, start: sentence.span.start, end: sentence.span.end, uses })
    };
    sentences.filter(|(_, own)| habit::without(&own.own, key).is_some()).filter_map(instance).take(MOST_SHOWN).collect()
}
