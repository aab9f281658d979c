//! Habits, the second opinion, the map, and what exports give away.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use crate::command::{assert_fails, batch, json_lines, list, name, number, succeed};
use crate::story::staff;
use crate::texts::{candidates, example, form, real};

/// Known texts and a questioned one: by one writer, and by two.
fn pairs() -> Vec<Value> {
    let made_up = || {
        serde_json::from_value::<std::collections::BTreeMap<String, _>>(candidates()).unwrap().into_values().collect()
    };
    let authors: Vec<Vec<String>> = real("guardian").unwrap_or_else(made_up);
    let cut = |text: &String| text.split(' ').take(400).collect::<Vec<_>>().join(" ");
    let pair = |number: usize| {
        let [known, questioned] = [number / 2, number / 2 + number % 2].map(|author| &authors[author % authors.len()]);
        json!({"known": [cut(&known[0])], "questioned": cut(&questioned[1])})
    };
    (0..2 * authors.len().min(8)).map(pair).collect()
}

fn asking(op: &str, pair: &Value) -> Value {
    json!({"op": op, "known": pair["known"], "questioned": pair["questioned"]})
}

/// Without any of these tokens, in whatever case.
fn without(pair: &Value, habits: &[&str]) -> Value {
    let strip = |text: &Value| {
        let mut text = format!(" {} ", text.as_str().unwrap().replace('’', "'"));
        for habit in habits {
            let is_bound = |c: Option<char>| !c.is_some_and(|c| c.is_alphanumeric() || c == '\'');
            let (wording, lower) = (habit.replace(" ,", ","), text.to_ascii_lowercase());
            for (start, _) in lower.rmatch_indices(&wording) {
                let end = start + wording.len();
                let sides = [
                    (lower[..start].chars().last(), wording.chars().next()),
                    (lower[end..].chars().next(), wording.chars().last()),
                ];
                if sides.iter().all(|&(outer, inner)| is_bound(outer) || is_bound(inner)) {
                    text.replace_range(start..end, " ");
                }
            }
        }
        text.replace("  ", " ").replace(" ,", ",").replace(" .", ".")
    };
    json!({"op": "compare", "known": [strip(&pair["known"][0])], "questioned": strip(&pair["questioned"])})
}

#[test]
fn deleting_the_top_habits_moves_the_ratio_more_than_deleting_others() {
    let (pairs, mut random) = (pairs(), ChaCha8Rng::seed_from_u64(1));
    let calibration: Value = serde_json::from_str(include_str!("../../../models/inkprint/calibration.json")).unwrap();
    let explained = batch(&pairs.iter().map(|pair| asking("explain", pair)).collect::<Vec<_>>());
    let (mut requests, mut signs) = (Vec::new(), Vec::new());
    for (pair, evidence) in pairs.iter().zip(&explained).filter(|(_, evidence)| evidence["reason"].is_null()) {
        let sign = number(&evidence["habits"][0]["weight"]).signum();
        let top = list(&evidence["habits"])
            .iter()
            .filter(|habit| number(&habit["weight"]) * sign > 0.0 && habit["opens"] == false);
        let top: Vec<&str> = top.take(3).map(|habit| habit["wording"].as_str().unwrap()).collect();
        // The others are common words that these texts use several times, so that deleting them is as drastic.
        let (text, common) =
            (pair.to_string().to_lowercase(), list(&calibration["common_words"]).iter().filter_map(Value::as_str));
        let used: Vec<&str> = common.filter(|word| text.matches(&format!(" {word} ")).count() >= 4).collect();
        let others: Vec<&str> = used.sample(&mut random, top.len()).copied().collect();
        requests.extend([asking("compare", pair), without(pair, &top), without(pair, &others)]);
        signs.push(sign);
    }
    let ratios: Vec<f64> = batch(&requests).iter().map(|reply| number(&reply["log10_lr"])).collect();
    let moves = || ratios.chunks(3).zip(&signs).map(|(own, sign)| [sign * (own[0] - own[1]), (own[0] - own[2]).abs()]);
    // The top ones count only as far as they move it the way that their weights say.
    let [top, others] = [0, 1].map(|side| moves().map(|own| own[side]).sum::<f64>() / signs.len() as f64);
    assert!(signs.len() >= 6 && top > 1.5 * others, "{top} against {others}");
}

