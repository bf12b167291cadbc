//! The layouts in which chat templates write a call and its result.

/// The marker that opens something, and the one that closes it.
pub(super) type Pair = (&'static str, &'static str);

pub(super) struct Layout {
    /// Around all calls. Models lose either end, so neither is needed.
    pub(super) wrappers: &'static [Pair],
    /// Around one call. Mistral's has no end.
    pub(super) call: Pair,
    pub(super) body: Body,
    /// Around one result. `{label}` stands for the call's label.
    pub(super) result: Pair,
}

pub(super) enum Body {
    /// `{"name": …, "arguments": …}`, with any of these keys for the arguments.
    Envelope(&'static [&'static str]),
    /// An array of envelopes.
    Array,
    /// A label that holds the name, this separator, and the arguments as JSON.
    Labelled(&'static str),
    /// The same for a separator that is too common to mark a call, unless an object follows.
    Object(&'static str),
    /// A header with `to=` and a label, and the arguments as JSON.
    Harmony,
    /// The name, and an object with bare keys and a token for quotes.
    Gemma,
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

const TOOL_CALL: Pair = ("<tool_call>", "</tool_call>");
const TOOL_RESPONSE: Pair = ("<tool_response>\n", "\n</tool_response>");
const DSML_V3_RESULT: Pair = (
    "<function_results>\n<result>",
    "</result>\n</function_results>",
);
const DSML_V4_RESULT: Pair = ("<tool_result>", "</tool_result>");
const LLAMA_RESULT: Pair = (
    "<|start_header_id|>ipython<|end_header_id|>\n\n",
    "<|eot_id|>",
);
const LLAMA_ENDS: &[Pair] = &[("", "<|eom_id|>"), ("", "<|eot_id|>")];
pub(super) const MISTRAL_CALL: &str = "[TOOL_CALLS]";
/// What ends the header of a message.
pub(super) const HARMONY_MESSAGE: &str = "<|message|>";

/// What opens a tool's result, or the user's next turn.
pub(super) const RESULT_STARTS: &[&str] = &[
    "<tool_response>",
    "<|im_start|>user",
    "<|im_start|>tool",
    "<|observation|>",
    "<|user|>",
    "<response>",
    "<function_results>",
    "<tool_result>",
    "## Return of",
    "<｜tool▁outputs▁begin｜>",
    "<｜tool▁output▁begin｜>",
    "<｜User｜>",
    "[TOOL_RESULTS]",
    "<|start|>functions.",
    "<|start|>user",
    "<|tool_response>",
    "<|start_header_id|>ipython",
    "<|start_header_id|>user",
];

macro_rules! dsml {
    ($token:literal) => {
        Layout {
            wrappers: &[
                dsml!($token, "tool_calls>"),
                dsml!($token, "function_calls>"),
            ],
            call: (
                concat!("<", $token, "invoke name=\""),
                concat!("</", $token, "invoke>"),
            ),
            body: quoted_tags(
                concat!("<", $token, "parameter name=\""),
                concat!("</", $token, "parameter>"),
            ),
            result: DSML_V4_RESULT,
        }
    };
    ($token:literal, $name:literal) => {
        (concat!("<", $token, $name), concat!("</", $token, $name))
    };
}

/// Several share a marker. The first that takes what follows it is the call's layout.
pub(super) static LAYOUTS: &[Layout] = &[
    // Hermes, Qwen2.5, Qwen3.
    Layout {
        wrappers: &[],
        call: TOOL_CALL,
        body: Body::Envelope(&["arguments"]),
        result: TOOL_RESPONSE,
    },
    // Llama 3.1 and later.
    Layout {
        wrappers: LLAMA_ENDS,
        call: ("<|python_tag|>", ""),
        body: Body::Envelope(&["parameters", "arguments"]),
        result: LLAMA_RESULT,
    },
    Layout {
        wrappers: LLAMA_ENDS,
        call: ("<function=", "</function>"),
        body: Body::Object(">"),
        result: LLAMA_RESULT,
    },
    // Qwen3-Coder, Qwen3.5.
    Layout {
        wrappers: &[TOOL_CALL],
        call: ("<function=", "</function>"),
        body: Body::Tags(Tags {
            name_end: ">",
            key: ("<parameter=", ">"),
            value: ("", "</parameter>"),
            pads_values: true,
        }),
        result: TOOL_RESPONSE,
    },
    // GLM.
    Layout {
        wrappers: &[],
        call: TOOL_CALL,
        body: Body::Tags(Tags {
            name_end: "",
            key: ("<arg_key>", "</arg_key>"),
            value: ("<arg_value>", "</arg_value>"),
            pads_values: false,
        }),
        result: TOOL_RESPONSE,
    },
    // MiniMax M2.
    Layout {
        wrappers: &[("<minimax:tool_call>", "</minimax:tool_call>")],
        call: ("<invoke name=\"", "</invoke>"),
        body: quoted_tags("<parameter name=\"", "</parameter>"),
        result: ("<response>", "</response>"),
    },
    // DeepSeek V4 and V3.2, whose bars also come doubled or in ASCII.
    dsml!("｜DSML｜"),
    dsml!("｜｜DSML｜｜"),
    dsml!("|DSML|"),
    dsml!("||DSML||"),
    // DeepSeek V3.1.
    Layout {
        wrappers: &[("<｜tool▁calls▁begin｜>", "<｜tool▁calls▁end｜>")],
        call: ("<｜tool▁call▁begin｜>", "<｜tool▁call▁end｜>"),
        body: Body::Labelled("<｜tool▁sep｜>"),
        result: ("<｜tool▁output▁begin｜>", "<｜tool▁output▁end｜>"),
    },
    // Kimi K2.
    Layout {
        wrappers: &[("<|tool_calls_section_begin|>", "<|tool_calls_section_end|>")],
        call: ("<|tool_call_begin|>", "<|tool_call_end|>"),
        body: Body::Labelled("<|tool_call_argument_begin|>"),
        result: ("## Return of {label}\n", ""),
    },
    // Gemma 4.
    Layout {
        wrappers: &[],
        call: ("<|tool_call>", "<tool_call|>"),
        body: Body::Gemma,
        result: (
            "<|tool_response>response:{label}{value:<|\"|>",
            "<|\"|>}<tool_response|>",
        ),
    },
    mistral(Body::Array),
    mistral(Body::Object("")),
    mistral(Body::Labelled("[ARGS]")),
    // gpt-oss. The prompt holds the start of the first header.
    harmony("<|start|>assistant"),
    harmony("<|channel|>"),
    harmony("to=functions."),
];

const fn quoted_tags(key_start: &'static str, value_end: &'static str) -> Body {
    Body::Tags(Tags {
        name_end: "\">",
        key: (key_start, ">"),
        value: ("", value_end),
        pads_values: false,
    })
}

const fn mistral(body: Body) -> Layout {
    Layout {
        wrappers: &[],
        call: (MISTRAL_CALL, ""),
        body,
        result: ("[TOOL_RESULTS]", "[/TOOL_RESULTS]"),
    }
}

const fn harmony(start: &'static str) -> Layout {
    Layout {
        wrappers: &[],
        call: (start, "<|call|>"),
        body: Body::Harmony,
        result: (
            "<|start|>{label} to=assistant<|channel|>commentary<|message|>",
            "<|end|>",
        ),
    }
}

impl Layout {
    pub(super) fn pairs(&self) -> impl Iterator<Item = &Pair> {
        self.wrappers.iter().chain([&self.call])
    }

    /// The markers of a result for a call in `text`. DSML's wrapper tells its version.
    pub(super) fn result_in(&self, text: &str) -> Pair {
        match self.wrappers {
            [_, (v3, _)] if self.result == DSML_V4_RESULT && text.contains(v3) => DSML_V3_RESULT,
            _ => self.result,
        }
    }

    /// `search` in Kimi's `functions.search:0` and harmony's `functions.search`.
    pub(super) fn name<'a>(&self, label: &'a str) -> &'a str {
        if !matches!(self.body, Body::Labelled(_) | Body::Harmony) {
            return label;
        }
        let id = label.strip_prefix("functions.").unwrap_or(label);
        id.rsplit_once(':')
            .filter(|(_, count)| count.bytes().all(|byte| byte.is_ascii_digit()))
            .map_or(id, |(name, _)| name)
    }

    /// What ends a call's last value, if that is raw text, which may hold the very markers that end the call.
    pub(super) fn raw_value_end(&self) -> Option<&'static str> {
        match &self.body {
            Body::Tags(tags) => Some(tags.value.1),
            Body::Gemma => Some("}"),
            _ => None,
        }
    }
}
