// pseudo3d in plain OpenGL 3.3, with GLFW for the window: one glDrawElements call a frame.

#include "game.hpp"

// On Windows, include your OpenGL loader in place of these two lines.
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

namespace {

namespace p3 = pseudo3d;

constexpr const char* vertex_shader = R"(#version 330 core
    layout(location = 0) in vec4 corner; // x, y, u, v
    layout(location = 1) in vec4 color;
    uniform vec2 size;
    out vec2 uv;
    out vec4 tint;
    void main() { gl_Position = vec4((corner.xy / size * 2 - 1) * vec2(1, -1), 0, 1); uv = corner.zw; tint = color; })";

constexpr const char* fragment_shader = R"(#version 330 core
    uniform sampler2D atlas;
    in vec2 uv;
    in vec4 tint;
    out vec4 pixel;
    void main() { pixel = texture(atlas, uv) * tint; })";

/// Binds all that draw() needs, and returns the program. The objects last as long as the context.
GLuint set_up(const p3::Atlas& atlas) {
    const GLuint program = glCreateProgram();
    for (const auto& [kind, source] :
         {std::pair{GL_VERTEX_SHADER, vertex_shader}, {GL_FRAGMENT_SHADER, fragment_shader}}) {
        const GLuint shader = glCreateShader(static_cast<GLenum>(kind));
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);

    GLuint layout = 0, texture = 0;
    std::array<GLuint, 2> buffers{};
    glGenVertexArrays(1, &layout);
    glBindVertexArray(layout);
    glGenBuffers(2, buffers.data());
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    const auto* color_offset = reinterpret_cast<const void*>(offsetof(p3::Corner, color));
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(p3::Corner), nullptr);
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(p3::Corner), color_offset);
    for (const GLuint attribute : {0U, 1U}) glEnableVertexAttribArray(attribute);

    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, atlas.sheet.width, atlas.sheet.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 atlas.pixels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_CULL_FACE); // not needed, but harmless: every triangle faces the front
    return program;
}

void draw(GLuint program, const p3::Mesh<>& mesh, const p3::Viewport& viewport) {
    glViewport(0, 0, viewport.width, viewport.height);
    glUniform2f(glGetUniformLocation(program, "size"), viewport.rect().width(), viewport.rect().height());
    for (const p3::Batch& batch : mesh.batches()) {
        const auto vertices = mesh.vertices(batch);
        const auto indices = mesh.indices(batch);
        glBufferData(GL_ARRAY_BUFFER, std::ssize(std::as_bytes(vertices)), vertices.data(), GL_STREAM_DRAW);
        glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(std::as_bytes(indices)), indices.data(), GL_STREAM_DRAW);
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indices.size()), GL_UNSIGNED_SHORT, nullptr);
    }
}

} // namespace

int main(int argc, char** argv) {
    demo::Game game = demo::start_game(argc, argv);
    const p3::Atlas atlas = demo::atlas();
    p3::Mesh<> mesh;
    mesh.add(atlas.sheet);

    glfwSetErrorCallback([](int, const char* reason) { std::fprintf(stderr, "GLFW: %s\n", reason); });
    if (glfwInit() == GLFW_FALSE) return demo::failure("GLFW did not start");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(1280, 720, "pseudo3d in OpenGL", nullptr, nullptr);
    if (window == nullptr) return demo::failure("it needs OpenGL 3.3");
    glfwSetInputMode(window, GLFW_STICKY_KEYS, GLFW_TRUE);
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    const GLuint program = set_up(atlas);

    while (glfwWindowShouldClose(window) == GLFW_FALSE && glfwGetKey(window, GLFW_KEY_ESCAPE) != GLFW_PRESS) {
        p3::Viewport viewport; // in pixels, of which a dense screen has more than the window's size says
        glfwGetFramebufferSize(window, &viewport.width, &viewport.height);
        game.update();
        mesh.clear();
        game.paint(viewport, mesh);

        glClear(GL_COLOR_BUFFER_BIT);
        draw(program, mesh, viewport);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    glfwTerminate();
    return 0;
}
