// Makes a target a program that gives each of its numbers each bad value in turn, and each end of its allowed range,
// in otherwise usual scenes. Its argument is how many times each place in the source has that done to it.
#include "../support/allocations.hpp"
#include "input.hpp"

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <map>
#include <tuple>
#include <unistd.h>
#include <vector>

namespace {

std::array<char, 300> playing{}; ///< written ahead, since a signal handler may not format

void report(int /*signal*/) {
    std::ignore = write(STDERR_FILENO, playing.data(), std::string_view{playing.data()}.size());
    _exit(1);
}

void play(std::uint8_t scene, const fuzz::Spoil& spoil) {
    alarm(20);
    fuzz::Input input{{&scene, 1}};
    input.spoil = spoil;
    fuzz::play(input);
}

void play_with(std::uint8_t scene, std::size_t which, double bad, const fuzz::Site& site) {
    std::snprintf(playing.data(), playing.size(), "crashed or hung in scene %d, with %g at %s:%u:%u\n", scene, bad,
                  site.file_name(), site.line(), site.column());
    play(scene, [&, count = std::size_t{}](const fuzz::Origin&, double& value) mutable {
        if (count++ == which) value = bad;
    });
}

struct Scene {
    std::uint8_t seed = 0;
    std::vector<fuzz::Origin> numbers{};
    double cost = 0; ///< for each of those. It counts allocations, which are the same on every run, as times are not.
};

/// The cheapest come first.
std::vector<Scene> scenes() {
    std::vector<Scene> all;
    for (std::uint8_t seed = 0; seed < 128; ++seed) {
        std::snprintf(playing.data(), playing.size(), "crashed or hung in scene %d\n", seed);
        Scene& scene = all.emplace_back(Scene{seed});
        const auto note = [&](const fuzz::Origin& origin, double&) { scene.numbers.push_back(origin); };
        const std::size_t allocations = support::allocations_in([&] { play(seed, note); }).count;
        scene.cost = static_cast<double>(allocations + 100) / static_cast<double>(scene.numbers.size() + 1);
    }
    std::ranges::sort(all, {}, [](const Scene& scene) { return std::pair{scene.cost, scene.seed}; });
    return all;
}

std::vector<double> values_for(fuzz::Range allowed) {
    std::vector<double> values{fuzz::bad_numbers.begin(), fuzz::bad_numbers.end()};
    for (const double end : {allowed.low, allowed.high})
        if (std::abs(end) < fuzz::anything.high && !std::ranges::contains(values, end)) values.push_back(end);
    return values;
}

} // namespace

int main(int count, char** arguments) {
    const int visits = count > 1 ? std::stoi(arguments[1]) : 1;
    for (const int signal : {SIGABRT, SIGALRM, SIGSEGV, SIGFPE, SIGILL}) std::signal(signal, report);
    std::map<std::tuple<std::string_view, unsigned, unsigned, std::size_t>, int> seen;
    std::size_t runs = 0;
    for (const Scene& scene : scenes()) {
        for (std::size_t i = 0; i < scene.numbers.size(); ++i) {
            const auto& [site, allowed, place] = scene.numbers[i];
            if (seen[{site.file_name(), site.line(), site.column(), place}]++ >= visits) continue;
            for (const double bad : values_for(allowed)) {
                play_with(scene.seed, i, bad, site);
                ++runs;
            }
        }
    }
    std::printf("%zu numbers, %zu runs\n", seen.size(), runs);
}
