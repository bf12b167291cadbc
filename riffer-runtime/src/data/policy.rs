//! Which level allows which recovery.

use super::{Recover, RecoveryKind};

impl Recover {
    /// The one table that every reader asks.
    #[inline]
    pub(crate) const fn allows(self, kind: RecoveryKind) -> bool {
        use RecoveryKind::*;
        let least = match kind {
            // A field's own attribute asks for these.
            OneOrMany | EmptyAsNone | NoneIf => Self::Nothing,
            StringifiedArray | EmptyArguments | NullAsAbsent => Self::Arrays,
            StringifiedObject | StringifiedScalar | KeyCase | VariantCase | Wrapper => Self::Lossless,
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
