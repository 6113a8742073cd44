raypool_test(threads raypool_api)
target_compile_definitions(test_threads PRIVATE RAYPOOL_ASSETS="${PROJECT_SOURCE_DIR}/assets")

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    add_executable(planted_race planted/race.cpp)
    target_link_libraries(planted_race PRIVATE raypool_core)
    raypool_compile_options(planted_race)
    add_dependencies(test_threads planted_race)
    add_test(NAME thread_planted_race CONFIGURATIONS thread
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/planted/race-test $<TARGET_FILE:planted_race>)
endif()
