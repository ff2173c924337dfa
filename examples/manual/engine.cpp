// A road in an SDL2 window, in one draw call a frame. Up drives, and Left and Right steer.
#include "png.hpp"

#include <pseudo3d/atlas.hpp>
#include <pseudo3d/mesh.hpp>

#define SDL_MAIN_HANDLED
#include <SDL.h>

namespace p3 = pseudo3d;

enum ImageId { palm, car, clouds };

struct MakeVertex {
    SDL_Vertex operator()(const p3::Corner& at) const {
        return {{at.x, at.y}, {at.color.r, at.color.g, at.color.b, at.color.a}, {at.u, at.v}};
    }
};

int main() {
    const p3::Track track = p3::TrackBuilder{}
                                .section({.segments = 120, .curve = -3, .rise = 2400})
                                .section({.segments = 160, .curve = 4, .rise = -2400})
                                .props({.offset = -1.7f, .width = 2000, .height = 2800, .id = palm}, {.every = 1600})
                                .props({.offset = 1.7f, .width = 2000, .height = 2800, .id = palm}, {.every = 1600})
                                .build();
    p3::Theme theme{.backdrop = {{.id = clouds, .width = 2.6f, .height = 0.33f, .lift = 0.1f}}};
    theme.look.ground = {p3::Color{250, 226, 164}, p3::Color{243, 216, 150}};

    // All the images go into one texture.
    std::vector<p3::AtlasImage> images;
    for (int id = palm; const char* name : {"palm", "car", "clouds"}) {
        png::Picture image = png::load(name);
        images.push_back({id++, std::move(image.pixels), image.width, image.height});
    }
    const p3::Atlas atlas = p3::pack_atlas(images);
    p3::Mesh<MakeVertex, int> mesh;
    mesh.add(atlas.sheet);

    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window* window = SDL_CreateWindow("pseudo3d", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1280, 720, 0);
    SDL_Renderer* renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC);
    SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                             atlas.sheet.width, atlas.sheet.height);
    if (texture == nullptr) throw std::runtime_error{SDL_GetError()};
    SDL_UpdateTexture(texture, nullptr, atlas.pixels.data(), 4 * atlas.sheet.width);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);

    p3::Projector projector;
    p3::Prop player{.z = 2400, .width = 600, .height = 400, .id = car};
    float speed = 0;
    for (Uint32 before = SDL_GetTicks(); !SDL_QuitRequested();) {
        SDL_FlushEvents(SDL_KEYDOWN, SDL_LASTEVENT); // the state of the keys is all that this needs
        const Uint8* keys = SDL_GetKeyboardState(nullptr);
        const Uint32 now = SDL_GetTicks();
        const float seconds = static_cast<float>(now - std::exchange(before, now)) / 1000;
        speed = p3::ease(speed, keys[SDL_SCANCODE_UP] ? 12'000 : 0, 0.7, seconds);
        player.z += speed * seconds;
        player.offset += static_cast<float>(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]) * 2 * seconds;

        const p3::Camera camera = p3::chase(track, player.position(), {.distance = 950}, {.travel = speed * seconds});
        mesh.clear();
        p3::paint(projector.project(track, camera, {1280, 720}, std::array{player}), theme, mesh);
        for (const p3::Batch& batch : mesh.batches()) {
            const auto vertices = mesh.vertices(batch);
            const auto indices = mesh.indices(batch);
            SDL_RenderGeometry(renderer, texture, vertices.data(), static_cast<int>(vertices.size()), indices.data(),
                               static_cast<int>(indices.size()));
        }
        SDL_RenderPresent(renderer);
    }
    SDL_Quit();
}
