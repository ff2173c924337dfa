#include "hud.hpp"

#include "common/text.hpp"

#include <cstdio>

namespace racer {
namespace {

using demo::Align;

constexpr p3::Color gold{255, 214, 48}, cyan{90, 224, 255}, coral{255, 84, 84}, pale{200, 212, 240};
constexpr p3::Color ink{14, 18, 46}, glass{14, 18, 46, 185}, slate{58, 66, 110};

/// The pixels in one unit of the layout. A screen is at least 100 units high and 112 wide.
float unit_of(const p3::Rect& screen) { return std::min(screen.height() / 100, screen.width() / 112); }

std::string ordinal(int place) {
    constexpr std::array endings{"st", "nd", "rd", "th"};
    return std::to_string(place) + endings[static_cast<std::size_t>(std::min(place, 4) - 1)];
}

/// A time after a label. A std::string of that length would allocate where pointers have 32 bits.
class TimeText {
public:
    TimeText(const char* label, double seconds) {
        static_cast<void>(std::snprintf(letters_.data(), letters_.size(), "%s%s", label, clock_text(seconds).c_str()));
    }

    [[nodiscard]] std::string_view words() const { return letters_.data(); }

private:
    std::array<char, 32> letters_{};
};

class Hud {
public:
    Hud(const Game& game, Overlay& overlay, int player = 0)
        : game_{game}, race_{game.race()}, overlay_{overlay}, own_{player},
          player_{game.players()[static_cast<std::size_t>(player)]} {}

    void title(const Prompts& prompts) {
        plate({middle_ - 40, 8, middle_ + 40, 33}, glass);
        text("pseudo3d", {middle_, 11}, 4.5f, cyan, Align::center);
        text(game_.settings().tour ? "Tour" : "Racer", {middle_, 18}, 12, gold, Align::center);
        prompt(prompts.start, 38);
        if (prompts.keys.empty()) return;
        plate({-9, bottom_ - 6, right_ + 9, bottom_}, glass);
        text(prompts.keys, {middle_, bottom_ - 4.2f}, fitted(prompts.keys, 2.4f, right_ - 6), p3::white, Align::center);
    }

    void standing() {
        plate({-9, 3, 28, 22.5f}, glass);
        text(ordinal(race_.place(own_)), {3, 5.5f}, 9, race_.place(own_) <= 3 ? gold : p3::white);
        const p3::LapTimer& timer = race_.timer(own_);
        text("Lap " + std::to_string(timer.lap()) + "/" + std::to_string(timer.laps()), {3, 17}, 3.4f, pale);

        plate({right_ - 29.5f, 3, right_ + 9, 17}, glass);
        text(clock_text(timer.lap_time()), {right_ - 2.5f, 5.5f}, 4.8f, p3::white, Align::right);
        const std::optional<double> best = timer.best_lap();
        text(best ? TimeText{"Best ", *best}.words() : game_.league().name, {right_ - 2.5f, 12.5f}, 2.7f, gold,
             Align::right);
    }

    /// In a tour: the seconds that are left, and the stage.
    void clock() {
        const p3::LapTimer& timer = race_.timer(own_);
        const double left = std::max(player_.deadline() - std::max(timer.time(), 0.0), 0.0);
        const bool blinks = left < 10 && p3::wrap(left, 0.5) < 0.25;
        plate({-9, 3, 28, 22.5f}, glass);
        text(std::to_string(p3::round_up(static_cast<float>(left))), {3, 5.5f}, 9, blinks ? coral : gold);
        text("Time left", {3, 17}, 3, pale);

        const std::string_view stage = game_.stage_name(race_.shown(own_).stage);
        plate({right_ - 29.5f, 3, right_ + 9, 17}, glass);
        text(clock_text(timer.time()), {right_ - 2.5f, 5.5f}, 4.8f, p3::white, Align::right);
        text(stage, {right_ - 2.5f, 12.5f}, fitted(stage, 2.7f, 26), gold, Align::right);
    }

    void mirror_frame() {
        const p3::Rect hole = mirror_in(overlay_.rect()).rect();
        const float rim = std::ceil(0.7f * unit_), left = hole.left - rim, right = hole.right + rim;
        overlay_.fill({hole.top - rim, hole.top, hole.left, hole.right, left, right}, slate);
        overlay_.fill({hole.bottom, hole.bottom + rim, left, right, hole.left, hole.right}, slate);
        for (const float x : {left, hole.right}) overlay_.fill({hole.top, hole.bottom, x, x + rim, x, x + rim}, slate);
    }

