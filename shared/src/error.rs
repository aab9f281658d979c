//! What can go wrong in the engine.

/// A failure, worded for the person who will read it.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Error {
    #[error("the model is damaged: {0}")]
    DamagedModel(String),
    #[error("the model has format {found} and this release reads format {supported}: update Inkprint")]
    NewerModel { found: u32, supported: u32 },
    #[error("{0}")]
    BadRequest(String),
    #[error("{0}")]
    BadExport(String),
    #[error("the device failed: {0}")]
    Device(String),
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn damaged(part: &str, cause: impl std::fmt::Display) -> Self {
        Self::DamagedModel(format!("{part}: {cause}"))
    }
}
