#include "apps/viewer/window/window.hpp"

#include <GLFW/glfw3.h>
#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>
#include <map>
#include <span>
#include <utility>

#include "raypool/error.hpp"
#include "raypool/options.hpp"

namespace raypool::viewer {
namespace {

[[noreturn]] void throwNoWindow() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    throw Error(ErrorCode::Device,
                fmt::format("cannot open a window ({}); 'raypool render' needs no display",
                            cause ? cause : "no Vulkan driver can draw on this display"));
}

std::string nameOfKey(int key, bool isShortcut) {
    static const std::map<int, std::string> kNamed{
        {GLFW_KEY_ESCAPE, "Esc"}, {GLFW_KEY_ENTER, "Enter"}, {GLFW_KEY_KP_ENTER, "Enter"},
        {GLFW_KEY_TAB, "Tab"},    {GLFW_KEY_SPACE, "Space"}, {GLFW_KEY_DELETE, "Delete"},
        {GLFW_KEY_UP, "Up"},      {GLFW_KEY_DOWN, "Down"},   {GLFW_KEY_F1, "F1"},
        {GLFW_KEY_F12, "F12"}};
    if (kNamed.contains(key)) return kNamed.at(key);
    if (key < GLFW_KEY_0 || key > GLFW_KEY_Z) return "";
    // GLFW's numbers are places on an American keyboard. That suits W, A, S and D and the keys
    // around them, but Ctrl+Z must be where the Z is.
    const char* printed = isShortcut ? glfwGetKeyName(key, 0) : nullptr;
    const bool isLatin = printed != nullptr && *printed >= 'a' && *printed <= 'z';
    return {static_cast<char>(isLatin ? *printed - 'a' + 'A' : key)};
}

std::string chordOf(int key, int modifiers) {
    const auto held = [&](int bits, const char* name) {
        return (modifiers & bits) != 0 ? name : "";
    };
    return fmt::format("{}{}{}{}", held(GLFW_MOD_CONTROL, "Ctrl+"),
                       held(GLFW_MOD_ALT | GLFW_MOD_SUPER, "Alt+"), held(GLFW_MOD_SHIFT, "Shift+"),
                       nameOfKey(key, (modifiers & GLFW_MOD_CONTROL) != 0));
}

void post(GLFWwindow* window, Event event) {
    static_cast<std::vector<Event>*>(glfwGetWindowUserPointer(window))->push_back(std::move(event));
}

}  // namespace

Window::Library::Library() {
    if (glfwInit() != GLFW_TRUE) throwNoWindow();
}

Window::Library::~Library() {
    glfwTerminate();
}

Window::Window(const glm::uvec2& size, bool scaled) : window_(nullptr, glfwDestroyWindow) {
    uint32_t count = 0;
    const char** extensions = glfwGetRequiredInstanceExtensions(&count);
    if (extensions == nullptr) throwNoWindow();
    gpu::enableSurfaces({extensions, count});

    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, scaled ? GLFW_TRUE : GLFW_FALSE);
    window_.reset(glfwCreateWindow(static_cast<int>(size.x), static_cast<int>(size.y), "raypool",
                                   nullptr, nullptr));
    if (!window_) throwNoWindow();
    const int longest = static_cast<int>(findSetting("size").ranges.at(0).highest);
    glfwSetWindowSizeLimits(handle(), 1, 1, longest, longest);
    listen();
    gpu::check(glfwCreateWindowSurface(gpu::instance(), handle(), nullptr, &surface_),
               "draw in a window");
}

Window::~Window() {
    vkDestroySurfaceKHR(gpu::instance(), surface_, nullptr);
}

// Events are kept in order, since a whole drag may pass between two slow frames.
void Window::listen() {
    glfwSetWindowUserPointer(handle(), &events_);
    glfwSetKeyCallback(handle(), [](GLFWwindow* window, int key, int, int action, int modifiers) {
        post(window,
             action == GLFW_PRESS ? Event(KeyPress{key, chordOf(key, modifiers)}) : Disturbance{});
    });
    glfwSetMouseButtonCallback(handle(), [](GLFWwindow* window, int button, int action, int held) {
        post(window, ButtonChange{button, action == GLFW_PRESS, glfwGetTime(),
                                  (held & GLFW_MOD_SHIFT) != 0, (held & GLFW_MOD_CONTROL) != 0});
    });
    glfwSetCursorPosCallback(handle(), [](GLFWwindow* window, double x, double y) {
        post(window, PointerMove{{x, y}});
    });
    glfwSetScrollCallback(handle(),
                          [](GLFWwindow* window, double, double y) { post(window, WheelTurn{y}); });
    glfwSetDropCallback(handle(), [](GLFWwindow* window, int count, const char** files) {
        for (const char* file : std::span(files, count)) post(window, FileDrop{file});
    });
    glfwSetWindowCloseCallback(handle(), [](GLFWwindow* window) {
        glfwSetWindowShouldClose(window, GLFW_FALSE);  // the user may be asked first
        post(window, CloseRequest{});
    });
    glfwSetFramebufferSizeCallback(
        handle(), [](GLFWwindow* window, int, int) { post(window, Disturbance{}); });
    glfwSetWindowRefreshCallback(handle(), [](GLFWwindow* window) { post(window, Disturbance{}); });
    glfwSetWindowIconifyCallback(handle(),
                                 [](GLFWwindow* window, int) { post(window, Disturbance{}); });
    // A button may be pressed before the pointer has moved.
    glm::dvec2 place;
    glfwGetCursorPos(handle(), &place.x, &place.y);
    events_.emplace_back(PointerMove{place});
}

std::vector<Event> Window::awaitEvents(double seconds) {
    if (seconds > 0 && events_.empty()) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
    return std::exchange(events_, {});
}

void Window::wake() {
    glfwPostEmptyEvent();
}

glm::uvec2 Window::pixelSize() const {
    glm::ivec2 size;
    glfwGetFramebufferSize(handle(), &size.x, &size.y);
    return size;
}

glm::dvec2 Window::unitSize() const {
    glm::ivec2 size;
    glfwGetWindowSize(handle(), &size.x, &size.y);
    return glm::max(size, 1);
}

float Window::pixelsPerUnit() const {
    return static_cast<float>(std::max(pixelSize().x / unitSize().x, 1.0));
}

float Window::contentScale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle(), &scale, nullptr);
    return scale;
}

double Window::refreshSeconds() const {
    GLFWmonitor* screen = glfwGetPrimaryMonitor();
    const GLFWvidmode* mode = screen ? glfwGetVideoMode(screen) : nullptr;
    return 1.0 / std::max(mode ? mode->refreshRate : 0, 60);
}

bool Window::isMinimised() const {
    return glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) == GLFW_TRUE;
}

bool Window::isHeld(int key) const {
    return glfwGetKey(handle(), key) == GLFW_PRESS;
}

bool Window::shouldClose() const {
    return glfwWindowShouldClose(handle()) == GLFW_TRUE;
}

void Window::close() {
    glfwSetWindowShouldClose(handle(), GLFW_TRUE);
}

void Window::hide() {
    glfwHideWindow(handle());
}

void Window::restore() {
    if (isMinimised()) glfwRestoreWindow(handle());
}

void Window::setTitle(const std::string& title) {
    if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle(), title.c_str());
}

}  // namespace raypool::viewer
