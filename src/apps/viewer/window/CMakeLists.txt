find_package(glfw3 3.3 REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

# The prebuilt Vulkan back end calls functions whose names volk gives to variables, so it is
# compiled again to load its own. docs/building.md says where to find the source.
find_file(IMGUI_VULKAN_SOURCE imgui_impl_vulkan.cpp
    PATHS ${imgui_PREFIX}/share/doc/libimgui-dev/examples/backends REQUIRED)
find_file(DEJAVU_SANS_FONT DejaVuSans.ttf PATHS /usr/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts TTF REQUIRED)
mark_as_advanced(IMGUI_VULKAN_SOURCE DEJAVU_SANS_FONT)

file(READ ${DEJAVU_SANS_FONT} font HEX)
string(REGEX REPLACE "(..)" "\\\\x\\1" font "${font}")
file(CONFIGURE OUTPUT font.cpp @ONLY CONTENT [[
#include "apps/viewer/window/font.hpp"
static const unsigned char kBytes[] = "@font@";
std::span<const unsigned char> raypool::viewer::panelFont() { return {kBytes, sizeof(kBytes) - 1}; }
]])

# Neither of these two is raypool's own code, so they are built without its warnings.
add_library(raypool_imgui STATIC ${IMGUI_VULKAN_SOURCE} ${CMAKE_CURRENT_BINARY_DIR}/font.cpp)
set_target_properties(raypool_imgui PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_definitions(raypool_imgui PUBLIC IMGUI_IMPL_VULKAN_NO_PROTOTYPES)
target_include_directories(raypool_imgui PRIVATE
    ${PROJECT_SOURCE_DIR}/src ${imgui_INCLUDEDIR}/backends)
target_link_libraries(raypool_imgui PUBLIC PkgConfig::imgui)

raypool_library(window PUBLIC raypool_viewer PRIVATE raypool_imgui glfw)
target_compile_definitions(raypool_window PRIVATE GLFW_INCLUDE_NONE)
