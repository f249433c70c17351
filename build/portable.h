// Arithmetic that gives the same result on every platform. Only the patched files of Luau include this.
#pragma once

#include <cmath>
#include <limits.h>
#include <math.h>

// C libraries differ in the last digit of these. The replacements are in src/script/raw/maths.rs.
#define WYRMIND_UNARY(name) extern "C" double wyrmind_##name(double);
WYRMIND_UNARY(sin) WYRMIND_UNARY(cos) WYRMIND_UNARY(tan)
WYRMIND_UNARY(asin) WYRMIND_UNARY(acos) WYRMIND_UNARY(atan)
WYRMIND_UNARY(sinh) WYRMIND_UNARY(cosh) WYRMIND_UNARY(tanh)
WYRMIND_UNARY(exp) WYRMIND_UNARY(log) WYRMIND_UNARY(log2) WYRMIND_UNARY(log10)
extern "C" double wyrmind_atan2(double, double);
extern "C" double wyrmind_pow(double, double);

#define sin(x) wyrmind_sin(x)
#define cos(x) wyrmind_cos(x)
#define tan(x) wyrmind_tan(x)
#define asin(x) wyrmind_asin(x)
#define acos(x) wyrmind_acos(x)
#define atan(x) wyrmind_atan(x)
#define sinh(x) wyrmind_sinh(x)
#define cosh(x) wyrmind_cosh(x)
#define tanh(x) wyrmind_tanh(x)
#define exp(x) wyrmind_exp(x)
#define log(x) wyrmind_log(x)
#define log2(x) wyrmind_log2(x)
#define log10(x) wyrmind_log10(x)
#define atan2(y, x) wyrmind_atan2(y, x)
#define pow(x, y) wyrmind_pow(x, y)

// C leaves the cast of a number that is out of range undefined, and processors differ in it.
inline int portable_int(double n)
{
    return n >= INT_MAX ? INT_MAX : n > INT_MIN ? int(n) : INT_MIN;
}

inline long long portable_long(double n)
{
    return fabs(n) < 0x1p63 ? (long long)n : LLONG_MIN;
}

inline unsigned long long portable_unsigned_long(double n)
{
    return n >= 0 && n < 0x1p64 ? (unsigned long long)n : (unsigned long long)portable_long(n);
}

// Processors differ in the sign of the NaN that they make.
inline double portable_nan(double n)
{
    return n == n ? n : fabs(double(NAN));
}
