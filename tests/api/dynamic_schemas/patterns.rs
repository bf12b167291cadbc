//! Patterns in run-time schemas.

use riffer_runtime::Options;
use riffer_runtime::dynamic::Schema;
use serde_json::json;

#[track_caller]
fn load(pattern: &str) -> Schema {
    let schema = Schema::new(&json!({"type": "string", "pattern": pattern})).unwrap();
    assert_eq!(schema.unchecked(), [""; 0]);
    schema
}

fn accepts(schema: &Schema, text: &str) -> bool {
    schema.read(&json!(text), &Options::new()).is_ok()
}

#[track_caller]
fn check(rows: &[(&str, &str, &str)]) {
    for (pattern, accepted, refused) in rows {
        assert!(accepts(&load(pattern), accepted), "{pattern} {accepted}");
        assert!(!accepts(&load(pattern), refused), "{pattern} {refused}");
    }
}

#[test]
fn word_classes_take_every_script_and_the_rest_of_the_pattern_still_holds() {
    check(&[
        (r"^\w+$", "Zoë", "../é x"),
        (r"^\w+$", "नमस्ते", "é€"),
        (r"^\w+$", "m²", "é😀"),
        (r"^[\w-]+$", "東京-1", "東京/1"),
        (r"^\d$", "٣", "é"),
        (r"^\d{2}-[a-z]$", "٣٤-a", "٣٤-é"),
        (r"^[^\W\d]$", "é", "٣"),
        (r"\b東京\b", "、東京。", "南東京都"),
        (r"^a\Bé$", "aé", "a é"),
    ]);
}

#[test]
fn what_matches_in_ecma_262_alone_still_passes() {
    check(&[
        (r"^\W+$", "é€", "éa"),
        (r"^[^\w]$", "é", "a"),
        (r"^\D+$", "٣", "٣3"),
        (r"^[^\d]+$", "٣", "é3"),
        (r"^a\bé", "aé", "éé"),
        (r"^\Bé", "é", "aé"),
    ]);
}

#[test]
fn one_flavor_has_to_match_the_whole_pattern() {
    check(&[(r"^\w\W$", "é\u{301}", "éé")]);
}

#[test]
fn other_patterns_are_enforced_on_any_text() {
    check(&[
        ("^[a-z]+$", "zoe", "zoë"),
        (r"^\\w$", r"\w", "é"),
        (r"^[\b]$", "\u{8}", "é"),
        (r"^[\p{L}_-]{1,3}$", "é_東", "é€"),
        (r"^[\p{L} ]{1,255}$", "Zoë Ng", "Zoë/Ng"),
        (r"^\p{Lu}\p{Ll}é[à-ü]$", "Ωωéé", "Ωωèé"),
        (r"^\P{L}.$", "\u{80}😀", "\u{80}\u{2028}"),
        (r"^[^]\s$|[]", "\u{10FFFF}\u{FEFF}", "a\u{85}"),
        (r"^[\u{D7FF}-\u{E000}]$", "\u{E000}", "\u{E001}"),
    ]);
}

#[test]
fn a_pattern_over_all_letters_takes_little_memory_even_once_it_is_used() {
    let mut kept = Vec::new();
    let loaded = allocation_counter::measure(|| kept.push(load(r"^[\p{L}_-]{1,50}$")));
    let used = allocation_counter::measure(|| {
        assert!(accepts(&kept[0], &"é".repeat(50)));
        assert!(!accepts(&kept[0], &"é".repeat(51)));
    });
    assert!(loaded.bytes_current < 8 << 10, "{loaded:?}");
    assert!(used.bytes_current < 128 << 10, "{used:?}");
}
