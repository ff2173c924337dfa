// With `g++ -include`, makes the library take the preprocessor branches that it takes under MSVC for x64.
// The system's headers come first, because they need to know the real compiler.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <emmintrin.h>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#undef __GNUC__
#undef __clang__
#undef __SSE2__
#define _MSC_VER 1940
#define _M_X64 100
