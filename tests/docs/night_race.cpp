#include <pseudo3d/canvas.hpp>
#include <pseudo3d/view.hpp>
namespace p3 = pseudo3d;
int main() {
    const p3::Stage pass{"pass", {{50}, {.segments = 200, .curve = 3, .tunnel = p3::Tunnel{}}}}, bay{"bay", {{250}}};
    const p3::World world{{.stages = {{"city", {{300}}, {"pass", "bay"}}, pass, bay}, .nightfall = {.darkness = 1}}};
    p3::Race race{world, {.traffic = {.rivals = 5}, .players = 2}};
    std::vector<p3::Color> pixels(std::size_t{640} * 360);
    p3::Canvas canvas{pixels, 640, 360};
    canvas.set_image(0, std::array{p3::Color{220, 40, 40}}, 1, 1); // every car is a red box
    for (p3::View view{world}; !race.timer(0).finished() || !race.timer(1).finished();) {
        race.update(1.0 / 60, [&](int player) { return race.autopilot(player); });
        for (const int player : {0, 1}) view.paint(race, player, {640, 180, 0, 180 * player}, canvas);
    }
}
