// What the files behind town_art.hpp share. Daylight comes from the top left.

#ifndef DEMO_TOWN_KIT_HPP
#define DEMO_TOWN_KIT_HPP

#include "stage_kit.hpp"
#include "town_art.hpp"

namespace town::art {

using demo::add_text, demo::between, demo::leaf, demo::noise, demo::toward;
using demo::Bitmap, demo::Brush, demo::Path, demo::Random, demo::Sketch;
using demo::box, demo::curve, demo::ellipse, demo::full_turn, demo::gradient, demo::ribbon, demo::shade;
using stages::art::add_shadow, stages::art::add_slab, stages::art::inset, stages::art::lit, stages::art::repeat;
using stages::art::ink, stages::art::ivory, stages::art::scarlet;

inline constexpr p3::Color neon_pink{255, 40, 150}, neon_cyan{20, 220, 255}, neon_amber{255, 170, 20},
    neon_red{255, 48, 44}, neon_green{60, 255, 110}, neon_violet{170, 80, 255};

/// The glow image of a wall, or an empty one for any other id.
[[nodiscard]] Bitmap draw_lit_facade(int id);

// Each draws one sprite, or its lights, at the size that town_art.cpp gives it. A sign's day image has its tubes too.
void add_hotel_sign(Sketch& sketch);
void add_hotel_tubes(Sketch& sketch);
void add_diner_sign(Sketch& sketch);
void add_diner_tubes(Sketch& sketch);
void add_arcade_sign(Sketch& sketch);
void add_arcade_tubes(Sketch& sketch);
void add_billboard(Sketch& sketch);
void add_billboard_lights(Sketch& sketch);
void add_snow_pine(Sketch& sketch);
void add_snow_rock(Sketch& sketch);
void add_snow_pole(Sketch& sketch);
void add_chalet(Sketch& sketch);
void add_chalet_lights(Sketch& sketch);
void add_tall_trunk(Sketch& sketch);
void add_fern(Sketch& sketch);

/// `outline` as a line that ends where it starts.
[[nodiscard]] Path closed(Path outline);

/// `first`, and then `second`.
[[nodiscard]] Path joined(Path first, const Path& second);

/// `lights` over a halo of their own colours, which reaches about 20 texels and dies out at the image's edges.
[[nodiscard]] Bitmap bloomed(Bitmap lights);

/// `tubes` switched on: white-hot along the middle of each, and bloomed.
[[nodiscard]] Bitmap switched_on(Bitmap tubes);

} // namespace town::art

#endif
