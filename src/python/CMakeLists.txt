find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module
    OPTIONAL_COMPONENTS ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir COMMAND_ERROR_IS_FATAL ANY
    OUTPUT_VARIABLE nanobind_DIR OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind CONFIG REQUIRED)

# From Python 3.12 on, a wheel's module has the stable ABI, and so suits all later versions.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(raypool_python STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
get_target_property(nanobind raypool_python LINK_LIBRARIES)
target_link_libraries(raypool_python PRIVATE raypool_jobs)
target_link_options(raypool_python PRIVATE LINKER:--exclude-libs,ALL)
target_compile_definitions(raypool_python PRIVATE RAYPOOL_VERSION="${PROJECT_VERSION}")
raypool_compile_options(raypool_python)
foreach(target raypool_python ${nanobind})
    target_compile_options(${target} PRIVATE ${RAYPOOL_COLD_CODE_FLAGS})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endforeach()

# The build folder gets a package that works where it is, with links to the Python files.
set(package ${PROJECT_BINARY_DIR}/python/raypool)
set_target_properties(raypool_python PROPERTIES
    OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} PYTHON ${Python_EXECUTABLE})
add_dependencies(raypool_python raypool_headless)
file(GLOB scripts CONFIGURE_DEPENDS raypool/*.py raypool/*.pyi raypool/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(file IN LISTS scripts ITEMS ${PROJECT_SOURCE_DIR}/assets
        ${PROJECT_BINARY_DIR}/raypool_headless ${PROJECT_BINARY_DIR}/oidn)
    cmake_path(GET file FILENAME name)
    file(CREATE_LINK ${file} ${package}/${name} SYMBOLIC)
endforeach()

# What pip installs. An ordinary `cmake --install` leaves it out.
set(in_wheel COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS raypool_python raypool_headless DESTINATION raypool ${in_wheel})
install(FILES ${scripts} DESTINATION raypool ${in_wheel})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets DESTINATION raypool ${in_wheel})
# pip builds in a folder of its own, and takes the weights from a checkout's usual one.
if(SKBUILD)
    set(RAYPOOL_WEIGHTS_DIR ${PROJECT_SOURCE_DIR}/build/oidn CACHE PATH "Of tools/install-denoiser")
else()
    set(RAYPOOL_WEIGHTS_DIR ${PROJECT_BINARY_DIR}/oidn)
endif()
install(FILES ${RAYPOOL_WEIGHTS_DIR}/oidn-weights.bin ${RAYPOOL_WEIGHTS_DIR}/LICENSE.txt
    DESTINATION raypool/oidn OPTIONAL ${in_wheel})
