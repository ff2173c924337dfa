// Plays one recording of controls in random levels with every feature, and prints a digest of each second of each race.
// Every compiler and processor must print the same.
#include <pseudo3d/race.hpp>

#include "../support/levels.hpp"

#include <bit>

namespace p3 = pseudo3d;

namespace {

struct Digest {
    std::uint64_t bits = 0;
    void add(double number) { bits = p3::branch_seed(bits, std::bit_cast<std::uint64_t>(number + 0.0)); }
};

/// Returns the number of hits.
int play(int seed) {
    support::Random random{seed};
    p3::Level level = support::random_level(random, seed);
    support::furnish_at_random(random, level);
    p3::Race race{
        p3::World{level},
        {.handling = {.gravity = 9000, .drift = 0.4f, .slipstream = 0.1f}, .traffic = {.rivals = 5}, .players = 2}};
    Digest digest;
    int hits = 0;
    for (int quarter = 1; quarter <= 4 * 40; ++quarter) {
        const p3::Controls recorded{random.number(-1, 1), 1, 0, random.chance(0.1)};
        race.update(0.25,
                    [&](int player) { return player == 0 && quarter % 24 < 12 ? recorded : race.autopilot(player); });
        for (const p3::Car& car : race.cars())
            for (const double number : {car.z, 1.0 * car.offset, 1.0 * car.speed, 1.0 * car.slip, 1.0 * car.lift})
                digest.add(number);
        for (const p3::Event& event : race.events()) {
            digest.add(event.time + event.speed);
            hits += event.kind == p3::Event::Kind::hit ? 1 : 0;
        }
        if (quarter % 4 == 0)
            std::printf("%d %d %016llx\n", seed, quarter / 4, static_cast<unsigned long long>(digest.bits));
    }
    return hits;
}

} // namespace

int main() {
    int hits = 0;
    for (int seed = 0; seed < 10; ++seed) hits += play(seed);
    return hits > 100 ? 0 : 1;
}
