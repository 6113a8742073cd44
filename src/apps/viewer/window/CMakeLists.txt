find_package(glfw3 3.3 REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

raypool_library(window PUBLIC raypool_viewer PRIVATE PkgConfig::imgui glfw)
target_compile_definitions(raypool_window PRIVATE GLFW_INCLUDE_NONE)
set(kernels ${PROJECT_SOURCE_DIR}/shaders/kernels)
raypool_embed_kernel(raypool_window ${kernels}/panel.vert.glsl NAME panel_vertex)
raypool_embed_kernel(raypool_window ${kernels}/panel.frag.glsl NAME panel_fragment)
