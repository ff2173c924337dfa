// Functions that are defined after this file are not optimised, which makes them far quicker to compile. Those that are
// defined before it, such as the library's, still are.
#pragma once

#if defined(__clang__)
#pragma clang optimize off
#elif defined(__GNUC__)
#pragma GCC optimize("O0")
#endif
