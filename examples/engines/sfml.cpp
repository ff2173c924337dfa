// pseudo3d in SFML 2 or 3: one draw call a frame. SFML takes no indices, and counts u and v in texels.

#include "game.hpp"

#include <SFML/Graphics.hpp>

namespace {

namespace p3 = pseudo3d;

struct MakeVertex {
    sf::Vector2f texture_size;

    sf::Vertex operator()(const p3::Corner& at) const {
        const sf::Color color{at.color.r, at.color.g, at.color.b, at.color.a};
        return {{at.x, at.y}, color, {at.u * texture_size.x, at.v * texture_size.y}};
    }
};
using Mesh = p3::Mesh<MakeVertex, p3::Unindexed>;

// Only these two functions differ between versions. Keep the pair that you need.
#if SFML_VERSION_MAJOR >= 3
bool resize(sf::Texture& texture, sf::Vector2u size) { return texture.resize(size); }

bool asked_to_close(sf::Window& window) {
    while (const std::optional<sf::Event> event = window.pollEvent()) {
        if (event->is<sf::Event::Closed>()) return true;
        const auto* key = event->getIf<sf::Event::KeyPressed>();
        if (key != nullptr && key->code == sf::Keyboard::Key::Escape) return true;
    }
    return false;
}
#else
bool resize(sf::Texture& texture, sf::Vector2u size) { return texture.create(size.x, size.y); }

bool asked_to_close(sf::Window& window) {
    for (sf::Event event{}; window.pollEvent(event);) {
        if (event.type == sf::Event::Closed) return true;
        if (event.type == sf::Event::KeyPressed && event.key.code == sf::Keyboard::Escape) return true;
    }
    return false;
}
#endif

bool upload(sf::Texture& texture, const p3::Atlas& atlas) {
    if (!resize(texture, sf::Vector2u{sf::Vector2i{atlas.sheet.width, atlas.sheet.height}})) return false;
    texture.update(reinterpret_cast<const std::uint8_t*>(atlas.pixels.data()));
    texture.setSmooth(true);
    return true;
}

void draw(sf::RenderTarget& target, const sf::Texture& texture, const Mesh& mesh) {
    target.setView(sf::View{sf::FloatRect{{0, 0}, sf::Vector2f{target.getSize()}}}); // or a resize stretches it
    target.draw(mesh.vertices().data(), mesh.vertices().size(), sf::PrimitiveType::Triangles, &texture);
}

} // namespace

int main(int argc, char** argv) {
    demo::Game game = demo::start_game(argc, argv);
    const p3::Atlas atlas = demo::atlas();

    sf::RenderWindow window{sf::VideoMode({1280, 720}), "pseudo3d in SFML"};
    window.setVerticalSyncEnabled(true);
    sf::Texture texture;
    if (!upload(texture, atlas)) return demo::failure("the texture is too large");
    Mesh mesh{{sf::Vector2f{texture.getSize()}}};
    mesh.add(atlas.sheet);

    while (!asked_to_close(window)) {
        const sf::Vector2i size{window.getSize()};
        game.update();
        mesh.clear();
        game.paint({size.x, size.y}, mesh);

        window.clear();
        draw(window, texture, mesh);
        window.display();
    }
    return 0;
}
