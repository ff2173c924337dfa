// The racer's two native hosts: a window, and a run with no display. The third is in examples/web.

#include "saved_league.hpp"
#include "view.hpp"
#include "watcher.hpp"

#include "common/options.hpp"
#include "common/png.hpp"
#include "common/window.hpp"

namespace {

using demo::Key;

racer::Driving left_keys(const demo::Input& input) {
    return {{input.axis({Key::a}, {Key::d}), input.axis({}, {Key::w}), input.axis({}, {Key::s})},
            input.held.has(Key::space)};
}

racer::Driving arrows_or_pad(const demo::Input& input) {
    return {{input.axis({Key::left, Key::pad_left}, {Key::right, Key::pad_right}, input.left_stick.x),
             input.axis({}, {Key::up, Key::pad_south}, input.right_trigger),
             input.axis({}, {Key::down, Key::pad_west}, input.left_trigger)},
            input.held.any({Key::shift, Key::pad_east, Key::pad_right_shoulder})};
}

/// One player alone has both sets of keys.
racer::Commands commands_from(const demo::Input& input, bool two_players) {
    const racer::Driving left = left_keys(input), right = arrows_or_pad(input);
    const racer::Driving both{{left.controls.steer + right.controls.steer,
                               left.controls.throttle + right.controls.throttle,
                               left.controls.brake + right.controls.brake},
                              left.boost || right.boost};
    return {.players = {two_players ? left : both, right},
            .start = input.pressed.any({Key::enter, Key::pad_start}),
            .restart = input.pressed.any({Key::r, Key::pad_back}),
            .pause = input.pressed.any({Key::p, Key::pad_left_shoulder}),
            .away = input.away};
}

void play(racer::Game& game, racer::Watcher* watcher, p3::Canvas& canvas, int width, int height) {
    racer::View view{
        game,
        {"Press Enter to race", "Press P to go on",
         "Arrows: drive    Space: boost    T: tour    M: two players    N: night    P: pause    R: restart"}};
    const auto frame = [&](p3::Canvas& target, double seconds, const demo::Input& input) {
        racer::Settings settings = game.settings();
        if (input.pressed.any({Key::n, Key::pad_north})) settings.night = !settings.night;
        if (input.pressed.has(Key::t) && !game.in_race()) settings.tour = !settings.tour;
        if (input.pressed.has(Key::m) && !game.in_race()) settings.two_players = !settings.two_players;
        game.change(settings);
        const int league = game.next_league();
        game.update(seconds, commands_from(input, settings.two_players));
        if (game.next_league() != league) racer::SavedLeague{}.write(game.next_league());
        if (watcher != nullptr) watcher->update(seconds, game, target);
        view.paint(game, target.viewport(), target);
        racer::Overlay overlay{target.viewport(), target};
        if (watcher != nullptr) racer::paint_errors(game, watcher->errors(), overlay);
        return true;
    };
    p3::refuse(demo::run_window({"pseudo3d racer", width, height}, canvas, frame));
}

/// Runs a race until every racer has a time, and saves a frame `every` so many seconds and one of the results.
void record(racer::Game& game, p3::Canvas& canvas, demo::Bitmap& picture, const std::string& folder, double every) {
    p3::refuse(demo::make_folder(folder));
    racer::View view{game, {}};
    const auto save = [&](const std::string& name) {
        view.paint(game, canvas.viewport(), canvas);
        p3::refuse(demo::write_png(folder + "/" + name + ".png", picture));
    };
    const p3::Race& race = game.race();
    const auto over = [&] {
        if (race.time() > 1200) return true; // the autopilot can be stuck on a level of the user's
        const bool rivals_home = game.settings().tour || race.timer(race.standings().back()).finished();
        return game.since_finish() > 3 && rivals_home;
    };
    game.start();
    int saved = 0;
    for (int tick = 0; !over(); ++tick) {
        if (tick >= saved * every * 60 && game.phase() == racer::Phase::racing)
            save("frame_" + std::to_string(1'000'000 + saved++).substr(1));
        game.update(1.0 / 60, {});
    }
    save("results");
    std::printf("Wrote %d frames and results.png to %s\n", saved, folder.c_str());
}

void print_routes(const racer::Game& game) {
    for (const racer::Player& player : game.players()) {
        for (const racer::Leg& leg : player.legs())
            std::printf("%s, ", std::string{game.stage_name(leg.stage)}.c_str());
        const p3::LapTimer& timer = game.race().timer(player.number());
        std::printf("%s\n", timer.finished() ? racer::clock_text(timer.time()).c_str() : "not finished");
    }
}

/// A car that has not finished shows how far it got.
void print_standings(const racer::Game& game) {
    const p3::Race& race = game.race();
    const double length = race.timer().laps() * race.way().stage_length(0);
    std::printf("League: %s\n", std::string{game.league().name}.c_str());
    if (game.settings().tour) return print_routes(game);
    std::printf("Place  Car     Time     Best lap\n");
    for (const int racer : race.standings()) {
        const p3::LapTimer& timer = race.timer(racer);
        const std::optional<double> best = timer.best_lap();
        const std::string time =
            timer.finished()
                ? racer::clock_text(timer.time())
                : std::to_string(static_cast<int>(std::clamp(100 * timer.progress() / length, 0.0, 99.0))) + "%";
        std::printf("%-6d %-7s %-8s %s\n", race.place(racer), std::string{racer::livery_of(racer).name}.c_str(),
                    time.c_str(), best ? racer::clock_text(*best).c_str() : "-");
    }
}

} // namespace

