// The scenery of the racer's circuit and tour.

#ifndef DEMO_CIRCUIT_ART_HPP
#define DEMO_CIRCUIT_ART_HPP

#include "art.hpp"

namespace circuit {

/// The ids of the images, clear of the others in common/.
enum Image : int {
    maple = 3000,
    cherry,
    cactus,
    boat,
    lamp, ///< its arm reaches to the right
    grandstand,
    billboard,
    roadblock, ///< its arrows point right
    gantry,
    chequers,
    star,
    cone,
    slick, ///< white, to be tinted as oil, sand or ice
};

/// Draws one image; an unknown id gives an empty one.
[[nodiscard]] demo::Bitmap draw_image(int id);

} // namespace circuit

#endif
