//! The folder of one shader's snapshots.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use shaderport::{Origin, Report, SourceFile, printable};
use shaderport_project::{Disk, ShaderResult, has_extension, portable, relative, write_whole};
use similar::TextDiff;

use crate::failure::{Failure, Result};
use crate::flags::shown;

/// What follows a shader's name in the name of its snapshot folder.
pub const FOLDER_EXTENSION: &str = "snap";

/// The extensions of modules, in every language.
const MODULE_EXTENSIONS: &[&str] = &["wgsl", "metal", "vert", "frag", "spv"];

/// The snapshot of the status and the diagnostics.
pub const DIAGNOSTICS: &str = "diagnostics.txt";

/// After this long, a diff need not be the shortest one.
const DIFF_TIME: Duration = Duration::from_secs(1);

/// One shader's test.
pub struct Snapshots {
    pub folder: PathBuf,
    is_updating: bool,
    /// What is wrong, as text for the terminal.
    pub failures: Vec<String>,
    /// How many files `--update` wrote or removed.
    pub updated: usize,
}

impl Snapshots {
    pub fn new(folder: PathBuf, is_updating: bool) -> Self {
        Self { folder, is_updating, failures: Vec::new(), updated: 0 }
    }

    /// A stored snapshot, if there is one.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.folder.join(name);
        let is_file = |found: fs::Metadata| {
            found.is_file().then_some(()).ok_or_else(|| io::Error::other("it is not an ordinary file"))
        };
        match path.symlink_metadata().and_then(is_file).and_then(|()| fs::read(&path)) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Failure::fault(format!("cannot read `{}`: {error}", shown(&path)))),
        }
    }

    /// Stores `bytes` under `--update`, and else fails with what `explain` gives.
    pub fn mismatch(&mut self, name: &str, bytes: &[u8], explain: impl FnOnce() -> Result<String>) -> Result<()> {
        if self.is_updating {
            write_whole(&self.folder.join(name), bytes)?;
            self.updated += 1;
        } else {
            let failure = format!("{} {}", shown(&self.folder.join(name)), explain()?);
            self.failures.push(failure);
        }
        Ok(())
    }

    /// The names of the folder's files that are `ours`.
    pub fn list(&self, ours: impl Fn(&str) -> bool) -> BTreeSet<String> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).filter(|name| ours(name)).collect()
    }

    /// Deals with a snapshot that nothing gives any more.
    pub fn obsolete(&mut self, name: &str) -> Result<()> {
        let path = self.folder.join(name);
        if self.is_updating {
            fs::remove_file(&path)
                .map_err(|error| Failure::fault(format!("cannot remove `{}`: {error}", shown(&path))))?;
            self.updated += 1;
        } else {
            self.failures.push(format!("{} is no longer produced", shown(&path)));
        }
        Ok(())
    }

    /// Compares a shader's files and diagnostics.
    pub fn compare_text(&mut self, result: &ShaderResult, disk: &Disk) -> Result<()> {
        let diagnostics = diagnostics_text(result, disk);
        let files = result.files.iter().map(|file| (file.path.rsplit('/').next().unwrap_or_default(), &file.bytes[..]));
        let mut left_over = self.list(is_text);
        for (name, bytes) in [(DIAGNOSTICS, diagnostics.as_bytes())].into_iter().chain(files) {
            left_over.remove(name);
            self.compare(name, bytes)?;
        }
        left_over.iter().try_for_each(|name| self.obsolete(name))
    }

    fn compare(&mut self, name: &str, actual: &[u8]) -> Result<()> {
        let Some(stored) = self.read(name)? else { return self.mismatch(name, actual, || Ok("is missing".into())) };
        if stored == actual {
            return Ok(());
        }
        if has_extension(Path::new(name), &["spv"]) {
            return self.mismatch(name, actual, || Ok("differs".into()));
        }
        // Version control may have changed the line ends.
        let [old, new] = [&stored[..], actual].map(|bytes| SourceFile::decode(name, bytes, Origin::User));
        if old.text() == new.text() {
            return Ok(());
        }
        self.mismatch(name, actual, || {
            let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(old.text(), new.text());
            Ok(format!("differs:\n{}", diff.unified_diff().header("stored", "now")))
        })
    }
}

/// Whether a file in a snapshot folder is a text snapshot.
pub fn is_text(name: &str) -> bool {
    let is_module = name.starts_with(|c: char| c.is_ascii_digit()) && has_extension(Path::new(name), MODULE_EXTENSIONS);
    is_module || name == DIAGNOSTICS || name == shaderport_project::EFFECT_FILE
}

/// The status and the diagnostics, with no path that differs between machines.
fn diagnostics_text(result: &ShaderResult, disk: &Disk) -> String {
    let shader = disk.absolute(&result.path);
    let line = |Report { severity, code, message, location, .. }: &Report| {
        let path = location.file.path();
        let file = match location.file.origin() {
            Origin::User => portable(&relative(shader.parent().unwrap_or(&shader), &disk.absolute(path))),
            _ => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        };
        let line =
            format!("{file}:{}:{}: {}[{}]: {message}", location.line(), location.column(), severity.name(), code.name);
        printable(&line).into_owned() + "\n"
    };
    format!("{}\n{}", result.status.name(), result.diagnostics.iter().map(line).collect::<String>())
}
