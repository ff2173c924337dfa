// Times rival pieces of work side by side, and prints their ratios.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

namespace bench {

/// Stops the optimiser from dropping the work that made `value`.
template <class T>
void keep(const T& value) {
    asm volatile("" : : "r"(&value) : "memory");
}

/// The least time of each job in microseconds. Jobs take turns, so that all meet the same machine.
inline std::vector<double> fastest(const std::vector<std::function<void()>>& jobs, int rounds = 30) {
    using Clock = std::chrono::steady_clock;
    std::vector<double> best(jobs.size(), 1e300);
    for (int round = 0; round < rounds; ++round) {
        for (std::size_t i = 0; i < jobs.size(); ++i) {
            const auto start = Clock::now();
            jobs[i]();
            best[i] = std::min(best[i], std::chrono::duration<double, std::micro>(Clock::now() - start).count());
        }
    }
    return best;
}

/// Prints two times in microseconds, and how many times faster ours is.
inline void faster(const std::string& what, double ours, double peer, double target) {
    std::printf("%-58s %10.3f us  against %10.3f us  %6.2fx faster    (at least %g%s)\n", what.c_str(), ours, peer,
                peer / ours, target, peer / ours >= target ? "" : ": MISSED");
}

/// Prints two times in microseconds, and what ours costs in units of the other.
inline void costs(const std::string& what, double ours, double unit, double target) {
    std::printf("%-58s %10.3f us  against %10.3f us  %6.2fx the time  (at most %g%s)\n", what.c_str(), ours, unit,
                ours / unit, target, ours / unit <= target ? "" : ": MISSED");
}

} // namespace bench
