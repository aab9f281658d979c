//! The allocator. Tensors come and go by the gigabyte, which the system's own handles slowly.

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Keeps one training step's memory for the next. Clearing fresh pages would take a fifth of the time.
#[allow(unsafe_code)]
pub fn keep_freed_memory() {
    const MILLISECONDS: std::ffi::c_long = 60_000;
    // SAFETY: the option exists, and this is called before any other thread starts.
    unsafe { libmimalloc_sys::mi_option_set(libmimalloc_sys::mi_option_purge_delay, MILLISECONDS) }
}
