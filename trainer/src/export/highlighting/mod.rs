//! Calibrates lone sentences and highlighting, on documents spliced from held-out authors' texts.

mod found;
mod joint;
mod sampled;

use anyhow::Result;
use inkprint_engine::judge::Calibration;
use inkprint_engine::profile::Profiler;
use inkprint_engine::seams::Seams;

use super::panel::Panel;
use crate::recipe::Recipe;
use joint::Splicer;

/// The second panels have fewer authors, and more texts by each.
pub fn fit(
    panels: [&[Panel]; 2],
    profiler: &Profiler,
    seams: &Seams,
    calibration: &mut Calibration,
    recipe: &Recipe,
) -> Result<()> {
    let splicer = Splicer { seams, profiler };
    sampled::fit(panels, &splicer, calibration, recipe)?;
    found::fit(panels[0], &splicer, &mut calibration.highlighter, recipe)
}
