# All of the viewer but its window, which needs no window library.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(raypool_viewer STATIC ${sources})
target_link_libraries(raypool_viewer PUBLIC raypool_jobs raypool_gpu)
raypool_compile_options(raypool_viewer)

# A program links one of these two, which both define runWindow.
add_subdirectory(headless)
if(RAYPOOL_VIEWER)
    add_subdirectory(window)
endif()
