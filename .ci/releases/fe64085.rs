//! The public items that this release added, with their traits and signatures. It only has to compile, and is never
//! edited. Those of dcd7de0 are in that release's file.

#![allow(unused)]

use std::convert::Infallible;
use std::fmt::Debug;
use std::ops::Deref;
use std::panic::{RefUnwindSafe, UnwindSafe};

use riffer_runtime::dynamic::{self, Call, Schema, Toolbox};
use riffer_runtime::serde_json::Value;
use riffer_runtime::stream::{Event, Preview};
use riffer_runtime::{
    Error, Input, Lossless, Options, Parsed, Path, Provider, RecoveryKind, SchemaError, ToolParams,
    ToolSet,
};
use serde::{Serialize, de::DeserializeOwned};

macro_rules! implement {
    ($($($name:ty),+ => [$($bounds:tt)*];)*) => {$(
        const _: () = {
            const fn check<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + $($bounds)*>() {}
            $(check::<$name>();)+
        };
    )*};
}

#[derive(Clone, Debug, PartialEq, Eq, ToolSet)]
enum Own {
    #[riffer(
        title = "Ping",
        read_only,
        destructive = false,
        idempotent,
        open_world = false
    )]
    Ping,
}

implement! {
    Schema, dynamic::Tool, Toolbox<Own> => [Clone];
    Toolbox => [Clone + Default];
    Call, Call<Own> => [Clone + Eq];
    Preview => [Serialize];
    Event<'_> => [Copy + PartialEq];
    Lossless<u8> => [Clone + Default + Deref<Target = u8> + DeserializeOwned + Eq + Serialize + schemars::JsonSchema];
}

fn variants(call: Call<Own>, event: Event<'_>) {
    let (Call::Typed(Own::Ping)
    | Call::Dynamic {
        name: _,
        arguments: _,
    }) = call;
    let _: Call<Infallible> = Call::Dynamic {
        name: String::new(),
        arguments: Value::Null,
    };
    let _: Option<(&Path, &str)> = if let Event::Text { path, text } = event {
        Some((path, text))
    } else {
        None
    };
    let _: Option<(&Path, &Value)> = if let Event::Done { path, value } = event {
        Some((path, value))
    } else {
        None
    };
    _ = [Provider::Bedrock, Provider::Ollama];
    _ = Input::Interrupted("");
    use RecoveryKind::*;
    _ = [RawBackslash, PythonLiteral, ToolName, NullAsAbsent, NoneIf];
}

fn reading<T: ToolParams>() {
    let _: fn(&Error) -> String = Error::feedback_with_signature;
    let _: fn(T) -> T = |value| Lossless(value).into_inner();
    let _: fn(Lossless<T>) -> T = |Lossless(value)| value;
}

fn schemas_and_tools() {
    let _: fn(&Value) -> Result<Schema, SchemaError> = Schema::new;
    let _: fn(&Schema, &'static str, &Options) -> Result<Parsed<Value>, Error> = Schema::read;
    let _: fn(&Schema) -> &[String] = Schema::unchecked;
    let _: fn(&str, &str, &Value) -> Result<dynamic::Tool, SchemaError> = dynamic::Tool::new;
    let _: fn(&Value) -> Result<dynamic::Tool, SchemaError> = dynamic::Tool::from_mcp;
    let _: fn(dynamic::Tool, &str) -> dynamic::Tool = dynamic::Tool::renamed;
    let _: [fn(&dynamic::Tool) -> &str; 2] = [dynamic::Tool::name, dynamic::Tool::description];
    let _: fn(&dynamic::Tool) -> &Schema = dynamic::Tool::schema;
    let _: fn(&dynamic::Tool, Provider) -> Value = dynamic::Tool::definition;
    let _: fn(&dynamic::Tool, Provider) -> Result<Value, SchemaError> =
        dynamic::Tool::strict_definition;
}

fn toolboxes<S: ToolSet>(tool: dynamic::Tool) {
    let _: Toolbox<Infallible> = Toolbox::new();
    let mut tools: Toolbox<S> = Toolbox::of::<S>();
    let _: Result<(), SchemaError> = tools.add(tool);
    let () = tools.retain(|name: &str| name.is_empty());
    let _: [Vec<Value>; 2] = [
        tools.definitions(Provider::Mcp),
        tools.strict_definitions(Provider::Mcp),
    ];
    let _: Result<Parsed<Call<S>>, Error> = tools.read("", "", &Options::new());
}

fn previews() {
    let mut preview: Preview = Preview::new(&Options::new());
    let () = preview.push("", |_: Event<'_>| {});
    let _: (&str, Input<'_>) = (preview.text(), (&preview).into());
}
