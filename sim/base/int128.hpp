#pragma once

namespace perksim {

/// 128-bit integers, a GCC and Clang extension, for exact sums and products of 64-bit numbers.
__extension__ using Int128 = __int128;
__extension__ using UInt128 = unsigned __int128;

}  // namespace perksim
