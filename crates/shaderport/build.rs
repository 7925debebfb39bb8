//! Lists the files under `include/`, so that they ship inside the library.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo:rerun-if-changed=include");
    let mut names = Vec::new();
    list(Path::new("include"), "", &mut names)?;
    names.sort_by_key(|name| name.to_ascii_lowercase());
    let keys: Vec<String> = names.iter().map(|name| name.to_ascii_lowercase()).collect();
    let mut table = format!("const COUNT: usize = {};\nstatic KEYS: [&str; COUNT] = {keys:?};\n", keys.len());
    table += "static FILES: [(&str, &str); COUNT] = [\n";
    for name in names {
        writeln!(table, r#"({name:?}, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/include/", {name:?}))),"#)?;
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("library.rs"), table + "];\n")?)
}

fn list(folder: &Path, prefix: &str, names: &mut Vec<String>) -> std::io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
        if entry.file_type()?.is_dir() {
            list(&entry.path(), &format!("{name}/"), names)?;
        } else if name.ends_with(".cginc") || name.ends_with(".hlsl") {
            names.push(name);
        }
    }
    Ok(())
}