    void minimap() {
        const p3::Minimap& map = game_.map(own_);
        const p3::Rect box{unit_, (bottom_ - 30) * unit_, 30 * unit_, (bottom_ - 1) * unit_};
        const auto mark = [&](int racer, const p3::MapPen& pen) {
            const p3::Car car = race_.shown(racer);
            if (car.stage == race_.shown(own_).stage)
                p3::paint_marker(map, car.z - race_.way(racer).stage_start(car.z), box, pen, overlay_);
        };
        p3::paint_minimap(map, box, {}, overlay_);
        if (race_.shown(own_).stage == 0)
            p3::paint_marker(map, game_.start_line(), box, {.color = ink, .width = 0.015f, .outline = p3::white},
                             overlay_);
        for (int i = race_.racers() - 1; i >= 0; --i)
            if (i != own_) mark(i, {livery_of(i).car.body, 0.034f, ink, 0.006f});
        mark(own_, {livery_of(own_).car.body, 0.045f, p3::white, 0.018f});
    }

    /// As many lines as fit, each broken at the screen's edge.
    void errors(std::string_view lines) {
        constexpr float size = 1.9f, step = 3.2f;
        for (float top = 24; !lines.empty() && top < bottom_ - step; top += step) {
            std::string_view line = lines.substr(0, std::min<std::size_t>(lines.find('\n'), 400));
            while (line.size() > 1 && demo::text_width(line, size) > right_ - 6) line.remove_suffix(1);
            overlay_.fill({top * unit_, (top + step) * unit_, 0, right_ * unit_, 0, right_ * unit_}, {96, 12, 20, 225});
            text(line, {3, top + 0.65f}, size, p3::white);
            lines.remove_prefix(line.size() + (lines.substr(line.size()).starts_with('\n') ? 1 : 0));
        }
    }

    void speedometer() {
        const p3::Point center{right_ - 16, bottom_ - 17};
        const float share = std::abs(race_.shown(own_).speed) / handling.top_speed / boosted_speed;
        disc(center, 14.5f, glass);
        constexpr int lights = 22;
        for (int i = 0; i < lights; ++i) {
            const float at = static_cast<float>(i) / lights;
            const p3::Color lit = at * boosted_speed >= 1 ? cyan : demo::shade({p3::white, gold, coral}, at * 1.3f);
            wedge(center, {10.8f, 13.4f}, 0.385f + 0.74f * at, 0.026f, at < share ? lit : p3::faded(pale, 0.2f));
        }
        text(std::to_string(shown_speed(race_.shown(own_))), {center.x - 0.5f, center.y - 4.5f}, 6.4f, p3::white,
             Align::center);
        text("km/h", {center.x, center.y + 3.6f}, 2.4f, pale, Align::center);

        const p3::Rect bar{center.x - 13, bottom_ - 6.8f, center.x + 13, bottom_ - 2};
        plate(bar, ink);
        plate({bar.left + 0.6f, bar.top + 0.6f, p3::mix(bar.left + 0.6f, bar.right - 0.6f, player_.tank()),
               bar.bottom - 0.6f},
              p3::mix({20, 110, 230}, {0, 180, 255}, std::max(player_.feel().boost, race_.shown(own_).draft)));
        text("Boost", {center.x, bar.top + 1.2f}, 2.4f, p3::white, Align::center);
    }

    void countdown() {
        const double time = race_.time();
        if (time >= 1) return;
        const int lit = 4 + static_cast<int>(std::floor(time));
        plate({middle_ - 17, 21, middle_ + 17, 33}, ink);
        for (int i = 0; i < 3; ++i) {
            const p3::Color red = i < lit ? coral : p3::Color{60, 50, 76};
            disc({middle_ + 10 * static_cast<float>(i - 1), 27}, 4, time >= 0 ? p3::Color{70, 240, 110} : red);
        }
        announce(time >= 0 ? "Go!" : std::to_string(4 - lit), 37, 12, p3::wrap(time, 1), 1, gold);
    }

    /// The line between two players.
    void divider() { plate({-9, bottom_ / 2 - 0.3f, right_ + 9, bottom_ / 2 + 0.3f}, ink); }

