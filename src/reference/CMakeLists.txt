raypool_library(reference PUBLIC raypool_core PRIVATE raypool_scene)

# One of these two is compiled, as a unit of its own, so that a test can link the other in its place.
set_source_files_properties(embree.cpp no_embree.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(embree_FOUND)
    target_link_libraries(raypool_reference PRIVATE embree)
    set_source_files_properties(embree.cpp PROPERTIES
        COMPILE_DEFINITIONS RAYPOOL_EMBREE_MAJOR=${embree_VERSION_MAJOR})
    set_source_files_properties(no_embree.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
    set_source_files_properties(embree.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
