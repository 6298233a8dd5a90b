//! Puts memory against unreadable pages. No sanitiser sees into native code, but a stray access then ends the process.

#![allow(unsafe_code, reason = "it lays out pages by hand")]

use std::cell::{Cell, RefCell};

use region::{Allocation, Protection};

use crate::syntax::Direction;

/// The bytes between the two fences, and of each.
const ROOM: usize = 8 << 20;

thread_local! {
    /// On which side of what is lent the unreadable page lies. With `None`, memory is used where it is.
    pub static SIDE: Cell<Option<Direction>> = const { Cell::new(None) };
    static SPARE_PAGES: RefCell<Vec<Allocation>> = const { RefCell::new(Vec::new()) };
}

/// Items, which may have been copied to the fence until this is dropped.
pub struct Loan<'a, T: Copy>(&'a mut [T], Option<(Allocation, *mut T)>);

pub fn lend<T: Copy>(items: &mut [T]) -> Loan<'_, T> {
    let copy = SIDE.get().map(|side| {
        let mut pages = SPARE_PAGES.with_borrow_mut(Vec::pop).unwrap_or_else(|| {
            // Windows would only reserve pages that start out unreadable, and refuse to change them.
            let pages = region::alloc(3 * ROOM, Protection::READ_WRITE).unwrap();
            for fence in [0, 2 * ROOM] {
                // SAFETY: an outer third of a mapping that nothing else uses.
                unsafe { region::protect(pages.as_ptr::<u8>().add(fence), ROOM, Protection::NONE) }.unwrap();
            }
            pages
        });
        let slack = ROOM.checked_sub(size_of_val(items)).expect("it fits between the fences");
        let copy = pages.as_mut_ptr::<T>().wrapping_byte_add(ROOM + if side == Direction::Forward { slack } else { 0 });
        // SAFETY: the copy lies in the middle third, and is aligned since one of its ends is that of a page.
        unsafe { copy.copy_from(items.as_ptr(), items.len()) };
        (pages, copy)
    });
    Loan(items, copy)
}

impl<T: Copy> Loan<'_, T> {
    pub fn items(&mut self) -> &mut [T] {
        // SAFETY: `lend` has filled the copy, whose pages this owns.
        self.1.as_ref().map(|copy| unsafe { std::slice::from_raw_parts_mut(copy.1, self.0.len()) }).unwrap_or(self.0)
    }

    pub fn as_mut_ptr(&mut self) -> *mut T {
        self.items().as_mut_ptr()
    }
}

impl<T: Copy> Drop for Loan<'_, T> {
    fn drop(&mut self) {
        if let Some((pages, copy)) = self.1.take() {
            // SAFETY: as in `items`.
            unsafe { copy.copy_to(self.0.as_mut_ptr(), self.0.len()) };
            SPARE_PAGES.with_borrow_mut(|spare| spare.push(pages));
        }
    }
}
