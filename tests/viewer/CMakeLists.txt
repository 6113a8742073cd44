raypool_test(viewer raypool_viewer raypool_vulkan_checks)
if(RAYPOOL_VIEWER)
    add_subdirectory(window)
endif()
