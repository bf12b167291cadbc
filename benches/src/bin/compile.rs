//! Times the build of a hundred ten-field structs: with `ToolParams`, and with `Deserialize` and `JsonSchema`.
//! Each struct is read from text and asked for its schema. Dependencies are built beforehand.
//!
//! It gives the CPU time of the compiler and the linker, which other work on the machine hardly changes. It needs a
//! POSIX `sh`.

use std::fs;
use std::path::Path;
use std::process::Command;

const ROUNDS: usize = 3;
const TYPES: [&str; 10] = [
    "String",
    "u32",
    "bool",
    "Option<String>",
    "Vec<String>",
    "f64",
    "Option<u64>",
    "Vec<u32>",
    "i64",
    "Option<bool>",
];

/// A program's name, its derives, and how it reads and describes a type `T`.
const PROGRAMS: [(&str, &str, &str); 2] = [
    (
        "riffer",
        "riffer_runtime::ToolParams",
        "(<T as riffer_runtime::ToolParams>::from_json(&text).ok(), <T as riffer_runtime::ToolParams>::schema())",
    ),
    (
        "serde",
        "serde::Deserialize, schemars::JsonSchema",
        "(serde_json::from_str::<T>(&text).ok(), schemars::schema_for!(T))",
    ),
];

fn program(derives: &str, usage: &str) -> String {
    let item = |n| {
        let fields = TYPES
            .iter()
            .enumerate()
            .map(|(field, ty)| format!("/// A field.\npub field_{n}_{field}: {ty},\n"));
        format!(
            "/// A tool.\n#[derive({derives})]\npub struct Tool{n} {{\n{}}}\n",
            fields.collect::<String>()
        )
    };
    let uses =
        (0..100).map(|n| format!("{{ type T = Tool{n}; std::hint::black_box({usage}); }}\n"));
    let items: String = (0..100).map(item).collect();
    format!(
        "{items}fn main() {{\nlet text: String = std::env::args().collect();\n{}}}\n",
        uses.collect::<String>()
    )
}

/// CPU seconds to build one program afresh.
fn build(
    package: &Path,
    (name, derives, usage): (&str, &str, &str),
    profile: &str,
) -> std::io::Result<f64> {
    fs::write(
        package.join(format!("src/bin/{name}.rs")),
        program(derives, usage),
    )?;
    let output = Command::new("sh")
        .args([
            "-c",
            r#""$0" build --quiet --bin "$1" --profile "$2" && times"#,
            env!("CARGO"),
            name,
            profile,
        ])
        .current_dir(package)
        .env("CARGO_INCREMENTAL", "0")
        .output()?;
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    // `times` gives the user and system time of the shell and of its children, each as in `1m2.5s`.
    let seconds = |time: &str| {
        let (minutes, seconds) = time.strip_suffix('s')?.split_once('m')?;
        Some(minutes.parse::<f64>().ok()? * 60.0 + seconds.replace(',', ".").parse::<f64>().ok()?)
    };
    let total = String::from_utf8_lossy(&output.stdout)
        .split_whitespace()
        .map(seconds)
        .sum::<Option<f64>>();
    total.ok_or_else(|| std::io::Error::other("`times` printed something else than times"))
}

fn main() -> std::io::Result<()> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/compile");
    fs::create_dir_all(package.join("src/bin"))?;
    let manifest = r#"
        package = { name = "compile", edition = "2024" }
        workspace = {}
        [dependencies]
        riffer-runtime = { path = "../../../riffer-runtime" }
        schemars = "1"
        serde = { version = "1", features = ["derive"] }
        serde_json = "1"
    "#;
    fs::write(package.join("Cargo.toml"), manifest)?;
    println!(
        "| Profile | `ToolParams` | `Deserialize` + `JsonSchema` | Ratio |\n|---|--:|--:|--:|"
    );
    for profile in ["dev", "release"] {
        build(&package, PROGRAMS[0], profile)?;
        let mut best = [f64::INFINITY; 2];
        for _ in 0..ROUNDS {
            for (best, program) in best.iter_mut().zip(PROGRAMS) {
                *best = best.min(build(&package, program, profile)?);
            }
        }
        println!(
            "| {profile} | {:.1} s | {:.1} s | {:.2} |",
            best[0],
            best[1],
            best[0] / best[1]
        );
    }
    Ok(())
}
