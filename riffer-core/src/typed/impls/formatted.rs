//! Other crates' types that are parsed from a string.
//!
//! Their parsers are lenient in ways that change the meaning, so each has a test of whether it read what was written.

macro_rules! formatted {
    ($($feature:literal: $type:ty, $format:literal, $is_faithful:expr, $expected:expr;)*) => {$(
        #[cfg(feature = $feature)]
        #[diagnostic::do_not_recommend]
        impl crate::ToolParams for $type {
            const __SHAPE: &'static crate::shape::Shape = &crate::shape::Shape::Formatted($format);

            fn __read(source: &mut crate::json::JsonSource<'_>, at: &crate::read::Context<'_>) -> crate::read::Outcome<Self> {
                let text = crate::read::read_str(source, at)?;
                let value = text.parse().ok().filter(|value| $is_faithful(text, value));
                // The parser's own error may quote the input.
                value.ok_or_else(|| at.report(|| crate::error::Problem::Custom(format!("expected {}", $expected))))
            }

            fn __first_pass(source: &mut impl crate::first_pass::Source, rules: Option<&crate::shape::Rules>) -> Option<Self> {
                let text = crate::first_pass::text(source, rules)?;
                text.parse().ok().filter(|value| $is_faithful(text, value))
            }
        }
    )*};
}

#[cfg(feature = "chrono")]
const DATE_TIME: &str = "a date and time with an offset, as YYYY-MM-DDThh:mm:ssZ";

formatted! {
    "uuid": uuid::Uuid, "uuid", |_, _| true, "a UUID";
    "url": url::Url, "uri", is_url_as_written, "an absolute URL";
    "chrono": chrono::DateTime<chrono::Utc>, "date-time", is_date_as_written, DATE_TIME;
    "chrono": chrono::DateTime<chrono::FixedOffset>, "date-time", is_date_as_written, DATE_TIME;
    "chrono": chrono::NaiveDate, "date", is_date_as_written, "a date, as YYYY-MM-DD";
    "chrono": chrono::NaiveTime, "partial-time", is_time_as_written, "a time without an offset, as hh:mm:ss";
    "chrono": chrono::NaiveDateTime, "partial-date-time", is_date_as_written,
        "a date and time without an offset, as YYYY-MM-DDThh:mm:ss";
}

/// chrono reads `12-11-25` as a day in the year 12.
#[cfg(feature = "chrono")]
fn is_date_as_written<T>(text: &str, value: &T) -> bool {
    let year = text.trim_start().trim_start_matches(['+', '-']);
    year.bytes().take_while(u8::is_ascii_digit).count() >= 4 && is_time_as_written(text, value)
}

/// chrono drops what is finer than a nanosecond.
#[cfg(feature = "chrono")]
fn is_time_as_written<T>(text: &str, _: &T) -> bool {
    let fraction = text.split_once('.').map_or("", |(_, fraction)| fraction);
    fraction
        .bytes()
        .take_while(u8::is_ascii_digit)
        .skip(9)
        .all(|digit| digit == b'0')
}

/// The url crate parses as a browser's address bar does. It drops line breaks, turns `\` into `/`, supplies missing
/// slashes, reads `010.1` as the host 8.0.0.1, and takes whatever stands before a colon for a scheme.
#[cfg(feature = "url")]
fn is_url_as_written(text: &str, url: &url::Url) -> bool {
    let scheme = url.scheme();
    let rest = text.split_once(':').map_or("", |(_, rest)| rest);
    let loses_characters = text.contains(|c: char| c.is_control() || c == ' ');
    // `http://a\b` becomes `http://a/b`.
    let path = rest.split(['?', '#']).next().unwrap_or_default();
    let has_backslash = url.is_special() && path.contains('\\');
    // `file:a`, `http:a` and `http:///a` all gain or lose slashes.
    let has_wrong_slashes = match scheme {
        "file" => !rest.starts_with('/'),
        _ => {
            url.is_special()
                && rest
                    .strip_prefix("//")
                    .is_none_or(|host| host.starts_with('/'))
        }
    };
    let has_other_host = matches!(url.host(), Some(url::Host::Ipv4(address)) if !text.contains(&address.to_string()));
    let is_altered = loses_characters || has_backslash || has_wrong_slashes || has_other_host;

    // A drive as in `C:\x`, or a host as in `localhost:8080/a` and `example.com:owner/repo`.
    let is_port = rest
        .split(['/', '?', '#'])
        .next()
        .is_some_and(|port| port.parse::<u16>().is_ok() && !port.starts_with('+'));
    let is_no_scheme = scheme.len() == 1
        || (is_port && !matches!(scheme, "tel" | "sms" | "fax"))
        || (scheme.contains('.') && !rest.starts_with('/'));
    !is_altered && !is_no_scheme
}
