//! The markup in which models write a call's parameters. A server that misses the end of one leaves the next in its value.

/// No tag with a parameter's name is longer.
const MAX_TAG: usize = 160;

pub(crate) struct Parameter<'a> {
    pub(crate) name: &'a str,
    /// In `</query><dry_run>`, the tag that was closed. It is markup only if that is a parameter too.
    pub(crate) follows: Option<&'a str>,
}

/// The parameter that `text` opens, which starts with `<`.
///
/// | Text | Written by |
/// |---|---|
/// | `<parameter name="dry_run">`, also with a prefix before `parameter` | Claude, MiniMax, DeepSeek |
/// | `<parameter=dry_run>` | Qwen |
/// | `<arg_key>dry_run</arg_key>` | GLM |
/// | `</query><dry_run>`, if no tag came before | prompts that make a tag of each name |
pub(super) fn parameter(text: &str, is_first_tag: bool) -> Option<Parameter<'_>> {
    let text = &text[1..text.floor_char_boundary(MAX_TAG)];
    let (element, rest) = text.split_at(text.bytes().position(|byte| b" =><\n".contains(&byte))?);
    let (name, follows) = match element.strip_prefix('/') {
        Some(closed) if is_first_tag => (
            rest.strip_prefix('>')?.trim_start().strip_prefix('<')?,
            Some(closed),
        ),
        None if element == "arg_key" => (rest.strip_prefix('>')?, None),
        None if element.ends_with("parameter") => {
            let attribute = rest.trim_start();
            (
                attribute
                    .strip_prefix("name")
                    .unwrap_or(attribute)
                    .trim_start()
                    .strip_prefix('=')?,
                None,
            )
        }
        _ => return None,
    };
    let name = name.trim_start().trim_start_matches(['\\', '"', '\'']);
    let name = name.split(['\\', '"', '\'', '<', '>']).next()?.trim_end();
    Some(Parameter {
        name,
        follows: follows.filter(|closed| !closed.ends_with("parameter")),
    })
}
