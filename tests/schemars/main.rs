//! Types that were written for serde and schemars, and have only gained the derive.

#![expect(dead_code, reason = "most types here are only described")]

mod attributes;
mod compare;
mod read_by_serde;
mod servers;
mod version_0_8;

use riffer_runtime::ToolParams;
use serde_json::Value;

fn property<T: ToolParams>(name: &str) -> Value {
    T::schema()["properties"][name].clone()
}
