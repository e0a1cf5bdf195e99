//! Counts the bytes that a value holds on the heap.

use std::collections::VecDeque;

use triomphe::Arc;

pub(crate) trait HeapBytes {
    /// The sizes of the blocks that this holds, spare capacity included.
    fn heap_bytes(&self) -> usize;
}

/// Implements [`HeapBytes`] as the sum over the listed fields of a struct.
macro_rules! sum_heap_bytes {
    ($name:ty: $($field:tt),+) => {
        impl $crate::error::HeapBytes for $name {
            fn heap_bytes(&self) -> usize {
                0 $(+ $crate::error::HeapBytes::heap_bytes(&self.$field))+
            }
        }
    };
}
pub(crate) use sum_heap_bytes;

/// Items that are `Copy` hold nothing themselves. For others, see [`nested_bytes`].
impl<T: Copy> HeapBytes for Vec<T> {
    fn heap_bytes(&self) -> usize {
        list_bytes(self)
    }
}

impl<T: Copy> HeapBytes for VecDeque<T> {
    fn heap_bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

impl<T: HeapBytes> HeapBytes for Option<T> {
    fn heap_bytes(&self) -> usize {
        self.as_ref().map_or(0, T::heap_bytes)
    }
}

impl<T: HeapBytes> HeapBytes for Arc<T> {
    fn heap_bytes(&self) -> usize {
        arc_bytes::<T>() + T::heap_bytes(self)
    }
}

/// The block of an `Arc`: a count and the value.
pub(crate) const fn arc_bytes<T>() -> usize {
    size_of::<(usize, T)>()
}

/// The block of a list, without what its items hold.
pub(crate) fn list_bytes<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}

/// The block of a list, and what its items hold.
pub(crate) fn nested_bytes<T: HeapBytes>(list: &Vec<T>) -> usize {
    list_bytes(list) + list.iter().map(T::heap_bytes).sum::<usize>()
}
