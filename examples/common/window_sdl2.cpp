// The window, in SDL2: the canvas draws into ordinary memory, which is then uploaded to a texture.

#include "window.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

namespace demo {
namespace {

namespace p3 = pseudo3d;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

std::optional<Key> key_of(SDL_Scancode code) {
    if (code >= SDL_SCANCODE_A && code <= SDL_SCANCODE_Z) return static_cast<Key>(code - SDL_SCANCODE_A);
    switch (code) {
    case SDL_SCANCODE_LEFT:
        return Key::left;
    case SDL_SCANCODE_RIGHT:
        return Key::right;
    case SDL_SCANCODE_UP:
        return Key::up;
    case SDL_SCANCODE_DOWN:
        return Key::down;
    case SDL_SCANCODE_SPACE:
        return Key::space;
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER:
        return Key::enter;
    case SDL_SCANCODE_TAB:
        return Key::tab;
    case SDL_SCANCODE_LSHIFT:
    case SDL_SCANCODE_RSHIFT:
        return Key::shift;
    default:
        return {};
    }
}

constexpr std::array<std::pair<SDL_GameControllerButton, Key>, 12> buttons{{
    {SDL_CONTROLLER_BUTTON_DPAD_LEFT, Key::pad_left},
    {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Key::pad_right},
    {SDL_CONTROLLER_BUTTON_DPAD_UP, Key::pad_up},
    {SDL_CONTROLLER_BUTTON_DPAD_DOWN, Key::pad_down},
    {SDL_CONTROLLER_BUTTON_A, Key::pad_south},
    {SDL_CONTROLLER_BUTTON_B, Key::pad_east},
    {SDL_CONTROLLER_BUTTON_X, Key::pad_west},
    {SDL_CONTROLLER_BUTTON_Y, Key::pad_north},
    {SDL_CONTROLLER_BUTTON_LEFTSHOULDER, Key::pad_left_shoulder},
    {SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, Key::pad_right_shoulder},
    {SDL_CONTROLLER_BUTTON_BACK, Key::pad_back},
    {SDL_CONTROLLER_BUTTON_START, Key::pad_start},
}};

/// The keyboard, and the first gamepad that is plugged in.
class Controls {
public:
    /// The input since the last call; nothing if the player wants to leave.
    std::optional<Input> poll() {
        Input input;
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) return {};
            if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) return {};
            if (event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) input.away = true;
            note(event, input.pressed);
        }
        input.held = input.pressed;
        read_keyboard(input);
        if (pad_) read_pad(input);
        return input;
    }

private:
    void note(const SDL_Event& event, Keys& pressed) {
        if (event.type == SDL_CONTROLLERDEVICEADDED || event.type == SDL_CONTROLLERDEVICEREMOVED) find_pad();
        if (event.type == SDL_KEYDOWN && event.key.repeat == 0)
            if (const std::optional<Key> key = key_of(event.key.keysym.scancode)) pressed.add(*key);
        if (event.type == SDL_CONTROLLERBUTTONDOWN)
            for (const auto& [button, key] : buttons)
                if (button == event.cbutton.button) pressed.add(key);
    }

    void find_pad() {
        if (pad_ && SDL_GameControllerGetAttached(pad_.get()) == SDL_FALSE) pad_.reset();
        for (int i = 0; !pad_ && i < SDL_NumJoysticks(); ++i) pad_.reset(SDL_GameControllerOpen(i));
    }

    static void read_keyboard(Input& input) {
        int count = 0;
        const Uint8* down = SDL_GetKeyboardState(&count);
        for (int code = 0; code < count; ++code)
            if (const auto key = down[code] != 0 ? key_of(static_cast<SDL_Scancode>(code)) : std::nullopt)
                input.held.add(*key);
    }

    void read_pad(Input& input) const {
        for (const auto& [button, key] : buttons)
            if (SDL_GameControllerGetButton(pad_.get(), button) != 0) input.held.add(key);
        const auto axis = [this](SDL_GameControllerAxis which) {
            constexpr float slack = 0.15f; // a worn stick does not come back to the very middle
            const float value = static_cast<float>(SDL_GameControllerGetAxis(pad_.get(), which)) / 32767;
            return std::copysign(std::clamp((std::abs(value) - slack) / (1 - slack), 0.0f, 1.0f), value);
        };
        input.left_stick = {axis(SDL_CONTROLLER_AXIS_LEFTX), axis(SDL_CONTROLLER_AXIS_LEFTY)};
        input.right_stick = {axis(SDL_CONTROLLER_AXIS_RIGHTX), axis(SDL_CONTROLLER_AXIS_RIGHTY)};
        input.left_trigger = axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT);
        input.right_trigger = axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
    }

    Owned<SDL_GameController> pad_{nullptr, SDL_GameControllerClose};
};

