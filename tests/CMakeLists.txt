find_package(GTest REQUIRED)

add_subdirectory(harness)
add_subdirectory(support)
list(REMOVE_ITEM RAYPOOL_FOLDERS platform)  # tested through its callers
list(TRANSFORM RAYPOOL_FOLDERS REPLACE "^apps/" "")
foreach(folder IN LISTS RAYPOOL_FOLDERS ITEMS laws driver threads fuzz faults install layout)
    add_subdirectory(${folder})
endforeach()

include(subsets.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/sanitizers.cmake)
