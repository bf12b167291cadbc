//! The markup in which models write a call's parameters. A server that misses the end of one leaves the next in its value.

/// No tag with a parameter's name is longer.
const MAX_TAG: usize = 160;

pub(crate) struct Parameter<'a> {
    pub(crate) name: &'a str,
    /// In `</query><dry_run>`, the tag that was closed. It is markup only if that is a parameter too.
    pub(crate) follows: Option<&'a str>,
}

pub(crate) fn parameters(text: &str) -> impl Iterator<Item = Parameter<'_>> {
    // Without a branch for each byte, this is several times as fast as a search.
    let has_tag = text.bytes().fold(false, |any, byte| any | (byte == b'<'));
    let text = if has_tag && !is_document(text) {
        text
    } else {
        ""
    };
    let tags = text.match_indices('<').enumerate();
    // Code and HTML are full of tags, and hardly ever hold these words.
    let is_worth_a_look =
        move |number| number != 1 || text.contains("parameter") || text.contains("arg_key");
    tags.take_while(move |&(number, _)| is_worth_a_look(number))
        .filter_map(|(number, (offset, _))| parameter(&text[offset..], number == 0))
}

/// Whether the text ends with the element that it first opens, as a file of XML does. Swallowed markup comes after that.
fn is_document(text: &str) -> bool {
    let last = text
        .trim_end()
        .strip_suffix('>')
        .and_then(|text| text.rsplit_once("</"));
    let mut tags = text
        .split('<')
        .skip(1)
        .filter(|tag| !tag.starts_with(['?', '!']));
    let first = tags
        .next()
        .and_then(|tag| tag.split([' ', '>', '\n', '\r']).next());
    last.is_some_and(|(_, name)| Some(name) == first && !name.ends_with("parameter"))
}

/// The parameter that `text` opens, which starts with `<`.
///
/// | Text | Written by |
/// |---|---|
/// | `<parameter name="dry_run">`, also with a prefix before `parameter` | Claude, MiniMax, DeepSeek |
/// | `<parameter=dry_run>` | Qwen |
/// | `<arg_key>dry_run</arg_key>` | GLM |
/// | `</query><dry_run>`, if no tag came before | prompts that make a tag of each name |
fn parameter(text: &str, is_first_tag: bool) -> Option<Parameter<'_>> {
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
