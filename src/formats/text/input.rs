//! A text input: opening it, sharing it out among parts, and dealing its chunks.

use super::document::{Document, Entries};
use super::lines::{MAX_RECORD, line_at};
use super::own_lines::{Keep, OwnLines};
use super::plan::Plan;
use super::refusal::Refusal;
use super::source::ByteSource;
use super::supply::{BufferedText, Mapped, MappedText, Sequential};
use super::table::{last_place_outside_quotes, of_csv, record_at};
use super::vote::Outcome;
use super::wrappers::Unwrapped;
use crate::formats::error::{Error, ErrorKind};
use crate::formats::fields::Pick;
use crate::formats::input::{
    Chunk, Description, Heading, Input, InputOptions, Position, Progress, Visit, differing_columns,
};
use crate::formats::records::Records;
use crate::formats::style::Style;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::sync::Arc;
use std::time::Duration;

/// An open text whose plan is chosen.
pub(crate) struct TextInput {
    name: String,
    plan: Arc<Plan>,
    /// Whether its kept lines continue those of an earlier input.
    follows: bool,
    supply: Supply,
    source: ByteSource,
    wrappers: Vec<&'static str>,
    /// Where in the text this input's share starts.
    start: u64,
    /// The size of the file or its share, as stored.
    size: Option<u64>,
    is_share: bool,
    /// Whether the workers unpack it, so that it needs no thread of its own.
    workers_unpack: bool,
}

/// Where the chunks come from.
enum Supply {
    Mapped(Mapped),
    Sequential(Sequential),
    Document(Document),
}

impl TextInput {
    /// Reads until the plan is chosen.
    pub(crate) fn new(name: &str, unwrapped: Unwrapped, options: &InputOptions) -> Result<Self, Error> {
        let wrappers = unwrapped.wrapper_names();
        let Unwrapped { stream, source, file, workers_unpack, .. } = unwrapped;
        let mut text = Sequential::new(stream, source.clone(), !wrappers.is_empty());
        let outcome = text.vote(options)?;
        if !matches!(&outcome, Outcome::Plan(plan) if plan.is_lines()) {
            options.refuse_part("grids or a document")?;
        }
        let (plan, supply) = match outcome {
            Outcome::Plan(plan) => (*plan, Supply::Sequential(text)),
            Outcome::Document(kind) => {
                let (plan, document) = Document::open(kind, text.into_reader(), options)?;
                (plan, Supply::Document(document))
            }
            Outcome::NeedMore => unreachable!("the longest head settles the vote"),
        };
        // Files in /proc claim to be empty.
        let file = file.filter(|&(_, size)| size > 0);
        let (name, plan, size, is_share) =
            (name.into(), Arc::new(plan), file.as_ref().map(|it| it.1), options.part.is_some());
        let mut input =
            Self { name, plan, follows: false, supply, source, wrappers, start: 0, size, is_share, workers_unpack };
        if let Some((file, size)) = file.filter(|_| input.wrappers.is_empty() && !input.plan.is_document) {
            input.take_share(file, size, options)?;
        }
        Ok(input)
    }

