//! What it takes to start programs on this machine.

use std::path::Path;

use anyhow::Result;

use super::{Cancel, Confinement, Launcher, Workspace};

pub struct Host {
    pub workspace: Workspace,
    pub sandboxed: bool,
    pub cancel: Cancel,
}

impl Host {
    /// `spare_folder` holds the workspace if programs may not run from the temporary folder.
    pub fn new(sandboxed: bool, cancel: Cancel, spare_folder: &Path) -> Result<Self> {
        Ok(Self { workspace: Workspace::create(spare_folder)?, sandboxed, cancel })
    }

    pub fn launcher(&self, confinement: Confinement) -> Result<Launcher> {
        let confinement = if self.sandboxed { confinement } else { Confinement::None };
        Launcher::new(confinement, &self.workspace, &self.cancel)
    }
}
