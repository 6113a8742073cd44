raypool_library(core PUBLIC raypool_platform glm::glm fmt::fmt TBB::tbb)
target_include_directories(raypool_core PUBLIC
    ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/include ${PROJECT_SOURCE_DIR}/shaders)
