//! The parameters in one line: `{"title": string, "mode"?: "append" | "replace"}`.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::text::{cut_text, disturbs_layout, push_quoted};
use super::{Issue, Segment};

/// Each way to write the line is used if it stays within this many bytes. The last is cut to them.
const ATTEMPTS: [(Detail, usize); 4] = [
    (Detail::All, 600),
    (Detail::Collapsed, 1000),
    (Detail::Required, 1000),
    (Detail::Issues, 1000),
];
/// How many of a list's values are shown where it is collapsed.
const FEW_VALUES: usize = 5;
/// How many parts may nest before the next is written as `{…}`.
const MAX_DEPTH: usize = 64;

/// Something that can write its own signature.
pub(crate) trait Signed: Send + Sync + RefUnwindSafe {
    fn signature(&self, issues: &[Issue]) -> String;
}

/// What an error keeps of the parameters, so that the line costs nothing until it is asked for.
#[derive(Clone)]
pub(crate) enum Signature {
    Static(&'static dyn Signed),
    Shared(Arc<dyn Signed>),
}

/// The JSON form of a value, as far as the line tells it.
pub(crate) enum SignatureNode<'a> {
    /// A type's name.
    Word(&'static str),
    /// One value, as JSON text.
    Json(&'a str),
    /// One of these strings.
    Names(Vec<&'a str>),
    List(Box<Self>),
    Tuple(Vec<Self>),
    /// The properties, and the value of any other key.
    Object(Vec<Parameter<'a>>, Option<Box<Self>>),
    OneOf(Vec<Self>),
    /// A part that is described only when it is reached, since it may hold itself.
    Part(PartId, Box<dyn Fn() -> Self + 'a>),
}

/// What tells a part from the others.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PartId {
    /// A derived type, by its full name.
    Type(&'static str),
    /// A choice in a run-time schema. One that may be left out is written without its `null`.
    Choice { id: usize, is_optional: bool },
}

pub(crate) struct Parameter<'a> {
    pub(crate) name: &'a str,
    pub(crate) is_required: bool,
    pub(crate) value: SignatureNode<'a>,
}

/// How much is shown away from the issues.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Detail {
    /// Only the properties on the paths to the issues.
    Issues,
    /// Also the required properties beside those.
    Required,
    /// Also the optional ones. Objects in them are `{…}`.
    Collapsed,
    All,
}

impl Signature {
    pub(super) fn line(&self, issues: &[Issue]) -> String {
        match self {
            Self::Static(signed) => signed.signature(issues),
            Self::Shared(signed) => signed.signature(issues),
        }
    }
}

impl SignatureNode<'_> {
    pub(crate) fn render(&self, issues: &[Issue]) -> String {
        let paths: Vec<Vec<_>> = issues
            .iter()
            .map(|issue| issue.path().segments().collect::<Vec<_>>())
            .collect();
        let paths: Vec<_> = paths.iter().map(Vec::as_slice).collect();
        let mut line = String::new();
        for (detail, max_bytes) in ATTEMPTS {
            let mut writer = Writer {
                line: String::new(),
                detail,
                max_bytes,
                open: Vec::new(),
            };
            writer.write(self, &paths);
            if writer.line.len() <= max_bytes {
                return writer.line;
            }
            line = format!(
                "{}…",
                &writer.line[..writer.line.floor_char_boundary(max_bytes)]
            );
        }
        line
    }
}

struct Writer {
    line: String,
    detail: Detail,
    max_bytes: usize,
    /// The parts being written.
    open: Vec<PartId>,
}

/// The paths, relative to a value, of the issues at it and inside it.
type Paths<'p> = [&'p [Segment<'p>]];

impl Writer {
    fn write(&mut self, node: &SignatureNode<'_>, paths: &Paths<'_>) {
        let is_collapsed = self.detail < Detail::All && paths.is_empty();
        // An issue with an array as a whole concerns its items too.
        let items: Vec<_> = paths
            .iter()
            .map(|path| {
                if let [Segment::Index(_), rest @ ..] = path {
                    rest
                } else {
                    path
                }
            })
            .collect();
        match node {
            _ if self.line.len() > self.max_bytes => {}
            SignatureNode::Word(word) => self.line += word,
            SignatureNode::Json(text) => self.line += &cut_text(text).replace(disturbs_layout, " "),
            SignatureNode::Names(names) => {
                let shown = if is_collapsed || self.detail == Detail::Issues {
                    FEW_VALUES
                } else {
                    usize::MAX
                };
                self.join(names.len().min(shown), " | ", &|writer, index| {
                    push_quoted(&mut writer.line, cut_text(names[index]))
                });
                if names.len() > shown {
                    self.line += " | …";
                }
            }
            SignatureNode::List(item) => self.bracket(std::slice::from_ref(item), &items),
            SignatureNode::Tuple(all) => self.bracket(all, &items),
            SignatureNode::Object(..) if is_collapsed => self.line += "{…}",
            SignatureNode::Object(properties, others) => {
                self.object(properties, others.as_deref(), paths)
            }
            SignatureNode::OneOf(all) => self.join(all.len(), " | ", &|writer, index| {
                writer.write(&all[index], paths)
            }),
            // A type that holds itself is written once, and is `{…}` inside itself.
            SignatureNode::Part(id, _)
                if self.open.contains(id) || self.open.len() == MAX_DEPTH =>
            {
                self.line += "{…}"
            }
            SignatureNode::Part(id, unfold) => {
                self.open.push(*id);
                self.write(&unfold(), paths);
                self.open.pop();
            }
        }
    }

    fn bracket(&mut self, items: &[SignatureNode<'_>], paths: &Paths<'_>) {
        self.line += "[";
        self.join(items.len(), ", ", &|writer, index| {
            writer.write(&items[index], paths)
        });
        self.line += "]";
    }

    fn object(
        &mut self,
        properties: &[Parameter<'_>],
        others: Option<&SignatureNode<'_>>,
        paths: &Paths<'_>,
    ) {
        let mut shown = 0;
        self.line += "{";
        for property in properties {
            if self.line.len() > self.max_bytes {
                break;
            }
            let inside = paths_under(paths, &|key| key == property.name);
            let least_detail = if property.is_required {
                Detail::Required
            } else {
                Detail::Collapsed
            };
            if inside.is_empty() && self.detail < least_detail {
                continue;
            }
            self.line += if shown == 0 { "" } else { ", " };
            push_quoted(&mut self.line, cut_text(property.name));
            self.line += if property.is_required { ": " } else { "?: " };
            self.write(&property.value, &inside);
            shown += 1;
        }
        // Properties that were left out give `{"a": integer, …}`, and a map gives `{string: integer}`.
        let comma = if shown > 0 { ", " } else { "" };
        if shown < properties.len() {
            self.line.extend([comma, "…"]);
        } else if let Some(others) = others {
            self.line.extend([comma, "string: "]);
            self.write(
                others,
                &paths_under(paths, &|key| {
                    properties.iter().all(|property| property.name != key)
                }),
            );
        }
        self.line += "}";
    }

    fn join(&mut self, count: usize, separator: &str, write: &dyn Fn(&mut Self, usize)) {
        for index in 0..count {
            if self.line.len() > self.max_bytes {
                return;
            }
            self.line += if index == 0 { "" } else { separator };
            write(self, index);
        }
    }
}

/// The rest of each path that starts with a key which passes `test`.
fn paths_under<'p>(paths: &Paths<'p>, test: &dyn Fn(&str) -> bool) -> Vec<&'p [Segment<'p>]> {
    let mut inside = Vec::new();
    for &path in paths {
        if let [Segment::Key(key), rest @ ..] = path
            && test(key)
        {
            inside.push(rest);
        }
    }
    inside
}
