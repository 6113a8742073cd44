#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "api/live.hpp"

struct GLFWwindow;

namespace raypool::viewer {

// Keys and buttons have GLFW's numbers. Places are in the window's units, from its top left corner.
struct KeyPress {
    int key;
    std::string chord;  // as in "F12", "Up" or "Ctrl+Shift+Z"
};
struct ButtonChange {
    int button;
    bool pressed;
    double seconds;
    bool withShift;
    bool withCtrl;
};
struct PointerMove {
    glm::dvec2 place;
};
struct WheelTurn {
    double notches;
};
struct FileDrop {
    std::filesystem::path file;
};
struct CloseRequest {};
struct Disturbance {};  // of the window's size or contents, or of a key that was let go

using Event = std::variant<KeyPress, ButtonChange, PointerMove, WheelTurn, FileDrop, CloseRequest,
                           Disturbance>;

// The process's one window and its Vulkan surface. It must come before any other use of Vulkan.
class Window {
public:
    // `size` is in pixels, or if `scaled`, in those of a screen of ordinary density.
    Window(const glm::uvec2& size, bool scaled);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    GLFWwindow* handle() const { return window_.get(); }
    VkSurfaceKHR surface() const { return surface_; }

    // Returns all that has happened, in order, after waiting up to `seconds` for anything.
    std::vector<Event> awaitEvents(double seconds);
    // Ends that wait. Any thread may call it.
    static void wake();

    glm::uvec2 pixelSize() const;
    glm::dvec2 unitSize() const;
    float pixelsPerUnit() const;
    float contentScale() const;
    double refreshSeconds() const;
    bool isMinimised() const;
    bool isHeld(int key) const;

    bool shouldClose() const;
    void close();
    void hide();
    void restore();  // if it is minimised
    void setTitle(const std::string& title);

private:
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();
    };

    void listen();

    Library library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    VkSurfaceKHR surface_ = VK_NULL_HANDLE;
    std::vector<Event> events_;
    std::string title_;
};

}  // namespace raypool::viewer
