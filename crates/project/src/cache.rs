//! A map that works out each value once, however many threads ask.

use std::ffi::OsString;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

/// Locks a mutex whose value is whole at every moment, so that a panic elsewhere does not matter.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Facts about paths. The keys are compared as bytes, which is much faster than part by part.
pub(crate) struct Cache<V>(Mutex<FxHashMap<OsString, Arc<OnceLock<V>>>>);

impl<V> Default for Cache<V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<V: Clone> Cache<V> {
    /// The value for `path`. While `make` runs, only threads that want the same path wait.
    pub(crate) fn get(&self, path: &Path, make: impl FnOnce() -> V) -> V {
        let mut map = lock(&self.0);
        let slot = match map.get(path.as_os_str()) {
            Some(slot) => slot.clone(),
            None => map.entry(path.into()).or_default().clone(),
        };
        drop(map);
        slot.get_or_init(make).clone()
    }
}
