//! What a grader asks of an answer beside the rules, and what it knows about the reply.

/// Each field is set by the method of [`Grader`](super::Grader) that has its name.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Style {
    pub allow_negation: bool,
    pub strict: bool,
    pub starts_thinking: bool,
    pub may_start_thinking: bool,
    pub is_cut_off: bool,
}
