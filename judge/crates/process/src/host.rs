//! What it takes to start programs on this machine.

use std::path::Path;

use anyhow::Result;

use super::{Cancel, Confinement, Launcher, Workspace, resources};

pub struct Host {
    pub workspace: Workspace,
    pub sandboxed: bool,
    pub cancel: Cancel,
    earlier_memory_kills: u64,
}

impl Host {
    /// `spare_folder` holds the workspace if programs may not run from the temporary folder.
    pub fn new(sandboxed: bool, cancel: Cancel, spare_folder: &Path) -> Result<Self> {
        Ok(Self {
            workspace: Workspace::create(spare_folder)?,
            sandboxed,
            cancel,
            earlier_memory_kills: resources::memory_kills(),
        })
    }

    /// Whether the kernel has had to kill a process since the judge started.
    pub fn ran_out_of_memory(&self) -> bool {
        resources::memory_kills() > self.earlier_memory_kills
    }

    pub fn launcher(&self, confinement: Confinement) -> Result<Launcher> {
        let confinement = if self.sandboxed { confinement } else { Confinement::None };
        Launcher::new(confinement, &self.workspace, &self.cancel)
    }
}
