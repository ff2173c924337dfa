// pseudo3d in SDL 2.0.18 or later: one SDL_RenderGeometry call a frame.

#include "game.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

namespace {

namespace p3 = pseudo3d;

struct MakeVertex {
    SDL_Vertex operator()(const p3::Corner& at) const {
        return {{at.x, at.y}, {at.color.r, at.color.g, at.color.b, at.color.a}, {at.u, at.v}};
    }
};
using Mesh = p3::Mesh<MakeVertex, int>;

SDL_Texture* upload(SDL_Renderer* renderer, const p3::Atlas& atlas) {
    SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                             atlas.sheet.width, atlas.sheet.height);
    if (texture == nullptr) return nullptr;
    SDL_UpdateTexture(texture, nullptr, atlas.pixels.data(), 4 * atlas.sheet.width);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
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

    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return demo::failure(SDL_GetError());
    SDL_Window* window = SDL_CreateWindow("pseudo3d in SDL2", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720,
                                          SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    SDL_Renderer* renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : nullptr;
    SDL_Texture* texture = renderer ? upload(renderer, atlas) : nullptr;
    if (texture == nullptr) return demo::failure(SDL_GetError());

    for (bool open = true; open;) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;)
            if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
                open = false;

        p3::Viewport viewport; // in pixels, of which a dense screen has more than the window's size says
        SDL_GetRendererOutputSize(renderer, &viewport.width, &viewport.height);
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
