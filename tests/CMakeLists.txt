find_package(GTest REQUIRED)

# Where tools/install-mesa puts its lavapipe.
set(RAYPOOL_MESA_26
    ${PROJECT_BINARY_DIR}/mesa-26/share/vulkan/icd.d/lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json)

add_subdirectory(harness)
add_subdirectory(support)
list(REMOVE_ITEM RAYPOOL_FOLDERS platform)  # tested through its callers
list(TRANSFORM RAYPOOL_FOLDERS REPLACE "^apps/" "")
foreach(folder IN LISTS RAYPOOL_FOLDERS ITEMS laws driver amd threads fuzz faults install layout)
    add_subdirectory(${folder})
endforeach()

include(subsets.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/sanitizers.cmake)
