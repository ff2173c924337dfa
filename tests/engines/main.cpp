// Checks real engines against the canvas, on an X display that has no window manager.
//
//     compare_engines scenes RENDERER           draws each of scenes() with that renderer of SDL2
//     compare_engines window NAME RENDERER Z    resizes the window of an example parked at Z, and reads the screen

#include "compare.hpp"
#include "scenes.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>

#include <thread>

namespace {

using namespace engines;
using demo::Bitmap;

Reference on_canvas(int width, int height, const std::function<void(p3::Canvas&)>& paint,
                    const std::function<void(HardCanvas&)>& paint_crisp = {}) {
    Bitmap picture = Bitmap::filled(width, height, {0, 0, 0});
    HardCanvas canvas{picture.pixels, width, height};
    demo::load_images(canvas);
    paint(canvas);
    const Bitmap smooth = picture;
    canvas.set_crisp(true);
    if (paint_crisp)
        paint_crisp(canvas);
    else
        paint(canvas);
    return {smooth, picture};
}

Tolerance tolerance_of(std::string_view renderer) { return renderer == "software" ? software_tolerance : Tolerance{}; }

/// Draws a mesh over `background`, and reads it back.
Bitmap on_engine(SDL_Renderer* renderer, SDL_Texture* texture, const p3::Mesh<>& mesh, p3::Color background) {
    SDL_SetRenderDrawColor(renderer, background.r, background.g, background.b, 255);
    SDL_RenderClear(renderer);
    for (const p3::Batch& batch : mesh.batches()) {
        constexpr int stride = sizeof(p3::Corner);
        const p3::Corner& first = mesh.vertices(batch).front();
        SDL_RenderGeometryRaw(renderer, texture, &first.x, stride, reinterpret_cast<const SDL_Color*>(&first.color),
                              stride, &first.u, stride, static_cast<int>(batch.vertex_count),
                              mesh.indices(batch).data(), static_cast<int>(mesh.indices(batch).size()), 2);
    }
    Bitmap picture = Bitmap::filled(scene_viewport.width, scene_viewport.height);
    SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGBA32, picture.pixels.data(), 4 * picture.width);
    for (p3::Color& pixel : picture.pixels) pixel.a = 255;
    return picture;
}

/// The comparison must notice the faults that it is there for.
bool notices_faults(const Tolerance& tolerance) {
    const auto frame = [](bool hills_hide) {
        return on_canvas(scene_viewport.width, scene_viewport.height, [&](p3::Canvas& canvas) {
            const p3::Track track = demo::track();
            p3::Projector projector;
            const p3::Frame& view = projector.project(track, demo::drive(track, 60'500).camera, scene_viewport);
            p3::paint_sky(view, demo::theme(), canvas);
            p3::paint_ground(view, demo::theme(), canvas);
            for (p3::Sprite sprite : view.sprites()) {
                if (!hills_hide) sprite.clip_y = sprite.y;
                p3::paint_sprite(sprite, scene_viewport.rect(), canvas);
            }
        });
    };
    const Reference right = frame(true);
    Bitmap seam = right.smooth;
    for (int x = 0; x < 40; ++x) seam.at(x + 400, 500) = p3::mix(seam.at(x + 400, 500), {0, 0, 0}, 0.4f);
    const auto noticed = [&](const Bitmap& wrong) { return !compare(right, wrong, tolerance).within(tolerance); };
    if (noticed(seam) && noticed(frame(false).smooth)) return true;
    std::puts("FAILED the comparison misses a seam, or sprites that show through a hill");
    return false;
}

bool check_scenes(const std::string& name) {
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, name.c_str());
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    SDL_RendererInfo info{};
    if (SDL_CreateWindowAndRenderer(scene_viewport.width, scene_viewport.height, 0, &window, &renderer) != 0 ||
        SDL_GetRendererInfo(renderer, &info) != 0 || name != info.name) {
        std::printf("FAILED SDL2 has no %s renderer: %s\n", name.c_str(), SDL_GetError());
        return false;
    }
    const p3::Atlas atlas = demo::atlas();
    SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                             atlas.sheet.width, atlas.sheet.height);
    SDL_UpdateTexture(texture, nullptr, atlas.pixels.data(), 4 * atlas.sheet.width);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    p3::Mesh mesh;
    mesh.add(atlas.sheet);

    bool passed = notices_faults(tolerance_of(name));
    for (const Scene& scene : scenes()) {
        if (scene.opengl_only && name == "software") continue;
        mesh.clear();
        scene.on_mesh(mesh);
        const Bitmap over_black = on_engine(renderer, texture, mesh, {0, 0, 0});
        const Bitmap over_white = on_engine(renderer, texture, mesh, p3::white);
        const Reference expected =
            on_canvas(scene_viewport.width, scene_viewport.height, scene.on_canvas, scene.on_hard_canvas);
        const std::string title = name + "-" + scene.name;
        passed = report(title, expected, over_black, tolerance_of(name)) && passed;
        if (over_black.pixels == over_white.pixels) continue;
        passed = false; // the background shows through
        report(title + "-gaps", {over_black, over_black}, over_white, {0, 0, 0});
    }
    SDL_Quit();
    return passed;
}

