//! The documents as dots, each with its name if there is room.

use maud::html;

use super::{colour, ending, names};
use crate::case::Answer;
use crate::markup::picture::FILE_WIDTH;
use crate::markup::{Picture, share};
use crate::{Map, Reply};

const MAP_HEIGHT: f32 = 460.0;
/// With more documents, dots are too small to hold their group's number.
const MOST_NUMBERED: usize = 250;
const LONGEST_LABEL: usize = 22;

pub fn scatter(answer: &Answer) -> Option<Picture> {
    let Reply::Map(map) = &answer.reply else { return None };
    let is_numbered = map.documents.len() <= MOST_NUMBERED;
    let (names, mut crowd) = (names(answer, map), Crowd::of(map));
    let body = html! {
        @for (place, (name, group)) in names.iter().zip(map.membership()).enumerate() {
            @let [along, y] = point(map.documents[place].position);
            @let x = share(along);
            @let is_outlier = map.outliers.binary_search(&place).is_ok();
            g {
                title { (name) @if let Some(group) = group { ", group " (group + 1) } }
                circle cx=(x) cy=(y) r=(match group { _ if !is_numbered => 3, Some(_) => 10, None => 6 })
                    fill=(colour(group)) fill-opacity=(if is_outlier { "0" } else { "0.5" })
                    stroke=(if is_outlier { "currentColor" } else { colour(group) }) stroke-width="1.5" {}
                @if let Some(group) = group.filter(|&group| is_numbered || map.groups[group][0] == place && group < 40) {
                    text x=(x) y=(y + 4.0) text-anchor="middle" font-size="11" font-weight="700" { (group + 1) }
                }
                @let label = short(name);
                @if let Some((anchor, [dx, dy])) = is_numbered.then(|| crowd.room_for(place, label.chars().count())).flatten() {
                    text.label x=(x) y=(y + dy + 3.0) dx=(dx) text-anchor=(anchor) font-size="10" opacity="0.8" { (label) }
                }
            }
        }
    };
    let label = "Each dot is a document, and those alike in style lie close. Numbers are groups, and rings are \
                 outliers. Directions and long distances mean nothing.";
    Some(Picture { height: MAP_HEIGHT, label: label.to_owned(), body })
}

/// A share of the width, and a distance from the top.
fn point([x, y]: [f32; 2]) -> [f32; 2] {
    [0.04 + 0.92 * x, (24.0 + (MAP_HEIGHT - 48.0) * y).round()]
}

fn short(name: &str) -> String {
    ending(
        name.rsplit_once('.').filter(|(_, extension)| extension.len() <= 4).map_or(name, |(stem, _)| stem),
        LONGEST_LABEL,
    )
}

/// The middle and the half sides of every dot, and then of each label so far, at the width of a file.
struct Crowd(Vec<[f32; 4]>);

impl Crowd {
    fn of(map: &Map) -> Self {
        let points = map.documents.iter().map(|document| point(document.position));
        Self(points.map(|[x, y]| [x * FILE_WIDTH, y, 9.0, 9.0]).collect())
    }

    /// The anchor and the offset of a dot's label.
    fn room_for(&mut self, dot: usize, letters: usize) -> Option<(&'static str, [f32; 2])> {
        let ([x, y, ..], half) = (self.0[dot], 2.8 * letters as f32);
        let sides = [
            ("start", [13.0, 0.0], half),
            ("end", [-13.0, 0.0], -half),
            ("middle", [0.0, -17.0], 0.0),
            ("middle", [0.0, 17.0], 0.0),
        ];
        sides.into_iter().find_map(|(anchor, [dx, dy], shift)| {
            let [x, y] = [x + dx + shift, y + dy];
            let touches =
                |other: &[f32; 4]| (other[0] - x).abs() < other[2] + half && (other[1] - y).abs() < other[3] + 6.0;
            let is_free = (half..FILE_WIDTH - half).contains(&x) && !self.0.iter().any(touches);
            self.0.extend(is_free.then_some([x, y, half, 6.0]));
            is_free.then_some((anchor, [dx, dy]))
        })
    }
}
