//! The public items of 0.1.0, with their traits and signatures. It only has to compile, and is never edited.

#![allow(unused)]

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Deref, Range};
use std::panic::{RefUnwindSafe, UnwindSafe};

use riffer_runtime::serde_json::{Map, Value};
use riffer_runtime::verdict::{
    self, Pair, Reader, SimpleQa, Source, Verdict, VerdictError, VerdictErrorKind,
};
use riffer_runtime::{
    Error, Input, Invalid, Issue, IssueKind, Options, Parsed, Path, Pick, Provider, Recover,
    Recovery, RecoveryKind, SchemaError, Segment, Tool, ToolParams, ToolSet, Validated, reply,
};
use serde::{Serialize, de::DeserializeOwned};

macro_rules! implement {
    ($($($name:ty),+ => [$($bounds:tt)*];)*) => {$(
        const _: () = {
            const fn check<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + $($bounds)*>() {}
            $(check::<$name>();)+
        };
    )*};
}

implement! {
    Tool, Reader<bool> => [];
    Options => [Default];
    Input<'_> => [Copy];
    Recover, Pick => [Copy + Default + Eq + Hash];
    Provider, Segment<'_> => [Copy + Eq + Hash];
    SimpleQa, Pair => [Copy + Hash + Ord];
    IssueKind, RecoveryKind, Source, VerdictErrorKind => [Copy + Display + Eq + Hash + Serialize];
    Error, Issue => [PartialEq + Serialize + StdError];
    SchemaError, VerdictError => [Eq + StdError];
    Path => [Display + Eq + Hash + Serialize];
    Recovery => [Eq + Serialize];
    Parsed<u8>, Verdict<u8> => [Eq];
    Invalid => [Eq + From<&'static str> + From<std::fmt::Error>];
    Validated<u8> => [Default + Deref<Target = u8> + DeserializeOwned + Eq + Serialize + schemars::JsonSchema];
}

const OPTIONS: Options = Options::new()
    .recover(Recover::Nothing)
    .pick(Pick::Only)
    .max_bytes(1)
    .max_depth(1);

fn variants(segment: Segment<'_>, grade: SimpleQa, pair: Pair) {
    let (Segment::Key(_) | Segment::Index(_)) = segment;
    let (SimpleQa::Correct | SimpleQa::Incorrect | SimpleQa::NotAttempted) = grade;
    let (Pair::A | Pair::B | Pair::Tie) = pair;
    _ = [Recover::Nothing, Recover::Arrays, Recover::Lossless];
    _ = [Pick::Only, Pick::First, Pick::Last];
    _ = [
        Provider::Mcp,
        Provider::OpenAiChat,
        Provider::OpenAiResponses,
        Provider::Anthropic,
        Provider::Gemini,
    ];
    _ = [
        Source::Label,
        Source::Marker,
        Source::JsonKey,
        Source::Line,
        Source::Prose,
        Source::Default,
    ];
    {
        use IssueKind::*;
        _ = [
            Type,
            Missing,
            Variant,
            Range,
            Length,
            Invalid,
            UnknownField,
            Duplicate,
            UnknownTool,
            Truncated,
            Syntax,
        ];
        _ = [Limit, NotFound, Ambiguous];
    }
    {
        use RecoveryKind::*;
        _ = [
            StringifiedArray,
            EmptyArguments,
            StringifiedObject,
            StringifiedScalar,
            KeyCase,
            VariantCase,
            Wrapper,
        ];
        _ = [RawControl, TrailingComma, OneOrMany, EmptyAsNone];
    }
    {
        use VerdictErrorKind::*;
        _ = [NotFound, Ambiguous, Invalid, Truncated, Limit];
    }
}

fn inputs(text: Option<String>, value: Option<Value>, object: Option<Map<String, Value>>) {
    _ = [
        Input::Json(""),
        Input::Value(&Value::Null),
        Input::Object(&Map::new()),
        Input::Reply(""),
        Input::Absent,
    ];
    let _: [Input<'_>; 3] = ["".into(), text.as_deref().into(), (&text.as_deref()).into()];
    let _: [Input<'_>; 4] = [
        (&String::new()).into(),
        (&text).into(),
        text.as_ref().into(),
        (&text.as_ref()).into(),
    ];
    let _: [Input<'_>; 4] = [
        (&Value::Null).into(),
        (&value).into(),
        value.as_ref().into(),
        (&value.as_ref()).into(),
    ];
    let _: [Input<'_>; 4] = [
        (&Map::new()).into(),
        (&object).into(),
        object.as_ref().into(),
        (&object.as_ref()).into(),
    ];
}

fn reading<T: ToolParams, S: ToolSet>() {
    let _: [fn(&str) -> Result<T, Error>; 2] = [T::from_json, T::from_reply];
    let _: fn(&Value) -> Result<T, Error> = T::from_value;
    let _: fn(&'static str, &Options) -> Result<Parsed<T>, Error> = T::from_input;
    let _: fn(&str, &'static str) -> Result<S, Error> = S::from_call;
    let _: fn(&str, &'static str, &Options) -> Result<Parsed<S>, Error> = S::from_call_with;
    let _: fn(&S) -> &'static str = S::name;
    let _: fn(Parsed<T>) -> (T, Vec<Recovery>, Vec<Path>) =
        |parsed| (parsed.value, parsed.recoveries, parsed.ignored);
    let _: fn(T) -> T = |value| Validated(value).into_inner();
    let _: fn(&str) -> &str = reply::json_payload;
}

fn definitions<T: ToolParams, S: ToolSet>() {
    let _: fn() -> Value = T::schema;
    let _: fn(Provider) -> Result<Value, SchemaError> = T::strict_schema;
    let _: fn() -> Vec<Tool> = S::tools;
    let _: fn(&Tool) -> &'static str = Tool::name;
    let _: fn(&Tool) -> &str = Tool::description;
    let _: fn(&Tool) -> Value = Tool::schema;
    let _: fn(&Tool, Provider) -> Value = Tool::definition;
    let _: fn(&Tool, Provider) -> Result<Value, SchemaError> = Tool::strict_definition;
    let _: fn(&SchemaError) -> &Path = SchemaError::path;
}

fn reports(error: &Error, issue: &Issue, recovery: &Recovery) {
    let _: (&[Issue], usize, String) = (error.issues(), error.omitted(), error.feedback());
    let _: (Option<&str>, bool) = (error.raw_text(), error.is_unknown_tool());
    let _: (&Path, IssueKind, Option<&str>) = (issue.path(), issue.kind(), issue.hint());
    let _: (&Path, RecoveryKind) = (recovery.path(), recovery.kind());
    let _: [&'static str; 2] = [issue.kind().as_str(), recovery.kind().as_str()];
    let _: Invalid = Invalid::at("field", 1);
    fn segments<'a>(
        _: impl DoubleEndedIterator<Item = Segment<'a>> + ExactSizeIterator + Clone + Send + Sync,
    ) {
    }
    segments(issue.path().segments());
}

fn verdicts(reader: Reader<bool>, verdict: Verdict<bool>, error: VerdictError) {
    let _: [Reader<bool>; 3] = [
        verdict::frames(),
        verdict::browse_comp(),
        verdict::choices([("yes", true)]),
    ];
    let _: [Reader<f64>; 3] = [
        verdict::fin_search_comp(),
        verdict::mt_bench_score(),
        verdict::score(0.0..=1.0),
    ];
    let _: (Reader<SimpleQa>, Reader<Pair>) = (verdict::simple_qa(), verdict::mt_bench_pair());
    let _: (Result<Verdict<bool>, VerdictError>, Verdict<bool>) =
        (reader.read(""), reader.read_or("", true));
    let _: Reader<bool> = reader.label("").json_key("").strict();
    let _: (bool, Source, bool, Option<Range<usize>>) = (
        verdict.value,
        verdict.source,
        verdict.contested,
        verdict.span,
    );
    let _: (VerdictErrorKind, &str) = (error.kind(), error.raw_text());
}
