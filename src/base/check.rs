//! Checks of input that many functions share. Each takes the name that the user knows the value by.

use crate::{Result, limits};

/// Refuses NaN and infinities.
#[inline]
pub fn finite(name: &str, value: impl Into<f64>) -> Result<()> {
    let value = value.into();
    ensure!(value.is_finite(), "{name} is {value}; it must be a finite number");
    Ok(())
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
    ensure!((index as usize) < count, "{name} {index} is out of range; it must be below {count}");
    Ok(())
}

/// Refuses a slice that does not hold one item for each of `expected` things.
#[inline]
pub fn one_each(name: &str, len: usize, thing: &str, expected: usize) -> Result<()> {
    ensure!(len == expected, "{name} has {len} items; it needs {expected}, one for each {thing}");
    Ok(())
}

/// Refuses a count past `limit`. Compute the count in `u128` or with saturating arithmetic.
#[inline]
pub fn count(things: &str, count: impl TryInto<u128>, limit: usize) -> Result<usize> {
    let count = count.try_into().unwrap_or(u128::MAX);
    ensure_limit!(
        count <= limit as u128,
        "{count} {things} are past the limit of {limit}; ask for fewer"
    );
    Ok(count as usize)
}
