// The tests that use a World, as one translation unit: most of their build time goes on the library's own code, which
// is then compiled once. Both builds leave out each file that is named here. All that those files include comes first.
#include "support/allocations.hpp"
#include "support/check.hpp"
#include "support/depth_buffer.hpp"
#include "support/levels.hpp"
#include "support/oracle.hpp"
#include "support/painters.hpp"
#include "support/pictures.hpp"
#include "support/races.hpp"
#include "support/tracks.hpp"

#include <algorithm>
#include <pseudo3d/atlas.hpp>
#include <pseudo3d/canvas.hpp>
#include <pseudo3d/headlights.hpp>
#include <pseudo3d/mesh.hpp>
#include <pseudo3d/minimap.hpp>
#include <pseudo3d/race.hpp>
#include <pseudo3d/race/recording.hpp>
#include <pseudo3d/view.hpp>
#include <pseudo3d/walls.hpp>
#include <set>
#include <thread>
#include <vector>

// This one spends long in loops of its own, so it is optimised.
namespace walls_test {
#include "walls_test.cpp"
}

#include "support/unoptimised.hpp"

namespace center_line_test {
#include "center_line_test.cpp"
}

namespace ground_oracle_test {
#include "ground_oracle_test.cpp"
}

namespace ground_test {
#include "ground_test.cpp"
}

namespace guide_test {
#include "guide_test.cpp"
}

namespace headlights_test {
#include "headlights_test.cpp"
}

namespace lights_test {
#include "lights_test.cpp"
}

namespace race_contact_test {
#include "race_contact_test.cpp"
}

namespace race_driver_test {
#include "race_driver_test.cpp"
}

namespace race_endless_test {
#include "race_endless_test.cpp"
}

namespace race_endurance_test {
#include "race_endurance_test.cpp"
}

namespace race_guide_test {
#include "race_guide_test.cpp"
}

namespace race_motion_test {
#include "race_motion_test.cpp"
}

namespace race_recording_test {
#include "race_recording_test.cpp"
}

namespace race_test {
#include "race_test.cpp"
}

namespace race_traffic_test {
#include "race_traffic_test.cpp"
}

namespace race_world_test {
#include "race_world_test.cpp"
}

namespace sprites_test {
#include "sprites_test.cpp"
}

namespace textures_test {
#include "textures_test.cpp"
}

namespace view_test {
#include "view_test.cpp"
}

namespace weather_test {
#include "weather_test.cpp"
}

namespace world_property_test {
#include "world_property_test.cpp"
}

namespace world_test {
#include "world_test.cpp"
}

namespace world_threads_test {
#include "world_threads_test.cpp"
}
