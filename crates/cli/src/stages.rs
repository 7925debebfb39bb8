//! The devices of a run that draws on several threads.

use std::sync::{Arc, Mutex, PoisonError};

use shaderport_runner::stage::Stage;
use shaderport_runner::{Error, wgpu};

/// Each takes some tens of megabytes, and threads of its own.
const MOST_DEVICES: usize = 8;

/// Threads share a GPU's device. A software driver compiles shaders within a device's queue, one at a time, and that
/// is most of its work, so there each thread gets its own.
#[derive(Default)]
pub struct Stages(Mutex<Vec<Arc<Stage>>>);

impl Stages {
    /// A stage, which counts as busy while it is held. The first call opens a device.
    pub fn borrow(&self) -> Result<Arc<Stage>, Error> {
        let mut open = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let will_do = |stage: &&Arc<Stage>| {
            Arc::strong_count(stage) == 1
                || open.len() == MOST_DEVICES
                || stage.device().adapter_info().device_type != wgpu::DeviceType::Cpu
        };
        let least_busy = open.iter().min_by_key(|stage| Arc::strong_count(stage));
        if let Some(stage) = least_busy.filter(will_do) {
            return Ok(stage.clone());
        }
        match Stage::new() {
            Ok(stage) => Ok(open.push_mut(Arc::new(stage)).clone()),
            // A further device only saves time.
            Err(error) => least_busy.cloned().ok_or(error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_busy_software_device_is_joined_by_another() {
        let stages = Stages::default();
        drop(stages.borrow().unwrap());
        let held: Vec<_> = (0..MOST_DEVICES + 2).map(|_| stages.borrow().unwrap()).collect();
        let is_software = held[0].device().adapter_info().device_type == wgpu::DeviceType::Cpu;
        assert_eq!(stages.0.lock().unwrap().len(), if is_software { MOST_DEVICES } else { 1 });
    }
}
