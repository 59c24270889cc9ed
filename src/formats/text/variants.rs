//! What a file says of its puzzles' rules: in a field, on a line above a grid, or as a jigsaw's regions.

use super::lines::{fold, is_placeholder};
use super::notation::{GAP, Notation};
use crate::formats::column::Role;
use crate::formats::damage::{Damage, Name};
use crate::{Rules, RulesError};

/// The rules of a file's records, as far as the plan fixes them.
#[derive(Clone, Debug, Default)]
pub(super) struct FileRules {
    /// Those of a record that names none.
    pub(super) usual: Rules,
    /// Whether the user gave them, so that no record may name others.
    pub(super) are_given: bool,
    /// Whether the output has room for the rules of each record. If not, a record that names others is unreadable.
    pub(super) may_differ: bool,
}

/// What one record says of its rules.
#[derive(Clone, Debug, Default)]
pub(super) struct Variant {
    /// Joined by `+`, as [`Rules::parse`] takes them.
    words: String,
    regions: Option<Vec<u8>>,
    fault: Option<Damage>,
}

impl Variant {
    pub(super) fn is_empty(&self) -> bool {
        self.words.is_empty() && self.regions.is_none() && self.fault.is_none()
    }

    /// Takes note of a field. Unless its name says that it has rules, only regions and well-known words count.
    pub(super) fn add_field(&mut self, name: &str, value: &[u8], notation: &Notation) {
        if value.is_empty() || is_placeholder(value) || matches!(value, b"[]" | b"{}" | b"0" | b"false" | b"False") {
            return;
        }
        let is_named = Role::of(name) == Role::Rules;
        if let Some(regions) = labels(value, notation).filter(|labels| is_named || look_like_regions(labels)) {
            self.regions = Some(regions);
        } else if is_named && is_rule_word(name.trim_end_matches('s').as_bytes()) {
            // The name is the rule, as in `"diagonal": true` or `"cages": […]`.
            self.add_words(name.trim_end_matches('s').as_bytes());
        } else if is_rule_word(value) && (is_named || value.len() > 1) {
            self.add_words(value);
        } else if is_named && name.eq_ignore_ascii_case("rules") {
            self.fault.get_or_insert(Damage::UnknownRules(Name::new(value)));
        } else if is_named && value.len() >= notation.area() {
            self.fault = Some(Damage::Regions);
        }
    }

    /// Takes note of a title, label or comment, if it is the words of rules or speaks of a variant by its name.
    pub(super) fn add_caption(&mut self, line: &[u8]) {
        let line = fold(line);
        let start = line.iter().position(u8::is_ascii_alphabetic).unwrap_or(line.len());
        let text = line[start..].trim_ascii_end();
        let words =
            text.strip_prefix(b"rules").map_or(text, |rest| rest.strip_prefix(b":").unwrap_or(rest)).trim_ascii();
        // A lone `Killer` is more often a level than a variant.
        if words.len() > 1 && is_rule_word(words) && !words.eq_ignore_ascii_case(b"killer") {
            return self.add_words(words);
        }
        self.add_prose(text);
    }

    /// Takes note of each variant that a text speaks of, as in `Killer Sudoku`, `Sudoku X`, `Windoku` or `P||X`.
    pub(super) fn add_prose(&mut self, text: &[u8]) {
        if text.trim_ascii_end().ends_with(b"||X") {
            self.add_words(b"X");
        }
        let is_in_word = |byte: &&u8| byte.is_ascii_alphabetic() || **byte == b'-';
        let word_start = |end: usize| end - text[..end].iter().rev().take(24).take_while(is_in_word).count();
        for at in memchr::memchr2_iter(b'k', b'K', text).filter(|&at| at >= 2) {
            if text.get(at - 2..at + 2).is_some_and(|it| it.eq_ignore_ascii_case(b"doku")) {
                let (start, rest) = (word_start(at), &text[at + 2..]);
                let has_x = matches!(rest, [b' ' | b'-', b'X', after @ ..] if !after.first().is_some_and(u8::is_ascii_alphanumeric));
                let before = text[..start].strip_suffix(b" ").map_or(&[][..], |it| &it[word_start(it.len())..]);
                let names = [&text[start..at + 2], before, if has_x { b"X" } else { b"" }];
                names.into_iter().filter(|name| is_rule_word(name)).for_each(|name| self.add_words(name));
            }
        }
    }

