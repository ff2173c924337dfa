// pseudo3d in SFML 2: one draw call a frame. SFML takes no indices, and counts u and v in texels.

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

bool upload(sf::Texture& texture, const p3::Atlas& atlas) {
    if (!texture.create(static_cast<unsigned>(atlas.sheet.width), static_cast<unsigned>(atlas.sheet.height)))
        return false;
    texture.update(reinterpret_cast<const sf::Uint8*>(atlas.pixels.data()));
    texture.setSmooth(true);
    return true;
}

void draw(sf::RenderTarget& target, const sf::Texture& texture, const Mesh& mesh) {
    target.setView(sf::View{sf::FloatRect{{0, 0}, sf::Vector2f{target.getSize()}}}); // or a resize stretches it
    target.draw(mesh.vertices().data(), mesh.vertices().size(), sf::Triangles, &texture);
}

} // namespace

int main(int argc, char** argv) {
    demo::Game game = demo::start_game(argc, argv);
    const p3::Atlas atlas = demo::atlas();

    sf::RenderWindow window{{1280, 720}, "pseudo3d in SFML"};
    window.setVerticalSyncEnabled(true);
    sf::Texture texture;
    if (!upload(texture, atlas)) return demo::failure("the texture is too large");
    Mesh mesh{{sf::Vector2f{texture.getSize()}}};
    mesh.add(atlas.sheet);

    for (bool open = true; open;) {
        for (sf::Event event{}; window.pollEvent(event);)
            if (event.type == sf::Event::Closed ||
                (event.type == sf::Event::KeyPressed && event.key.code == sf::Keyboard::Escape))
                open = false;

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
