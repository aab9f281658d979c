//! Streams paragraphs out of XML, by what each element is said to be.

use anyhow::{Result, ensure};
use inkprint_protocol::Why;
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::content::Block;

pub struct Element<'a> {
    /// Without its prefix.
    pub name: &'a str,
    pub parent: &'a str,
    start: &'a BytesStart<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Other,
    /// It and all within it.
    Skipped,
    /// A paragraph whose characters stand in `Characters` within it.
    Paragraph,
    Characters,
    /// A paragraph and its characters at once.
    Prose(Option<Why>),
    /// The paragraphs within it are set aside, and follow the body.
    Apart(Why),
    /// It stands for this character.
    Character(char),
    /// It tells about the paragraph that it is in.
    Style(Why),
    /// The paragraph's end was deleted, so it runs on into the next.
    RunsOn,
    /// Its grandparent, and all that follows in it, is not shown.
    Hides,
}

/// An element that has not ended.
#[derive(Clone, Default)]
struct Open {
    name: String,
    is_paragraph: bool,
    has_characters: bool,
    is_hidden: bool,
    apart: Option<Why>,
}

impl Element<'_> {
    pub fn attribute(&self, name: &str) -> Option<String> {
        let mut attributes = self.start.attributes().flatten();
        attributes.find(|attribute| attribute.key.local_name().as_ref() == name).map(|own| own.value.into_owned())
    }
}

/// The body, and then what was apart from it.
pub fn blocks(xml: &str, apart: Option<Why>, role: &mut dyn FnMut(&Element) -> Role) -> Result<Vec<Block>> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut open, mut gathered) = (vec![Open { apart, ..Open::default() }], Gathered::default());
    loop {
        let (event, depth) = (reader.read_event()?, open.len());
        let parent = &open[depth - 1];
        let is_shown = parent.has_characters && !parent.is_hidden;
        match event {
            Event::Start(start) => {
                let name = start.local_name().as_ref().to_owned();
                let role = role(&Element { name: &name, parent: &parent.name, start: &start });
                let mut own = Open { name, is_paragraph: false, ..parent.clone() };
                match role {
                    Role::Skipped => {
                        reader.read_to_end(start.name())?;
                        continue;
                    }
                    Role::Paragraph => own = Open { is_paragraph: true, ..own },
                    Role::Prose(_) => own = Open { is_paragraph: true, has_characters: true, ..own },
                    Role::Characters => own.has_characters = true,
                    Role::Apart(why) => own = Open { apart: Some(why), has_characters: false, ..own },
                    Role::Character(character) if !own.is_hidden => gathered.write(&character.to_string()),
                    Role::Hides => open[depth.saturating_sub(2)].is_hidden = true,
                    _ => {}
                }
                gathered.start(role);
                open.push(own);
            }
            Event::End(_) => {
                open.pop().into_iter().filter(|own| own.is_paragraph).for_each(|own| gathered.end(own.apart))
            }
            Event::Text(text) if is_shown => gathered.write(&text.xml10_content().replace('\n', " ")),
            Event::GeneralRef(entity) if is_shown => {
                gathered.write(&unescape(&format!("&{};", entity.xml10_content()))?)
            }
            Event::Eof => {
                ensure!(depth == 1, "it is cut off");
                gathered.body.extend(Block::tidy(&gathered.carried, apart));
                return Ok([gathered.body, gathered.apart].concat());
            }
            _ => {}
        }
    }
}

#[derive(Default)]
struct Gathered {
    /// Paragraphs that have not ended, each with whether it runs on. Notes and text boxes stand within others.
    begun: Vec<(Block, bool)>,
    carried: String,
    body: Vec<Block>,
    apart: Vec<Block>,
}

impl Gathered {
    fn start(&mut self, role: Role) {
        match (role, self.begun.last_mut()) {
            (Role::Paragraph, _) => {
                self.begun.push((Block { text: std::mem::take(&mut self.carried), why: None }, false))
            }
            (Role::Prose(why), _) => self.begun.push((Block { text: String::new(), why }, false)),
            (Role::Style(why), Some((block, _))) => block.why = Some(why),
            (Role::RunsOn, Some((_, runs_on))) => *runs_on = true,
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        self.begun.last_mut().into_iter().for_each(|(block, _)| block.text.push_str(text));
    }

    fn end(&mut self, apart: Option<Why>) {
        match self.begun.pop() {
            Some((block, true)) => self.carried = block.text,
            Some((block, _)) if apart.is_some() => self.apart.extend(Block::tidy(&block.text, apart)),
            block => self.body.extend(block.and_then(|(block, _)| Block::tidy(&block.text, block.why))),
        }
    }
}
