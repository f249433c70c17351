//! The functions that Luau calls in place of the platform's, whose last digits differ: see `build/portable.h`.

macro_rules! portable {
    ($($name:ident($($argument:ident),+)),*) => {$(
        // SAFETY: nothing else has a name with this prefix.
        #[unsafe(export_name = concat!("wyrmind_", stringify!($name)))]
        extern "C" fn $name($($argument: f64),+) -> f64 {
            libm::$name($($argument),+)
        }
    )*};
}

portable! {
    sin(x), cos(x), tan(x), asin(x), acos(x), atan(x), sinh(x), cosh(x), tanh(x),
    exp(x), log(x), log2(x), log10(x), atan2(y, x), pow(x, y)
}
