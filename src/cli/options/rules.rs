//! The options that give the boards' side and rules.

use crate::Rules;
use crate::cli::verdict::refusal;
use crate::formats::Error;
use clap::Args;

#[derive(Args, Clone, Default)]
pub(crate) struct RulesArgs {
    /// The boards' side: 4, 6, 8, 9, 10, 12, 16 or 25
    #[arg(long, value_name = "N", value_parser = side, help_heading = "Sizes and rules")]
    pub(crate) size: Option<usize>,
    /// Words joined by +: classic, diagonal, windoku, anti-knight, anti-king, box=3x2, jigsaw=REGIONS
    #[arg(long, value_name = "RULES", help_heading = "Sizes and rules")]
    pub(crate) rules: Option<String>,
}

impl RulesArgs {
    /// The side that `--size` gives, or that boxes or regions imply. Rules that can't hold for it are refused.
    pub(crate) fn side(&self) -> Result<Option<usize>, Error> {
        let Some(words) = &self.rules else { return Ok(self.size) };
        let refuse = |error| refusal(format!("--rules: {error}"));
        let side = self.size.or(Rules::implied_side(words).map_err(refuse)?);
        side.map(|side| Rules::parse(words, side)).transpose().map_err(refuse)?;
        Ok(side)
    }

    /// The rules for a generator, whose side is 9 unless they say otherwise.
    pub(crate) fn to_generate(&self) -> Result<Rules, Error> {
        let words = self.rules.as_deref().unwrap_or("classic");
        Rules::parse(words, self.side()?.unwrap_or(9)).map_err(|error| refusal(format!("--rules: {error}")))
    }
}

fn side(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|side| Rules::SIDES.contains(side)).ok_or("the sides are 4, 6, 8, 9, 10, 12, 16 and 25")
}
