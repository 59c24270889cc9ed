//! Fits the help of the shared options to each command, so that it lists only what the command takes. The others are
//! still parsed, so that the command can say why not.

use crate::cli::options::formats;
use crate::formats::Format::{self, Grid, Npy, Pdf, Pretty};
use clap::Command;

pub(super) fn fit_options(command: Command) -> Command {
    // The formats that the command doesn't write, and whether it takes other boards than classic 9×9.
    let (lacking, takes_rules): (&[Format], bool) = match command.get_name() {
        "puzzles" | "convert" | "filter" | "dedup" | "split" | "augment" | "minimize" => (&[], true),
        "canon" | "neighbors" | "evolve" => (&[], false),
        "solve" | "boards" => (&[Pdf], true),
        "count" => (&[Grid, Pretty, Pdf], true),
        "verify" => (&[Grid, Pretty, Npy, Pdf], true),
        "rate" => (&[Grid, Pretty, Npy, Pdf], false),
        "explain" => (&[Grid, Npy, Pdf], false),
        _ => return command.mut_subcommands(fit_options),
    };
    let is_generator = matches!(command.get_name(), "puzzles" | "boards");
    let written: Vec<Format> = Format::ALL.iter().copied().filter(|format| !lacking.contains(format)).collect();
    let endings = written.iter().map(|format| format!(".{format}"));
    let endings: Vec<String> = endings.filter(|ending| Format::from_path(format!("a{ending}")).is_some()).collect();
    command.mut_args(|option| match option.get_id().as_str() {
        "format" => option.value_parser(formats(&written)),
        "output" => option.help(format!(
            "Write here, not to standard output; {} choose the format, .gz and .zst compress",
            endings.join(", ")
        )),
        "per_page" | "paper" => option.hide(lacking.contains(&Pdf)),
        "size" | "rules" => {
            let default = match (is_generator, option.get_id() == "size") {
                (true, true) => "9",
                (true, false) => "classic",
                (false, true) => "as the input shows",
                (false, false) => "as the input says, or else classic",
            };
            let help = format!("{} [default: {default}]", option.get_help().cloned().unwrap_or_default());
            option.help(help).hide(!takes_rules)
        }
        _ => option,
    })
}