/// The window's pixels, and the texture that shows them. The canvas reads pixels to blend over them, so it cannot
/// draw into a locked texture, which SDL documents as write-only.
class Screen {
public:
    explicit Screen(SDL_Renderer* renderer) : renderer_{renderer} {}

    /// Points `canvas` at as many pixels as the window now has. Returns whether it could.
    bool attach(p3::Canvas& canvas) {
        int width = 0, height = 0;
        SDL_GetRendererOutputSize(renderer_, &width, &height);
        resize(std::clamp(width, 1, p3::max_pixels), std::clamp(height, 1, p3::max_pixels));
        if (!texture_) return false;
        canvas.set_target(pixels_, width_, height_);
        return true;
    }

    /// Shows what the canvas drew. Returns whether it could.
    bool show() {
        if (SDL_UpdateTexture(texture_.get(), nullptr, pixels_.data(), 4 * width_) != 0) return false;
        SDL_RenderCopy(renderer_, texture_.get(), nullptr, nullptr);
        SDL_RenderPresent(renderer_);
        return true;
    }

private:
    void resize(int width, int height) {
        if (width == width_ && height == height_) return;
        width_ = width;
        height_ = height;
        pixels_.resize(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
        texture_.reset(
            SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, width, height));
    }

    SDL_Renderer* renderer_;
    Owned<SDL_Texture> texture_{nullptr, SDL_DestroyTexture};
    std::vector<p3::Color> pixels_;
    int width_ = 0, height_ = 0;
};

std::string failure(const std::string& cause = SDL_GetError()) {
    return "no window (" + cause + "); write frames with --out DIR instead";
}

std::string run_frames(SDL_Renderer* renderer, p3::Canvas& canvas, const Play& play) {
    Screen screen{renderer};
    Controls controls;
    Uint64 before = SDL_GetPerformanceCounter();
    while (const std::optional<Input> input = controls.poll()) {
        const Uint64 now = SDL_GetPerformanceCounter();
        const double seconds =
            static_cast<double>(now - std::exchange(before, now)) / static_cast<double>(SDL_GetPerformanceFrequency());
        if (!screen.attach(canvas)) return failure();
        if (!play(canvas, std::min(seconds, 0.25), *input)) break;
        if (!screen.show()) return failure();
        if (seconds < 0.002) SDL_Delay(2); // a hidden window may not wait for the display
    }
    return {};
}

/// With no display, SDL falls back on a driver that shows nothing, and the game would seem to hang.
bool unseen() {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    return (driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr;
}

std::string open_and_run(const Window& window, p3::Canvas& canvas, const Play& play) {
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) return failure();
    if (unseen()) return failure("there is no display");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // if it fails, there is still the keyboard
    const Owned<SDL_Window> handle{SDL_CreateWindow(window.title.c_str(), SDL_WINDOWPOS_CENTERED,
                                                    SDL_WINDOWPOS_CENTERED, window.width, window.height,
                                                    SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
                                   SDL_DestroyWindow};
    if (!handle) return failure();
    const Owned<SDL_Renderer> renderer{SDL_CreateRenderer(handle.get(), -1, SDL_RENDERER_PRESENTVSYNC),
                                       SDL_DestroyRenderer};
    return renderer ? run_frames(renderer.get(), canvas, play) : failure();
}

} // namespace

std::string run_window(const Window& window, p3::Canvas& canvas, const Play& play) {
    std::string error = open_and_run(window, canvas, play);
    SDL_Quit();
    return error;
}

} // namespace demo
