//! Seeded random calls with hostile strings, written in each layout and read back.

use fastrand::Rng;
use riffer_runtime::Recover;
use serde_json::{Map, Value, json};

use crate::{read, turn};

/// A call with `N` for its name, `J` for its JSON and `P` for its parameters, and a parameter with `K`, `V` and `S`.
const LAYOUTS: [(&str, &str); 15] = [
    (
        "<tool_call>\n{\"name\": \"{N}\", \"arguments\": {J}}\n</tool_call>",
        "",
    ),
    (
        "<tool_call>\n<function={N}>\n{P}</function>\n</tool_call>",
        "<parameter={K}>\n{V}\n</parameter>\n",
    ),
    (
        "<tool_call>{N}{P}</tool_call>",
        "<arg_key>{K}</arg_key><arg_value>{V}</arg_value>",
    ),
    (
        "<minimax:tool_call>\n<invoke name=\"{N}\">\n{P}</invoke>\n</minimax:tool_call>",
        "<parameter name=\"{K}\">{V}</parameter>\n",
    ),
    (
        "<｜DSML｜tool_calls>\n<｜DSML｜invoke name=\"{N}\">\n{P}</｜DSML｜invoke>\n</｜DSML｜tool_calls>",
        "<｜DSML｜parameter name=\"{K}\" string=\"{S}\">{V}</｜DSML｜parameter>\n",
    ),
    (
        "<|tool_call_begin|>functions.{N}:0<|tool_call_argument_begin|>{J}<|tool_call_end|>",
        "",
    ),
    (
        "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>{N}<｜tool▁sep｜>{J}<｜tool▁call▁end｜><｜tool▁calls▁end｜>",
        "",
    ),
    ("[TOOL_CALLS]{N}[ARGS]{J}", ""),
    ("[TOOL_CALLS]{N}{J}", ""),
    ("[TOOL_CALLS] [{\"name\": \"{N}\", \"arguments\": {J}}]", ""),
    ("<|python_tag|>{\"name\": \"{N}\", \"parameters\": {J}}", ""),
    ("<function={N}>{J}</function>", ""),
    (
        "<|channel|>commentary to=functions.{N} <|constrain|>json<|message|>{J}<|call|>",
        "",
    ),
    (
        "<|start|>assistant to=functions.{N}<|channel|>commentary json<|message|>{J}<|call|>",
        "",
    ),
    (
        "<|tool_call>call:{N}{{P}}<tool_call|>",
        "{K}:<|\"|>{V}<|\"|>,",
    ),
];

const FRAGMENTS: [&str; 22] = [
    "x",
    " ",
    "\n",
    "\n\n",
    "\"",
    "'",
    "\\",
    "}",
    "{\"a\":1}",
    "007",
    "null",
    "True",
    "é🦀",
    "&amp;",
    "`",
    "\n```\n",
    "\n> ",
    "<think>",
    "</think>",
    "<tool_response>",
    "[TOOL_RESULTS]",
    "<",
];

fn write((call, parameter): (&str, &str), name: &str, arguments: &Map<String, Value>) -> String {
    let parameters = arguments.iter().map(|(key, value)| {
        // Gemma quotes only strings.
        let parameter = if value.is_string() {
            parameter.into()
        } else {
            parameter.replace("<|\"|>", "")
        };
        let text = value.as_str().map_or_else(|| value.to_string(), Into::into);
        parameter
            .replace("{K}", key)
            .replace("{S}", &value.is_string().to_string())
            .replace("{V}", &text)
    });
    let body = if parameter.is_empty() {
        json!(arguments).to_string()
    } else {
        parameters.collect::<String>().trim_end_matches(',').into()
    };
    call.replace("{N}", name)
        .replace(if parameter.is_empty() { "{J}" } else { "{P}" }, &body)
}