#[test]
fn a_habit_has_its_rates_and_its_places() {
    let (known, questioned) = (example("columnist/trains"), example("unsigned-letter"));
    let evidence = &batch(&[json!({"op": "explain", "known": [known], "questioned": questioned})])[0];
    let semicolon = list(&evidence["habits"]).iter().find(|habit| habit["wording"] == ";").unwrap();
    assert_eq!(semicolon["questioned"]["count"], questioned.matches(';').count());
    assert!(
        (number(&semicolon["questioned"]["rate"]) - 3000.0 / 296.0).abs() < 0.01
            && number(&semicolon["ordinary"]) < 3.0
    );
    for habit in list(&evidence["habits"]) {
        for place in list(&habit["questioned"]["sentences"]).iter().flat_map(|sentence| list(&sentence["uses"])) {
            let marked = &questioned[number(&place[0]) as usize..number(&place[1]) as usize];
            assert_eq!(marked.to_lowercase().replace(' ', ""), habit["wording"].as_str().unwrap().replace(' ', ""));
        }
    }
}

#[test]
fn the_second_opinion_leans_with_the_truth_and_names_a_closer_rival() {
    let ask = |writer: &str| {
        let rivals = json!({"columnist": candidates()["columnist"]});
        json!({"op": "explain", "known": candidates()[writer], "questioned": example("unsigned-letter"), "rivals": rivals})
    };
    let [same, other] = &batch(&[ask("columnist"), ask("blogger")])[..] else { unreachable!() };
    assert!(
        list(&same["opinions"]).iter().all(|opinion| opinion["leaning"] == "same") && same["closer_rival"].is_null()
    );
    assert!(list(&other["opinions"]).iter().all(|opinion| opinion["leaning"] != "same"), "{}", other["opinions"]);
    assert_eq!(other["closer_rival"], "columnist");
}

#[test]
fn the_map_groups_by_writer_leaves_copies_out_and_is_the_same_each_time() {
    let names = [
        "columnist/trains",
        "blogger/bread",
        "unsigned-letter",
        "blogger/moving",
        "columnist/allotments",
        "inspector/pool",
        "blogger/bread",
    ];
    let request = json!({"op": "map", "texts": names.map(example)});
    let replies = batch(&[request.clone(), request, json!({"op": "map", "texts": ["Too", "short"]})]);
    assert_eq!(replies[0], replies[1]);
    assert_eq!([&replies[0]["groups"], &replies[0]["outliers"]], [&json!([[0, 2, 4], [1, 3]]), &json!([5])]);
    assert_eq!(replies[0]["left_out"], json!([[6, "it repeats an earlier document"]]));
    assert!(list(&replies[0]["tree"]).len() == 5 && replies[2]["reason"].is_string());
}

#[test]
fn one_letter_gets_one_ratio_in_every_form() {
    let ratio = |file: &str| {
        number(&json_lines(&succeed(&["compare", "--json", "columnist", name(&form(file))], "").0)[0]["log10_lr"])
    };
    let plain = ratio("letter.txt");
    for file in ["letter.html", "letter.docx", "letter.eml", "letter-latex.pdf"] {
        assert_eq!(ratio(file), plain, "{file}");
    }
    assert!(plain > 2.0 && (ratio("letter-ocr.pdf") - plain).abs() < 0.15);
}

#[test]
fn exports_keep_the_source_secret_and_names_inert() {
    let folder = tempfile::tempdir().unwrap();
    let (staff, memo, hostile) = (staff(folder.path()), form("letter.docx"), "=HYPERLINK(1);@x<script>");
    let export = |number: usize, command: &[&str]| {
        let into = folder.path().join(number.to_string());
        succeed(&[command, &["--export", name(&into)]].concat(), "");
        std::fs::read_dir(into)
            .unwrap()
            .map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap())
            .collect::<String>()
    };
    let (lineup, renaming) = (["attribute", "-A", name(&staff), name(&memo)], format!("columnist={hostile}"));
    let secrets = ["beanbags", "letter.docx", "Letters desk", ">SHA-256<"];
    let plain = export(1, &lineup);
    assert!(
        plain.contains("352 words judged")
            && plain.contains("trains.txt")
            && secrets.iter().all(|secret| !plain.contains(secret))
    );
    let whole = export(2, &[&lineup[..], &["--with-text", "--rename", &renaming]].concat());
    assert!(
        secrets.iter().all(|secret| whole.contains(secret))
            && !whole.contains("columnist")
            && !whole.contains("trains.txt")
    );
    assert!(
        whole.contains("\n'=HYPERLINK(1);'@x<script>,0.9")
            && whole.contains("points to =HYPERLINK(1);@x&lt;script&gt;")
    );

    std::fs::write(staff.join("<b>&.txt"), example("unsigned-letter")).unwrap();
    assert!(!export(3, &["map", name(&staff)]).contains("columnist"));
    assert!(export(4, &["map", name(&staff), "--with-text"]).contains("&lt;b&gt;&amp;.txt (group 1)"));
    let used = folder.path().join("1");
    assert_fails(&[&lineup[..], &["--export", name(&used)]].concat(), b"", "is there already");
    assert_fails(
        &[&lineup[..], &["--export", "x", "--rename", "colunmist=A"]].concat(),
        b"",
        "nobody is called colunmist",
    );
}