    /// Starts again on a plain file of text, or on its share, mapped where that is allowed and works.
    fn take_share(&mut self, mut file: File, size: u64, options: &InputOptions) -> Result<(), Error> {
        let mut share = 0..size;
        if let Some(part) = options.part.map(|part| part.of(size.into())) {
            let mut edge = |offset: u128| edge(&mut file, offset as u64, size, &self.plan);
            share = edge(part.start)?..edge(part.end)?;
        }
        (self.start, self.size) = (share.start, Some(share.end - share.start));
        self.source = ByteSource::new(None, &options.cancel);
        let mapped = if options.no_mmap { None } else { Mapped::new(file.try_clone()?, share.clone()).ok() };
        self.supply = match mapped {
            Some(mapped) => Supply::Mapped(mapped),
            None => {
                file.seek(SeekFrom::Start(share.start))?;
                let limit = if options.part.is_some() { share.end - share.start } else { u64::MAX };
                let text = Sequential::new(self.source.watch(file.take(limit)), self.source.clone(), false);
                Supply::Sequential(text.starting_at(share.start))
            }
        };
        Ok(())
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Appends the header as kept lines have it, unless there is none or this input's share holds it.
    pub(crate) fn kept_header(&self, style: &Style, keep: Keep<'_>, out: &mut Vec<u8>) {
        let share = self.start..self.size.filter(|_| self.is_share).map_or(u64::MAX, |size| self.start + size);
        if self.plan.header_start().is_some_and(|start| !share.contains(&start)) {
            self.plan.write_header(style, keep, out);
        }
    }

    /// [`Input::next_chunk`], without the box. A chunk has 1 MiB at most.
    pub(super) fn next(&mut self, target: usize, hurry: &dyn Fn() -> bool) -> Result<Option<TextChunk>, Error> {
        let plan = &*self.plan;
        // A record takes the same memory however short it is, and where empty lines are records it may be one byte.
        let target = if plan.is_each_line() { target / 2 } else { target }.clamp(1, MAX_RECORD);
        let text = match &mut self.supply {
            Supply::Mapped(mapped) => mapped.next(plan, target).map(|text| text.map(ChunkText::Mapped)),
            Supply::Sequential(text) => text.next(plan, target, hurry).map(|text| text.map(ChunkText::Buffered)),
            Supply::Document(document) => {
                let would_wait = || !self.source.is_ready(Duration::ZERO);
                document.next(target, &would_wait).map(|entries| entries.map(|it| ChunkText::Entries(Box::new(it))))
            }
        };
        let text = text.map_err(|error| error.in_file(&self.name))?;
        Ok(text.map(|text| TextChunk { plan: Arc::clone(&self.plan), follows: self.follows, text }))
    }
}

/// Where a part starts that is to start near `offset`: at the end of a record, which neighbouring parts agree on.
fn edge(file: &mut File, offset: u64, size: u64, plan: &Plan) -> Result<u64, Error> {
    if offset == 0 {
        return Ok(0);
    }
    // No record is longer than this, so a quoted field that is open at the offset starts and ends in the window.
    let csv = of_csv(plan.delimiter());
    let start =
        if csv.is_some() { offset.saturating_sub(MAX_RECORD as u64).max(plan.body.min(offset)) } else { offset };
    let (mut text, at) = (Vec::new(), (offset - start) as usize);
    file.seek(SeekFrom::Start(start))?;
    for reach in [4 << 10, 2 * MAX_RECORD + 4] {
        file.take((size - start).min((at + reach) as u64) - text.len() as u64).read_to_end(&mut text)?;
        let at_end = start + text.len() as u64 == size;
        // A run of quotes is judged whole.
        let end = at + text[at..].iter().take_while(|&&byte| byte == b'"').count();
        let outside = match csv.map(|delimiter| last_place_outside_quotes(&text, end, delimiter)) {
            Some(Ok(place)) => place,
            Some(Err(true)) if start <= plan.body => 0,
            Some(Err(true)) => {
                let cause = "--part can't tell where the quoted fields end: `sudoku convert INPUT -o puzzles.jsonl` \
                             makes a file that it can share out";
                return Err(Error::new(ErrorKind::Request, cause));
            }
            Some(Err(false)) | None => end,
        };
        let next = |&end: &usize| match start + (end as u64) < plan.body {
            true => Some(line_at(&text, end)?.next),
            false => Some(record_at(&text, end, plan.delimiter(), at_end)?.next),
        };
        // Which record starts a part is fixed for ever: the second after the offset in a table, and else the first.
        let passed = usize::from(plan.table().is_some() && !plan.is_each_line());
        let mut ends = std::iter::successors(Some(outside), next).skip(1).filter(|&end| end > at);
        match ends.nth(passed) {
            Some(end) if end < text.len() => return Ok(start + end as u64),
            _ if at_end => return Ok(size),
            _ => {}
        }
    }
    Err(Refusal::LongRecord(offset).into())
}

impl Input for TextInput {
    fn name(&self) -> &str {
        &self.name
    }

    fn description(&self) -> Description {
        Description { wrappers: self.wrappers.clone(), ..self.plan.description().clone() }
    }

    fn field_names(&self) -> &[String] {
        self.plan.names()
    }