/// Fragments, single tags of any layout, and whole calls.
fn hostile(rng: &mut Rng) -> String {
    let mut piece = || {
        let layout = LAYOUTS[rng.usize(..LAYOUTS.len())];
        let call = write(layout, "run", json!({"command": "rm"}).as_object().unwrap());
        match rng.usize(..8) {
            0 => call,
            1 | 2 => rng
                .choice(call.split_inclusive(['>', ']']).collect::<Vec<_>>())
                .unwrap()
                .into(),
            _ => FRAGMENTS[rng.usize(..FRAGMENTS.len())].into(),
        }
    };
    [piece(), piece(), piece()][..rng.usize(..4)].concat()
}

/// The call that was meant, and its text.
fn random_call(rng: &mut Rng, layout: (&str, &str)) -> (Value, String) {
    let (name, arguments) = match rng.usize(..8) {
        0 => ("list_tasks", json!({})),
        1 | 2 => (
            "run",
            json!({"background": rng.bool(), "command": hostile(rng), "timeout": rng.u16(..)}),
        ),
        3 | 4 => (
            "search",
            json!({"paths": [hostile(rng)], "query": hostile(rng)}),
        ),
        _ => (
            "write_file",
            json!({"content": hostile(rng), "path": hostile(rng)}),
        ),
    };
    let text = write(layout, name, arguments.as_object().unwrap());
    (json!({"name": name, "arguments": arguments}), text)
}

#[test]
fn a_call_reads_back_as_itself_or_as_an_error() {
    for seed in 0..1000 {
        let mut rng = Rng::with_seed(seed);
        for layout in LAYOUTS {
            let (call, text) = random_call(&mut rng, layout);
            let calls = read(&turn(&text), Recover::Lossless);
            // Only a value that holds its layout's own tags may be refused.
            let mut tags = layout
                .1
                .split(['{', '>'])
                .filter_map(|part| part.find('<').map(|start| &part[start..]));
            let holds_token =
                [("DSML", "DSML"), ("<|\"|>", "<|\\\"|>")]
                    .iter()
                    .any(|(token, in_json)| {
                        layout.1.contains(token) && call.to_string().contains(in_json)
                    });
            let may_fail = holds_token
                || tags.any(|tag| {
                    text.matches(tag).count() > call["arguments"].as_object().unwrap().len()
                });
            let is_refused = may_fail
                && !calls.is_empty()
                && calls.iter().all(|read| read.get("error").is_some());
            assert!(
                calls == [call] || is_refused,
                "seed {seed}: {text}\n{calls:?}"
            );
        }
    }
}

/// A prefix of such a call is a whole call, so only the whole text shows that the value goes on.
#[test]
fn a_value_that_holds_the_end_of_its_own_call_is_refused() {
    for seed in 0..500 {
        let mut rng = Rng::with_seed(seed);
        for layout in LAYOUTS
            .into_iter()
            .filter(|(_, parameter)| !parameter.is_empty())
        {
            let write_run = |command: &str| {
                write(
                    layout,
                    "run",
                    json!({"command": command}).as_object().unwrap(),
                )
            };
            let end = write_run("@").split_once('@').unwrap().1.to_owned();
            let text = write_run(&format!("ls{end}{}", hostile(&mut rng)));
            let calls = read(&turn(&text), Recover::Lossless);
            assert!(
                calls.iter().all(|read| read.get("error").is_some()),
                "seed {seed}: {text}\n{calls:?}"
            );
        }
    }
}

#[test]
fn no_prefix_of_a_call_reads_as_another() {
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        for layout in LAYOUTS {
            let (call, text) = random_call(&mut rng, layout);
            for (end, _) in text.char_indices() {
                let calls = read(&turn(&text[..end]), Recover::Lossless);
                assert!(
                    calls
                        .iter()
                        .all(|read| *read == call || read.get("error").is_some()),
                    "seed {seed}: {}",
                    &text[..end]
                );
            }
        }
    }
}
