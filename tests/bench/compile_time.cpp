// What including road.hpp costs a translation unit, against the standard headers that it includes.
#include "timing.hpp"

#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace {

/// The lines of road.hpp that include a standard header.
std::string standard_includes() {
    std::ifstream header{PSEUDO3D_INCLUDE_DIR "/pseudo3d/road.hpp"};
    std::string includes;
    for (std::string line; std::getline(header, line);)
        if (line.starts_with("#include <")) includes += line + '\n';
    if (includes.empty()) throw std::runtime_error{"cannot read road.hpp in " PSEUDO3D_INCLUDE_DIR};
    return includes;
}

void compile(const std::string& source) {
    // The paths go by the environment, so that the shell reads nothing into them.
    setenv("compiler", PSEUDO3D_COMPILER, 1);
    setenv("headers", PSEUDO3D_INCLUDE_DIR, 1);
    std::FILE* const input = popen(R"("$compiler" -std=c++20 -O2 -I"$headers" -xc++ -c - -o /dev/null)", "w");
    if (input == nullptr || std::fputs(source.c_str(), input) < 0 || pclose(input) != 0)
        throw std::runtime_error{"cannot compile with " PSEUDO3D_COMPILER};
}

} // namespace

int main() try {
    const std::string standard = standard_includes();
    const auto times =
        bench::fastest({[] { compile("#include <pseudo3d/road.hpp>\n"); }, [&] { compile(standard); }}, 15);
    bench::costs("including road.hpp, against its standard headers", times[0], times[1], 1.5);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
}
