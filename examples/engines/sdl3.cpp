// pseudo3d in SDL3: one SDL_RenderGeometry call a frame.

#include "game.hpp"

#include <SDL3/SDL.h>

namespace {

namespace p3 = pseudo3d;

struct MakeVertex {
    SDL_Vertex operator()(const p3::Corner& at) const {
        const auto share = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
        const SDL_FColor color{share(at.color.r), share(at.color.g), share(at.color.b), share(at.color.a)};
        return {{at.x, at.y}, color, {at.u, at.v}};
    }
};
using Mesh = p3::Mesh<MakeVertex, int>;

/// In SDL3 a texture with alpha blends and filters as the atlas expects.
SDL_Texture* upload(SDL_Renderer* renderer, const p3::Atlas& atlas) {
    SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                             atlas.sheet.width, atlas.sheet.height);
    if (texture != nullptr) SDL_UpdateTexture(texture, nullptr, atlas.pixels.data(), 4 * atlas.sheet.width);
    return texture;
}

void draw(SDL_Renderer* renderer, SDL_Texture* texture, const Mesh& mesh) {
    for (const p3::Batch& batch : mesh.batches()) {
        const auto vertices = mesh.vertices(batch);
        const auto indices = mesh.indices(batch);
        SDL_RenderGeometry(renderer, texture, vertices.data(), static_cast<int>(vertices.size()), indices.data(),
                           static_cast<int>(indices.size()));
    }
}

} // namespace

int main(int argc, char** argv) {
    demo::Game game = demo::start_game(argc, argv);
    const p3::Atlas atlas = demo::atlas();
    Mesh mesh;
    mesh.add(atlas.sheet);

    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    constexpr SDL_WindowFlags flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY;
    if (!SDL_Init(SDL_INIT_VIDEO) ||
        !SDL_CreateWindowAndRenderer("pseudo3d in SDL3", 1280, 720, flags, &window, &renderer))
        return demo::failure(SDL_GetError());
    SDL_SetRenderVSync(renderer, 1);
    SDL_Texture* texture = upload(renderer, atlas);
    if (texture == nullptr) return demo::failure(SDL_GetError());

    for (bool open = true; open;) {
        for (SDL_Event event; SDL_PollEvent(&event);)
            if (event.type == SDL_EVENT_QUIT || (event.type == SDL_EVENT_KEY_DOWN && event.key.key == SDLK_ESCAPE))
                open = false;

        p3::Viewport viewport; // in pixels, of which a dense screen has more than the window's size says
        SDL_GetRenderOutputSize(renderer, &viewport.width, &viewport.height);
        game.update();
        mesh.clear();
        game.paint(viewport, mesh);

        SDL_RenderClear(renderer);
        draw(renderer, texture, mesh);
        SDL_RenderPresent(renderer);
    }
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
