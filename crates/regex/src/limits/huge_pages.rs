//! Asks Linux to back long vectors with huge pages. Touching fresh memory in small ones is a third of a long sort.

#![allow(unsafe_code, reason = "the advice is a system call on an address")]

/// A huge page is touched whole, so a shorter vector would waste too large a share.
const LEAST_BYTES: usize = 4 << 20;
/// Where pages are larger, the advice may be refused, which does no harm.
const PAGE: usize = 4096;

pub fn advise<T>(items: &mut Vec<T>) {
    let bytes = size_of::<T>() * items.capacity();
    if bytes >= LEAST_BYTES {
        // It covers whole pages, since a mapping that the advice has split can no longer be moved without a copy.
        let before = items.as_ptr().addr() % PAGE;
        let start = items.as_mut_ptr().wrapping_byte_sub(before).cast();
        // SAFETY: this advice changes neither the contents nor the protection of any memory.
        unsafe { libc::madvise(start, before + bytes, libc::MADV_HUGEPAGE) };
    }
}