    void paused(const Prompts& prompts) {
        veil();
        text("Paused", {middle_, 26}, 9, gold, Align::center);
        prompt(prompts.resume, 41);
    }

    /// For as long as the other player races on, and then a little longer.
    void finish() {
        announce(player_.out_of_time() ? "Time up" : "Finish!", 28, 14, game_.in_race() ? 1 : game_.since_finish(),
                 finish_seconds, player_.out_of_time() ? coral : gold);
    }

    void news() {
        const Feel& feel = player_.feel();
        const double age = race_.time() - feel.news_time;
        const p3::LapTimer& timer = race_.timer(own_);
        if (feel.news == News::close_pass) announce("Close! +Boost", 27, 5, age, 0.9, gold);
        if (feel.news == News::star) announce("+Boost", 27, 5, age, 0.6, gold);
        if (feel.news == News::jump) announce("Big air! +Boost", 27, 5, age, 0.9, gold);
        if (feel.news == News::checkpoint) {
            const std::string_view stage = game_.stage_name(player_.legs().back().stage);
            announce(stage, 25, fitted(stage, 8, (right_ - 6) / 1.4f), age, 2.5, gold);
            announce("Extra time", 36, 4.5f, age, 2.5, p3::white);
        }
        if (feel.news >= News::lap) {
            const bool last = timer.lap() == timer.laps();
            announce(last ? "Final lap" : "Lap " + std::to_string(timer.lap()), 25, 9, age, 2.5, gold);
            announce(TimeText{feel.news == News::best_lap ? "Best " : "", timer.lap_times().back()}.words(), 37, 4.5f,
                     age, 2.5, p3::white);
        }
        const float shelter = p3::smoothstep(2 * race_.shown(own_).draft - 0.5f);
        plate({middle_ - 14, 18.4f, middle_ + 14, 23}, p3::faded(glass, shelter));
        text("Slipstream", {middle_, 19.4f}, 2.6f, p3::faded(cyan, shelter), Align::center);
    }

    void results(const Prompts& prompts) {
        const double age = game_.since_finish() - finish_seconds;
        const float top = std::max(0.0f, bottom_ / 2 - 60);
        veil();
        text(verdict(), {middle_, top + 4}, 10, gold, Align::center);
        if (game_.settings().tour)
            for (const Player& player : game_.players()) legs(player, column(player, top + 18, top + 81));
        else
            standings(top, age);
        if (game_.promoted())
            text(game_.settings().tour ? "Next: less time" : "Next: faster rivals", {middle_, top + 83.5f}, 3.2f, gold,
                 Align::center);
        if (age >= reading_seconds) prompt(prompts.start, top + 91);
    }

    void tag(const p3::Sprite& rival) {
        const int place = race_.place(rival.index);
        const float opacity = p3::smoothstep(3 - rival.distance / 4000) * p3::smoothstep(rival.distance / 400 - 3);
        const float size = std::clamp(rival.width / unit_ / 4, 2.2f, 4.0f), roof = rival.y - rival.height;
        if (roof > rival.clip_y || opacity <= 0) return;
        const p3::Point at{rival.x / unit_, roof / unit_ - 1.7f * size};
        plate({at.x - 0.8f * size, at.y - 0.25f * size, at.x + 0.8f * size, at.y + 1.25f * size},
              p3::faded(ink, 0.8f * opacity));
        text(std::to_string(place), at, size, p3::faded(gold, opacity), Align::center);
    }

private:
    [[nodiscard]] std::string verdict() const {
        const int leader = race_.players() > 1 && race_.place(1) < race_.place(0) ? 1 : 0, place = race_.place(leader);
        if (!race_.timer(leader).finished()) return "Time up";
        if (race_.players() > 1) return leader == 0 ? "Red wins!" : "Blue wins!";
        return game_.settings().tour ? "You made it!" : place == 1 ? "You win!" : ordinal(place) + " place";
    }

    /// A player's part of the width of the results.
    [[nodiscard]] p3::Rect column(const Player& player, float top, float bottom) const {
        const float width = 95.0f / static_cast<float>(race_.players());
        const float left = middle_ - 46 + width * static_cast<float>(player.number());
        return {left, top, left + width - 3, bottom};
    }

    [[nodiscard]] std::string_view name_of(int racer) const {
        return racer >= race_.players() || race_.players() == 1 ? livery_of(racer).name : racer == 0 ? "Red" : "Blue";
    }