    pub(super) fn add_words(&mut self, words: &[u8]) {
        self.words.extend((!self.words.is_empty()).then_some('+'));
        self.words.push_str(&String::from_utf8_lossy(words));
    }

    pub(super) fn add_regions(&mut self, labels: &[u8]) {
        self.regions = Some(labels.to_vec());
    }

    /// The record's rules, or why it can't be solved.
    pub(super) fn rules(&self, file: &FileRules) -> Result<Rules, Damage> {
        match self.fault {
            // The user may say what words that we don't know mean.
            Some(Damage::UnknownRules(_)) if file.are_given => {}
            Some(fault) => return Err(fault),
            None => {}
        }
        // The bare word only says that regions are to come.
        let is_announcement = |word: &&str| word.to_ascii_lowercase().contains("jigsaw") && !word.contains('=');
        let words: Vec<&str> =
            self.words.split('+').filter(|word| !word.is_empty() && !is_announcement(word)).collect();
        let mut rules = match words[..] {
            [] => file.usual.clone(),
            _ => Rules::parse(&words.join("+"), file.usual.side()).map_err(damage_of)?,
        };
        if let Some(regions) = &self.regions {
            rules = rules.with_regions(regions).map_err(damage_of)?;
        } else if self.words.split('+').any(|word| is_announcement(&word)) && rules.jigsaw().is_none() {
            return Err(Damage::Regions);
        }
        // Regions beside each puzzle add to `--rules diagonal`, and don't contradict it.
        let only_adds_regions = words.is_empty() && file.usual.jigsaw().is_none();
        match rules == file.usual {
            false if file.are_given && !only_adds_regions => {
                Err(Damage::OtherRules(Name::new(rules.to_string().as_bytes())))
            }
            false if !file.may_differ => Err(Damage::LateRules),
            _ => Ok(rules),
        }
    }
}

fn damage_of(error: RulesError) -> Damage {
    match error {
        RulesError::Unsupported(word) => Damage::Variant(Name::new(word.as_bytes())),
        RulesError::Unknown(word) | RulesError::Value(word) => Damage::UnknownRules(Name::new(word.as_bytes())),
        RulesError::Windoku(_) => Damage::UnknownRules(Name::new(b"windoku")),
        _ => Damage::Regions,
    }
}

/// Whether `text` names rules, be they supported or not.
pub(in crate::formats) fn is_rule_word(text: &[u8]) -> bool {
    let Some(words) = str::from_utf8(text).ok().filter(|_| may_be_rule_word(text)) else { return false };
    match Rules::parse(words, 9) {
        Err(RulesError::Unknown(_)) => false,
        Err(RulesError::Value(word)) => !word.eq_ignore_ascii_case("box"),
        _ => true,
    }
}

/// A quick test that ids and numbers fail.
#[inline(always)]
pub(super) fn may_be_rule_word(text: &[u8]) -> bool {
    text.first().is_some_and(u8::is_ascii_alphabetic)
        && text.iter().find(|&&byte| byte == b'=' || byte.is_ascii_digit()).is_none_or(|&byte| byte == b'=')
}

/// A label for each cell, if `text` has that many: characters, or numbers with something between them.
pub(super) fn labels(text: &[u8], notation: &Notation) -> Option<Vec<u8>> {
    if text.len() < notation.area() || text.len() > 32 * notation.area() {
        return None;
    }
    let words = || text.split(|&byte| notation.class(byte) >= GAP).filter(|word| !word.is_empty());
    let labels: Option<Vec<u8>> = match words().count() == notation.area() {
        true => {
            words().map(|it| if let [label] = it { Some(*label) } else { Some(128 | notation.number(it)?) }).collect()
        }
        false => Some(words().flatten().copied().collect()),
    };
    labels.filter(|labels| labels.len() == notation.area())
}

/// Whether neighbours have the same label as often as in connected regions, and no label has far too many cells.
pub(super) fn look_like_regions(labels: &[u8]) -> bool {
    let side = labels.len().isqrt();
    let repeats = |one: &[u8], next: &[u8]| one.iter().zip(next).filter(|(one, next)| one == next).count();
    let beside: usize = labels.chunks(side).map(|row| repeats(row, &row[1..])).sum();
    let below = repeats(labels, &labels[side..]);
    let is_too_common = |label: &u8| 2 * labels.iter().filter(|&other| other == label).count() > 3 * side;
    beside + below >= side * (side - 1) && beside > 0 && below > 0 && !labels.iter().any(is_too_common)
}
