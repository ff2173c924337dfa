// The racer as a WebAssembly module. game.js calls these functions, and screen.js draws the mesh that they paint.

#include "module.hpp"

#include "common/files/levels.hpp"
#include "racer/view.hpp"

#include <pseudo3d/mesh.hpp>

namespace {

struct Page {
    racer::Game game;
    racer::View view{game, {"Tap here or press Enter to race", "Tap here or press P to go on"}};
    p3::Mesh<p3::KeepCorner, p3::Unindexed> mesh{};
    std::vector<p3::Region> regions{}; ///< of the next sheet
    std::array<float, 32> settings{};  ///< the value of each field of the form
};

std::unique_ptr<Page>& page() {
    static std::unique_ptr<Page> only;
    return only;
}

/// A value from the form. It becomes whatever its field of racer::Settings is: a number, a bool or an enum.
struct FormValue {
    float value = 0;

    template <class Field>
    operator Field() const { // NOLINT(google-explicit-constructor): the field chooses the type
        return static_cast<Field>(value);
    }
};

/// Gives each field of racer::Settings the next of `values`, so that a new field needs no code here.
racer::Settings settings_from(std::span<const float> values, std::same_as<FormValue> auto... taken) {
    if constexpr (requires { racer::Settings{taken..., FormValue{}}; })
        return settings_from(values, taken..., FormValue{values[sizeof...(taken)]});
    else
        return {taken...};
}

} // namespace

/// Call this first. `league` is what league() gave on the last visit.
[[clang::export_name("open")]] void open_page(int league) {
    const auto levels = [](bool tour) { return demo::sample_level(web::levels[tour ? 1 : 0]); };
    page() = std::make_unique<Page>(racer::Game{levels, {.league = league}});
}

[[clang::export_name("addRegion")]] void add_region(int id, int x, int y, int width, int height) {
    page()->regions.push_back({id, x, y, width, height});
}

/// From now on, the regions added since the last call are drawn from this texture. The mesh is told that it is twice as
/// wide, with the silhouettes for fog in its right half. The shader makes those from the left, so they take no memory.
[[clang::export_name("addSheet")]] void add_sheet(int texture, int width, int height, int white_x, int white_y,
                                                  int padding) {
    if (texture == 0) page()->mesh = {}; // the preview comes first in each WebGL context
    p3::Sheet sheet{2 * width, height, std::exchange(page()->regions, {}), p3::Texel{white_x, white_y}, padding};
    sheet.texture = texture;
    sheet.silhouettes = sheet.regions;
    for (p3::Region& silhouette : sheet.silhouettes) silhouette.x += width;
    page()->mesh.add(sheet);
}

/// The floats that a script sets before update(), in the order of the fields of racer::Settings.
[[clang::export_name("settings")]] const demo::Bytes* form_values() { return demo::share(page()->settings); }

/// Moves the game on by `seconds`, with the fields of racer::Commands. Returns its racer::Phase.
[[clang::export_name("update")]] int update(double seconds, float steer, float throttle, float brake, bool boost,
                                            bool start, bool restart, bool pause, bool away) {
    racer::Game& game = page()->game;
    game.change(settings_from(page()->settings));
    game.update(seconds, {{racer::Driving{{steer, throttle, brake}, boost}}, start, restart, pause, away});
    return static_cast<int>(game.phase());
}

[[clang::export_name("league")]] int next_league() { return page()->game.next_league(); }

/// Paints a frame into a p3::Viewport. Returns a p3::Corner for each corner of each triangle.
[[clang::export_name("paint")]] const demo::Bytes* paint(int width, int height, int x, int y) {
    page()->mesh.clear();
    page()->view.paint(page()->game, {width, height, x, y}, page()->mesh);
    return demo::share(page()->mesh.vertices());
}

/// The p3::Batch of each draw call of that frame.
[[clang::export_name("batches")]] const demo::Bytes* batches() { return demo::share(page()->mesh.batches()); }
