//! `sudoku completions` and `sudoku man`, both drawn from the same definitions as `--help`.

use crate::cli::outputs::Page;
use crate::cli::verdict::Verdict;
use crate::formats::Error;
use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use std::io;

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku completions bash > ~/.local/share/bash-completion/completions/sudoku
  sudoku completions fish > ~/.config/fish/completions/sudoku.fish")]
pub(super) struct CompletionsArgs {
    /// The shell that will read the script
    shell: Shell,
}

impl CompletionsArgs {
    pub(super) fn run(self, mut command: Command) -> Result<Verdict, Error> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "sudoku", &mut script);
        print(&script)
    }
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  sudoku man | man -l -
  sudoku man > ~/.local/share/man/man1/sudoku.1")]
pub(super) struct ManArgs {}

impl ManArgs {
    /// One page, with a section for each command.
    pub(super) fn run(self, command: Command) -> Result<Verdict, Error> {
        let mut command = command.disable_help_subcommand(true);
        command.build();
        let mut page = Vec::new();
        let man = Man::new(command.clone());
        man.render_title(&mut page)
            .and_then(|()| man.render_name_section(&mut page))
            .and_then(|()| describe(&command, &mut page))
            .map_err(|error| Error::from(error).in_file("the man page"))?;
        print(&page)
    }
}

fn describe(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let (man, mut sections) = (Man::new(command.clone()), Vec::new());
    man.render_synopsis_section(&mut sections)?;
    man.render_description_section(&mut sections)?;
    man.render_options_section(&mut sections)?;
    if let Some(examples) = command.get_after_help() {
        let mut roff = Roff::new();
        roff.control("PP", []).control("nf", []).text([roman(examples.to_string())]).control("fi", []);
        roff.to_writer(&mut sections)?;
    }
    let mut text = String::from_utf8_lossy(&sections).into_owned();
    if let Some(name) = command.get_bin_name().filter(|name| name.contains(' ')) {
        text = format!(".SH \"{}\"\n{}", name.to_uppercase(), text.replace("\n.SH ", "\n.SS "));
    }
    page.extend_from_slice(text.as_bytes());
    command.get_subcommands().filter(|command| !command.is_hide_set()).try_for_each(|command| describe(command, page))
}

fn print(text: &[u8]) -> Result<Verdict, Error> {
    Page::open(None, &[])?.write(text).map(|()| Verdict::Done)
}
