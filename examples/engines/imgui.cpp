// pseudo3d in Dear ImGui, behind a panel of sliders. Only main() and upload() know that SDL2 is the back end.

#include "game.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <backends/imgui_impl_sdl.h>
#include <backends/imgui_impl_sdlrenderer.h>
#include <imgui.h>

namespace {

namespace p3 = pseudo3d;

struct MakeVertex {
    ImDrawVert operator()(const p3::Corner& at) const {
        return {{at.x, at.y}, {at.u, at.v}, IM_COL32(at.color.r, at.color.g, at.color.b, at.color.a)};
    }
};
using Mesh = p3::Mesh<MakeVertex, ImDrawIdx>;

/// Adds a mesh to a window's draw list, or to the background's. ImGui counts in points of `density` pixels.
void draw(ImDrawList& list, ImTextureID texture, const Mesh& mesh, ImVec2 density) {
    list.PushTextureID(texture);
    for (const p3::Batch& batch : mesh.batches()) {
        list.PrimReserve(static_cast<int>(mesh.indices(batch).size()), static_cast<int>(batch.vertex_count));
        for (const ImDrawIdx index : mesh.indices(batch))
            list.PrimWriteIdx(static_cast<ImDrawIdx>(list._VtxCurrentIdx + index));
        for (const ImDrawVert& at : mesh.vertices(batch))
            list.PrimWriteVtx({at.pos.x / density.x, at.pos.y / density.y}, at.uv, at.col);
    }
    list.PopTextureID();
}

void show_panel(demo::Game& game, bool& hills) {
    ImGui::SetNextWindowPos({10, 10}, ImGuiCond_Once);
    ImGui::Begin("Road", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::SliderFloat("curve strength", &game.lens.curve_strength, 0, 3, "%.2f");
    ImGui::SliderFloat("speed", &game.speed, 0, 20'000, "%.0f");
    ImGui::SliderFloat("camera height", &game.camera_height, 400, 4000, "%.0f");
    ImGui::SliderFloat("pitch", &game.lens.pitch, -30, 30, "%.1f");
    ImGui::SliderFloat("offset", &game.offset, -2, 2, "%.2f");
    ImGui::SliderFloat("field of view", &game.lens.field_of_view, 40, 140, "%.0f");
    if (ImGui::Checkbox("hills", &hills)) game.track = demo::track(hills);
    ImGui::End();
}

SDL_Texture* upload(SDL_Renderer* renderer, const p3::Atlas& atlas) {
    SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                             atlas.sheet.width, atlas.sheet.height);
    if (texture == nullptr) return nullptr;
    SDL_UpdateTexture(texture, nullptr, atlas.pixels.data(), 4 * atlas.sheet.width);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    return texture;
}

} // namespace

int main(int argc, char** argv) {
    demo::Game game = demo::start_game(argc, argv);
    const p3::Atlas atlas = demo::atlas();
    Mesh mesh;
    mesh.add(atlas.sheet);

    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return demo::failure(SDL_GetError());
    SDL_Window* window = SDL_CreateWindow("pseudo3d in Dear ImGui", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                          1280, 720, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    SDL_Renderer* renderer = window ? SDL_CreateRenderer(window, -1, SDL_RENDERER_PRESENTVSYNC) : nullptr;
    SDL_Texture* texture = renderer ? upload(renderer, atlas) : nullptr;
    if (texture == nullptr) return demo::failure(SDL_GetError());
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    ImGui_ImplSDL2_InitForSDLRenderer(window);
    ImGui_ImplSDLRenderer_Init(renderer);

    for (bool open = true, hills = true; open;) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            ImGui_ImplSDL2_ProcessEvent(&event);
            if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
                open = false;
        }
        ImGui_ImplSDLRenderer_NewFrame();
        ImGui_ImplSDL2_NewFrame();
        ImGui::NewFrame();
        show_panel(game, hills);

        const ImVec2 density = io.DisplayFramebufferScale;
        const p3::Viewport viewport{p3::pixel_from(io.DisplaySize.x * density.x),
                                    p3::pixel_from(io.DisplaySize.y * density.y)};
        game.update();
        mesh.clear();
        game.paint(viewport, mesh);
        draw(*ImGui::GetBackgroundDrawList(), texture, mesh, density);

        ImGui::Render();
        SDL_RenderSetScale(renderer, density.x, density.y);
        SDL_RenderClear(renderer);
        ImGui_ImplSDLRenderer_RenderDrawData(ImGui::GetDrawData());
        SDL_RenderPresent(renderer);
    }
    ImGui_ImplSDLRenderer_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return 0;
}
