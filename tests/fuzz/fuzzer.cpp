// Makes a target a libFuzzer program.
#include "input.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    fuzz::Input input{{bytes, size}};
    fuzz::play(input);
    return 0;
}