/// Tries until `done` or for 20 seconds: the example runs at its own pace.
bool wait_for(const std::function<bool()>& done) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{20};
    while (!done()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds{50});
    }
    return true;
}

/// The window that shows, if there is one.
Window shown_window(Display* display) {
    Window root = 0, parent = 0, found = 0, *children = nullptr;
    unsigned count = 0;
    XQueryTree(display, DefaultRootWindow(display), &root, &parent, &children, &count);
    for (const Window child : std::span{children, count}) {
        XWindowAttributes attributes{};
        if (XGetWindowAttributes(display, child, &attributes) != 0 && attributes.map_state == IsViewable) found = child;
    }
    XFree(children);
    return found;
}

/// The top left of the screen.
Bitmap screenshot(Display* display, int width, int height) {
    Bitmap picture = Bitmap::filled(width, height);
    XImage* image = XGetImage(display, DefaultRootWindow(display), 0, 0, static_cast<unsigned>(width),
                              static_cast<unsigned>(height), AllPlanes, ZPixmap);
    if (image == nullptr) return picture;
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const unsigned long pixel = XGetPixel(image, x, y);
            const auto byte = [pixel](unsigned shift) { return static_cast<std::uint8_t>(pixel >> shift); };
            picture.at(x, y) = {byte(16), byte(8), byte(0)};
        }
    }
    XDestroyImage(image);
    return picture;
}

bool check_window(const std::string& name, const std::string& renderer, double z) {
    Display* display = XOpenDisplay(nullptr);
    if (display == nullptr) return demo::failure("no display") == 0;
    XSetErrorHandler([](Display*, XErrorEvent*) { return 0; }); // SDL replaces its window while it starts
    const p3::Viewport panel = name == "imgui" ? p3::Viewport{360, 210} : p3::Viewport{};
    demo::Game game;
    game.z = z;
    bool passed = true;
    for (const p3::Viewport& size : {p3::Viewport{1280, 720}, {501, 733}, {1920, 1080}}) {
        const Reference expected = on_canvas(size.width, size.height, [&](auto& canvas) { game.paint(size, canvas); });
        Bitmap actual;
        wait_for([&] {
            XMoveResizeWindow(display, shown_window(display), 0, 0, static_cast<unsigned>(size.width),
                              static_cast<unsigned>(size.height));
            actual = screenshot(display, size.width, size.height);
            for (int y = 0; y < panel.height; ++y)
                for (int x = 0; x < panel.width; ++x) actual.at(x, y) = expected.smooth.at(x, y);
            return compare(expected, actual, tolerance_of(renderer)).within(tolerance_of(renderer));
        });
        const std::string title = name + "-" + renderer + "-" + std::to_string(size.width);
        passed = passed && report(title, expected, actual, tolerance_of(renderer));
        if (!passed) break;
    }
    XSetInputFocus(display, shown_window(display), RevertToNone, CurrentTime); // for the key that ends it
    XCloseDisplay(display);
    return passed;
}

} // namespace

int main(int argc, char** argv) {
    const std::vector<std::string> words{argv + 1, argv + argc};
    if (words.size() == 2 && words[0] == "scenes") return check_scenes(words[1]) ? 0 : 1;
    if (words.size() == 4 && words[0] == "window")
        return check_window(words[1], words[2], std::strtod(words[3].c_str(), nullptr)) ? 0 : 1;
    std::fputs("Usage: compare_engines scenes RENDERER | window NAME RENDERER Z\n", stderr);
    return 2;
}
