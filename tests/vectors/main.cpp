// Checks the vector operations of this build, then prints its version of them and a digest of each seeded scene.
// It needs no test framework, so that .ci/steps/vectors.sh can build it quickly, and as WebAssembly.

#include "operations.hpp"
#include "scenes.hpp"

int main() {
    const std::string wrong = vectors::wrong_operations();
    if (!wrong.empty()) {
        static_cast<void>(std::fprintf(stderr, "These operations are wrong: %s\n", wrong.c_str()));
        return 1;
    }
#if defined(PSEUDO3D_SSE2)
    pseudo3d::canvas_detail::with_widest([](auto vector) { std::puts(sizeof vector == 32 ? "AVX2" : "SSE2"); });
#elif defined(PSEUDO3D_NEON)
    std::puts("NEON");
#elif defined(PSEUDO3D_WASM_SIMD)
    std::puts("SIMD128");
#else
    std::puts("plain");
#endif
    vectors::print_digests(40);
}
