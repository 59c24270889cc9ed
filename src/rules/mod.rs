//! Every side and every rule but classic 9×9, which has a kernel of its own.

mod definition;
mod words;

pub use definition::Rules;
pub use words::RulesError;
