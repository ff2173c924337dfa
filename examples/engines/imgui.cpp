// pseudo3d in Dear ImGui, behind a panel of sliders. Only main() and upload() know that the back ends are GLFW and
// OpenGL.

#include "game.hpp"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

namespace {

namespace p3 = pseudo3d;

struct MakeVertex {
    ImDrawVert operator()(const p3::Corner& at) const {
        return {{at.x, at.y}, {at.u, at.v}, IM_COL32(at.color.r, at.color.g, at.color.b, at.color.a)};
    }
};
using Mesh = p3::Mesh<MakeVertex, ImDrawIdx>;

#if IMGUI_VERSION_NUM >= 19200
void push_texture(ImDrawList& list, ImTextureID texture) { list.PushTexture(texture); }
void pop_texture(ImDrawList& list) { list.PopTexture(); }
#else
void push_texture(ImDrawList& list, ImTextureID texture) { list.PushTextureID(texture); }
void pop_texture(ImDrawList& list) { list.PopTextureID(); }
#endif

/// Adds a mesh to a window's draw list, or to the background's. ImGui counts in points of `density` pixels.
void draw(ImDrawList& list, ImTextureID texture, const Mesh& mesh, ImVec2 density) {
    push_texture(list, texture);
    for (const p3::Batch& batch : mesh.batches()) {
        list.PrimReserve(static_cast<int>(mesh.indices(batch).size()), static_cast<int>(batch.vertex_count));
        for (const ImDrawIdx index : mesh.indices(batch))
            list.PrimWriteIdx(static_cast<ImDrawIdx>(list._VtxCurrentIdx + index));
        for (const ImDrawVert& at : mesh.vertices(batch))
            list.PrimWriteVtx({at.pos.x / density.x, at.pos.y / density.y}, at.uv, at.col);
    }
    pop_texture(list);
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

/// The texture lasts as long as the context.
ImTextureID upload(const p3::Atlas& atlas) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, atlas.sheet.width, atlas.sheet.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 atlas.pixels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return ImTextureID(std::uintptr_t{texture}); // a pointer before 1.91.4, and an integer since
}

} // namespace

int main(int argc, char** argv) {
    demo::Game game = demo::start_game(argc, argv);
    const p3::Atlas atlas = demo::atlas();
    Mesh mesh;
    mesh.add(atlas.sheet);

    glfwSetErrorCallback([](int, const char* reason) { std::fprintf(stderr, "GLFW: %s\n", reason); });
    if (glfwInit() == GLFW_FALSE) return demo::failure("GLFW did not start");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(1280, 720, "pseudo3d in Dear ImGui", nullptr, nullptr);
    if (window == nullptr) return demo::failure("it needs OpenGL 3.3");
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    const auto texture = upload(atlas);
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    ImGui_ImplOpenGL3_Init("#version 330 core");

    bool hills = true;
    while (glfwWindowShouldClose(window) == GLFW_FALSE && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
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
        glClear(GL_COLOR_BUFFER_BIT);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
    return 0;
}
