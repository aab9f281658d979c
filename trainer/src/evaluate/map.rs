//! Some authors' texts, placed on a plane so that those alike lie close.

use anyhow::Result;
use inkprint_protocol::{Reply, Request};

use super::Bench;

/// As many as there are colours to tell apart.
pub const AUTHORS: usize = 8;

/// Each author's name, and the places of their texts around the origin.
pub type Map = Vec<(String, Vec<(f32, f32)>)>;

/// Of the largest outlet.
pub fn draw(bench: &mut Bench) -> Result<Map> {
    let outlet = bench.outlets.iter().max_by_key(|outlet| outlet.authors.len()).expect("there is an outlet");
    let authors = &outlet.authors[..AUTHORS.min(outlet.authors.len())];
    let mut places: Map = authors.iter().map(|author| (author.name.clone(), Vec::new())).collect();
    let written = authors
        .iter()
        .enumerate()
        .flat_map(|(place, author)| author.texts.iter().map(move |text| (place, text.into())));
    let (writers, texts): (Vec<usize>, _) = written.unzip();
    let Reply::Map(map) = bench.ask(&Request::Map { texts })? else { unreachable!("a map was asked for") };
    for document in map.documents {
        places[writers[document.text]].1.push(document.position.map(|along| along - 0.5).into());
    }
    Ok(places)
}
