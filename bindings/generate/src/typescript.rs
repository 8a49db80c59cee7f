//! The TypeScript declarations of the WebAssembly exports, from what cbindgen parsed.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::path::Path;

use cbindgen::Bindings;
use cbindgen::ir::{Function, ItemContainer, Literal, Type};

use crate::Result;

const PREAMBLE: &str = "\
// Generated from src/ffi by `cargo run -p generate-bindings`; do not edit.
// include/quadrille.h says what each of these is.

import * as c from \"./types.js\";
";

pub fn generate(root: &Path) -> Result<String> {
    let config = cbindgen::Config::from_file(root.join("bindings/generate/cbindgen.toml"))?;
    let builder = cbindgen::Builder::new().with_config(config);
    let bindings = builder.with_src(root.join("src/ffi/mod.rs")).generate()?;
    let (types, mut text) = (Types::new(&bindings), format!("{PREAMBLE}\n"));
    for constant in &bindings.constants {
        let (Literal::Expr(value) | Literal::Path { name: value, .. }) = &constant.value else {
            return Err(format!("{} is not a plain number", constant.export_name).into());
        };
        writeln!(text, "export const {} = {value};", constant.export_name)?;
    }
    writeln!(text)?;
    for item in &bindings.items {
        if let ItemContainer::Struct(item) = item {
            let fields = item
                .fields
                .iter()
                .map(|field| format!("{}: {}", camel_case(&field.name), types.layout(&field.ty)));
            let (name, fields) = (&item.export_name, list(fields));
            writeln!(text, "export const {name} = /* @__PURE__ */ c.struct({{ {fields} }});")?;
        }
    }
    writeln!(text)?;
    for function in &bindings.functions {
        writeln!(text, "{}", types.declare(function))?;
    }
    Ok(text)
}

struct Types<'a> {
    aliases: HashMap<&'a str, &'a Type>,
    handles: HashSet<&'a str>,
}

impl<'a> Types<'a> {
    fn new(bindings: &'a Bindings) -> Self {
        let mut types = Self { aliases: HashMap::new(), handles: HashSet::new() };
        for item in &bindings.items {
            if let ItemContainer::Typedef(alias) = item {
                types.aliases.insert(&alias.export_name, &alias.aliased);
            } else if let ItemContainer::OpaqueItem(handle) = item {
                types.handles.insert(&handle.export_name);
            }
        }
        types
    }

    /// The value in types.ts that says how this type lies in memory.
    fn layout(&self, ty: &Type) -> String {
        match ty {
            Type::Ptr { is_const: true, .. } | Type::FuncPtr { .. } => "c.input".into(),
            Type::Ptr { .. } => "c.output".into(),
            Type::Primitive(number) => format!("c.{}", number.to_repr_rust()),
            Type::Array(item, count) => {
                format!("c.array({}, {})", self.layout(item), count.as_str())
            }
            Type::Path(path) => match (path.name(), self.aliases.get(path.name())) {
                ("qd_status", _) => "c.status".into(),
                (_, Some(aliased)) => self.layout(aliased),
                (name, None) => name.into(),
            },
        }
    }

    /// The TypeScript type of an argument.
    fn argument(&self, ty: &Type) -> String {
        match ty {
            Type::Ptr { ty, .. } => match &**ty {
                Type::Path(path) if self.handles.contains(path.name()) => {
                    format!("c.Owner<\"{}\"> | null", path.name())
                }
                _ => "c.Memory".into(),
            },
            // A function pointer: JavaScript has none to give.
            _ if self.layout(ty) == "c.input" => "null".into(),
            _ => self.plain(ty).into(),
        }
    }

    fn plain(&self, ty: &Type) -> &'static str {
        if matches!(&*self.layout(ty), "c.u64" | "c.i64") { "bigint" } else { "number" }
    }

    fn declare(&self, function: &Function) -> String {
        let named = |describe: fn(&Self, &Type) -> String| {
            list(function.args.iter().map(|argument| {
                let name = camel_case(argument.name.as_deref().unwrap_or_default());
                format!("{name}: {}", describe(self, &argument.ty))
            }))
        };
        let (name, arguments, layouts) =
            (function.path.name(), named(Self::argument), named(Self::layout));
        let (result, layout) = match self.layout(&function.ret) {
            layout if layout == "c.c_void" => ("void", "null".into()),
            layout if layout == "c.status" => ("void", layout),
            layout => (self.plain(&function.ret), layout),
        };
        format!(
            "export const {name} = /* @__PURE__ */ c.declare<({arguments}) => {result}>\
             (\"{name}\", {layout}, {{ {layouts} }});"
        )
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_').filter(|word| !word.is_empty());
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..])
}
