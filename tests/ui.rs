//! Mistakes that are known at compile time, one in each file.
//! `TRYBUILD=overwrite cargo test --test ui` rewrites the snapshots.

#[test]
fn each_mistake_is_underlined_and_explained() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
