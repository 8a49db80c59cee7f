//! Checks of input that many functions share. Each takes the name that the user knows the value by.
//!
//! An inlined check builds its message in a function of its own, which keeps the library small.

use crate::{Error, Result, limits};

/// Refuses NaN and infinities.
#[inline]
pub fn finite(name: &str, value: impl Into<f64>) -> Result<()> {
    #[cold]
    #[inline(never)]
    fn refusal(name: &str, value: f64) -> String {
        format!("{name} is {value}; it must be a finite number")
    }
    let value = value.into();
    if value.is_finite() { Ok(()) } else { Err(Error::Invalid(refusal(name, value))) }
}

/// Refuses a size that is not positive, or whose square `f32` could not hold.
pub fn length(name: &str, value: f32) -> Result<()> {
    let (min, max) = (limits::MIN_LENGTH, limits::MAX_LENGTH);
    ensure!(
        (min..=max).contains(&value),
        "{name} is {value:?}; it must be from {min:e} to {max:e}"
    );
    Ok(())
}

/// Refuses a value outside 0 to 1.
pub fn share(name: &str, value: f32) -> Result<()> {
    ensure!((0.0..=1.0).contains(&value), "{name} is {value:?}; it must be from 0 to 1");
    Ok(())
}

/// Refuses an index that is not below `count`.
#[inline]
pub fn index(name: &str, index: u32, count: usize) -> Result<()> {
    #[cold]
    #[inline(never)]
    fn refusal(name: &str, index: u32, count: usize) -> String {
        format!("{name} {index} is out of range; it must be below {count}")
    }
    if (index as usize) < count { Ok(()) } else { Err(Error::Invalid(refusal(name, index, count))) }
}

/// Refuses a slice that does not hold one item for each of `expected` things.
#[inline]
pub fn one_each(name: &str, len: usize, thing: &str, expected: usize) -> Result<()> {
    #[cold]
    #[inline(never)]
    fn refusal(name: &str, len: usize, thing: &str, expected: usize) -> String {
        format!("{name} has {len} items; it needs {expected}, one for each {thing}")
    }
    if len == expected { Ok(()) } else { Err(Error::Invalid(refusal(name, len, thing, expected))) }
}

/// Refuses a count past `limit`. Compute the count in `u128` or with saturating arithmetic.
#[inline]
pub fn count(things: &str, count: impl TryInto<u128>, limit: usize) -> Result<usize> {
    #[cold]
    #[inline(never)]
    fn refusal(things: &str, count: u128, limit: usize) -> String {
        format!("{count} {things} are past the limit of {limit}; ask for fewer")
    }
    let count = count.try_into().unwrap_or(u128::MAX);
    if count <= limit as u128 {
        Ok(count as usize)
    } else {
        Err(Error::Limit(refusal(things, count, limit)))
    }
}
