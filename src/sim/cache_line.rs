//! Hints for the processor's cache.

pub(super) const CACHE_LINE: usize = 64;

/// Starts to load the first bytes of a value, and does not wait for them.
#[inline(always)]
pub(super) fn prefetch<T>(value: *const T, bytes: usize) {
    for line in 0..bytes.div_ceil(CACHE_LINE) {
        let address = value.cast::<i8>().wrapping_add(line * CACHE_LINE);
        #[cfg(target_arch = "x86_64")]
        #[expect(unsafe_code, reason = "a prefetch reads nothing, and is sound for any address")]
        unsafe {
            std::arch::x86_64::_mm_prefetch(address, std::arch::x86_64::_MM_HINT_T0)
        };
        #[cfg(not(target_arch = "x86_64"))]
        let _ = address;
    }
}