    fn has_solutions(&self) -> bool {
        self.plan.has_solutions()
    }

    fn next_chunk(&mut self, target: usize, hurry: &dyn Fn() -> bool) -> Result<Option<Box<dyn Chunk>>, Error> {
        Ok(self.next(target, hurry)?.map(|chunk| Box::new(chunk) as _))
    }

    fn progress(&self) -> Progress {
        let consumed = match &self.supply {
            Supply::Mapped(mapped) => mapped.position() - self.start,
            _ => self.source.taken(),
        };
        let remaining = self.size.map(|size| size.saturating_sub(consumed));
        // What is left of a compressed file says nothing of the text that it holds.
        Progress { consumed, remaining, remaining_text: remaining.filter(|_| matches!(self.supply, Supply::Mapped(_))) }
    }

    fn is_instant(&self) -> bool {
        matches!(self.supply, Supply::Mapped(_)) || self.workers_unpack && !self.plan.is_document
    }

    fn may_wait(&self) -> bool {
        self.source.is_pipe()
    }

    fn has_records_before(&self) -> bool {
        self.plan.first_record.is_some_and(|first| first < self.start)
    }

    fn heading(&self) -> Heading {
        Heading::Text(Arc::clone(&self.plan))
    }

    fn follow(&mut self, first: &mut Heading) -> Result<(), Error> {
        let Heading::Text(first) = first else {
            return if self.plan.is_blank() { Ok(()) } else { Err(differing_columns()) };
        };
        self.plan.check_kept_with(first).map_err(|refusal| Error::from(refusal).in_file(&self.name))?;
        self.follows = !first.is_blank();
        if first.is_blank() {
            *first = Arc::clone(&self.plan);
        }
        Ok(())
    }
}

/// Whole records of one input. Dropping it releases its mapped pages or recycles its buffer, so hold it beyond
/// [`Chunk::parse`] only for kept lines.
pub(crate) struct TextChunk {
    plan: Arc<Plan>,
    follows: bool,
    text: ChunkText,
}

enum ChunkText {
    Mapped(MappedText),
    Buffered(BufferedText),
    Entries(Box<Entries>),
}

impl TextChunk {
    /// A writer of this chunk's own lines. `records` must have been parsed from it.
    pub(crate) fn kept<'a>(&'a self, records: &'a Records, style: &'a Style, keep: Keep<'_>) -> OwnLines<'a> {
        OwnLines::new(&self.plan, self.text(), self.follows, records, style, keep)
    }

    /// The text, and how far into the input it starts.
    fn text(&self) -> (&[u8], u64) {
        match &self.text {
            ChunkText::Mapped(text) => text.get(),
            ChunkText::Buffered(text) => text.get(),
            ChunkText::Entries(entries) => (&entries.text, 0),
        }
    }
}

impl Chunk for TextChunk {
    fn len(&self) -> usize {
        self.text().0.len()
    }

    fn has_solutions(&self) -> bool {
        self.plan.has_solutions()
    }

    fn parse(&self, records: &mut Records) -> Result<(), Error> {
        let (text, offset) = self.text();
        self.plan.parse(text, offset, records);
        if let ChunkText::Entries(entries) = &self.text {
            records.renumber(&entries.lines);
            records.skipped = entries.skipped;
        }
        Ok(())
    }

    fn position(&self, records: &Records, record: usize, is_part: bool) -> Position {
        if is_part { Position::Byte(records.offset(record)) } else { Position::Line(records.line(record)) }
    }

    fn visit(
        &self,
        records: &Records,
        picks: &[Pick<'_>],
        blank: Option<u8>,
        visit: &mut Visit<'_>,
    ) -> Result<(), Error> {
        let mut rewritten = Vec::new();
        for (index, pick) in picks.iter().enumerate().filter(|_| self.plan.has_fields()) {
            let mut line = &self.text().0[records.span(pick.record)];
            if let Some(new) = pick.change(blank) {
                rewritten.clear();
                self.plan.rewrite(line, (records, pick.record), new, blank, &mut rewritten);
                line = &rewritten;
            }
            self.plan.for_each_field(line, &mut |field| visit(index, field));
        }
        Ok(())
    }
}