int main(int count, char** arguments) try {
    racer::Rules rules;
    racer::Settings settings;
    std::string out, level;
    int width = 1280, height = 720, league = 0;
    double every = 8;
    demo::Options options{"racer", "A race against seven rivals or the clock, in a window. Arrows or WASD drive.\n"
                                   "Given --out, an autopilot races with no display and frames are written instead."};
    options.text("--out DIR", out, "the folder to write frames to")
        .number("--every SECONDS", every, 0.01, 1000, "from one written frame to the next")
        .size(width, height)
        .number("--laps N", rules.laps, 1, 9, "the length of a race")
        .number("--league N", league, 0, static_cast<int>(racer::leagues.size()),
                "how fast the rivals are; 0 is the league last reached in the window, or 1 with --out")
        .number("--seed N", rules.seed, 0, 1'000'000'000, "decides the traffic")
        .text("--level FILE", level, "race on your own level or centre line, which is reloaded whenever it is saved")
        .flag("--tour", settings.tour, "drive through forking stages against the clock, in place of the circuit")
        .flag("--two-players", settings.two_players, "split the screen: WASD and Space above, arrows and Shift below")
        .flag("--night", settings.night, "race in the dark");
    if (const std::optional<int> status = options.parse(count, arguments)) return *status;
    rules.league = league == 0 && out.empty() ? racer::SavedLeague{}.read() : league - 1;
    settings.autopilot = !out.empty();

    demo::Bitmap picture = demo::Bitmap::filled(width, height);
    p3::Canvas canvas{picture.pixels, width, height};
    std::optional<racer::Watcher> watcher;
    if (!level.empty()) watcher.emplace(level).open(canvas);
    std::set<int> loaded;
    const auto levels = [&](bool tour) {
        if (watcher) return watcher->level();
        p3::Level sample = demo::sample_level(tour ? "tour" : "circuit");
        demo::load_stock(sample, canvas, loaded);
        return sample;
    };
    racer::Game game{levels, rules, settings};
    racer::draw_images([&canvas](int id, const demo::Bitmap& bitmap) {
        canvas.set_image(id, bitmap.pixels, bitmap.width, bitmap.height);
    });
    if (out.empty())
        play(game, watcher ? &*watcher : nullptr, canvas, width, height);
    else
        record(game, canvas, picture, out, every);
    if (game.phase() != racer::Phase::title) print_standings(game);
} catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "racer: %s\n", error.what()));
    return 1;
}
