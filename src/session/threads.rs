//! What every thread that plays games needs to know.

/// Such a thread gets as much stack as a main thread, so that a game goes the same way on either.
pub const STACK_BYTES: usize = 8 << 20;

/// How many threads can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
