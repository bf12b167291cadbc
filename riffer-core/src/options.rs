//! What the caller can choose about one reading, and which level allows which recovery.

use crate::parsed::RecoveryKind;
use crate::support::setting::setting_names;

/// How much of a wrong shape is put right instead of reported.
///
/// `#[riffer(recover = "...")]` on a type or field overrides the level in [`Options`].
/// `Display`, `FromStr` and serde use the same names: `nothing`, `arrays` and `lossless`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Recover {
    /// Only what a field's own attribute asks for.
    Nothing,
    /// An array written as a JSON string, and blank text or `null` as the whole arguments.
    #[default]
    Arrays,
    /// Also every other mistake that has exactly one reading: objects and scalars in strings, Python's lists and
    /// dicts, names in the wrong case, wrappers, raw line breaks and backslashes, and trailing commas.
    Lossless,
}

setting_names!(Recover { Nothing = "nothing", Arrays = "arrays", Lossless = "lossless", });

/// Which value to read from a reply that holds several different ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pick {
    /// None of them: the reply is `ambiguous`.
    #[default]
    Only,
    /// The first.
    First,
    /// The last.
    Last,
}

/// What becomes of a key that is no field, where no attribute or `additionalProperties` says.
///
/// `Display`, `FromStr` and serde use the names `skip` and `refuse`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UnknownKeys {
    /// It is skipped as serde would, and listed in [`Parsed::ignored`](crate::Parsed::ignored). A run-time schema
    /// passes it on instead.
    Skip,
    /// It is an error, unless its value is `null` or it is `_meta` at the root. Those are skipped and listed.
    #[default]
    Refuse,
}

setting_names!(UnknownKeys { Skip = "skip", Refuse = "refuse", });

/// The recovery level and the limits of a reading.
///
/// ```
/// use riffer_runtime::{Options, Recover, ToolParams};
///
/// let options = Options::new().recover(Recover::Lossless).max_bytes(1024);
/// assert_eq!(u8::from_input(r#""5""#, &options)?.value, 5);
/// # Ok::<(), riffer_runtime::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(crate) recover: Recover,
    pub(crate) pick: Pick,
    pub(crate) unknown_keys: Option<UnknownKeys>,
    pub(crate) one_or_many: bool,
    pub(crate) empty_as_none: bool,
    pub(crate) verbatim: bool,
    pub(crate) rounds_integers: bool,
    pub(crate) max_bytes: usize,
    pub(crate) max_depth: usize,
    pub(crate) has_first_pass: bool,
}

impl Options {
    /// [`Recover::Arrays`], [`Pick::Only`], [`UnknownKeys::Refuse`], 64 MiB and 128 levels.
    pub const fn new() -> Self {
        Self {
            recover: Recover::Arrays,
            pick: Pick::Only,
            unknown_keys: None,
            one_or_many: false,
            empty_as_none: false,
            verbatim: false,
            rounds_integers: false,
            max_bytes: 64 << 20,
            max_depth: 128,
            has_first_pass: true,
        }
    }

    /// Sets the recovery level for every value that no `recover` attribute covers.
    pub const fn recover(mut self, recover: Recover) -> Self {
        self.recover = recover;
        self
    }

    /// Sets what becomes of a key that is no field. An attribute, a flattened map or `additionalProperties` wins over it.
    ///
    /// Without this call, such a key is refused in arguments. In a reply it is refused if a field of its object is
    /// absent, and otherwise skipped.
    ///
    /// ```
    /// use riffer_runtime::{Options, ToolParams, UnknownKeys};
    ///
    /// #[derive(Debug, ToolParams)]
    /// struct Delete {
    ///     path: String,
    /// }
    ///
    /// let input = r#"{"path": "logs", "older_than": 30}"#;
    /// let error = Delete::from_json(input).unwrap_err();
    /// assert_eq!(error.to_string(), r#"older_than: unknown field, expected one of "path""#);
    ///
    /// let parsed = Delete::from_input(input, &Options::new().unknown_keys(UnknownKeys::Skip)).unwrap();
    /// assert_eq!(parsed.ignored[0].to_string(), "older_than");
    /// ```
    pub const fn unknown_keys(mut self, policy: UnknownKeys) -> Self {
        self.unknown_keys = Some(policy);
        self
    }

