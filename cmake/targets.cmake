set(RAYPOOL_COLD_CODE_FLAGS -O1 CACHE STRING "Optimisation of code that is never hot")
mark_as_advanced(RAYPOOL_COLD_CODE_FLAGS)

# In a unity build each folder is one unit, since most of the compiler's time goes to library
# headers. So names in anonymous namespaces must differ within a folder.
function(raypool_unite_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "^/.*\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME name)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${name})
    endforeach()
endfunction()

function(raypool_compile_options target)
    set_property(GLOBAL APPEND PROPERTY RAYPOOL_TARGETS ${target})
    raypool_unite_folders(${target})
    target_compile_options(${target} PRIVATE
        $<$<COMPILE_LANGUAGE:CXX>:-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers>
        $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>  # takes united files for headers
        $<$<BOOL:${RAYPOOL_WERROR}>:-Werror>)
endfunction()

# raypool_library(FOLDER [PUBLIC targets...] [PRIVATE targets...])
# Makes the current folder's sources the static library raypool_FOLDER.
function(raypool_library folder)
    cmake_parse_arguments(PARSE_ARGV 1 link "" "" "PUBLIC;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    add_library(raypool_${folder} STATIC ${sources})
    # The same objects serve the program and the shared library, which exports only RAYPOOL_API.
    set_target_properties(raypool_${folder} PROPERTIES LINKER_LANGUAGE CXX
        POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
    target_link_libraries(raypool_${folder} PUBLIC ${link_PUBLIC} PRIVATE ${link_PRIVATE})
    raypool_compile_options(raypool_${folder})
endfunction()

# raypool_test(FOLDER targets...)
# Makes the current folder's sources the GoogleTest program test_FOLDER.
function(raypool_test folder)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    add_executable(test_${folder} ${sources})
    target_include_directories(test_${folder} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(test_${folder} PRIVATE ${ARGN} raypool_test_main)
    # Tests spend their time in the libraries, and optimising them doubles the build.
    target_compile_options(test_${folder} PRIVATE -O0)
    raypool_compile_options(test_${folder})
    add_test(NAME ${folder} COMMAND test_${folder})
    # ctest starts the longest programs first, so that no core idles at the end.
    if(folder MATCHES "^(laws|cli|faults|render)$")
        set_tests_properties(${folder} PROPERTIES COST 1000)
    endif()
endfunction()
