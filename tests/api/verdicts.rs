use std::sync::Mutex;

use riffer_runtime::verdict::{self, Source, VerdictErrorKind};

#[test]
fn spans_refer_to_the_original_text() {
    let spelled = |text: &'static str| &text[verdict::frames().read(text).unwrap().span.unwrap()];
    assert_eq!(
        spelled("<think>é FALSE</think>\r\n  **Decision：**   ＴＲＵＥ。"),
        "ＴＲＵＥ"
    );
    assert_eq!(spelled("Déjà  vu\n{\"decision\":  false}"), "false");
    assert_eq!(spelled("__So__ it is TR\u{200b}UE"), "TR\u{200b}UE");
}

#[test]
fn spellings_and_labels_in_other_scripts() {
    let reader = verdict::choices([("正解", true), ("不正解", false), ("", true)])
        .label("判定")
        .label("");
    assert!(!reader.read("正解と異なる。\n判定：不正解").unwrap().value);
    assert!(
        verdict::choices([("GÜLTIG", true)])
            .label("Urteil:")
            .read("urteil: gültig")
            .unwrap()
            .value
    );
}

#[test]
fn spellings_may_hold_symbols() {
    let marks = verdict::choices([("A+", 1), ("A", 2), ("A-", 3)]).label("Mark");
    let read = |text| marks.read(text).unwrap().value;
    assert_eq!(
        ["Mark: A+", "Mark: A - tidy", "Mark: A-"].map(read),
        [1, 2, 3]
    );

    let margins = verdict::choices([("A>>B", 2), ("A>B", 1), ("A=B", 0), ("B>A", -1)]);
    let read = |text| margins.read(text).unwrap().value;
    assert_eq!(
        ["So [[A>>B]]", "So [[A>B]].", "A tie: [[A=B]]", "[[B>A]]"].map(read),
        [2, 1, 0, -1]
    );

    let thumbs = verdict::choices([("👍", true), ("👎", false)]).label("Vote");
    assert_eq!(
        ["Vote: 👍", "Too long.\n👎"].map(|text| thumbs.read(text).unwrap().value),
        [true, false]
    );
}

#[test]
fn a_list_number_is_no_choice() {
    let reader = verdict::choices([("1", 1), ("2", 2), ("3", 3)]);
    assert_eq!(
        reader
            .read("1. The first is thin.\n2. The second is full.\n\n2")
            .unwrap()
            .value,
        2
    );
    assert_eq!(
        reader.read("1. The first is thin.\n2.").unwrap_err().kind(),
        VerdictErrorKind::NotFound
    );
}

#[test]
fn json_past_the_depth_limit_is_refused() {
    let deep = r#"{"a":"#.repeat(129) + "1" + &"}".repeat(129);
    assert_eq!(
        verdict::frames().read(&deep).unwrap_err().kind(),
        VerdictErrorKind::Limit
    );
}

#[test]
fn errors_keep_the_reply_but_do_not_show_it() {
    let error = verdict::frames().read("s3cret").unwrap_err();
    assert_eq!(
        (error.kind(), error.raw_text()),
        (VerdictErrorKind::NotFound, "s3cret")
    );
    assert!(!format!("{error} {error:?}").contains("s3cret"));
    assert_eq!(
        verdict::frames()
            .read(&" ".repeat((64 << 20) + 1))
            .unwrap_err()
            .kind(),
        VerdictErrorKind::Limit
    );
}

#[test]
fn a_default_is_marked_and_logged() {
    static WARNINGS: Mutex<Vec<String>> = Mutex::new(Vec::new());
    struct Capture;
    impl log::Log for Capture {
        fn enabled(&self, _: &log::Metadata<'_>) -> bool {
            true
        }
        fn log(&self, record: &log::Record<'_>) {
            assert!(record.target().starts_with("riffer"));
            WARNINGS
                .lock()
                .unwrap()
                .push(format!("{} {}", record.level(), record.args()));
        }
        fn flush(&self) {}
    }
    log::set_logger(&Capture).unwrap();
    log::set_max_level(log::LevelFilter::Warn);

    let reader = verdict::frames();
    assert_eq!(
        reader.read_or("Decision: TRUE", false).source,
        Source::Label
    );
    let verdict = reader.read_or("No idea.\nSorry.", false);
    assert_eq!(
        (verdict.value, verdict.source, verdict.span),
        (false, Source::Default, None)
    );
    reader.read_or(&"é".repeat(2000), false);
    reader.read_or(&format!("{}-{}", "é".repeat(1000), "ü".repeat(1000)), false);

    let opening = "WARN using the default verdict: no verdict found (not_found); reply: ";
    let replies = [
        r#""No idea.\nSorry.""#.into(),
        format!("{:?}", "é".repeat(2000)),
        format!("{:?} … {:?}", "é".repeat(1000), "ü".repeat(1000)),
    ];
    assert_eq!(
        *WARNINGS.lock().unwrap(),
        replies.map(|reply: String| opening.to_owned() + &reply)
    );
}
