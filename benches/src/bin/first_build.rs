//! Times a clean debug build of a program with one struct: on riffer, and on serde, serde_json and schemars.
//! The struct is read from text and asked for its schema. The figure is the best wall time.
//!
//! Cargo builds a crate from git or a registry in one go. One given by path it builds incrementally, which is slower
//! the first time.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;
use std::{fs, io};

const ROUNDS: usize = 5;

struct Program {
    name: &'static str,
    dependencies: &'static str,
    derives: &'static str,
    main: &'static str,
}

const PROGRAMS: [Program; 2] = [
    Program {
        name: "riffer",
        dependencies: r#"riffer-runtime = { path = "../../../../riffer-runtime" }"#,
        derives: "riffer_runtime::ToolParams",
        main: r#"use riffer_runtime::ToolParams; println!("{:?} {}", Note::from_json("{}"), Note::schema());"#,
    },
    Program {
        name: "serde",
        dependencies: r#"
            schemars = "1"
            serde = { version = "1", features = ["derive"] }
            serde_json = "1"
        "#,
        derives: "serde::Deserialize, schemars::JsonSchema",
        main: r#"println!("{:?} {:?}", serde_json::from_str::<Note>("{}"), schemars::schema_for!(Note));"#,
    },
];

fn cargo(package: &Path, command: &str, incremental: &str) -> io::Result<()> {
    let mut cargo = Command::new(env!("CARGO"));
    let output = cargo
        .args([command, "--quiet"])
        .env("CARGO_INCREMENTAL", incremental)
        .current_dir(package)
        .output()?;
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(())
}

/// Writes the package, and downloads what it needs.
fn prepare(
    Program {
        name,
        dependencies,
        derives,
        main,
    }: &Program,
) -> io::Result<PathBuf> {
    let package = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("target/first-build")
        .join(name);
    let manifest = format!(
        r#"
        package = {{ name = "one-struct", edition = "2024" }}
        workspace = {{}}
        [dependencies]
        {dependencies}
        "#
    );
    let source = format!(
        "#[derive(Debug, {derives})]
        pub struct Note {{ pub title: String, pub tags: Vec<String>, pub limit: Option<u32> }}
        fn main() {{ {main} }}"
    );
    fs::create_dir_all(package.join("src"))?;
    fs::write(package.join("Cargo.toml"), manifest)?;
    fs::write(package.join("src/main.rs"), source)?;
    cargo(&package, "fetch", "0")?;
    Ok(package)
}

fn main() -> io::Result<()> {
    let packages = [prepare(&PROGRAMS[0])?, prepare(&PROGRAMS[1])?];
    println!("| Built | riffer | serde, serde_json and schemars | Ratio |\n|---|--:|--:|--:|");
    for (built, incremental) in [
        ("in one go, as from git", "0"),
        ("incrementally, as by path", "1"),
    ] {
        let mut best = [f64::INFINITY; 2];
        for _ in 0..ROUNDS {
            for (best, package) in best.iter_mut().zip(&packages) {
                cargo(package, "clean", incremental)?;
                let start = Instant::now();
                cargo(package, "build", incremental)?;
                *best = best.min(start.elapsed().as_secs_f64());
            }
        }
        let [riffer, serde] = best;
        println!(
            "| {built} | {riffer:.1} s | {serde:.1} s | {:.2} |",
            riffer / serde
        );
    }
    Ok(())
}
