find_package(GTest REQUIRED)

add_subdirectory(support)
foreach(folder IN LISTS RAYPOOL_FOLDERS ITEMS laws driver layout)
    add_subdirectory(${folder})
endforeach()