    /// The time of each stage of a player's tour, and of it all.
    void legs(const Player& player, const p3::Rect& box) {
        const p3::LapTimer& timer = race_.timer(player.number());
        const double end = player.out_of_time() ? player.deadline() : timer.time();
        float y = box.top;
        const auto row = [&](std::string_view name, const std::string& time, p3::Color color) {
            plate({box.left, y, box.right, y + 6}, color);
            text(name, {box.left + 3, y + 1.4f}, fitted(name, 3.2f, box.width() - 23), p3::white);
            text(time, {box.right - 3, y + 1.4f}, 3.2f, p3::white, Align::right);
            y += 6.8f;
        };
        const std::span<const Leg> all = player.legs();
        for (std::size_t i = 0; i < all.size(); ++i) {
            const bool last = i + 1 == all.size();
            row(game_.stage_name(all[i].stage),
                last && player.out_of_time() ? "-" : clock_text((last ? end : all[i + 1].since) - all[i].since),
                p3::faded(ink, 0.8f));
        }
        row(name_of(player.number()), timer.finished() ? clock_text(end) : "-",
            p3::mix(livery_of(player.number()).car.body, ink, 0.2f));
    }

    void standings(float top, double age) {
        const float left = middle_ - 46, right = middle_ + 46;
        text(game_.league().name, {left + 3, top + 18}, 2.6f, cyan);
        text("Time", {right - 26, top + 18}, 2.6f, cyan, Align::right);
        text("Best lap", {right - 3, top + 18}, 2.6f, cyan, Align::right);
        for (int i = 0; i < racers && age >= 0.08 * i; ++i) {
            const float y = top + 22 + 5.9f * static_cast<float>(i);
            result(i + 1, race_.standings()[static_cast<std::size_t>(i)], {left, y, right, y + 5.2f});
        }
        for (const Player& player : game_.players()) laps(player.number(), column(player, top + 71, top + 81));
    }

    void result(int place, int racer, const p3::Rect& row) {
        const p3::LapTimer& timer = race_.timer(racer);
        const float y = row.top + 1, size = 3.2f;
        const bool own = racer < race_.players();
        plate(row, own ? p3::mix(livery_of(racer).car.body, ink, 0.2f) : p3::faded(ink, 0.8f));
        text(std::to_string(place), {row.left + 3, y}, size, gold);
        plate({row.left + 9, y, row.left + 13, y + size}, own ? p3::white : livery_of(racer).car.body);
        text(name_of(racer), {row.left + 16, y}, size, p3::white);
        text(timer.finished() ? clock_text(timer.time()) : "racing", {row.right - 26, y}, size, p3::white,
             Align::right);
        if (const auto best = timer.best_lap()) text(clock_text(*best), {row.right - 3, y}, size, pale, Align::right);
    }

    /// The time of each of a player's laps, side by side, with the best in gold.
    void laps(int player, const p3::Rect& box) {
        const std::span<const double> times = race_.timer(player).lap_times();
        const float width = (box.width() + 1) / static_cast<float>(std::max<std::size_t>(times.size(), 1));
        const float size = std::min(3.4f, width / 7);
        for (std::size_t i = 0; i < times.size(); ++i) {
            const float left = box.left + width * static_cast<float>(i), middle = left + (width - 1) / 2;
            plate({left, box.top, left + width - 1, box.bottom}, p3::faded(ink, 0.8f));
            text("Lap " + std::to_string(i + 1), {middle, box.top + 1.4f}, std::min(size, 2.2f), cyan, Align::center);
            text(clock_text(times[i]), {middle, box.top + 5.1f}, size,
                 times[i] == race_.timer(player).best_lap() ? gold : p3::white, Align::center);
        }
    }

    /// Dims all that has been painted.
    void veil() {
        const p3::Rect all = overlay_.rect();
        overlay_.fill({0, all.bottom, 0, all.right, 0, all.right}, p3::faded(glass, 0.7f));
    }

    void prompt(std::string_view words, float y) {
        if (words.empty()) return;
        const float half = demo::text_width(words, 3.6f) / 2 + 4;
        const auto pulse = static_cast<float>(0.5 + 0.5 * std::sin(5 * race_.time()));
        plate({middle_ - half, y - 2, middle_ + half, y + 5.6f}, p3::mix({200, 30, 56}, coral, pulse));
        text(words, {middle_, y}, 3.6f, p3::white, Align::center);
    }

