//! Easy puzzles, and their text in the common forms.

use sudoku_batch::{Board, BoardFamily};

/// Puzzles of about 45 clues, each with the grid that it was cut from.
pub fn pairs(count: usize) -> Vec<(Board, Board)> {
    let family = BoardFamily::uniform(1);
    let grids: Vec<Board> = family.iter().take(count + 1).collect();
    // The next grid is as good as dice for choosing the clues.
    let puzzle = |grid: &Board, dice: &Board| {
        let cells = std::array::from_fn(|cell| if dice.cells()[cell] <= 5 { grid.cells()[cell] } else { 0 });
        Board::from_cells(cells).expect("digits and blanks")
    };
    grids.windows(2).map(|two| (puzzle(&two[0], &two[1]), two[0])).collect()
}

pub fn text(form: &str, pairs: &[(Board, Board)]) -> Vec<u8> {
    let grid = |board: &Board, between: &str| {
        let cells: Vec<String> = board.cells().iter().map(u8::to_string).collect();
        cells.chunks(9).map(|row| row.join(between) + "\n").collect::<String>()
    };
    let nested = |board: &Board, blank: &str| {
        format!("[[{}]]", grid(board, ", ").trim_end().replace('\n', "], [").replace('0', blank))
    };
    let record = |(index, (puzzle, solution)): (usize, &(Board, Board))| match form {
        "lines" => format!("{puzzle}\n"),
        "crlf" => format!("{puzzle}\r\n"),
        "pairs" => format!("{puzzle},{solution}\n"),
        "csv" => format!("{index},{puzzle},{solution},45,0.5\n"),
        "quoted" => format!("\"{puzzle}\",\"{solution}\"\n"),
        "grids" => grid(puzzle, " ") + "\n",
        "labelled" => format!("Grid {index}\n{}", grid(puzzle, "")),
        "jsonl" => format!("{{\"puzzle\":\"{puzzle}\",\"solution\":\"{solution}\"}}\n"),
        "arrays" => format!("{{\"puzzle\": {}, \"solution\": {}}}\n", nested(puzzle, "0"), nested(solution, "0")),
        "mixed arrays" => format!("{{\"puzzle\": {}}}\n", nested(puzzle, "\"0\"")),
        _ => panic!("no form is called {form}"),
    };
    pairs.iter().enumerate().map(record).collect::<String>().into_bytes()
}
