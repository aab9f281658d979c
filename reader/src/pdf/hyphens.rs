//! Tells a hyphen that the writer typed from one that the line's end made, by how the document spells elsewhere.

use std::collections::HashSet;

/// The typesetter was breaking words if this many of the lines end in a hyphen, or this many of those plainly break one.
const BREAKING_SHARES: [f32; 2] = [0.1, 0.2];
/// These words also begin others.
const PREFIXES: &str = "any can every for him her how out over some them there under where with your";
/// These join a word with a hyphen far more often than they make one without.
const FIRST_PARTS: &str = "all anti cross far full half high ill left long low mid non old part right second self short so \
    third three two well year four five six ten twenty thirty forty fifty sixty seventy eighty ninety";
const SECOND_PARTS: &str =
    "based called class eyed free known led level looking made making old owned run scale style term year";
const SUFFIXES: &str = "able ally ance ary ate ated ed en ence ened ens er ers est ful ies ing ings ish ity ive ly ment \
    ments ness sion sions teen ted ter ters tion tions tive ty ual";

pub struct Spelling {
    /// In lower case, from within lines.
    words: HashSet<String>,
    breaks_words: bool,
}

impl Spelling {
    pub fn of<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let lines: Vec<&str> = lines.collect();
        let (mut words, mut breaks) = (HashSet::new(), Vec::new());
        for (place, line) in lines.iter().enumerate() {
            let follows_break = place > 0 && broken(lines[place - 1]).is_some();
            words.extend(line.split(' ').skip(follows_break.into()).map(bare));
            breaks.extend(broken(line).zip(lines.get(place + 1)).map(|(head, next)| halves(head, next)));
        }
        let plain =
            breaks.iter().filter(|halves| words.contains(&halves.concat()) || is_among(SUFFIXES, &halves[1])).count();
        let breaks_words = breaks.len() as f32 > BREAKING_SHARES[0] * lines.len() as f32
            || plain as f32 > BREAKING_SHARES[1] * breaks.len() as f32;
        Self { words, breaks_words }
    }

    pub fn join(&self, lines: &[&str]) -> String {
        let mut text = String::new();
        for line in lines {
            match broken(&text) {
                Some(head) => {
                    let is_typed = !text.ends_with('\u{ad}') && self.is_compound(head, line);
                    text.truncate(head.len());
                    text.push_str(if is_typed { "-" } else { "" });
                }
                None => text.push(' '),
            }
            text.push_str(line);
        }
        text
    }

    fn is_compound(&self, head: &str, next: &str) -> bool {
        let [first, second] = halves(head, next);
        let is_word = |half: &String| half.len() > 2 && self.words.contains(half);
        if self.words.contains(&format!("{first}{second}")) {
            return false;
        }
        let starts_anew = !next.starts_with(char::is_lowercase) && !head.ends_with(char::is_uppercase);
        !self.breaks_words && !is_among(SUFFIXES, &second)
            || starts_anew
            || head.ends_with(char::is_numeric)
            || self.words.contains(&format!("{first}-{second}"))
            || second.contains('-') && is_word(&first)
            || is_word(&first) && is_word(&second) && !is_among(PREFIXES, &first)
            || is_among(FIRST_PARTS, &first) && second.len() > 3 && !is_among(SUFFIXES, &second)
            || is_among(SECOND_PARTS, &second) && first.len() > 3
    }
}

/// The line without its last hyphen, if that follows a letter or a figure.
fn broken(line: &str) -> Option<&str> {
    line.strip_suffix(['-', '\u{ad}', '\u{2010}']).filter(|head| head.ends_with(char::is_alphanumeric))
}

fn is_among(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|own| own == word)
}

fn halves(head: &str, next: &str) -> [String; 2] {
    [head.rsplit(' ').next(), next.split(' ').next()].map(|half| bare(half.unwrap_or_default()))
}

fn bare(word: &str) -> String {
    word.trim_start_matches(|c: char| !c.is_alphanumeric())
        .trim_end_matches(|c: char| !c.is_alphanumeric() && c != '-')
        .to_lowercase()
}
