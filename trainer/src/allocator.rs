//! The allocator. Tensors come and go by the gigabyte, which the system's own handles slowly.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Keeps one training step's memory for the next. Clearing fresh pages would take a fifth of the time.
#[allow(unsafe_code)]
pub fn keep_freed_memory() {
    use libmimalloc_sys::{mi_option_arena_purge_immediate_size, mi_option_purge_delay, mi_option_set};
    const MILLISECONDS: std::ffi::c_long = 60_000;
    const LARGEST_KEPT_KIBIBYTES: std::ffi::c_long = 4 << 20;
    // SAFETY: the options exist, and this is called before any other thread starts.
    unsafe {
        mi_option_set(mi_option_purge_delay, MILLISECONDS);
        mi_option_set(mi_option_arena_purge_immediate_size, LARGEST_KEPT_KIBIBYTES);
    }
}
