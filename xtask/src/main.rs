//! `cargo xtask`: the project's chores. Each installs what it lacks.

mod bench;
mod bundle;
mod checks;
mod dist;
mod tools;

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use xshell::Shell;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build the page, and serve it on this machine
    Serve {
        #[arg(long, default_value_t = 8080)]
        port: u16,
        #[command(flatten)]
        site: Site,
    },
    /// Build the page into dist/, ready for any static host
    Dist(Site),
    /// Pack the trainer, its starting weights and its data for a GPU machine without a network
    Bundle(bundle::Options),
    /// Time the page and the command line, beside transformers.js if it is given. `-- --help` lists the arguments
    Bench {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Run every check and every test
    Test,
}

#[derive(clap::Args)]
struct Site {
    /// A folder that `inkprint export` wrote [default: the shipped model]
    #[arg(long, value_name = "FOLDER")]
    model: Option<PathBuf>,
}

fn main() -> Result<()> {
    let task = Task::parse();
    let shell = Shell::new()?;
    let own_folder = shell.var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?;
    shell.change_dir(Path::new(&own_folder).parent().context("xtask is not in a workspace")?);
    match task {
        Task::Serve { port, site } => {
            let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
                .with_context(|| format!("cannot listen on port {port}: choose another with --port"))?;
            let folder = dist::build(&shell, site.model.as_deref())?;
            eprintln!("Inkprint is at http://{}/ (Ctrl-C stops it)", listener.local_addr()?);
            xtask::serve(listener, xtask::with_headers(xtask::files(&folder)))
        }
        Task::Dist(site) => {
            dist::build(&shell, site.model.as_deref()).map(|folder| eprintln!("The page is in {}", folder.display()))
        }
        Task::Bundle(options) => bundle::run(&shell, options),
        Task::Bench { arguments } => bench::run(&shell, &arguments),
        Task::Test => checks::run(&shell),
    }
}
