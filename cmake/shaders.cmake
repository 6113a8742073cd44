# raypool_embed_kernel(TARGET FILE.comp [NAME name] [DEFINES macros...])
# Compiles a kernel to SPIR-V. The target's sources can then include "spirv/NAME.inc", the words as
# a comma-separated list. NAME defaults to the file's stem.
function(raypool_embed_kernel target source)
    cmake_parse_arguments(PARSE_ARGV 2 kernel "" "NAME" "DEFINES")
    cmake_path(ABSOLUTE_PATH source)
    if(NOT kernel_NAME)
        cmake_path(GET source STEM kernel_NAME)
    endif()
    list(TRANSFORM kernel_DEFINES PREPEND -D)
    set(output ${CMAKE_CURRENT_BINARY_DIR}/spirv/${kernel_NAME})
    find_program(RAYPOOL_GLSLANG glslangValidator REQUIRED)
    set(folders $<TARGET_PROPERTY:raypool::pool,INTERFACE_INCLUDE_DIRECTORIES>)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/spirv)
    add_custom_command(
        OUTPUT ${output}.inc
        COMMAND ${RAYPOOL_GLSLANG} --quiet --target-env vulkan1.2
            -I$<JOIN:${folders},$<SEMICOLON>-I> ${kernel_DEFINES} ${source}
            -x -o ${output}.inc --depfile ${output}.d
        DEPENDS ${source}
        DEPFILE ${output}.d
        COMMAND_EXPAND_LISTS VERBATIM
        COMMENT "Compiling kernel ${kernel_NAME}")
    target_sources(${target} PRIVATE ${output}.inc)
    set_property(GLOBAL APPEND PROPERTY RAYPOOL_KERNELS ${output}.inc)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# The same for a kernel that uses the work pool, with NAME_no_ballots for devices that lack them.
function(raypool_embed_pool_kernel target source)
    cmake_path(GET source STEM name)
    raypool_embed_kernel(${target} ${source})
    raypool_embed_kernel(${target} ${source} NAME ${name}_no_ballots DEFINES POOL_NO_BALLOTS)
endfunction()

# The same again, with the builds that record a pool::Trace: NAME_traced, NAME_traced_no_ballots
# and, for devices with a shader clock, NAME_clocked.
function(raypool_embed_traced_kernel target source)
    cmake_path(GET source STEM name)
    raypool_embed_pool_kernel(${target} ${source})
    raypool_embed_kernel(${target} ${source} NAME ${name}_traced DEFINES POOL_TRACE)
    raypool_embed_kernel(${target} ${source} NAME ${name}_traced_no_ballots
        DEFINES POOL_TRACE POOL_NO_BALLOTS)
    raypool_embed_kernel(${target} ${source} NAME ${name}_clocked
        DEFINES POOL_TRACE POOL_TRACE_CLOCK)
endfunction()
