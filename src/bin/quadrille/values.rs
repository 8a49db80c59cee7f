//! Values that several commands take.

use std::fmt::Display;
use std::str::FromStr;

/// Two numbers with a comma between them. Set `allow_hyphen_values` where they may be negative.
pub fn pair<T: FromStr<Err: Display>>(text: &str) -> Result<[T; 2], String> {
    let (first, second) =
        text.split_once(',').ok_or("give two numbers with a comma between them, such as 3,2")?;
    let number = |text: &str| text.trim().parse().map_err(|error| format!("'{text}': {error}"));
    Ok([number(first)?, number(second)?])
}
