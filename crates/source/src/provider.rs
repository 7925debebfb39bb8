//! The compiler's only way to files.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Origin, SourceFile};

/// Gives the compiler the files that a shader refers to.
pub trait FileProvider: Send + Sync {
    /// The file at `path`, whose letter case may differ from the real one.
    ///
    /// Return the same `Arc` for as long as a file is unchanged: the compiler reuses its work on it.
    /// [`io::ErrorKind::NotFound`] lets a search go on; any other error is shown to the user.
    fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>>;

    /// The folder that holds the package `name`, such as `com.unity.render-pipelines.core`, as `shader` sees it.
    fn package(&self, _name: &str, _shader: &Path) -> Option<PathBuf> {
        None
    }

    /// The folder that holds `Assets`, if `shader` is part of a project.
    fn project_root(&self, _shader: &Path) -> Option<PathBuf> {
        None
    }

    /// The file that declares the shader called `name`, for a `UsePass` or `Fallback` in `shader`.
    fn shader_named(&self, _name: &str, _shader: &Path) -> Option<PathBuf> {
        None
    }
}

/// Files held in memory.
#[derive(Debug, Default)]
pub struct MemoryFiles(FxHashMap<String, Arc<SourceFile>>);

impl MemoryFiles {
    /// Adds a file.
    pub fn with(mut self, path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        let file = SourceFile::new(path, text, Origin::User);
        self.0.insert(Self::key(file.path()), Arc::new(file));
        self
    }

    fn key(path: &Path) -> String {
        path.to_string_lossy().replace('\\', "/").to_lowercase()
    }
}

impl FileProvider for MemoryFiles {
    fn read(&self, path: &Path) -> io::Result<Arc<SourceFile>> {
        self.0.get(&Self::key(path)).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }
}