    /// Words that pop up, and fade as their `age` reaches `life`.
    void announce(std::string_view words, float y, float size, double age, double life, p3::Color color) {
        const auto pop = static_cast<float>(1 + 0.4 * p3::smoothstep(1 - age / 0.15));
        const auto opacity = static_cast<float>(p3::smoothstep((life - age) / 0.25));
        text(words, {middle_, y - size * (pop - 1) / 2}, size * pop, p3::faded(color, opacity), Align::center);
    }

    /// `size`, or less if the words would not fit in `width`.
    [[nodiscard]] static float fitted(std::string_view words, float size, float width) {
        return std::min(size, width / std::max(demo::text_width(words, 1), 1.0f));
    }

    void text(std::string_view words, p3::Point at, float size, p3::Color color, Align align = Align::left) {
        demo::paint_text(words, pixel(at), {.size = size * unit_, .color = color, .align = align}, overlay_);
    }

    /// A box that slants as the letters do.
    void plate(const p3::Rect& box, p3::Color color) {
        const float slant = 0.085f * box.height() * unit_, left = box.left * unit_, right = box.right * unit_;
        overlay_.fill({box.top * unit_, box.bottom * unit_, left + slant, right + slant, left - slant, right - slant},
                      color);
    }

    void disc(p3::Point center, float radius, p3::Color color) {
        const auto [x, y] = pixel(center);
        const float reach = radius * unit_;
        overlay_.draw({.id = image::disc, .target = {x - reach, y - reach, x + reach, y + reach}, .tint = color});
    }

    /// Part of a ring between two radii. Angles are in turns, clockwise from the right.
    void wedge(p3::Point center, p3::Span radii, float from, float width, p3::Color color) {
        const auto corner = [&](float turn, float radius) {
            return pixel(demo::toward(center, turn * demo::full_turn, radius));
        };
        const std::array points{corner(from, radii.left), corner(from, radii.right), corner(from + width, radii.right),
                                corner(from + width, radii.left)};
        p3::paint_polygon(points, color, overlay_.rect(), overlay_);
    }

    [[nodiscard]] p3::Point pixel(p3::Point at) const { return {at.x * unit_, at.y * unit_}; }

    const Game& game_;
    const p3::Race& race_;
    Overlay& overlay_;
    int own_;
    const Player& player_;
    float unit_ = unit_of(overlay_.rect());
    float right_ = overlay_.rect().width() / unit_, bottom_ = overlay_.rect().height() / unit_;
    float middle_ = right_ / 2;
};

} // namespace

p3::Viewport mirror_in(const p3::Rect& screen) {
    const float unit = unit_of(screen);
    const auto whole = [](float pixels) { return static_cast<int>(pixels); };
    const int width = whole(46 * unit);
    return {width, whole(13 * unit), whole(screen.left) + (whole(screen.width()) - width) / 2,
            whole(screen.top) + whole(3.7f * unit + 0.5f)};
}

void paint_tag(const Game& game, const p3::Sprite& rival, Overlay& overlay) {
    Hud{game, overlay}.tag(overlay.local(rival));
}

void paint_errors(const Game& game, std::string_view lines, Overlay& overlay) { Hud{game, overlay}.errors(lines); }

void paint_instruments(const Game& game, const Player& player, Overlay& overlay) {
    Hud hud{game, overlay, player.number()};
    if (game.phase() == Phase::title || game.phase() == Phase::results) return;
    if (game.phase() == Phase::finish) return hud.finish();
    hud.mirror_frame();
    if (game.settings().tour)
        hud.clock();
    else
        hud.standing();
    hud.minimap();
    hud.speedometer();
    if (game.phase() == Phase::paused) return;
    if (game.is_done(player)) return hud.finish();
    hud.countdown();
    hud.news();
}

void paint_screens(const Game& game, const Prompts& prompts, Overlay& overlay) {
    Hud hud{game, overlay};
    if (game.phase() == Phase::title) return hud.title(prompts);
    if (game.players().size() > 1) hud.divider();
    if (game.phase() == Phase::paused) hud.paused(prompts);
    if (game.phase() == Phase::results) hud.results(prompts);
}

} // namespace racer
