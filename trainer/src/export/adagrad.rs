//! Adagrad, one value at a time. Burn's optimisers move every value at every step, and a batch touches few n-grams.

pub struct Adagrad {
    squares: Vec<f32>,
    rate: f32,
}

impl Adagrad {
    /// Slopes much smaller than `floor` hardly move a value.
    pub fn new(values: usize, rate: f32, floor: f32) -> Self {
        Self { squares: vec![floor * floor; values], rate }
    }

    /// What to add to a value.
    pub fn step(&mut self, place: usize, slope: f32) -> f32 {
        slope * self.factor(place, slope * slope)
    }

    /// What to multiply a row's slopes by, from their mean square.
    pub fn factor(&mut self, place: usize, square: f32) -> f32 {
        self.squares[place] += square;
        -self.rate / self.squares[place].sqrt()
    }
}
