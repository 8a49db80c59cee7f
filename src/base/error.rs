//! The one error type.

/// Why a call failed. The message names the value, the rule it broke and the remedy.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument, or the content of a file, breaks a rule.
    #[error("{0}")]
    Invalid(String),
    /// The request is past one of the [`limits`](crate::limits).
    #[error("{0}")]
    Limit(String),
    /// The system refused an allocation of this many bytes.
    #[error("out of memory: {0} bytes could not be allocated; ask for less at a time")]
    OutOfMemory(usize),
    /// A file could not be read or written, or a thread could not be started.
    #[error("{0}")]
    Io(String),
    /// A function that the caller supplied reported a failure.
    #[error("{0}")]
    Callback(String),
}

impl Error {
    /// The same error, with what it is about put in front of its message.
    pub(crate) fn about(mut self, subject: std::fmt::Arguments) -> Self {
        if let Self::Invalid(message)
        | Self::Limit(message)
        | Self::Io(message)
        | Self::Callback(message) = &mut self
        {
            *message = format!("{subject}: {message}");
        }
        self
    }
}

/// The result of a call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An [`Error::Invalid`] with a formatted message.
macro_rules! invalid {
    ($($message:tt)+) => {
        $crate::Error::Invalid($crate::base::error::message(format_args!($($message)+)))
    };
}

/// Returns [`Error::Invalid`] unless the condition holds. A comparison with NaN does not hold.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(invalid!($($message)+));
        }
    };
}

/// Returns [`Error::Limit`] unless the condition holds.
macro_rules! ensure_limit {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::Error::Limit($crate::base::error::message(format_args!($($message)+))));
        }
    };
}

/// Keeps formatting out of the hot paths that check their input.
#[cold]
#[inline(never)]
pub(crate) fn message(arguments: std::fmt::Arguments) -> String {
    arguments.to_string()
}
