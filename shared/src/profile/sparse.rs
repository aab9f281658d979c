//! Sparse vectors, and an index that multiplies one by many.

/// Values by feature, in order of feature.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sparse(pub Vec<(u32, f32)>);

impl Sparse {
    /// Adds up the values of each feature.
    pub fn sum(mut entries: Vec<(u32, f32)>) -> Self {
        entries.sort_by_key(|entry| entry.0);
        Self(entries.chunk_by(|a, b| a.0 == b.0).map(|run| (run[0].0, run.iter().map(|entry| entry.1).sum())).collect())
    }

    pub fn square(&self) -> f32 {
        self.0.iter().map(|(_, value)| f64::from(value * value)).sum::<f64>() as f32
    }

    pub fn unit(mut self) -> Self {
        let length = self.square().sqrt();
        self.0.iter_mut().for_each(|(_, value)| *value /= length);
        self
    }

    pub fn total(&self) -> f32 {
        self.0.iter().map(|(_, value)| value).sum()
    }

    pub fn dot(&self, other: &Self) -> f32 {
        let (few, many) = if self.0.len() <= other.0.len() { (self, other) } else { (other, self) };
        let mut rest = many.0.as_slice();
        let product = |&(feature, value): &(u32, f32)| {
            rest = &rest[gallop(rest, |entry| entry.0 < feature)..];
            rest.first().filter(|entry| entry.0 == feature).map_or(0.0, |entry| entry.1 * value)
        };
        few.0.iter().map(product).sum()
    }
}

/// One vector's value for one feature.
#[derive(Debug, Clone, Copy)]
pub struct Posting {
    pub feature: u32,
    pub owner: u32,
    pub value: f32,
}

/// Many vectors, by feature.
pub struct Index {
    postings: Vec<Posting>,
    owners: usize,
}

impl Index {
    pub fn new<'a>(vectors: impl IntoIterator<Item = &'a Sparse>) -> Self {
        let (mut postings, mut owners) = (Vec::new(), 0);
        for vector in vectors {
            postings.extend(vector.0.iter().map(|&(feature, value)| Posting { feature, owner: owners, value }));
            owners += 1;
        }
        postings.sort_by_key(|posting| posting.feature);
        Self { postings, owners: owners as usize }
    }

    /// The postings of each feature.
    pub fn features(&self) -> impl Iterator<Item = &[Posting]> {
        self.postings.chunk_by(|a, b| a.feature == b.feature)
    }

    /// For each of `query`'s features, its value and the postings that share it.
    pub fn matches<'a>(&'a self, query: &'a Sparse) -> impl Iterator<Item = (f32, &'a [Posting])> {
        let mut rest = self.postings.as_slice();
        query.0.iter().map(move |&(feature, value)| {
            rest = &rest[gallop(rest, |posting| posting.feature < feature)..];
            (value, &rest[..gallop(rest, |posting| posting.feature == feature)])
        })
    }

    pub fn dots(&self, query: &Sparse) -> Vec<f32> {
        let mut dots = vec![0.0; self.owners];
        for (value, postings) in self.matches(query) {
            postings.iter().for_each(|posting| dots[posting.owner as usize] += value * posting.value);
        }
        dots
    }
}

/// `partition_point`, but quick when the point is near the start.
fn gallop<T>(sorted: &[T], is_before: impl Fn(&T) -> bool) -> usize {
    let mut end = 1;
    while end < sorted.len() && is_before(&sorted[end]) {
        end *= 2;
    }
    end / 2 + sorted[end / 2..end.min(sorted.len())].partition_point(is_before)
}