    /// Takes a lone item for every field that is a list or a set, as `#[riffer(one_or_many)]` does for one.
    ///
    /// `"tags": "red"` is then read as `["red"]`. So is `"red, blue"`, as one item, which is why this is off by default.
    pub const fn one_or_many(mut self, on: bool) -> Self {
        self.one_or_many = on;
        self
    }

    /// Takes `""` as `None` for every `Option` field that refuses it. An `Option<String>` still reads `Some("")`.
    ///
    /// A property of a run-time schema becomes `null` if it allows that, and is otherwise left out if it is optional.
    pub const fn empty_as_none(mut self, on: bool) -> Self {
        self.empty_as_none = on;
        self
    }

    /// Takes every string as it is, as `#[riffer(verbatim)]` does for one field or type.
    ///
    /// Otherwise three kinds of string are refused: one with a backslash that was not doubled, one that has swallowed
    /// the next parameter, and a quoted array where both a string and that array are allowed.
    ///
    /// ```
    /// use riffer_runtime::{Options, ToolParams};
    ///
    /// assert!(String::from_json(r#""D:\temp""#).is_err());
    /// assert_eq!(String::from_input(r#""D:\temp""#, &Options::new().verbatim(true))?.value, "D:\temp");
    /// # Ok::<(), riffer_runtime::Error>(())
    /// ```
    pub const fn verbatim(mut self, on: bool) -> Self {
        self.verbatim = on;
        self
    }

    /// Sets which value is read from a reply that holds several.
    pub const fn pick(mut self, pick: Pick) -> Self {
        self.pick = pick;
        self
    }

    /// Sets the longest text that is read. It does not apply to a parsed value.
    pub const fn max_bytes(mut self, max_bytes: usize) -> Self {
        self.max_bytes = max_bytes;
        self
    }

    /// Sets how many arrays and objects may nest, counting on through decoded strings.
    ///
    /// A recursive type or a `Value` uses stack for each level. The default fits a 2 MiB thread in a
    /// debug build; a higher limit needs a stack to match.
    pub const fn max_depth(mut self, max_depth: usize) -> Self {
        self.max_depth = max_depth;
        self
    }

    /// The limit that [`max_bytes`](Self::max_bytes) set, for code that collects the text before it is read.
    pub const fn get_max_bytes(&self) -> usize {
        self.max_bytes
    }

    /// Gives the nearest float for an integer that a `Value` cannot hold. It is for the gateway, which sends the digits
    /// on as they came, and no part of the API.
    #[doc(hidden)]
    pub const fn __rounding_integers(mut self) -> Self {
        self.rounds_integers = true;
        self
    }

    /// Leaves everything to the full reader, so that tests can compare the two. It is no part of the API.
    #[doc(hidden)]
    pub const fn __without_first_pass(mut self) -> Self {
        self.has_first_pass = false;
        self
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Recover {
    /// The one table that every reader asks.
    #[inline]
    pub(crate) const fn allows(self, kind: RecoveryKind) -> bool {
        use RecoveryKind::*;
        let least = match kind {
            // A field's own attribute asks for these.
            OneOrMany | EmptyAsNone | NoneIf => Self::Nothing,
            StringifiedArray | EmptyArguments | NullAsAbsent => Self::Arrays,
            StringifiedObject | StringifiedScalar | KeyCase | VariantCase | Wrapper => {
                Self::Lossless
            }
            PythonLiteral | ToolName => Self::Lossless,
            RawControl | RawBackslash | TrailingComma => Self::Lossless,
        };
        self.rank() >= least.rank()
    }

    /// Whether text is scanned leniently. The recoveries of syntax come together.
    #[inline]
    pub(crate) const fn repairs_syntax(self) -> bool {
        self.allows(RecoveryKind::TrailingComma)
    }

    #[inline]
    const fn rank(self) -> u8 {
        match self {
            Self::Nothing => 0,
            Self::Arrays => 1,
            Self::Lossless => 2,
        }
    }
}
