find_package(GTest REQUIRED)

add_subdirectory(support)
foreach(folder IN LISTS RAYPOOL_FOLDERS ITEMS laws layout)
    add_subdirectory(${folder})
endforeach()
