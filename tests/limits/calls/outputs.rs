//! What a refused call may leave in its outputs.

use super::*;

/// Every word of an output starts as this, which no function writes.
pub(super) const UNWRITTEN: usize = usize::MAX / 255 * 0xA5;

/// Memory that a call may write. It is kept until the call is over.
pub(super) enum Output {
    /// A refusal leaves them as they were.
    Values(*const [usize]),
    /// Pointers, which a refusal may set to NULL.
    Pointers(*const [usize]),
    /// The one handle that a call makes, which any failure sets to NULL.
    Handle(*const usize),
}

impl Output {
    fn allows(&self, failure: qd_status) -> bool {
        let is_refusal = matches!(failure, QD_ERROR_INVALID | QD_ERROR_LIMIT);
        // SAFETY: the memory is kept until the call is over.
        unsafe {
            match *self {
                Self::Values(words) => !is_refusal || (*words).iter().all(|&at| at == UNWRITTEN),
                Self::Pointers(words) => (*words).iter().all(|&at| at == UNWRITTEN || at == 0),
                Self::Handle(word) => *word == 0,
            }
        }
    }
}

/// The status of a call. A failure that left the wrong thing in an output counts as a bug.
pub(super) fn status(returned: &dyn Any, outputs: &[Output]) -> qd_status {
    match returned.downcast_ref().copied().unwrap_or(QD_OK) {
        status if status == QD_OK || outputs.iter().all(|output| output.allows(status)) => status,
        _ => QD_ERROR_INTERNAL,
    }
}
