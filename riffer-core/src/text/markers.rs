//! The markers of reasoning and of code fences. `riffer-turn` reads the same ones.

/// What opens reasoning and what closes it. A tag may be in any case, and have a namespace: `<seed:think>`.
pub const REASONING: &[(&str, &str)] = &[
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
    ("<scratchpad>", "</scratchpad>"),
    ("[THINK]", "[/THINK]"),
    ("◁think▷", "◁/think▷"),
    ("<|channel>thought", "<channel|>"),
    ("<|START_THINKING|>", "<|END_THINKING|>"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
];
/// The channels of the harmony format that hold no answer: reasoning, and a call to a tool.
pub const SIDE_CHANNELS: &[&str] = &["<|channel|>analysis", "<|channel|>commentary to="];
/// What opens harmony's answer, with its tokens and after a server has stripped them.
pub const FINAL_CHANNELS: &[&str] = &["<|channel|>final", "assistantfinal"];

/// The shortest mark of each kind of code fence.
pub const FENCES: [&str; 2] = ["```", "~~~"];
