# What the sanitizers' presets change in every target. It is included after all are defined.
get_property(targets GLOBAL PROPERTY RAYPOOL_TARGETS)

# The tests of these builds are short, so compiling is what takes the time. All but the hot targets
# are therefore unoptimised, and share one precompiled header, which needs equal flags.
if(RAYPOOL_HOT_TARGETS)
    set(cold_flags -O0 -fPIC -fvisibility=hidden)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/empty.cpp CONTENT "")
    add_library(raypool_precompiled OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
    target_link_libraries(raypool_precompiled PRIVATE fmt::fmt GTest::gmock)
    target_compile_options(raypool_precompiled PRIVATE ${cold_flags})
    target_precompile_headers(raypool_precompiled PRIVATE
        <algorithm> <chrono> <filesystem> <fstream> <functional> <future> <map> <optional> <random>
        <set> <span> <fmt/format.h> <glm/glm.hpp> <glm/gtc/type_ptr.hpp> <gmock/gmock.h>
        <nlohmann/json.hpp> <tbb/parallel_for.h>)
    set_source_files_properties(${VOLK_SOURCE} TARGET_DIRECTORY raypool_gpu
        PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    foreach(target IN LISTS targets)
        if(NOT target IN_LIST RAYPOOL_HOT_TARGETS)
            get_target_property(options ${target} COMPILE_OPTIONS)
            list(FILTER options EXCLUDE REGEX "^-O")
            set_property(TARGET ${target} PROPERTY COMPILE_OPTIONS ${options} ${cold_flags})
            target_precompile_headers(${target} REUSE_FROM raypool_precompiled)
        endif()
    endforeach()
    list(APPEND targets raypool_precompiled)
endif()

# ThreadSanitizer cannot see into TBB, so its loops are replaced by ones on plain threads.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    set(stand_in ${PROJECT_BINARY_DIR}/tbb_stand_in)
    foreach(name for invoke reduce sort)
        file(CONFIGURE OUTPUT ${stand_in}/tbb/parallel_${name}.h
            CONTENT "#include \"@PROJECT_SOURCE_DIR@/tests/threads/tbb_stand_in.hpp\"\n" @ONLY)
    endforeach()
    foreach(target IN LISTS targets)
        target_include_directories(${target} BEFORE PRIVATE ${stand_in})
    endforeach()
endif()
