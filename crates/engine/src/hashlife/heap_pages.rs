//! Zeroed memory from the heap, for a browser, which has no memory maps.

use std::ops::{Deref, DerefMut};

use bytemuck::Pod;

pub struct Pages<T>(Vec<T>);

impl<T: Pod> Pages<T> {
    pub fn zeroed(length: usize) -> Option<Self> {
        let mut elements = Vec::new();
        elements.try_reserve_exact(length).ok()?;
        elements.resize(length, T::zeroed());
        Some(Self(elements))
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
