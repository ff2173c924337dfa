// pseudo3d in raylib 5.5 or later, through rlgl, which takes no indices. Write p3:: in full: raylib has a Color, a
// Camera and a Mesh of its own.

#include "game.hpp"

#include <raylib.h>
#include <rlgl.h>

namespace {

namespace p3 = pseudo3d;

using Triangles = p3::Mesh<p3::KeepCorner, p3::Unindexed>;

Texture2D upload(const p3::Atlas& atlas) {
    auto* pixels = const_cast<p3::Color*>(atlas.pixels.data()); // raylib only reads them
    const Image image{pixels, atlas.sheet.width, atlas.sheet.height, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8};
    const Texture2D texture = LoadTextureFromImage(image);
    SetTextureFilter(texture, TEXTURE_FILTER_BILINEAR);
    return texture;
}

void draw(const Texture2D& texture, const Triangles& mesh) {
    // With raylib's usual blending, a fading sprite would make a RenderTexture translucent behind it.
    rlSetBlendFactorsSeparate(RL_SRC_ALPHA, RL_ONE_MINUS_SRC_ALPHA, RL_ONE, RL_ONE_MINUS_SRC_ALPHA, RL_FUNC_ADD,
                              RL_FUNC_ADD);
    BeginBlendMode(BLEND_CUSTOM_SEPARATE);
    rlBegin(RL_TRIANGLES); // this comes first, because in raylib 5.5 it resets the texture
    rlSetTexture(texture.id);
    for (const p3::Corner& at : mesh.vertices()) {
        rlColor4ub(at.color.r, at.color.g, at.color.b, at.color.a);
        rlTexCoord2f(at.u, at.v);
        rlVertex2f(at.x, at.y);
    }
    rlEnd();
    rlSetTexture(0);
    EndBlendMode();
}

} // namespace

int main(int argc, char** argv) {
    demo::Game game = demo::start_game(argc, argv);
    const p3::Atlas atlas = demo::atlas();
    Triangles mesh;
    mesh.add(atlas.sheet);

    SetTraceLogLevel(LOG_WARNING);
    SetConfigFlags(FLAG_WINDOW_RESIZABLE | FLAG_VSYNC_HINT);
    InitWindow(1280, 720, "pseudo3d in raylib");
    if (!IsWindowReady()) return demo::failure("raylib did not start");
    const Texture2D texture = upload(atlas);
    if (!IsTextureValid(texture)) return demo::failure("the texture is too large");

    while (!WindowShouldClose()) {
        game.update();
        mesh.clear();
        game.paint({GetScreenWidth(), GetScreenHeight()}, mesh);

        BeginDrawing();
        ClearBackground(BLACK);
        draw(texture, mesh);
        EndDrawing();
    }
    UnloadTexture(texture);
    CloseWindow();
    return 0;
}
