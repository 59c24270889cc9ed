//! The source of a job that reads: its inputs, one after another.

use super::location::Location;
use crate::formats::{
    BoardType, Chunk, Error, ErrorKind, Format, Heading, Input, InputOptions, Layout, Origin, Part, Records, Survey,
};
use crate::pipeline::{Source, lock};
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

/// An input up to this size is looked through before the run, where that changes what is shown.
const SMALL: u64 = 64 << 10;

/// The records in this much text settle the columns, where its fields are kept in another form.
const SURVEYED: u64 = 256 << 10;

/// Deals out inputs, in units of one byte of text. Only one is open at a time.
pub(crate) struct Files {
    options: InputOptions,
    first: Location,
    input: Box<dyn Input>,
    /// The first input's, which the later ones must fit.
    boards: BoardType,
    name: Arc<str>,
    /// How much of `input` the chunks so far account for; `None` before its first.
    consumed: Option<u64>,
    /// The inputs still to open, each with its size if it has one.
    later: VecDeque<(Location, Option<u64>)>,
    later_bytes: u64,
    total: Option<u64>,
    /// Where the inputs' fields are kept: those that every later input must have too.
    kept: Option<Heading>,
    would_drop_solutions: bool,
    /// Chunks that were cut for a look ahead.
    peeked: VecDeque<FileChunk>,
}

/// A chunk, and what messages and progress need to know of its input.
pub(crate) struct FileChunk {
    pub(super) chunk: Box<dyn Chunk>,
    pub(super) name: Arc<str>,
    /// Whether it is its input's first.
    pub(super) is_first: bool,
    pub(super) is_part: bool,
    pub(super) progress: u64,
}

impl Files {
    /// Opens the first of `locations`, and sees that the others exist. If `is_kept`, inputs whose fields differ are an
    /// error. It waits for the first record.
    pub(crate) fn open(locations: &[Location], options: InputOptions, is_kept: bool) -> Result<Self, Error> {
        // An empty file says nothing of the boards' side and rules, so the next one comes first.
        let is_empty = |location: &&Location| location.size().is_ok_and(|size| size == Some(0));
        let empty = locations.iter().take(locations.len().saturating_sub(1)).take_while(is_empty).count();
        let (first, later) = locations[empty..].split_first().expect("standard input stands in for no file");
        if options.part.is_some() && !later.is_empty() {
            let cause =
                "--part takes one file, and so does --shards: join these with `sudoku convert FILE... -o puzzles.txt`";
            return Err(Error::new(ErrorKind::Request, cause));
        }
        let sized = |location: &Location| Ok((location.clone(), location.size()?));
        let later = later.iter().map(sized).collect::<Result<VecDeque<_>, Error>>()?;
        let options = InputOptions { fields: options.fields || is_kept, ..options };
        Self::starting_with(first.open(&options)?, (first, later), options, is_kept)
    }

    fn starting_with(
        input: Box<dyn Input>,
        (first, later): (&Location, VecDeque<(Location, Option<u64>)>),
        options: InputOptions,
        is_kept: bool,
    ) -> Result<Self, Error> {
        let own = match first {
            Location::Argument(_) => first.size()?,
            _ => input.progress().remaining.map(|remaining| remaining + input.progress().consumed),
        };
        Ok(Self {
            options,
            first: first.clone(),
            name: input.name().into(),
            consumed: None,
            later_bytes: later.iter().filter_map(|(_, size)| *size).sum(),
            total: later.iter().map(|(_, size)| *size).chain([own]).sum(),
            later,
            kept: is_kept.then(|| input.heading()),
            would_drop_solutions: false,
            peeked: VecDeque::new(),
            boards: input.description().boards,
            input,
        })
    }

    /// A way to open other parts of the same input.
    pub(crate) fn other_parts(&self) -> impl Fn(Part) -> Result<Self, Error> + Sync + use<> {
        let (first, options, is_kept) = (self.first.clone(), self.options.clone(), self.kept.is_some());
        let table = self.input.as_parquet().map(|table| Mutex::new(table.part(Part::new(0, 1))));
        move |part| {
            let options = InputOptions { part: Some(part), ..options.clone() };
            let input = match &table {
                Some(table) => Box::new(lock(table).part(part)),
                None => first.open(&options)?,
            };
            Self::starting_with(input, (&first, VecDeque::new()), options, is_kept)
        }
    }

