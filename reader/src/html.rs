//! HTML and Markdown. They are parsed, never rendered, so nothing in them runs or is loaded.

use std::collections::HashSet;

use dom_query::{Document, NodeRef};
use dom_smoothie::{Config, Readability};
use inkprint_protocol::Why;
use pulldown_cmark::{Options, Parser};

use crate::content::{Block, Content};

const UNSEEN: [&str; 10] =
    ["head", "script", "style", "noscript", "template", "svg", "iframe", "object", "select", "title"];
const INLINE: [&str; 32] = [
    "a", "abbr", "b", "bdi", "bdo", "big", "br", "cite", "code", "data", "del", "em", "font", "i", "img", "ins", "kbd",
    "mark", "nobr", "o:p", "q", "s", "samp", "small", "span", "strong", "sub", "sup", "time", "tt", "u", "wbr",
];
/// Parts of classes, ids and roles, as the usual editors and mail programs write them.
const HINTS: [(&str, Why); 5] = [
    ("footnote", Why::Footnote),
    ("endnote", Why::Footnote),
    ("gmail_signature", Why::Signature),
    ("moz-signature", Why::Signature),
    ("navigation", Why::Navigation),
];
/// Readability's time grows with the square of a page's depth, and no article has this many elements.
const MOST_ELEMENTS: usize = 50_000;

/// A web page: whatever is not its article is furniture.
pub fn page(html: &str) -> Content {
    let document = Document::from(html);
    let mut content = Content { blocks: blocks(&document), ..Content::default() };
    let headings: HashSet<String> = document.select("h1, h2, h3, h4").iter().map(|own| letters(&own.text())).collect();
    let config = Config { max_elements_to_parse: MOST_ELEMENTS, ..Config::default() };
    let Ok(article) = Readability::with_document(document, None, Some(config)).and_then(|mut page| page.parse()) else {
        return content;
    };
    content.describe("Title", &article.title);
    content.describe("Byline", &article.byline.unwrap_or_default());
    let kept = blocks(&Document::from(article.content));
    let kept: HashSet<String> = kept.iter().map(|block| letters(&block.text)).collect();
    // Readability takes the headline out, which the same article has in any other form.
    let mut leads_into_article = false;
    for block in content.blocks.iter_mut().rev().filter(|block| block.why.is_none()) {
        let own = letters(&block.text);
        leads_into_article = kept.contains(&own) || leads_into_article && headings.contains(&own);
        block.why = (!leads_into_article).then_some(Why::Navigation);
    }
    content
}

pub fn markdown(markdown: &str) -> Content {
    let options = Options::ENABLE_FOOTNOTES
        | Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    let (markdown, mut html) = (markdown.replace("\r\n", "\n").replace('\r', "\n"), String::new());
    pulldown_cmark::html::push_html(&mut html, Parser::new_ext(markdown.trim_start_matches('\u{feff}'), options));
    Content { blocks: blocks(&Document::from(html)), ..Content::default() }
}

enum Step<'a> {
    Enter(NodeRef<'a>, Option<Why>),
    EndParagraph,
}

pub fn blocks(document: &Document) -> Vec<Block> {
    let (mut blocks, mut begun) = (Vec::new(), Block::default());
    // A stack, for a page may be deeper than calls can go.
    let mut steps = vec![Step::EndParagraph, Step::Enter(document.root(), None)];
    while let Some(step) = steps.pop() {
        let Step::Enter(node, outer) = step else {
            let Block { text, why } = std::mem::take(&mut begun);
            blocks.extend(text.split("\n\n").filter_map(|paragraph| Block::tidy(paragraph, why)));
            continue;
        };
        let name = node.node_name().unwrap_or_default();
        if node.is_text() {
            let text = node.text();
            let is_laid_out = node.parent().is_some_and(|parent| parent.has_name("pre"));
            if !text.trim().is_empty() || !begun.text.ends_with('\n') {
                begun.text.push_str(&if is_laid_out { text.to_string() } else { text.replace(['\n', '\r'], " ") });
            }
            begun.why = if text.trim().is_empty() { begun.why } else { outer };
        } else if &*name == "br" {
            begun.text.push('\n');
        } else if !is_unseen(&node, &name) {
            let is_block = !INLINE.contains(&&*name);
            let why = outer.or_else(|| set_apart(&node, &name).filter(|_| is_block));
            steps.extend(is_block.then_some(Step::EndParagraph));
            steps.extend(node.children_it(true).map(|child| Step::Enter(child, why)));
            steps.extend(is_block.then_some(Step::EndParagraph));
        }
    }
    blocks
}

fn is_unseen(node: &NodeRef, name: &str) -> bool {
    let is_note_mark = || {
        let is_link = node.first_element_child().into_iter().chain(node.parent()).any(|near| near.has_name("a"));
        is_link && node.text().trim_matches(['[', ']', ' ']).chars().all(|c| c.is_numeric() || "*†".contains(c))
    };
    UNSEEN.contains(&name)
        || name == "del"
        || name == "sup" && is_note_mark()
        || node.has_attr("hidden")
        || node.attr("style").is_some_and(|style| style.replace(' ', "").contains("display:none"))
}

fn set_apart(node: &NodeRef, name: &str) -> Option<Why> {
    let hints = ["class", "id", "role"].map(|attribute| node.attr(attribute).unwrap_or_default().to_lowercase());
    // A class such as "has-footnotes" on all of a page says nothing about its parts.
    let names = || {
        hints
            .iter()
            .flat_map(|hint| hint.split_whitespace())
            .map(|own| own.trim_start_matches("sd").trim_start_matches("doc-"))
    };
    match name {
        "html" | "body" | "main" | "article" => None,
        "nav" | "aside" | "footer" | "figcaption" | "button" | "menu" | "dialog" => Some(Why::Navigation),
        "blockquote" => Some(Why::Quotation),
        "pre" if node.first_element_child().is_some_and(|child| child.has_name("code")) => Some(Why::NotProse),
        _ if hints[1] == "signature" => Some(Why::Signature),
        _ if node.attr("title").is_some_and(|title| ["header", "footer"].contains(&&*title)) => Some(Why::Header),
        _ => HINTS.iter().find(|(hint, _)| names().any(|own| own.starts_with(hint))).map(|(_, why)| *why),
    }
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).collect()
}
