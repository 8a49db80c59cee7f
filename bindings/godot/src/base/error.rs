//! A failure as Godot has it: an error in the log, and an empty answer.

use std::cell::RefCell;

use godot::global::Error;
use godot::meta::error::{CallOutcome, ErrorToGodot};
use godot::prelude::*;

/// The message of a call that failed.
#[derive(Debug, Clone)]
pub struct Failure(pub String);

pub type Answer<T = ()> = Result<T, Failure>;

thread_local!(pub static LAST: RefCell<String> = const { RefCell::new(String::new()) });

/// A [`Failure`] with a formatted message.
macro_rules! failure {
    ($($message:tt)+) => { $crate::base::Failure(format!($($message)+)) };
}

/// Returns a [`Failure`] unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(failure!($($message)+));
        }
    };
}

impl From<quadrille::Error> for Failure {
    fn from(error: quadrille::Error) -> Self {
        Self(error.to_string())
    }
}

#[cold]
pub fn report(Failure(message): Failure) {
    godot_error!("quadrille: {message}");
    LAST.set(message);
}

/// What a call gives when it fails.
pub trait Empty {
    fn empty() -> Self;
}

macro_rules! empty_by_default {
    ($($type:ty),+) => {$(
        impl Empty for $type {
            fn empty() -> Self {
                Self::default()
            }
        }
    )+};
}

empty_by_default!((), bool, f32, f64, Color, GString, Variant, VarDictionary);
empty_by_default!(Vector2, Vector2i, Vector3, Array<Vector2i>, Array<PackedInt64Array>);
empty_by_default!(PackedByteArray, PackedInt32Array, PackedInt64Array, PackedFloat32Array);
empty_by_default!(PackedVector2Array, PackedVector3Array, PackedColorArray, PackedStringArray);

impl Empty for i64 {
    fn empty() -> Self {
        -1
    }
}

impl Empty for Error {
    fn empty() -> Self {
        Self::FAILED
    }
}

impl<T> Empty for Option<T> {
    fn empty() -> Self {
        None
    }
}

impl<T: Empty + ToGodot> ErrorToGodot<T> for Failure {
    type Mapped = T;

    fn result_to_godot(result: Answer<T>) -> CallOutcome<T> {
        CallOutcome::Return(result.unwrap_or_else(|failure| {
            report(failure);
            T::empty()
        }))
    }
}
