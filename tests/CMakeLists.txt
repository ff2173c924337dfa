add_subdirectory(bench)

pseudo3d_find_header(doctest HEADER doctest/doctest.h NEEDED_BY pseudo3d_tests
    REPOSITORY https://github.com/doctest/doctest.git COMMIT 6804767ee637789db8a5cb281381cae98dc36906) # 2.5.2
if(NOT TARGET pseudo3d_doctest)
    # CTest reports success when it has no test.
    add_test(NAME doctest_is_missing COMMAND "${CMAKE_COMMAND}" -E false)
    return()
endif()

set(PSEUDO3D_TEST_FILES "*_test.cpp" CACHE STRING "Patterns for the test files to build")
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${PSEUDO3D_TEST_FILES})
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
set(units ${sources})
if(PSEUDO3D_TEST_FILES STREQUAL "*_test.cpp")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS joined.cpp)
    file(READ joined.cpp joined)
    string(REGEX MATCHALL "[a-z_]+_test\\.cpp" joined "${joined}")
    list(REMOVE_ITEM units ${joined})
    list(PREPEND units joined.cpp)
endif()
add_executable(pseudo3d_tests ${units} main.cpp ${support})
target_link_libraries(pseudo3d_tests PRIVATE pseudo3d::pseudo3d pseudo3d_doctest Threads::Threads)

# SUITE_test.cpp and SUITE_TOPIC_test.cpp hold the suite SUITE.
list(TRANSFORM sources REPLACE "_.*" "" OUTPUT_VARIABLE suites)
list(REMOVE_DUPLICATES suites)
foreach(suite IN LISTS suites)
    add_test(NAME ${suite} COMMAND pseudo3d_tests --test-suite=${suite})
    set_tests_properties(${suite} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
list(JOIN suites "," suites)
add_test(NAME outside_these_suites COMMAND pseudo3d_tests --test-suite-exclude=${suites})
