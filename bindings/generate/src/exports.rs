//! The header's structs and functions as a list of names, from which `tests/limits` and the fuzzer
//! call every function.

use std::fmt::Write;

use crate::Result;

pub fn generate(header: &str) -> Result<String> {
    let code = header.lines().filter(|line| !line.trim_start().starts_with(['/', '#']));
    let code = code.collect::<String>();
    let (mut structs, mut functions) = (String::new(), String::new());
    for declaration in code.split("typedef struct {").skip(1) {
        let (fields, rest) = declaration.split_once('}').ok_or("a struct has no end")?;
        let name = last_word(rest.split(';').next().unwrap_or(rest));
        writeln!(structs, "    {name}({})", last_words(fields, ';'))?;
    }
    for statement in code.split(';').filter(|statement| !statement.contains("typedef")) {
        if let Some((before, parameters)) = statement.split_once('(') {
            writeln!(functions, "    {}({})", last_word(before), last_words(parameters, ','))?;
        }
    }
    Ok(format!(
        "//! Generated from the header by `cargo run -p generate-bindings`; do not edit.\n\n\
         use super::*;\n\nstructs! {{\n{structs}}}\n\nfunctions! {{\n{functions}}}\n"
    ))
}

/// The name that a field, a parameter or the start of a function declares.
fn last_word(code: &str) -> &str {
    let before_length = code.split('[').next().unwrap_or(code);
    let mut words = before_length.rsplit(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.find(|word| !word.is_empty()).unwrap_or("void")
}

fn last_words(list: &str, separator: char) -> String {
    let names = list.split(separator).map(last_word).filter(|name| *name != "void");
    names.collect::<Vec<_>>().join(" ")
}