    /// The input that is open: at the start, the first.
    pub(crate) fn input(&self) -> &dyn Input {
        &*self.input
    }

    /// What the boards of all the inputs are.
    pub(crate) fn boards(&self) -> &BoardType {
        &self.boards
    }

    /// What the progress of all the chunks will add up to, where that is known.
    pub(crate) fn total(&self) -> Option<u64> {
        self.total
    }

    /// Whether the output needs a field for solutions, because some input has them. A pipe that is not the first can't
    /// be asked: if it has the only ones, the run fails when it gets there.
    pub(crate) fn settle_solution_field(&mut self) -> bool {
        let has_solutions = |location: &Location| location.open(&self.options).is_ok_and(|input| input.has_solutions());
        let is_needed = self.input.has_solutions()
            || self.later.iter().any(|(location, size)| size.is_some() && has_solutions(location));
        self.would_drop_solutions = !is_needed;
        is_needed
    }

    /// Whether the inputs are known to be small, and are read whole.
    pub(crate) fn are_small(&self) -> bool {
        self.total.is_some_and(|total| total <= SMALL) && self.options.part.is_none()
    }

    /// Whether there is one input, which holds one record. A pipe is never waited for to find out.
    pub(crate) fn is_one_record(&mut self) -> Result<bool, Error> {
        let (mut records, mut count, mut bytes) = (Records::default(), 0, 0);
        while self.are_small() && self.later.is_empty() && count < 2 && bytes <= SMALL {
            let Some(chunk) = self.cut(4 << 10, &|| false)? else { return Ok(count == 1) };
            chunk.chunk.parse(&mut records)?;
            (count, bytes) = (count + records.len(), bytes + Self::size_of(&chunk));
            self.peeked.push_back(chunk);
        }
        Ok(false)
    }

    /// Has `check` look at the first records, so that it can refuse before anything is written.
    pub(crate) fn check_first(&mut self, check: fn(&dyn Chunk, &Records) -> Result<(), Error>) -> Result<(), Error> {
        if self.peeked.is_empty() {
            let first = self.cut_open_input(SMALL, &|| true)?;
            self.peeked.extend(first);
        }
        let (Some(first), mut records) = (self.peeked.front(), Records::default()) else { return Ok(()) };
        first.chunk.parse(&mut records)?;
        check(&*first.chunk, &records).map_err(|error| error.in_file(&first.name))
    }

    /// Settles the columns that `layout` keeps of the inputs, where it can't keep their lines as they are. A layout that
    /// keeps nothing else gets their other columns. Every part learns the same.
    pub(crate) fn keep_columns(&mut self, layout: &mut Layout) -> Result<(), Error> {
        if layout.format() == Format::Line && self.input.as_parquet().is_some() {
            layout.style.format = Format::Csv;
        }
        let Some(mut survey) = Survey::new(layout, &*self.input) else { return Ok(()) };
        let options = InputOptions { part: None, ..self.options.clone() };
        let whole = |location: &Location| Self::open(std::slice::from_ref(location), options.clone(), false);
        if self.options.part.is_some() { whole(&self.first)?.show(&mut survey) } else { self.show(&mut survey) }?;
        for (location, size) in &self.later {
            if size.is_some() { whole(location)?.show(&mut survey)? } else { survey.add_pipe() }
        }
        layout.kept = survey.finish().map(Arc::new);
        Ok(())
    }

    /// Shows the first records of the open input to a survey.
    fn show(&mut self, survey: &mut Survey) -> Result<(), Error> {
        let (mut records, mut chunks, mut bytes) = (Records::default(), 0, 0);
        while bytes < SURVEYED {
            if chunks == self.peeked.len() {
                let Some(chunk) = self.cut_open_input(SURVEYED / 4, &|| false)? else { break };
                self.peeked.push_back(chunk);
            }
            let chunk = &*self.peeked[chunks].chunk;
            chunk.parse(&mut records)?;
            survey.add(Origin { chunk, records: &records });
            (chunks, bytes) = (chunks + 1, bytes + chunk.len() as u64);
        }
        survey.add_input(&*self.input);
        Ok(())
    }

