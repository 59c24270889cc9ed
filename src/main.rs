//! The `sudoku` command.

fn main() -> std::process::ExitCode {
    sudoku_batch::run_command_line()
}
