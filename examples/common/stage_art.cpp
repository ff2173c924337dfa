#include "stage_kit.hpp"

namespace stages {

demo::Bitmap draw_image(int id) {
    if (id < facade_brick) return art::draw_ground(id);
    if (id < crag) return art::draw_facade(id);
    if (id < hoarding) return art::draw_structure(id);
    if (id < arrow_ahead) return art::draw_board(id);
    return id < fork_sign ? art::draw_marking(id) : art::draw_sprite(id);
}

} // namespace stages
