#include "stock.hpp"

#include "circuit_art.hpp"
#include "night_art.hpp"
#include "town_art.hpp"

namespace demo {
namespace {

/// The middle of an image, as far as a car hits it.
p3::Span trunk(float width) { return {0.5f - width / 2, 0.5f + width / 2}; }

void add_roadside(p3::Stock& all) {
    const auto add = [&all](const char* name, int id, float solid) {
        const p3::Prop usual = prop(id, 0, 0);
        all[name] = {id, usual.width, usual.height, 0.5f, trunk(solid)};
    };
    add("broadleaf", image::broadleaf, 0.1f);
    add("pine", image::pine, 0.15f);
    add("palm", image::palm, 0.08f);
    add("bush", image::bush, 0);
    add("rock", image::rock, 0.7f);
    add("arrow", image::arrow_sign, 0.3f);
}

/// Backdrops and textures, whose size is given where they are used.
void add_flat_images(p3::Stock& all) {
    using Named = std::pair<const char*, int>;
    for (const auto& [name, id] : std::initializer_list<Named>{{"sun", image::sun},
                                                               {"clouds", image::clouds},
                                                               {"mountains", image::mountains},
                                                               {"hills", image::hills},
                                                               {"moon", night_image::moon},
                                                               {"stars", night_image::stars},
                                                               {"chequer", stages::chequer},
                                                               {"bold chequer", circuit::chequers},
                                                               {"waves", stages::waves},
                                                               {"grit", stages::grit},
                                                               {"tufts", stages::tufts},
                                                               {"brick", stages::facade_brick},
                                                               {"glass", stages::facade_glass},
                                                               {"stucco", stages::facade_stucco},
                                                               {"deco", stages::facade_deco},
                                                               {"shops", stages::shops},
                                                               {"brick lit", town::brick_lit},
                                                               {"glass lit", town::glass_lit},
                                                               {"stucco lit", town::stucco_lit},
                                                               {"deco lit", town::deco_lit},
                                                               {"shops lit", town::shops_lit},
                                                               {"crag", stages::crag},
                                                               {"tiles", stages::tiles},
                                                               {"masonry", stages::masonry},
                                                               {"concrete", stages::concrete},
                                                               {"fence", stages::fence},
                                                               {"truss", stages::truss},
                                                               {"hoarding", stages::hoarding},
                                                               {"road sign", stages::road_sign}})
        all[name] = {.id = id};
}

void add_stage_images(p3::Stock& all) {
    const auto add = [&all](const char* name, int id, int frames, float shadow) {
        const auto [width, height] = stages::sprite_size(id);
        p3::Image& image = all[name] = {.id = id, .width = width, .height = height, .solid = {}, .shadow = shadow};
        for (int i = 0; i < frames; ++i) image.frames.push_back(id + i);
    };
    add("fork sign", stages::fork_sign, 0, 0.8f);
    add("flag", stages::flag, stages::flag_frames, 0.2f);
    add("windmill", stages::windmill, stages::windmill_frames, 0.3f);
    add("lighthouse", stages::lighthouse, 0, 0.8f);
    add("sailboat", stages::sailboat, 0, 0.8f);
    add("street lamp", stages::street_lamp, 0, 0.2f);
    all["arrow ahead"] = {stages::arrow_ahead, 700, 1800};
    all["arrow left"] = {stages::arrow_left, 700, 1800};
    all["grid slot"] = {stages::grid_slot, 1000, 1000};
    all["pit box"] = {stages::pit_box, 1000, 2000};
    p3::Image& pad = all["boost pad"] = {stages::boost_pad, 1100, 2200};
    pad.traction = {.boost = 1.3f};
    for (int i = 0; i < stages::boost_frames; ++i) pad.frames.push_back(pad.id + i);
}

void add_town_images(p3::Stock& all) {
    const auto add = [&all](const char* name, int id, std::optional<int> glow = {}) {
        const auto [width, height] = town::sprite_size(id);
        all[name] = {.id = id, .width = width, .height = height, .solid = trunk(0.1f), .shadow = 0.4f, .glow = glow};
    };
    add("hotel", town::neon_hotel, town::neon_hotel_lit);
    add("diner", town::neon_diner, town::neon_diner_lit);
    add("arcade", town::neon_arcade, town::neon_arcade_lit);
    add("poster", town::billboard, town::billboard_lit);
    add("chalet", town::chalet, town::chalet_lit);
    add("snow pine", town::snow_pine);
    add("snow rock", town::snow_rock);
    add("snow pole", town::snow_pole);
    add("trunk", town::tall_trunk);
    add("fern", town::fern);
}

void add_circuit_images(p3::Stock& all) {
    all["maple"] = {circuit::maple, 2600, 2600, 0.5f, trunk(0.1f)};
    all["cherry"] = {circuit::cherry, 2300, 2300, 0.5f, trunk(0.1f)};
    all["cactus"] = {circuit::cactus, 900, 1620, 0.5f, {}};
    all["boat"] = {circuit::boat, 2000, 2500, 0.5f, {}};
    all["lamp"] = {circuit::lamp, 1200, 2400, 0.5f, {}};
    all["grandstand"] = {circuit::grandstand, 4400, 2200, 0.5f, {}};
    all["billboard"] = {circuit::billboard, 2000, 1500, 0.5f, trunk(0.65f)};
    all["roadblock"] = {circuit::roadblock, 2000, 500};
    all["gantry"] = {circuit::gantry, 4500, 2810, 0.5f, {}};
    all["star"] = {
        .id = circuit::star, .width = 420, .height = 420, .shadow = 0.5f, .glow = circuit::star, .pickup = 20.0f};
    all["cone"] = {circuit::cone, 240, 300, 0.5f, trunk(0.7f)};
    all["slick"] = {.id = circuit::slick, .width = 1300, .height = 2600, .traction = p3::Traction{.grip = 0.15f}};
}

} // namespace

const p3::Stock& stock() {
    static const p3::Stock images = [] {
        p3::Stock all;
        for (const auto add : {add_roadside, add_flat_images, add_stage_images, add_town_images, add_circuit_images})
            add(all);
        return all;
    }();
    return images;
}

Bitmap draw_any_image(int id) {
    if (id >= circuit::maple) return circuit::draw_image(id);
    if (id >= town::brick_lit) return town::draw_image(id);
    if (id >= night_image::moon) return draw_night_image(id);
    return id >= image::count ? stages::draw_image(id) : draw_image(id);
}

} // namespace demo
