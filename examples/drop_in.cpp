// road.hpp alone, with a Painter of its own. This one writes road.svg; yours would call your engine.
#include <pseudo3d/road.hpp>

#include <fstream>
#include <iostream>

namespace p3 = pseudo3d;

struct SvgPainter {
    std::ofstream file;

    void fill(const p3::Trapezoid& shape, p3::Color color) {
        file << "<path d='M" << shape.top_left << ' ' << shape.top << 'H' << shape.top_right << 'L'
             << shape.bottom_right << ' ' << shape.bottom << 'H' << shape.bottom_left << "Z' fill='rgba(" << +color.r
             << ',' << +color.g << ',' << +color.b << ',' << color.a / 255.0 << ")'/>\n";
    }

    // The only image is a tree that looks the same mirrored. An engine would pick a texture by blit.id.
    void draw(const p3::Blit& blit) {
        const p3::Rect from = blit.source, to = blit.target;
        file << "<svg x='" << to.left << "' y='" << to.top << "' width='" << to.width() << "' height='" << to.height()
             << "' viewBox='" << from.left << ' ' << from.top << ' ' << from.width() << ' ' << from.height()
             << "' preserveAspectRatio='none'><use href='#tree' opacity='" << blit.tint.a / 255.0 << "'/></svg>\n";
    }
};

int main(int count, char** arguments) {
    if (count > 1) {
        std::cerr << "drop_in writes road.svg here, and takes no options\n";
        return std::string_view{arguments[1]} == "--help" ? 0 : 2;
    }
    SvgPainter painter{std::ofstream{"road.svg"}};
    painter.file
        << "<svg xmlns='http://www.w3.org/2000/svg' width='1280' height='720' shape-rendering='crispEdges'>"
           "<defs><linearGradient id='leaf' x2='0' y2='1'><stop stop-color='#6b5'/>"
           "<stop offset='1' stop-color='#154'/></linearGradient>"
           "<g id='tree'><path d='M.44 .8h.12V1H.44Z' fill='#654'/>"
           "<path d='M.5 0 .8 .32H.66L.9 .58H.74L1 .86H0L.26 .58H.1L.34 .32H.2Z' fill='url(#leaf)'/></g></defs>";

    const p3::Track track = p3::TrackBuilder{}
                                .section({.segments = 30})
                                .section({.segments = 120, .curve = 4, .rise = 3000})
                                .section({.segments = 120, .curve = -3, .rise = -3000})
                                .props({.offset = -1.8f, .width = 1400, .height = 2600}, {.every = 1400})
                                .props({.offset = 1.8f, .width = 1400, .height = 2600}, {.every = 1400})
                                .build();
    p3::Projector projector;

    // A game does this each frame, with a z that grows.
    const p3::Camera camera = p3::chase(track, {.z = 6000});
    const p3::Frame& frame = projector.project(track, camera, {.width = 1280, .height = 720});
    p3::paint(frame, p3::Theme{}, painter);

    if (!(painter.file << "</svg>\n" << std::flush)) {
        std::perror("drop_in: cannot write road.svg");
        return 1;
    }
    std::cout << "Wrote road.svg: open it in a browser\n";
}
