// Where the facades have their windows and signs, for images that must line up with them.

#ifndef DEMO_STAGE_FACADES_HPP
#define DEMO_STAGE_FACADES_HPP

#include "stage_kit.hpp"

namespace stages::art {

/// Called for each pane from left to right, after what shows through it is drawn and before what stands in front.
using PaneHook = std::function<void(Sketch&, const p3::Rect&)>;

[[nodiscard]] Bitmap draw_facade(int id, const PaneHook& on_pane);

/// The board over a shop's front.
struct ShopSign {
    static constexpr float size = 21; ///< of the lettering

    std::string_view name{};
    p3::Rect board{};

    [[nodiscard]] p3::Point center() const { return {(board.left + board.right) / 2, (board.top + board.bottom) / 2}; }
};

inline constexpr ShopSign ice_cream_sign{"ICE CREAM", {14, 4, 242, 35}}, surf_sign{"SURF SHOP", {270, 4, 498, 35}};

} // namespace stages::art

#endif
