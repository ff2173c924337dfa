// Makes a target a program that gives each of its numbers each bad value in turn, in otherwise usual scenes.
// Its argument is how many times each place in the source has that done to it.
#include "input.hpp"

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

void play(std::uint8_t scene, const std::function<void(const fuzz::Site&, double&)>& spoil) {
    alarm(20);
    fuzz::Input input{{&scene, 1}};
    input.spoil = spoil;
    fuzz::play(input);
}

void play_with(std::uint8_t scene, std::size_t which, double bad, const fuzz::Site& site) {
    std::snprintf(playing.data(), playing.size(), "crashed or hung in scene %d, with %g at %s:%u:%u\n", scene, bad,
                  site.file_name(), site.line(), site.column());
    play(scene, [&, count = std::size_t{}](const fuzz::Site&, double& value) mutable {
        if (count++ == which) value = bad;
    });
}

} // namespace

int main(int count, char** arguments) {
    const int visits = count > 1 ? std::stoi(arguments[1]) : 1;
    for (const int signal : {SIGABRT, SIGALRM, SIGSEGV, SIGFPE, SIGILL}) std::signal(signal, report);
    std::map<std::tuple<std::string_view, unsigned, unsigned>, int> seen;
    std::size_t runs = 0;
    for (std::uint8_t scene = 0; scene < 128; ++scene) {
        std::snprintf(playing.data(), playing.size(), "crashed or hung in scene %d\n", scene);
        std::vector<fuzz::Site> sites;
        play(scene, [&](const fuzz::Site& site, double&) { sites.push_back(site); });
        for (std::size_t i = 0; i < sites.size(); ++i) {
            if (seen[{sites[i].file_name(), sites[i].line(), sites[i].column()}]++ >= visits) continue;
            for (const double bad : fuzz::bad_numbers) play_with(scene, i, bad, sites[i]);
            runs += fuzz::bad_numbers.size();
        }
    }
    std::printf("%zu numbers, %zu runs\n", seen.size(), runs);
}