    fn cut_open_input(&mut self, size: u64, hurry: &dyn Fn() -> bool) -> Result<Option<FileChunk>, Error> {
        let Some(chunk) = self.input.next_chunk(usize::try_from(size).unwrap_or(usize::MAX), hurry)? else {
            return Ok(None);
        };
        let consumed = self.input.progress().consumed;
        let before = self.consumed.replace(consumed);
        Ok(Some(FileChunk {
            chunk,
            name: Arc::clone(&self.name),
            is_first: before.is_none(),
            is_part: self.options.part.is_some(),
            progress: consumed.saturating_sub(before.unwrap_or(0)),
        }))
    }

    fn cut(&mut self, size: u64, hurry: &dyn Fn() -> bool) -> Result<Option<FileChunk>, Error> {
        loop {
            if let Some(chunk) = self.cut_open_input(size, hurry)? {
                return Ok(Some(chunk));
            }
            let Some((location, size)) = self.later.pop_front() else { return Ok(None) };
            self.later_bytes -= size.unwrap_or(0);
            self.open_next(&location)?;
        }
    }

    /// One output holds boards of one side, and has a field for rules from its start or not at all.
    fn refuse_other_boards(&mut self) -> Result<(), Error> {
        let (first, own) = (&self.boards, self.input.description().boards);
        let is_alike = (own.side(), own.has_marks) == (first.side(), first.has_marks);
        let is_spelt_alike =
            own.symbols == first.symbols && (own.has_rules_field == first.has_rules_field || !own.has_rules());
        let cause = if !is_alike || (own.has_rules() && !first.has_rules()) {
            format!("these are {own}, but the first input has {first}: run each on its own")
        } else if self.kept.is_some() && !is_spelt_alike {
            "it writes its symbols or rules in another way than the first input: join the files with `sudoku convert`"
                .into()
        } else {
            return Ok(());
        };
        // An input without records fits any other.
        let mut records = Records::default();
        while let Some(chunk) = self.input.next_chunk(SMALL as usize, &|| false)? {
            chunk.parse(&mut records)?;
            if records.len() > 0 {
                return Err(Error::new(ErrorKind::Request, cause).in_file(&self.name));
            }
        }
        Ok(())
    }

    fn open_next(&mut self, location: &Location) -> Result<(), Error> {
        self.input = location.open(&self.options)?;
        (self.name, self.consumed) = (self.input.name().into(), None);
        self.refuse_other_boards()?;
        if self.would_drop_solutions && self.input.has_solutions() {
            let name = &self.name;
            let cause = format_args!(
                "{name} has solutions, but the output began without a field for them: give it as the first input"
            );
            return Err(Error::new(ErrorKind::Request, cause));
        }
        self.kept
            .as_mut()
            .map_or(Ok(()), |heading| self.input.follow(heading))
            .map_err(|error| error.in_file(&self.name))
    }
}

impl Source<Error> for Files {
    type Chunk = FileChunk;

    fn next(&mut self, size: u64, hurry: &dyn Fn() -> bool) -> Result<Option<FileChunk>, Error> {
        self.peeked.pop_front().map_or_else(|| self.cut(size, hurry), |chunk| Ok(Some(chunk)))
    }

    fn size_of(chunk: &FileChunk) -> u64 {
        chunk.chunk.len() as u64
    }

    fn weight_of(chunk: &FileChunk) -> usize {
        chunk.chunk.len()
    }

    fn remaining(&self) -> Option<u64> {
        self.input.progress().remaining_text.map(|remaining| remaining + self.later_bytes)
    }

    fn is_instant(&self) -> bool {
        // The first input speaks for all, since several are as a rule shards of one kind.
        self.input.is_instant() && !self.may_wait()
    }

    fn may_wait(&self) -> bool {
        self.input.may_wait() || self.later.iter().any(|(_, size)| size.is_none())
    }
}
