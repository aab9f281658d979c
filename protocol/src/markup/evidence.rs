//! The habits behind a ratio, each with its passages, and the second opinion.

use std::sync::Arc;

use maud::{Markup, html};

use super::Medium;
use super::verdict::remarks;
use crate::case::{Answer, Shelf};
use crate::wording::{HABITS_EXPLAINED, count, per_thousand};
use crate::{Document, Habit, Instance, Usage};

pub fn evidence(answer: &Answer, medium: Medium) -> Markup {
    let Some((evidence, (subject, verdict, log10_lr))) = answer.evidence.as_ref().zip(answer.subject()) else {
        return Markup::default();
    };
    if let Some(reason) = &evidence.reason {
        return html! { p.note { (reason) } };
    }
    let writer = answer.writer(subject);
    let list = |title: String, is_shared: bool| {
        let habits: Vec<&Habit> = evidence.habits.iter().filter(|habit| (habit.weight > 0.0) == is_shared).collect();
        html! {
            div {
                h3 { (title) }
                @if habits.is_empty() { p.note { "None stands out." } }
                @for own in habits { (habit(answer, Shelf::Writer(subject), own, medium)) }
            }
        }
    };
    html! {
        section.habits {
            .paired { (list(format!("Habits shared with {writer}"), true)) (list("Habits that differ".to_owned(), false)) }
            p.note { (HABITS_EXPLAINED) @if medium == Medium::Page { " Click one to see it in the passages." } }
        }
        section.opinions { h3 { "A second opinion" } (remarks(evidence.remarks(verdict, log10_lr))) }
    }
}

fn habit(answer: &Answer, known: Shelf, habit: &Habit, medium: Medium) -> Markup {
    let cell = |figure: String, name: &str| html! { span { b { (figure) } " " small { (name) } " " } };
    let row = html! {
        span.wording { (habit) " " }
        (cell(per_thousand(habit.questioned.rate), "in question"))
        (cell(per_thousand(habit.known.rate), "known"))
        (cell(per_thousand(habit.ordinary), "ordinary"))
        (cell(format!("{:+.2}", habit.weight), "weight"))
    };
    let sides = [("In question", Shelf::Questioned, &habit.questioned), ("In the known writing", known, &habit.known)];
    html! {
        @if sides.iter().all(|(.., usage)| usage.sentences.is_empty()) {
            .habit { .row { (row) } }
        } @else {
            details.habit name=[(medium == Medium::Page).then_some("habit")] open[medium == Medium::Report] {
                summary.row { (row) }
                @for (title, shelf, usage) in sides { (passages(title, answer.draft.shelf(shelf), usage, medium)) }
            }
        }
    }
}

fn passages(title: &str, documents: &[Arc<Document>], usage: &Usage, medium: Medium) -> Markup {
    const IN_REPORT: usize = 2;
    let shown = if medium == Medium::Page { usize::MAX } else { IN_REPORT };
    let sentence = |Instance { text, start, end, uses }: &Instance| {
        let text = &documents[*text].text;
        let gaps = [*start].into_iter().chain(uses.iter().map(|[_, to]| *to));
        html! {
            @for (gap, &[from, to]) in gaps.zip(uses) { (text[gap..from]) mark { (text[from..to]) } }
            (text[uses.last().map_or(*start, |[_, to]| *to)..*end])
        }
    };
    html! {
        @if medium == Medium::Page || !usage.sentences.is_empty() {
            h4 { (title) ": " (count(usage.count)) (if usage.count == 1 { " time" } else { " times" }) }
        }
        @if !usage.sentences.is_empty() {
            ul.instances tabindex="0" { @for instance in usage.sentences.iter().take(shown) { li { (sentence(instance)) } } }
        }
    }
}
