//! The pages' modules as one script. A bundler would make `cargo site` need more than Rust, and
//! the pages use only the plainest imports and exports; any other is refused.

use anyhow::{Context, Result};

use crate::sources::{Files, take};

const DECLARATIONS: [&str; 4] = ["const ", "class ", "function ", "async function "];

/// Takes the module `entry` out of `files`, with all that it imports.
pub fn link(files: &mut Files, entry: &str) -> Result<String> {
    let mut script = "const modules = {};\n".to_owned();
    append(files, entry, &mut script)?;
    Ok(script)
}

/// Each module follows those that it imports, in a scope of its own.
fn append(files: &mut Files, name: &str, script: &mut String) -> Result<()> {
    let (source, mut body, mut exports) = (take(files, name)?, String::new(), Vec::new());
    for line in source.lines() {
        let unknown = || format!("{name}: cannot link `{line}`");
        if let Some(import) = line.strip_prefix("import ") {
            let (names, path) = imported(import).with_context(unknown)?;
            let path = resolve(name, path);
            let module = format!("modules[{path:?}]");
            if !script.contains(&format!("\n{module} = ")) {
                append(files, &path, script)?;
            }
            body += &format!("const {names} = {module};");
        } else if let Some(declaration) = line.strip_prefix("export ") {
            exports.push(declared(declaration).with_context(unknown)?);
            body += declaration;
        } else {
            body += line;
        }
        body += "\n";
    }
    let exports = exports.join(", ");
    *script += &format!("modules[{name:?}] = (() => {{\n{body}return {{ {exports} }};\n}})();\n");
    Ok(())
}

/// What an import binds, and the path of its module.
fn imported(import: &str) -> Option<(&str, &str)> {
    let (names, path) = import.strip_suffix("\";")?.split_once(" from \"")?;
    let listed = (names.starts_with('{') && !names.contains(" as ")).then_some(names);
    Some((listed.or(names.strip_prefix("* as "))?, path))
}

fn declared(declaration: &str) -> Option<&str> {
    let rest = DECLARATIONS.iter().find_map(|keyword| declaration.strip_prefix(keyword))?;
    rest.split([' ', '(']).next().filter(|name| name.starts_with(char::is_alphabetic))
}

fn resolve(importer: &str, path: &str) -> String {
    let mut parts = Vec::new();
    for part in importer.split('/').chain([".."]).chain(path.split('/')) {
        match part {
            "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

#[test]
fn each_module_comes_once_and_before_its_users() {
    let linked = |main: &str| {
        let view = "import * as all from \"../words.js\";\nexport function show() {}";
        let files = [("main.js", main), ("views/a.js", view), ("words.js", "export const A = 1;")];
        link(&mut files.map(|(name, text)| (name.into(), text.into())).into(), "main.js")
    };
    let main = "import { show } from \"./views/a.js\";\nimport { A } from \"./words.js\";";
    let script = linked(main).unwrap();
    let modules = script.lines().filter_map(|it| it.strip_prefix("modules[\"")?.split('"').next());
    assert_eq!(Vec::from_iter(modules), ["words.js", "views/a.js", "main.js"]);
    for refused in [
        "import { A as B } from \"./words.js\";",
        "import { A } from \"./missing.js\";",
        "import { A } from \"./main.js\";",
        "export let changing = 1;",
        "export const [a, b] = [1, 2];",
    ] {
        assert!(linked(refused).is_err(), "{refused}");
    }
}
