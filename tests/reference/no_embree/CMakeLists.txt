# The library as it is built without Embree: the linker takes this file, and leaves embree.cpp in its
# archive. So one build keeps both ways working.
raypool_test(no_embree raypool_api raypool_test_support)
target_sources(test_no_embree PRIVATE ${PROJECT_SOURCE_DIR}/src/reference/no_embree.cpp)
