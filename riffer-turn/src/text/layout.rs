//! The layouts in which chat templates write a call.

/// The marker that opens something, and the one that closes it.
pub(super) type Pair = (&'static str, &'static str);

pub(super) struct Layout {
    /// Around all calls. Models lose either end, so neither is needed.
    pub(super) wrappers: &'static [Pair],
    /// Around one call. Mistral's has no end.
    pub(super) call: Pair,
    pub(super) body: Body,
    /// What opens a tool's result, or the user's next turn.
    pub(super) results: &'static [&'static str],
}

pub(super) enum Body {
    /// `{"name": …, "arguments": …}`.
    Envelope,
    /// A label that holds the name, a separator, and the arguments as JSON.
    Labelled {
        separator: &'static str,
        name: fn(&str) -> &str,
    },
    Tags(Tags),
}

pub(super) struct Tags {
    /// What follows the name.
    pub(super) name_end: &'static str,
    pub(super) key: Pair,
    pub(super) value: Pair,
    /// Whether a line break on each side of a value is layout.
    pub(super) pads_values: bool,
}

pub(super) const LAYOUTS: &[Layout] = &[
    // Hermes, Qwen2.5, Qwen3.
    Layout {
        wrappers: &[],
        call: ("<tool_call>", "</tool_call>"),
        body: Body::Envelope,
        results: &["<tool_response>", "<|im_start|>user", "<|im_start|>tool"],
    },
    // Qwen3-Coder, Qwen3.5.
    Layout {
        wrappers: &[("<tool_call>", "</tool_call>")],
        call: ("<function=", "</function>"),
        body: Body::Tags(Tags {
            name_end: ">",
            key: ("<parameter=", ">"),
            value: ("", "</parameter>"),
            pads_values: true,
        }),
        results: &["<tool_response>"],
    },
    // GLM.
    Layout {
        wrappers: &[],
        call: ("<tool_call>", "</tool_call>"),
        body: Body::Tags(Tags {
            name_end: "",
            key: ("<arg_key>", "</arg_key>"),
            value: ("<arg_value>", "</arg_value>"),
            pads_values: false,
        }),
        results: &["<|observation|>", "<|user|>", "<tool_response>"],
    },
    // MiniMax M2.
    Layout {
        wrappers: &[("<minimax:tool_call>", "</minimax:tool_call>")],
        call: ("<invoke name=\"", "</invoke>"),
        body: quoted_tags("<parameter name=\"", "</parameter>"),
        results: &["<response>"],
    },
    // DSML: DeepSeek V3.2 and V4.
    Layout {
        wrappers: &[
            ("<｜DSML｜function_calls>", "</｜DSML｜function_calls>"),
            ("<｜DSML｜tool_calls>", "</｜DSML｜tool_calls>"),
        ],
        call: ("<｜DSML｜invoke name=\"", "</｜DSML｜invoke>"),
        body: quoted_tags("<｜DSML｜parameter name=\"", "</｜DSML｜parameter>"),
        results: &["<function_results>", "<tool_result>"],
    },
    // The same with ASCII bars.
    Layout {
        wrappers: &[
            ("<|DSML|function_calls>", "</|DSML|function_calls>"),
            ("<|DSML|tool_calls>", "</|DSML|tool_calls>"),
        ],
        call: ("<|DSML|invoke name=\"", "</|DSML|invoke>"),
        body: quoted_tags("<|DSML|parameter name=\"", "</|DSML|parameter>"),
        results: &["<function_results>", "<tool_result>"],
    },
    // Kimi K2.
    Layout {
        wrappers: &[("<|tool_calls_section_begin|>", "<|tool_calls_section_end|>")],
        call: ("<|tool_call_begin|>", "<|tool_call_end|>"),
        body: Body::Labelled {
            separator: "<|tool_call_argument_begin|>",
            name: kimi_name,
        },
        results: &["## Return of"],
    },
    // DeepSeek V3.1.
    Layout {
        wrappers: &[("<｜tool▁calls▁begin｜>", "<｜tool▁calls▁end｜>")],
        call: ("<｜tool▁call▁begin｜>", "<｜tool▁call▁end｜>"),
        body: Body::Labelled {
            separator: "<｜tool▁sep｜>",
            name: |label| label,
        },
        results: &[
            "<｜tool▁outputs▁begin｜>",
            "<｜tool▁output▁begin｜>",
            "<｜User｜>",
        ],
    },
    // Mistral.
    Layout {
        wrappers: &[],
        call: ("[TOOL_CALLS]", ""),
        body: Body::Labelled {
            separator: "[ARGS]",
            name: |label| label,
        },
        results: &["[TOOL_RESULTS]"],
    },
];

const fn quoted_tags(key_start: &'static str, value_end: &'static str) -> Body {
    Body::Tags(Tags {
        name_end: "\">",
        key: (key_start, ">"),
        value: ("", value_end),
        pads_values: false,
    })
}

/// `search` in `functions.search:0`.
fn kimi_name(id: &str) -> &str {
    let id = id.strip_prefix("functions.").unwrap_or(id);
    id.rsplit_once(':')
        .filter(|(_, count)| count.bytes().all(|byte| byte.is_ascii_digit()))
        .map_or(id, |(name, _)| name)
}
