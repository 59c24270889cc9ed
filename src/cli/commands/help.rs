//! Fits the help of the shared options to each command, so that it lists only what the command takes. The others are
//! still parsed, so that the command can say why not.

use crate::cli::options::formats;
use crate::formats::Format;
use clap::Arg;

/// Which boards a command deals with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Handles {
    Classic,
    /// Any side and rules that the input has.
    AnyInput,
    /// Any side and rules that it is asked to generate.
    AnyOutput,
}

/// For `mut_args`. The command doesn't write the formats that are `lacking`.
pub(super) fn fit_options(handles: Handles, lacking: &[Format]) -> impl FnMut(Arg) -> Arg {
    let written: Vec<Format> = Format::ALL.iter().copied().filter(|format| !lacking.contains(format)).collect();
    let endings = written.iter().map(|format| format!(".{format}"));
    let endings: Vec<String> = endings.filter(|ending| Format::from_path(format!("a{ending}")).is_some()).collect();
    move |option| match option.get_id().as_str() {
        "format" => option.value_parser(formats(&written)),
        "output" => option.help(format!(
            "Write here, not to standard output; {} choose the format, .gz and .zst compress",
            endings.join(", ")
        )),
        "per_page" | "paper" => option.hide(!written.contains(&Format::Pdf)),
        "size" | "rules" => {
            let default = match (handles == Handles::AnyOutput, option.get_id() == "size") {
                (true, true) => "9",
                (true, false) => "classic",
                (false, true) => "as the input shows",
                (false, false) => "as the input says, or else classic",
            };
            let help = format!("{} [default: {default}]", option.get_help().cloned().unwrap_or_default());
            option.help(help).hide(handles == Handles::Classic)
        }
        _ => option,
    }
}
