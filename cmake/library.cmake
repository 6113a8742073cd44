# raypool::raypool, the one target that other projects link. It is made of the objects that the
# program is made of. It is shared so that a client sees none of our dependencies, and so that
# volk's variables, which have the names of Vulkan's functions, cannot meet the client's Vulkan.
list(TRANSFORM RAYPOOL_FOLDERS REPLACE "(.+)" "$<TARGET_OBJECTS:raypool_\\1>" OUTPUT_VARIABLE objects)
add_library(raypool_shared SHARED ${objects})
add_library(raypool::raypool ALIAS raypool_shared)
target_link_libraries(raypool_shared PRIVATE raypool_jobs)
target_include_directories(raypool_shared INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>)
target_compile_features(raypool_shared INTERFACE cxx_std_20)
# Structs grow at their ends, which keeps sources working but not binaries: hence the minor version.
set_target_properties(raypool_shared PROPERTIES
    OUTPUT_NAME raypool EXPORT_NAME raypool LINKER_LANGUAGE CXX
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
if(LINUX)
    set(exports ${CMAKE_CURRENT_LIST_DIR}/exports.map)
    target_link_options(raypool_shared PRIVATE LINKER:--version-script=${exports})
    set_target_properties(raypool_shared PROPERTIES LINK_DEPENDS ${exports})
endif()
