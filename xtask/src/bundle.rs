//! One archive, in parts, of all that a GPU machine needs to train.

use std::env::consts::EXE_SUFFIX;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use flate2::{Compression, write::GzEncoder};
use xshell::{Shell, cmd};

use crate::tools;

const PART_BYTES: u64 = 30 << 20;

#[derive(clap::Args)]
pub struct Options {
    /// The recipes to train there
    #[arg(required = true)]
    recipes: Vec<PathBuf>,
    /// The folder that the recipes' paths start from [default: each recipe's folder]
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Start from this exported model instead of the recipes' bases
    #[arg(long, value_name = "MODEL")]
    from: Option<PathBuf>,
    /// What the trainer is built for
    #[arg(long, default_value = "cuda", value_parser = ["cuda", "wgpu", "cpu"])]
    device: String,
    /// The folder for the parts: it must be new or empty
    #[arg(long, value_name = "FOLDER", default_value = "bundle")]
    into: PathBuf,
}

pub fn run(shell: &Shell, Options { recipes, data, from, device, into }: Options) -> Result<()> {
    std::fs::create_dir_all(&into)?;
    ensure!(into.read_dir()?.next().is_none(), "{} is not empty: choose another with --into", into.display());
    let features = (device != "cpu").then(|| format!("--features={device}"));
    cmd!(shell, "cargo build --locked --release -p inkprint {features...}").run()?;
    let binary = tools::binary(shell)?;

    let staging = tempfile::tempdir_in(&into)?;
    let folder = staging.path().to_owned();
    let paths = [("--data", data), ("--from", from)].into_iter();
    let paths = paths.filter_map(|(option, path)| Some([option.into(), path?])).flatten().collect::<Vec<PathBuf>>();
    // The paths start from where the user is.
    let here = Shell::new()?;
    cmd!(here, "{binary} pack {recipes...} {paths...} --into {folder}").run()?;
    std::fs::copy(&binary, folder.join(format!("inkprint{EXE_SUFFIX}")))?;

    let parts = archive(&folder, &into, PART_BYTES)?;
    eprintln!("{} has {parts} parts. Unpack them with: cat inkprint.tar.gz.* | tar xz", into.display());
    Ok(())
}

/// Returns how many parts it wrote.
fn archive(folder: &Path, into: &Path, part_bytes: u64) -> Result<usize> {
    let mut archive = tar::Builder::new(GzEncoder::new(tempfile::tempfile_in(into)?, Compression::default()));
    archive.append_dir_all("inkprint", folder)?;
    let mut whole = archive.into_inner()?.finish()?;
    whole.rewind()?;
    let (mut whole, mut parts) = (BufReader::new(whole), 0);
    while !whole.fill_buf()?.is_empty() {
        parts += 1;
        let mut part = File::create(into.join(format!("inkprint.tar.gz.{parts:04}")))?;
        io::copy(&mut whole.by_ref().take(part_bytes), &mut part)?;
    }
    Ok(parts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_are_small_and_join_into_the_folder() {
        let [folder, into, back] = [(); 3].map(|()| tempfile::tempdir().unwrap());
        let contents: String = (0..5000u64).map(|number| (number * number * 7919).to_string()).collect();
        std::fs::write(folder.path().join("numbers"), &contents).unwrap();
        let count = archive(folder.path(), into.path(), 2000).unwrap();

        let parts = Shell::new().unwrap().read_dir(into.path()).unwrap();
        let parts: Vec<Vec<u8>> = parts.iter().map(|part| std::fs::read(part).unwrap()).collect();
        assert!(count > 10 && parts.len() == count && parts.iter().all(|part| part.len() <= 2000));
        tar::Archive::new(flate2::read::GzDecoder::new(parts.concat().as_slice())).unpack(back.path()).unwrap();
        assert_eq!(std::fs::read_to_string(back.path().join("inkprint/numbers")).unwrap(), contents);
    }
}
