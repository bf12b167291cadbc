//! Compiles and runs the code in the README and the manual.

macro_rules! pages {
    ($($name:ident = $path:literal)*) => {$(
        #[cfg(doctest)]
        #[doc = include_str!($path)]
        mod $name {}
    )*};
}

pages! {
    readme = "../README.md"
    tutorial = "tutorial.md"
    attributes = "attributes.md"
    migrating = "migrating.md"
    recovery = "recovery.md"
    providers = "providers.md"
    frameworks = "frameworks.md"
    hosts = "hosts.md"
    schemas = "schemas.md"
    turns = "turns.md"
    streaming = "streaming.md"
    replies = "replies.md"
    verdicts = "verdicts.md"
}
