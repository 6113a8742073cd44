# What `cmake --install` puts where. Everything is found by relative paths, so a prefix may move.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/raypool)
set(pool_dir ${CMAKE_INSTALL_INCLUDEDIR}/raypool-pool)
set(denoiser_dir ${CMAKE_INSTALL_LIBDIR}/raypool)
set(data_dir ${CMAKE_INSTALL_DATADIR}/raypool)

# The denoiser is loaded by name, so a run path lets TARGET, once installed in FOLDER, find it. The
# build has the same run path, because CMake would pad another with the current folder.
function(raypool_reach_denoiser target folder)
    cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(ABSOLUTE_PATH denoiser_dir BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    cmake_path(RELATIVE_PATH denoiser_dir BASE_DIRECTORY ${folder})
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/${denoiser_dir}")
    set_target_properties(${target} PROPERTIES
        BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH_USE_LINK_PATH ON)
endfunction()

raypool_reach_denoiser(raypool_shared ${CMAKE_INSTALL_LIBDIR})
install(TARGETS raypool_shared EXPORT raypool INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY src/include/ TYPE INCLUDE)
# Only if tools/install-denoiser has fetched it.
install(DIRECTORY ${PROJECT_BINARY_DIR}/oidn/ DESTINATION ${denoiser_dir} OPTIONAL)

install(TARGETS raypool_pool_headers EXPORT raypool INCLUDES DESTINATION ${pool_dir})
install(FILES src/pool/plan.hpp DESTINATION ${pool_dir}/pool)
install(DIRECTORY shaders/pool DESTINATION ${pool_dir} REGEX "/(self_test|tally)\\.[a-z]+$" EXCLUDE)

# No release breaks the API, so any later one will do.
set(version_file ${PROJECT_BINARY_DIR}/raypool-config-version.cmake)
write_basic_package_version_file(${version_file} COMPATIBILITY AnyNewerVersion)
install(EXPORT raypool NAMESPACE raypool:: FILE raypool-targets.cmake DESTINATION ${package_dir})
install(FILES cmake/raypool-config.cmake cmake/shaders.cmake ${version_file}
    DESTINATION ${package_dir})

set(doc_dir ${CMAKE_INSTALL_DATADIR}/doc/raypool)
install(FILES README.md LICENSE DESTINATION ${doc_dir})
install(FILES LICENSE DESTINATION ${doc_dir} RENAME copyright)  # where Debian looks for it
install(DIRECTORY docs examples DESTINATION ${doc_dir})
# The notices of the Debian packages whose code is compiled in.
file(STRINGS cmake/compiled-in.txt packages)
foreach(package IN LISTS packages)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${doc_dir}/licences
        RENAME ${package}.txt OPTIONAL)
endforeach()

if(NOT RAYPOOL_PROGRAM)
    return()
endif()

raypool_reach_denoiser(raypool ${CMAKE_INSTALL_BINDIR})
install(TARGETS raypool)
install(DIRECTORY assets DESTINATION ${data_dir})
install(FILES tools/batch.sbatch DESTINATION ${data_dir})

# The program writes its own completion scripts.
set(completion ${PROJECT_BINARY_DIR}/completion/raypool)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/completion)
foreach(shell bash zsh fish)
    add_custom_command(OUTPUT ${completion}.${shell} DEPENDS raypool VERBATIM
        COMMAND raypool completion ${shell} > ${completion}.${shell})
endforeach()
add_custom_target(raypool_completion ALL
    DEPENDS ${completion}.bash ${completion}.zsh ${completion}.fish)
install(FILES ${completion}.bash RENAME raypool
    DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${completion}.zsh RENAME _raypool
    DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES ${completion}.fish
    DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

# Builds what is installed, and no test.
add_custom_target(raypool_installed DEPENDS raypool_shared raypool_completion)
