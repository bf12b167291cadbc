//! Behaviour through the public API.

mod attributes;
mod defaults;
mod definitions;
mod dynamic_schemas;
mod enums;
mod errors;
mod exact_values;
mod feedback;
mod field_types;
mod first_pass;
mod flatten;
mod foreign_schemas;
mod hygiene;
mod included_sets;
mod limits;
mod literals;
mod merged_roots;
mod none_if;
mod options;
mod patterns;
mod previews;
mod recovery;
mod rename_rules;
mod safe_defaults;
mod schemas;
mod serde_attributes;
mod strict_schemas;
mod text_checks;
mod threads;
mod tool_names;
mod tool_sets;
mod toolboxes;
mod unknown_keys;
mod untagged;
mod validated;
mod verdicts;
mod wide;

use riffer_runtime::{Options, Recover, ToolParams};

/// The error's `Display` text, for input that has to fail.
#[track_caller]
fn error<T: ToolParams>(json: &str) -> String {
    error_at::<T>(Recover::Arrays, json)
}

#[track_caller]
fn error_at<T: ToolParams>(level: Recover, json: &str) -> String {
    T::from_input(json, &Options::new().recover(level))
        .err()
        .expect("an error")
        .to_string()
}

#[track_caller]
fn read<T: ToolParams>(json: &str) -> T {
    T::from_json(json).unwrap()
}

/// The value, and each recovery as `kind at path`.
#[track_caller]
fn recovered<T: ToolParams>(level: Recover, json: &str) -> (T, Vec<String>) {
    let parsed = T::from_input(json, &Options::new().recover(level)).unwrap();
    (
        parsed.value,
        parsed
            .recoveries
            .iter()
            .map(|it| format!("{} at {}", it.kind(), it.path()))
            .collect(),
    )
}
